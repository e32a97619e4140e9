package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
)

// This file decides when nodes have their heartbeats, and when more of them would be in vain.

// progress is what the heartbeats have achieved.
type progress struct {
	// allocated says that this round placed or dropped a container or a reservation.
	allocated bool
	// towardsBorrowing is how many offers nearer this round has brought requests to borrowing a label, all told.
	towardsBorrowing int
	// starved says that some request's reservations have now waited long enough for it to reserve another node.
	starved bool
	// awaitedStarvationAt is when a request was last turned down only because its reservations have not.
	awaitedStarvationAt changeCount
	// allocatedAt is when this step's allocation ended.
	allocatedAt changeCount
	// lastRound is the last round that was played at the heartbeat pace.
	lastRound struct {
		endedAt                  changeCount
		inVain, awaitsStarvation bool
	}
}

func (g *progress) noteAllocation() { g.allocated = true }

func (g *progress) noteStarved() { g.starved = true }

func (g *progress) noteAwaitsStarvation(now changeCount) { g.awaitedStarvationAt = now }

func (g *progress) noteMissedOffers(before, after, nodes int) {
	g.towardsBorrowing += min(after, nodes) - min(before, nodes)
}

// allocateInstantly is a step at the instant pace: round after round of heartbeats until one achieves nothing. Only
// then do new AMs ask for their tasks, as a real AM takes longer to start than the scheduler does to place the others.
func (s *Scheduler) allocateInstantly() {
	s.askForTasks()
	for {
		s.skip.beginOffers()
		s.offerUntilNothingFits()
		s.skip.endOffers()
		asked := s.askForTasks()
		if !asked {
			return
		}
	}
}

func (s *Scheduler) offerUntilNothingFits() {
	s.offerEveryNode()
	for s.roundAchievedSomething() {
		s.offerEveryNode()
	}
}

// offerEveryNode is one round of heartbeats.
func (s *Scheduler) offerEveryNode() {
	s.progress.allocated = false
	s.progress.towardsBorrowing = 0
	for nodes := range s.skip.nodesToOffer {
		if !s.env.Budget.Spend(len(nodes)) {
			return
		}
		for _, n := range nodes {
			s.allocator.heartbeat(s.nodes[n.Index])
		}
	}
}

func (s *Scheduler) roundAchievedSomething() bool {
	return s.progress.allocated || s.progress.towardsBorrowing > 0
}

// Asked takes the requests of an AM's call of allocate.
func (s *Scheduler) Asked(caller *cluster.App) {
	s.updateAsks(s.apps[caller.Index])
}

// Heartbeats gives each node one heartbeat, and reports whether the next ones could do anything by themselves.
func (s *Scheduler) Heartbeats() (more bool) {
	s.skip.catchUpOnShares()
	return s.skip.playRound(s.playRound)
}

// playRound is one round at the heartbeat pace.
func (s *Scheduler) playRound() {
	before := s.changes
	s.progress.starved = false
	s.skip.beginOffers()
	if s.boot.Asynchronous {
		s.offerUntilNothingFits()
	} else {
		s.offerEveryNode()
	}
	s.skip.endOffers()

	last := &s.progress.lastRound
	last.endedAt = s.changes
	last.inVain = !s.roundAchievedSomething() && !s.progress.starved
	last.awaitsStarvation = s.progress.awaitedStarvationAt >= before
}

// atRest reports whether the nodes were offered in vain at the heartbeat pace, and nothing has changed since.
func (s *state) atRest() bool {
	return s.progress.lastRound.inVain && s.progress.lastRound.endedAt == s.changes
}

// changedSinceAllocation reports whether something, such as a kill, came after this step's allocation.
func (s *state) changedSinceAllocation() bool { return s.changes != s.progress.allocatedAt }

// offersSettled reports whether no later heartbeat would place anything.
func (s *Scheduler) offersSettled() bool {
	if s.cluster.Pace.Heartbeat {
		return s.atRest() && !s.progress.lastRound.awaitsStarvation
	}
	return !s.changedSinceAllocation() && s.progress.awaitedStarvationAt != s.changes
}

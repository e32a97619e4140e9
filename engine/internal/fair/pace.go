package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
)

// play applies what is due and gives the nodes their heartbeats. It reports whether anything changed.
func (s *Scheduler) play(nowMs int64) (changed bool) {
	if s.cluster.Pace.Heartbeat {
		changed = s.playHeartbeats(nowMs)
	} else {
		changed = s.playInstantly(nowMs)
	}
	if s.sharesFollowOrder() && s.env.Problems.Err() == nil {
		// The last round may have changed the shares without placing anything.
		s.update()
		if changed && slices.ContainsFunc(s.queues(), func(q *queue) bool { return q.hasChildWithMax }) {
			s.outlook.heartbeatsMayAct = true
		}
	}
	return changed
}

// playInstantly allocates until nothing more fits.
func (s *Scheduler) playInstantly(nowMs int64) (changed bool) {
	changed = s.cluster.Advance(nowMs)
	if s.env.Problems.Err() != nil {
		return changed
	}
	if changed {
		s.outlook.heartbeatsMayAct = true
	}
	moved := s.work.playRounds(true)
	s.outlook.heartbeatsMayAct = false
	return changed || moved
}

// playHeartbeats plays the nodes' heartbeats and the AMs' calls since the last step.
func (s *Scheduler) playHeartbeats(nowMs int64) (changed bool) {
	s.movedInStep = false
	changed = s.cluster.Play(nowMs, s)
	if s.env.Problems.Err() == nil {
		s.update()
	}
	return changed || s.movedInStep
}

// Asked takes note of an AM's new requests.
func (s *Scheduler) Asked(app *cluster.App) {
	a := s.attemptOf(app)
	s.refreshLimits()
	s.validateFirstCall(a)
	s.requestsChanged(a)
}

// Heartbeats gives each node one heartbeat or, under continuous scheduling, as many as it can use.
func (s *Scheduler) Heartbeats() (more bool) {
	moved := s.work.playRounds(s.continuous.Is)
	s.movedInStep = s.movedInStep || moved
	s.outlook.heartbeatsMayAct = moved && !s.continuous.Is
	return s.work.needsHeartbeats()
}

// needsHeartbeats reports whether the next heartbeats are to be played. Hadoop plays them all.
func (s *Scheduler) needsHeartbeats() bool { return true }

// playRounds plays one round of heartbeats, or repeats it until it changes nothing. It reports whether any round did.
func (s *Scheduler) playRounds(repeat bool) (moved bool) {
	s.moves = s.moves[:0]
	again := true
	for again && s.spend(1) {
		before := len(s.moves)
		s.update()
		s.work.playRound()
		again = repeat && len(s.moves) > before
	}
	return len(s.moves) > 0
}

// playRound gives each node one heartbeat.
func (s *Scheduler) playRound() {
	s.spend(len(s.cluster.Nodes))
	for _, n := range s.cluster.Nodes {
		s.heartbeat(s.nodeOf(n))
	}
}

package capacity

import (
	"math"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
)

const (
	never = math.MaxInt64
	// farthestRipening bounds the search for the round in which a request's reservations have waited long enough.
	farthestRipening = 1 << 30
)

// lastRound is the last round of heartbeats that was played, at the heartbeat pace. After a round that changes
// nothing, the next ones only renew reservations. Those are counted instead of played.
type lastRound struct {
	timeMs int64
	// version is the one that the round left.
	version int
	// inVain says that the round achieved nothing, and ripening that it turned a request down only for now.
	inVain, ripening bool
	// repeatsUntilMs is the time of the first round that could go another way, unless something else happens first.
	repeatsUntilMs int64
	// renewed are the requests whose reservations it renewed.
	renewed []*ask
}

// Asked takes the requests of an AM's call of allocate.
func (s *Scheduler) Asked(caller *cluster.App) {
	s.updateAsks(s.apps[caller.Index])
}

// Heartbeats gives each node one heartbeat, and reports whether the next ones could do anything by themselves.
func (s *Scheduler) Heartbeats() (more bool) {
	s.freshenShares()
	if s.last.version != s.version || s.cluster.NowMs >= s.last.repeatsUntilMs {
		s.countSkippedRenewals()
		s.playRound()
	}
	return s.last.repeatsUntilMs != never
}

func (s *Scheduler) playRound() {
	before := s.version
	s.ripened = false
	s.wave++
	if s.boot.Asynchronous {
		s.offerUntilNothingFits()
	} else {
		s.offerEveryNode()
	}
	s.endWave()

	s.last.timeMs = s.cluster.NowMs
	s.last.version = s.version
	s.last.inVain = !s.progressed && !s.ripened
	s.last.ripening = s.ripeningAt >= before
	s.last.repeatsUntilMs = s.cluster.NowMs
	if s.version == before && !s.exhaustive {
		s.last.repeatsUntilMs = s.nextRipeningMs()
	}
}

// atRest reports whether the nodes were offered in vain, and nothing has changed since.
func (s *Scheduler) atRest() bool { return s.last.inVain && s.last.version == s.version }

// noteRenewal remembers a renewal, which each skipped round would repeat.
func (s *Scheduler) noteRenewal(k *ask) {
	if !s.cluster.Pace.Heartbeat {
		return
	}
	if k.renewalsPerRound == 0 {
		s.last.renewed = append(s.last.renewed, k)
	}
	k.renewalsPerRound++
}

func (s *Scheduler) countSkippedRenewals() {
	skipped := int((s.cluster.NowMs-s.last.timeMs)/s.cluster.Pace.NodeMs) - 1
	for _, k := range s.last.renewed {
		k.renewals += skipped * k.renewalsPerRound
		k.renewalsPerRound = 0
	}
	s.last.renewed = s.last.renewed[:0]
}

// nextRipeningMs is the time of the first round whose renewals let a request reserve another node.
func (s *Scheduler) nextRipeningMs() int64 {
	nextMs := int64(never)
	for _, k := range s.last.renewed {
		a := k.reservations[0].app
		if s.mayAddContainer(a, k) {
			continue
		}
		later := *k
		rounds := sort.Search(farthestRipening, func(rounds int) bool {
			later.renewals = k.renewals + rounds*k.renewalsPerRound
			return s.mayAddContainer(a, &later)
		})
		nextMs = min(nextMs, s.cluster.NowMs+int64(rounds)*s.cluster.Pace.NodeMs)
	}
	return nextMs
}

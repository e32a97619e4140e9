package capacity

import (
	"math"
	"sort"
)

// At the heartbeat pace, the rounds after one that changes nothing only renew reservations. They are counted instead
// of played.

const (
	never = math.MaxInt64
	// mostRoundsToStarve bounds the search for the round in which a request's reservations have waited long enough.
	mostRoundsToStarve = 1 << 30
)

// skippedRounds repeat the last round that was played.
type skippedRounds struct {
	playedMs int64
	// untilMs is the time of the first round that could go another way, unless something else happens first.
	untilMs int64
	// renewed are the requests whose reservations each round renews.
	renewed []*ask
}

// askShortcuts is what the shortcuts keep for a request.
type askShortcuts struct {
	// renewalsPerRound is how many of its reservations the last round renewed.
	renewalsPerRound int
}

// playRound calls play unless the round would repeat the last, and reports whether a later one could differ.
func (s *shortcuts) playRound(play func()) (more bool) {
	repeats := s.progress.lastRound.endedAt == s.changes && s.cluster.NowMs < s.rounds.untilMs
	if !repeats {
		s.countSkippedRenewals()
		before := s.changes
		play()
		s.rounds.playedMs = s.cluster.NowMs
		s.rounds.untilMs = s.cluster.NowMs
		if s.changes == before && !s.env.NoShortcuts {
			s.rounds.untilMs = s.nextStarvationMs()
		}
	}
	return s.rounds.untilMs != never
}

func (s *shortcuts) reservationRenewed(request *ask) {
	if !s.cluster.Pace.Heartbeat {
		return
	}
	if request.renewalsPerRound == 0 {
		s.rounds.renewed = append(s.rounds.renewed, request)
	}
	request.renewalsPerRound++
}

// reservationEnded keeps skipped rounds from adding to a count of renewals that has started over.
func (request *ask) reservationEnded() { request.renewalsPerRound = 0 }

func (s *shortcuts) countSkippedRenewals() {
	rounds := int((s.cluster.NowMs-s.rounds.playedMs)/s.cluster.Pace.NodeMs) - 1
	for _, request := range s.rounds.renewed {
		request.renewals += rounds * request.renewalsPerRound
		request.renewalsPerRound = 0
	}
	s.rounds.renewed = s.rounds.renewed[:0]
}

// nextStarvationMs is the time of the first round whose renewals let a request reserve another node.
func (s *shortcuts) nextStarvationMs() int64 {
	rule := s.allocator.reservations
	nextMs := int64(never)
	for _, request := range s.rounds.renewed {
		a := request.reservations[0].app
		if rule.mayAddContainer(a, request) {
			continue
		}
		later := *request
		rounds := sort.Search(mostRoundsToStarve, func(rounds int) bool {
			later.renewals = request.renewals + rounds*request.renewalsPerRound
			return rule.mayAddContainer(a, &later)
		})
		nextMs = min(nextMs, s.cluster.NowMs+int64(rounds)*s.cluster.Pace.NodeMs)
	}
	return nextMs
}

package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/report"
)

// listedPicks returns the round's picks so far, app by app. Hadoop lists them by the hashes of their ids, which are
// known only where the start time is. Elsewhere they go as they were made.
func (r *round) listedPicks() (picks []pick) {
	victims := r.victims
	if r.StartedAtZero {
		victims = slices.Clone(victims)
		hashorder.SortByHash(victims, attemptHash)
	}
	for _, a := range inChanceOrder(r, victims) {
		picks = append(picks, inChanceOrder(r, r.picksOf(a))...)
	}
	return picks
}

// picksOf lists an app's picks container by container, where Hadoop's order of them is known.
func (r *round) picksOf(a *app) []pick {
	if !r.StartedAtZero || r.canKeepPicksWhole(a) {
		return a.picks
	}
	var singles []pick
	for _, p := range a.picks {
		if !r.env.Budget.Spend(p.ids.Count * singleWork) {
			return a.picks
		}
		start := len(singles)
		for id := p.ids.First; id < p.ids.First+p.ids.Count; id++ {
			singles = append(singles, pick{run: p.run, ids: report.Containers{First: id, Count: 1}})
		}
		if newestFirst := p.ids.First >= p.run.FirstID+p.run.low; newestFirst {
			slices.Reverse(singles[start:])
		}
	}
	// Hadoop: ContainerId.hashCode.
	hashorder.SortByHash(singles, func(p pick) int32 { return 31*int32(p.ids.First) + attemptHash(a) })
	return singles
}

// singleWork is what it costs the budget to list one container.
const singleWork = 20

// attemptHash is that of an app's first attempt under a start time of 0. Hadoop: ApplicationAttemptId.hashCode.
func attemptHash(a *app) int32 {
	application := foldHash(371237, 6521, 0, int32(a.ID))
	return foldHash(347671, 5501, application, 1)
}

func foldHash(prime, hash int32, fields ...int32) int32 {
	for _, field := range fields {
		hash = prime*hash + field
	}
	return hash
}

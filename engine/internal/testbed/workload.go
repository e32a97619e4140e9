package testbed

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Apps lists a leaf's apps for the policy: the lowest priority first, then the newest, whatever the ordering policy.
func (w *world) Apps(leaf int) []preempt.App {
	q := &w.queues[leaf]
	if w.Queues[leaf].Fair {
		ranked := slices.Clone(q.apps)
		slices.SortFunc(ranked, byFairness)
		for rank, a := range ranked {
			a.FairRank = rank
		}
	}
	return q.inPreemptionOrder
}

// User gives a user's usage and limit, which is an equal part of the leaf's guarantee.
func (w *world) User(leaf, partition int, name string) (used, limit resource.Amount) {
	users := w.queues[leaf].users
	parts := cmp.Or(w.usersPerQueue, int64(len(users)))
	guaranteed := w.Queues[leaf].Shares[partition].Guaranteed
	return users[name][partition], w.calculator.DivideUp(guaranteed, parts)
}

// orderApps sorts a leaf's apps by priority. It moves their figures into the list that the policy reads, so that the
// list is always up to date.
func (q *queue) orderApps() {
	slices.SortStableFunc(q.apps, func(a, b *app) int { return cmp.Compare(b.Priority, a.Priority) })
	q.inPreemptionOrder = make([]preempt.App, len(q.apps))
	for i, a := range q.apps {
		figures := &q.inPreemptionOrder[len(q.apps)-1-i]
		*figures = *a.App
		a.App = figures
	}
}

// byFairness is the fair ordering policy, which looks at memory alone: the app that uses less comes first, and of two
// that use the same, one without any demand comes last.
func byFairness(a, b *app) int {
	usedA, demandA := a.memory()
	usedB, demandB := b.memory()
	switch {
	case usedA != usedB:
		return cmp.Compare(usedA, usedB)
	case demandA == 0 && demandB != 0:
		return 1
	case demandA != 0 && demandB == 0:
		return -1
	}
	return cmp.Compare(a.ID, b.ID)
}

// memory sums over all partitions what an app uses, and what it uses or waits for.
func (a *app) memory() (used, demand int64) {
	for _, usage := range a.Usage {
		used += usage.Used.Memory
		demand += usage.Used.Memory + usage.Pending.Memory
	}
	return used, demand
}

package fair

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
)

// The priority options of YARN-2099, which Hadoop never merged, choose victims by rank.

// lowestFirst orders apps by least priority, then latest submission.
func lowestFirst(a, b *attempt) int {
	return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(b.SubmittedMs, a.SubmittedMs), cmp.Compare(b.Index, a.Index))
}

// usesRanks reports whether any option ranks the apps that there are now.
func (s *Scheduler) usesRanks() bool {
	ranksItsApps := func(leaf *queue) bool { return leaf.policy == alloc.Priority && len(leaf.apps) > 0 }
	return s.victimScope.Is != byPolicy || slices.ContainsFunc(s.leaves, ranksItsApps)
}

// rankApps ranks the apps for the next container, if any option asks for that.
func (s *victimSearch) rankApps() {
	if !s.ranked {
		return
	}
	switch s.victimScope.Is {
	case allQueues:
		overShare, others := s.preemptableAppsByShare()
		next := rankFrom(0, overShare)
		rankFrom(next, others)
	case mostOverQueue:
		s.rankDownFrom(s.root, 0)
	default:
		s.rankWithinLeaves()
	}
}

// rankWithinLeaves ranks the apps of each leaf that has the priority policy. All others have the first rank.
func (s *victimSearch) rankWithinLeaves() {
	for _, leaf := range s.leaves {
		for _, a := range leaf.apps {
			a.rank = 0
		}
		if leaf.policy == alloc.Priority && len(leaf.apps) > 0 {
			rankFrom(0, s.preemptableApps(leaf))
		}
	}
}

// rankDownFrom ranks the apps below q, leaf by leaf in the order in which the older preemption would come to them.
// It returns the rank after theirs.
func (s *victimSearch) rankDownFrom(q *queue, next int) int {
	order := s.orderingOf(q)
	children := slices.Clone(q.children)
	slices.SortStableFunc(children, func(a, b *queue) int { return order.forPreemption(&b.schedulable, &a.schedulable) })
	for _, child := range children {
		next = s.rankDownFrom(child, next)
	}
	return rankFrom(next, s.preemptableApps(q))
}

// rankFrom gives apps the ranks from next on, lowest first, and returns the rank after theirs.
func rankFrom(next int, apps []*attempt) int {
	slices.SortFunc(apps, lowestFirst)
	for i, a := range apps {
		a.rank = next + i
	}
	return next + len(apps)
}

// preemptableApps lists the apps of a leaf that have a container to give up.
func (s *Scheduler) preemptableApps(leaf *queue) (apps []*attempt) {
	s.spend(1 + 4*len(leaf.apps))
	for _, a := range leaf.apps {
		if leaf.conf.Preemptable.Is && a.hasUnmarked() {
			apps = append(apps, a)
		}
	}
	return apps
}

// preemptableAppsByShare lists those of the leaves that are over their share, and those of the others.
func (s *Scheduler) preemptableAppsByShare() (overShare, others []*attempt) {
	for _, q := range s.queues() {
		if q.leaf && q.overShare() {
			overShare = append(overShare, s.preemptableApps(q)...)
		} else {
			others = append(others, s.preemptableApps(q)...)
		}
	}
	return overShare, others
}

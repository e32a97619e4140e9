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

// exposed lists the apps of a leaf that have a container without a mark.
func (s *Scheduler) exposed(leaf *queue) (apps []*attempt) {
	s.spend(1 + 4*len(leaf.apps))
	for _, a := range leaf.apps {
		if a.Containers > a.Doomed && leaf.conf.Preemptable.Is {
			apps = append(apps, a)
		}
	}
	return apps
}

// rankApps ranks the apps for the next container, and reports whether any option asks for ranks.
func (s *Scheduler) rankApps() bool {
	switch s.victimScope.Is {
	case allQueues:
		over, others := s.exposedByShare()
		s.ranked = true
		rankFrom(rankFrom(0, over), others)
	case mostOverQueue:
		s.ranked = true
		s.rankDownFrom(s.root, 0)
	default:
		if s.ranked || !s.policiesSeen {
			s.rankByPolicy()
		}
	}
	return s.ranked
}

func (s *Scheduler) rankByPolicy() {
	s.policiesSeen = true
	for _, q := range s.queues() {
		for _, a := range q.apps {
			a.rank = 0
		}
		if q.policy == alloc.Priority && len(q.apps) > 0 {
			s.ranked = true
			rankFrom(0, s.exposed(q))
		}
	}
}

// exposedByShare parts the exposed apps into those of leaves over their share and the others.
func (s *Scheduler) exposedByShare() (over, others []*attempt) {
	for _, q := range s.queues() {
		if q.leaf && q.overShare() {
			over = append(over, s.exposed(q)...)
		} else {
			others = append(others, s.exposed(q)...)
		}
	}
	return over, others
}

// rankDownFrom ranks the apps below q, leaf by leaf in the order of the older preemption's descent.
func (s *Scheduler) rankDownFrom(q *queue, next int) int {
	lastFirst := func(a, b *queue) int { return s.sparedFirst(q, &b.member, &a.member) }
	for _, child := range slices.SortedStableFunc(slices.Values(q.children), lastFirst) {
		next = s.rankDownFrom(child, next)
	}
	return rankFrom(next, s.exposed(q))
}

// rankFrom gives apps the ranks from next on, lowest first, and returns the rank after theirs.
func rankFrom(next int, apps []*attempt) int {
	slices.SortFunc(apps, lowestFirst)
	for i, a := range apps {
		a.rank = next + i
	}
	return next + len(apps)
}

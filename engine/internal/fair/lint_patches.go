package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// lintPatches warns of a switch that can do nothing, and of the faults of older releases that the file meets.
func (s *Scheduler) lintPatches() {
	switch choice := s.victimByPolicy.source; {
	case choice == nil:
	case s.rewrite.Is:
		s.env.Problems.Warn(report.Ignored, choice.At, "%s bears only on the older preemption, so it does nothing unless %s is false too",
			choice.Key, setting.FairPreemptionRewrite.Name)
	case s.victimScope.Is != byPolicy:
		s.env.Problems.Warn(report.Ignored, choice.At, "%s does nothing while %s chooses the victims", choice.Key, s.victimScope.Source.Key)
	}
	if !s.ownUsage.on {
		s.lintMinimumsUnderDRF()
	}
	if !s.longMaximums.on {
		s.lintMaximumsBesideNone()
	}
}

func (s *Scheduler) lintMaximumsBesideNone() {
	isUnlimited := func(q *queue) bool { return q.max == s.unlimited }
	for _, parent := range s.queues() {
		if !parent.hasChildWithMax || !slices.ContainsFunc(parent.children, isUnlimited) {
			continue
		}
		limited := parent.children[slices.IndexFunc(parent.children, func(q *queue) bool { return !isUnlimited(q) })]
		s.surprise(limited.conf.Max.Source.At, "in %s the children of %s may share no more than this maximum, whenever %s is served "+
			"before those that have none; a maximum on each of them avoids that",
			s.env.Scenario.Without(setting.FairLongMaximums), parent.path, limited.path)
		return
	}
}

func (s *Scheduler) lintMinimumsUnderDRF() {
	for _, q := range s.queues()[1:] {
		if q.parent.policy == alloc.DRF && len(q.parent.children) > 1 && !q.min.IsZero() {
			s.env.Problems.Warn(report.Note, q.conf.Min.Source.At, "under drf, %s holds one queue's use against another's minimum, "+
				"so a cluster may serve the children of %s in another order", s.env.Scenario.Without(setting.FairOwnUsage), q.parent.path)
			return
		}
	}
}

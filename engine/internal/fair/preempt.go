package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// preempt checks starvation and marks victims. It leaves the kills to killMarked.
func (s *Scheduler) preempt() {
	s.outlook.clockRuns = false
	s.marks = slices.DeleteFunc(s.marks, func(m *mark) bool { return !m.live() })
	s.spend(len(s.queues()) + s.cluster.AppsPerStep() + 4*len(s.marks))
	allowed := s.shouldAttemptPreemption()
	if !allowed {
		s.explainNoPreemption()
	}
	if s.rewrite.Is {
		s.preemptForStarvedApps(allowed)
	} else {
		s.topDown.preempt(allowed)
	}
	s.explainMarks()
}

// shouldAttemptPreemption reports whether preemption is on and the cluster is busy enough.
func (s *Scheduler) shouldAttemptPreemption() bool {
	return s.preemptionOn.Is && s.utilization() > s.utilizationThreshold.Is
}

// utilization is the use of the cluster's memory or of its vcores, whichever is higher: Hadoop looks at no further
// resource here. It is NaN for a cluster without nodes.
func (s *Scheduler) utilization() float32 {
	used, total := s.cluster.Used, s.cluster.Total
	return max(0, float32(used.Memory)/float32(total.Memory), float32(used.VCores)/float32(total.VCores))
}

// preemptForStarvedApps is the preemption that Hadoop has had since YARN-4752. It does not even refresh the clocks
// unless it is allowed to preempt, but a container that is marked is killed in any case.
func (s *Scheduler) preemptForStarvedApps(allowed bool) {
	var starved starvedApps
	if allowed {
		for _, leaf := range s.leaves {
			s.findStarvedApps(leaf, &starved)
		}
	}
	for _, q := range s.queues() {
		s.showClocks(q)
	}
	if !starved.empty() {
		s.newVictimSearch().serve(&starved)
	}
	if allowed {
		s.explainProtection()
	}
	for _, m := range s.marks {
		m.killNow = m.dueMs <= s.nowMs()
		s.outlook.clockRuns = true
	}
}

// explainNoPreemption says why nothing is preempted, if any app waits.
func (s *Scheduler) explainNoPreemption() {
	if !slices.ContainsFunc(s.cluster.Present, func(a *cluster.App) bool { return a.Waiting > 0 }) {
		return
	}
	switch use := s.utilization(); {
	case !s.preemptionOn.Is:
		s.events.Note(&s.whyNoPreemption, record.About{Reason: reason.FairPreemptionOff}, record.Cite{s.preemptionOn.Source})
	case use <= s.utilizationThreshold.Is: // This is false for a cluster without nodes.
		s.events.Note(&s.whyNoPreemption, record.About{Reason: reason.FairBelowUtilization}, record.Cite{s.utilizationThreshold.Source},
			operand.Number("use", use),
			operand.Number("threshold", s.utilizationThreshold.Is),
			operand.Amount("used", s.cluster.Used),
			operand.Amount("total", s.cluster.Total))
	}
}

// explainProtection names the leaves that are over their share and may not be preempted.
func (s *Scheduler) explainProtection() {
	for _, q := range s.queues() {
		if q.leaf && !q.conf.Preemptable.Is && q.overShare() {
			s.events.Note(&q.whyProtected, q.aboutBy(reason.FairNotAllowed, q.parent.measure()), record.Cite{q.conf.Preemptable.Source},
				operand.Amount("used", q.unmarkedUse()),
				operand.Amount("share", q.share))
		}
	}
}

package fair

import (
	"fmt"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// lint warns of valid settings that are unlikely to do what their author meant.
func (s *Scheduler) lint() {
	var total resource.Amount
	for _, n := range s.env.Scenario.Nodes {
		total = total.Add(n.Size)
	}
	if s.env.Scenario.Starter.Nodes {
		total = resource.Amount{} // A percentage of made-up nodes says nothing.
	}
	for _, declared := range s.file.Queues {
		if q := s.byPath[declared.Path]; q != nil {
			s.lintLimits(q, total)
		} else if parent := s.byPath[scenario.ParentPath(declared.Path)]; parent != nil {
			s.lintMissing(declared, parent)
		}
	}
	s.lintRoot()
	s.lintVCores()
	s.lintFurtherResources()
	s.lintPreemption()
	s.lintLabels()
	s.lintPriorities()
	s.lintPatches()
	if s.continuous.Is {
		s.env.Problems.Warn(report.Note, s.continuous.Source.At, "continuous scheduling offers every node every few milliseconds; "+
			"the nearest that yarnlab has is to repeat each round of heartbeats until nothing more fits")
	}
}

func (s *Scheduler) surprise(at report.Position, format string, args ...any) {
	s.env.Problems.Warn(report.Surprise, at, format, args...)
}

func amountText(a resource.Amount) string {
	return fmt.Sprintf("%d MB and %d vcores", a.Memory, a.VCores) + phrase.Further(a, " and ")
}

// lintMissing explains a declared queue that Hadoop does not create.
func (s *Scheduler) lintMissing(declared *alloc.Declaration, parent *queue) {
	policy := s.file.Resolve(declared.Path, parent.conf).Policy.Is
	cause := fmt.Sprintf("a %s queue cannot stand under the %s queue %s", policy, parent.policy, parent.path)
	if policy.ForLeaves() && !declared.Leaf {
		cause = fmt.Sprintf("%s is for leaves only", policy)
	}
	s.env.Problems.Warn(report.Ignored, declared.At, "Hadoop logs an error and does not create %s, because %s", declared.Path, cause)
}

func (s *Scheduler) lintLimits(q *queue, total resource.Amount) {
	conf := q.conf
	if conf.MaxApps.Is <= 0 {
		s.surprise(conf.MaxApps.Source.At, "no app can ever run in %s, whose maxRunningApps is %d", q.path, conf.MaxApps.Is)
	}
	if conf.Max.Is.Relative && total.IsZero() {
		return
	}
	written := conf.Max.Is.On(total)
	most := written.MaxEach(q.min)
	if most != written.NonNegative() {
		s.surprise(conf.Min.Source.At, "the minimum of %s exceeds its maximum, so Hadoop raises the maximum to it", q.path)
	}
	smallest := calc.Dominant.Normalize(calc.Unit, s.minimumAllocation, s.maximumAllocation, s.increment)
	amLimit := calc.ScaleUp(most, float64(conf.MaxAMShare.Is))
	amCanStart := !q.leaf || q.unlimitedAMShare() || s.clusterAMShare.Is || smallest.FitsIn(amLimit)
	switch {
	case !smallest.FitsIn(most):
		s.surprise(conf.Max.Source.At, "no container can ever start in %s: its maximum is below the smallest, %s", q.path, amountText(smallest))
	case amCanStart:
		s.lintSingleContainer(q, smallest, most)
	case conf.MaxAMShare.Is <= 0:
		s.surprise(conf.MaxAMShare.Source.At, "no AM can ever start in %s, whose maxAMShare is %v; only -1 lifts the limit", q.path, conf.MaxAMShare.Is)
	default:
		s.surprise(conf.Max.Source.At, "no AM can ever start in %s: maxAMShare %v of its maximum is below the smallest container, %s",
			q.path, conf.MaxAMShare.Is, amountText(smallest))
	}
}

// lintRoot warns that the defaults for queues bind the root too.
func (s *Scheduler) lintRoot() {
	for _, source := range []*report.Setting{s.root.conf.MaxApps.Source, s.root.conf.Max.Source} {
		if source.Origin == report.Inherited {
			s.surprise(source.At, "<%s> applies to root too, so it limits the whole cluster to %s; give root its own <%s>",
				source.From, source.Value, source.Key)
		}
	}
}

func (s *Scheduler) lintVCores() {
	for _, q := range s.queues()[1:] {
		if q.min.VCores > 0 && q.parent.policy == alloc.Fair {
			s.surprise(q.conf.Min.Source.At, "the fair policy of %s shares memory alone, so the vcores in its children's <minResources> "+
				"give them no share; drf shares both", q.parent.path)
			return
		}
	}
}

// lintFurtherResources warns once if the cluster has a further resource that no policy shares.
func (s *Scheduler) lintFurtherResources() {
	if s.root.policy == alloc.DRF {
		return
	}
	for kind, at := range s.env.Scenario.FurtherResources() {
		s.surprise(at, "the %s policy of root shares memory alone, so %s goes to whoever comes first, and no queue has a share of it; "+
			"drf shares every resource", s.root.policy, kind)
		return
	}
}

func (s *Scheduler) lintPreemption() {
	if len(s.env.Scenario.Events) > 0 {
		return // A later event may complete the setup.
	}
	var timeout *report.Setting
	for _, q := range s.queues() {
		for _, t := range []alloc.Value[int64]{q.conf.FairTimeoutMs, q.conf.MinTimeoutMs} {
			if timeout == nil && t.Is != alloc.Never {
				timeout = t.Source
			}
		}
		minTimeout := q.conf.MinTimeoutMs.Source
		if q.leaf && minTimeout.Origin == report.Written && q.min.IsZero() {
			s.surprise(minTimeout.At, "<%s> does nothing for %s, which has no <minResources>", minTimeout.Key, q.path)
		}
	}
	switch {
	case timeout != nil && !s.preemptionOn.Is:
		s.surprise(timeout.At, "preemption is set up but off: it also needs %s set to true, in yarn-site.xml", setting.FairPreemption.Key)
	case timeout == nil && s.preemptionOn.Is:
		s.surprise(s.preemptionOn.Source.At, "preemption is on, but no queue has a timeout, so nothing is ever preempted; set <%s>",
			setting.FairDefaultShareTimeout.Key)
	case s.preemptionOn.Is && s.utilizationThreshold.Is >= 1:
		s.surprise(s.utilizationThreshold.Source.At, "nothing is ever preempted, because the cluster's use cannot exceed %v", s.utilizationThreshold.Is)
	}
	if interval := s.olderIntervalMs.Source; interval.Origin == report.Written && s.rewrite.Is {
		s.env.Problems.Warn(report.Ignored, interval.At, "Hadoop ignores %s since %s", interval.Key, setting.FairPreemptionRewrite.Name)
	}
}

// lintLabels warns of the first node label, if there is any.
func (s *Scheduler) lintLabels() {
	const noLabels = "the Fair Scheduler ignores node labels"
	for _, n := range s.env.Scenario.Nodes {
		if n.Label != "" {
			s.env.Problems.Warn(report.Ignored, n.At, noLabels)
			return
		}
	}
	labelled := func(r scenario.Request) bool { return r.Label != "" }
	for _, a := range s.env.Scenario.Apps {
		labelledAM := a.AM != nil && labelled(*a.AM)
		if labelledAM || slices.ContainsFunc(a.Tasks, labelled) {
			s.env.Problems.Warn(report.Ignored, a.At, noLabels)
			return
		}
	}
}

// lintPriorities warns of the first app whose priority differs, if nothing reads priorities.
func (s *Scheduler) lintPriorities() {
	byOption := s.priorityWeight.Is || s.victimScope.Is != byPolicy
	byQueue := slices.ContainsFunc(s.queues(), func(q *queue) bool { return q.policy == alloc.Priority })
	mayChange := len(s.env.Scenario.Events) > 0
	if byOption || byQueue || mayChange {
		return
	}
	apps := s.env.Scenario.Apps
	for _, a := range apps {
		if a.Priority != apps[0].Priority {
			s.env.Problems.Warn(report.Ignored, a.At, "the Fair Scheduler ignores app priorities, unless one of the proposals of YARN-2099 is on")
			return
		}
	}
}

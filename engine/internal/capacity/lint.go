package capacity

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func (s *Scheduler) everyNode(yield func(*scenario.Node) bool) {
	lists := [][]scenario.Node{s.env.Scenario.Nodes}
	for _, event := range s.env.Scenario.Events {
		lists = append(lists, event.AddNodes)
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// lint warns of what will surprise on this scenario's cluster. It tries the queues on the first nodes, and then
// takes those away again.
func (s *Scheduler) lint() {
	for _, n := range s.env.Scenario.Nodes {
		p := &s.partitions[s.partitionOf[n.Label]]
		p.total, s.total = p.total.Add(n.Size), s.total.Add(n.Size)
	}
	s.plant()
	for _, q := range s.queues() {
		if q.Leaf && q.state == config.Running {
			s.lintLeaf(q)
		}
		if q.parent != nil {
			s.lintShares(q)
		}
	}
	s.lintVCores()
	s.lintPreemption()
	s.lintSameNames()
	s.total = resource.Amount{}
	for p := range s.partitions {
		s.partitions[p].total = resource.Amount{}
	}
}

func (s *Scheduler) surprise(about *report.Setting, format string, args ...any) {
	s.env.Problems.Warn(report.Surprise, s.config.Place(about), format, args...)
}

func (s *Scheduler) lintShares(q *queue) {
	for p := range q.shares {
		sh, name := &q.shares[p], report.QueueName(q.Path, s.partitions[p].name)
		if sh.written == nil || s.partitions[p].total.IsZero() {
			continue
		}
		switch meant := sh.written.Capacity > 0 || sh.written.Weight > 0 || !sh.written.Min.IsZero(); {
		case sh.guaranteed.Memory > sh.max.Memory:
			s.surprise(sh.written.MaxSetting, "the maximum of %s, %d MB, is below its guarantee, %d MB; Hadoop 3.4.2 loads this, and the queue never reaches its guarantee",
				name, sh.max.Memory, sh.guaranteed.Memory)
		case meant && q.Leaf && !s.calc.Fits(s.minimum, sh.guaranteed):
			s.surprise(sh.written.CapacitySetting, "the guarantee of %s rounds to zero containers: it is %v, and the smallest container is %v", name, sh.guaranteed, s.minimum)
		}
	}
}

func (s *Scheduler) lintLeaf(q *queue) {
	p := s.partitionOf[q.DefaultLabel]
	sh := &q.shares[p]
	switch {
	case q.maxApps <= 0 && q.MaxApps.N == 0:
		s.surprise(q.MaxApps.Setting, "no AM can ever start in %s: it takes 0 apps", q.Path)
	case q.MaxParallelApps.N <= 0:
		s.surprise(q.MaxParallelApps.Setting, "no AM can ever start in %s: its max-parallel-apps is %d", q.Path, q.MaxParallelApps.N)
	case s.total.IsZero():
	case q.maxAppsPerUser <= 0:
		s.surprise(s.capacitySetting(q, 0), "no AM can ever start in %s: a user's part of maximum-applications rounds to 0 there, so every app is rejected; set %s",
			q.Path, q.MaxApps.Setting.Key)
	case s.partitions[p].total.IsZero():
	case sh.written == nil:
		s.surprise(q.DefaultLabelSetting, "no AM can ever start in %s without naming a label: its default is %s, and it has no capacity there", q.Path, q.DefaultLabel)
	case !s.calc.Fits(s.minimum, sh.max):
		s.surprise(sh.written.MaxSetting, "no AM can ever start in %s: its maximum is %v, and the smallest container is %v", q.Path, sh.max, s.minimum)
	case sh.amPercent().N <= 0:
		s.surprise(sh.amPercent().Setting, "maximum-am-resource-percent is %v, so only one app at a time runs in a queue", sh.amPercent().N)
	}
}

func (s *Scheduler) lintVCores() {
	if s.calc == calc.Dominant {
		return
	}
	const ignored = "so vcores are ignored and every container counts as one; set " + setting.CapacityPrefix + "resource-calculator to " + setting.DominantCalculator
	for _, a := range s.env.Scenario.Apps {
		requests := a.Tasks
		if a.AM != nil {
			requests = append([]scenario.Request{*a.AM}, requests...)
		}
		if i := slices.IndexFunc(requests, func(r scenario.Request) bool { return r.Size.VCores > 1 }); i >= 0 {
			s.env.Problems.Warn(report.Surprise, requests[i].At, "%s asks for %d vcores, but the calculator looks at memory alone, "+ignored, a.Name, requests[i].Size.VCores)
			return
		}
	}
	for _, q := range s.queues() {
		if written := q.shares[0].written; written.Min.VCores > 0 {
			s.surprise(written.CapacitySetting, "%s is given vcores, but the calculator looks at memory alone, "+ignored, q.Path)
			return
		}
	}
}

func (s *Scheduler) lintPreemption() {
	c := s.env.Conf
	if lazy := c.Get(setting.LazyPreemption); s.policy.Enabled() && s.policy.Lazy() {
		s.env.Problems.Warn(report.Unmodelled, lazy.At, "lazy preemption is not modelled for a capacity-scheduler.xml: containers are killed as soon as their wait ends")
	}
	if enabled := c.Get(setting.NodeLabelsEnabled); len(s.partitions) > 1 && !enabled.Bool() {
		s.env.Problems.Warn(report.Unmodelled, enabled.At, "node labels are turned off, and yarnlab uses them all the same")
	}
	laterOn := slices.ContainsFunc(s.upcoming, func(next *config.Config) bool { return next.MonitorOn })
	for _, written := range c.Written() {
		_, path, perQueue := strings.Cut(written.Key, setting.CapacityPrefix+"root")
		wants := perQueue && strings.HasSuffix(path, ".disable_preemption") && strings.EqualFold(strings.TrimSpace(written.Value), "false")
		switch {
		case !s.config.MonitorOn && !laterOn && (wants || strings.HasPrefix(written.Key, setting.PreemptionPrefix)):
			s.env.Problems.Warn(report.Surprise, written.KeyAt, "preemption is set up here but is off: %s is not true", setting.MonitorEnabled.Key)
			return
		case wants && s.config.MonitorOn && strings.Contains(path, ".intra-queue-preemption.") && !c.Get(setting.IntraQueuePreemption).Bool():
			s.env.Problems.Warn(report.Surprise, written.KeyAt, "intra-queue preemption is set up here but is off: %s is not true", setting.IntraQueuePreemption.Key)
			return
		}
	}
}

// lintSameNames warns of a fault of Hadoop's that is not copied: its policy finds a picked container's queue by the
// short name, and gives up the round if that is ambiguous. Only a selector that runs after another looks.
func (s *Scheduler) lintSameNames() {
	selectors := []*setting.Property{setting.IntraQueuePreemption, setting.SelectForReservations, setting.Balance, setting.PriorityPreemption}
	if !s.config.MonitorOn || !slices.ContainsFunc(selectors, func(p *setting.Property) bool { return s.env.Conf.Get(p).Bool() }) {
		return
	}
	for _, q := range s.queues() {
		if q.Leaf && s.Ambiguous(q.Name) {
			s.env.Problems.Warn(report.Unmodelled, q.parent.ChildrenSetting.At,
				"several queues are named %s; Hadoop 3.4.2 can fail to preempt from such a leaf when more than one selector is on, and yarnlab does preempt", q.Name)
			return
		}
	}
}

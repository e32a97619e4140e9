package capacity

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// linter warns of what will surprise on this scenario's cluster.
type linter struct {
	*state
	manager *queueManager
}

// lint tries the queues on the scenario's first nodes, and then takes those away again.
func (l linter) lint() {
	for _, n := range l.env.Scenario.Nodes {
		partition := &l.partitions[l.partitionOf[n.Label]]
		partition.total = partition.total.Add(n.Size)
		l.total = l.total.Add(n.Size)
	}
	l.manager.buildTree()
	for _, q := range l.queues() {
		if q.Leaf && q.state == config.Running {
			l.lintLeaf(q)
		}
		if q.parent != nil {
			l.lintShares(q)
			l.lintFurtherResources(q)
		}
	}
	l.lintVCores()
	l.lintUnmodelled()
	l.lintPreemption()
	l.lintSameNames()
	l.total = resource.Amount{}
	for p := range l.partitions {
		l.partitions[p].total = resource.Amount{}
	}
}

func (l linter) surprise(about *report.Setting, format string, args ...any) {
	l.env.Problems.Warn(report.Surprise, l.config.Place(about), format, args...)
}

func (l linter) lintShares(q *queue) {
	for p := range q.shares {
		share := &q.shares[p]
		written := share.written
		if written == nil || l.partitions[p].total.IsZero() {
			continue
		}
		name := report.QueueName(q.Path, l.partitions[p].name)
		meantToHaveSome := written.Capacity > 0 || written.Weight > 0 || !written.Min.IsZero()
		switch {
		case l.env.Scenario.Starter.Nodes:
			l.lintShareOnAnyCluster(q, share, name)
		case share.guaranteed.Memory > share.max.Memory:
			l.surprise(written.MaxSetting, "the maximum of %s, %d MB, is below its guarantee, %d MB; "+
				"Hadoop %s loads this, and the queue never reaches its guarantee",
				name, share.max.Memory, share.guaranteed.Memory, l.env.Scenario.Release())
		case meantToHaveSome && q.Leaf && !l.calc.Fits(l.minimum, share.guaranteed):
			l.surprise(written.CapacitySetting, "the guarantee of %s rounds to zero containers: "+
				"it is %v, and the smallest container is %v", name, share.guaranteed, l.minimum)
		}
	}
}

// lintFurtherResources warns of a capacity in resources that leaves out one which the partition has.
func (l linter) lintFurtherResources(q *queue) {
	for p := range q.shares {
		written := q.shares[p].written
		if written == nil {
			continue
		}
		name := report.QueueName(q.Path, l.partitions[p].name)
		for kind := range l.partitions[p].total.Resources.All() {
			if l.boot.LegacyMode && !written.Max.IsZero() && written.Max.Get(kind) == 0 {
				l.surprise(written.MaxSetting, "the maximum of %s leaves out %s, which Hadoop takes as none, not as no limit", name, kind)
			}
		}
	}
}

func (l linter) lintLeaf(q *queue) {
	p := l.partitionOf[q.DefaultLabel]
	share := &q.shares[p]
	switch {
	case q.maxApps <= 0 && q.MaxApps.N == 0:
		l.surprise(q.MaxApps.Setting, "no AM can ever start in %s: it takes 0 apps", q.Path)
	case q.MaxParallelApps.N <= 0:
		l.surprise(q.MaxParallelApps.Setting, "no AM can ever start in %s: its max-parallel-apps is %d", q.Path, q.MaxParallelApps.N)
	case q.UserLimitFactor.N == -1 && !q.UsersUnlimited:
		l.surprise(q.UserLimitFactor.Setting, "no AM can ever start in %s: %s takes a user-limit-factor of -1 as a number, "+
			"and rejects every app; write a large one", q.Path, l.env.Scenario.Without(setting.UnlimitedUsers))
	case l.total.IsZero():
		// What follows depends on the nodes, which have yet to join.
	case q.maxAppsPerUser <= 0:
		l.surprise(l.capacitySetting(q, 0), "no AM can ever start in %s: a user's part of maximum-applications "+
			"rounds to 0 there, so every app is rejected; set %s", q.Path, q.MaxApps.Setting.Key)
	case l.partitions[p].total.IsZero():
		// What follows depends on the nodes of the default label.
	case share.written == nil:
		l.surprise(q.DefaultLabelSetting, "no AM can ever start in %s without naming a label: "+
			"its default is %s, and it has no capacity there", q.Path, q.DefaultLabel)
	case !l.calc.Fits(l.minimum, share.max) && !l.maxRestsOnStarter(share):
		l.surprise(share.written.MaxSetting, "no AM can ever start in %s: its maximum is %v, and the smallest container is %v",
			q.Path, share.max, l.minimum)
	case share.amPercent().N <= 0:
		l.surprise(share.amPercent().Setting, "maximum-am-resource-percent is %v, so only one app at a time runs in a queue",
			share.amPercent().N)
	}
}

// lintVCores warns once if vcores are asked for or guaranteed under a calculator that ignores them.
func (l linter) lintVCores() {
	if l.calc.IsDominant() {
		return
	}
	const ignored = "but the calculator looks at memory alone, so vcores are ignored and every container counts as one; " +
		"set " + setting.CapacityPrefix + "resource-calculator to " + setting.DominantCalculator
	for _, a := range l.env.Scenario.Apps {
		requests := a.Tasks
		if a.AM != nil {
			requests = append([]scenario.Request{*a.AM}, requests...)
		}
		for _, request := range requests {
			if request.Size.VCores > 1 {
				l.env.Problems.Warn(report.Surprise, request.At, "%s asks for %d vcores, "+ignored, a.Name, request.Size.VCores)
				return
			}
		}
	}
	for _, q := range l.queues() {
		if written := q.shares[0].written; written.Min.VCores > 0 {
			l.surprise(written.CapacitySetting, "%s is given vcores, "+ignored, q.Path)
			return
		}
	}
}

func (l linter) lintUnmodelled() {
	if l.policy.Enabled() && l.policy.Lazy() {
		l.env.Problems.Warn(report.Unmodelled, l.env.Conf.Get(setting.LazyPreemption).At,
			"lazy preemption is not modelled for a capacity-scheduler.xml: containers are killed as soon as their wait ends")
	}
	if enabled := l.env.Conf.Get(setting.NodeLabelsEnabled); len(l.partitions) > 1 && !enabled.Bool() {
		l.env.Problems.Warn(report.Unmodelled, enabled.At, "node labels are turned off, and yarnlab uses them all the same")
	}
}

// lintPreemption warns of the first setting of preemption whose switch is off.
func (l linter) lintPreemption() {
	laterOn := slices.ContainsFunc(l.upcoming, func(next *config.Config) bool { return next.MonitorOn })
	neverOn := !l.config.MonitorOn && !laterOn
	for _, written := range l.env.Conf.Written() {
		_, path, perQueue := strings.Cut(written.Key, setting.CapacityPrefix+"root")
		isFalse := strings.EqualFold(strings.TrimSpace(written.Value), "false")
		enablesQueue := perQueue && strings.HasSuffix(path, ".disable_preemption") && isFalse
		tunesPolicy := strings.HasPrefix(written.Key, setting.PreemptionPrefix)
		if neverOn && (enablesQueue || tunesPolicy) {
			l.env.Problems.Warn(report.Surprise, written.KeyAt,
				"preemption is set up here but is off: %s is not true", setting.MonitorEnabled.Key)
			return
		}
		enablesIntraQueue := enablesQueue && strings.Contains(path, ".intra-queue-preemption.")
		if enablesIntraQueue && l.config.MonitorOn && !l.env.Conf.Get(setting.IntraQueuePreemption).Bool() {
			l.env.Problems.Warn(report.Surprise, written.KeyAt,
				"intra-queue preemption is set up here but is off: %s is not true", setting.IntraQueuePreemption.Key)
			return
		}
	}
}

// lintSameNames warns of a fault of Hadoop's that is not copied: its policy finds a picked container's queue by the
// short name, and gives up the round if that is ambiguous. Only a selector that runs after another looks.
func (l linter) lintSameNames() {
	selectors := []*setting.Property{
		setting.IntraQueuePreemption, setting.SelectForReservations, setting.Balance, setting.PriorityPreemption,
	}
	isOn := func(selector *setting.Property) bool { return l.env.Conf.Get(selector).Bool() }
	if !l.config.MonitorOn || !slices.ContainsFunc(selectors, isOn) {
		return
	}
	for _, q := range l.queues() {
		if q.Leaf && l.Ambiguous(q.Name) {
			l.env.Problems.Warn(report.Unmodelled, q.parent.ChildrenSetting.At, "several queues are named %s; Hadoop %s "+
				"can fail to preempt from such a leaf when more than one selector is on, and yarnlab does preempt", q.Name, l.env.Scenario.Release())
			return
		}
	}
}

package capacity

import (
	"cmp"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Submit takes an app through the ResourceManager's checks in their order, and starts its first attempt.
func (s *Scheduler) Submit(submitted *cluster.App) {
	s.freshenShares()
	s.version++
	a := &app{App: submitted, amSize: s.minimum, usage: make([]appUsage, len(s.partitions))}
	s.apps[a.Index], a.Queue = a, cmp.Or(a.Spec.Queue, placement.Default)
	s.env.Budget.Spend(len(s.partitions) + len(s.config.Rules))
	if rejection := s.accept(a); rejection != nil {
		a.State, a.notes = report.Rejected, append(a.notes, rejection)
	}
}

// accept returns why the app is rejected, or nil.
func (s *Scheduler) accept(a *app) *report.Decision {
	placed, rejection := s.place(a)
	if rejection != nil {
		return rejection
	}
	// Until its queue is created, an app is checked against the cluster's settings alone.
	q, amLabel := s.find(a.Queue), ""
	if q != nil {
		a.Queue = q.Path
	}
	if a.AM != nil {
		amLabel = cmp.Or(a.AM.Spec.Label, s.boot.AMLabel, q.defaultLabel())
		if rejection := s.checkRequest(a, q, a.AM, amLabel); rejection != nil {
			return rejection
		}
		a.amSize, a.amPartition = s.normalize(a.AM.Spec.Size, q), s.partitionOf[amLabel]
	}
	s.prioritize(a, q)
	if a.queue, rejection = s.admit(a, q, placed); rejection != nil {
		return rejection
	}
	// A real AM would start and then fail on its first request. Here the app is turned away at once.
	a.Queue = a.queue.Path
	if rejection := s.checkTasks(a); rejection != nil {
		return rejection
	}

	s.byID = append(s.byID, a)
	a.id = len(s.byID)
	for above := a.queue; above != nil; above = above.parent {
		above.apps++
	}
	if a.AM != nil {
		if q == nil {
			amLabel = cmp.Or(amLabel, a.queue.DefaultLabel)
		}
		s.addAsk(a, a.AM, a.amSize, amLabel)
	}
	for _, group := range a.Tasks {
		s.addAsk(a, group, group.Spec.Size, cmp.Or(group.Spec.Label, a.queue.DefaultLabel))
	}
	s.startAttempt(a)
	return nil
}

// queueAsNamed is the app's queue as its client wrote it, which some diagnostics repeat.
func (a *app) queueAsNamed() report.Operand {
	return operand.Text("named", cmp.Or(a.Spec.Queue, placement.Default))
}

func (q *queue) defaultLabel() string {
	if q == nil {
		return ""
	}
	return q.DefaultLabel
}

// place applies the mappings, and reports whether one chose the queue.
func (s *Scheduler) place(a *app) (placed bool, rejection *report.Decision) {
	if len(s.config.Rules) == 0 || a.Queue != placement.Default && !s.config.MappingsOverride {
		return false, nil
	}
	result := placement.Place(s.config.Rules, &s.tree, placement.App{Name: a.Name, User: a.User, Groups: a.Spec.Groups, Queue: a.Queue})
	if result.Path == "" && !result.Rejected {
		return false, nil
	}
	code, operands := reason.Mapped, []report.Operand{operand.Text("rule", s.config.Rules[result.Rule].Text)}
	if result.Unusable != nil {
		code, operands = reason.MappedToFallback, append(operands, operand.Text("cause", result.Unusable.Error()))
	}
	if result.Rejected {
		return false, a.decide(reason.MappingRejects, cite{s.config.RuleSettings[result.Rule]}, operands...)
	}
	a.Queue = result.Path
	a.notes = append(a.notes, a.decide(code, cite{s.config.RuleSettings[result.Rule]}, operands...))
	return true, nil
}

func (s *Scheduler) prioritize(a *app, q *queue) {
	if !a.Spec.HasPriority && q != nil {
		a.Priority = q.DefaultPriority
	}
	if most := s.boot.MaxPriority; a.Priority > most.N {
		a.notes = append(a.notes, a.decide(reason.PriorityCut, cite{most.Setting}, operand.Number("asked", a.Priority), operand.Number("most", most.N)))
		a.Priority = most.N
	}
}

// admit finds or creates the app's leaf and checks that it takes one more app.
func (s *Scheduler) admit(a *app, q *queue, placed bool) (*queue, *report.Decision) {
	if most := s.config.MaxApps; s.root.apps >= most.N {
		return nil, a.decide(reason.ClusterMaxApps, cite{most.Setting}, operand.Number("apps", s.root.apps), operand.Number("limit", most.N))
	}
	if q == nil {
		var rejection *report.Decision
		if q, rejection = s.create(a); rejection != nil {
			if code := reason.AfterMapping(rejection.Reason); placed && reason.Lookup(code).Text != "" {
				rejection.Reason = code
			}
			return nil, rejection
		}
	}
	switch {
	case !q.Leaf:
		return nil, a.decide(reason.NotALeaf, cite{q.ChildrenSetting}, a.queueAsNamed())
	case q.Origin == config.FromLeafTemplate && !placed:
		return nil, a.decide(reason.NeedsMapping, cite{s.config.MappingsOverrideSetting}, a.queueAsNamed())
	case q.state != config.Running:
		return nil, stoppedAbove(a, q)
	}
	return q, cmp.Or(s.checkAppCounts(a, q), stoppedAbove(a, q))
}

func stoppedAbove(a *app, q *queue) *report.Decision {
	for ; q != nil; q = q.parent {
		if q.state == config.Running {
			continue
		}
		cause := q
		for cause.State != config.Stopped && cause.parent != nil && cause.parent.state != config.Running {
			cause = cause.parent
		}
		return a.decide(reason.QueueStopped, cite{cause.StateSetting}, operand.Text("stopped", q.Path))
	}
	return nil
}

func (s *Scheduler) checkAppCounts(a *app, q *queue) *report.Decision {
	counted, settings := q.Origin != config.FromLeafTemplate, cite{q.MaxApps.Setting}
	if q.MaxApps.N < 0 {
		settings = append(settings, s.config.MaxApps.Setting, s.capacitySetting(q, 0))
	}
	if counted && q.apps >= q.maxApps {
		return a.decide(reason.QueueMaxApps, settings, operand.Number("apps", q.apps), operand.Number("limit", q.maxApps))
	}
	if u := q.user(a.User); counted && u.inactive+u.active >= q.maxAppsPerUser {
		return a.decide(reason.UserMaxApps, append(settings, q.UserLimitFactor.Setting, q.MinUserPercent.Setting),
			operand.Number("apps", u.inactive+u.active), operand.Number("limit", q.maxAppsPerUser), operand.Number("queueLimit", q.maxApps),
			operand.Number("percent", q.MinUserPercent.N), operand.Number("factor", q.UserLimitFactor.N))
	}
	return nil
}

// maxAllocation is the largest container in a queue, which may be nil. No container is larger than the largest node.
func (s *Scheduler) maxAllocation(q *queue) (most resource.Amount, written config.Allocation) {
	// The scheduler starts with yarn-site.xml's bound. Any refresh, even one that fails, gives it the queues' bound.
	written = s.config.MaxAllocation
	if s.env.Conf.AtStart() {
		written = s.boot.SiteMaxAllocation
	}
	if q != nil && q.Leaf {
		written = q.MaxAllocation.Within(written)
	}
	if len(s.cluster.Nodes) == 0 {
		return written.Amount, written
	}
	return written.MinEach(s.largestNode), written
}

func (s *Scheduler) normalize(size resource.Amount, q *queue) resource.Amount {
	most, _ := s.maxAllocation(q)
	return s.calc.Normalize(size, s.minimum, most, s.minimum)
}

func (s *Scheduler) addAsk(a *app, group *cluster.Group, size resource.Amount, label string) {
	group.Size = s.normalize(size, nil)
	a.asks = append(a.asks, ask{group: group, partition: s.partitionOf[label]})
	if asked := group.Spec.Size; !s.calc.Fits(group.Size, asked) && !group.Spec.Size.IsZero() {
		note := a.decide(reason.RoundedUp, cite{s.boot.MinAllocation.MemorySetting},
			operand.Amount("asked", asked), operand.Amount("size", group.Size), operand.Amount("minimum", s.minimum))
		note.Measure = operand.Fitting(s.calc)
		a.notes = append(a.notes, note)
	}
}

func (s *Scheduler) checkTasks(a *app) *report.Decision {
	for _, group := range a.Tasks {
		if rejection := s.checkRequest(a, a.queue, group, cmp.Or(group.Spec.Label, a.queue.DefaultLabel)); rejection != nil {
			return rejection
		}
	}
	return nil
}

// checkRequest holds vcores to the maximum under either calculator, as Hadoop does.
func (s *Scheduler) checkRequest(a *app, q *queue, group *cluster.Group, label string) *report.Decision {
	most, written := s.maxAllocation(q)
	if size := group.Spec.Size; !size.FitsIn(most) {
		code, kind, setting := reason.AboveMaxAllocation, "memory-mb", written.MemorySetting
		if size.Memory <= most.Memory {
			kind, setting = "vcores", written.VCoresSetting
		}
		if size.FitsIn(written.Amount) {
			code = reason.AboveLargestNode
		}
		d := a.decide(code, cite{setting}, operand.Amount("need", size), operand.Amount("limit", most),
			operand.Text("resource", kind), operand.Amount("configured", s.boot.SiteMaxAllocation.Amount))
		d.Measure = report.ByEach
		return d
	}
	if q != nil && !q.MayUse(label) {
		return a.decide(reason.LabelForbidden, cite{q.LabelsSetting},
			operand.Text("label", label), operand.Text("name", q.Name), operand.Text("labels", q.labelList()))
	}
	if _, known := s.partitionOf[label]; !known {
		return a.decide(reason.LabelUnknown, nil, operand.Text("label", label))
	}
	return nil
}

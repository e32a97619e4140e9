package capacity

import (
	"cmp"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// submission places an app in a queue, or rejects it. Each check returns the rejection, or nil.
type submission struct {
	*state
	manager *queueManager
}

// accept makes the ResourceManager's checks in their order, and counts the app into its queue if it passes them.
func (sub *submission) accept(a *app) (rejection *report.Decision) {
	to, rejection := sub.findDestination(a)
	if rejection != nil {
		return rejection
	}
	// Until its queue is created, an app is checked against the cluster's settings alone.
	existing := to.queue
	defaultLabel := ""
	if existing != nil {
		a.Queue = existing.Path
		defaultLabel = existing.DefaultLabel
	}
	amLabel := ""
	if a.AM != nil {
		amLabel = cmp.Or(a.AM.Spec.Label, sub.boot.AMLabel, defaultLabel)
		if rejection := sub.checkRequest(a, existing, a.AM, amLabel); rejection != nil {
			return rejection
		}
		a.amSize = sub.normalize(a.AM.Spec.Size, existing)
		a.amPartition = sub.partitionOf[amLabel]
	}
	sub.prioritize(a, existing)
	a.queue, rejection = sub.admit(a, to)
	if rejection != nil {
		return rejection
	}
	a.Queue = a.queue.Path
	if rejection := sub.checkLabelExists(a, amLabel); rejection != nil {
		sub.env.Problems.Warn(report.Unmodelled, a.Spec.At,
			"Hadoop checks no label for a queue that it has yet to create, so %s would wait for ever; yarnlab rejects it", a.Name)
		return rejection
	}
	// A real AM would start and then fail on its first request. Here the app is turned away at once.
	for _, group := range a.Tasks {
		if rejection := sub.checkRequest(a, a.queue, group, a.labelOf(group)); rejection != nil {
			return rejection
		}
	}
	if existing == nil && sub.has.TemplateLabels.On {
		amLabel = cmp.Or(amLabel, a.queue.DefaultLabel)
	}
	sub.countIn(a, amLabel)
	return nil
}

func (sub *submission) countIn(a *app, amLabel string) {
	sub.byID = append(sub.byID, a)
	a.id = len(sub.byID)
	for q := a.queue; q != nil; q = q.parent {
		q.apps++
	}
	if a.AM != nil {
		sub.addAsk(a, a.AM, a.amSize, amLabel)
	}
	for _, group := range a.Tasks {
		sub.addAsk(a, group, group.Spec.Size, a.labelOf(group))
	}
}

func (a *app) labelOf(tasks *cluster.Group) string {
	return cmp.Or(tasks.Spec.Label, a.queue.DefaultLabel)
}

// prioritize gives an app its queue's default priority, and cuts it to the cluster's highest.
func (sub *submission) prioritize(a *app, q *queue) {
	if !a.Spec.HasPriority && q != nil {
		a.Priority = q.DefaultPriority
	}
	if most := sub.boot.MaxPriority; a.Priority > most.N {
		cut := sub.decide(a, reason.PriorityCut, record.Cite{most.Setting},
			operand.Number("asked", a.Priority), operand.Number("most", most.N))
		a.notes = append(a.notes, cut)
		a.Priority = most.N
	}
}

// admit creates the app's leaf if it is missing, and checks that it takes one more app. Hadoop: addApplication.
func (sub *submission) admit(a *app, to destination) (q *queue, rejection *report.Decision) {
	q = to.queue
	most := sub.config.MaxApps
	clusterFull := sub.root.apps >= most.N
	if q == nil && (!clusterFull || sub.has.EarlyQueueCreation.On) {
		q, rejection = sub.create(a, to)
	}
	named := operand.Text("named", to.name)
	switch {
	case rejection != nil:
		return nil, rejection
	case clusterFull:
		return nil, sub.decide(a, reason.ClusterMaxApps, record.Cite{most.Setting},
			operand.Number("apps", sub.root.apps), operand.Number("limit", most.N))
	case !q.Leaf:
		return nil, sub.decide(a, reason.NotALeaf, record.Cite{q.ChildrenSetting}, named)
	case q.Origin == config.FromLeafTemplate && !to.mapped:
		return nil, sub.decide(a, reason.NeedsMapping, record.Cite{sub.config.MappingsOverrideSetting}, named)
	case q.Origin == config.FromLeafTemplate && to.byLastName && sub.find(to.parent) != q.parent:
		return nil, sub.rejectTakenName(a, q, to)
	case q.state != config.Running:
		return nil, sub.checkRunning(a, q)
	}
	if rejection := sub.checkAppCounts(a, q); rejection != nil {
		return q, rejection
	}
	return q, sub.checkRunning(a, q)
}

// checkRunning rejects an app if its leaf or a queue above it is stopped.
func (sub *submission) checkRunning(a *app, q *queue) *report.Decision {
	for ; q != nil; q = q.parent {
		if q.state != config.Running {
			return sub.decide(a, reason.QueueStopped, record.Cite{q.stoppedBy().StateSetting}, operand.Text("stopped", q.Path))
		}
	}
	return nil
}

// stoppedBy is the queue whose setting stops this one.
func (q *queue) stoppedBy() *queue {
	parentStopped := q.parent != nil && q.parent.state != config.Running
	if q.State != config.Stopped && parentStopped {
		return q.parent.stoppedBy()
	}
	return q
}

// checkAppCounts applies maximum-applications, which since weights does not hold in a leaf from a leaf-queue-template.
func (sub *submission) checkAppCounts(a *app, q *queue) *report.Decision {
	limited := q.Origin != config.FromLeafTemplate || !sub.has.Weights.On
	cite := record.Cite{q.MaxApps.Setting}
	if q.MaxApps.N < 0 {
		cite = append(cite, sub.config.MaxApps.Setting, sub.capacitySetting(q, 0))
	}
	if limited && q.apps >= q.maxApps {
		return sub.decide(a, reason.QueueMaxApps, cite, operand.Number("apps", q.apps), operand.Number("limit", q.maxApps))
	}
	// The user's record is started even if the app is then rejected.
	u := q.user(a.User)
	if limited && u.apps() >= q.maxAppsPerUser {
		cite = append(cite, q.UserLimitFactor.Setting, q.MinUserPercent.Setting)
		if q.UserLimitFactor.N == -1 {
			cite = append(cite, sub.has.UnlimitedUsers.Setting)
		}
		return sub.decide(a, reason.UserMaxApps, cite,
			operand.Number("apps", u.apps()), operand.Number("limit", q.maxAppsPerUser), operand.Number("queueLimit", q.maxApps),
			operand.Number("percent", q.MinUserPercent.N), operand.Number("factor", q.UserLimitFactor.N))
	}
	return nil
}

// maxAllocation is the largest container in a queue, which may be nil. No container is larger than the largest node.
func (sub *submission) maxAllocation(q *queue) (most resource.Amount, written config.Allocation) {
	// The scheduler starts with yarn-site.xml's bound. Any refresh, even one that fails, gives it the queues' bound.
	written = sub.config.MaxAllocation
	if sub.env.Conf.AtStart() {
		written = sub.boot.SiteMaxAllocation
	}
	if q != nil && q.Leaf && sub.has.QueueAllocationChecked.On {
		written = q.MaxAllocation.Within(written)
	}
	if len(sub.cluster.Nodes) == 0 {
		return written.Amount, written
	}
	return written.MinEach(sub.largestNode), written
}

func (sub *submission) normalize(size resource.Amount, q *queue) resource.Amount {
	most, _ := sub.maxAllocation(q)
	return sub.calc.Normalize(size, sub.minimum, most, sub.minimum)
}

func (sub *submission) addAsk(a *app, group *cluster.Group, size resource.Amount, label string) {
	group.Size = sub.normalize(size, nil)
	a.asks = append(a.asks, ask{group: group, partition: sub.partitionOf[label]})
	asked := group.Spec.Size
	if asked.IsZero() || sub.calc.Fits(group.Size, asked) {
		return
	}
	about := a.about(reason.RoundedUp)
	about.Measure = operand.Fitting(sub.calc)
	rounded := sub.recorder.Make(nil, about, record.Cite{sub.boot.MinAllocation.MemorySetting},
		operand.Amount("asked", asked), operand.Amount("size", group.Size), operand.Amount("minimum", sub.minimum))
	a.notes = append(a.notes, rounded)
}

// Hadoop: SchedulerUtils.validateResourceRequest.
func (sub *submission) checkRequest(a *app, q *queue, group *cluster.Group, label string) *report.Decision {
	if rejection := sub.checkSize(a, q, group.Spec.Size); rejection != nil {
		return rejection
	}
	if q == nil {
		return nil
	}
	if !q.MayUse(label) {
		return sub.decide(a, reason.LabelForbidden, record.Cite{q.LabelsSetting},
			operand.Text("label", label), operand.Text("name", q.Name), operand.Text("labels", q.labelList()))
	}
	return sub.checkLabelExists(a, label)
}

func (sub *submission) checkLabelExists(a *app, label string) *report.Decision {
	if _, known := sub.partitionOf[label]; !known {
		return sub.decide(a, reason.LabelUnknown, nil, operand.Text("label", label))
	}
	return nil
}

// checkSize holds every resource to the maximum under either calculator, as Hadoop does.
func (sub *submission) checkSize(a *app, q *queue, size resource.Amount) *report.Decision {
	most, written := sub.maxAllocation(q)
	for _, kind := range sub.env.Conf.Dominant().Sees() {
		if size.Get(kind) <= most.Get(kind) {
			continue
		}
		about := a.about(reason.AboveMaxAllocation)
		about.Measure = report.ByEach
		if size.FitsIn(written.Amount) {
			about.Reason = reason.AboveLargestNode
		}
		if !sub.has.OversizeDiagnostic.On {
			about.Reason = reason.AboveMaxInOlderWords
		}
		return sub.recorder.Make(nil, about, record.Cite{sub.allocationSetting(written, kind)},
			operand.Amount("need", size), operand.Amount("limit", most),
			operand.Text("resource", string(kind)), operand.Amount("configured", sub.boot.SiteMaxAllocation.Amount))
	}
	return nil
}

func (sub *submission) allocationSetting(written config.Allocation, kind resource.Kind) *report.Setting {
	switch kind {
	case resource.Memory:
		return written.MemorySetting
	case resource.VCores:
		return written.VCoresSetting
	}
	return cmp.Or(written.FurtherSetting, sub.env.Conf.Merged(setting.ResourceMaximum, string(kind)).Setting)
}

package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// wait is one app's wait for its next container, while the reason is worked out.
type wait struct {
	*reporter
	app   *app
	ask   *ask
	about record.About
}

// explainWait records the first thing that keeps an app from its next container. The AM limits' verdicts were
// recorded when they fell. Hadoop stops looking when nodes are full, so the other limits are put to the test here.
func (r *reporter) explainWait(a *app) {
	a.BlockedBy = ""
	if a.wanted == 0 {
		a.waiting = r.cluster.ExplainUnasked(a.App)
		return
	}
	w := wait{reporter: r, app: a, ask: a.firstAsk(), about: a.about("")}
	w.about.Partition = r.partitions[w.ask.partition].name
	w.about.Measure = operand.Fitting(r.calc)
	switch {
	case a.stage == held:
		w.onParallelApps()
	case a.stage == inactive:
		w.onAMLimit()
	case w.mayBeServed() && w.couldBorrowRoom():
		// The limits of the default partition do not hold a request on a label that it borrows.
		w.onHeartbeat()
	default:
		w.onFirstObstacle()
	}
}

// onFirstObstacle tries an active app's possible reasons in turn. Each records its decision only if it applies.
func (w *wait) onFirstObstacle() {
	w.onLabel()
	if !w.explained() {
		w.onQueueMax()
	}
	if !w.explained() {
		w.onUserLimit()
	}
	if !w.explained() && w.mayBeServed() && w.hasRoom() {
		w.onHeartbeat()
	}
	if !w.explained() {
		w.onRoom()
	}
}

func (w *wait) explained() bool { return w.app.BlockedBy != "" }

func (w *wait) record(blocker report.Blocker, code string, cite record.Cite, operands ...report.Operand) {
	w.app.BlockedBy = blocker
	if w.env.Brief {
		w.app.waiting = nil
		return
	}
	if w.app.stage == active && w.ask.group.IsAM() {
		w.about.Reason = reason.ForAM(code)
		w.operands = append(w.operands[:0], operands...)
		w.addActivatedDetails()
		w.recorder.Make(&w.app.waiting, w.about, cite, w.operands...)
		return
	}
	w.about.Reason = code
	w.recorder.Make(&w.app.waiting, w.about, cite, operands...)
}

// addActivatedDetails adds the figures in the ResourceManager's diagnostic for an AM that waits for a node.
func (w *wait) addActivatedDetails() {
	partition := &w.partitions[w.app.amPartition]
	share := &w.app.queue.shares[w.app.amPartition]
	percent := func(name string, fraction float32) report.Operand {
		return operand.Text(name, javaFloat(fraction*100))
	}
	w.operands = append(w.operands,
		amPartitionOperand(partition.name), operand.Amount("partitionTotal", partition.total),
		percent("guaranteedPercent", share.absolute), percent("usedPercent", share.absoluteUsed), percent("maxPercent", share.absoluteMax),
		operand.Amount("queueGuaranteed", share.guaranteed), operand.Amount("queueUsed", share.used), operand.Amount("queueMax", share.max),
	)
}

func amPartitionOperand(label string) report.Operand {
	return operand.Text("amPartition", cmp.Or(label, "<DEFAULT_PARTITION>"))
}

func (w *wait) onParallelApps() {
	w.about.Measure = ""
	w.about.Partition = ""
	u := w.parallel.of(w.app.User)
	full := w.app.queue.fullAncestor()
	switch {
	case u.full():
		w.record(report.MaxRunningApps, reason.UserMaxParallel, record.Cite{u.limit.Setting},
			operand.Number("apps", u.runnable), operand.Number("limit", u.limit.N))
	case full != nil:
		w.record(report.MaxRunningApps, reason.QueueMaxParallel, record.Cite{full.MaxParallelApps.Setting},
			operand.Text("full", full.Path), operand.Number("apps", full.runnable), operand.Number("limit", full.MaxParallelApps.N))
	default:
		w.record(report.MaxRunningApps, reason.ParallelNotRechecked, record.Cite{w.app.queue.MaxParallelApps.Setting, u.limit.Setting})
	}
}

func (w *wait) onAMLimit() {
	a := w.app
	q := a.queue
	p := a.amPartition
	refusal := &a.refusal
	weight := q.Weight(a.User)
	percent := q.shares[p].amPercent()
	w.about.Partition = w.partitions[p].name
	// The diagnostic shows the user's own limit, which is not always the one that the app was held to.
	w.operands = append(w.operands[:0],
		operand.Amount("am", a.amSize), operand.Amount("queueUsed", refusal.used), operand.Amount("queueLimit", refusal.limit),
		operand.Amount("ownLimit", w.ams.userLimit(q, p, weight.N, refusal)),
		amPartitionOperand(w.about.Partition), operand.Number("percent", percent.N))
	w.about.Measure, w.operands = w.ams.measure(w.operands)
	switch {
	case refusal.byQueue:
		baseSetting := w.capacitySetting(q, p)
		if refusal.base != refusal.guaranteed {
			baseSetting = q.shares[p].maxSetting()
		}
		w.operands = append(w.operands, operand.Amount("need", refusal.used.Add(a.amSize)), operand.Amount("base", refusal.base))
		w.record(report.QueueAMShare, reason.QueueAMLimit, record.Cite{percent.Setting, baseSetting, w.templateSwitch(q)}, w.operands...)
	case refusal.byUser:
		cite := record.Cite{percent.Setting, q.UserLimitFactor.Setting, q.MinUserPercent.Setting, w.capacitySetting(q, p), weight.Setting}
		w.operands = append(w.operands,
			operand.Amount("need", refusal.userUsed.Add(a.amSize)), operand.Amount("used", refusal.userUsed),
			operand.Amount("limit", refusal.userLimit), operand.Amount("guaranteed", refusal.guaranteed),
			operand.Number("factor", q.UserLimitFactor.N), operand.Number("part", q.userAMPart(weight.N, refusal.users)))
		w.record(report.UserAMShare, reason.UserAMLimit, cite, w.operands...)
	default:
		w.record(report.NoRoom, reason.ClusterEmpty, nil, w.operands...)
	}
}

func (w *wait) onLabel() {
	p := w.ask.partition
	cite := record.Cite{w.app.queue.DefaultLabelSetting}
	hasNodes := w.partitions[p].nodes > 0
	switch {
	case len(w.cluster.Nodes) == 0:
		// An empty cluster lacks room, not a label.
	case p == 0:
		if !hasNodes && !w.mayBorrow() {
			w.record(report.Label, reason.NoUnlabelledNodes, cite)
		}
	case !hasNodes:
		w.record(report.Label, reason.NoNodesWithLabel, cite, operand.Text("label", w.partitions[p].name))
	default:
		w.onShareOfLabel(p)
	}
}

// onShareOfLabel names the highest queue that has no settings for the label, as it leaves nothing for those under it.
func (w *wait) onShareOfLabel(p int) {
	label := operand.Text("label", w.partitions[p].name)
	var lacking *queue
	for q := w.app.queue; q != nil; q = q.parent {
		if !q.shares[p].accessible {
			w.record(report.Label, reason.LabelOutOfReach, record.Cite{q.LabelsSetting}, label, operand.Text("lacking", q.Path))
			return
		}
		// The root is named only if no other queue is to blame.
		mayBeNamed := q.parent != nil || lacking == nil
		// Before weights, a queue in resources has its parent's maximum on a label that it has no settings for.
		inheritsMax := !w.has.Weights.On && !q.shares[p].max.IsZero()
		if q.shares[p].written == nil && mayBeNamed && !inheritsMax {
			lacking = q
		}
	}
	if lacking != nil {
		w.record(report.Label, reason.NoShareOfLabel, record.Cite{w.capacitySetting(lacking, p)},
			label, operand.Text("lacking", lacking.Path))
	}
}

// onQueueMax passes over a maximum that is only the parent's, so that a full cluster counts as having no room.
func (w *wait) onQueueMax() {
	p := w.ask.partition
	size := w.ask.group.Size
	var alreadyCounted resource.Amount
	if len(w.ask.reservations) > 0 {
		alreadyCounted = size
	}
	for q := w.app.queue; q.parent != nil; q = q.parent {
		share := &q.shares[p]
		used := share.used.Sub(alreadyCounted).NonNegative()
		need := used.Add(size)
		if w.calc.Fits(need, share.max) || w.calc.Fits(q.parent.shares[p].max, share.max) {
			continue
		}
		w.record(report.QueueMax, reason.QueueAtMax, record.Cite{share.maxSetting()},
			operand.Text("full", q.Path), operand.Amount("size", size), operand.Amount("used", used),
			operand.Amount("need", need), operand.Amount("limit", share.max))
		return
	}
}

func (w *wait) onUserLimit() {
	q := w.app.queue
	p := w.ask.partition
	u := w.app.owner()
	if u == nil || slices.Contains(w.limits.base(q, p, forAsking).denied, w.app.User) {
		w.record(report.UserLimit, reason.UserForgotten, record.Cite{q.MaxParallelApps.Setting})
		return
	}
	limit := w.limits.of(q, u, p, forAsking)
	allReserved := len(w.ask.reservations) >= w.ask.count
	if allReserved || !w.greater(u.usage[p].used, limit) {
		return
	}
	code := reason.UserAtShare
	cite := record.Cite{q.MinUserPercent.Setting, u.weight.Setting}
	if q.onlyWaiting > 0 {
		cite = append(cite, w.has.PendingUsersLeftOut.Setting)
	}
	if base := w.limits.base(q, p, forAsking); base.limit == w.calc.RoundUp(base.cap, w.minimum) {
		code = reason.UserAtFactor
		cite = record.Cite{q.UserLimitFactor.Setting, w.capacitySetting(q, p), u.weight.Setting}
	}
	w.about.Measure = operand.Ordering(w.calc)
	w.record(report.UserLimit, code, cite,
		operand.Amount("used", u.usage[p].used), operand.Amount("limit", limit),
		operand.Amount("whole", w.total), operand.Amount("guaranteed", q.shares[p].guaranteed),
		operand.Number("factor", q.UserLimitFactor.N), operand.Number("users", q.competing), operand.Number("percent", q.MinUserPercent.N))
}

// mayBeServed reports whether the next heartbeats could place what the last ones did not.
func (w *wait) mayBeServed() bool { return w.cluster.Pace.Heartbeat && !w.atRest() }

// onHeartbeat records a wait that only the pace causes.
func (w *wait) onHeartbeat() {
	pace := &w.cluster.Pace
	most := w.config.PerHeartbeat.For(w.ask.group.Spec.Local)
	need := operand.Amount("need", w.ask.group.Size)
	next := operand.Millis("next", (w.cluster.NowMs/pace.NodeMs+1)*pace.NodeMs)
	if w.boot.Asynchronous || most.N == config.Unlimited {
		w.record(report.Heartbeat, reason.NextHeartbeat, record.Cite{pace.NodeSetting}, need, next)
		return
	}
	w.record(report.Heartbeat, reason.HeartbeatLimit, record.Cite{most.Setting, pace.NodeSetting},
		need, operand.Number("most", most.N), operand.Millis("interval", pace.NodeMs), next)
}

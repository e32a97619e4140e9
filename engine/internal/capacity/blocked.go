package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// wait is one app's wait, while its reason is worked out.
type wait struct {
	*Scheduler
	app   *app
	ask   *ask
	about subject
}

// explainWait records the first thing that keeps an app from its next container. The AM limits' verdicts were
// recorded when they fell. Hadoop stops looking when nodes are full, so the other limits are put to the test here.
func (s *Scheduler) explainWait(a *app) {
	a.BlockedBy = ""
	if a.wanted == 0 {
		a.waiting = s.explainUnasked(a)
		return
	}
	k := &a.asks[slices.IndexFunc(a.asks, func(k ask) bool { return k.count > 0 })]
	w := wait{s, a, k, subject{queue: a.Queue, partition: s.partitions[k.partition].name, app: a.Name, user: a.User, measure: operand.Fitting(s.calc)}}
	switch {
	case a.stage == held:
		w.onParallelApps()
	case a.stage == inactive:
		w.onAMLimit()
	case w.mayBeServed() && w.couldBorrowRoom():
		// The limits of the default partition do not hold a request on a label that it borrows.
		w.onHeartbeat()
	case w.onLabel(), w.onQueueMax(), w.onUserLimit():
	case w.mayBeServed() && w.hasRoom():
		w.onHeartbeat()
	default:
		w.onRoom()
	}
}

// explainUnasked keeps the decision that is there if it says the same.
func (s *Scheduler) explainUnasked(a *app) *report.Decision {
	d := s.cluster.ExplainUnasked(a.App)
	if d == nil {
		return nil
	}
	return stand(&a.waiting, d.Reason, subject{queue: d.Queue, app: d.App, user: d.User}, d.Settings, d.Operands...)
}

func (w *wait) record(blocker report.Blocker, code string, settings cite, operands ...report.Operand) bool {
	w.app.BlockedBy = blocker
	if w.app.stage == active && w.ask.group.IsAM() {
		w.scratch = w.appendActivatedDetails(append(w.scratch[:0], operands...))
		stand(&w.app.waiting, reason.ForAM(code), w.about, settings, w.scratch...)
		return true
	}
	stand(&w.app.waiting, code, w.about, settings, operands...)
	return true
}

func (w *wait) onParallelApps() {
	a := w.app
	w.about.measure, w.about.partition = "", ""
	if p := w.parallelismOf(a.User); p.runnable >= p.limit.N {
		w.record(report.MaxRunningApps, reason.UserMaxParallel, cite{p.limit.Setting}, operand.Number("apps", p.runnable), operand.Number("limit", p.limit.N))
	} else if q := a.queue.fullAncestor(); q != nil {
		w.record(report.MaxRunningApps, reason.QueueMaxParallel, cite{q.MaxParallelApps.Setting},
			operand.Text("full", q.Path), operand.Number("apps", q.runnable), operand.Number("limit", q.MaxParallelApps.N))
	} else {
		w.record(report.MaxRunningApps, reason.ParallelNotRechecked, cite{a.queue.MaxParallelApps.Setting, p.limit.Setting})
	}
}

func hadoopPartition(label string) report.Operand {
	return operand.Text("amPartition", cmp.Or(label, "<DEFAULT_PARTITION>"))
}

func (w *wait) onAMLimit() {
	a, q, p, r := w.app, w.app.queue, w.app.amPartition, w.app.refusal
	w.about.partition = w.partitions[p].name
	weight, percent := q.Weight(a.User), q.shares[p].amPercent()
	// The diagnostic shows the user's own limit, which is not always the one that the app was held to.
	details := [...]report.Operand{
		operand.Amount("am", a.amSize), operand.Amount("queueUsed", r.used), operand.Amount("queueLimit", r.limit),
		operand.Amount("ownLimit", w.userAMLimit(q, p, weight.N, r)), hadoopPartition(w.about.partition), operand.Number("percent", percent.N),
	}
	switch {
	case r.byQueue:
		base := w.capacitySetting(q, p)
		if r.base != r.guaranteed {
			base = q.shares[p].maxSetting()
		}
		w.record(report.QueueAMShare, reason.QueueAMLimit, cite{percent.Setting, base},
			append(details[:], operand.Amount("need", r.used.Add(a.amSize)), operand.Amount("base", r.base))...)
	case r.byUser:
		w.record(report.UserAMShare, reason.UserAMLimit,
			cite{percent.Setting, q.UserLimitFactor.Setting, q.MinUserPercent.Setting, w.capacitySetting(q, p), weight.Setting},
			append(details[:], operand.Amount("need", r.userUsed.Add(a.amSize)), operand.Amount("used", r.userUsed), operand.Amount("limit", r.userLimit),
				operand.Amount("guaranteed", r.guaranteed), operand.Number("factor", q.UserLimitFactor.N), operand.Number("part", q.userAMPart(weight.N, r.users)))...)
	default:
		w.record(report.NoRoom, reason.ClusterEmpty, nil, details[:]...)
	}
}

func (s *Scheduler) noteExemption(a *app, r amRefusal) {
	limit := r.limit
	if !r.byQueue {
		limit = r.userLimit
	}
	d := a.decide(reason.FirstAM, cite{a.queue.shares[a.amPartition].amPercent().Setting},
		operand.Amount("need", r.used.Add(a.amSize)), operand.Amount("limit", limit))
	d.Measure, d.Partition = operand.Fitting(s.calc), s.partitions[a.amPartition].name
	a.notes = append(slices.DeleteFunc(a.notes, func(note *report.Decision) bool { return note.Reason == reason.FirstAM }), d)
}

// appendActivatedDetails adds the figures in the ResourceManager's diagnostic for an AM that waits for a node.
func (w *wait) appendActivatedDetails(operands []report.Operand) []report.Operand {
	p := w.app.amPartition
	sh := &w.app.queue.shares[p]
	percent := func(name string, fraction float32) report.Operand {
		return operand.Text(name, javaFloat(fraction*100))
	}
	return append(operands,
		hadoopPartition(w.partitions[p].name), operand.Amount("partitionTotal", w.partitions[p].total),
		percent("guaranteedPercent", sh.absolute), percent("usedPercent", sh.absoluteUsed), percent("maxPercent", sh.absoluteMax),
		operand.Amount("queueGuaranteed", sh.guaranteed), operand.Amount("queueUsed", sh.used), operand.Amount("queueMax", sh.max),
	)
}

func (w *wait) onLabel() bool {
	q, p := w.app.queue, w.ask.partition
	label := operand.Text("label", w.partitions[p].name)
	switch {
	case len(w.cluster.Nodes) == 0:
		return false
	case w.partitions[p].nodes == 0 && p == 0:
		borrows := w.borrowing && (!w.ask.group.IsAM() || w.boot.AMsBorrow)
		return !borrows && w.record(report.Label, reason.NoUnlabelledNodes, cite{q.DefaultLabelSetting})
	case w.partitions[p].nodes == 0:
		return w.record(report.Label, reason.NoNodesWithLabel, cite{q.DefaultLabelSetting}, label)
	case p == 0:
		return false
	}
	// The highest queue that has no settings for the label leaves nothing for those under it.
	var lacking *queue
	for above := q; above != nil; above = above.parent {
		if !above.shares[p].accessible {
			return w.record(report.Label, reason.LabelOutOfReach, cite{above.LabelsSetting}, label, operand.Text("lacking", above.Path))
		}
		if above.shares[p].written == nil && (above.parent != nil || lacking == nil) {
			lacking = above
		}
	}
	return lacking != nil && w.record(report.Label, reason.NoShareOfLabel, cite{w.capacitySetting(lacking, p)}, label, operand.Text("lacking", lacking.Path))
}

// onQueueMax passes over a maximum that is only the parent's, so that a full cluster counts as having no room.
func (w *wait) onQueueMax() bool {
	p, size := w.ask.partition, w.ask.group.Size
	for q := w.app.queue; q.parent != nil; q = q.parent {
		sh := &q.shares[p]
		used := sh.used.Sub(size.Times(min(len(w.ask.reservations), 1))).NonNegative()
		if need := used.Add(size); !w.calc.Fits(need, sh.max) && !w.calc.Fits(q.parent.shares[p].max, sh.max) {
			return w.record(report.QueueMax, reason.QueueAtMax, cite{sh.maxSetting()}, operand.Text("full", q.Path),
				operand.Amount("size", size), operand.Amount("used", used), operand.Amount("need", need), operand.Amount("limit", sh.max))
		}
	}
	return false
}

func (w *wait) onUserLimit() bool {
	a, q, p := w.app, w.app.queue, w.ask.partition
	u := a.owner()
	if u == nil || slices.Contains(w.baseLimit(q, p, forAsking).denied, a.User) {
		return w.record(report.UserLimit, reason.UserForgotten, cite{q.MaxParallelApps.Setting})
	}
	limit := w.limitOf(q, u, p, forAsking)
	if !w.greater(u.usage[p].used, limit) || len(w.ask.reservations) >= w.ask.count {
		return false
	}
	w.about.measure = operand.Ordering(w.calc)
	code, settings := reason.UserAtShare, cite{q.MinUserPercent.Setting, u.weight.Setting}
	if base := w.baseLimit(q, p, forAsking); base.limit == w.calc.RoundUp(base.cap, w.minimum) {
		code, settings = reason.UserAtFactor, cite{q.UserLimitFactor.Setting, w.capacitySetting(q, p), u.weight.Setting}
	}
	return w.record(report.UserLimit, code, settings, operand.Amount("used", u.usage[p].used), operand.Amount("limit", limit),
		operand.Amount("whole", w.total), operand.Amount("guaranteed", q.shares[p].guaranteed),
		operand.Number("factor", q.UserLimitFactor.N), operand.Number("users", q.competing), operand.Number("percent", q.MinUserPercent.N))
}

// mayBeServed reports whether the next heartbeats could place what the last ones did not.
func (w *wait) mayBeServed() bool { return w.cluster.Pace.Heartbeat && !w.atRest() }

// onHeartbeat records a wait that only the pace causes.
func (w *wait) onHeartbeat() {
	pace := &w.cluster.Pace
	limit := w.config.PerHeartbeat.For(w.ask.group.Spec.Local)
	nextMs := (w.cluster.NowMs/pace.NodeMs + 1) * pace.NodeMs
	need := operand.Amount("need", w.ask.group.Size)
	if w.boot.Asynchronous || limit.N == config.Unlimited {
		w.record(report.Heartbeat, reason.NextHeartbeat, cite{pace.NodeSetting}, need, operand.Millis("next", nextMs))
		return
	}
	w.record(report.Heartbeat, reason.HeartbeatLimit, cite{limit.Setting, pace.NodeSetting}, need,
		operand.Number("most", limit.N), operand.Millis("interval", pace.NodeMs), operand.Millis("next", nextMs))
}

// hasRoom reports whether a container fits both a node of its partition and the queue's headroom there.
func (w *wait) hasRoom() bool {
	k := w.ask
	return w.fitsANode(k, k.partition) && w.calc.Fits(k.group.Size, w.headroom(w.app.queue, k.partition))
}

func (w *wait) fitsANode(k *ask, p int) bool {
	return slices.ContainsFunc(w.roomIn(p).free, func(free resource.Amount) bool { return w.calc.Fits(k.group.Size, free) })
}

func (w *wait) couldBorrowRoom() bool {
	k := w.ask
	if !w.borrowing || k.partition != 0 || k.group.IsAM() && !w.boot.AMsBorrow {
		return false
	}
	for p := range w.partitions {
		if w.partitions[p].shared && w.fitsANode(k, p) {
			return true
		}
	}
	return false
}

func (w *wait) onRoom() {
	q, k := w.app.queue, w.ask
	settings, need := cite{w.capacitySetting(q, k.partition), w.root.flags.Preemption.Setting}, operand.Amount("need", k.group.Size)
	room, headroom := w.roomIn(k.partition), w.headroom(q, k.partition)
	switch {
	case len(k.reservations) > 0:
		w.record(report.NoRoom, reason.HoldsReservations, settings, need, operand.Number("nodes", len(k.reservations)), operand.Text("first", k.reservations[0].node.Name))
	case !w.fitsANode(k, k.partition):
		code := reason.NodesFull
		if room.reserved > 0 {
			code = reason.NodesFullOrReserved
		}
		w.record(report.NoRoom, code, settings, need, operand.Amount("free", room.free[0]), operand.Number("reserved", room.reserved))
	case !w.calc.Fits(k.group.Size, headroom):
		w.record(report.NoRoom, reason.ShortOfHeadroom, append(settings, q.shares[k.partition].maxSetting()), need, operand.Amount("headroom", headroom))
	case w.version != w.allocatedAt:
		w.record(report.NoRoom, reason.RoomJustFreed, settings, need)
	default:
		w.record(report.NoRoom, reason.BehindOthers, settings, need)
	}
}

// headroom is what a queue could still take if no other kept any.
func (s *Scheduler) headroom(q *queue, p int) resource.Amount {
	sh := &q.shares[p]
	if q.parent == nil {
		return sh.max.Sub(sh.used)
	}
	return s.calc.Min(s.total, sh.max, s.limitFrom(q, p, s.headroom(q.parent, p))).Sub(sh.used)
}

// room is what a partition's nodes have free.
type room struct {
	version int
	// free holds the room of the unreserved nodes that no other outdoes in both resources, the most memory first.
	free     []resource.Amount
	reserved int
}

func (s *Scheduler) roomIn(p int) *room {
	r := &s.partitions[p].room
	if r.version == s.version {
		return r
	}
	s.env.Budget.Spend(len(s.cluster.Nodes))
	*r = room{version: s.version, free: append(r.free[:0], resource.Amount{})}
	for _, joined := range s.cluster.Nodes {
		switch n, free := s.nodes[joined.Index], joined.Free(); {
		case n.partition != p:
		case n.reservation != nil:
			r.reserved++
		case !slices.ContainsFunc(r.free, func(other resource.Amount) bool { return s.calc.Fits(free, other) }):
			s.env.Budget.Spend(len(r.free))
			r.free = append(slices.DeleteFunc(r.free, func(other resource.Amount) bool { return s.calc.Fits(other, free) }), free)
		}
	}
	slices.SortFunc(r.free, func(a, b resource.Amount) int { return cmp.Compare(b.Memory, a.Memory) })
	return r
}

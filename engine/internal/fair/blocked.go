package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// explainWait finds the first limit that holds an app back at the end of the step, and sets its BlockedBy.
func (s *Scheduler) explainWait(a *attempt, rooms map[resource.Amount]*room) *report.Decision {
	if !a.runnable {
		return a.explainHeld()
	}
	if a.refusal != nil {
		a.BlockedBy = report.QueueMax
		return a.refusal
	}
	size := a.nextAsk().Size
	if a.needsAM() {
		if verdict := s.judgeAM(a.parent, size); verdict.blocker != "" {
			return s.explainAMWait(a, verdict)
		}
	}
	for q := a.parent; q != nil; q = q.parent {
		if !q.used.Add(size).FitsIn(q.max) {
			return s.explainMaximum(a, q, size)
		}
	}
	if rooms[size] == nil {
		rooms[size] = s.survey(size)
	}
	if s.awaitsHeartbeat(a, size, rooms[size]) {
		return s.explainHeartbeat(a, size)
	}
	return s.explainNoRoom(a, size, rooms[size])
}

func (a *attempt) explainHeld() *report.Decision {
	a.BlockedBy = report.MaxRunningApps
	if a.owner.full() {
		who := about(reason.FairUserMaxApps, a.App)
		who.User = a.User
		return record(&a.whyBlocked, who, because(a.owner.limit.Source),
			operand.Number("running", a.owner.runnable), operand.Number("limit", a.owner.limit.Is))
	}
	q := a.parent.fullAncestor()
	return record(&a.whyBlocked, about(reason.FairQueueMaxApps, a.App), because(q.conf.MaxApps.Source),
		operand.Number("running", q.runnable), operand.Number("limit", q.conf.MaxApps.Is), operand.Text("full", q.path))
}

// explainAMWait names only the resource that binds: the limit on vcores often moves from step to step.
func (s *Scheduler) explainAMWait(a *attempt, v amVerdict) *report.Decision {
	a.BlockedBy = v.blocker
	leaf, need, d := a.parent, v.used.Add(a.AM.Size), memory
	if need.Memory <= v.limit.Memory {
		d = vcores
	}
	code, sources := reason.FairQueueAMShare, because(leaf.conf.MaxAMShare.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source, leaf.conf.Max.Source)
	switch {
	case v.blocker == report.ClusterAMShare:
		code, sources = reason.FairClusterAMShare, because(s.file.ClusterMaxAMShare.Source, s.clusterAMShare.Source)
	case *d.of(&leaf.share) == 0:
		code = reason.FairQueueAMShareOfFree
	}
	return record(&a.whyBlocked, about(code, a.App), sources, operand.Amount("am", a.AM.Size), d.unit(),
		operand.Number("size", *d.of(&a.AM.Size)), operand.Number("used", *d.of(&v.used)), operand.Number("need", *d.of(&need)),
		operand.Number("limit", *d.of(&v.limit)), operand.Number("base", *d.of(&v.base)), operand.Number("factor", v.factor))
}

func (s *Scheduler) explainMaximum(a *attempt, full *queue, size resource.Amount) *report.Decision {
	a.BlockedBy = report.QueueMax
	need, d := full.used.Add(size), memory
	if need.Memory <= full.max.Memory {
		d = vcores
	}
	return record(&a.whyBlocked, a.aboutRequest(reason.FairQueueMax, reason.FairAMQueueMax), because(full.conf.Max.Source),
		operand.Amount("size", size), d.unit(), operand.Text("full", full.path), operand.Number("used", *d.of(&full.used)),
		operand.Number("need", *d.of(&need)), operand.Number("limit", *d.of(&full.max)), operand.Amount("leafMax", a.parent.max))
}

// aboutRequest picks between two codes: the ResourceManager shows a diagnostic only while an AM waits.
func (a *attempt) aboutRequest(forTask, forAM string) subject {
	if a.needsAM() {
		return about(forAM, a.App).by(report.ByEach)
	}
	return about(forTask, a.App).by(report.ByEach)
}

// room is what the nodes have for a container of one size.
type room struct {
	// largest is the node that comes closest to holding one, and free the most room of any that is not reserved.
	largest, free resource.Amount
	// closed is a node that has the room and is reserved.
	closed *node
	// open says that some node is not reserved, and openAndLarge that such a node would hold one if it were empty.
	open, openAndLarge bool
}

// fits reports whether a node that is not reserved has room for a container.
func (r *room) fits(size resource.Amount) bool { return r.open && size.FitsIn(r.free) }

func (s *Scheduler) survey(size resource.Amount) *room {
	closer := func(best, a resource.Amount) resource.Amount {
		if !size.FitsIn(best) && (size.FitsIn(a) || a.Memory > best.Memory || a.Memory == best.Memory && a.VCores > best.VCores) {
			return a
		}
		return best
	}
	r := &room{}
	s.spend(len(s.cluster.Nodes))
	for _, n := range s.cluster.Nodes {
		r.largest = closer(r.largest, n.Size)
		if n.ReservedFor == nil {
			r.open = true
			r.openAndLarge = r.openAndLarge || size.FitsIn(n.Size)
			r.free = closer(r.free, n.Free())
		} else if r.closed == nil && size.FitsIn(n.Free()) {
			r.closed = s.nodes[n.Index]
		}
	}
	return r
}

// failsToReserve reports whether a waiting AM is offered a node that it may not reserve: an open one, or one where
// room is promised to it. Each such heartbeat overwrites its diagnostic.
func (s *Scheduler) failsToReserve(a *attempt, r *room) bool {
	if r.openAndLarge || !a.needsAM() {
		return r.openAndLarge
	}
	s.spend(len(s.nodes) / 8)
	return slices.ContainsFunc(s.cluster.Nodes, func(n *cluster.Node) bool { return s.nodes[n.Index].promiseTo(a) != nil })
}

func (s *Scheduler) explainNoRoom(a *attempt, size resource.Amount, r *room) *report.Decision {
	a.BlockedBy = report.NoRoom
	leaf, request := a.parent, operand.Amount("size", size)
	sources := because(leaf.conf.Weight.Source, leaf.conf.Min.Source)
	if 2*s.cluster.AMUsed.Memory > s.cluster.Total.Memory { // It is mostly AMs that take the room.
		sources = because(leaf.conf.MaxAMShare.Source, s.clusterAMShare.Source, leaf.conf.Weight.Source)
	}
	switch {
	case !size.FitsIn(r.largest):
		s.warnOfOversize(a)
		return record(&a.whyBlocked, about(reason.FairFitsNoNode, a.App).by(report.ByEach), nil, request, operand.Amount("largest", r.largest))
	case size.FitsIn(r.free):
		return record(&a.whyBlocked, about(reason.FairRoomJustFreed, a.App).by(report.ByEach), nil, request, operand.Amount("free", r.free))
	case len(a.reserved) > 0:
		who := a.aboutRequest(reason.FairReserved, reason.FairAMReserved)
		if s.failsToReserve(a, r) {
			who = a.aboutRequest(reason.FairReserved, reason.FairAMReservedEnough)
		}
		who.Node = a.reserved[0].Name
		return record(&a.whyBlocked, who, sources, request, operand.Amount("free", r.free), operand.Number("nodes", len(a.reserved)))
	case r.closed != nil:
		who := about(reason.FairNodeReserved, a.App).by(report.ByEach)
		if s.failsToReserve(a, r) {
			who = a.aboutRequest(reason.FairNodeReserved, reason.FairAMNodeReserved)
		}
		who.Node = r.closed.Name
		return record(&a.whyBlocked, who, because(s.reservableNodes.Source, leaf.conf.Weight.Source), request,
			operand.Amount("free", r.free), operand.Text("holder", r.closed.ReservedFor.Name))
	}
	return record(&a.whyBlocked, a.aboutRequest(reason.FairNoRoom, reason.FairAMNoRoom), sources, request, operand.Amount("free", r.free))
}

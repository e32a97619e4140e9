package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// nodeSurvey is what the nodes have for a container of one size.
type nodeSurvey struct {
	// largest is the size of the node that comes closest to holding one.
	largest resource.Amount
	// free is the room of the unreserved node that comes closest to holding one now.
	free resource.Amount
	// reservedWithRoom is a node that has the room and is reserved, or nil.
	reservedWithRoom *node
	// anyUnreserved says that some node is not reserved, and anyReservable that such a node is large enough.
	anyUnreserved, anyReservable bool
}

func (s *Scheduler) surveyNodes(size resource.Amount) *nodeSurvey {
	survey := &nodeSurvey{}
	var last *cluster.Node
	hasRoom := false
	for _, n := range s.cluster.Nodes {
		// One unreserved node with the room settles every question.
		if hasRoom {
			break
		}
		s.spend(1)
		// Most nodes of a busy cluster are like the one before them.
		isLikeLast := last != nil && n.Used == last.Used && n.Size == last.Size && n.ReservedFor == last.ReservedFor
		if isLikeLast {
			continue
		}
		last = n
		survey.largest = closerTo(size, survey.largest, n.Size)
		if n.ReservedFor == nil {
			survey.anyUnreserved = true
			survey.anyReservable = survey.anyReservable || size.FitsIn(s.largestOn(n.Size))
			survey.free = closerTo(size, survey.free, n.Free())
			hasRoom = size.FitsIn(survey.free)
		} else if survey.reservedWithRoom == nil && size.FitsIn(n.Free()) {
			survey.reservedWithRoom = s.nodeOf(n)
		}
	}
	return survey
}

// closerTo returns the first of two amounts that holds size. If neither does, it returns the larger, by memory first.
func closerTo(size, best, next resource.Amount) resource.Amount {
	if size.FitsIn(best) {
		return best
	}
	if size.FitsIn(next) {
		return next
	}
	if next.Memory > best.Memory || next.Memory == best.Memory && next.VCores > best.VCores {
		return next
	}
	return best
}

// awaitsHeartbeat reports whether a node has room that it could give an app at its next heartbeat.
func (s *Scheduler) awaitsHeartbeat(a *attempt, size resource.Amount, nodes *nodeSurvey) bool {
	if !s.cluster.Pace.Heartbeat {
		return false
	}
	fitsUnreserved := nodes.anyUnreserved && size.FitsIn(nodes.free)
	return fitsUnreserved || slices.ContainsFunc(a.reservedNodes, (*node).reservationFits)
}

// explainHeartbeat covers an app that no limit holds back, and says how much one heartbeat may place.
func (s *Scheduler) explainHeartbeat(a *attempt, size resource.Amount) *report.Decision {
	a.BlockedBy = report.Heartbeat
	if s.env.Brief {
		return nil
	}
	pace := &s.cluster.Pace
	code := reason.FairHeartbeatFills
	cite := record.Cite{pace.NodeSetting, s.assignMultiple.Source}
	operands := []report.Operand{
		operand.Amount("size", size),
		operand.Number("nodes", len(s.cluster.Nodes)),
		operand.Millis("interval", pace.NodeMs),
		operand.Millis("next", (s.nowMs()/pace.NodeMs+1)*pace.NodeMs),
	}
	switch {
	case s.continuous.Is:
		cite = record.Cite{pace.NodeSetting, s.continuous.Source}
	case !s.assignMultiple.Is:
		code = reason.FairHeartbeatLimit
		operands = append(operands, operand.Number("most", 1))
	case s.dynamicMaxAssign.Is:
		code = reason.FairHeartbeatHalf
		cite = append(cite, s.dynamicMaxAssign.Source)
	case s.maxAssign.Is > 0:
		code = reason.FairHeartbeatLimit
		cite = append(cite, s.dynamicMaxAssign.Source, s.maxAssign.Source)
		operands = append(operands, operand.Number("most", s.maxAssign.Is))
	default:
		cite = append(cite, s.dynamicMaxAssign.Source, s.maxAssign.Source)
	}
	return s.state.Make(&a.whyBlocked, a.about(code), cite, operands...)
}

func (s *Scheduler) explainNoRoom(a *attempt, size resource.Amount, nodes *nodeSurvey) *report.Decision {
	a.BlockedBy = report.NoRoom
	conf := a.parent.conf
	cite := record.Cite{conf.Weight.Source, conf.Min.Source}
	amsHoldMost := 2*s.cluster.AMUsed.Memory > s.cluster.Total.Memory
	if amsHoldMost {
		cite = record.Cite{conf.MaxAMShare.Source, s.clusterAMShare.Source, conf.Weight.Source}
	}
	request := operand.Amount("size", size)
	free := operand.Amount("free", nodes.free)
	fitsNoNode := !size.FitsIn(nodes.largest)
	if fitsNoNode {
		s.warnOfOversizedRequest(a)
	}
	// Before YARN-6964 a request is also tried on nodes that have too few vcores for it, and may reserve them.
	isTriedAnyway := !s.eachResource.on && size.Memory <= nodes.largest.Memory
	if isTriedAnyway && fitsNoNode {
		cite = record.Cite{s.eachResource.source}
	}
	switch {
	case fitsNoNode && !isTriedAnyway:
		largest := operand.Amount("largest", nodes.largest)
		return s.state.Make(&a.whyBlocked, a.aboutBy(reason.FairFitsNoNode, report.ByEach), nil, request, largest)
	case size.FitsIn(nodes.free):
		return s.state.Make(&a.whyBlocked, a.aboutBy(reason.FairRoomJustFreed, report.ByEach), nil, request, free)
	case len(a.reservedNodes) > 0:
		if !size.FitsIn(a.reservedNodes[0].Size) {
			cite = record.Cite{s.eachResource.source}
		}
		about := a.aboutRequest(reason.FairReserved, reason.FairAMReserved)
		if s.amFailsToReserve(a, nodes) {
			about.Reason = reason.FairAMReservedEnough
		}
		about.Node = a.reservedNodes[0].Name
		return s.state.Make(&a.whyBlocked, about, cite, request, free, operand.Number("nodes", len(a.reservedNodes)))
	case nodes.reservedWithRoom != nil:
		about := a.aboutBy(reason.FairNodeReserved, report.ByEach)
		if s.amFailsToReserve(a, nodes) {
			about.Reason = reason.FairAMNodeReserved
		}
		about.Node = nodes.reservedWithRoom.Name
		holder := operand.Text("holder", nodes.reservedWithRoom.ReservedFor.Name)
		return s.state.Make(&a.whyBlocked, about, record.Cite{s.reservableNodes.Source, conf.Weight.Source}, request, free, holder)
	}
	return s.state.Make(&a.whyBlocked, a.aboutRequest(reason.FairNoRoom, reason.FairAMNoRoom), cite, request, free)
}

// amFailsToReserve reports whether a waiting AM is offered a node that it may not reserve: an unreserved one, or one
// where room is promised to it. Each such heartbeat overwrites its diagnostic.
func (s *Scheduler) amFailsToReserve(a *attempt, nodes *nodeSurvey) bool {
	if !a.needsAM() {
		return false
	}
	if nodes.anyReservable {
		return true
	}
	s.spend(len(s.nodes) / 8)
	return slices.ContainsFunc(s.cluster.Nodes, func(n *cluster.Node) bool {
		p := s.nodeOf(n).promiseTo(a)
		if p == nil {
			return false
		}
		// A step at rest shows what its heartbeats wrote, and preemption comes after them. Any other step shows what the
		// next ones will write.
		return p.madeMs < s.nowMs() || !s.atRest
	})
}

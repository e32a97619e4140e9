package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// move is one thing that a heartbeat has done for an attempt's request.
type move struct {
	kind    moveKind
	attempt *attempt
	group   *cluster.Group
}

type moveKind uint8

const (
	startedContainer moveKind = iota
	reservedNode
	unreservedNode
)

// heartbeat serves a node's promises, then its reservation, then the queues. Hadoop: FairScheduler.attemptScheduling.
func (s *Scheduler) heartbeat(n *node) {
	if len(n.promises) > 0 {
		s.keepPromises(n)
	}
	if n.reservation != nil && !s.reservationHolds(n.reservation) {
		s.unreserve(n)
	}
	if n.reservation != nil {
		s.serveReservation(n)
	} else {
		s.serveQueues(n)
	}
	s.amLimits.readFreeRoom()
}

// keepPromises offers the room that preemption has freed to the apps that it was freed for, if they are still starved.
// Hadoop: FairScheduler.assignPreemptedContainers.
func (s *Scheduler) keepPromises(n *node) {
	n.promises = slices.DeleteFunc(n.promises, func(p *promise) bool {
		a := p.attempt
		return a.stopped || !s.isStarved(a) || a.starvation().IsZero()
	})
	for _, p := range slices.Clone(n.promises) {
		for owed := p.room; !owed.IsZero() && s.spend(1); {
			freeBefore := n.Free()
			s.offerToApp(p.attempt, n, p.attempt.parent.headroom())
			if n.Free() == freeBefore {
				break
			}
			owed = calc.SubNonNegative(owed, freeBefore.Sub(n.Free()))
		}
	}
}

// serveQueues offers a node to the queues until they refuse or reserve it, or the heartbeat has placed enough.
func (s *Scheduler) serveQueues(n *node) {
	freeBefore := n.Free()
	for count := int64(1); ; count++ {
		assigned := s.work.offerToRoot(n)
		if !assigned || n.reservation != nil || s.env.Budget.Overdrawn() {
			return
		}
		if !s.mayAssignMore(count, freeBefore.Sub(n.Free()), freeBefore) {
			return
		}
	}
}

// mayAssignMore reports whether a heartbeat goes on after count containers. Hadoop: shouldContinueAssigning.
func (o *options) mayAssignMore(count int64, assigned, freeBefore resource.Amount) bool {
	switch {
	case !o.assignMultiple.Is:
		return false
	case o.dynamicMaxAssign.Is:
		return assigned.FitsIn(calc.Scale(freeBefore, 0.5))
	}
	return o.maxAssign.Is <= 0 || count < o.maxAssign.Is
}

// offerToRoot offers a node to the whole tree, and reports whether an app started a container there or reserved it.
func (s *Scheduler) offerToRoot(n *node) (assigned bool) {
	return s.offerToQueue(s.root, n, s.root.max)
}

// offerToQueue offers a node to a queue's children or apps, in the order of its policy, until one takes it.
// headroom is what the queue's ancestors allow. Hadoop: FSParentQueue.assignContainer, FSLeafQueue.assignContainer.
func (s *Scheduler) offerToQueue(q *queue, n *node, headroom resource.Amount) (assigned bool) {
	headroom = headroom.MinEach(q.belowMax())
	for _, member := range s.serviceOrder(q) {
		if member.attempt != nil {
			assigned = s.offerToApp(member.attempt, n, headroom)
		} else {
			assigned = s.offerToQueue(member.queue, n, headroom)
		}
		if assigned || !s.spend(1) {
			break
		}
	}
	return assigned
}

// serviceOrder lists a queue's children, or its apps that want more, in the order that they are offered a node.
func (s *Scheduler) serviceOrder(q *queue) []*schedulable {
	s.spend(q.size())
	members := make([]*schedulable, 0, q.size())
	sortsInPlace := !q.leaf && !s.freshOrder.on
	if sortsInPlace {
		s.sortInPlace(q)
	}
	for _, child := range q.listed {
		members = append(members, &child.schedulable)
	}
	if sortsInPlace {
		return members
	}
	for _, a := range q.apps {
		if a.wantsMore() {
			members = append(members, &a.schedulable)
		}
	}
	s.sortForService(q, members)
	return members
}

// offerToApp offers a node to an app, unless its AM may not start. Hadoop: FSAppAttempt.assignContainer.
func (s *Scheduler) offerToApp(a *attempt, n *node, headroom resource.Amount) (assigned bool) {
	if s.amLimits.holdBack(a) {
		return false
	}
	return s.offerToRequests(a, n, headroom)
}

// offerToRequests tries the app's first request that the node and the queues' maximums could ever allow, and no later
// one. The container starts if it fits now. Otherwise the app may reserve the node.
func (s *Scheduler) offerToRequests(a *attempt, n *node, headroom resource.Amount) (assigned bool) {
	s.spend(a.ListWork())
	group := a.firstRequestWithin(headroom.MinEach(s.largestOn(n.Size)))
	switch {
	case group == nil:
		return false
	case group.Size.FitsIn(n.Free()):
		s.startContainer(a, group, n, a.NextID())
		return true
	case s.mayReserve(a, group, n):
		s.reserve(a, group, n)
		return true
	}
	return false
}

// largestOn is the largest request that an app tries on a node of this size. Before YARN-6964 only memory limits it.
// Hadoop: FSAppAttempt.hasContainerForNode.
func (s *Scheduler) largestOn(nodeSize resource.Amount) resource.Amount {
	if s.eachResource.on {
		return nodeSize
	}
	return s.unlimited.With(resource.Memory, nodeSize.Memory)
}

// containerCost is the work charged for starting or marking a container. It is high so as to bound memory too.
const containerCost = 200

func (s *Scheduler) startContainer(a *attempt, group *cluster.Group, n *node, id int) {
	s.spend(containerCost)
	s.cluster.Start(a.App, group, n.Node, id)
	a.addContainers(group, 1)
	n.usePromise(a, group.Size)
	if group.Wanted() == 0 {
		a.dropStaleNames(group)
	}
	s.moves = append(s.moves, move{startedContainer, a, group})
	if group.IsAM() {
		s.requestsChanged(a)
	}
}

package fair

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// reservation closes a node to others until a request that does not fit there yet is met.
type reservation struct {
	attempt     *attempt
	group       *cluster.Group
	containerID int
}

// mayReserve reports whether an app may reserve a node that is too full for its request. It must be starved, the
// request must be large, and only a request that names the node may pass the limit on reserved nodes.
// Hadoop: FSAppAttempt.isReservable and reservationExceedsThreshold.
func (s *Scheduler) mayReserve(a *attempt, group *cluster.Group, n *node) bool {
	mostNodes := calc.Int(math.Ceil(float64(float32(len(s.cluster.Nodes)) * s.reservableNodes.Is)))
	withinLimit := group.Spec.Local || int64(len(a.reservedNodes)) < mostNodes
	isAnothers := n.reservation != nil && n.reservation.attempt != a
	if !withinLimit || !s.isStarved(a) || n.promiseTo(a) != nil || isAnothers {
		return false
	}
	return a.parent.calculator().Compare(s.cluster.Total, group.Size, s.reservationThreshold) >= 0
}

func (s *Scheduler) reserve(a *attempt, group *cluster.Group, n *node) {
	// An app that is served for its promise may reserve its node again. The queues then count the lost one for ever.
	if old := n.reservation; old != nil {
		s.unreserve(n)
		a.countReservation(old.group.Size)
	}
	n.reservation = &reservation{attempt: a, group: group, containerID: a.NextID()}
	n.ReservedFor = a.App
	n.ReservedGroup = group
	a.reservedNodes = append(a.reservedNodes, n)
	a.countReservation(group.Size)
	s.moves = append(s.moves, move{reservedNode, a, group})
}

func (s *Scheduler) unreserve(n *node) {
	a, group := n.reservation.attempt, n.reservation.group
	n.reservation = nil
	n.ReservedFor = nil
	n.ReservedGroup = nil
	a.reservedNodes = removeAt(a.reservedNodes, slices.Index(a.reservedNodes, n))
	a.countReservation(group.Size.Times(-1))
	s.moves = append(s.moves, move{unreservedNode, a, group})
}

func (a *attempt) countReservation(change resource.Amount) {
	a.Reservations = len(a.reservedNodes)
	for q := a.parent; q != nil; q = q.parent {
		q.reserved = q.reserved.Add(change)
	}
}

// reservationHolds reports whether the app still wants the container and may have it. Hadoop: isValidReservation.
func (s *Scheduler) reservationHolds(r *reservation) bool {
	return r.group.Wanted() > 0 && r.group.Size.FitsIn(r.attempt.parent.headroom()) && !s.amLimits.holdBack(r.attempt)
}

// reservationFits reports whether a reserved node has come to have the room.
func (n *node) reservationFits() bool { return n.reservation.group.Size.FitsIn(n.Free()) }

// serveReservation starts the reserved container if it fits now.
func (s *Scheduler) serveReservation(n *node) {
	if !n.reservationFits() {
		return
	}
	r := n.reservation
	s.unreserve(n)
	s.startContainer(r.attempt, r.group, n, r.containerID)
}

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
	attempt *attempt
	group   *cluster.Group
	id      int
}

// starved reports whether an app is below its whole share, or holds a part of its leaf's min-share starvation.
func (s *Scheduler) starved(a *attempt) bool {
	return s.below(a.parent, a.used, a.share) || !a.minStarvation.IsZero()
}

// mayReserve holds an app to its part of the nodes, except for a request that names the node.
func (s *Scheduler) mayReserve(a *attempt, group *cluster.Group, n *node) bool {
	allowed := calc.Int(math.Ceil(float64(float32(len(s.cluster.Nodes)) * s.reservableNodes.Is)))
	withinLimit := group.Spec.Local || int64(len(a.reserved)) < allowed
	return withinLimit && s.starved(a) && n.promiseTo(a) == nil &&
		a.parent.calculator().Compare(s.cluster.Total, group.Size, s.reservable) >= 0
}

func (s *Scheduler) reserve(a *attempt, group *cluster.Group, n *node) {
	n.reservation, n.ReservedFor = &reservation{a, group, a.NextID()}, a.App
	a.reserved = append(a.reserved, n)
	s.countReservation(a, group.Size)
}

func (s *Scheduler) unreserve(n *node) {
	a, group := n.reservation.attempt, n.reservation.group
	n.reservation, n.ReservedFor = nil, nil
	a.reserved = removeAt(a.reserved, slices.Index(a.reserved, n))
	s.countReservation(a, group.Size.Times(-1))
	a.parent.reconsider()
}

func (s *Scheduler) countReservation(a *attempt, change resource.Amount) {
	s.moves++
	a.Reservations = len(a.reserved)
	for q := a.parent; q != nil; q = q.parent {
		q.reserved = q.reserved.Add(change)
	}
}

// serveReservation starts the reserved container if it fits now. It reports false if the reservation has lapsed.
func (s *Scheduler) serveReservation(n *node) bool {
	a, group, id := n.reservation.attempt, n.reservation.group, n.reservation.id
	if group.Wanted() == 0 || !group.Size.FitsIn(a.parent.headroom()) || s.overAMLimit(a) {
		s.unreserve(n)
		return false
	}
	if group.Size.FitsIn(n.Free()) {
		s.unreserve(n)
		s.start(a, group, n, id)
	}
	return true
}

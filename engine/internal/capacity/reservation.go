package capacity

import (
	"slices"
	"sort"
)

// reservations holds nodes for containers that do not fit them yet.
type reservations struct{ *state }

// reservation is a node held for one container. It counts as used by its queue and user.
type reservation struct {
	app       *app
	ask       *ask
	node      *node
	id        int
	createdMs int64
	// moved says that the preemption policy has moved it from another node.
	moved bool
}

// mayAddContainer reports whether a request may have another container or reservation. It may if it holds fewer
// reservations than it wants, or if it is starved: they have waited long, which comes sooner for a small container.
// Hadoop: shouldAllocOrReserveNewContainer.
func (rs *reservations) mayAddContainer(a *app, request *ask) bool {
	reserved := len(request.reservations)
	if request.count > reserved || reserved == 0 {
		return request.count > 0
	}
	largest := a.queue.MaxAllocation.Amount
	nodeFactor := rs.calc.Ratio(request.group.Size, largest)
	minimumFactor := rs.calc.Ratio(largest.Sub(rs.minimum), largest)
	renewalsEach := float32(request.renewals) / float32(reserved)
	starvation := javaInt(renewalsEach * (1 - min(nodeFactor, minimumFactor)))
	return starvation+request.count > reserved
}

// tradesReservations reports whether an app at a limit may give up a reservation for room on a node of this partition.
func (s *state) tradesReservations(p int) bool {
	return s.config.ContinueLooking && (p == 0 || s.has.LabelReservationsTraded.On)
}

// renew counts a heartbeat that a reservation has waited, and reports whether that made its request starved.
func (rs *reservations) renew(r *reservation) (starved bool) {
	before := rs.mayAddContainer(r.app, r.ask)
	r.ask.renewals++
	return before != rs.mayAddContainer(r.app, r.ask)
}

func (rs *reservations) reserve(r *reservation) {
	if r.app.reserved == nil {
		r.app.reserved = map[int]*reservation{}
	}
	r.takeNode()
	r.app.reserved[r.id] = r
	r.ask.renewals = 0
	r.count(1)
}

// unreserve ends a reservation, and leaves its size charged for the container that takes its place.
func (rs *reservations) unreserve(r *reservation) {
	r.leaveNode()
	delete(r.app.reserved, r.id)
	r.ask.renewals = 0
	r.ask.reservationEnded()
	r.count(-1)
}

// drop ends a reservation that gets no container.
func (rs *reservations) drop(r *reservation) {
	rs.unreserve(r)
	rs.policy.Forget(r.app.id, r.id, 1)
	rs.charge(r.app, r.node.partition, r.ask.group.Size.Times(-1))
}

func (rs *reservations) move(r *reservation, to *node) {
	r.leaveNode()
	r.node = to
	r.moved = true
	r.takeNode()
	rs.changes.note()
}

// index is the reservation's place among its request's.
func (r *reservation) index() int {
	all := r.ask.reservations
	return sort.Search(len(all), func(i int) bool { return all[i].node.Index >= r.node.Index })
}

func (r *reservation) takeNode() {
	r.ask.reservations = slices.Insert(r.ask.reservations, r.index(), r)
	r.node.reservation = r
	r.node.ReservedFor = r.app.App
	r.node.ReservedGroup = r.ask.group
}

func (r *reservation) leaveNode() {
	i := r.index()
	r.ask.reservations = slices.Delete(r.ask.reservations, i, i+1)
	r.node.reservation = nil
	r.node.ReservedFor = nil
	r.node.ReservedGroup = nil
}

func (r *reservation) count(change int) {
	a := r.app
	p := r.node.partition
	size := r.ask.group.Size.Times(change)
	a.Reservations += change
	a.usage[p].reserved = a.usage[p].reserved.Add(size)
	for q := a.queue; q != nil; q = q.parent {
		q.shares[p].reserved = q.shares[p].reserved.Add(size)
	}
}

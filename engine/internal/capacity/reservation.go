package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
)

// reservation is a node held for one container. It counts as used by its queue and user.
type reservation struct {
	app       *app
	ask       *ask
	node      *node
	id        int
	createdMs int64
	moved     bool
}

// revisit is the heartbeat of a reserved node, which serves only its reservation.
func (s *Scheduler) revisit(r *reservation) {
	a, k, n := r.app, r.ask, r.node
	switch {
	case k.count == 0:
		s.forgetWalks(a.queue)
		s.dropReservation(r)
		s.progressed = true
	case !s.calc.Fits(k.group.Size, n.Size):
	case s.calc.Fits(k.group.Size, n.Free()):
		s.forgetWalks(a.queue)
		s.unreserve(r)
		s.start(a, k, n, r.id)
		s.progressed = true
	default:
		could := s.mayAddContainer(a, k)
		k.renewals++
		s.noteRenewal(k)
		if could != s.mayAddContainer(a, k) {
			s.forgetWalks(a.queue)
			s.ripened = true
			s.version++
		}
	}
}

// mayAddContainer reports whether a request has room for another container or reservation. It has if it holds fewer
// reservations than it wants, or if those have waited long, and the sooner the smaller the container.
func (s *Scheduler) mayAddContainer(a *app, k *ask) bool {
	if k.count > len(k.reservations) || len(k.reservations) == 0 {
		return k.count > 0
	}
	largest := a.queue.MaxAllocation.Amount
	patience := min(s.calc.Ratio(k.group.Size, largest), s.calc.Ratio(largest.Sub(s.minimum), largest))
	starvation := calc.Int(float64(float32(k.renewals) / float32(len(k.reservations)) * (1 - patience)))
	return int(starvation)+k.count > len(k.reservations)
}

func (s *Scheduler) reserve(r *reservation) {
	if r.app.reserved == nil {
		r.app.reserved = map[int]*reservation{}
	}
	r.enter()
	r.app.reserved[r.id], r.ask.renewals = r, 0
	r.count(1)
}

func (s *Scheduler) unreserve(r *reservation) {
	r.leave()
	delete(r.app.reserved, r.id)
	r.ask.renewals = 0
	r.ask.renewalsPerRound = 0
	r.count(-1)
}

func (s *Scheduler) dropReservation(r *reservation) {
	s.unreserve(r)
	s.policy.Forget(r.app.id, r.id, 1)
	s.charge(r.app, r.node.partition, r.ask.group.Size.Times(-1))
}

func (r *reservation) index() int {
	i, _ := slices.BinarySearchFunc(r.ask.reservations, r, func(a, b *reservation) int { return cmp.Compare(a.node.Index, b.node.Index) })
	return i
}

func (r *reservation) enter() {
	r.ask.reservations = slices.Insert(r.ask.reservations, r.index(), r)
	r.node.reservation, r.node.ReservedFor = r, r.app.App
}

func (r *reservation) leave() {
	i := r.index()
	r.ask.reservations = slices.Delete(r.ask.reservations, i, i+1)
	r.node.reservation, r.node.ReservedFor = nil, nil
}

func (r *reservation) count(change int) {
	a, p, size := r.app, r.node.partition, r.ask.group.Size.Times(change)
	a.Reservations += change
	a.usage[p].reserved = a.usage[p].reserved.Add(size)
	for q := a.queue; q != nil; q = q.parent {
		q.shares[p].reserved = q.shares[p].reserved.Add(size)
	}
}

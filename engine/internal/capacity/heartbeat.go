package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// heartbeats is the state of the loop that offers nodes to queues.
type heartbeats struct {
	// version changes with anything that could change the outcome of an offer.
	version int
	// A round over the nodes achieves something if it places or drops a container or a reservation, or if it brings
	// requests nearer to borrowing a label, all told.
	progressed      bool
	nearerBorrowing int
	// A wave is the rounds between two turns of the AMs. owing are the queues with a skipped walk to make up for.
	wave  int
	owing []*queue
	// fruitless is the last offer, if it changed nothing. The same offer again would go the same way.
	fruitless struct {
		version, partition int
		misfits
		// dropped says that it made a proposal, which was not approved.
		dropped    bool
		free, size resource.Amount
	}
	// ripeningAt is the last version at which a request was turned down only until its reservations have waited longer.
	ripeningAt int
	// borrowing says that some label is not exclusive. Only then do missed nodes count, and never beyond nodesEver.
	borrowing bool
	nodesEver int
	// exhaustive turns the shortcuts off, so that tests can show that they change nothing.
	exhaustive bool
}

// reservation is a node held for one container. It counts as used by its queue and user.
type reservation struct {
	app       *app
	ask       *ask
	node      *node
	id        int
	createdMs int64
	moved     bool
}

// allocate gives each node a heartbeat in turn, round after round until one achieves nothing. Only then do the AMs
// that started ask for their tasks, as a real AM takes longer to start than the scheduler does to place the others.
func (s *Scheduler) allocate() {
	s.askForTasks()
	for more := true; more; more = s.askForTasks() {
		s.wave++
		for s.progressed = true; s.progressed && s.env.Budget.Spend(len(s.cluster.Nodes)); {
			s.progressed, s.nearerBorrowing = false, 0
			for _, n := range s.cluster.Nodes {
				s.heartbeat(s.nodes[n.Index])
			}
			s.progressed = s.progressed || s.nearerBorrowing > 0
		}
		s.endWave()
	}
}

func (s *Scheduler) heartbeat(n *node) {
	if n.reservation != nil {
		s.revisit(n.reservation)
		return
	}
	for range s.config.PerHeartbeat {
		if !s.calc.Fits(s.minimum, n.Free()) || s.repeatsFruitless(n) || !s.offerNode(n) {
			return
		}
	}
}

func (s *Scheduler) repeatsFruitless(n *node) bool {
	last := &s.fruitless
	switch {
	case last.version != s.version || last.partition != n.partition || s.exhaustive:
		return false
	case last.dropped:
		return last.free == n.Free() && last.size == n.Size
	}
	return last.holdOn(s.calc, n, last.size)
}

// offerNode looks for one container to place, first among requests for the node's partition and then, if its label
// is not exclusive, among those for the default one. It reports whether the heartbeat goes on, which it
// does after a container is proposed.
func (s *Scheduler) offerNode(n *node) bool {
	if s.env.Budget.Overdrawn() {
		return false
	}
	before, o := s.version, offer{node: n, partition: n.partition, asked: n.partition, misfits: noMisfits}
	s.root.bounds = bounds{limit: s.partitions[n.partition].total}
	result := s.offerQueue(s.root, &o, &s.root.bounds)
	if result != proposed && s.partitions[n.partition].shared {
		o.asked, s.root.bounds = 0, bounds{limit: s.partitions[0].total}
		result = s.offerQueue(s.root, &o, &s.root.bounds)
	}
	if o.ripening {
		s.ripeningAt = s.version
	}
	if result == proposed && s.approves(&o) {
		s.commit(&o)
	}
	if last := &s.fruitless; s.version == before {
		last.version, last.partition, last.misfits = before, n.partition, o.misfits
		last.dropped, last.free, last.size = result == proposed, n.Free(), n.Size
	}
	return result == proposed && !o.reserve
}

// approves checks a proposal against the user limit and every maximum above it. A proposal that fails is dropped,
// and the node is offered to no one else in this heartbeat.
func (s *Scheduler) approves(o *offer) bool {
	a, p, net := o.app, o.partition, o.ask.group.Size
	used := a.owner().usage[p].used
	if o.trade != nil {
		used, net = used.Sub(net), resource.Amount{}
	}
	if s.greater(used, s.limitOf(a.queue, a.owner(), p, o.limitKind())) {
		return false
	}
	for q := a.queue; q != nil; q = q.parent {
		most := q.shares[p].max
		if o.borrows() {
			most = s.partitions[p].total
		}
		if !s.calc.Fits(q.shares[p].used.Add(net), most) {
			return false
		}
	}
	return true
}

func (s *Scheduler) commit(o *offer) {
	a, k := o.app, o.ask
	if o.reserve {
		s.reserve(&reservation{app: a, ask: k, node: o.node, id: a.NextID(), createdMs: s.cluster.NowMs})
	} else {
		s.start(a, k, o.node, a.NextID())
	}
	if o.trade != nil {
		s.dropReservation(o.trade)
	}
	s.charge(a, o.partition, k.group.Size)
	s.progressed = true
}

func (s *Scheduler) start(a *app, k *ask, n *node, id int) {
	s.cluster.Start(a.App, k.group, n.Node, id)
	a.usage[n.partition].used = a.usage[n.partition].used.Add(k.group.Size)
	if s.setAsk(a, k, k.count-1); a.wanted == 0 {
		a.queue.deregister(a)
	}
	if k.group.IsAM() {
		a.amID = id
		s.askLater(a)
	}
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
		if k.renewals++; could != s.mayAddContainer(a, k) {
			s.forgetWalks(a.queue)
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

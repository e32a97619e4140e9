package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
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
	// A wave is the rounds between two turns of the AMs, or one round at the heartbeat pace.
	// owing are the queues with a skipped walk to make up for.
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
	// ripened says that some request's reservations have now waited long enough.
	ripened bool
	last    lastRound
	// borrowing says that some label is not exclusive. Only then do missed nodes count, and never beyond nodesEver.
	borrowing bool
	nodesEver int
	// exhaustive turns the shortcuts off, so that tests can show that they change nothing.
	exhaustive bool
}

// allocate is a step at the instant pace: round after round of heartbeats until one achieves nothing. Only then do the AMs
// that started ask for their tasks, as a real AM takes longer to start than the scheduler does to place the others.
func (s *Scheduler) allocate() {
	s.askForTasks()
	for more := true; more; more = s.askForTasks() {
		s.wave++
		s.offerUntilNothingFits()
		s.endWave()
	}
}

func (s *Scheduler) offerUntilNothingFits() {
	s.offerEveryNode()
	for s.progressed {
		s.offerEveryNode()
	}
}

// offerEveryNode is one round of heartbeats.
func (s *Scheduler) offerEveryNode() {
	s.progressed = false
	s.nearerBorrowing = 0
	if !s.env.Budget.Spend(len(s.cluster.Nodes)) {
		return
	}
	for _, n := range s.cluster.Nodes {
		s.heartbeat(s.nodes[n.Index])
	}
	s.progressed = s.progressed || s.nearerBorrowing > 0
}

func (s *Scheduler) heartbeat(n *node) {
	if n.reservation != nil {
		s.revisit(n.reservation)
		return
	}
	// A proposal counts against the limits even if it is then dropped.
	limits := &s.config.PerHeartbeat
	offSwitch := 0
	for proposals := 0; proposals < limits.Containers.N && offSwitch < limits.OffSwitch.N; proposals++ {
		if !s.calc.Fits(s.minimum, n.Free()) || s.repeatsFruitless(n) {
			return
		}
		served := s.offerNode(n)
		if served == nil {
			return
		}
		if !served.group.Spec.Local {
			offSwitch++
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
// is not exclusive, among those for the default one. It returns the request for which it proposed a container,
// or nil if the heartbeat ends here.
func (s *Scheduler) offerNode(n *node) *ask {
	if s.env.Budget.Overdrawn() {
		return nil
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
	approved := result == proposed && s.approves(&o)
	if approved {
		s.commit(&o)
	}
	if last := &s.fruitless; s.version == before {
		last.version, last.partition, last.misfits = before, n.partition, o.misfits
		last.dropped, last.free, last.size = result == proposed, n.Free(), n.Size
	}
	if result != proposed || o.reserve {
		return nil
	}
	// Without a limit, Hadoop would propose a dropped local container for ever.
	if !approved && o.ask.group.Spec.Local && s.config.PerHeartbeat.Containers.N == config.Unlimited {
		return nil
	}
	return o.ask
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

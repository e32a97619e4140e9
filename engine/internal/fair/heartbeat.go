package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// node is a NodeManager with what it holds back for apps. Hadoop: FSSchedulerNode.
type node struct {
	*cluster.Node
	reservation *reservation
	// promises are what preemption frees here, in the order that the starved apps came.
	promises []*promise
}

type promise struct {
	attempt *attempt
	room    resource.Amount
}

func (n *node) promiseTo(a *attempt) *promise {
	if i := slices.IndexFunc(n.promises, func(p *promise) bool { return p.attempt == a }); i >= 0 {
		return n.promises[i]
	}
	return nil
}

// allocate gives every node a heartbeat until a round changes nothing, and reports whether any did.
func (s *Scheduler) allocate() bool {
	start := s.moves
	for moved := true; moved; {
		moved = s.round()
	}
	s.epoch++
	return s.moves != start
}

// round is an update and then one heartbeat of each node. It reports whether they changed anything.
func (s *Scheduler) round() (moved bool) {
	if !s.spend(len(s.cluster.Nodes)) {
		return false
	}
	before := s.moves
	s.update()
	for _, n := range s.cluster.Nodes {
		s.heartbeat(s.nodes[n.Index])
	}
	return s.moves != before
}

// heartbeat serves a node's promises, then its reservation, then the queues. Hadoop: FairScheduler.attemptScheduling.
func (s *Scheduler) heartbeat(n *node) {
	if len(n.promises) > 0 {
		s.keepPromises(n)
	}
	if n.reservation == nil || !s.serveReservation(n) {
		s.serveQueues(n)
	}
	s.free = s.cluster.Total.Sub(s.cluster.Used)
}

func (s *Scheduler) keepPromises(n *node) {
	n.promises = slices.DeleteFunc(n.promises, func(p *promise) bool {
		a := p.attempt
		return a.stopped || !s.starved(a) || a.starvation().IsZero()
	})
	for _, p := range slices.Clone(n.promises) {
		for !p.room.IsZero() && s.spend(1) {
			if s.offerToApp(p.attempt, n, p.attempt.parent.headroom()) != started {
				break
			}
		}
	}
}

func (s *Scheduler) serveQueues(n *node) {
	free := n.Free()
	for count := int64(1); n.reservation == nil && s.offerToQueue(s.root, n, alloc.Unlimited) == started; count++ {
		switch {
		case !s.assignMultiple.Is, s.env.Budget.Overdrawn():
			return
		case s.dynamicMaxAssign.Is && !free.Sub(n.Free()).FitsIn(calc.Scale(free, 0.5)):
			return
		case !s.dynamicMaxAssign.Is && count == s.maxAssign.Is:
			return
		}
	}
}

// answer is what a queue or an app does with a node's heartbeat.
type answer uint8

const (
	// sated is a refusal of every offer for the rest of the epoch, unless new requests come.
	sated answer = iota
	// declined is a refusal of this offer and of every worse one.
	declined
	// declinedForNow is a refusal that a container elsewhere may overturn, by filling a queue to its maximum.
	declinedForNow
	reserved
	started
)

// offerToQueue offers a node to a queue's members in the order of service. headroom is what its ancestors allow.
func (s *Scheduler) offerToQueue(q *queue, n *node, headroom resource.Amount) answer {
	if q.builtIn == s.epoch {
		if earlier := q.hasDeclined(n, s.moves); earlier != nil {
			return earlier.answer
		}
	}
	line, result := s.lineOf(q), sated
	headroom = headroom.MinEach(q.max.Sub(q.used))
	for i := 0; i < len(line.members) && s.spend(1); {
		var got answer
		if m := line.members[i]; m.attempt != nil {
			got = s.offerToApp(m.attempt, n, headroom)
		} else {
			got = s.offerToQueue(m.queue, n, headroom)
		}
		switch result = max(result, got); got {
		case reserved, started:
			return got
		case sated:
			line.drop(i)
		default:
			i++
		}
	}
	// A promise keeps its app from reserving this one node, so says nothing of others.
	if len(n.promises) == 0 && result != sated {
		line.decline(offer{total: n.Size, free: n.Free(), answer: result, moves: s.moves})
	}
	return result
}

// offerToApp tries the app's first request that the node and the queues' maximums could ever allow, and no later one.
func (s *Scheduler) offerToApp(a *attempt, n *node, headroom resource.Amount) answer {
	if s.overAMLimit(a) {
		return sated
	}
	result := sated
	for i, group := range a.asks {
		switch size := group.Size; {
		case group.Wanted() == 0, !size.FitsIn(headroom):
		case !size.FitsIn(n.Size):
			result = declined
		case size.FitsIn(n.Free()):
			s.start(a, group, n, a.NextID())
			return started
		case s.mayReserve(a, group, n):
			s.reserve(a, group, n)
			return reserved
		case i < len(a.asks)-1 && !size.Add(s.free).FitsIn(headroom):
			return declinedForNow
		default:
			return declined
		}
	}
	s.spend(len(a.asks) / 8)
	return result
}

// containerCost is the work charged for starting or marking a container. It is high so as to bound memory too.
const containerCost = 200

func (s *Scheduler) start(a *attempt, group *cluster.Group, n *node, id int) {
	s.spend(containerCost)
	s.moves++
	s.cluster.Start(a.App, group, n.Node, id)
	a.hold(group, 1)
	if p := n.promiseTo(a); p != nil {
		if p.room = p.room.Sub(group.Size).NonNegative(); p.room.IsZero() {
			n.promises = slices.DeleteFunc(n.promises, func(other *promise) bool { return other == p })
		}
	}
	s.lineUp(a)
	switch {
	case group.IsAM():
		s.ask(a)
	case group.Wanted() == 0 && a.wantsMore():
		a.parent.reconsider()
	}
}

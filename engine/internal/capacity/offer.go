package capacity

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// offer is one node on its way down the tree, and the container proposed for it.
type offer struct {
	node      *node
	partition int
	// asked is the partition whose requests are served. It differs from the node's while a label is borrowed.
	asked int
	misfits

	app     *app
	ask     *ask
	reserve bool
	// trade is a reservation that the app gives up for the container.
	trade *reservation
}

func (o *offer) borrows() bool { return o.asked != o.partition }

func (o *offer) limitKind() limitKind {
	if o.borrows() {
		return forBorrowing
	}
	return forAsking
}

// outcome is what came of offering a node to a queue or an app.
type outcome uint8

const (
	// passed lets the next app or queue try.
	passed outcome = iota
	// passedByUser is passed for a reason that no other node or limit from above would change.
	passedByUser
	// outOfHeadroom stops the leaf, and keeps the headroom that it has from the queues after it.
	outOfHeadroom
	proposed
)

// bounds is how far a queue may grow during one offer. Hadoop: ResourceLimits.
type bounds struct {
	limit, headroom resource.Amount
	// kept is the headroom of the queues under it that ran out of theirs.
	kept resource.Amount
}

func (s *Scheduler) offerQueue(q *queue, o *offer, b *bounds) outcome {
	s.env.Budget.Spend(1)
	if q.shares[o.asked].pending.Memory <= 0 || !o.borrows() && !q.shares[o.partition].accessible {
		return passed
	}
	if q.Leaf {
		return s.offerLeaf(q, o, b)
	}
	if !s.belowLimit(q, o, b) && !s.belowLimitWithout(q, o, b, q.shares[0].reserved) {
		return passed
	}
	sh, result := &q.shares[o.partition], passed
	slack := s.calc.Min(s.total, b.limit, sh.max).Sub(sh.used)
	q.recall.entered = true
	for i, child := range s.line(q, o.partition) {
		switch found, kept := s.offerChild(child, o, slack.Sub(b.kept)); found {
		case proposed:
			s.env.Budget.Spend(i / 8)
			return proposed
		case outOfHeadroom:
			result, b.kept = outOfHeadroom, b.kept.Add(kept)
		default:
		}
	}
	s.env.Budget.Spend(len(sh.line) / 8)
	return result
}

// belowLimit sets the headroom and reports whether the queue has any. Hadoop: canAssignToThisQueue.
func (s *Scheduler) belowLimit(q *queue, o *offer, b *bounds) bool {
	sh, limit := &q.shares[o.partition], s.partitions[o.partition].total
	if !o.borrows() {
		limit = s.calc.Min(s.total, sh.max, b.limit)
	}
	b.headroom = limit.Sub(sh.used)
	return s.greater(limit, sh.used)
}

// belowLimitWithout reports whether the queue would have headroom if it gave up these reservations.
func (s *Scheduler) belowLimitWithout(q *queue, o *offer, b *bounds, reserved resource.Amount) bool {
	used := q.shares[o.partition].used
	return s.config.ContinueLooking && reserved.Memory > 0 && s.greater(b.headroom.Add(used), used.Sub(reserved))
}

func (s *Scheduler) offerLeaf(q *queue, o *offer, b *bounds) outcome {
	if q.reorder(); len(q.active) == 0 {
		return passed
	}
	// With headroom, apps that want nothing make no difference. Without, the first that has no reservation ends it.
	apps, open := q.asking, s.belowLimit(q, o, b)
	if !open || q.lostUser || s.exhaustive {
		apps = q.active
	}
	if !open && !s.belowLimitWithout(q, o, b, apps[0].usage[0].reserved) {
		return passed
	}
	if !q.lostUser {
		s.enterLeaf(q, b)
	}
	limit := &q.shares[o.partition].limits[o.limitKind()]
	if limit.stalledAt == q.changes && !q.lostUser && !s.exhaustive {
		return passed
	}
	s.baseLimit(q, o.partition, o.limitKind())
	stalled := true
	for i, a := range apps {
		if !open && !s.belowLimitWithout(q, o, b, a.usage[0].reserved) {
			return passed
		}
		if q.lostUser && a.owner() != nil {
			s.enterLeaf(q, b)
		}
		result := s.offerApp(a, o, b)
		if result > passedByUser {
			s.env.Budget.Spend(i)
			return result
		}
		stalled = stalled && result == passedByUser
	}
	if s.env.Budget.Spend(len(apps)); stalled {
		limit.stalledAt = q.changes
	}
	return passed
}

// enterLeaf is the trace of a walk that reaches an app whose user Hadoop has a record of.
func (s *Scheduler) enterLeaf(q *queue, b *bounds) {
	s.setCeiling(q, b.limit)
	q.recall.entered = true
}

// overUserLimit reports whether an app's user holds more than the limit. If only the app's reservations put the user
// over, it returns how much of them must go instead. Hadoop counts those in the default partition, wherever the node is.
func (s *Scheduler) overUserLimit(a *app, p int, kind limitKind) (over bool, excess resource.Amount) {
	u := a.owner()
	if l := &a.queue.shares[p].limits[kind]; slices.Contains(l.denied, a.User) {
		return true, excess
	} else if u == nil {
		l.denied = append(l.denied, a.User)
		return true, excess
	}
	limit := s.limitOf(a.queue, u, p, kind)
	if !s.greater(u.usage[p].used, limit) {
		return false, excess
	}
	if over = !s.config.ContinueLooking || s.greater(u.usage[0].used.Sub(a.usage[0].reserved), limit); over {
		u.usage[p].deniedAt[kind] = a.queue.version
	}
	return over, u.usage[p].used.Sub(limit)
}

// offerApp tries the app's most urgent request for the partition. Hadoop: RegularContainerAllocator.
func (s *Scheduler) offerApp(a *app, o *offer, b *bounds) outcome {
	over, excess := s.overUserLimit(a, o.partition, o.limitKind())
	if over || o.borrows() && a.AM != nil && !a.AMRunning && !s.boot.AMsBorrow {
		return passedByUser
	}
	result := passedByUser
	for i := range a.asks {
		k := &a.asks[i]
		if k.count == 0 || k.partition != o.asked {
			continue
		}
		room := b.headroom
		if s.config.ContinueLooking {
			room = room.Add(a.usage[o.partition].reserved)
		} else if !s.mayAddContainer(a, k) {
			o.ripening, result = true, passed
			continue
		}
		if !s.calc.Fits(k.group.Size, room) {
			return outOfHeadroom
		}
		if s.countMiss(k); o.borrows() && k.missed < len(s.cluster.Nodes) {
			return passed
		}
		return s.tryNode(a, k, o, s.calc.Max(s.total, k.group.Size.Sub(b.headroom), excess))
	}
	return result
}

// countMiss counts towards borrowing a labelled node, which a request may once it has seen as many nodes as there are.
func (s *Scheduler) countMiss(k *ask) {
	if !s.borrowing || k.partition != 0 || k.missed == s.nodesEver {
		return
	}
	s.setMissed(k, k.missed+1)
}

func (s *Scheduler) setMissed(k *ask, missed int) {
	s.nearerBorrowing += min(missed, len(s.cluster.Nodes)) - min(k.missed, len(s.cluster.Nodes))
	k.missed = missed
	s.version++
}

// tryNode proposes a container or a reservation. To go short of headroom, the app must give up a reservation as large.
func (s *Scheduler) tryNode(a *app, k *ask, o *offer, short resource.Amount) outcome {
	size, mustTrade := k.group.Size, s.config.ContinueLooking && s.calc.AnyPositive(short)
	fits, mayAdd := s.calc.Fits(size, o.node.Free()), s.mayAddContainer(a, k)
	switch {
	case mustTrade && (len(k.reservations) == 0 || !s.calc.Fits(short, size)):
		return passed
	case !s.calc.Fits(size, o.node.Size):
		o.outsized = true
		return passed
	case !fits && (mustTrade || !mayAdd):
		o.least, o.ripening = o.least.MinEach(size), o.ripening || !mustTrade
		return passed
	case mustTrade || !mayAdd:
		o.trade = k.reservations[0]
	}
	if o.app, o.ask, o.reserve = a, k, !fits; o.partition == 0 && k.missed > 0 {
		s.setMissed(k, 0)
	}
	return proposed
}

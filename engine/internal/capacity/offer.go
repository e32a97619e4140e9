package capacity

import (
	"github.com/yarnlab/yarnlab/engine/resource"
)

// offer is one node on its way down the tree, and the container proposed for it.
type offer struct {
	node      *node
	partition int
	// asked is the partition whose requests are served. It differs from the node's while a label is borrowed.
	asked   int
	misfits misfits

	// The proposal, if there is one: a container for this request, or a reservation of the node.
	app     *app
	ask     *ask
	reserve bool
	// unreserve is a reservation that the app gives up for the container.
	unreserve *reservation
}

func (o *offer) borrowsLabel() bool { return o.asked != o.partition }

func (o *offer) limitKind() limitKind {
	if o.borrowsLabel() {
		return forBorrowing
	}
	return forAsking
}

// outcome is what came of offering a node to a queue or an app.
type outcome uint8

const (
	// skipped lets the next app or queue try.
	skipped outcome = iota
	// skippedOnAnyNode is skipped for a reason that no other node or limit from above would change.
	skippedOnAnyNode
	// outOfHeadroom stops the leaf, and blocks the headroom that it has for the queues after it.
	outOfHeadroom
	proposed
)

// bounds is how far a queue may grow during one offer. Hadoop: ResourceLimits.
type bounds struct {
	limit, headroom resource.Amount
	// blocked is the headroom of the queues under it that ran out of theirs.
	blocked resource.Amount
}

// offerQueue offers a node to a queue whose bounds have been set. Hadoop: assignContainers.
func (al *allocator) offerQueue(q *queue, o *offer) outcome {
	al.env.Budget.Spend(1)
	mayUseNode := o.borrowsLabel() || q.shares[o.partition].accessible
	switch {
	case !q.shares[o.asked].hasPending() || !mayUseNode:
		return skipped
	case q.Leaf:
		return al.offerLeaf(q, o)
	default:
		return al.offerParent(q, o)
	}
}

// Passing over this many children costs one unit of work.
const childrenPerWork = 8

func (al *allocator) offerParent(q *queue, o *offer) outcome {
	hasHeadroom := al.updateHeadroom(q, o)
	if !hasHeadroom && !al.hasHeadroomWithout(q, o, q.shares[0].reserved) {
		return skipped
	}
	q.walkEntered()
	slack := al.slack(q, o.partition, q.bounds.limit)
	children := al.childrenInOrder(q, o.partition)
	result := skipped
	for i, child := range children {
		childResult, blocked := al.skip.offerChild(child, o, slack.Sub(q.bounds.blocked))
		if childResult == proposed {
			al.env.Budget.Spend(i / childrenPerWork)
			return proposed
		}
		if childResult == outOfHeadroom {
			result = outOfHeadroom
			q.bounds.blocked = q.bounds.blocked.Add(blocked)
		}
	}
	al.env.Budget.Spend(len(children) / childrenPerWork)
	return result
}

// offerChild offers a node to a queue whose parent has this much left to give. It returns the headroom that the
// queue blocks for its later siblings.
func (al *allocator) offerChild(q *queue, o *offer, slack resource.Amount) (result outcome, blocked resource.Amount) {
	q.bounds = bounds{limit: al.limitFrom(q, o.partition, slack)}
	result = al.offerQueue(q, o)
	if result != outOfHeadroom {
		return result, resource.Amount{}
	}
	blocked = q.bounds.blocked
	if q.Leaf || !al.has.BlockedHeadroom.On {
		blocked = q.bounds.headroom
	}
	return result, al.calc.Max(al.total, blocked, resource.Amount{})
}

// updateHeadroom sets the queue's headroom and reports whether it has any. Hadoop: canAssignToThisQueue.
func (al *allocator) updateHeadroom(q *queue, o *offer) bool {
	share := &q.shares[o.partition]
	limit := al.partitions[o.partition].total
	if !o.borrowsLabel() {
		limit = al.calc.Min(al.total, share.max, q.bounds.limit)
	}
	q.bounds.headroom = limit.Sub(share.used)
	return al.greater(limit, share.used)
}

// hasHeadroomWithout reports whether the queue would have headroom if it gave up these reservations.
func (al *allocator) hasHeadroomWithout(q *queue, o *offer, reserved resource.Amount) bool {
	if !al.tradesReservations(o.partition) || reserved.Memory <= 0 {
		return false
	}
	used := q.shares[o.partition].used
	return al.greater(q.bounds.headroom.Add(used), used.Sub(reserved))
}

func (al *allocator) offerLeaf(q *queue, o *offer) outcome {
	q.reorder()
	if len(q.active) == 0 {
		return skipped
	}
	hasHeadroom := al.updateHeadroom(q, o)
	if !hasHeadroom && !al.hasHeadroomWithout(q, o, q.active[0].usage[0].reserved) {
		return skipped
	}
	if !q.lostUser {
		al.enterLeaf(q)
	}
	return al.skip.offerApps(q, o, hasHeadroom)
}

// offerApps offers a node to a leaf's apps in turn. Without headroom, the first that has no reservation ends it.
func (al *allocator) offerApps(q *queue, apps []*app, o *offer, hasHeadroom bool) outcome {
	al.limits.base(q, o.partition, o.limitKind())
	result := skippedOnAnyNode
	for i, a := range apps {
		if !hasHeadroom && !al.hasHeadroomWithout(q, o, a.usage[0].reserved) {
			return skipped
		}
		if q.lostUser && a.owner() != nil {
			al.enterLeaf(q)
		}
		appResult := al.offerApp(a, o)
		switch appResult {
		case proposed, outOfHeadroom:
			al.env.Budget.Spend(i)
			return appResult
		case skipped:
			result = skipped
		case skippedOnAnyNode:
		}
	}
	al.env.Budget.Spend(len(apps))
	return result
}

// enterLeaf sets the leaf's ceiling, as Hadoop does when a walk reaches an app whose user it has a record of.
func (al *allocator) enterLeaf(q *queue) {
	al.setCeiling(q, q.bounds.limit)
	q.walkEntered()
}

// offerApp tries the app's most urgent request for the partition. Hadoop: RegularContainerAllocator.
func (al *allocator) offerApp(a *app, o *offer) outcome {
	denied, userExcess := al.limits.denies(a, o.partition, o.limitKind())
	wantsAM := a.AM != nil && !a.AMRunning
	amMayNotBorrow := wantsAM && o.borrowsLabel() && !al.boot.AMsBorrow
	if denied || amMayNotBorrow {
		return skippedOnAnyNode
	}
	// With this, a request for another partition is held to the limits of the node's before it is passed over.
	checksEveryRequest := al.has.RequestsBeforeNodes.On && !a.pendingIn(o.asked).IsZero()
	headroom := a.queue.bounds.headroom
	result := skippedOnAnyNode
	al.env.Budget.Spend(a.ListWork())
	for i := range a.asks {
		request := &a.asks[i]
		wantsNode := request.partition == o.asked
		if request.count == 0 || (!wantsNode && !checksEveryRequest) {
			continue
		}
		room := headroom
		if al.tradesReservations(o.partition) {
			room = room.Add(a.usage[o.partition].reserved)
		}
		if !al.config.ContinueLooking && !al.reservations.mayAddContainer(a, request) {
			o.misfits.noteAwaitsStarvation()
			result = skipped
			continue
		}
		if !al.fitsIf(al.has.HeadroomInEachResource, request.group.Size, room) {
			return outOfHeadroom
		}
		// A request may borrow a labelled node only after it has been offered as many nodes as there are.
		al.countMissedOffer(request)
		if o.borrowsLabel() && request.missedOffers < len(al.cluster.Nodes) {
			return skipped
		}
		if !wantsNode {
			continue
		}
		queueExcess := request.group.Size.Sub(headroom)
		return al.propose(a, request, o, al.calc.Max(al.total, queueExcess, userExcess))
	}
	return result
}

func (al *allocator) countMissedOffer(request *ask) {
	if al.borrowing && request.partition == 0 && request.missedOffers != al.nodesEver {
		al.setMissedOffers(request, request.missedOffers+1)
	}
}

func (al *allocator) setMissedOffers(request *ask, missed int) {
	al.progress.noteMissedOffers(request.missedOffers, missed, len(al.cluster.Nodes))
	request.missedOffers = missed
	al.changes.note()
}

// propose proposes a container or a reservation. To exceed a limit, the app must give up a reservation that is as
// large as the excess. Hadoop: assignContainer.
func (al *allocator) propose(a *app, request *ask, o *offer, excess resource.Amount) outcome {
	size := request.group.Size
	exceeds := al.calc.AnyPositive(excess)
	if exceeds && !al.has.UnreserveByAnyResource.On {
		exceeds = al.greater(excess, resource.Amount{})
	}
	mustUnreserve := al.config.ContinueLooking && exceeds
	fits := al.calc.Fits(size, o.node.Free())
	mayAdd := al.reservations.mayAddContainer(a, request)
	if fits && al.config.ContinueLooking && !al.tradesReservations(o.partition) {
		// Only the last check of the limits can stop this container.
		mustUnreserve = false
		mayAdd = true
	}
	switch {
	case mustUnreserve && (len(request.reservations) == 0 || !al.calc.Fits(excess, size)):
		return skipped
	case !al.couldEverHold(o.node, size):
		o.misfits.noteLargerThanNode()
		return skipped
	case !fits && mustUnreserve:
		o.misfits.noteNoRoom(size)
		return skipped
	case !fits && !mayAdd:
		o.misfits.noteNoRoom(size)
		o.misfits.noteAwaitsStarvation()
		return skipped
	case mustUnreserve || !mayAdd:
		o.unreserve = request.reservations[0]
	}
	o.app = a
	o.ask = request
	o.reserve = !fits
	if o.partition == 0 && request.missedOffers > 0 {
		al.setMissedOffers(request, 0)
	}
	return proposed
}

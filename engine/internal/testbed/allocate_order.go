package testbed

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Containers are given one at a time until more than this many would fit; then a grant is that part of the room.
const grantsPerRoom = 1024

// allocator gives out one partition's free room.
type allocator struct {
	*world
	partition  int
	free       resource.Amount
	toStandIns map[int]resource.Amount // by leaf
}

// waitingQueue is a queue with those of its children or apps that still wait, the next to be served first.
type waitingQueue struct {
	queue        int
	usedCapacity float64
	children     []*waitingQueue
	apps         []*app
}

func (w *world) allocateIn(partition int, free resource.Amount) {
	al := allocator{world: w, partition: partition, free: free, toStandIns: map[int]resource.Amount{}}
	root := al.gatherWaiting(0)
	if root == nil {
		return
	}
	for {
		granted := al.serveQueue(root)
		if !granted || !w.env.Budget.Spend(1) {
			break
		}
	}
	al.noteStandIns()
}

// gatherWaiting returns nil for a queue where nobody waits.
func (al *allocator) gatherWaiting(queue int) *waitingQueue {
	q := &waitingQueue{queue: queue, usedCapacity: al.usedCapacity(queue)}
	for _, a := range al.queues[queue].askers() {
		if a.asksIn(al.partition) {
			q.apps = append(q.apps, a)
		}
	}
	for _, child := range al.queues[queue].children {
		if below := al.gatherWaiting(child); below != nil {
			q.children = append(q.children, below)
		}
	}
	if len(q.apps) == 0 && len(q.children) == 0 {
		return nil
	}
	slices.SortFunc(q.children, al.byNeed)
	return q
}

// usedCapacity is a queue's usage over its guarantee.
func (al *allocator) usedCapacity(queue int) float64 {
	share := &al.Queues[queue].Shares[al.partition]
	if !al.calculator.AnyPositive(share.Guaranteed) {
		return math.Inf(1)
	}
	return float64(al.calculator.Divide(al.Partitions[al.partition].Total, share.Used, share.Guaranteed))
}

// byNeed is the priority-utilization order: queues under their guarantees, then priority, then the least served.
func (al *allocator) byNeed(a, b *waitingQueue) int {
	// This is 0 under the guarantee, and 1 from there on.
	satisfied := func(q *waitingQueue) float64 { return math.Floor(min(q.usedCapacity, 1)) }
	return cmp.Or(
		cmp.Compare(satisfied(a), satisfied(b)),
		cmp.Compare(al.Queues[b.queue].Priority, al.Queues[a.queue].Priority),
		cmp.Compare(a.usedCapacity, b.usedCapacity),
		cmp.Compare(a.queue, b.queue),
	)
}

// serveQueue makes one grant at or below a queue. Room only shrinks, so whoever cannot be served is not tried again.
func (al *allocator) serveQueue(q *waitingQueue) (granted bool) {
	for len(q.children) > 0 {
		granted = al.serveQueue(q.children[0])
		if granted {
			al.reorderFirstChild(q)
			return true
		}
		q.children = q.children[1:]
	}
	for len(q.apps) > 0 {
		next := al.nextApp(q)
		granted = al.serveApp(q.apps[next])
		if granted {
			return true
		}
		// The app is usually near the front, so it is cheapest to close the gap from there.
		copy(q.apps[1:], q.apps[:next])
		q.apps = q.apps[1:]
	}
	return false
}

// reorderFirstChild moves the child that was just served to its new place among the others.
func (al *allocator) reorderFirstChild(q *waitingQueue) {
	first := q.children[0]
	others := q.children[1:]
	first.usedCapacity = al.usedCapacity(first.queue)
	at, _ := slices.BinarySearchFunc(others, first, al.byNeed)
	copy(q.children, others[:at])
	q.children[at] = first
}

// nextApp follows the leaf's ordering policy, but serves users under their limit first.
func (al *allocator) nextApp(q *waitingQueue) int {
	fair := al.Queues[q.queue].Fair
	best := -1
	bestAtLimit := true
	for i, a := range q.apps {
		al.env.Budget.Spend(1)
		atLimit := al.atUserLimit(a)
		if !fair && !atLimit {
			return i
		}
		firstUnderLimit := bestAtLimit && !atLimit
		fairer := best >= 0 && fair && atLimit == bestAtLimit && byFairness(a, q.apps[best]) < 0
		if best < 0 || firstUnderLimit || fairer {
			best = i
			bestAtLimit = atLimit
		}
	}
	return best
}

// atUserLimit is never true of a user who has a leaf alone.
func (al *allocator) atUserLimit(a *app) bool {
	if len(al.queues[a.leaf].users) < 2 {
		return false
	}
	used, userLimit := al.User(a.leaf, al.partition, a.User)
	return al.calculator.Compare(al.Cluster, used, userLimit) >= 0
}

// serveApp starts containers for the first of an app's asks that has room.
func (al *allocator) serveApp(a *app) (granted bool) {
	for _, k := range a.asks {
		if k.label != al.partition {
			continue
		}
		node, count := al.place(a, k, al.free)
		if count == 0 {
			continue
		}
		largestGrant := max(1, al.fitting(al.free, k.size)/grantsPerRoom)
		k.count = min(count, largestGrant)
		amount := k.size.Times(k.count)
		al.free = al.free.Sub(amount)
		al.start(a, k, node)
		if al.isStandIn(a) {
			al.toStandIns[a.leaf] = al.toStandIns[a.leaf].Add(amount)
		}
		return true
	}
	return false
}

func (al *allocator) noteStandIns() {
	for leaf := range al.Queues {
		if amount, got := al.toStandIns[leaf]; got {
			al.recorder.Note(nil, al.about(reason.RoomGivenToQueue, leaf, al.partition), nil, operand.Amount("amount", amount))
		}
	}
}

package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// schedulable is what a policy sees of a queue or an app. Hadoop: Schedulable.
type schedulable struct {
	// parent is a queue's parent, or an app's leaf.
	parent *queue
	// Either queue or attempt is set, to the one that this is a part of.
	queue   *queue
	attempt *attempt

	used, demand, min, share resource.Amount
	// marked is the part of used that is to be preempted.
	marked resource.Amount
	weight float32
	// startOrder orders attempts by their start. It is 0 for a queue.
	startOrder int

	memberShortcuts
}

// unmarkedUse is what the queue or app holds, less what is to be preempted.
func (m *schedulable) unmarkedUse() resource.Amount { return m.used.Sub(m.marked) }

// queue is a parent or a leaf. Hadoop: FSQueue.
type queue struct {
	schedulable
	path string
	conf *alloc.Queue
	// policy is that of conf, except after a reload in which Hadoop found fault with a policy.
	policy alloc.Policy
	// dominant is the calculator of drf.
	dominant calc.Calculator
	leaf     bool
	// dynamic says that the queue is neither declared nor built in.
	dynamic bool
	// children are in the order of the file, and listed are the same as Hadoop keeps them: in the order of their
	// creation or, before YARN-8436, as they were last sorted.
	children, listed []*queue
	// apps are a leaf's runnable attempts, in the order that they became so.
	apps []*attempt
	// runnable and nonRunnable count the attempts in and below the queue that maxRunningApps lets run, and does not.
	runnable, nonRunnable int

	queueShortcuts

	max, steadyShare, amUsed, reserved resource.Amount
	// mayLackFurther says that the cluster, or a child's minimum, may have none of a further resource.
	mayLackFurther bool
	// uncappedDemand is the demand before the maximum cuts it.
	uncappedDemand                                       resource.Amount
	hasZeroWeightChild, hasChildWithMin, hasChildWithMax bool
	amPreemption                                         alloc.Value[bool]

	leafClocks
	queueDecisions
	queueEntry
}

// size counts the children and apps that the queue's policy orders.
func (q *queue) size() int { return len(q.children) + len(q.apps) }

func (q *queue) empty() bool { return q.runnable+q.nonRunnable == 0 }

// active reports whether the queue has a runnable app. Only such a queue has an instantaneous share.
func (q *queue) active() bool { return q.runnable > 0 }

// belowMax is how much more the queue's own maximum allows.
func (q *queue) belowMax() resource.Amount { return q.max.Sub(q.used) }

// headroom is how much more the queue and all its ancestors may hold.
func (q *queue) headroom() resource.Amount {
	room := q.belowMax()
	for q = q.parent; q != nil; q = q.parent {
		room = room.MinEach(q.belowMax())
	}
	return room
}

// overShare reports whether the queue would be over its share even after its marked containers are gone, as its
// parent's policy sees it.
func (q *queue) overShare() bool { return !q.parent.calculator().Fits(q.unmarkedUse(), q.share) }

// allowsNoneOf reports whether the queue's maximum is 0 for a resource that a container needs.
func (q *queue) allowsNoneOf(size resource.Amount) bool {
	for _, kind := range resource.KindsOf(size) {
		if q.max.Get(kind) == 0 && size.Get(kind) > 0 {
			return true
		}
	}
	return false
}

package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// queue is one queue in one partition during a round. Hadoop: TempQueuePerPartition.
type queue struct {
	*Queue
	share            *Share
	index, partition int
	children         []*queue

	guaranteed, max, used        resource.Amount
	pending, pendingLessReserved resource.Amount

	untouchable, preemptable resource.Amount
	ideal, toBePreempted     resource.Amount
	// toTake is what a selector aims for: toBePreempted after the dead zone and the termination factor.
	toTake resource.Amount

	sharing     sharing
	asParent    pastSharing
	underServed bool
	// within is the sharing among a leaf's own apps, if there was one.
	within *intraQueueSharing
}

// cloneQueues copies the tree for each partition, as Hadoop's method of that name does.
func (r *round) cloneQueues() {
	partitions, queues := len(r.Partitions), len(r.Queues)
	r.trees = make([][]queue, partitions)
	r.underServed = make([][]*queue, partitions)
	r.owed = make([]string, partitions)
	r.leaves = make([][]*app, queues)
	r.queueMemory = slices.Grow(r.queueMemory[:0], partitions*queues)[:partitions*queues]
	for partition := range r.trees {
		tree := r.queueMemory[partition*queues:][:queues]
		for i := range tree {
			r.cloneQueue(&tree[i], i, partition)
		}
		linkChildren(tree)
		sumPending(tree)
		r.trees[partition] = tree
	}
}

// linkChildren cuts every queue's list of children from one slice.
func linkChildren(tree []queue) {
	counts := make([]int, len(tree))
	for i := 1; i < len(tree); i++ {
		counts[tree[i].Parent]++
	}
	room := make([]*queue, len(tree))
	for i := range tree {
		q := &tree[i]
		q.children = room[:0:counts[i]]
		room = room[counts[i]:]
		if i > 0 {
			tree[q.Parent].children = append(tree[q.Parent].children, q)
		}
	}
}

// sumPending gives each parent what its children have pending.
func sumPending(tree []queue) {
	for i := len(tree) - 1; i > 0; i-- {
		q := &tree[i]
		parent := &tree[q.Parent]
		parent.pending = parent.pending.Add(q.pending)
		parent.pendingLessReserved = parent.pendingLessReserved.Add(q.pendingLessReserved)
	}
}

func (r *round) cloneQueue(q *queue, index, partition int) {
	share := &r.Queues[index].Shares[partition]
	total := r.Partitions[partition].Total
	*q = queue{
		Queue: &r.Queues[index], share: share, index: index, partition: partition,
		guaranteed: share.Guaranteed, max: share.Max, used: share.Used,
	}
	if q.Leaf {
		q.pending = share.Pending
		q.pendingLessReserved = share.PendingLessReserved
	}
	if q.Leaf && !r.withinUserLimits.on && r.running.on {
		r.countAllPending(q)
	}
	if q.guaranteed.IsZero() {
		q.guaranteed = calc.Scale(total, float64(share.AbsCapacity))
	}
	if q.max.IsZero() {
		q.max = total
		if r.Partitions[partition].Exclusive {
			q.max = calc.Scale(total, float64(share.AbsMaxCapacity))
		}
	}
	if !r.exactUsage.on && r.running.on {
		r.roundUsage(q, total)
	}
}

// countAllPending brings back the time before YARN-3769, when no user's limit cut what a leaf had pending.
func (r *round) countAllPending(q *queue) {
	if r.calculator.Fits(q.share.AllPending, q.pending) {
		return
	}
	q.pending = q.share.AllPending
	q.pendingLessReserved = q.pending.Sub(q.share.Reserved).NonNegative()
	r.note(q, reason.PendingPastUserLimits, about{}, cite{r.withinUserLimits.Setting, q.UserLimitSetting},
		operand.Amount("pending", q.pending), operand.Amount("usable", q.share.Pending))
}

// roundUsage brings back the time before YARN-3849, when usage reached the policy as a float.
func (r *round) roundUsage(q *queue, total resource.Amount) {
	fraction := r.calculator.Divide(total, q.used, total)
	q.used = calc.Scale(total, float64(fraction))
	if r.calculator.Compare(total, q.used, q.share.Used) != 0 {
		r.note(q, reason.UsageRounded, about{}, cite{r.exactUsage.Setting}, operand.Amount("used", q.share.Used),
			operand.Amount("total", total), operand.Number("fraction", fraction), operand.Amount("seen", q.used))
	}
}

// computeExtras splits what each queue holds beyond its guarantee, children before parents.
// Hadoop: updatePreemptableExtras.
func (r *round) computeExtras() {
	for partition, tree := range r.trees {
		r.splitExtra(&tree[0], r.Partitions[partition].Total)
	}
}

func (r *round) splitExtra(q *queue, total resource.Amount) {
	var below resource.Amount
	for _, child := range q.children {
		r.splitExtra(child, total)
		below = below.Add(child.preemptable)
	}
	extra := q.used.Sub(q.guaranteed)
	if r.above(total, resource.Amount{}, extra) {
		extra = resource.Amount{}
	}
	switch {
	case len(q.children) == 0 && q.Flags.Preemption.Disabled:
		q.untouchable = extra
	case len(q.children) == 0:
		q.preemptable = extra
	default:
		if r.above(total, extra, below) {
			q.untouchable = extra.Sub(below)
		}
		if r.parentExtras.on {
			q.preemptable = r.calculator.Min(total, below, extra)
		}
	}
	r.noteExtra(q, total, extra, below)
}

func (r *round) noteExtra(q *queue, total, extra, below resource.Amount) {
	used := operand.Amount("used", q.used)
	guaranteed := operand.Amount("guaranteed", q.guaranteed)
	switch {
	case !r.positive(total, extra):
		r.note(q, reason.NoExtra, about{}, cite{q.share.CapacitySetting}, used, guaranteed)
	case len(q.children) == 0:
		code := reason.ExtraPreemptable
		if q.Flags.Preemption.Disabled {
			code = reason.ExtraUntouchable
		}
		r.note(q, code, about{}, cite{q.Flags.Preemption.Setting, q.share.CapacitySetting},
			used, guaranteed, operand.Amount("extra", extra))
	default:
		code := reason.ParentExtra
		if !r.parentExtras.on {
			code = reason.ParentExtraHidden
		}
		r.note(q, code, about{}, cite{r.parentExtras.Setting, q.share.CapacitySetting},
			used, guaranteed, operand.Amount("extra", extra), operand.Amount("children", below),
			operand.Amount("untouchable", q.untouchable), operand.Amount("preemptable", q.preemptable))
	}
}

package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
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
	underServed bool
	within      *contest
}

func (r *round) plantTrees() {
	r.trees, r.leaves = make([][]queue, len(r.Partitions)), make([][]app, len(r.Queues))
	r.underServed, r.owed = make([][]*queue, len(r.Partitions)), make([]string, len(r.Partitions))
	childCounts := make([]int, len(r.Queues))
	for i := 1; i < len(r.Queues); i++ {
		childCounts[r.Queues[i].Parent]++
	}
	size := len(r.Partitions) * len(r.Queues)
	r.ground = slices.Grow(r.ground[:0], size)[:size]
	clear(r.ground)
	for partition := range r.trees {
		tree, links := r.ground[partition*len(r.Queues):][:len(r.Queues)], make([]*queue, len(r.Queues))
		for i := range tree {
			q := &tree[i]
			r.plant(q, i, partition)
			q.children = cut(&links, childCounts[i], 0)[:0]
			if i > 0 {
				tree[q.Parent].children = append(tree[q.Parent].children, q)
			}
		}
		for i := len(tree) - 1; i > 0; i-- {
			q, parent := &tree[i], &tree[tree[i].Parent]
			parent.pending = parent.pending.Add(q.pending)
			parent.pendingLessReserved = parent.pendingLessReserved.Add(q.pendingLessReserved)
		}
		r.trees[partition] = tree
	}
}

func (r *round) plant(q *queue, index, partition int) {
	share, total := &r.Queues[index].Shares[partition], r.Partitions[partition].Total
	q.Queue, q.share, q.index, q.partition = &r.Queues[index], share, index, partition
	q.guaranteed, q.max, q.used = share.Guaranteed, share.Max, share.Used
	if q.Leaf {
		q.pending, q.pendingLessReserved = share.Pending, share.PendingLessReserved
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

// roundUsage brings back the time before YARN-3849, when usage reached the policy as a float.
func (r *round) roundUsage(q *queue, total resource.Amount) {
	fraction := r.calculator.Divide(total, q.used, total)
	q.used = calc.Scale(total, float64(fraction))
	if r.calculator.Compare(total, q.used, q.share.Used) != 0 {
		r.note(q, "usage-rounded", about{}, cite{r.exactUsage.Setting}, operand.Amount("used", q.share.Used),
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
	used, guaranteed := operand.Amount("used", q.used), operand.Amount("guaranteed", q.guaranteed)
	switch {
	case !r.positive(total, extra):
		r.note(q, "no-extra", about{}, cite{q.share.CapacitySetting}, used, guaranteed)
	case len(q.children) == 0:
		reason := "extra-preemptable"
		if q.Flags.Preemption.Disabled {
			reason = "extra-untouchable"
		}
		r.note(q, reason, about{}, cite{q.Flags.Preemption.Setting, q.share.CapacitySetting},
			used, guaranteed, operand.Amount("extra", extra))
	default:
		reason := "parent-extra"
		if !r.parentExtras.on {
			reason = "parent-extra-hidden"
		}
		r.note(q, reason, about{}, cite{r.parentExtras.Setting, q.share.CapacitySetting},
			used, guaranteed, operand.Amount("extra", extra), operand.Amount("children", below),
			operand.Amount("untouchable", q.untouchable), operand.Amount("preemptable", q.preemptable))
	}
}

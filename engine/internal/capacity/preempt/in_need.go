package preempt

import (
	"cmp"
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// servedWithoutGuarantee is how well served a queue without a guarantee counts as.
const servedWithoutGuarantee = math.MaxInt32

// byNeed puts the least served first. Priority decides only between queues on the same side of their guarantees.
func byNeed(a, b *queue) int {
	x, y := a.sharing.served, b.sharing.served
	if a.Priority != b.Priority {
		bothUnder := x < 1 && y < 1
		bothSatisfied := x >= 1 && y >= 1
		if bothUnder || bothSatisfied {
			return cmp.Compare(b.Priority, a.Priority)
		}
	}
	switch {
	case x < y:
		return -1
	case x > y:
		return 1
	case x == y:
		return 0
	}
	return cmp.Compare(-y, -x) // Java sorts NaN last, and Go first.
}

// queuesInNeed holds the queues that want more. It keeps running totals, where Hadoop adds them up again for every offer.
type queuesInNeed struct {
	priorityQueue[*queue]
	totals
}

// totals are sums over the queues in need.
type totals struct {
	guaranteed resource.Amount
	// withCapacity counts the queues that have a capacity.
	withCapacity int
	// withGuarantee counts, for each resource, those of them whose guarantee does not round to nothing.
	withGuarantee resource.Amount
}

func (n *queuesInNeed) size() int { return len(n.items) }

func (n *queuesInNeed) add(q *queue) {
	n.push(q)
	n.count(q, 1)
}

func (n *queuesInNeed) take() *queue {
	q := n.pop()
	n.count(q, -1)
	return q
}

func (t *totals) count(q *queue, sign int) {
	t.guaranteed = t.guaranteed.Add(q.guaranteed.Times(sign))
	if q.share.AbsCapacity == 0 {
		return
	}
	t.withCapacity += sign
	if q.guaranteed.Memory != 0 {
		t.withGuarantee.Memory += int64(sign)
	}
	if q.guaranteed.VCores != 0 {
		t.withGuarantee.VCores += int64(sign)
	}
	for kind := range q.guaranteed.Resources.All() {
		t.withGuarantee = t.withGuarantee.With(kind, t.withGuarantee.Get(kind)+int64(sign))
	}
}

// basis is what one resource of a pool is divided by.
type basis uint8

const (
	byGuarantee basis = iota
	byCapacity
	equally
)

// weights divides a pool among the queues in need. Hadoop: resetCapacity.
type weights struct {
	totals
	queues           int
	ignoreGuarantees bool
	// fallsBack is YARN-11073: guarantees that round to nothing give way to another basis.
	fallsBack bool
	// capacities is the sum of the queues' absolute capacities, or 0 if no resource is divided by them.
	capacities float32
}

// weigh returns the weights of the queues that are in need now.
func (n *queuesInNeed) weigh(c calc.Calculator, ignoreGuarantees, fallsBack bool) weights {
	w := weights{totals: n.totals, queues: n.size(), ignoreGuarantees: ignoreGuarantees, fallsBack: fallsBack}
	for _, kind := range c.Sees() {
		if w.basis(kind) == byCapacity {
			// A float32 sum depends on its order, so it cannot be kept running.
			for _, q := range n.items {
				w.capacities += q.share.AbsCapacity
			}
			break
		}
	}
	return w
}

func (w *weights) basis(kind resource.Kind) basis {
	switch {
	case w.ignoreGuarantees:
		return equally
	case !w.fallsBack:
		return byGuarantee
	case w.withCapacity == 0 || w.guaranteed.Get(kind) == 0:
		return equally
	case w.withGuarantee.Get(kind) < int64(w.withCapacity):
		return byCapacity
	}
	return byGuarantee
}

// of is a queue's part of one resource of the pool.
func (w *weights) of(q *queue, kind resource.Kind) float64 {
	switch w.basis(kind) {
	case byGuarantee:
		guarantee, total := q.guaranteed.Get(kind), w.guaranteed.Get(kind)
		return float64(calc.Fraction(guarantee, total))
	case byCapacity:
		return float64(q.share.AbsCapacity / w.capacities)
	default:
		return float64(1 / float32(w.queues))
	}
}

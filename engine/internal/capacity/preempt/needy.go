package preempt

import (
	"cmp"
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// unentitledRank is how well served a queue without a guarantee counts as.
const unentitledRank = math.MaxInt32

// byNeed puts the least served first. Priority decides only between queues on the same side of their guarantees.
func byNeed(a, b *queue) int {
	x, y := a.sharing.served, b.sharing.served
	if a.Priority != b.Priority && (x < 1 && y < 1 || x >= 1 && y >= 1) {
		return cmp.Compare(b.Priority, a.Priority)
	}
	return cmp.Compare(-y, -x) // Java sorts NaN last, and Go first.
}

// needy holds the queues that want more. It keeps running totals, where Hadoop adds them up again for every offer.
type needy struct {
	ranking[*queue]
	guaranteed resource.Amount
	// withFraction counts the queues that have a capacity. Of those, vanished counts by dimension the ones whose
	// guarantee rounds to nothing.
	withFraction int
	vanished     [2]int
}

func (n *needy) size() int { return len(n.items) }

func (n *needy) add(q *queue) {
	n.push(q)
	n.count(q, 1)
}

func (n *needy) take() *queue {
	q := n.pop()
	n.count(q, -1)
	return q
}

func (n *needy) count(q *queue, sign int) {
	n.guaranteed = n.guaranteed.Add(q.guaranteed.Times(sign))
	if q.share.AbsCapacity == 0 {
		return
	}
	n.withFraction += sign
	if q.guaranteed.Memory == 0 {
		n.vanished[0] += sign
	}
	if q.guaranteed.VCores == 0 {
		n.vanished[1] += sign
	}
}

type basis uint8

const (
	byGuarantee basis = iota
	byFraction
	byHead
)

// weights divides a pool among the queues in need. Hadoop: resetCapacity.
type weights struct {
	basis      [2]basis
	guaranteed resource.Amount
	fractions  float32
	heads      int
}

// weigh sets w for the queues that are in need now.
func (n *needy) weigh(w *weights, c calc.Calculator, evenly bool) {
	w.guaranteed, w.heads, w.fractions = n.guaranteed, n.size(), 0
	w.basis[0], w.basis[1] = n.basis(n.guaranteed.Memory, 0, evenly), n.basis(n.guaranteed.VCores, 1, evenly)
	if w.basis[0] == byFraction || w.basis[1] == byFraction && c == calc.Dominant {
		// A float32 sum depends on its order, so it cannot be kept running.
		for _, q := range n.items {
			w.fractions += q.share.AbsCapacity
		}
	}
}

func (n *needy) basis(total int64, dimension int, evenly bool) basis {
	switch {
	case evenly || n.withFraction == 0 || total == 0:
		return byHead
	case n.vanished[dimension] > 0:
		return byFraction
	}
	return byGuarantee
}

func (w *weights) of(q *queue) (memory, vcores float64) {
	return w.part(q, w.basis[0], q.guaranteed.Memory, w.guaranteed.Memory), w.part(q, w.basis[1], q.guaranteed.VCores, w.guaranteed.VCores)
}

func (w *weights) part(q *queue, by basis, guarantee, total int64) float64 {
	switch by {
	case byGuarantee:
		return float64(float32(guarantee) / float32(total))
	case byFraction:
		return float64(q.share.AbsCapacity / w.fractions)
	default:
		return float64(1 / float32(w.heads))
	}
}

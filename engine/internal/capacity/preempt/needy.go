package preempt

import (
	"cmp"
	"container/heap"
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// ranking is a binary heap. container/heap sifts as java.util.PriorityQueue does, so ties leave in Hadoop's order.
type ranking[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (h *ranking[T]) Len() int           { return len(h.items) }
func (h *ranking[T]) Less(i, j int) bool { return h.compare(h.items[i], h.items[j]) < 0 }
func (h *ranking[T]) Swap(i, j int)      { h.items[i], h.items[j] = h.items[j], h.items[i] }
func (h *ranking[T]) Push(item any)      { h.items = append(h.items, item.(T)) }

func (h *ranking[T]) Pop() any {
	last := h.items[len(h.items)-1]
	h.items = h.items[:len(h.items)-1]
	return last
}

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

func newNeedy(size int) *needy {
	return &needy{ranking: ranking[*queue]{make([]*queue, 0, size), byNeed}}
}

func (n *needy) add(q *queue) {
	heap.Push(&n.ranking, q)
	n.count(q, 1)
}

func (n *needy) take() *queue {
	q := heap.Pop(&n.ranking).(*queue)
	n.count(q, -1)
	return q
}

func (n *needy) count(q *queue, sign int) {
	n.guaranteed = n.guaranteed.Add(q.guaranteed.Times(sign))
	if q.share.AbsCapacity == 0 {
		return
	}
	n.withFraction += sign
	for dimension, guarantee := range components(q.guaranteed) {
		if guarantee == 0 {
			n.vanished[dimension] += sign
		}
	}
}

func components(a resource.Amount) [2]int64 { return [2]int64{a.Memory, a.VCores} }

type basis uint8

const (
	byGuarantee basis = iota
	byFraction
	byHead
)

// weights divides a pool among the queues in need. Hadoop: resetCapacity.
type weights struct {
	basis      [2]basis
	guaranteed [2]int64
	fractions  float32
	heads      int
}

func (n *needy) weights(c calc.Calculator, evenly bool) weights {
	w := weights{guaranteed: components(n.guaranteed), heads: n.Len()}
	for dimension, total := range w.guaranteed {
		switch {
		case evenly || n.withFraction == 0 || total == 0:
			w.basis[dimension] = byHead
		case n.vanished[dimension] > 0:
			w.basis[dimension] = byFraction
		}
	}
	if w.basis[0] == byFraction || w.basis[1] == byFraction && c == calc.Dominant {
		// A float32 sum depends on its order, so it cannot be kept running.
		for _, q := range n.items {
			w.fractions += q.share.AbsCapacity
		}
	}
	return w
}

func (w *weights) of(q *queue) (weight [2]float64) {
	for dimension, guarantee := range components(q.guaranteed) {
		switch w.basis[dimension] {
		case byGuarantee:
			weight[dimension] = float64(float32(guarantee) / float32(w.guaranteed[dimension]))
		case byFraction:
			weight[dimension] = float64(q.share.AbsCapacity / w.fractions)
		case byHead:
			weight[dimension] = float64(1 / float32(w.heads))
		}
	}
	return weight
}

package capacity

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// lineup keeps, for one partition, a parent's children in the order in which they are offered a node. Only children
// that want something stand in it, and a change moves only the child concerned.
type lineup struct {
	// As a parent: the line, which is rebuilt if it is not sorted.
	line   []*queue
	sorted bool
	// As a child: whether it stands in its parent's line, and by what.
	inLine bool
	rank   rank
}

// rank is a child's claim to a node. Hadoop: PriorityUtilizationQueueOrderingPolicy.
type rank struct {
	accessible, guaranteed bool
	priority               int
	use                    float32
	minimum                resource.Amount
	absolute               float32
	place                  int
}

func (q *queue) rankIn(p int) rank {
	sh := &q.shares[p]
	r := rank{accessible: sh.accessible, guaranteed: sh.absolute != 0, use: sh.usedCapacity, minimum: sh.minimum, place: q.place}
	if !r.guaranteed {
		r.use = sh.absoluteUsed
	}
	if q.parent.Ordering == config.PriorityUtilization {
		r.priority = q.Priority
	}
	if sh.minimum.IsZero() {
		r.absolute = min(sh.absolute, math.MaxFloat32)
		if math.IsNaN(float64(sh.absolute)) {
			r.absolute = math.MaxFloat32 // Java sorts NaN last.
		}
	}
	return r
}

func trueFirst(a bool) int {
	if a {
		return -1
	}
	return 1
}

func (a *rank) compare(b *rank) int {
	switch {
	case a.accessible != b.accessible:
		return trueFirst(a.accessible)
	case a.guaranteed != b.guaranteed:
		return trueFirst(a.guaranteed)
	case a.priority != b.priority && a.use < 1 == (b.use < 1):
		return trueFirst(a.priority > b.priority)
	case a.use != b.use:
		return trueFirst(a.use < b.use)
	}
	return cmp.Or(cmp.Compare(b.minimum.Memory, a.minimum.Memory), cmp.Compare(b.minimum.VCores, a.minimum.VCores),
		cmp.Compare(b.absolute, a.absolute), cmp.Compare(a.place, b.place))
}

func (s *Scheduler) wants(q *queue, p int) bool {
	return q.shares[p].pending.Memory > 0 || s.partitions[p].shared && q.shares[0].pending.Memory > 0
}

// line returns the children that want a partition's nodes, the most deserving first.
func (s *Scheduler) line(q *queue, p int) []*queue {
	sh := &q.shares[p]
	if sh.sorted {
		return sh.line
	}
	sh.line, sh.sorted = sh.line[:0], true
	for _, child := range q.children {
		own := &child.shares[p]
		if own.inLine, own.rank = s.wants(child, p), child.rankIn(p); own.inLine {
			sh.line = append(sh.line, child)
		}
	}
	slices.SortFunc(sh.line, func(a, b *queue) int { return a.shares[p].rank.compare(&b.shares[p].rank) })
	return sh.line
}

// lineUp moves a queue to where it now belongs in its parent's line.
func (s *Scheduler) lineUp(q *queue, p int) {
	if q.parent == nil || !q.parent.shares[p].sorted {
		return
	}
	own, line := &q.shares[p], &q.parent.shares[p].line
	search := func() int {
		i, _ := slices.BinarySearchFunc(*line, &own.rank, func(other *queue, r *rank) int { return other.shares[p].rank.compare(r) })
		return i
	}
	if own.inLine {
		i := search()
		*line = slices.Delete(*line, i, i+1)
	}
	if own.inLine = s.wants(q, p); own.inLine {
		own.rank = q.rankIn(p)
		*line = slices.Insert(*line, search(), q)
	}
}

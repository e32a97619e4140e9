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

func byPriority(a, b *app) int {
	if a.Priority != b.Priority {
		return trueFirst(a.Priority > b.Priority)
	}
	return cmp.Compare(a.id, b.id)
}

func byFairness(a, b *app) int {
	if a.magnitude != b.magnitude {
		return trueFirst(a.magnitude < b.magnitude)
	}
	return cmp.Compare(a.attempt, b.attempt)
}

func (q *queue) appOrder() func(a, b *app) int {
	if q.Ordering == config.Fair {
		return byFairness
	}
	return byPriority
}

func insert(apps []*app, a *app, order func(a, b *app) int) []*app {
	i, found := slices.BinarySearchFunc(apps, a, order)
	if found {
		return apps
	}
	return slices.Insert(apps, i, a)
}

func remove(apps []*app, a *app, order func(a, b *app) int) []*app {
	if i, found := slices.BinarySearchFunc(apps, a, order); found {
		return slices.Delete(apps, i, i+1)
	}
	return apps
}

// noteAsking keeps an app among its leaf's asking ones for as long as it is active and wants a container.
func (a *app) noteAsking() {
	q := a.queue
	if a.stage == active && a.wanted > 0 {
		q.asking = insert(q.asking, a, q.appOrder())
	} else {
		q.asking = remove(q.asking, a, q.appOrder())
	}
}

// noteMoved records that an app's place in a fair order must be worked out again.
func (a *app) noteMoved() {
	if q := a.queue; q.Ordering == config.Fair && !a.moved {
		a.moved, q.moved = true, append(q.moved, a)
	}
}

// reorder brings a fair order up to date. Like Hadoop's, it goes by what an app used when it was last noted as moved.
func (q *queue) reorder() {
	for _, a := range q.moved {
		if !a.moved || a.stage != active {
			a.moved = false
			continue
		}
		q.active, q.asking = remove(q.active, a, byFairness), remove(q.asking, a, byFairness)
		a.moved, a.orderedUsed, a.orderedDemand = false, a.Used.Memory, a.Used.Memory
		for i := range a.asks {
			a.orderedDemand += a.asks[i].group.Size.Memory * int64(a.asks[i].count)
		}
		a.weigh()
		q.active = insert(q.active, a, byFairness)
		a.noteAsking()
	}
	q.moved = q.moved[:0]
}

func (a *app) weigh() {
	if a.magnitude = float64(a.orderedUsed); a.queue.SizeBasedWeight && a.orderedUsed != 0 {
		a.magnitude /= math.Log1p(float64(a.orderedDemand)) / math.Ln2
	}
}

// reorderAll sorts the apps by a policy that may be new, which knows of no moves.
func (q *queue) reorderAll() {
	for _, a := range q.active {
		a.moved = false
		a.weigh()
	}
	slices.SortFunc(q.active, q.appOrder())
	slices.SortFunc(q.asking, q.appOrder())
}

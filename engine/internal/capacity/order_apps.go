package capacity

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
)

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

package capacity

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
)

// fairPlace is an app's place in a leaf with the fair ordering policy, which goes by memory alone.
type fairPlace struct {
	// moved says that the rest is out of date.
	moved            bool
	usedMB, demandMB int64
	// magnitude is what the apps are sorted by, the smallest first.
	magnitude float64
	// seniority breaks ties, the smallest first.
	seniority int
}

// byPriority is the order of FifoOrderingPolicy, and of the apps that wait to be activated.
func byPriority(a, b *app) int {
	if a.Priority != b.Priority {
		return trueFirst(a.Priority > b.Priority)
	}
	return cmp.Compare(a.id, b.id)
}

// byFairness is the order of FairOrderingPolicy.
func byFairness(a, b *app) int {
	// Before YARN-10428, the magnitude of such an app is 0 over 0, which is neither less nor more than another.
	tied := a.queue.OrderMayCycle && (a.fair.demandMB == 0 || b.fair.demandMB == 0)
	if a.fair.magnitude != b.fair.magnitude && !tied {
		return trueFirst(a.fair.magnitude < b.fair.magnitude)
	}
	return cmp.Compare(a.fair.seniority, b.fair.seniority)
}

func byAttempt(a, b *app) int { return cmp.Compare(a.attempt, b.attempt) }

func (q *queue) appOrder() func(a, b *app) int {
	if q.Ordering == config.Fair {
		return byFairness
	}
	return byPriority
}

// search finds where an app is in a sorted list, or where it belongs. An order that may cycle cannot be halved.
func search(apps []*app, a *app, order func(a, b *app) int) (i int, found bool) {
	if !a.queue.OrderMayCycle {
		return slices.BinarySearchFunc(apps, a, order)
	}
	if i := slices.Index(apps, a); i >= 0 {
		return i, true
	}
	for i < len(apps) && order(apps[i], a) < 0 {
		i++
	}
	return i, false
}

// insert adds an app to a sorted list, unless it is there.
func insert(apps []*app, a *app, order func(a, b *app) int) []*app {
	i, found := search(apps, a, order)
	if found {
		return apps
	}
	return slices.Insert(apps, i, a)
}

// remove takes an app from a sorted list, if it is there.
func remove(apps []*app, a *app, order func(a, b *app) int) []*app {
	if i, found := search(apps, a, order); found {
		return slices.Delete(apps, i, i+1)
	}
	return apps
}

// noteMoved records that an app's place in a fair order must be worked out again. Hadoop: entityRequiresReordering.
func (a *app) noteMoved() {
	q := a.queue
	if q.Ordering == config.Fair && !a.fair.moved {
		a.fair.moved = true
		q.moved = append(q.moved, a)
	}
}

// reorder brings a fair order up to date. Like Hadoop's, it looks only at the apps that were noted as moved.
func (q *queue) reorder() {
	for _, a := range q.moved {
		if a.fair.moved && a.stage == active {
			q.moveToFairPlace(a)
		}
		a.fair.moved = false
	}
	q.moved = q.moved[:0]
}

func (q *queue) moveToFairPlace(a *app) {
	q.active = remove(q.active, a, byFairness)
	a.fairPlaceWillChange()
	a.fair.usedMB = a.Used.Memory
	a.fair.demandMB = a.Used.Memory
	for i := range a.asks {
		a.fair.demandMB += a.asks[i].pending().Memory
	}
	a.updateMagnitude()
	q.active = insert(q.active, a, byFairness)
	a.noteAsking()
}

// updateMagnitude favours an app with a large demand if the leaf has size-based weight.
func (a *app) updateMagnitude() {
	a.fair.magnitude = float64(a.fair.usedMB)
	if a.queue.SizeBasedWeight && a.fair.usedMB != 0 {
		a.fair.magnitude /= math.Log1p(float64(a.fair.demandMB)) / math.Ln2
	}
}

// reorderAll sorts the apps by a policy that may be new, which knows of no moves.
func (q *queue) reorderAll() {
	for _, a := range q.active {
		a.fair.moved = false
		a.updateMagnitude()
	}
	slices.SortFunc(q.active, q.appOrder())
	q.appOrderChanged()
}

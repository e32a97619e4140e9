package fair

import (
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// drf on a cluster with more resources than memory and vcores. Hadoop: DominantResourceFairnessComparatorN.

// hasFurtherResources reports whether the cluster counts more than memory and vcores.
func (q *queue) hasFurtherResources() bool { return len(q.dominant.Sees()) > 2 }

// resourceUse is a member's use of one resource. Unlike the comparator for two resources, this one works in float32.
type resourceUse struct {
	ofCluster float32
	// ratio is the use for the member's minimum if it is needy, and otherwise the share of the cluster for its weight.
	ratio float32
}

// compareDRFOfMany puts the needy first, and then compares each member's resources from its most to its least used.
func (o ordering) compareDRFOfMany(a, b *schedulable, usedA, usedB resource.Amount) int {
	var roomA, roomB [2 + limit.ResourceTypes]resourceUse // These keep the lists off the heap.
	x, needyA := o.appendUses(roomA[:0], a, usedA)
	y, needyB := o.appendUses(roomB[:0], b, usedB)
	if needyA != needyB {
		return trueFirst(needyA, needyB)
	}
	for i := range x {
		if order := sign(float64(x[i].ratio - y[i].ratio)); order != 0 {
			return order
		}
	}
	return 0
}

// appendUses lists a member's resources, the most used first. It is needy if it is below its minimum in that one.
func (o ordering) appendUses(uses []resourceUse, m *schedulable, used resource.Amount) (sorted []resourceUse, needy bool) {
	kinds := o.parent.dominant.Sees()
	ratio := func(part, whole float32) float32 {
		if part == 0 && o.parent.size() > maxInconsistent {
			return 0 // Without 0/0, the comparison is consistent.
		}
		return part / whole
	}
	dominant := 0
	for i, kind := range kinds {
		uses = append(uses, resourceUse{ofCluster: ratio(float32(used.Get(kind)), float32(o.total.Get(kind)))})
		if uses[i].ofCluster > uses[dominant].ofCluster {
			dominant = i
		}
	}
	needy = used.Get(kinds[dominant]) < m.min.Get(kinds[dominant])
	for i, kind := range kinds {
		if needy {
			uses[i].ratio = ratio(float32(used.Get(kind)), float32(m.min.Get(kind)))
		} else {
			uses[i].ratio = ratio(uses[i].ofCluster, m.weight)
		}
	}
	sortMostUsedFirst(uses)
	return uses, needy
}

// sortMostUsedFirst is Java's sort of a short array. The way matters, because a resource that the cluster lacks is at
// 0/0, which ties with everything: Java finds the run that the array starts with, and inserts the rest by bisection.
func sortMostUsedFirst(uses []resourceUse) {
	goesBefore := func(a, b resourceUse) bool { return a.ofCluster > b.ofCluster }
	isReversed := goesBefore(uses[1], uses[0])
	run := 2
	for run < len(uses) && goesBefore(uses[run], uses[run-1]) == isReversed {
		run++
	}
	if isReversed {
		slices.Reverse(uses[:run])
	}
	for i := run; i < len(uses); i++ {
		next := uses[i]
		place := sort.Search(i, func(j int) bool { return goesBefore(next, uses[j]) })
		copy(uses[place+1:], uses[place:i])
		uses[place] = next
	}
}

package capacity

import (
	"cmp"
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// rank is a child's claim to a node. Hadoop: PriorityUtilizationQueueOrderingPolicy.
type rank struct {
	accessible, guaranteed bool
	priority               int
	use                    float32
	minimum                resource.Amount
	absolute               float32
	siblingIndex           int
	// tiesByResources says that a minimum is compared even with a sibling that has none.
	tiesByResources bool
}

func (s *state) rankOf(q *queue, p int) rank {
	share := &q.shares[p]
	r := rank{
		accessible: share.accessible, guaranteed: share.absolute != 0, use: share.usedCapacity,
		minimum: share.minimum, siblingIndex: q.siblingIndex, tiesByResources: s.has.TiesByResources.On,
	}
	if !r.guaranteed {
		r.use = share.absoluteUsed
	}
	if q.parent.Ordering == config.PriorityUtilization {
		r.priority = q.Priority
	}
	r.absolute = min(share.absolute, math.MaxFloat32)
	if math.IsNaN(float64(share.absolute)) {
		r.absolute = math.MaxFloat32 // Java sorts NaN last.
	}
	return r
}

// trueFirst orders two things that differ in a condition, given whether the first meets it.
func trueFirst(firstMeetsIt bool) int {
	if firstMeetsIt {
		return -1
	}
	return 1
}

func (a *rank) compare(b *rank) int {
	sameSideOfGuarantee := (a.use < 1) == (b.use < 1)
	switch {
	case a.accessible != b.accessible:
		return trueFirst(a.accessible)
	case a.guaranteed != b.guaranteed:
		return trueFirst(a.guaranteed)
	case a.priority != b.priority && sameSideOfGuarantee:
		return trueFirst(a.priority > b.priority)
	case a.use != b.use:
		return trueFirst(a.use < b.use)
	default:
		return cmp.Or(a.compareSize(b), cmp.Compare(a.siblingIndex, b.siblingIndex))
	}
}

// compareSize puts the queue with the larger guarantee first.
func (a *rank) compareSize(b *rank) int {
	either := !a.minimum.IsZero() || !b.minimum.IsZero()
	both := !a.minimum.IsZero() && !b.minimum.IsZero()
	if both || (either && a.tiesByResources) {
		return largerFirst(a.minimum, b.minimum)
	}
	return cmp.Compare(b.absolute, a.absolute)
}

// largerFirst goes by the first resource in which two amounts differ.
func largerFirst(a, b resource.Amount) int {
	for _, kind := range resource.KindsOf(a, b) {
		if order := cmp.Compare(b.Get(kind), a.Get(kind)); order != 0 {
			return order
		}
	}
	return 0
}

// wantsNodes reports whether a queue has requests that a partition's nodes could serve.
func (s *state) wantsNodes(q *queue, p int) bool {
	couldBorrow := s.partitions[p].nonExclusive && q.shares[0].hasPending()
	return q.shares[p].hasPending() || couldBorrow
}

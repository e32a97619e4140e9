package fair

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/treeset"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// The scheduling policies: how a queue orders its children or apps, and how it compares use with a share.

// calculator is how the queue's policy compares amounts.
func (q *queue) calculator() calc.Calculator {
	if q.policy == alloc.DRF {
		return q.dominant
	}
	return calc.MemoryOnly
}

// ordering compares the members of one queue. The one that comes first is served first, and preempted last.
type ordering struct {
	parent *queue
	// total is the size of the cluster.
	total   resource.Amount
	patches *patches
}

func (s *Scheduler) orderingOf(q *queue) ordering { return ordering{q, s.cluster.Total, &s.patches} }

// forService is the order in which members are offered a node.
func (o ordering) forService(a, b *schedulable) int {
	if o.parent.policy == alloc.Fair {
		if order := o.compareDemand(a, b); order != 0 {
			return order
		}
	}
	return o.compare(a, b, a.used, b.used)
}

// compareDemand puts a member that demands memory before one that does not. Before YARN-6964 that one had to demand
// nothing at all.
func (o ordering) compareDemand(a, b *schedulable) int {
	if !o.patches.eachResource.on && !a.demand.IsZero() && !b.demand.IsZero() {
		return 0
	}
	return trueFirst(a.demand.Memory != 0, b.demand.Memory != 0)
}

// forPreemption is the order whose last member gives up a container. It counts marked containers as gone.
func (o ordering) forPreemption(a, b *schedulable) int {
	return o.compare(a, b, a.unmarkedUse(), b.unmarkedUse())
}

func (o ordering) compare(a, b *schedulable, usedA, usedB resource.Amount) int {
	order := 0
	switch o.parent.policy {
	case alloc.Fair:
		order = compareFair(a, b, usedA.Memory, usedB.Memory)
	case alloc.DRF:
		if o.parent.hasFurtherResources() {
			order = o.compareDRFOfMany(a, b, usedA, usedB)
		} else {
			order = o.compareDRF(a, b, usedA, usedB)
		}
	case alloc.Priority:
		return compareByPriority(a, b)
	}
	if order != 0 {
		return order
	}
	return compareFIFO(a, b)
}

// compareFIFO is also the last word of every other policy. Queues tie on their path, not on their place in the file.
func compareFIFO(a, b *schedulable) int {
	if a.queue != nil {
		return strings.Compare(a.queue.path, b.queue.path)
	}
	return cmp.Compare(a.startOrder, b.startOrder)
}

func compareByPriority(a, b *schedulable) int {
	return cmp.Or(cmp.Compare(b.attempt.Priority, a.attempt.Priority), compareFIFO(a, b))
}

// compareFair sees memory alone. It puts the needy first, who are below their minimum, and then those who hold least
// for their weight. Hadoop: FairSharePolicy.FairShareComparator.
func compareFair(a, b *schedulable, usedA, usedB int64) int {
	minA := min(a.min.Memory, a.demand.Memory)
	minB := min(b.min.Memory, b.demand.Memory)
	needyA := usedA < minA
	needyB := usedB < minB
	if needyA != needyB {
		return trueFirst(needyA, needyB)
	}
	if needyA {
		if order := sign(float64(usedA)/float64(minA) - float64(usedB)/float64(minB)); order != 0 {
			return order
		}
	}
	if a.weight > 0 && b.weight > 0 {
		return sign(float64(usedA)/float64(a.weight) - float64(usedB)/float64(b.weight))
	}
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(usedA, usedB))
}

// compareDRF puts the needy first, and then compares the dominant resource and the other one. It is Hadoop's
// DominantResourceFairnessComparator2. With a third resource Hadoop uses another, which is in policy_many.go.
func (o ordering) compareDRF(a, b *schedulable, usedA, usedB resource.Amount) int {
	testedB := usedB
	if !o.patches.ownUsage.on {
		testedB = usedA
	}
	x := drfRatiosOf(a, usedA, usedA, o.total)
	y := drfRatiosOf(b, usedB, testedB, o.total)
	if o.parent.size() > maxInconsistent {
		x = x.withoutNaN()
		y = y.withoutNaN()
	}
	return cmp.Or(trueFirst(x.needy, y.needy), sign(x.dominant-y.dominant), sign(x.other-y.other))
}

// drfRatios is a member's use of two resources: for its minimum if it is needy, and otherwise for its weight.
type drfRatios struct {
	// needy says that the member is below its minimum in its dominant resource.
	needy           bool
	dominant, other float64
}

// drfRatiosOf holds tested against the minimum. That is the member's own use, except before YARN-11482.
func drfRatiosOf(m *schedulable, used, tested, total resource.Amount) drfRatios {
	type use struct{ used, tested, min, total float64 }
	dominant := use{float64(used.Memory), float64(tested.Memory), float64(m.min.Memory), float64(total.Memory)}
	other := use{float64(used.VCores), float64(tested.VCores), float64(m.min.VCores), float64(total.VCores)}
	if other.used/other.total > dominant.used/dominant.total {
		dominant, other = other, dominant
	}
	if dominant.tested < dominant.min {
		return drfRatios{needy: true, dominant: dominant.used / dominant.min, other: other.used / other.min}
	}
	weight := float64(m.weight)
	return drfRatios{dominant: dominant.used / dominant.total / weight, other: other.used / other.total / weight}
}

// withoutNaN reads 0/0 as 0, which makes the comparison consistent.
func (r drfRatios) withoutNaN() drfRatios {
	if math.IsNaN(r.dominant) {
		r.dominant = 0
	}
	if math.IsNaN(r.other) {
		r.other = 0
	}
	return r
}

// sign is 0 for NaN, as Java's (int) Math.signum is.
func sign(f float64) int { return trueFirst(f < 0, f > 0) }

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// maxInconsistent is the most members for which an inconsistent order is Hadoop's, since that takes a sort at each offer.
const maxInconsistent = 256

// hasInconsistentOrder reports whether q's comparisons may contradict each other. drf takes 0/0 as a tie with
// everything, and older releases have two more such faults.
func (s *Scheduler) hasInconsistentOrder(q *queue) bool {
	switch {
	case q.size() > maxInconsistent:
		return false
	case q.policy == alloc.DRF:
		return q.hasZeroWeightChild || q.mayLackFurther || s.hasZeroSizedRequest || q.hasChildWithMin && !s.ownUsage.on
	}
	return s.hasZeroSizedRequest && !s.eachResource.on
}

// sortForService sorts members of q. An inconsistent order depends on how they come, and on Java's TreeSet.
func (s *Scheduler) sortForService(q *queue, members []*schedulable) {
	s.spend(8 * len(members))
	order := s.orderingOf(q)
	if !s.hasInconsistentOrder(q) {
		slices.SortFunc(members, order.forService)
		return
	}
	unsorted := slices.Clone(members)
	compare := func(a, b int) int { return order.forService(unsorted[a], unsorted[b]) }
	for place, i := range treeset.Order(len(unsorted), compare) {
		members[place] = unsorted[i]
	}
}

// partOfCluster is the fraction of the cluster that an amount takes up, as a leaf's policy sees it.
func (s *Scheduler) partOfCluster(leaf *queue, a resource.Amount) float64 {
	if leaf.policy == alloc.DRF {
		return calc.DominantShare(s.cluster.Total, a)
	}
	return float64(a.Memory) / float64(max(s.cluster.Total.Memory, 1))
}

// isBelow reports whether used falls short of share, as a leaf's policy sees it. Hadoop: isUsageBelowShare.
func (s *Scheduler) isBelow(leaf *queue, used, share resource.Amount) bool {
	switch {
	case leaf.policy != alloc.DRF:
		return used.Memory < share.Memory
	case leaf.dominant.TakesNoShares(s.cluster.Total):
		// Without nodes there is no dominant resource, and Hadoop compares each.
		return used != share && used.FitsIn(share)
	}
	return s.partOfCluster(leaf, used) < s.partOfCluster(leaf, share)
}

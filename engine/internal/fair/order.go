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

// member is what a policy sees of a queue or an app. Hadoop: Schedulable.
type member struct {
	// parent is a queue's parent, or an app's leaf.
	parent *queue
	// Either queue or attempt is the member's owner.
	queue   *queue
	attempt *attempt

	used, demand, min, share resource.Amount
	// marked is the part of used that is to be preempted.
	marked resource.Amount
	weight float32
	// start orders attempts by their start; it is 0 for a queue.
	start int
	// linedUp is the epoch in which the member stands in its parent's line.
	linedUp int
}

// kept is what the member holds, less what is to be preempted.
func (m *member) kept() resource.Amount { return m.used.Sub(m.marked) }

// tieBreak is the last word of every order. Queues tie on their path, not on their place in the file.
func tieBreak(a, b *member) int {
	if a.queue != nil {
		return strings.Compare(a.queue.path, b.queue.path)
	}
	return cmp.Compare(a.start, b.start)
}

// servedFirst orders two members of q for allocation.
func (s *Scheduler) servedFirst(q *queue, a, b *member) int {
	if idleA, idleB := a.demand.Memory == 0, b.demand.Memory == 0; q.policy == alloc.Fair && idleA != idleB {
		return trueFirst(idleB, idleA)
	}
	return s.compare(q, a, b, a.used, b.used)
}

// sparedFirst orders two members of q for the descent to a victim, which takes the last. It counts usage net of marks.
func (s *Scheduler) sparedFirst(q *queue, a, b *member) int {
	return s.compare(q, a, b, a.kept(), b.kept())
}

func (s *Scheduler) compare(q *queue, a, b *member, usedA, usedB resource.Amount) int {
	order := 0
	switch q.policy {
	case alloc.Fair:
		order = compareFair(a, b, usedA.Memory, usedB.Memory)
	case alloc.DRF:
		x, y := dominance(a, usedA, s.cluster.Total), dominance(b, usedB, s.cluster.Total)
		if q.size() > maxInconsistent {
			x, y = x.ordered(), y.ordered()
		}
		order = cmp.Or(trueFirst(x.needy, y.needy), sign(x.first-y.first), sign(x.second-y.second))
	case alloc.Priority:
		order = cmp.Compare(b.attempt.Priority, a.attempt.Priority)
	}
	if order != 0 {
		return order
	}
	return tieBreak(a, b)
}

// compareFair puts those below their minimum first, then those who hold least for their weight.
func compareFair(a, b *member, usedA, usedB int64) int {
	minA, minB := min(a.min.Memory, a.demand.Memory), min(b.min.Memory, b.demand.Memory)
	switch needyA, needyB := usedA < minA, usedB < minB; {
	case needyA != needyB:
		return trueFirst(needyA, needyB)
	case needyA:
		if order := sign(float64(usedA)/float64(minA) - float64(usedB)/float64(minB)); order != 0 {
			return order
		}
	}
	if a.weight > 0 && b.weight > 0 {
		return sign(float64(usedA)/float64(a.weight) - float64(usedB)/float64(b.weight))
	}
	return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(usedA, usedB))
}

// drfKey is a member's use of its dominant resource, then of the other: for its minimum if it is below that, and
// otherwise for its weight.
type drfKey struct {
	needy         bool
	first, second float64
}

func dominance(m *member, used, total resource.Amount) drfKey {
	memory, vcores := float64(used.Memory)/float64(total.Memory), float64(used.VCores)/float64(total.VCores)
	byVCores := vcores > memory
	needy := byVCores && used.VCores < m.min.VCores || !byVCores && used.Memory < m.min.Memory
	if needy {
		memory, vcores = float64(used.Memory)/float64(m.min.Memory), float64(used.VCores)/float64(m.min.VCores)
	} else {
		memory, vcores = memory/float64(m.weight), vcores/float64(m.weight)
	}
	if byVCores {
		return drfKey{needy, vcores, memory}
	}
	return drfKey{needy, memory, vcores}
}

// ordered reads 0/0 as 0, which makes the comparison consistent.
func (k drfKey) ordered() drfKey {
	if math.IsNaN(k.first) {
		k.first = 0
	}
	if math.IsNaN(k.second) {
		k.second = 0
	}
	return k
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

// maxInconsistent is the most members for which an inconsistent order is Hadoop's: it takes a sort at each offer.
const maxInconsistent = 256

// inconsistent reports whether q's order may meet 0/0, which drf takes as a tie with everything.
func (s *Scheduler) inconsistent(q *queue) bool {
	return q.policy == alloc.DRF && q.size() <= maxInconsistent && (q.weightless || s.hollowContainers)
}

// sortMembers puts members of q in the order of service. An inconsistent order depends on how they come.
func (s *Scheduler) sortMembers(q *queue, members []*member) {
	s.spend(8 * len(members))
	if !s.inconsistent(q) {
		slices.SortFunc(members, func(a, b *member) int { return s.servedFirst(q, a, b) })
		return
	}
	arrived := slices.Clone(members)
	for i, j := range treeset.Order(len(arrived), func(a, b int) int { return s.servedFirst(q, arrived[a], arrived[b]) }) {
		members[i] = arrived[j]
	}
}

func (q *queue) calculator() calc.Calculator {
	if q.policy == alloc.DRF {
		return calc.Dominant
	}
	return calc.MemoryOnly
}

// level is the part of the cluster that an amount takes up, as a leaf's policy sees it.
func (s *Scheduler) level(leaf *queue, a resource.Amount) float64 {
	if leaf.policy == alloc.DRF {
		return calc.DominantShare(s.cluster.Total, a)
	}
	return float64(a.Memory) / float64(max(s.cluster.Total.Memory, 1))
}

// below reports whether used falls short of share. Hadoop: FSAppAttempt.isUsageBelowShare.
func (s *Scheduler) below(leaf *queue, used, share resource.Amount) bool {
	if leaf.policy != alloc.DRF {
		return used.Memory < share.Memory
	}
	if s.cluster.Total.IsZero() { // Without nodes there is no dominant resource, and Hadoop compares each.
		return used != share && used.FitsIn(share)
	}
	return s.level(leaf, used) < s.level(leaf, share)
}

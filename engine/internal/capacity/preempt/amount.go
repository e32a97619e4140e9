package preempt

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// computeAmounts turns ideal shares into what each queue should lose, and what to take from each leaf now.
func (r *round) computeAmounts(p pass) {
	for partition, tree := range r.trees {
		var widestGap resource.Amount
		r.owed[partition] = ""
		for i := range tree {
			q := &tree[i]
			if len(q.children) > 0 {
				r.computeExcesses(q, p)
			}
			if !q.Leaf {
				continue
			}
			r.computeToTake(q, p)
			// A leaf that is short of one resource may be over its share of the other, and then it gives.
			if !q.toBePreempted.IsZero() {
				continue
			}
			if gap := q.ideal.Sub(q.used); r.above(r.Cluster, gap, widestGap) {
				widestGap = gap
				r.owed[partition] = q.Path
			}
		}
	}
}

// computeExcesses sets toBePreempted for a parent's children, scaled so that together they fit the allowance.
func (r *round) computeExcesses(parent *queue, p pass) {
	whole := parent.ideal
	var needed resource.Amount
	for _, q := range parent.children {
		if r.above(whole, q.used, q.ideal) {
			needed = needed.Add(q.used.Sub(q.ideal))
		}
	}
	scale := float32(1)
	scaled := r.above(whole, needed, r.allowance)
	if scaled {
		scale = r.calculator.Divide(whole, r.allowance, needed)
	}
	for _, q := range parent.children {
		wantedOfGuarantee := r.calculator.Min(whole, q.used.Add(q.pending), q.guaranteed)
		keep := r.calculator.Max(whole, wantedOfGuarantee, q.ideal)
		if !r.above(whole, q.used, keep) {
			q.toBePreempted = resource.Amount{}
			r.noteNoExcess(q, p, whole, keep)
			continue
		}
		q.toBePreempted = calc.Scale(q.used.Sub(keep), float64(scale))
		used := operand.Amount("used", q.used)
		kept := operand.Amount("keep", keep)
		result := operand.Amount("toBePreempted", q.toBePreempted)
		when := operand.Text("when", p.when)
		if scaled {
			r.noteOrder(whole, q, reason.OverIdealScaled, about{}, cite{r.perRound.Setting, q.share.CapacitySetting}, used, kept, result,
				operand.Amount("needed", needed), operand.Amount("allowance", r.allowance), operand.Number("scale", scale), when)
		} else {
			r.noteOrder(whole, q, reason.OverIdeal, about{}, cite{q.share.CapacitySetting}, used, kept, result, when)
		}
	}
}

func (r *round) noteNoExcess(q *queue, p pass, whole, keep resource.Amount) {
	used := operand.Amount("used", q.used)
	when := operand.Text("when", p.when)
	switch {
	case r.above(whole, q.ideal, q.used) && r.positive(whole, q.pending):
		r.noteOrder(whole, q, reason.BelowIdeal, about{}, cite{q.share.CapacitySetting}, used, operand.Amount("ideal", q.ideal), when)
	case !r.above(whole, q.used, q.guaranteed):
		r.noteOrder(whole, q, reason.WithinGuarantee, about{}, cite{q.share.CapacitySetting},
			used, operand.Amount("guaranteed", q.guaranteed), when)
	case q.Flags.Preemption.Disabled && q.Leaf:
		// computeToTake gives the reason.
	default:
		r.noteOrder(whole, q, reason.WithinIdeal, about{}, cite{q.share.CapacitySetting, r.balance.Setting},
			used, operand.Amount("ideal", keep), operand.Amount("guaranteed", q.guaranteed), when)
	}
}

// computeToTake applies the dead zone and the termination factor to a leaf.
// Hadoop: calculateResToObtainByPartitionForLeafQueues.
func (r *round) computeToTake(q *queue, p pass) {
	q.toTake = resource.Amount{}
	used := operand.Amount("used", q.used)
	guaranteed := operand.Amount("guaranteed", q.guaranteed)
	excess := operand.Amount("toBePreempted", q.toBePreempted)
	when := operand.Text("when", p.when)
	if q.Flags.Preemption.Disabled {
		if r.above(r.Cluster, q.used, q.guaranteed) {
			r.noteOrder(r.Cluster, q, reason.PreemptionDisabled, about{}, cite{q.Flags.Preemption.Setting}, used, guaranteed)
		}
		return
	}
	hasExcess := r.positive(r.Cluster, q.toBePreempted)
	edge := calc.Scale(q.guaranteed, 1+r.deadZone.by)
	if !r.above(r.Cluster, q.used, edge) {
		if hasExcess {
			r.noteOrder(r.Cluster, q, reason.DeadZone, about{}, cite{r.deadZone.Setting, q.share.CapacitySetting},
				used, guaranteed, operand.Number("fraction", r.deadZone.by), operand.Amount("edge", edge), excess, when)
		}
		return
	}
	r.pastDeadZone = true
	// Room for a reservation is of use only if it comes all at once. That rule had no effect before YARN-8292.
	allAtOnce := p.countsReservations && r.byEachResource.on
	termination := r.termination
	q.toTake = q.toBePreempted
	switch {
	case allAtOnce:
		termination = factor{by: 1}
	case !r.terminationRounding.on:
		q.toTake = calc.Scale(q.toBePreempted, termination.by)
	case hasExcess:
		q.toTake = r.calculator.ScaleUp(q.toBePreempted, termination.by, calc.Unit)
	}
	if !hasExcess {
		return
	}
	// A queue may be over its share of one resource and under that of another, of which nothing is then to be taken.
	excess = operand.Amount("toBePreempted", q.toBePreempted.NonNegative())
	toTake := operand.Amount("toTake", q.toTake.NonNegative())
	code := reason.ToTake
	if !r.positive(r.Cluster, q.toTake) {
		code = reason.LeftToFinish
	}
	r.noteOrder(r.Cluster, q, code, about{}, cite{termination.Setting, r.deadZone.Setting, q.share.CapacitySetting, r.terminationRounding.ifNotable()},
		used, operand.Amount("edge", edge), excess, operand.Number("factor", termination.by), toTake, when)
}

// discountPicks lowers the amounts to take by what earlier selectors have picked.
// Hadoop: deductPreemptableResourcesBasedSelectedCandidates.
func (r *round) discountPicks() {
	sizes := map[*queue]resource.Amount{}
	for _, p := range r.listedPicks() {
		q := r.queueOf(p.run)
		if size, seen := sizes[q]; seen && size != p.run.Size {
			r.unlikePicks = true
		}
		sizes[q] = p.run.Size
		total := r.Partitions[q.partition].Total
		q.toTake = r.calculator.Max(total, r.discount(total, q.toTake, p), resource.Amount{})
		if q.within != nil {
			// Hadoop discounts every app of the queue, whichever of them the pick belongs to.
			r.env.Budget.Spend(len(q.within.donors))
			for _, donor := range q.within.donors {
				donor.toTake = r.discount(total, donor.toTake, p)
			}
		}
	}
}

// discount subtracts containers only while the amount is strictly the larger, so a later selector may take one more.
func (r *round) discount(total, amount resource.Amount, p pick) resource.Amount {
	size := p.run.Size
	n := r.countWhile(p.ids.Count, func(i int) bool { return r.above(total, amount.Sub(size.Times(i)), size) })
	return amount.Sub(size.Times(n))
}

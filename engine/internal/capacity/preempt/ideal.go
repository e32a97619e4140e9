package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// pass is one computation of ideal shares. The selectors that compare queues each make their own.
type pass struct {
	// when tells this pass's decisions from those of the main one, where it is empty.
	when string
	// balancing lets a leaf's share grow past both its guarantee and its usage.
	balancing          bool
	countsReservations bool
	// grace is how long its picks wait before they are killed.
	grace *delay
}

// sharing is a queue's progress while its parent's share is handed out.
type sharing struct {
	start  resource.Amount
	offers int
	// served is ideal over guaranteed, which orders the queues in need.
	served float64
}

const (
	// Among one parent's children the first offers are recorded one by one, and later ones only counted. A tree of
	// more than smallTree queues lists fewer.
	mostListedOffers   = 24
	fewestListedOffers = 3
	smallTree          = 200

	// offerWork is what one offer costs the budget.
	offerWork = 20
)

// computeIdeals gives every queue its ideal share, and every leaf the amount to take from it.
// Hadoop: PreemptableResourceCalculator.computeIdealAllocation.
func (r *round) computeIdeals(p pass) {
	for _, tree := range r.trees {
		root := &tree[0]
		root.ideal = root.guaranteed
		r.note(root, reason.RootIdeal, about{}, cite{}, operand.Amount("ideal", root.ideal), operand.Text("when", p.when))
		for i := range tree {
			if parent := &tree[i]; len(parent.children) > 0 {
				r.shareOutUnlessKnown(parent, p)
			}
		}
	}
	r.computeAmounts(p)
}

// distribution is the sharing of one parent's ideal share among its children.
type distribution struct {
	*round
	pass
	parent *queue
	// whole is the parent's ideal share: the dominant calculator takes shares of it, not of the cluster.
	whole resource.Amount
	// rounds and offers count those made so far. Only the first listed offers are recorded.
	rounds, offers, listed int
}

// shareOut serves the children that have a guarantee first. Those without share what is left equally.
func (r *round) shareOut(parent *queue, p pass) {
	d := distribution{round: r, pass: p, parent: parent, whole: parent.ideal, listed: mostListedOffers}
	if len(r.Queues) > smallTree {
		d.listed = fewestListedOffers
	}
	entitled := parent.children
	var unentitled []*queue
	hasGuarantee := func(q *queue) bool { return r.positive(d.whole, q.guaranteed) }
	lacksGuarantee := func(q *queue) bool { return !hasGuarantee(q) }
	if slices.ContainsFunc(entitled, lacksGuarantee) {
		entitled = slices.DeleteFunc(slices.Clone(parent.children), lacksGuarantee)
		unentitled = slices.DeleteFunc(slices.Clone(parent.children), hasGuarantee)
	}
	left := d.fill(entitled, d.whole, false)
	reached := len(unentitled) > 0 && r.positive(d.whole, left)
	// What Hadoop takes to be left depends on who had the first offer.
	if len(unentitled) > 0 {
		d.tieMattered = d.tieMattered || d.tiedInNeed
		parent.asParent.orderCounts = true
	}
	if reached {
		d.fill(unentitled, left, true)
	}
	for _, q := range parent.children {
		if reached || hasGuarantee(q) {
			d.noteIdeal(q)
		} else {
			// The ideal share stays what an earlier pass made it.
			r.note(q, reason.IdealUnentitled, about{}, cite{q.share.CapacitySetting},
				operand.Amount("ideal", q.ideal), operand.Text("parent", parent.Path), operand.Text("when", p.when))
		}
	}
}

// fill starts each queue at what it may keep, then offers the rest to the least served, over and over.
// It returns what Hadoop takes to be left, which since YARN-8292 is what was left after the very first offer.
// Hadoop: computeFixpointAllocation.
func (d *distribution) fill(queues []*queue, unassigned resource.Amount, ignoreGuarantees bool) resource.Amount {
	waiting := &queuesInNeed{priorityQueue: priorityQueue[*queue]{d.inNeed[:0], byNeed}}
	for _, q := range inChanceOrder(d.round, queues) {
		q.ideal = q.used
		if d.above(d.whole, q.used, q.guaranteed) {
			q.ideal = d.minimum(q.guaranteed, q.used).Add(q.untouchable)
		}
		q.sharing = sharing{start: q.ideal}
		unassigned = unassigned.Sub(q.ideal)
		if d.above(d.whole, q.used.Add(q.pending), q.ideal) {
			d.addInNeed(waiting, q)
		}
	}
	reported := unassigned
	for first := true; waiting.size() > 0 && d.positive(d.whole, unassigned); first = false {
		if !d.spend(offerWork) {
			break
		}
		if !d.byEachResource.on {
			unassigned = d.offerWhole(waiting, unassigned, ignoreGuarantees)
			reported = unassigned
			continue
		}
		pool := unassigned
		var firstAccepted resource.Amount
		unassigned, firstAccepted = d.offerToLeastServed(waiting, pool, ignoreGuarantees)
		if first {
			reported = pool.Sub(firstAccepted)
		}
	}
	d.tiedInNeed = d.tiedInNeed || waiting.size() > 1
	for waiting.size() > 0 {
		d.listUnderServed(waiting.take())
	}
	d.inNeed = waiting.items
	return reported
}

// offerToLeastServed offers each of the queues that are most in need its part of the pool. One that takes something
// stays in need. It returns what is left of the pool, and what the first of them took.
func (d *distribution) offerToLeastServed(waiting *queuesInNeed, pool resource.Amount, ignoreGuarantees bool) (left, firstAccepted resource.Amount) {
	weights := d.startOffers(waiting, ignoreGuarantees)
	left = pool
	var parts resource.Amount
	for i, q := range d.tied {
		part := d.partOf(q, pool, &weights)
		parts = parts.Add(part)
		if !d.calculator.AnyPositive(left) {
			d.tieMattered = true
			continue
		}
		offered := part.MinEach(left)
		if offered != part.MinEach(pool) {
			d.tieMattered = true // Those tied with it have left less than its part.
		}
		accepted := d.accept(q, offered)
		if d.positive(d.whole, accepted) {
			d.noteOffer(q, pool, &weights, offered, accepted)
			d.addInNeed(waiting, q)
		}
		if i == 0 {
			firstAccepted = accepted
		}
		left = left.Sub(accepted).NonNegative()
	}
	d.watchTies(&weights, parts, pool)
	return left, firstAccepted
}

// startOffers starts a round of offers: it weighs the queues in need, and moves the least served of them to d.tied.
func (d *distribution) startOffers(waiting *queuesInNeed, ignoreGuarantees bool) weights {
	d.rounds++
	weights := waiting.weigh(d.calculator, ignoreGuarantees, d.tinyQueueShares.on)
	d.tied = d.leastServed(waiting, d.tied[:0])
	d.spend(len(d.tied) * offerWork)
	return weights
}

func (d *distribution) partOf(q *queue, pool resource.Amount, w *weights) resource.Amount {
	return d.calculator.ScaleEachUp(pool, func(kind resource.Kind) float64 { return w.of(q, kind) })
}

// minimum is the smaller of each resource, or before YARN-8292 the smaller amount whole.
func (d *distribution) minimum(a, b resource.Amount) resource.Amount {
	if d.byEachResource.on {
		return a.MinEach(b)
	}
	return d.calculator.Min(d.whole, a, b)
}

func (d *distribution) addInNeed(waiting *queuesInNeed, q *queue) {
	q.sharing.served = servedWithoutGuarantee
	if d.positive(d.whole, q.guaranteed) {
		q.sharing.served = float64(d.calculator.Divide(d.whole, q.ideal, q.guaranteed))
	}
	waiting.add(q)
}

// leastServed removes the first queue in need and those tied with it.
func (d *distribution) leastServed(waiting *queuesInNeed, tied []*queue) []*queue {
	for {
		q := waiting.take()
		tied = append(tied, q)
		d.listUnderServed(q)
		if waiting.size() == 0 {
			return tied
		}
		if next := waiting.items[0]; byNeed(q, next) < 0 {
			d.listUnderServed(next)
			return tied
		}
	}
}

func (r *round) listUnderServed(q *queue) {
	if !q.underServed {
		q.underServed = true
		r.underServed[q.partition] = append(r.underServed[q.partition], q)
	}
}

// accept adds to a queue's ideal share as much of an offer as it wants and may have. Hadoop: TempQueuePerPartition.offer.
func (d *distribution) accept(q *queue, offered resource.Amount) resource.Amount {
	c := d.calculator
	belowMax := q.max.Sub(q.ideal).NonNegative()
	wanted := d.demand(q).Sub(q.ideal)
	accepted := d.minimum(belowMax, c.Min(d.whole, offered, wanted))
	if ceiling, capped := d.ceiling(q); capped {
		belowCeiling := c.Max(d.whole, ceiling.Sub(q.ideal), resource.Amount{})
		accepted = c.Min(d.whole, accepted, belowCeiling)
	}
	if d.byEachResource.on {
		accepted = accepted.NonNegative().MinEach(offered)
	}
	q.ideal = q.ideal.Add(accepted)
	q.sharing.offers++
	d.offers++
	return accepted
}

func (d *distribution) noteOffer(q *queue, pool resource.Amount, weights *weights, offered, accepted resource.Amount) {
	if d.offers > d.listed {
		return
	}
	code := reason.IdealOffer
	if !d.byEachResource.on {
		code = reason.IdealOfferUncut
	}
	d.note(q, code, about{}, cite{q.share.CapacitySetting, d.byEachResource.ifNotable(), d.tinyQueueShares.ifNotable()},
		operand.Number("round", d.rounds), operand.Amount("pool", pool),
		operand.Number("weight", weights.of(q, resource.Memory)), operand.Amount("offered", offered),
		operand.Amount("accepted", accepted), operand.Amount("ideal", q.ideal), operand.Text("when", d.when))
}

// spend charges the budget, and reports whether the run may go on.
func (d *distribution) spend(work int) bool {
	d.parent.asParent.work += work
	return d.env.Budget.Spend(work)
}

func (d *distribution) demand(q *queue) resource.Amount {
	if d.countsReservations {
		return q.used.Add(q.pending)
	}
	return q.used.Add(q.pendingLessReserved)
}

// ceiling is where a leaf's share stops unless the pass is balancing.
func (d *distribution) ceiling(q *queue) (ceiling resource.Amount, applies bool) {
	return d.calculator.Max(d.whole, q.used, q.guaranteed), !d.balancing && len(q.children) == 0
}

// noteIdeal records a queue's share with the bound that stopped its growth.
func (d *distribution) noteIdeal(q *queue) {
	code := reason.IdealNothingLeft
	bound := d.demand(q)
	var cause *report.Setting
	ceiling, capped := d.ceiling(q)
	switch {
	case !d.above(d.whole, bound, q.ideal):
		code = reason.IdealMeetsDemand
	case !d.above(d.whole, q.max, q.ideal):
		code = reason.IdealAtMaximum
		bound = q.max
		cause = q.share.MaxSetting
	case capped && !d.above(d.whole, ceiling, q.ideal):
		code = reason.IdealNotBalanced
		bound = ceiling
		cause = d.balance.Setting
	default:
		d.noteNoOffer(q)
	}
	d.noteOrder(d.whole, q, code, about{}, cite{cause, q.share.CapacitySetting},
		operand.Amount("start", q.sharing.start), operand.Number("offers", q.sharing.offers),
		operand.Amount("ideal", q.ideal), operand.Amount("bound", bound), operand.Text("when", d.when))
}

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
				r.shareOut(parent, p)
			}
		}
	}
	r.computeAmounts(p)
}

// handout is the sharing of one parent's ideal share among its children.
type handout struct {
	*round
	pass
	parent *queue
	// whole is the parent's ideal share: the dominant calculator takes shares of it, not of the cluster.
	whole                  resource.Amount
	rounds, offers, listed int
}

func (r *round) shareOut(parent *queue, p pass) {
	h := handout{round: r, pass: p, parent: parent, whole: parent.ideal, listed: mostListedOffers}
	if len(r.Queues) > smallTree {
		h.listed = fewestListedOffers
	}
	entitled := parent.children
	var unentitled []*queue
	hasGuarantee := func(q *queue) bool { return r.positive(h.whole, q.guaranteed) }
	lacksGuarantee := func(q *queue) bool { return !hasGuarantee(q) }
	if slices.ContainsFunc(entitled, lacksGuarantee) {
		entitled = slices.DeleteFunc(slices.Clone(parent.children), lacksGuarantee)
		unentitled = slices.DeleteFunc(slices.Clone(parent.children), hasGuarantee)
	}
	left := h.fill(entitled, h.whole, false)
	reached := len(unentitled) > 0 && r.positive(h.whole, left)
	// What Hadoop takes to be left depends on who had the first offer.
	if len(unentitled) > 0 && h.tiedInNeed {
		h.tieMattered = true
	}
	if reached {
		h.fill(unentitled, left, true)
	}
	for _, q := range parent.children {
		if reached || hasGuarantee(q) {
			h.noteIdeal(q)
		} else {
			// The ideal share stays what an earlier pass made it.
			r.note(q, reason.IdealUnentitled, about{}, cite{q.share.CapacitySetting},
				operand.Amount("ideal", q.ideal), operand.Text("parent", parent.Path), operand.Text("when", p.when))
		}
	}
}

// fill starts each queue at what it may keep, then offers the rest to the least served, over and over.
// It returns what Hadoop takes to be left, which is what was left after the very first offer.
// Hadoop: computeFixpointAllocation.
func (h *handout) fill(queues []*queue, unassigned resource.Amount, ignoreGuarantees bool) resource.Amount {
	waiting := &needy{priorityQueue: priorityQueue[*queue]{h.inNeed[:0], byNeed}}
	for _, q := range inChanceOrder(h.round, queues) {
		q.ideal = q.used
		if h.above(h.whole, q.used, q.guaranteed) {
			q.ideal = q.guaranteed.MinEach(q.used).Add(q.untouchable)
		}
		q.sharing = sharing{start: q.ideal}
		unassigned = unassigned.Sub(q.ideal)
		if h.above(h.whole, q.used.Add(q.pending), q.ideal) {
			h.enlist(waiting, q)
		}
	}
	reported := unassigned
	firstOffer := h.offers + 1
	for waiting.size() > 0 && h.positive(h.whole, unassigned) && h.env.Budget.Spend(offerWork) {
		h.rounds++
		weights := waiting.weigh(h.calculator, ignoreGuarantees)
		pool := unassigned
		h.tied = h.leastServed(waiting, h.tied[:0])
		h.tiedInNeed = h.tiedInNeed || len(h.tied) > 1
		h.tieMattered = h.tieMattered || weights.capacities != 0 // A float32 sum depends on its order.
		for _, q := range h.tied {
			if !h.calculator.AnyPositive(unassigned) {
				h.tieMattered = true
				break
			}
			accepted := h.offer(q, pool, &weights, unassigned)
			if h.positive(h.whole, accepted) {
				h.enlist(waiting, q)
			}
			if h.offers == firstOffer {
				reported = unassigned.Sub(accepted)
			}
			unassigned = unassigned.Sub(accepted).NonNegative()
		}
		h.env.Budget.Spend(len(h.tied) * offerWork)
	}
	h.tiedInNeed = h.tiedInNeed || waiting.size() > 1
	for waiting.size() > 0 {
		h.listUnderServed(waiting.take())
	}
	h.inNeed = waiting.items
	return reported
}

func (h *handout) enlist(waiting *needy, q *queue) {
	q.sharing.served = servedWithoutGuarantee
	if h.positive(h.whole, q.guaranteed) {
		q.sharing.served = float64(h.calculator.Divide(h.whole, q.ideal, q.guaranteed))
	}
	waiting.add(q)
}

// leastServed removes the first queue in need and those tied with it.
func (h *handout) leastServed(waiting *needy, tied []*queue) []*queue {
	for {
		q := waiting.take()
		tied = append(tied, q)
		h.listUnderServed(q)
		if waiting.size() == 0 {
			return tied
		}
		if next := waiting.items[0]; byNeed(q, next) < 0 {
			h.listUnderServed(next)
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

// offer holds out a queue's part of the pool and returns what it accepts. Hadoop: TempQueuePerPartition.offer.
func (h *handout) offer(q *queue, pool resource.Amount, weights *weights, unassigned resource.Amount) resource.Amount {
	c := h.calculator
	part := c.ScaleEachUp(pool, func(kind resource.Kind) float64 { return weights.of(q, kind) })
	offered := part.MinEach(unassigned)
	if offered != part.MinEach(pool) {
		h.tieMattered = true // Those tied with it have left less than its part.
	}
	belowMax := q.max.Sub(q.ideal).NonNegative()
	wanted := h.demand(q).Sub(q.ideal)
	accepted := belowMax.MinEach(c.Min(h.whole, offered, wanted))
	if ceiling, capped := h.ceiling(q); capped {
		accepted = c.Min(h.whole, accepted, c.Max(h.whole, ceiling.Sub(q.ideal), resource.Amount{}))
	}
	accepted = accepted.NonNegative().MinEach(offered)
	q.ideal = q.ideal.Add(accepted)
	q.sharing.offers++
	h.offers++
	if h.offers <= h.listed && h.positive(h.whole, accepted) {
		h.note(q, reason.IdealOffer, about{}, cite{q.share.CapacitySetting},
			operand.Number("round", h.rounds), operand.Amount("pool", pool), operand.Number("weight", weights.of(q, resource.Memory)),
			operand.Amount("offered", offered), operand.Amount("accepted", accepted), operand.Amount("ideal", q.ideal),
			operand.Text("when", h.when))
	}
	return accepted
}

func (h *handout) demand(q *queue) resource.Amount {
	if h.countsReservations {
		return q.used.Add(q.pending)
	}
	return q.used.Add(q.pendingLessReserved)
}

// ceiling is where a leaf's share stops unless the pass is balancing.
func (h *handout) ceiling(q *queue) (ceiling resource.Amount, applies bool) {
	return h.calculator.Max(h.whole, q.used, q.guaranteed), !h.balancing && len(q.children) == 0
}

// noteIdeal records a queue's share with the bound that stopped its growth.
func (h *handout) noteIdeal(q *queue) {
	code := reason.IdealNothingLeft
	bound := h.demand(q)
	var cause *report.Setting
	ceiling, capped := h.ceiling(q)
	switch {
	case !h.above(h.whole, bound, q.ideal):
		code = reason.IdealMeetsDemand
	case !h.above(h.whole, q.max, q.ideal):
		code = reason.IdealAtMaximum
		bound = q.max
		cause = q.share.MaxSetting
	case capped && !h.above(h.whole, ceiling, q.ideal):
		code = reason.IdealNotBalanced
		bound = ceiling
		cause = h.balance.Setting
	}
	h.noteOrder(h.whole, q, code, about{}, cite{cause, q.share.CapacitySetting},
		operand.Amount("start", q.sharing.start), operand.Number("offers", q.sharing.offers),
		operand.Amount("ideal", q.ideal), operand.Amount("bound", bound), operand.Text("when", h.when))
}

package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// offerWhole is offerToLeastServed before YARN-8292. Each of the tied queues is offered its part of the same pool,
// whatever the others have taken, so together they may take more than there is. It returns what is left.
func (d *distribution) offerWhole(waiting *queuesInNeed, pool resource.Amount, ignoreGuarantees bool) (left resource.Amount) {
	weights := d.startOffers(waiting, ignoreGuarantees)
	left = pool
	for _, q := range d.tied {
		part := d.partOf(q, pool, &weights)
		// The part is rounded to a step of 1 MB and 1 vcore, which leaves nothing of any other resource.
		offered := resource.Of(part.Memory, part.VCores)
		accepted := d.accept(q, offered)
		if d.positive(d.whole, accepted) {
			d.noteOffer(q, pool, &weights, offered, accepted)
			d.addInNeed(waiting, q)
		}
		left = left.Sub(accepted)
	}
	d.watchTies(&weights, resource.Amount{}, pool)
	return left
}

// noteNoOffer says so if a queue fell short because, before YARN-11073, offers went by guarantees alone.
func (d *distribution) noteNoOffer(q *queue) {
	if d.tinyQueueShares.on || !d.positive(d.whole, q.guaranteed) {
		return
	}
	wantsWithoutGuarantee := func(kind resource.Kind) bool {
		return q.guaranteed.Get(kind) == 0 && d.demand(q).Get(kind) > q.ideal.Get(kind)
	}
	if !slices.ContainsFunc(d.calculator.Sees(), wantsWithoutGuarantee) {
		return
	}
	d.note(q, reason.IdealNoOffer, about{}, cite{d.tinyQueueShares.Setting, q.share.CapacitySetting},
		operand.Number("capacity", q.share.AbsCapacity), operand.Amount("total", d.Partitions[q.partition].Total),
		operand.Amount("guaranteed", q.guaranteed), operand.Text("when", d.when))
}

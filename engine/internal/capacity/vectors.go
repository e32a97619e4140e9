package capacity

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// shareOutVectors gives a parent's children their shares outside legacy mode, where forms may be mixed: for each
// resource, amounts are served first, percentages divide what those leave, and weights the rest.
// Hadoop: ResourceCalculationDriver.
func (c *capacities) shareOutVectors(q *queue) {
	for p := range q.shares {
		above := &q.shares[p]
		total := c.partitions[p].total
		if above.written != nil {
			for _, kind := range c.env.Conf.Dominant().Sees() {
				q.shareOutResource(p, kind, total.Get(kind))
			}
		}
		for _, child := range q.children {
			if share := &child.shares[p]; share.written != nil {
				share.capacity = c.partOf(total, share.guaranteed, above.guaranteed)
				share.maxCapacity = c.partOf(total, share.max, above.max)
				share.multiplyOut(above.fractions, 0, false)
			}
		}
	}
}

// pool is one resource of a parent while it is shared out.
type pool struct {
	// total is the partition's, and the other two are the parent's.
	total, guaranteed, max float64
	// forUnit is what the earlier units left, and left what no child has taken yet.
	forUnit, left float64
	// shrink scales amounts that together exceed the guarantee.
	shrink float64
	// weights is the sum of the children's.
	weights float64
}

func (q *queue) poolOf(p int, kind resource.Kind, total int64) pool {
	guaranteed := q.shares[p].guaranteed.Get(kind)
	from := pool{
		total: float64(total), guaranteed: float64(guaranteed), max: float64(q.shares[p].max.Get(kind)),
		left: float64(guaranteed), shrink: 1,
	}
	var amounts int64
	for _, child := range q.children {
		written := child.shares[p].written
		if written == nil {
			continue
		}
		switch term := written.Vector.Of(kind); term.Unit {
		case config.ByAmount:
			amounts += int64(term.N)
		case config.ByWeight:
			from.weights += float64(term.N)
		}
	}
	if amounts > guaranteed && !q.Managed {
		from.shrink = float64(calc.Fraction(guaranteed, amounts))
	}
	return from
}

func (q *queue) shareOutResource(p int, kind resource.Kind, total int64) {
	from := q.poolOf(p, kind, total)
	for unit := config.ByAmount; unit <= config.ByWeight; unit++ {
		from.forUnit = from.left
		for _, child := range q.children {
			share := &child.shares[p]
			if share.written == nil || share.written.Vector.Of(kind).Unit != unit {
				continue
			}
			least := from.guarantee(share.written.Vector.Of(kind))
			most := from.maximum(share.written.MaxVector.Of(kind))
			// A queue without memory gets nothing else, and a leaf from a template gets all of its share or none.
			lacksMemory := kind != resource.Memory && share.guaranteed.Memory == 0
			templateRanOut := q.Managed && min(least, most) > from.left
			if lacksMemory || templateRanOut {
				least = 0
			}
			// These are plain comparisons and not min, because an empty partition makes the figures NaN.
			if most < least {
				least = most
			}
			if least > from.left {
				least = from.left
			}
			from.left -= least
			share.guaranteed = share.guaranteed.With(kind, calc.Long(least))
			share.max = share.max.With(kind, calc.Long(most))
		}
	}
}

// guarantee multiplies in Hadoop's order, on which the rounding depends.
func (p pool) guarantee(term config.Term) float64 {
	n := float64(term.N)
	remaining := p.forUnit / p.guaranteed
	ofPartition := p.guaranteed / p.total
	switch {
	case term.Unit == config.ByAmount:
		return math.Floor(p.shrink * remaining * n)
	case term.Unit == config.ByPercent:
		return math.Floor(p.total * (ofPartition * remaining * n / 100))
	case n/p.weights == 1:
		return float64(calc.Long(math.Round(p.forUnit)))
	default:
		return float64(calc.Long(math.Round(p.total * (ofPartition * remaining * (n / p.weights)))))
	}
}

func (p pool) maximum(term config.Term) float64 {
	most := math.Floor(float64(term.N))
	if term.Unit == config.ByPercent {
		most = math.Floor(p.total * (p.max / p.total * float64(term.N) / 100))
	}
	if most == 0 {
		return p.max
	}
	return min(most, p.max)
}

package capacity

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func component(a *resource.Amount, i int) *int64 {
	if i == 0 {
		return &a.Memory
	}
	return &a.VCores
}

// shareOutVectors gives a parent's children their shares outside legacy mode, where forms may be mixed: for each
// resource, amounts are served first, percentages divide what those leave, and weights the rest.
// Hadoop: ResourceCalculationDriver.
func (s *Scheduler) shareOutVectors(q *queue) {
	for p := range q.shares {
		above, total := &q.shares[p], s.partitions[p].total
		if above.written != nil {
			q.shareOutResource(p, 0, total.Memory)
			q.shareOutResource(p, 1, total.VCores)
		}
		for _, child := range q.children {
			if sh := &child.shares[p]; sh.written != nil {
				sh.capacity, sh.maxCapacity = s.partOf(total, sh.guaranteed, above.guaranteed), s.partOf(total, sh.max, above.max)
				sh.multiplyOut(above.fractions, 0, false)
			}
		}
	}
}

// pool is one resource of a parent while it is shared out.
type pool struct {
	total, guaranteed, max float64
	// forUnit is what the earlier units left, and left what no child has taken yet.
	forUnit, left float64
	// shrink scales amounts that together exceed the guarantee.
	shrink, weights float64
}

func (q *queue) shareOutResource(p, i int, total int64) {
	above := &q.shares[p]
	guaranteed := *component(&above.guaranteed, i)
	from := pool{total: float64(total), guaranteed: float64(guaranteed), max: float64(*component(&above.max, i)), left: float64(guaranteed), shrink: 1}
	var amounts int64
	for _, child := range q.children {
		if written := child.shares[p].written; written != nil && written.Vector[i].Unit == config.ByAmount {
			amounts += int64(written.Vector[i].N)
		} else if written != nil && written.Vector[i].Unit == config.ByWeight {
			from.weights += float64(written.Vector[i].N)
		}
	}
	if amounts > guaranteed && !q.Managed {
		from.shrink = float64(calc.Fraction(guaranteed, amounts))
	}
	for unit := config.ByAmount; unit <= config.ByWeight; unit++ {
		from.forUnit = from.left
		for _, child := range q.children {
			sh := &child.shares[p]
			if sh.written == nil || sh.written.Vector[i].Unit != unit {
				continue
			}
			least, most := from.guarantee(sh.written.Vector[i]), from.maximum(sh.written.MaxVector[i])
			if i > 0 && sh.guaranteed.Memory == 0 || q.Managed && min(least, most) > from.left {
				least = 0
			}
			// Plain comparisons, because an empty partition makes these NaN.
			if most < least {
				least = most
			}
			if least > from.left {
				least = from.left
			}
			from.left -= least
			*component(&sh.guaranteed, i), *component(&sh.max, i) = calc.Long(least), calc.Long(most)
		}
	}
}

func (p pool) guarantee(term config.Term) float64 {
	n, remaining, ofPartition := float64(term.N), p.forUnit/p.guaranteed, p.guaranteed/p.total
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

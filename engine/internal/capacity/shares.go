package capacity

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func scale(a resource.Amount, by float32) resource.Amount { return calc.Scale(a, float64(by)) }

// updateShares works out the guarantees, maximums and limits of a parent and all under it, and activates the apps
// that then fit. Hadoop: updateClusterResource.
func (s *Scheduler) updateShares(q *queue) {
	s.version++
	if !s.boot.LegacyMode && q.parent != nil {
		q = q.parent
	}
	if s.boot.LegacyMode || q.parent == nil {
		s.entitle(q)
	}
	s.updateUnder(q, s.total)
	for p := range q.shares {
		s.lineUp(q, p)
	}
}

func (s *Scheduler) updateUnder(q *queue, limit resource.Amount) {
	s.env.Budget.Spend(len(q.shares) * (1 + len(q.children)))
	for p := range q.shares {
		s.updateUsedCapacity(q, p)
		q.shares[p].sorted = false
	}
	if q.Leaf {
		s.updateLeaf(q, limit)
		return
	}
	if s.boot.LegacyMode {
		s.warnOfMixedLeaves(q)
		q.normalizeWeights()
		s.shrinkMinimums(q)
	} else {
		s.shareOutVectors(q)
	}
	slack := s.calc.Min(s.total, limit, q.shares[0].max).Sub(q.shares[0].used)
	for _, child := range q.children {
		if s.boot.LegacyMode {
			s.entitle(child)
		}
		s.updateUnder(child, s.limitFrom(child, 0, slack))
	}
}

// limitFrom is what a queue could grow to by taking all the slack that its parent has.
func (s *Scheduler) limitFrom(q *queue, p int, slack resource.Amount) resource.Amount {
	return s.calc.RoundDown(slack.Add(q.shares[p].used), s.minimum)
}

func (s *Scheduler) updateLeaf(q *queue, limit resource.Amount) {
	s.updateMaxApps(q)
	s.setCeiling(q, limit)
	for p := range q.shares {
		s.recountUsageRatio(q, p)
	}
	q.amPass.refused = 0
	s.activate(q)
	q.outdateLimits()
	if len(q.active) > 0 {
		s.baseLimit(q, 0, forAsking)
	}
}

func (s *Scheduler) setCeiling(q *queue, limit resource.Amount) {
	q.ceiling = s.calc.Min(s.total, s.calc.RoundDown(q.shares[0].max, s.minimum), limit)
}

func (s *Scheduler) updateMaxApps(q *queue) {
	most, perQueue := s.config.MaxApps.N, s.config.MaxAppsPerQueue.N
	if perQueue > 0 {
		most = min(most, perQueue)
	}
	switch {
	case q.MaxApps.N >= 0:
		q.maxApps = q.MaxApps.N
	case perQueue > 0 && !q.Shares[0].Absolute, !s.boot.LegacyMode && s.total.IsZero():
		q.maxApps = most
	default:
		q.maxApps = q.MaxApps.N
		for p := range q.shares {
			if sh := &q.shares[p]; sh.written != nil {
				q.maxApps = max(q.maxApps, int(calc.Int(float64(float32(most)*sh.absolute))))
			}
		}
	}
	if q.maxAppsPerUser = q.maxApps; q.UserLimitFactor.N != -1 {
		ofOne := float32(float32(q.maxApps)*(q.MinUserPercent.N/100)) * q.UserLimitFactor.N
		q.maxAppsPerUser = min(q.maxApps, int(calc.Int(float64(ofOne))))
	}
}

// entitle turns a queue's fractions or resources into its guarantee and maximum.
func (s *Scheduler) entitle(q *queue) {
	s.updateFractions(q)
	for p := range q.shares {
		sh, total := &q.shares[p], s.partitions[p].total
		switch {
		case sh.written == nil:
		case q.parent == nil:
			sh.guaranteed, sh.max = total, total
		case sh.written.Absolute:
			s.entitleToResources(q, p)
		default:
			sh.guaranteed, sh.max = scale(total, sh.absolute), scale(total, sh.absoluteMax)
		}
	}
}

func (s *Scheduler) updateFractions(q *queue) {
	for p := range q.shares {
		// Hadoop goes through only the labels that the queue has figures for. A created queue may have just a weight.
		if sh := &q.shares[p]; sh.written == nil && !sh.touched && sh.weight < 0 {
			continue
		}
		above := fractions{absolute: 1, absoluteMax: 1}
		if q.parent != nil {
			above = q.parent.shares[p].fractions
		}
		q.shares[p].multiplyOut(above, q.shares[p].normalizedWeight, s.boot.LegacyMode)
	}
}

// multiplyOut leaves a fraction of the partition as it was where there is nothing to derive it from.
func (f *fractions) multiplyOut(above fractions, weight float32, legacyMode bool) {
	if !legacyMode {
		f.absolute = f.capacity * above.absolute
	} else if part := max(f.capacity, weight); part > 0 {
		f.absolute = part * above.absolute
	}
	if f.maxCapacity > 0 {
		f.absoluteMax = f.maxCapacity * above.absoluteMax
	}
}

func (s *Scheduler) entitleToResources(q *queue, p int) {
	sh, above := &q.shares[p], &q.parent.shares[p]
	shrunk := func(n int64, by float32) int64 {
		if by < 0 {
			return n
		}
		return calc.Long(float64(float32(n) * by))
	}
	sh.guaranteed = resource.Of(shrunk(sh.minimum.Memory, above.shrink[0]), shrunk(sh.minimum.VCores, above.shrink[1]))
	if sh.max = above.max; above.written != nil && !above.written.Max.IsZero() {
		sh.max = above.written.Max
	}
	if !sh.written.Max.IsZero() {
		sh.max = s.calc.Min(s.partitions[p].total, sh.written.Max, sh.max)
	}
	sh.capacity, sh.maxCapacity = s.partOf(s.total, sh.guaranteed, above.guaranteed), s.partOf(s.total, sh.max, above.max)
	sh.absolute, sh.absoluteMax = sh.capacity*above.absolute, sh.maxCapacity*above.absoluteMax
}

func (s *Scheduler) partOf(whole, part, of resource.Amount) float32 {
	if fraction := s.calc.Divide(whole, part, of); !math.IsInf(float64(fraction), 0) {
		return fraction
	}
	return 0
}

// shrinkMinimums finds by how much the children's resources must shrink to fit their parent's guarantee; -1 is not at all.
func (s *Scheduler) shrinkMinimums(q *queue) {
	for p := range q.shares {
		sh := &q.shares[p]
		var asked resource.Amount
		for _, child := range q.children {
			asked = asked.Add(child.shares[p].minimum)
		}
		sh.shrink = [2]float32{-1, -1}
		if !s.greater(asked, sh.guaranteed) || q.parent == nil && sh.guaranteed.IsZero() {
			continue
		}
		if asked.Memory != 0 {
			sh.shrink[0] = calc.Fraction(sh.guaranteed.Memory, asked.Memory)
		}
		if asked.VCores != 0 {
			sh.shrink[1] = calc.Fraction(sh.guaranteed.VCores, asked.VCores)
		}
	}
}

// normalizeWeights turns the children's weights into fractions. A created queue without one counts as 1w.
func (q *queue) normalizeWeights() {
	for p := range q.shares {
		if sh := &q.shares[p]; sh.written == nil && sh.weight == config.NoWeight {
			continue
		}
		var sum float32
		for _, child := range q.children {
			if child.Origin == config.FromFlexibleTemplate && child.shares[p].weight == config.NoWeight {
				child.shares[p].weight = 1
			}
			sum += max(child.shares[p].weight, 0)
		}
		for _, child := range q.children {
			if sum > 1e-6 {
				child.shares[p].normalizedWeight = child.shares[p].weight / sum
			}
		}
	}
}

package capacity

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// capacities turns the queues' percentages, weights and resources into guarantees and maximums.
type capacities struct {
	*state
	ams    *amAdmission
	limits *userLimits
}

func scale(a resource.Amount, by float32) resource.Amount { return calc.Scale(a, float64(by)) }

// javaInt is Java's (int) cast of a float.
func javaInt(f float32) int { return int(calc.Int(float64(f))) }

// update works out the guarantees, maximums and limits of a parent and all under it, and activates the apps that
// then fit. Hadoop: updateClusterResource.
func (c *capacities) update(q *queue) {
	c.changes.note()
	// Outside legacy mode a queue's share is worked out together with its siblings'.
	if !c.boot.LegacyMode && q.parent != nil {
		q = q.parent
	}
	if c.boot.LegacyMode || q.parent == nil {
		c.updateGuarantee(q)
	}
	c.updateUnder(q, c.total)
	for p := range q.shares {
		c.rankChanged(q, p)
	}
}

func (c *capacities) updateUnder(q *queue, limit resource.Amount) {
	c.env.Budget.Spend(len(q.shares) * (1 + len(q.children)))
	for p := range q.shares {
		c.updateUsedCapacity(q, p)
		q.ranksChanged(p)
	}
	if q.Leaf {
		c.updateLeaf(q, limit)
		return
	}
	if c.boot.LegacyMode {
		c.warnOfMixedLeaves(q)
		q.normalizeWeights()
		c.shrinkMinimums(q)
	} else {
		c.shareOutVectors(q)
	}
	slack := c.slack(q, 0, limit)
	for _, child := range q.children {
		if c.boot.LegacyMode {
			c.updateGuarantee(child)
		}
		c.updateUnder(child, c.limitFrom(child, 0, slack))
	}
}

func (c *capacities) updateLeaf(q *queue, limit resource.Amount) {
	c.updateMaxApps(q)
	c.setCeiling(q, limit)
	for p := range q.shares {
		c.limits.recountUsageRatio(q, p)
	}
	q.amAdmissionChanged()
	c.ams.activate(q)
	q.outdateLimits()
	if len(q.active) > 0 {
		c.limits.base(q, 0, forAsking)
	}
}

func (c *capacities) updateMaxApps(q *queue) {
	if c.has.MaxAppsByLabel.On {
		q.maxApps = c.maxApps(q)
	} else {
		q.maxApps = c.olderMaxApps(q)
	}
	q.maxAppsPerUser = q.maxApps
	if !q.UsersUnlimited {
		ofOne := float32(float32(q.maxApps)*(q.MinUserPercent.N/100)) * q.UserLimitFactor.N
		q.maxAppsPerUser = min(q.maxApps, javaInt(ofOne))
	}
}

// maxApps is how many apps a leaf takes: its own setting, or else its part of the cluster's in the partition where
// that is largest. Hadoop: updateMaximumApplications.
func (c *capacities) maxApps(q *queue) int {
	if q.MaxApps.N >= 0 {
		return q.MaxApps.N
	}
	most := c.config.MaxApps.N
	perQueue := c.config.MaxAppsPerQueue.N
	if perQueue > 0 {
		most = min(most, perQueue)
	}
	sameForEveryQueue := perQueue > 0 && !q.Shares[0].Absolute
	partsUnknown := !c.boot.LegacyMode && c.total.IsZero()
	if sameForEveryQueue || partsUnknown {
		return most
	}
	largest := q.MaxApps.N
	for p := range q.shares {
		if share := &q.shares[p]; share.written != nil {
			largest = max(largest, javaInt(float32(most)*share.absolute))
		}
	}
	return largest
}

// updateGuarantee turns a queue's fractions or resources into its guarantee and maximum.
// Hadoop: updateEffectiveResources.
func (c *capacities) updateGuarantee(q *queue) {
	if !c.has.Weights.On {
		c.updateGuaranteeBeforeWeights(q)
		return
	}
	c.updateFractions(q)
	for p := range q.shares {
		share := &q.shares[p]
		total := c.partitions[p].total
		switch {
		case share.written == nil:
			continue
		case q.parent == nil:
			share.guaranteed = total
			share.max = total
		case share.written.Absolute:
			c.guaranteeResources(q, p)
		default:
			share.guaranteed = scale(total, share.absolute)
			share.max = scale(total, share.absoluteMax)
		}
	}
}

// Hadoop: updateAbsoluteCapacities.
func (c *capacities) updateFractions(q *queue) {
	for p := range q.shares {
		share := &q.shares[p]
		// Hadoop goes through only the labels that the queue has figures for. A created queue may have just a weight.
		hasNoFigures := share.written == nil && !share.touched && share.weight < 0
		if hasNoFigures {
			continue
		}
		above := fractions{absolute: 1, absoluteMax: 1}
		if q.parent != nil {
			above = q.parent.shares[p].fractions
		}
		share.multiplyOut(above, share.normalizedWeight, c.boot.LegacyMode)
	}
}

// multiplyOut derives the fractions of the partition from the parent's. It leaves one as it was where there is nothing
// to derive it from.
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

// guaranteeResources serves a queue whose capacity is written in resources, and derives its fractions from those.
func (c *capacities) guaranteeResources(q *queue, p int) {
	share := &q.shares[p]
	above := &q.parent.shares[p]
	share.guaranteed = above.shrink.apply(share.minimum)
	share.max = above.max
	if above.written != nil && !above.written.Max.IsZero() {
		share.max = above.written.Max
	}
	if !share.written.Max.IsZero() {
		share.max = c.calc.Min(c.partitions[p].total, share.written.Max, share.max)
	}
	share.capacity = c.partOf(c.total, share.guaranteed, above.guaranteed)
	share.maxCapacity = c.partOf(c.total, share.max, above.max)
	c.multiplyOutResources(q, p)
}

// multiplyOutResources derives the fractions of the partition for a queue whose capacity is written in resources.
func (c *capacities) multiplyOutResources(q *queue, p int) {
	share := &q.shares[p]
	above := &q.parent.shares[p]
	if !c.has.AbsoluteFractions.On {
		share.absolute = q.shares[0].capacity / above.absolute
		share.absoluteMax = share.maxCapacity / above.absoluteMax
		return
	}
	share.absolute = share.capacity * above.absolute
	share.absoluteMax = share.maxCapacity * above.absoluteMax
}

func (c *capacities) partOf(whole, part, of resource.Amount) float32 {
	fraction := c.calc.Divide(whole, part, of)
	if math.IsInf(float64(fraction), 0) {
		return 0
	}
	return fraction
}

// shrink scales down minimums that ask for more than is available. The zero value leaves them as they are.
// Hadoop: effectiveMinRatioPerResource.
type shrink struct{ asked, available resource.Amount }

func (s shrink) apply(minimum resource.Amount) resource.Amount {
	for _, kind := range resource.KindsOf(minimum) {
		if asked := s.asked.Get(kind); asked != 0 {
			shrunk := float32(minimum.Get(kind)) * calc.Fraction(s.available.Get(kind), asked)
			minimum = minimum.With(kind, calc.Long(float64(shrunk)))
		}
	}
	return minimum
}

// shrinkMinimums finds by how much the children's resources must shrink to fit their parent's guarantee.
func (c *capacities) shrinkMinimums(q *queue) {
	for p := range q.shares {
		share := &q.shares[p]
		var asked resource.Amount
		for _, child := range q.children {
			asked = asked.Add(child.shares[p].minimum)
		}
		share.shrink = shrink{}
		noNodes := q.parent == nil && share.guaranteed.IsZero()
		if c.greater(asked, share.guaranteed) && !noNodes {
			share.shrink = shrink{asked: asked, available: share.guaranteed}
		}
	}
}

// Weights that add up to no more than this count as none.
const negligibleWeight = 1e-6

// normalizeWeights turns the children's weights into fractions. A created queue without one counts as 1w.
func (q *queue) normalizeWeights() {
	for p := range q.shares {
		if share := &q.shares[p]; share.written == nil && share.weight == config.NoWeight {
			continue
		}
		var sum float32
		for _, child := range q.children {
			share := &child.shares[p]
			if child.Origin == config.FromFlexibleTemplate && share.weight == config.NoWeight {
				share.weight = 1
			}
			sum += max(share.weight, 0)
		}
		if sum > negligibleWeight {
			for _, child := range q.children {
				child.shares[p].normalizedWeight = child.shares[p].weight / sum
			}
		}
	}
}

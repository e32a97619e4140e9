package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// This file has what stands in for the rules of shares.go while a switch is off.

// updateGuaranteeBeforeWeights is updateGuarantee without YARN-10504. A parent serves its children, in the partitions
// that it has settings for itself, and their percentages stay multiplied out as when they were read.
// Hadoop: ParentQueue.calculateEffectiveResourcesAndCapacity.
func (c *capacities) updateGuaranteeBeforeWeights(q *queue) {
	for p := range q.shares {
		share := &q.shares[p]
		total := c.partitions[p].total
		server := q.parent
		if server == nil {
			server = q
		}
		switch {
		case server.shares[p].written == nil:
			continue
		case q.parent == nil:
			share.guaranteed = total
			share.max = total
			share.absolute = 1
		case q.Shares[0].Absolute:
			c.guaranteeResourcesBeforeWeights(q, p)
		default:
			share.guaranteed = scale(total, share.absolute)
			share.max = scale(total, share.absoluteMax)
		}
	}
}

// guaranteeResourcesBeforeWeights gives a queue without a maximum its parent's written one, or else its grandparent's.
func (c *capacities) guaranteeResourcesBeforeWeights(q *queue, p int) {
	share := &q.shares[p]
	above := &q.parent.shares[p]
	share.hasFractions = true
	share.guaranteed = above.shrink.apply(share.minimum)
	switch {
	case q.parent.parent == nil:
		share.max = above.max
	case above.written.Max.IsZero():
		share.max = q.parent.parent.shares[p].max
	default:
		share.max = above.written.Max
	}
	if own := writtenMax(share.written); !own.IsZero() {
		share.max = c.calc.Min(c.partitions[p].total, own, share.max)
	}
	share.capacity = c.calc.Divide(c.total, share.guaranteed, above.guaranteed)
	share.maxCapacity = c.calc.Divide(c.total, share.max, above.max)
	c.multiplyOutResources(q, p)
}

func writtenMax(written *config.Share) resource.Amount {
	if written == nil {
		return resource.Amount{}
	}
	return written.Max
}

// olderMaxApps is maxApps without YARN-10657. A leaf in percentages goes by the default partition, and one in
// resources by the last of its parent's labels.
func (c *capacities) olderMaxApps(q *queue) int {
	inResources := q.Shares[0].Absolute
	part := q.shares[0].absolute
	switch {
	case inResources:
		last := q.parent.Shares[len(q.parent.Shares)-1]
		part = q.shares[c.partitionOf[last.Label]].absolute
	case q.Origin == config.FromLeafTemplate:
		part = q.configuredPart
	}
	most := c.config.MaxApps.N
	perQueue := c.config.MaxAppsPerQueue.N
	switch {
	case inResources && !c.has.AbsoluteMaxApps.On:
		// Only the cluster's maximum counts.
	case q.MaxApps.N >= 0:
		return q.MaxApps.N
	case perQueue > 0 && !inResources:
		return perQueue
	case perQueue > 0:
		most = perQueue
	}
	return javaInt(float32(most) * part)
}

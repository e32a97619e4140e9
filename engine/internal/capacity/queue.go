package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// A stopped queue drains until its last app has ended.
const draining = "DRAINING"

// queue is one queue of the running scheduler.
type queue struct {
	vainWalk vainWalk
	*config.Queue
	parent   *queue
	children []*queue
	// siblingIndex breaks ties between a parent's children.
	siblingIndex  int
	snapshotIndex int
	state         string
	flags         preempt.Flags
	shares        []queueShare // by partition
	// apps counts those accepted and not ended, and runnable those of them within max-parallel-apps.
	apps, runnable int
	// bounds belongs to the offer under way.
	bounds bounds

	*leaf
	// template is set on a parent that creates leaves from its leaf-queue-template.
	template []templateShare
}

// queueShare is a queue's standing in one partition.
type queueShare struct {
	// written is nil where the queue has no settings for the label.
	written    *config.Share
	accessible bool
	fractions
	weight, normalizedWeight float32
	// minimum is the guarantee as written, where that is in resources.
	minimum         resource.Amount
	guaranteed, max resource.Amount
	// shrink applies to the children's minimums when the guarantee falls short of them.
	shrink shrink
	// touched says that something has been asked of the partition or held in it.
	touched bool
	// hasFractions says that Hadoop has worked out some fraction for the partition. A request alone does not make it do so.
	hasFractions bool
	// entitled says that a leaf from a leaf-queue-template holds the template's guarantee.
	entitled bool

	// Used includes reserved.
	used, reserved, pending    resource.Amount
	usedCapacity, absoluteUsed float32
	// amUsed counts the AMs of activated apps, started or not. amLimit is the AM percent of amBase.
	amUsed, amLimit, amBase resource.Amount

	userShare
	reported reportedShare
	shareShortcuts
}

// fractions are a queue's parts of its parent's guarantee and maximum, and of the whole partition.
// Hadoop: QueueCapacities.
type fractions struct {
	capacity, maxCapacity float32
	absolute, absoluteMax float32
}

// leaf is what only a queue with apps has.
type leaf struct {
	// Apps wait in held for max-parallel-apps, then in inactive for the AM limits, and are then active.
	held, inactive, active []*app
	// moved are the apps whose place in a fair order is out of date.
	moved []*app

	maxApps, maxAppsPerUser int
	// configuredPart is its fraction of the default partition when it was last given its settings.
	configuredPart float32
	// ceiling is what the queue could have grown to when it was last offered a node. The AM limit is a part of it.
	// Hadoop: queueCurrentLimit.
	ceiling resource.Amount
	amPass  amPass
	users
	leafShortcuts
}

func (share *queueShare) read(written *config.Share) {
	share.written = written
	share.fractions = fractions{}
	share.weight = config.NoWeight
	share.hasFractions = share.hasFractions || share.touched || written != nil
	if written != nil {
		share.capacity = written.Capacity
		share.maxCapacity = written.MaxCapacity
		share.weight = written.Weight
		share.minimum = written.Min
	}
}

func (q *queue) stop() {
	q.state = config.Stopped
	if q.apps > 0 {
		q.state = draining
	}
	for _, child := range q.children {
		child.stop()
	}
}

// slack is what a parent that may grow to this limit has left to give. Before weights, a queue's maximum was
// applied to its limit in limitFrom, and not here.
func (s *state) slack(q *queue, p int, limit resource.Amount) resource.Amount {
	share := &q.shares[p]
	if !s.has.Weights.On {
		return limit.Sub(share.used)
	}
	return s.calc.Min(s.total, limit, share.max).Sub(share.used)
}

// limitFrom is what a queue could grow to by taking all the slack that its parent has.
// Hadoop: getResourceLimitsOfChild.
func (s *state) limitFrom(q *queue, p int, slack resource.Amount) resource.Amount {
	share := &q.shares[p]
	limit := slack.Add(share.used)
	if !s.has.Weights.On {
		limit = s.calc.Min(s.total, limit, s.calc.RoundDown(share.max, s.minimum))
	}
	return s.calc.RoundDown(limit, s.minimum)
}

func (s *state) setCeiling(q *queue, limit resource.Amount) {
	most := s.calc.RoundDown(q.shares[0].max, s.minimum)
	q.ceiling = s.calc.Min(s.total, most, limit)
}

func (share *queueShare) maxSetting() *report.Setting {
	if share.written == nil {
		return nil
	}
	return share.written.MaxSetting
}

// capacitySetting is the setting that gives, or would give, the queue a guarantee in a partition.
func (s *state) capacitySetting(q *queue, p int) *report.Setting {
	if written := q.shares[p].written; written != nil {
		return written.CapacitySetting
	}
	return q.UnsetCapacity(s.partitions[p].name)
}

package capacity

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Hadoop walks every blocked queue for every container that it places behind them. Here a queue that took nothing is
// not walked again until something in it changes, or the node or the slack above it could change the outcome.
//
// A walk that takes nothing still leaves one trace: it sets each leaf's ceiling, on which the AM limit rests. Only
// the last walk's counts, so a skipped walk is kept as owed, and made up for before anything could tell.

// misfits sums up the requests that a node could not serve and another might.
type misfits struct {
	// least is no larger than any request that lacked room on the node.
	least resource.Amount
	// outsized says that some request was larger than the node itself.
	outsized bool
	// ripening says that some request will be served once its reservations have waited longer.
	ripening bool
}

var noMisfits = misfits{least: resource.Of(math.MaxInt64, math.MaxInt64)}

func (m *misfits) add(other *misfits) {
	m.least, m.outsized, m.ripening = m.least.MinEach(other.least), m.outsized || other.outsized, m.ripening || other.ripening
}

// holdOn reports whether requests that did not fit a node of this size do not fit n either.
func (m *misfits) holdOn(c calc.Calculator, n *node, size resource.Amount) bool {
	return !c.Fits(m.least, n.Free()) && (!m.outsized || n.Size == size)
}

// recall is a queue's last walk, if that took nothing.
type recall struct {
	// wave is the one in which the walk was made, and 0 if there is none to recall.
	wave, partition, asked int
	// slack is what the parent had left to give. From ample MB on, it makes no difference.
	slack resource.Amount
	ample int64
	misfits
	nodeSize resource.Amount

	result outcome
	kept   resource.Amount
	// entered says that the walk got past the queue's own limit.
	entered bool

	owed      bool
	owedSlack resource.Amount
}

// offerChild offers a node to a queue whose parent has this much left to give. It returns the headroom that the
// queue keeps from its later siblings.
func (s *Scheduler) offerChild(q *queue, o *offer, slack resource.Amount) (result outcome, kept resource.Amount) {
	r := &q.recall
	if r.wave == s.wave && r.partition == o.partition && r.asked == o.asked &&
		(slack.Memory >= r.ample || slack == r.slack) && r.holdOn(s.calc, o.node, r.nodeSize) {
		if !r.owed {
			s.owing = append(s.owing, q)
		}
		r.owed, r.owedSlack = true, slack
		o.add(&r.misfits)
		return r.result, r.kept
	}
	s.makeUp(q)

	before, earlier := s.version, o.misfits
	*r, o.misfits, q.bounds = recall{}, noMisfits, bounds{limit: s.limitFrom(q, o.partition, slack)}
	if result = s.offerQueue(q, o, &q.bounds); result == outOfHeadroom {
		if kept = q.bounds.kept; q.Leaf {
			kept = q.bounds.headroom
		}
		kept = s.calc.Max(s.total, kept, resource.Amount{})
	}
	if result != proposed && s.version == before && !s.exhaustive {
		*r = recall{
			wave: s.wave, partition: o.partition, asked: o.asked, slack: slack, ample: s.ampleSlack(slack, kept),
			misfits: o.misfits, nodeSize: o.node.Size, result: result, kept: kept, entered: r.entered,
		}
	}
	o.add(&earlier)
	return result, kept
}

// ampleSlack is enough for the largest container, after what is kept and the rounding at each level. The dominant
// calculator can turn on any change of slack, as can a walk that had too little.
func (s *Scheduler) ampleSlack(slack, kept resource.Amount) int64 {
	ample := kept.Memory + s.config.MaxAllocation.Memory + s.minimum.Memory*int64(s.depth)
	if s.calc == calc.Dominant || slack.Memory < ample {
		return math.MaxInt64
	}
	return ample
}

// makeUp sets the ceilings that a queue's skipped walk would have set.
func (s *Scheduler) makeUp(q *queue) {
	if q.recall.owed {
		s.retrace(q, q.recall.owedSlack)
	}
}

func (s *Scheduler) retrace(q *queue, slack resource.Amount) {
	r := &q.recall
	if r.owed = false; !r.entered {
		return
	}
	limit := s.limitFrom(q, r.partition, slack)
	if q.Leaf {
		s.setCeiling(q, limit)
		return
	}
	sh := &q.shares[r.partition]
	slack = s.calc.Min(s.total, limit, sh.max).Sub(sh.used)
	for _, child := range sh.line {
		s.retrace(child, slack)
		slack = slack.Sub(child.recall.kept)
	}
}

// forgetWalks must come before a change to a leaf that no offer led to.
func (s *Scheduler) forgetWalks(q *queue) {
	if q.parent != nil {
		s.forgetWalks(q.parent)
		s.makeUp(q)
		q.recall.wave = 0
	}
}

// endWave settles what is owed, before apps and queues may change again.
func (s *Scheduler) endWave() {
	for _, q := range s.owing {
		s.makeUp(q)
	}
	s.owing = s.owing[:0]
}

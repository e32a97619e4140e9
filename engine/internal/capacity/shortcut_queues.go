package capacity

import (
	"math"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Hadoop walks every blocked queue for every container that it places behind them. Here a queue that took nothing is
// not walked again until something in it changes, or the node or the slack above it could change the outcome.
//
// A walk that takes nothing still has one effect: it sets each leaf's ceiling, on which the AM limit rests. Only the
// last walk's ceiling counts, so a skipped walk is made up for once, before anything could tell.

// skippedWalks belongs to one series of offers, during which nothing but those offers changes apps and queues.
type skippedWalks struct {
	series int
	// toMakeUp are the queues with a skipped walk.
	toMakeUp []*queue
}

// vainWalk is a queue's last walk, if that took nothing.
type vainWalk struct {
	// series is the one in which the walk was made, or 0 if the walk says nothing about the next.
	series           int
	partition, asked int
	// slack is what the parent had left to give. From ampleMB on, it makes no difference.
	slack    resource.Amount
	ampleMB  int64
	misfits  misfits
	nodeSize resource.Amount

	result  outcome
	blocked resource.Amount
	// entered says that the walk got past the queue's own limit.
	entered bool

	// skipped says that a later walk, with skippedSlack, has yet to be made up for.
	skipped      bool
	skippedSlack resource.Amount
}

func (q *queue) walkEntered() { q.vainWalk.entered = true }

func (s *shortcuts) beginOffers() { s.walks.series++ }

// endOffers makes up for every skipped walk, before apps and queues may change again.
func (s *shortcuts) endOffers() {
	for _, q := range s.walks.toMakeUp {
		s.makeUp(q)
	}
	s.walks.toMakeUp = s.walks.toMakeUp[:0]
}

// leafWillChange must come before a change to a leaf that no walk led to.
func (s *shortcuts) leafWillChange(q *queue) {
	if q.parent != nil {
		s.leafWillChange(q.parent)
		s.makeUp(q)
		q.vainWalk.series = 0
	}
}

func (s *shortcuts) offerChild(q *queue, o *offer, slack resource.Amount) (result outcome, blocked resource.Amount) {
	last := &q.vainWalk
	sameOffer := last.series == s.walks.series && last.partition == o.partition && last.asked == o.asked
	sameSlack := slack.Memory >= last.ampleMB || slack == last.slack
	if !sameOffer || !sameSlack || !last.misfits.alsoMiss(s.calc, o.node, last.nodeSize) {
		return s.walkAndRemember(q, o, slack)
	}
	if !last.skipped {
		s.walks.toMakeUp = append(s.walks.toMakeUp, q)
	}
	last.skipped = true
	last.skippedSlack = slack
	o.misfits.add(&last.misfits)
	return last.result, last.blocked
}

func (s *shortcuts) walkAndRemember(q *queue, o *offer, slack resource.Amount) (result outcome, blocked resource.Amount) {
	s.makeUp(q)
	before := s.changes
	earlierMisfits := o.misfits
	o.misfits = noMisfits
	q.vainWalk = vainWalk{}
	result, blocked = s.allocator.offerChild(q, o, slack)
	inVain := result != proposed && s.changes == before
	if inVain && !s.env.NoShortcuts {
		q.vainWalk = vainWalk{
			series: s.walks.series, partition: o.partition, asked: o.asked,
			slack: slack, ampleMB: s.ampleSlack(slack, blocked), misfits: o.misfits, nodeSize: o.node.Size,
			result: result, blocked: blocked, entered: q.vainWalk.entered,
		}
	}
	o.misfits.add(&earlierMisfits)
	return result, blocked
}

// ampleSlack is enough memory for the largest container, after what is blocked and the rounding at each level. The
// dominant calculator can turn on any change of slack, as can a walk that had too little.
func (s *shortcuts) ampleSlack(slack, blocked resource.Amount) int64 {
	ample := blocked.Memory + s.config.MaxAllocation.Memory + s.minimum.Memory*int64(s.depth)
	if s.calc.IsDominant() || slack.Memory < ample {
		return math.MaxInt64
	}
	return ample
}

// makeUp sets the ceilings that a queue's skipped walk would have set.
func (s *shortcuts) makeUp(q *queue) {
	if q.vainWalk.skipped {
		s.setCeilingsUnder(q, q.vainWalk.skippedSlack)
	}
}

func (s *shortcuts) setCeilingsUnder(q *queue, slack resource.Amount) {
	walk := &q.vainWalk
	walk.skipped = false
	if !walk.entered {
		return
	}
	limit := s.limitFrom(q, walk.partition, slack)
	if q.Leaf {
		s.setCeiling(q, limit)
		return
	}
	slack = s.slack(q, walk.partition, limit)
	for _, child := range q.shares[walk.partition].order.children {
		s.setCeilingsUnder(child, slack)
		slack = slack.Sub(child.vainWalk.blocked)
	}
}

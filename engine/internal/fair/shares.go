package fair

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/share"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// claimCost is the work charged for one claim in a search for shares.
const claimCost = 16

// shareType is one of a queue's two shares.
type shareType int

const (
	// The instantaneous share is divided among the queues that have a runnable app.
	instantaneous shareType = iota
	// The steady share is divided among all queues, and decides nothing.
	steady
)

func (t shareType) of(q *queue) *resource.Amount {
	if t == steady {
		return &q.steadyShare
	}
	return &q.share
}

// updateShares divides the instantaneous shares from the root down. Hadoop: FSQueue.updateInternal.
func (s *Scheduler) updateShares() {
	for _, q := range s.queues() {
		s.divideShare(q)
	}
}

func (s *Scheduler) divideShare(q *queue) {
	if q.leaf {
		s.divideAmongApps(q)
	} else {
		s.divideAmongQueues(q, instantaneous)
	}
}

// refreshSteadyShares divides them if the queues or the nodes have changed. Hadoop: recomputeSteadyShares.
func (s *Scheduler) refreshSteadyShares() {
	if !s.steadySharesDue {
		return
	}
	s.steadySharesDue = false
	s.refreshLimits()
	s.root.steadyShare = s.cluster.Total
	for _, q := range s.queues() {
		if !q.leaf {
			s.divideAmongQueues(q, steady)
		}
	}
}

// divideAmongQueues divides each resource that the parent's policy sees. Any other keeps the share that it had, which
// is 0 at first.
func (s *Scheduler) divideAmongQueues(parent *queue, which shareType) {
	for _, child := range parent.children {
		clear(child.whyShare[which])
	}
	claims := make([]share.Claim, len(parent.children))
	for place, kind := range parent.calculator().Sees() {
		s.spend(claimCost * len(claims))
		for i, child := range parent.listed {
			claims[i] = share.Claim{
				Weight: child.weight,
				Min:    child.min.Get(kind),
				Max:    child.maxForShares(kind),
				Idle:   which == instantaneous && s.activeShares.on && !child.active(),
			}
		}
		found := s.searchRate(parent, claims, which.of(parent).Get(kind))
		for i, child := range parent.listed {
			amount, bound := found.Rate.Share(claims[i])
			*which.of(child) = which.of(child).With(kind, amount)
			child.whyShare[which][place] = s.explainQueueShare(child, which, place, bound, found)
		}
	}
}

// searchRate finds what a unit of weight is worth within q. It refuses a run in which Hadoop would search for ever.
func (s *Scheduler) searchRate(q *queue, claims []share.Claim, total int64) share.Outcome {
	overflows := share.Overflows{OfShares: !s.longShares.on, OfMaximums: !s.longMaximums.on}
	found := overflows.Search(claims, total)
	if found.Endless {
		at := s.env.Scenario.Queues.XML.Locate(0)
		if declared := s.file.Declared(q.path); declared != nil {
			at = declared.At
		}
		s.env.Problems.Refuse(at, "%s hangs while it divides the share of %s, because the weights, the minimums or the cluster "+
			"are too large for its 32-bit sums", s.env.Scenario.Without(setting.FairLongShares), q.path)
	}
	return found
}

// maxForShares is the queue's maximum as the search reads it, to which no limit is the largest long for vcores too.
func (q *queue) maxForShares(kind resource.Kind) int64 {
	if most := q.max.Get(kind); kind != resource.VCores || most != math.MaxInt32 {
		return most
	}
	return math.MaxInt64
}

func (s *Scheduler) divideAmongApps(leaf *queue) {
	if len(leaf.apps) == 0 {
		return
	}
	s.spend(claimCost * len(leaf.apps))
	// Every policy divides memory, which comes first. The reasons for the others may be left from an earlier policy.
	for _, a := range leaf.apps {
		clear(a.whyShare[len(leaf.calculator().Sees()):])
	}
	switch leaf.policy {
	case alloc.FIFO:
		s.giveAllToFirst(leaf)
	case alloc.Priority:
		s.divideByPriority(leaf)
	default:
		s.divideByWeight(leaf)
	}
}

// giveAllToFirst is fifo. Hadoop never takes a share back, so an app that was once the first keeps its own.
func (s *Scheduler) giveAllToFirst(leaf *queue) {
	first := slices.MinFunc(leaf.apps, func(a, b *attempt) int { return a.startOrder - b.startOrder })
	first.share = leaf.share
	for _, a := range leaf.apps {
		s.explainFIFOShare(a, first)
	}
}

// divideByPriority gives each app its demand for memory, or what is left, the highest app first.
func (s *Scheduler) divideByPriority(leaf *queue) {
	apps := slices.Clone(leaf.apps)
	slices.SortFunc(apps, func(a, b *attempt) int { return compareByPriority(&a.schedulable, &b.schedulable) })
	left := leaf.share.Memory
	for _, a := range apps {
		a.share.Memory = min(a.demand.Memory, left)
		s.explainPriorityShare(a, left)
		left -= a.share.Memory
	}
}

// divideByWeight is fair and drf. An app has no minimum or maximum, and its demand plays no part.
func (s *Scheduler) divideByWeight(leaf *queue) {
	claims := make([]share.Claim, len(leaf.apps))
	for i, a := range leaf.apps {
		claims[i] = share.Claim{Weight: a.weight, Max: math.MaxInt64}
	}
	for place, kind := range leaf.calculator().Sees() {
		rate := s.searchRate(leaf, claims, leaf.share.Get(kind)).Rate
		for i, a := range leaf.apps {
			amount, _ := rate.Share(claims[i])
			a.share = a.share.With(kind, amount)
			s.explainWeightedShare(a, place, rate)
		}
	}
}

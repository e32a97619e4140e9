package fair

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/share"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// searchCost is the work of one claim in a search for shares.
const searchCost = 16

// dimension is memory or vcores.
type dimension int

const (
	memory dimension = iota
	vcores
)

func (d dimension) of(a *resource.Amount) *int64 {
	if d == memory {
		return &a.Memory
	}
	return &a.VCores
}

func (d dimension) unit() report.Operand {
	return operand.Text("unit", [...]string{"MB", "vcores"}[d])
}

// dimensions are the resources that the queue's policy divides. Any other keeps the share that it had, at first 0.
func (q *queue) dimensions() []dimension {
	if q.policy == alloc.DRF {
		return []dimension{memory, vcores}
	}
	return []dimension{memory}
}

func (q *queue) dividesByDemand() bool { return q.policy == alloc.Priority }

// update brings demands and shares up to date, redoing only what changed. Hadoop: FairScheduler.update.
func (s *Scheduler) update() {
	s.recountIfDue()
	for _, a := range s.asking {
		if !a.stopped {
			s.refresh(a)
		}
	}
	s.asking, s.free = s.asking[:0], s.cluster.Total.Sub(s.cluster.Used)
	s.root.share = s.cluster.Total
	s.spend(len(s.queues()) / 8)
	for _, q := range s.queues() {
		switch {
		case !q.redivide:
		case q.leaf:
			s.divideAmongApps(q)
		default:
			s.divideAmongQueues(q, instantaneous)
		}
		q.redivide = false
	}
}

// recountIfDue works out limits and demands afresh after a change of settings or nodes.
func (s *Scheduler) recountIfDue() {
	if !s.recount {
		return
	}
	s.recount = false
	s.spend(8*len(s.queues()) + len(s.apps))
	for _, q := range s.queues() {
		s.applyLimits(q)
		q.wanted, q.demand = resource.Amount{}, resource.Amount{}
	}
	for _, known := range s.apps {
		if a := known.attempt; a != nil {
			a.demand = resource.Amount{}
			s.ask(a)
		}
	}
}

func (s *Scheduler) settleSteadyShares() {
	if !s.steadyStale {
		return
	}
	s.recountIfDue()
	s.root.steady, s.steadyStale = s.cluster.Total, false
	for _, q := range s.queues() {
		if !q.leaf {
			s.divideAmongQueues(q, steady)
		}
	}
}

// shareKind is one of a queue's two shares.
type shareKind int

const (
	instantaneous shareKind = iota
	steady
)

func (k shareKind) of(q *queue) *resource.Amount {
	if k == steady {
		return &q.steady
	}
	return &q.share
}

var shareReasons = [...][5]string{
	instantaneous: {
		share.ByWeight: reason.FairShareByWeight, share.ByMinimum: reason.FairShareAtMin, share.ByMaximum: reason.FairShareAtMax,
		share.ByZeroWeight: reason.FairShareZeroWeight, share.ByIdleness: reason.FairShareIdle,
	},
	steady: {
		share.ByWeight: reason.FairSteadyByWeight, share.ByMinimum: reason.FairSteadyAtMin, share.ByMaximum: reason.FairSteadyAtMax,
		share.ByZeroWeight: reason.FairSteadyZeroWeight,
	},
}

func (s *Scheduler) divideAmongQueues(q *queue, kind shareKind) {
	claims := make([]share.Claim, len(q.children))
	for _, child := range q.children {
		child.whyShare[kind] = [2]*report.Decision{}
	}
	for _, d := range q.dimensions() {
		s.spend(searchCost * len(claims))
		for i, child := range q.children {
			idle := kind == instantaneous && child.runnable == 0
			claims[i] = share.Claim{Weight: child.weight, Min: *d.of(&child.min), Max: *d.of(&child.max), Idle: idle}
		}
		total := *d.of(kind.of(q))
		rate := share.Search(claims, total)
		for i, child := range q.children {
			amount, bound := rate.Share(claims[i])
			if field := d.of(kind.of(child)); *field != amount {
				*field, child.redivide = amount, child.redivide || kind == instantaneous
			}
			child.whyShare[kind][d] = child.explainShare(kind, d, bound, rate, total)
		}
	}
}

func (q *queue) explainShare(kind shareKind, d dimension, bound share.Bound, rate share.Rate, total int64) *report.Decision {
	last, subject := &q.lastShare[kind][d], q.about(shareReasons[kind][bound])
	if bound == share.ByIdleness {
		if d == vcores {
			return nil
		}
		return record(last, subject, nil)
	}
	sources := because(q.conf.Weight.Source, q.parent.conf.Policy.Source)
	switch bound {
	case share.ByMinimum:
		sources = because(q.conf.Min.Source, q.conf.Weight.Source)
	case share.ByMaximum:
		sources = because(q.conf.Max.Source, q.conf.Weight.Source)
	case share.ByZeroWeight:
		sources = because(q.conf.Weight.Source, q.conf.Min.Source)
	}
	return record(last, subject, sources, operand.Number("share", *d.of(kind.of(q))), d.unit(), operand.Number("weight", q.weight),
		operand.Number("rate", float64(rate)), operand.Number("total", total), operand.Text("parent", q.parent.path))
}

func (s *Scheduler) divideAmongApps(leaf *queue) {
	s.spend(searchCost * len(leaf.apps))
	for _, a := range leaf.apps {
		a.whyShare[vcores] = nil
	}
	switch {
	case len(leaf.apps) == 0:
	case leaf.policy == alloc.FIFO:
		giveAllToFirst(leaf)
	case leaf.policy == alloc.Priority:
		s.divideByPriority(leaf)
	default:
		s.divideByWeight(leaf)
	}
}

// giveAllToFirst is fifo. Hadoop never takes a share back, so an app that was once the first keeps its own.
func giveAllToFirst(leaf *queue) {
	first := slices.MinFunc(leaf.apps, func(a, b *attempt) int { return a.start - b.start })
	first.share = leaf.share
	for _, a := range leaf.apps {
		code := reason.FairAppShareLater
		if a == first {
			code = reason.FairAppShareFirst
		}
		record(&a.whyShare[memory], about(code, a.App), because(leaf.conf.Policy.Source),
			operand.Amount("share", a.share), operand.Text("first", first.Name))
	}
}

func (s *Scheduler) divideByPriority(leaf *queue) {
	left := leaf.share.Memory
	for _, a := range slices.SortedFunc(slices.Values(leaf.apps), func(a, b *attempt) int { return s.sparedFirst(leaf, &a.member, &b.member) }) {
		a.share.Memory = min(a.demand.Memory, left)
		record(&a.whyShare[memory], about(reason.FairAppSharePriority, a.App), because(leaf.conf.Policy.Source), operand.Amount("share", a.share),
			operand.Number("priority", a.Priority), operand.Amount("demand", a.demand), operand.Amount("left", resource.Of(left, 0)))
		left -= a.share.Memory
	}
}

func (s *Scheduler) divideByWeight(leaf *queue) {
	claims := make([]share.Claim, len(leaf.apps))
	for i, a := range leaf.apps {
		claims[i] = share.Claim{Weight: a.weight, Max: math.MaxInt64}
	}
	sources := because(leaf.conf.Policy.Source, s.sizeBasedWeight.Source, s.priorityWeight.Source)
	for _, d := range leaf.dimensions() {
		total := *d.of(&leaf.share)
		rate := share.Search(claims, total)
		for i, a := range leaf.apps {
			amount, _ := rate.Share(claims[i])
			*d.of(&a.share) = amount
			record(&a.whyShare[d], about(reason.FairAppShareByWeight, a.App), sources, operand.Number("share", amount), d.unit(),
				operand.Number("weight", a.weight), operand.Number("rate", float64(rate)), operand.Number("total", total),
				operand.Number("apps", len(claims)))
		}
	}
}

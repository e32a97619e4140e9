package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/share"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

var shareReasons = [...][]string{
	instantaneous: {
		share.ByWeight:     reason.FairShareByWeight,
		share.ByMinimum:    reason.FairShareAtMin,
		share.ByMaximum:    reason.FairShareAtMax,
		share.ByZeroWeight: reason.FairShareZeroWeight,
		share.ByIdleness:   reason.FairShareIdle,
	},
	steady: {
		share.ByWeight:     reason.FairSteadyByWeight,
		share.ByMinimum:    reason.FairSteadyAtMin,
		share.ByMaximum:    reason.FairSteadyAtMax,
		share.ByZeroWeight: reason.FairSteadyZeroWeight,
	},
}

var overflowReasons = [...]string{instantaneous: reason.FairShareOverflow, steady: reason.FairSteadyOverflow}

func (s *Scheduler) explainQueueShare(q *queue, which shareType, place int, bound share.Bound, found share.Outcome) *report.Decision {
	kind := q.dominant.Sees()[place]
	last := &q.lastShare[which][place]
	about := q.about(shareReasons[which][bound])
	var cite record.Cite
	switch bound {
	case share.ByIdleness:
		if kind != resource.Memory {
			return nil // One decision says it for every resource.
		}
		return s.state.Make(last, about, record.Cite{s.activeShares.source})
	case share.ByWeight:
		cite = record.Cite{q.conf.Weight.Source, q.parent.conf.Policy.Source}
	case share.ByMinimum:
		cite = record.Cite{q.conf.Min.Source, q.conf.Weight.Source}
	case share.ByMaximum:
		cite = record.Cite{q.conf.Max.Source, q.conf.Weight.Source}
	case share.ByZeroWeight:
		cite = record.Cite{q.conf.Weight.Source, q.conf.Min.Source}
	}
	if which == instantaneous {
		cite = append(cite, s.activeShares.source)
	}
	if about.Reason == reason.FairShareByWeight && !s.activeShares.on {
		about.Reason = reason.FairShareAmongAll
	}
	total := which.of(q.parent).Get(kind)
	operands := []report.Operand{
		operand.Number("share", which.of(q).Get(kind)),
		unitOf(kind),
		operand.Number("weight", q.weight),
		operand.Number("rate", float64(found.Rate)),
		operand.Number("total", found.Divided),
		operand.Text("parent", q.parent.path),
	}
	if found.Divided < total && bound == share.ByWeight {
		about.Reason = overflowReasons[which]
		cite = slices.Insert(cite, 0, s.longMaximums.source)
		operands = append(operands, operand.Number("whole", total))
	}
	if s.sharesWithBuiltInQueue(q, which) {
		cite = append(cite, s.noDefaultQueue.source)
	}
	return s.state.Make(last, about, cite, operands...)
}

// sharesWithBuiltInQueue reports whether q's share is the smaller for a root.default that nobody has asked for.
func (s *Scheduler) sharesWithBuiltInQueue(q *queue, which shareType) bool {
	countsIdle := which == steady || !s.activeShares.on
	return !s.noDefaultQueue.on && countsIdle && q.parent == s.root && s.file.Declared(alloc.DefaultQueue) == nil
}

func (d *decisions) explainFIFOShare(a, first *attempt) {
	code := reason.FairAppShareLater
	if a == first {
		code = reason.FairAppShareFirst
	}
	d.state.Make(&a.whyShare[ofMemory], a.about(code), record.Cite{a.parent.conf.Policy.Source},
		operand.Amount("share", a.share),
		operand.Text("first", first.Name))
}

func (d *decisions) explainPriorityShare(a *attempt, memoryLeft int64) {
	d.state.Make(&a.whyShare[ofMemory], a.about(reason.FairAppSharePriority), record.Cite{a.parent.conf.Policy.Source},
		operand.Amount("share", a.share),
		operand.Number("priority", a.Priority),
		operand.Amount("demand", a.demand),
		operand.Amount("left", resource.Amount{Memory: memoryLeft}))
}

func (s *Scheduler) explainWeightedShare(a *attempt, place int, rate share.Rate) {
	kind := s.dominant.Sees()[place]
	leaf := a.parent
	cite := record.Cite{leaf.conf.Policy.Source, s.sizeBasedWeight.Source, s.priorityWeight.Source}
	s.state.Make(&a.whyShare[place], a.about(reason.FairAppShareByWeight), cite,
		operand.Number("share", a.share.Get(kind)),
		unitOf(kind),
		operand.Number("weight", a.weight),
		operand.Number("rate", float64(rate)),
		operand.Number("total", leaf.share.Get(kind)),
		operand.Number("apps", len(leaf.apps)))
}

package fair

import (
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

func (d *decisions) explainQueueShare(q *queue, which shareType, kind resource.Kind, bound share.Bound, rate share.Rate) *report.Decision {
	last := &q.lastShare[which][kind]
	about := q.about(shareReasons[which][bound])
	var cite record.Cite
	switch bound {
	case share.ByIdleness:
		if kind != resource.Memory {
			return nil // One decision says it for every resource.
		}
		return d.state.Make(last, about, nil)
	case share.ByWeight:
		cite = record.Cite{q.conf.Weight.Source, q.parent.conf.Policy.Source}
	case share.ByMinimum:
		cite = record.Cite{q.conf.Min.Source, q.conf.Weight.Source}
	case share.ByMaximum:
		cite = record.Cite{q.conf.Max.Source, q.conf.Weight.Source}
	case share.ByZeroWeight:
		cite = record.Cite{q.conf.Weight.Source, q.conf.Min.Source}
	}
	return d.state.Make(last, about, cite,
		operand.Number("share", which.of(q).Get(kind)),
		unitOf(kind),
		operand.Number("weight", q.weight),
		operand.Number("rate", float64(rate)),
		operand.Number("total", which.of(q.parent).Get(kind)),
		operand.Text("parent", q.parent.path))
}

func (d *decisions) explainFIFOShare(a, first *attempt) {
	code := reason.FairAppShareLater
	if a == first {
		code = reason.FairAppShareFirst
	}
	d.state.Make(&a.whyShare[resource.Memory], a.about(code), record.Cite{a.parent.conf.Policy.Source},
		operand.Amount("share", a.share),
		operand.Text("first", first.Name))
}

func (d *decisions) explainPriorityShare(a *attempt, memoryLeft int64) {
	d.state.Make(&a.whyShare[resource.Memory], a.about(reason.FairAppSharePriority), record.Cite{a.parent.conf.Policy.Source},
		operand.Amount("share", a.share),
		operand.Number("priority", a.Priority),
		operand.Amount("demand", a.demand),
		operand.Amount("left", resource.Amount{Memory: memoryLeft}))
}

func (s *Scheduler) explainWeightedShare(a *attempt, kind resource.Kind, rate share.Rate) {
	leaf := a.parent
	cite := record.Cite{leaf.conf.Policy.Source, s.sizeBasedWeight.Source, s.priorityWeight.Source}
	s.state.Make(&a.whyShare[kind], a.about(reason.FairAppShareByWeight), cite,
		operand.Number("share", a.share.Get(kind)),
		unitOf(kind),
		operand.Number("weight", a.weight),
		operand.Number("rate", float64(rate)),
		operand.Number("total", leaf.share.Get(kind)),
		operand.Number("apps", len(leaf.apps)))
}

package view

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// queueFigure is one amount that a queue reports. Charts, tables and exports all read this list.
type queueFigure struct {
	// field is its name in the JSON report.
	field, title string
	phase        reason.Phase
	// of gives nil where the figure does not apply.
	of func(*report.Queue) *resource.Amount
}

func policyFigure(of func(*report.Preemption) *resource.Amount) func(*report.Queue) *resource.Amount {
	return func(q *report.Queue) *resource.Amount {
		if !policyRuns(q) {
			return nil
		}
		return of(q.Preemption)
	}
}

func policyRuns(q *report.Queue) bool { return q.Preemption != nil && q.PolicyRuns }

func guarantee(q *report.Queue) *resource.Amount {
	if q.Preemption == nil {
		return nil
	}
	return &q.Guaranteed
}

func fairFigure(of func(*report.Fair) *resource.Amount) func(*report.Queue) *resource.Amount {
	return func(q *report.Queue) *resource.Amount {
		if q.Fair == nil {
			return nil
		}
		return of(q.Fair)
	}
}

var (
	usedFigure     = &queueFigure{"used", "Used", reason.Snapshot, func(q *report.Queue) *resource.Amount { return &q.Used }}
	pendingFigure  = &queueFigure{"pending", "Pending", reason.Snapshot, func(q *report.Queue) *resource.Amount { return &q.Pending }}
	reservedFigure = &queueFigure{"reserved", "Reserved", reason.Snapshot, func(q *report.Queue) *resource.Amount { return &q.Reserved }}
	maxFigure      = &queueFigure{"max", "Maximum", "", func(q *report.Queue) *resource.Amount { return &q.Max }}
	amUsedFigure   = &queueFigure{"amUsed", "AM used", "", func(q *report.Queue) *resource.Amount { return &q.AMUsed }}
	amLimitFigure  = &queueFigure{"amLimit", "AM limit", "", func(q *report.Queue) *resource.Amount { return q.AMLimit }}

	guaranteedFigure  = &queueFigure{"guaranteed", "Guaranteed", reason.Snapshot, guarantee}
	untouchableFigure = &queueFigure{"untouchableExtra", "Untouchable", reason.Extras,
		policyFigure(func(p *report.Preemption) *resource.Amount { return &p.UntouchableExtra })}
	preemptableFigure = &queueFigure{"preemptableExtra", "Preemptable", reason.Extras,
		policyFigure(func(p *report.Preemption) *resource.Amount { return &p.PreemptableExtra })}
	idealFigure = &queueFigure{"ideal", "Ideal", reason.Shares,
		policyFigure(func(p *report.Preemption) *resource.Amount { return &p.Ideal })}
	takeFigure = &queueFigure{"toBePreempted", "To take", reason.Amount,
		policyFigure(func(p *report.Preemption) *resource.Amount { return &p.ToBePreempted })}

	minFigure    = &queueFigure{"min", "Minimum", "", fairFigure(func(f *report.Fair) *resource.Amount { return &f.Min })}
	steadyFigure = &queueFigure{"steadyFairShare", "Steady", reason.Shares,
		fairFigure(func(f *report.Fair) *resource.Amount { return &f.SteadyFairShare })}
	shareFigure = &queueFigure{"fairShare", "Fair share", reason.Shares,
		fairFigure(func(f *report.Fair) *resource.Amount { return &f.FairShare })}

	queueFigures = []*queueFigure{
		guaranteedFigure, minFigure, steadyFigure, shareFigure, usedFigure, pendingFigure, untouchableFigure, preemptableFigure,
		idealFigure, takeFigure, reservedFigure, maxFigure, amUsedFigure, amLimitFigure,
	}
)

// amount is the figure, or zero where it does not apply.
func (f *queueFigure) amount(q *report.Queue) resource.Amount {
	if a := f.of(q); a != nil {
		return *a
	}
	return resource.Amount{}
}

func (f *queueFigure) appliesTo(queues []*report.Queue) bool {
	return slices.ContainsFunc(queues, func(q *report.Queue) bool { return f.of(q) != nil })
}

func (f *queueFigure) occursIn(queues []*report.Queue) bool {
	return slices.ContainsFunc(queues, func(q *report.Queue) bool { return !f.amount(q).IsZero() })
}

// applicable lists the figures that the queues' scheduler reports.
func applicable(queues []*report.Queue) []*queueFigure {
	var figures []*queueFigure
	for _, f := range queueFigures {
		if f.appliesTo(queues) {
			figures = append(figures, f)
		}
	}
	return figures
}

// headline lists the figures that tell the queues' story. Extras count in a deep tree, or where some are protected.
func headline(queues []*report.Queue, withExtras bool) []*queueFigure {
	isDeep := slices.ContainsFunc(queues, func(q *report.Queue) bool { return depth(q) > 1 })
	withExtras = withExtras || untouchableFigure.occursIn(queues) || isDeep && takeFigure.appliesTo(queues)
	capped := func(q *report.Queue) bool { return !policyRuns(q) && q.Max != queues[0].Max }
	return slices.DeleteFunc(applicable(queues), func(f *queueFigure) bool {
		switch f {
		case untouchableFigure, preemptableFigure:
			return !withExtras
		case minFigure:
			return !f.occursIn(queues)
		case maxFigure:
			return !slices.ContainsFunc(queues, capped)
		}
		return f == reservedFigure || f == amUsedFigure || f == amLimitFigure
	})
}

// appFigure is one count that an app reports.
type appFigure struct {
	field, title string
	phase        reason.Phase
	of           func(*report.App) int
}

// A count that runs from 0 s says so in its title, since it stands beside counts of the present.
var (
	liveCount      = appFigure{"containers", "Live", reason.Snapshot, func(a *report.App) int { return a.Containers }}
	waitingCount   = appFigure{"waiting", "Waiting", reason.Snapshot, func(a *report.App) int { return a.Waiting }}
	markedNowCount = appFigure{"marked", "Marked", reason.Mark, func(a *report.App) int { return a.Doomed }}
	markedCount    = appFigure{"marked", "Marked so far", reason.Mark, func(a *report.App) int { return a.Marked }}
	killedCount    = appFigure{"killed", "Killed so far", reason.Kill, func(a *report.App) int { return a.Killed }}

	// appFigures are those of the JSON report. A chart counts the marks that it draws, and a table has both.
	appFigures      = []appFigure{liveCount, waitingCount, markedCount, killedCount}
	appChartFigures = []appFigure{liveCount, waitingCount, markedNowCount, killedCount}
	appTableFigures = []appFigure{liveCount, waitingCount, markedNowCount, markedCount, killedCount}
)

// takenNow is what the step's preemption took from a queue after the policy had worked out its figures.
func takenNow(q *report.Queue) resource.Amount {
	if !policyRuns(q) {
		return resource.Amount{}
	}
	return q.UsedBefore.Sub(q.Used).NonNegative()
}

func hasLostNow(q *report.Queue) bool { return !takenNow(q).IsZero() }

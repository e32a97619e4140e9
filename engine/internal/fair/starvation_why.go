package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// timeoutReasons has a code for each timeoutState.
type timeoutReasons [3]string

var (
	appTimeoutReasons  = timeoutReasons{noTimeout: reason.FairAppNoTimeout, clockRunning: reason.FairAppClockRuns, timedOut: reason.FairAppStarved}
	minTimeoutReasons  = timeoutReasons{noTimeout: reason.FairMinNoTimeout, clockRunning: reason.FairMinClockRuns, timedOut: reason.FairMinStarved}
	leafTimeoutReasons = timeoutReasons{noTimeout: reason.FairLeafNoTimeout, clockRunning: reason.FairLeafClockRuns, timedOut: reason.FairLeafStarved}
)

// explainCheckLater repeats what the last search for victims left unmet, and says when the next one may come.
func (s *Scheduler) explainCheckLater(a *attempt) {
	s.events.List(a.whyUnmet...)
	s.events.Note(&a.whyStarved, a.about(reason.FairCheckLater), record.Cite{s.checkWaitMs.Source, s.killWaitMs.Source},
		operand.Millis("last", a.searchedMs),
		operand.Millis("next", a.nextCheckMs))
}

func (s *Scheduler) explainAppClock(a *attempt, state timeoutState, target resource.Amount) {
	if s.env.Brief {
		return
	}
	conf := a.parent.conf
	s.events.Note(&a.whyStarved, a.aboutBy(appTimeoutReasons[state], a.parent.measure()),
		record.Cite{conf.FairTimeoutMs.Source, conf.Threshold.Source, conf.Weight.Source},
		s.clockOperands(a.used, target, a.atShareMs, conf.FairTimeoutMs.Is)...)
}

func (s *Scheduler) explainNotStarved(a *attempt, target resource.Amount) {
	if s.env.Brief {
		return
	}
	leaf := a.parent
	s.events.Note(&a.whyStarved, a.aboutBy(reason.FairAppNotStarved, leaf.measure()),
		record.Cite{leaf.conf.Threshold.Source, leaf.conf.Weight.Source},
		operand.Amount("used", a.used),
		operand.Amount("target", target),
		operand.Amount("share", a.share),
		operand.Number("threshold", leaf.conf.Threshold.Is),
		operand.Number("usedLevel", s.partOfCluster(leaf, a.used)),
		operand.Number("targetLevel", s.partOfCluster(leaf, target)))
}

// explainUnchecked covers the apps behind the first of their leaf that is not starved, where Hadoop's scan stops.
func (s *Scheduler) explainUnchecked(apps []*attempt, ahead *attempt) {
	if s.env.Brief {
		return
	}
	conf := ahead.parent.conf
	for _, a := range apps {
		switch target := a.preemptionTarget(); {
		case !s.isBelow(a.parent, a.used, target):
			s.explainNotStarved(a, target)
		case conf.FairTimeoutMs.Is == alloc.Never:
			s.explainAppClock(a, noTimeout, target)
		default:
			s.events.Note(&a.whyStarved, a.about(reason.FairScanStopped), record.Cite{conf.FairTimeoutMs.Source, conf.Threshold.Source},
				operand.Text("ahead", ahead.Name))
		}
	}
}

func (s *Scheduler) explainMinClock(leaf *queue, state timeoutState) {
	timeout := leaf.conf.MinTimeoutMs
	if target := s.minShareTarget(leaf); target.FitsIn(leaf.used) {
		s.events.Note(&leaf.whyMin, leaf.aboutBy(reason.FairMinPassed, report.ByEach), record.Cite{timeout.Source, leaf.conf.Min.Source},
			operand.Amount("used", leaf.used),
			operand.Amount("target", target),
			operand.Amount("short", s.shortOfMinimum(leaf)))
		return
	}
	s.events.Note(&leaf.whyMin, leaf.aboutBy(minTimeoutReasons[state], report.ByEach),
		record.Cite{timeout.Source, leaf.conf.Min.Source, s.eachResource.source},
		s.clockOperands(leaf.used, s.minShareTarget(leaf), leaf.atMinMs, timeout.Is)...)
}

func (s *Scheduler) explainMinPart(a *attempt, code string, wants, short resource.Amount) {
	conf := a.parent.conf
	if !a.minStarvation.FitsIn(wants) {
		code = reason.FairMinPassedPart
	}
	s.events.Note(&a.whyMin, a.aboutBy(code, report.ByEach), record.Cite{conf.Min.Source, conf.MinTimeoutMs.Source},
		operand.Amount("part", a.minStarvation),
		operand.Amount("wants", wants),
		operand.Amount("short", short))
}

func (s *Scheduler) clockOperands(used, target resource.Amount, sinceMs, timeoutMs int64) []report.Operand {
	if timeoutMs == alloc.Never {
		return []report.Operand{operand.Amount("used", used), operand.Amount("target", target)}
	}
	return []report.Operand{
		operand.Amount("used", used),
		operand.Amount("target", target),
		operand.Millis("since", sinceMs),
		operand.Millis("waited", s.nowMs()-sinceMs),
		operand.Millis("timeout", timeoutMs),
	}
}

// showClocks sets the starvation that the report shows for a queue and its apps.
func (s *Scheduler) showClocks(q *queue) {
	q.starvation = report.Starvation{}
	if short := s.shortOfMinimum(q); q.leaf && !short.IsZero() {
		q.starvation = s.describeShortfall(report.MinShare, short, q.atMinMs, q.conf.MinTimeoutMs.Is)
	}
	for _, a := range q.apps {
		a.Starvation = report.Starvation{}
		if target := a.preemptionTarget(); s.isBelow(q, a.used, target) {
			short := calc.SubNonNegative(target, a.used)
			a.Starvation = s.describeShortfall(report.FairShare, short, a.atShareMs, q.conf.FairTimeoutMs.Is)
		}
	}
}

// neverDue is the report's due time of a shortfall that leads to no preemption.
const neverDue = -1

// describeShortfall is the report's entry for a shortfall that began at sinceMs.
func (o *options) describeShortfall(kind report.StarvationKind, short resource.Amount, sinceMs, timeoutMs int64) report.Starvation {
	if !o.preemptionOn.Is || timeoutMs == alloc.Never {
		return report.Starvation{Kind: kind, Short: short, DueMs: neverDue}
	}
	return report.Starvation{Kind: kind, Short: short, DueMs: max(sinceMs+timeoutMs, 0)}
}

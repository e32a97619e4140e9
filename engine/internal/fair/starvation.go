package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// leafClocks hold when a leaf last had its minimum and, for the older preemption, its share.
type leafClocks struct {
	atMinMs, atShareMs int64
	starvation         report.Starvation
}

// appClocks hold an attempt's starvation as of its last check, which stands until the next.
type appClocks struct {
	fairStarvation, minStarvation      resource.Amount
	atShareMs, nextCheckMs, searchedMs int64
}

func (a *attempt) starvation() resource.Amount { return a.fairStarvation.Add(a.minStarvation) }

// checkStarvation finds the starved apps and has victims marked for each, mostly the least starved first.
// Hadoop does not even refresh the clocks unless it is allowed to preempt.
func (s *Scheduler) checkStarvation(allowed bool) {
	var starved starvedApps
	if allowed {
		for _, leaf := range s.leaves {
			s.findStarved(leaf, &starved)
		}
	}
	for _, q := range s.queues() {
		s.showClocks(q)
	}
	s.hunt = hunt{}
	for len(starved.heap) > 0 {
		a := starved.take()
		s.ticking = s.ticking || a.searchedMs < s.changedMs
		s.findVictims(a)
		a.searchedMs = s.nowMs()
		a.nextCheckMs = s.nowMs() + s.killWaitMs.Is + s.allocationDelayMs + s.checkWaitMs.Is
	}
	if allowed {
		s.explainProtection()
	}
}

// findStarved is Hadoop's FSLeafQueue.updateStarvedApps.
func (s *Scheduler) findStarved(leaf *queue, starved *starvedApps) {
	due := s.dueForCheck(leaf)
	var owed resource.Amount
	count := 0
	for ; count < len(due) && s.checkFairShare(due[count]); count++ {
		owed = owed.Add(due[count].fairStarvation)
		starved.add(due[count])
	}
	for _, a := range due[min(count+1, len(due)):] {
		s.explainUnchecked(a, due[count])
	}
	s.shareOutMinimum(leaf, due, s.checkMinShare(leaf).Sub(owed).NonNegative(), starved)
}

// dueForCheck lists a leaf's apps that want more and are not resting after a search, in the order of service.
func (s *Scheduler) dueForCheck(leaf *queue) []*attempt {
	var members []*member
	for _, a := range leaf.apps {
		switch {
		case !a.wantsMore():
		case a.nextCheckMs <= s.nowMs():
			members = append(members, &a.member)
		default:
			s.ticking = s.ticking || a.searchedMs < s.changedMs
			s.events = append(s.events, a.fruitless...)
			s.note(&a.whyStarved, about(reason.FairCheckLater, a.App), because(s.checkWaitMs.Source, s.killWaitMs.Source),
				operand.Millis("last", a.searchedMs), operand.Millis("next", a.nextCheckMs))
		}
	}
	s.sortMembers(leaf, members)
	due := make([]*attempt, len(members))
	for i, m := range members {
		due[i] = m.attempt
	}
	return due
}

// defended is the part of an app's share that preemption wins for it.
func (a *attempt) defended() resource.Amount {
	return calc.Scale(a.share, float64(a.parent.conf.Threshold.Is)).MinEach(a.demand)
}

// checkFairShare reports whether an app has been below the defended part of its share for long enough.
func (s *Scheduler) checkFairShare(a *attempt) bool {
	var starvation resource.Amount
	if target := a.defended(); !s.below(a.parent, a.used, target) {
		a.atShareMs = s.nowMs()
		s.explainNotStarved(a, target)
	} else {
		code := s.timeoutReason(a.atShareMs, a.parent.conf.FairTimeoutMs.Is, appTimeoutReasons)
		if s.explainClock(a, code, target); code == reason.FairAppStarved {
			starvation = target.Sub(a.used).NonNegative()
		}
	}
	s.stirred = s.stirred || starvation != a.fairStarvation
	a.fairStarvation = starvation
	return !starvation.IsZero()
}

func (s *Scheduler) explainClock(a *attempt, code string, target resource.Amount) {
	conf := a.parent.conf
	s.note(&a.whyStarved, about(code, a.App).by(operand.Fitting(a.parent.calculator())),
		because(conf.FairTimeoutMs.Source, conf.Threshold.Source, conf.Weight.Source),
		s.clockOperands(a.used, target, a.atShareMs, conf.FairTimeoutMs.Is)...)
}

func (s *Scheduler) explainNotStarved(a *attempt, target resource.Amount) {
	leaf := a.parent
	s.note(&a.whyStarved, about(reason.FairAppNotStarved, a.App).by(operand.Fitting(leaf.calculator())),
		because(leaf.conf.Threshold.Source, leaf.conf.Weight.Source),
		operand.Amount("used", a.used), operand.Amount("target", target), operand.Amount("share", a.share),
		operand.Number("threshold", leaf.conf.Threshold.Is),
		operand.Number("usedLevel", s.level(leaf, a.used)), operand.Number("targetLevel", s.level(leaf, target)))
}

// explainUnchecked covers an app behind the first of its leaf that is not starved, where Hadoop's scan stops.
func (s *Scheduler) explainUnchecked(a, stop *attempt) {
	conf := a.parent.conf
	switch target := a.defended(); {
	case !s.below(a.parent, a.used, target):
		s.explainNotStarved(a, target)
	case conf.FairTimeoutMs.Is == alloc.Never:
		s.explainClock(a, reason.FairAppNoTimeout, target)
	default:
		s.note(&a.whyStarved, about(reason.FairScanStopped, a.App), because(conf.FairTimeoutMs.Source, conf.Threshold.Source),
			operand.Text("ahead", stop.Name))
	}
}

// timeoutReasons are the codes for a shortfall that has no timeout, one whose clock runs, and one whose time is up.
type timeoutReasons struct{ never, running, over string }

var (
	appTimeoutReasons = timeoutReasons{reason.FairAppNoTimeout, reason.FairAppClockRuns, reason.FairAppStarved}
	minTimeoutReasons = timeoutReasons{reason.FairMinNoTimeout, reason.FairMinClockRuns, reason.FairMinStarved}
)

// timeoutReason says how far a shortfall's clock has come. The older preemption waits until the timeout is exceeded.
func (s *Scheduler) timeoutReason(sinceMs, timeoutMs int64, reasons timeoutReasons) string {
	switch waited := s.nowMs() - sinceMs; {
	case timeoutMs == alloc.Never:
		return reasons.never
	case waited < timeoutMs, waited == timeoutMs && !s.rewrite.Is:
		s.ticking = true
		return reasons.running
	}
	return reasons.over
}

func (s *Scheduler) clockOperands(used, target resource.Amount, sinceMs, timeoutMs int64) []report.Operand {
	operands := []report.Operand{operand.Amount("used", used), operand.Amount("target", target)}
	if timeoutMs == alloc.Never {
		return operands
	}
	return append(operands, operand.Millis("since", sinceMs), operand.Millis("waited", s.nowMs()-sinceMs), operand.Millis("timeout", timeoutMs))
}

func (q *queue) shortOfMinimum() resource.Amount {
	return q.min.MinEach(q.demand).Sub(q.used).NonNegative()
}

// checkMinShare returns what a leaf lacks of its minimum, once it has lacked it for long enough.
func (s *Scheduler) checkMinShare(leaf *queue) resource.Amount {
	short, timeout := leaf.shortOfMinimum(), leaf.conf.MinTimeoutMs
	if short.IsZero() {
		leaf.atMinMs = s.nowMs()
		return short
	}
	code := s.timeoutReason(leaf.atMinMs, timeout.Is, minTimeoutReasons)
	s.note(&leaf.whyMin, leaf.about(code).by(report.ByEach), because(timeout.Source, leaf.conf.Min.Source),
		s.clockOperands(leaf.used, leaf.min.MinEach(leaf.demand), leaf.atMinMs, timeout.Is)...)
	if code != reason.FairMinStarved {
		return resource.Amount{}
	}
	return short
}

// shareOutMinimum hands a leaf's min-share starvation to its apps in turn. Each that has a turn counts as starved.
func (s *Scheduler) shareOutMinimum(leaf *queue, apps []*attempt, left resource.Amount, starved *starvedApps) {
	for _, a := range apps {
		var part resource.Amount
		hasTurn := !left.IsZero()
		if hasTurn {
			wants, short, code := a.demand.Sub(a.used).Sub(a.fairStarvation).NonNegative(), left, reason.FairMinPart
			part, left = wants, left.Sub(wants).NonNegative()
			if leaf.calculator().Compare(s.cluster.Total, wants, short) > 0 {
				// Hadoop subtracts here, where one would expect it to take the smaller.
				part, left, code = wants.Sub(short).NonNegative(), resource.Amount{}, reason.FairMinExcess
			}
			s.note(&a.whyMin, about(code, a.App).by(report.ByEach), because(leaf.conf.Min.Source, leaf.conf.MinTimeoutMs.Source),
				operand.Amount("part", part), operand.Amount("wants", wants), operand.Amount("short", short))
		}
		s.stirred = s.stirred || part != a.minStarvation
		a.minStarvation = part
		if hasTurn {
			starved.add(a)
		}
	}
}

// showClocks sets the starvation that the report shows for a queue and its apps.
func (s *Scheduler) showClocks(q *queue) {
	q.starvation = report.Starvation{}
	if short := q.shortOfMinimum(); q.leaf && !short.IsZero() {
		q.starvation = s.clock(report.MinShare, short, q.atMinMs, q.conf.MinTimeoutMs.Is)
	}
	for _, a := range q.apps {
		a.Starvation = report.Starvation{}
		if target := a.defended(); s.below(q, a.used, target) {
			a.Starvation = s.clock(report.FairShare, target.Sub(a.used).NonNegative(), a.atShareMs, q.conf.FairTimeoutMs.Is)
		}
	}
}

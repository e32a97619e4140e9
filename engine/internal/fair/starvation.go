package fair

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// leafClocks hold when a leaf last had its minimum and, for the older preemption, its share.
type leafClocks struct {
	atMinMs, atShareMs int64
	// starvation is what the report shows.
	starvation report.Starvation
}

// appClocks hold an attempt's starvation as of its last check, which stands until the next.
type appClocks struct {
	fairStarvation, minStarvation resource.Amount
	// atShareMs is when the attempt last had its share, and searchedMs when victims were last sought for it.
	atShareMs, searchedMs, nextCheckMs int64
}

func (a *attempt) starvation() resource.Amount { return a.fairStarvation.Add(a.minStarvation) }

// isStarved reports whether an app is below its whole share, or holds a part of its leaf's min-share starvation.
// Hadoop: FSAppAttempt.isStarved.
func (s *Scheduler) isStarved(a *attempt) bool {
	return s.isBelow(a.parent, a.used, a.share) || !a.minStarvation.IsZero()
}

// findStarvedApps adds a leaf's apps that are starved of their fair share, and then those that get a part of what the
// leaf still lacks of its minimum. Hadoop: FSLeafQueue.updateStarvedApps.
func (s *Scheduler) findStarvedApps(leaf *queue, starved *starvedApps) {
	apps := s.appsDueForCheck(leaf)
	var ofFairShare resource.Amount
	for i, a := range apps {
		s.updateFairStarvation(a)
		if a.fairStarvation.IsZero() {
			// Hadoop takes it that the apps which are served later are not starved either.
			s.explainUnchecked(apps[i+1:], a)
			break
		}
		ofFairShare = ofFairShare.Add(a.fairStarvation)
		starved.add(a)
	}
	ofMinShare := s.checkMinShare(leaf)
	s.divideMinStarvation(apps, calc.SubNonNegative(ofMinShare, ofFairShare), starved)
}

// appsDueForCheck lists a leaf's apps that want more and are not waiting out the delay after a search, in the order of
// service. Hadoop: fetchAppsWithDemand.
func (s *Scheduler) appsDueForCheck(leaf *queue) []*attempt {
	var members []*schedulable
	for _, a := range leaf.apps {
		if !a.wantsMore() {
			continue
		}
		if a.nextCheckMs > s.nowMs() {
			s.outlook.awaitSearch(a)
			s.explainCheckLater(a)
			continue
		}
		members = append(members, &a.schedulable)
	}
	s.sortForService(leaf, members)
	apps := make([]*attempt, len(members))
	for i, member := range members {
		apps[i] = member.attempt
	}
	return apps
}

// preemptionTarget is what preemption wins for an app: its share times fairSharePreemptionThreshold, up to its demand.
func (a *attempt) preemptionTarget() resource.Amount {
	return calc.Scale(a.share, float64(a.parent.conf.Threshold.Is)).MinEach(a.demand)
}

// updateFairStarvation sets what an app lacks of its target, once it has been below that for long enough.
// Hadoop: FSAppAttempt.fairShareStarvation.
func (s *Scheduler) updateFairStarvation(a *attempt) {
	var starvation resource.Amount
	target := a.preemptionTarget()
	if s.isBelow(a.parent, a.used, target) {
		state := s.checkTimeout(a.atShareMs, a.parent.conf.FairTimeoutMs.Is)
		s.explainAppClock(a, state, target)
		if state == timedOut {
			starvation = calc.SubNonNegative(target, a.used)
		}
	} else {
		a.atShareMs = s.nowMs()
		s.explainNotStarved(a, target)
	}
	s.outlook.noteStarvation(a.fairStarvation, starvation)
	a.fairStarvation = starvation
}

// timeoutState says how far the clock of a shortfall has come.
type timeoutState uint8

const (
	noTimeout timeoutState = iota
	clockRunning
	timedOut
)

// checkTimeout reads the clock of a shortfall that began at sinceMs, and keeps the run going while it runs.
func (s *Scheduler) checkTimeout(sinceMs, timeoutMs int64) timeoutState {
	if timeoutMs == alloc.Never {
		return noTimeout
	}
	waitedMs := s.nowMs() - sinceMs
	// The older preemption waits until the timeout is exceeded, not only reached.
	reachedIsEnough := s.rewrite.Is
	if waitedMs > timeoutMs || waitedMs == timeoutMs && reachedIsEnough {
		return timedOut
	}
	s.outlook.clockRuns = true
	return clockRunning
}

// minShareTarget is a queue's minimum, up to its demand. Before YARN-6964 it is the one of the two, whole, that the
// queue's policy takes to be smaller.
func (s *Scheduler) minShareTarget(q *queue) resource.Amount {
	if !s.eachResource.on {
		return q.calculator().Min(s.cluster.Total, q.min, q.demand)
	}
	return q.min.MinEach(q.demand)
}

func (s *Scheduler) shortOfMinimum(q *queue) resource.Amount {
	return calc.SubNonNegative(s.minShareTarget(q), q.used)
}

// checkMinShare returns what a leaf lacks of its minimum, once it has lacked it for long enough.
// Hadoop: FSLeafQueue.minShareStarvation.
func (s *Scheduler) checkMinShare(leaf *queue) resource.Amount {
	short := s.shortOfMinimum(leaf)
	if short.IsZero() {
		// Before YARN-6964 a leaf that holds more than its target counts as starved too, so its clock runs on.
		if s.eachResource.on || leaf.used == s.minShareTarget(leaf) {
			leaf.atMinMs = s.nowMs()
		}
		return resource.Amount{}
	}
	state := s.checkTimeout(leaf.atMinMs, leaf.conf.MinTimeoutMs.Is)
	s.explainMinClock(leaf, state)
	if state != timedOut {
		return resource.Amount{}
	}
	return short
}

// divideMinStarvation hands a leaf's min-share starvation to its apps in turn. Each that has a turn counts as starved.
// Hadoop: updateStarvedAppsMinshare.
func (s *Scheduler) divideMinStarvation(apps []*attempt, left resource.Amount, starved *starvedApps) {
	for _, a := range apps {
		if left.IsZero() {
			s.setMinStarvation(a, resource.Amount{})
			continue
		}
		wants := calc.SubNonNegative(a.demand.Sub(a.used), a.fairStarvation)
		if a.parent.calculator().Compare(s.cluster.Total, wants, left) > 0 {
			// Hadoop subtracts here, where one would expect it to take the smaller.
			s.setMinStarvation(a, calc.SubNonNegative(wants, left))
			s.explainMinPart(a, reason.FairMinExcess, wants, left)
			left = resource.Amount{}
		} else {
			s.setMinStarvation(a, wants)
			s.explainMinPart(a, reason.FairMinPart, wants, left)
			left = calc.SubNonNegative(left, wants)
		}
		starved.add(a)
	}
}

func (s *Scheduler) setMinStarvation(a *attempt, part resource.Amount) {
	s.outlook.noteStarvation(a.minStarvation, part)
	a.minStarvation = part
}

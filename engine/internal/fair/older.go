package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// olderState belongs to the top-down preemption that Hadoop had before YARN-4752.
type olderState struct {
	checked   bool
	checkedMs int64
	// idleFor is the sum that the last check could do nothing about, and deadEnd says why.
	idleFor resource.Amount
	deadEnd *report.Decision
}

// deficit is what one leaf may take back.
type deficit struct {
	leaf   *queue
	amount resource.Amount
}

var leafTimeoutReasons = timeoutReasons{reason.FairLeafNoTimeout, reason.FairLeafClockRuns, reason.FairLeafStarved}

func positive(a resource.Amount) bool { return calc.Dominant.AnyPositive(a) }

// preemptTopDown is the older FairScheduler.preemptTasksIfNecessary.
func (s *Scheduler) preemptTopDown(allowed bool) {
	deficits, sum := s.findDeficits(allowed)
	if !allowed {
		return
	}
	s.explainProtection()
	if s.checked && s.nowMs()-s.checkedMs < s.olderIntervalMs.Is {
		if positive(sum) {
			s.ticking = s.ticking || s.idleFor != sum || s.checkedMs <= s.changedMs
			s.noteDeadEnd()
			s.note(&s.whyIdle, subject{Reason: reason.FairNextRound}, because(s.olderIntervalMs.Source),
				operand.Millis("last", s.checkedMs), operand.Millis("next", s.checkedMs+s.olderIntervalMs.Is))
		}
		return
	}
	s.olderState = olderState{checked: true, checkedMs: s.nowMs()}
	if !positive(sum) {
		return
	}
	s.takeBack(deficits, sum)
	s.noteDeadEnd()
	if slices.ContainsFunc(s.marks, func(m *mark) bool { return !m.lapsed }) {
		s.ticking = true
	} else {
		s.idleFor = sum
	}
}

func (s *Scheduler) noteDeadEnd() {
	if s.deadEnd != nil {
		s.events = append(s.events, s.deadEnd)
	}
}

// findDeficits refreshes every leaf's clocks and, if preemption is allowed, lists what the leaves may take back.
func (s *Scheduler) findDeficits(allowed bool) (deficits []deficit, sum resource.Amount) {
	for _, leaf := range s.queues() {
		if !leaf.leaf {
			continue
		}
		leaf.starvation = report.Starvation{}
		conf, total, c := leaf.conf, s.cluster.Total, leaf.calculator()
		ofMin := s.olderClock(leaf, report.MinShare, leaf.min, allowed)
		ofShare := s.olderClock(leaf, report.FairShare, calc.Scale(leaf.share, float64(conf.Threshold.Is)), allowed)
		if amount := c.Max(total, ofMin, ofShare); !amount.IsZero() {
			deficits, sum = append(deficits, deficit{leaf, amount}), sum.Add(amount)
			s.note(&leaf.whyDeficit, leaf.about(reason.FairLeafDeficit).by(operand.Fitting(c)), because(conf.Weight.Source, conf.Min.Source),
				operand.Amount("deficit", amount), operand.Amount("ofMin", ofMin), operand.Amount("ofShare", ofShare))
		}
	}
	return deficits, sum
}

// olderClock runs one of a leaf's clocks, and returns what it lacks once the time is up. The trigger only starts the
// clock: the deficit reaches to the whole share.
func (s *Scheduler) olderClock(leaf *queue, kind report.StarvationKind, trigger resource.Amount, allowed bool) resource.Amount {
	sinceMs, last, whole, timeout, reasons := &leaf.atMinMs, &leaf.whyMin, leaf.min, leaf.conf.MinTimeoutMs, minTimeoutReasons
	sources := because(timeout.Source, leaf.conf.Min.Source)
	if kind == report.FairShare {
		sinceMs, last, whole, timeout, reasons = &leaf.atShareMs, &leaf.whyFair, leaf.share, leaf.conf.FairTimeoutMs, leafTimeoutReasons
		sources = because(timeout.Source, leaf.conf.Threshold.Source, leaf.conf.Weight.Source)
	}
	total, c := s.cluster.Total, leaf.calculator()
	target, measure := c.Min(total, trigger, leaf.demand), operand.Fitting(c)
	if c.Compare(total, leaf.used, target) >= 0 {
		*sinceMs = s.nowMs()
		if allowed && kind == report.FairShare && leaf.wanted != leaf.used {
			s.note(last, leaf.about(reason.FairLeafNotStarved).by(operand.Ordering(c)), sources[1:], operand.Amount("used", leaf.used),
				operand.Amount("target", target), operand.Amount("share", leaf.share), operand.Number("threshold", leaf.conf.Threshold.Is),
				operand.Amount("whole", total))
		}
		return resource.Amount{}
	}
	short := c.Max(total, resource.Amount{}, whole.MinEach(leaf.demand).Sub(leaf.used))
	if clock := s.clock(kind, short.NonNegative(), *sinceMs, timeout.Is); leaf.starvation.Kind == "" || uint64(clock.DueMs) < uint64(leaf.starvation.DueMs) {
		leaf.starvation = clock // The earlier one shows; -1, never, is the latest.
	}
	if !allowed {
		return resource.Amount{}
	}
	code := s.timeoutReason(*sinceMs, timeout.Is, reasons)
	if s.note(last, leaf.about(code).by(measure), sources, s.clockOperands(leaf.used, target, *sinceMs, timeout.Is)...); code != reasons.over {
		return resource.Amount{}
	}
	return short
}

// takeBack counts the standing marks against the sum, killing those whose wait is over, then marks the rest of it.
func (s *Scheduler) takeBack(deficits []deficit, sum resource.Amount) {
	// Hadoop has one sum for all leaves. Victims are put down to each leaf in turn only to say whom they serve.
	take := func(size resource.Amount) {
		sum, deficits[0].amount = sum.Sub(size), deficits[0].amount.Sub(size)
		if len(deficits) > 1 && !positive(deficits[0].amount) {
			deficits = deficits[1:]
		}
	}
	for _, m := range s.marks {
		if m.lapsed = m.lapsed || !positive(sum); !m.lapsed {
			m.dies = m.dueMs < s.nowMs()
			take(m.group.Size)
		}
	}
	for positive(sum) && !s.env.Budget.Overdrawn() {
		a, code := s.chooseApp()
		if a == nil {
			return
		}
		run := a.newestRun()
		s.spend(len(a.Runs))
		s.markForLeaf(run, code, deficits[0].leaf, sum)
		take(run.Group.Size)
	}
}

// chooseApp returns the app that gives up the next container, and the reason. At a dead end it returns nil.
func (s *Scheduler) chooseApp() (*attempt, string) {
	if s.victimScope.Is == allQueues {
		if over, _ := s.exposedByShare(); len(over) > 0 {
			return slices.MinFunc(over, lowestFirst), reason.FairOlderVictimLowestOfAll
		}
		s.deadEnd = record(nil, subject{Reason: reason.FairNoLeafOver}, because(s.victimScope.Source))
		return nil, ""
	}
	leaf := s.descend()
	if leaf == nil {
		return nil, ""
	}
	s.spend(len(leaf.apps))
	last := slices.MaxFunc(leaf.apps, func(a, b *attempt) int { return s.sparedFirst(leaf, &a.member, &b.member) })
	if exposed := s.exposed(leaf); len(exposed) > 0 && (s.victimScope.Is == mostOverQueue || leaf.policy == alloc.Priority) {
		return slices.MinFunc(exposed, lowestFirst), reason.FairOlderVictimLowest
	}
	if last.Containers == last.Doomed {
		s.deadEnd = record(nil, about(reason.FairLastAppEmpty, last.App), because(leaf.conf.Policy.Source))
		return nil, ""
	}
	return last, reason.FairOlderVictim
}

// descend follows the last preemptable child of each queue to a leaf, which must be over its share.
func (s *Scheduler) descend() *queue {
	q := s.root
	for !q.leaf {
		var last *queue
		s.spend(len(q.children))
		for _, child := range q.children {
			if child.conf.Preemptable.Is && (last == nil || s.sparedFirst(q, &child.member, &last.member) > 0) {
				last = child
			}
		}
		if last == nil {
			s.deadEnd = record(nil, q.about(reason.FairNoPreemptableChild), nil)
			return nil
		}
		q = last
	}
	if !q.overShare() {
		s.deadEnd = record(nil, q.about(reason.FairLastLeafWithinShare).by(operand.Fitting(q.parent.calculator())),
			because(q.conf.Weight.Source, q.conf.Min.Source), operand.Amount("used", q.kept()), operand.Amount("share", q.share))
		return nil
	}
	return q
}

// newestRun holds the newest unmarked container of the last task group; the AM comes last of all.
func (a *attempt) newestRun() (newest *cluster.Run) {
	for _, run := range slices.Backward(a.Runs) {
		if (newest == nil || run.Group.Rank > newest.Group.Rank) && a.unmarked(run) > 0 {
			newest = run
		}
	}
	return newest
}

// markForLeaf marks the newest container of a run, and says why.
func (s *Scheduler) markForLeaf(run *cluster.Run, code string, starved *queue, sum resource.Amount) {
	a := s.attemptOf(run.App)
	leaf, used := a.parent, a.parent.kept()
	chooser := leaf.conf.Policy.Source
	if s.victimScope.Is != byPolicy {
		chooser = s.victimScope.Source
	}
	s.noteContainers(s.markNewest(run, starved.path).about(code).by(operand.Fitting(leaf.parent.calculator())),
		because(chooser, leaf.conf.Preemptable.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source, starved.conf.FairTimeoutMs.Source),
		operand.Amount("used", used), operand.Amount("share", leaf.share), operand.Amount("sum", sum),
		operand.Number("priority", a.Priority), operand.Text("policy", string(leaf.policy)))
}

package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// topDownPreemption is what Hadoop had before YARN-4752. It adds up what the starved leaves lack, and takes that much
// from the queues that come last in their policies' order.
type topDownPreemption struct {
	*Scheduler
	// lastCheck is nil before the first.
	lastCheck *topDownCheck
}

// topDownCheck is one of the checks that come every preemptionInterval.
type topDownCheck struct {
	atMs int64
	// unmetSum is what the leaves lacked, if the check could do nothing about it.
	unmetSum resource.Amount
	// whyNoVictim says why it found no further victim, if it ran out.
	whyNoVictim *report.Decision
}

// preempt is the older FairScheduler.preemptTasksIfNecessary.
func (p *topDownPreemption) preempt(allowed bool) {
	owed := p.findDeficits(allowed)
	if !allowed {
		return
	}
	p.explainProtection()
	checkDue := p.lastCheck == nil || p.nowMs()-p.lastCheck.atMs >= p.olderIntervalMs.Is
	if !checkDue {
		if owed.remain() {
			p.awaitCheck(owed.sum)
		}
		return
	}

	p.lastCheck = &topDownCheck{atMs: p.nowMs()}
	if !owed.remain() {
		return
	}
	sum := owed.sum
	p.countStandingMarks(&owed)
	if p.victimByPolicy.on || p.victimScope.Is != byPolicy {
		p.markVictims(&owed)
	} else {
		p.markByRequestPriority(&owed)
	}
	p.events.List(p.lastCheck.whyNoVictim)
	if slices.ContainsFunc(p.marks, func(m *mark) bool { return !m.lapsed }) {
		p.outlook.clockRuns = true
	} else {
		p.lastCheck.unmetSum = sum
	}
}

// awaitCheck says when the next check comes, and keeps the run going unless that would only repeat the last.
func (p *topDownPreemption) awaitCheck(sum resource.Amount) {
	last := p.lastCheck
	wouldRepeat := last.unmetSum == sum && last.atMs > p.outlook.changedMs
	if !wouldRepeat {
		p.outlook.clockRuns = true
	}
	p.events.List(last.whyNoVictim)
	p.events.Note(&p.whyNoPreemption, record.About{Reason: reason.FairNextRound}, record.Cite{p.olderIntervalMs.Source},
		operand.Millis("last", last.atMs),
		operand.Millis("next", last.atMs+p.olderIntervalMs.Is))
}

// countStandingMarks counts the marks against what is owed, and has those killed whose wait is over. Marks beyond what
// is owed lapse.
func (p *topDownPreemption) countStandingMarks(owed *deficits) {
	for _, m := range p.marks {
		if !owed.remain() {
			m.lapsed = true
		}
		if !m.lapsed {
			m.killNow = m.dueMs < p.nowMs()
			owed.pay(m.group.Size)
		}
	}
}

// markVictims marks one container after another until nothing is owed, or no app can give one up.
func (p *topDownPreemption) markVictims(owed *deficits) {
	for owed.remain() && !p.env.Budget.Overdrawn() {
		a, code := p.chooseApp()
		if a == nil {
			return
		}
		p.spend(len(a.Runs))
		run := a.leastImportantRun()
		usedBefore := a.parent.unmarkedUse()
		m := p.markNewest(run, owed.beneficiary().path)
		p.explainVictim(m, code, usedBefore, owed)
		owed.pay(run.Group.Size)
	}
}

// chooseApp returns the app that gives up the next container, and the reason. If there is none it records why.
func (p *topDownPreemption) chooseApp() (victim *attempt, code string) {
	if p.victimScope.Is == allQueues {
		overShare, _ := p.preemptableAppsByShare()
		if len(overShare) == 0 {
			p.explainNoVictim(record.About{Reason: reason.FairNoLeafOver}, record.Cite{p.victimScope.Source})
			return nil, ""
		}
		return slices.MinFunc(overShare, lowestFirst), reason.FairOlderVictimLowestOfAll
	}
	leaf := p.chooseLeaf()
	if leaf == nil {
		return nil, ""
	}
	p.spend(len(leaf.apps))
	byPriority := p.victimScope.Is == mostOverQueue || leaf.policy == alloc.Priority
	if apps := p.preemptableApps(leaf); byPriority && len(apps) > 0 {
		return slices.MinFunc(apps, lowestFirst), reason.FairOlderVictimLowest
	}
	order := p.orderingOf(leaf)
	last := slices.MaxFunc(leaf.apps, func(a, b *attempt) int { return order.forPreemption(&a.schedulable, &b.schedulable) })
	if !last.hasUnmarked() {
		p.explainNoVictim(last.about(reason.FairLastAppEmpty), record.Cite{leaf.conf.Policy.Source})
		return nil, ""
	}
	return last, reason.FairOlderVictim
}

// chooseLeaf follows the last preemptable child of each queue to a leaf, which must be over its share.
// Hadoop: the older FSParentQueue.preemptContainer.
func (p *topDownPreemption) chooseLeaf() *queue {
	q := p.root
	for !q.leaf {
		last := p.lastPreemptableChild(q)
		if last == nil {
			p.explainNoVictim(q.about(reason.FairNoPreemptableChild), nil)
			return nil
		}
		q = last
	}
	if !q.overShare() {
		p.explainNoVictim(q.aboutBy(reason.FairLastLeafWithinShare, q.parent.measure()), record.Cite{q.conf.Weight.Source, q.conf.Min.Source},
			operand.Amount("used", q.unmarkedUse()),
			operand.Amount("share", q.share))
		return nil
	}
	return q
}

func (p *topDownPreemption) lastPreemptableChild(q *queue) (last *queue) {
	p.spend(len(q.children))
	order := p.orderingOf(q)
	for _, child := range q.children {
		if !child.conf.Preemptable.Is {
			continue
		}
		if last == nil || order.forPreemption(&child.schedulable, &last.schedulable) > 0 {
			last = child
		}
	}
	return last
}

// leastImportantRun holds the newest unmarked container of the last task group. The AM comes last of all.
func (a *attempt) leastImportantRun() (least *cluster.Run) {
	for _, run := range slices.Backward(a.Runs) {
		inLaterGroup := least == nil || run.Group.Rank > least.Group.Rank
		if inLaterGroup && a.unmarked(run) > 0 {
			least = run
		}
	}
	return least
}

func (p *topDownPreemption) explainNoVictim(about record.About, cite record.Cite, operands ...report.Operand) {
	p.lastCheck.whyNoVictim = p.events.Make(nil, about, cite, operands...)
}

func (p *topDownPreemption) explainVictim(m *mark, code string, leafUsed resource.Amount, owed *deficits) {
	leaf := m.attempt.parent
	chooser := leaf.conf.Policy.Source
	if p.victimScope.Is != byPolicy {
		chooser = p.victimScope.Source
	}
	timeout := owed.beneficiary().conf.FairTimeoutMs.Source
	about := m.about(code)
	about.Measure = leaf.parent.measure()
	p.noteContainer(about,
		record.Cite{chooser, leaf.conf.Preemptable.Source, leaf.conf.Weight.Source, leaf.conf.Min.Source, timeout, p.victimByPolicy.source},
		operand.Amount("used", leafUsed),
		operand.Amount("share", leaf.share),
		operand.Amount("sum", owed.sum),
		operand.Number("priority", m.attempt.Priority),
		operand.Text("policy", string(leaf.policy)))
}

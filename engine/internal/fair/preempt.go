package fair

import (
	"cmp"
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// preemption is what both generations of preemption keep between steps.
type preemption struct {
	// marks are the containers that are to die, in the order of marking.
	marks []*mark
	// ticking says that time alone may yet lead to a mark or a kill.
	ticking bool
	whyIdle *report.Decision

	hunt
	olderState
}

// mark is one container that is to be preempted.
type mark struct {
	attempt *attempt
	group   *cluster.Group
	node    *cluster.Node
	id      int
	// For names the starved app, or under the older preemption the starved leaf.
	For             string
	markedMs, dueMs int64
	// dies says that the container is killed in this step.
	dies bool
	// lapsed says that the older preemption has forgotten the mark. Its app has not, so the container is neither
	// killed nor chosen again.
	lapsed   bool
	decision *report.Decision
}

func (m *mark) live() bool { return m.attempt.doomed[m.id] }

func (m *mark) about(code string) subject {
	who := about(code, m.attempt.App)
	who.Node, who.For, who.Containers = m.node.Name, m.For, report.Containers{First: m.id, Count: 1}
	return who
}

// preempt checks starvation and marks victims. It leaves the kills to kill.
func (s *Scheduler) preempt() {
	s.ticking = false
	s.marks = slices.DeleteFunc(s.marks, func(m *mark) bool { return !m.live() })
	s.spend(len(s.queues()) + len(s.apps) + 4*len(s.marks))
	allowed := s.mayPreempt()
	if s.rewrite.Is {
		s.checkStarvation(allowed)
		for _, m := range s.marks {
			m.dies, s.ticking = m.dueMs <= s.nowMs(), true
		}
	} else {
		s.preemptTopDown(allowed)
	}
	s.explainMarks()
}

// mayPreempt reports whether preemption is on and the cluster is busy enough. Hadoop: shouldAttemptPreemption.
func (s *Scheduler) mayPreempt() bool {
	used, total := s.cluster.Used, s.cluster.Total
	use := max(float32(used.Memory)/float32(total.Memory), float32(used.VCores)/float32(total.VCores))
	switch {
	case s.preemptionOn.Is && use > s.utilization.Is:
		return true
	case !slices.ContainsFunc(s.cluster.Present, func(a *cluster.App) bool { return a.Waiting > 0 }):
	case !s.preemptionOn.Is:
		s.note(&s.whyIdle, subject{Reason: reason.FairPreemptionOff}, because(s.preemptionOn.Source))
	case use <= s.utilization.Is: // Neither this nor the first case holds for a cluster without nodes.
		s.note(&s.whyIdle, subject{Reason: reason.FairBelowUtilization}, because(s.utilization.Source),
			operand.Number("use", use), operand.Number("threshold", s.utilization.Is), operand.Amount("used", used), operand.Amount("total", total))
	}
	return false
}

func (s *Scheduler) amPreemptionOf(q *queue) alloc.Value[bool] {
	return flag(s.env.Conf.Get(setting.FairQueueAMPreemption, q.path).Or(s.env.Conf.Get(setting.FairAMPreemption)))
}

// unmarked counts a run's containers that carry no mark. Victims go newest first, so those are its oldest.
func (a *attempt) unmarked(run *cluster.Run) int {
	if len(a.doomed) == 0 {
		return run.Count
	}
	return sort.Search(run.Count, func(i int) bool { return a.doomed[run.FirstID+i] })
}

// markNewest marks the newest container of a run that has no mark yet.
func (s *Scheduler) markNewest(run *cluster.Run, beneficiary string) *mark {
	a := s.attemptOf(run.App)
	m := &mark{
		attempt: a, group: run.Group, node: run.Node, id: run.FirstID + a.unmarked(run) - 1,
		For: beneficiary, markedMs: s.nowMs(), dueMs: s.nowMs() + s.killWaitMs.Is,
	}
	if a.doomed == nil {
		a.doomed = map[int]bool{}
	}
	s.spend(containerCost)
	a.doomed[m.id] = true
	a.Marked++
	a.countMark(run.Group, 1)
	s.marks, s.changedMs = append(s.marks, m), s.nowMs()
	return m
}

func (a *attempt) unmark(id int, group *cluster.Group) {
	delete(a.doomed, id)
	a.countMark(group, -1)
}

func (a *attempt) countMark(group *cluster.Group, count int) {
	if a.Doomed += count; group.IsAM() {
		a.AMDoomed = count > 0
	}
	for m := &a.member; ; m = &m.parent.member {
		if m.marked = m.marked.Add(group.Size.Times(count)); m.parent == nil {
			return
		}
	}
}

// explainMarks records the marks that are new or wait, those with consecutive ids as one.
func (s *Scheduler) explainMarks() {
	for marks := s.marks; len(marks) > 0; {
		first, count := marks[0], 1
		for count < len(marks) && marks[count].follows(marks[count-1]) {
			count++
		}
		marks = marks[count:]
		code := reason.FairMarkWaits
		switch {
		case first.markedMs == s.nowMs():
			code = reason.FairMarked
		case first.lapsed:
			code = reason.FairMarkLapsed
		case first.dies:
			continue
		}
		who := first.about(code)
		who.Containers = report.Containers{First: first.id - count + 1, Count: count}
		s.note(&first.decision, who, because(s.killWaitMs.Source), operand.Millis("marked", first.markedMs),
			operand.Millis("wait", first.dueMs-first.markedMs), operand.Millis("due", first.dueMs))
	}
}

func (m *mark) follows(before *mark) bool {
	return m.attempt == before.attempt && m.node == before.node && m.For == before.For && m.id == before.id-1 &&
		m.markedMs == before.markedMs && m.dies == before.dies && m.lapsed == before.lapsed
}

// kill ends the containers whose time is up, and reports whether there were any. AMs go last, in file order.
func (s *Scheduler) kill() (killed bool) {
	var ams []*mark
	for _, m := range s.marks {
		switch {
		case !m.dies:
		case m.group.IsAM():
			ams = append(ams, m)
		default:
			s.killOne(m, reason.FairKilled)
		}
		killed = killed || m.dies
	}
	if len(ams) == 0 {
		return killed
	}
	// The other marked containers of an app that loses its AM count as killed too.
	losing := map[*attempt]bool{}
	for _, am := range ams {
		losing[am.attempt] = true
	}
	for _, m := range s.marks {
		if losing[m.attempt] && m.live() && !m.group.IsAM() {
			s.killOne(m, reason.FairKilledWithAM)
		}
	}
	slices.SortFunc(ams, func(a, b *mark) int { return cmp.Compare(a.attempt.Index, b.attempt.Index) })
	for _, am := range ams {
		s.killOne(am, reason.FairAMKilled)
	}
	return true
}

func (s *Scheduler) killOne(m *mark, code string) {
	s.noteContainers(m.about(code), because(s.killWaitMs.Source, m.attempt.parent.conf.Preemptable.Source),
		operand.Millis("now", s.nowMs()), operand.Millis("marked", m.markedMs), operand.Millis("due", m.dueMs))
	s.cluster.Kill(m.attempt.App, m.id)
}

// clock describes a shortfall that began at sinceMs for the report.
func (s *Scheduler) clock(kind report.StarvationKind, short resource.Amount, sinceMs, timeoutMs int64) report.Starvation {
	if !s.preemptionOn.Is || timeoutMs == alloc.Never {
		return report.Starvation{Kind: kind, Short: short, DueMs: -1}
	}
	return report.Starvation{Kind: kind, Short: short, DueMs: max(sinceMs+timeoutMs, 0)}
}

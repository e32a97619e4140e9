package fair

import (
	"cmp"
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// mark is one container that is to be preempted.
type mark struct {
	attempt *attempt
	group   *cluster.Group
	node    *cluster.Node
	id      int
	// beneficiary names the starved app or, under the older preemption, the starved leaf.
	beneficiary     string
	markedMs, dueMs int64
	// killNow says that the container is killed in this step.
	killNow bool
	// lapsed says that the older preemption has forgotten the mark. Its app has not, so the container is neither
	// killed nor chosen again.
	lapsed   bool
	decision *report.Decision
}

// live reports whether the container still runs.
func (m *mark) live() bool { return m.attempt.markedIDs[m.id] }

func (m *mark) about(code string) record.About {
	about := m.attempt.about(code)
	about.Node = m.node.Name
	about.For = m.beneficiary
	about.Containers = report.Containers{First: m.id, Count: 1}
	return about
}

// unmarked counts a run's containers that carry no mark. Victims go newest first, so those are its oldest.
func (a *attempt) unmarked(run *cluster.Run) int {
	if len(a.markedIDs) == 0 {
		return run.Count
	}
	return sort.Search(run.Count, func(i int) bool { return a.markedIDs[run.FirstID+i] })
}

func (a *attempt) hasUnmarked() bool { return a.Containers > a.Doomed }

// markNewest marks the newest container of a run that has no mark yet.
func (s *Scheduler) markNewest(run *cluster.Run, beneficiary string) *mark {
	s.spend(containerCost)
	a := s.attemptOf(run.App)
	m := &mark{
		attempt:     a,
		group:       run.Group,
		node:        run.Node,
		id:          run.FirstID + a.unmarked(run) - 1,
		beneficiary: beneficiary,
		markedMs:    s.nowMs(),
		dueMs:       s.nowMs() + s.killWaitMs.Is,
	}
	a.mark(m.id, run.Group)
	s.marks = append(s.marks, m)
	s.outlook.changedMs = s.nowMs()
	return m
}

func (a *attempt) mark(id int, group *cluster.Group) {
	if a.markedIDs == nil {
		a.markedIDs = map[int]bool{}
	}
	a.markedIDs[id] = true
	a.Marked++
	a.countMark(group, 1)
}

func (a *attempt) unmark(id int, group *cluster.Group) {
	delete(a.markedIDs, id)
	a.countMark(group, -1)
}

func (a *attempt) countMark(group *cluster.Group, change int) {
	a.Doomed += change
	if group.IsAM() {
		a.AMDoomed = change > 0
	}
	size := group.Size.Times(change)
	a.marked = a.marked.Add(size)
	for q := a.parent; q != nil; q = q.parent {
		q.marked = q.marked.Add(size)
	}
}

// killMarked ends the containers whose time is up, and reports whether there were any.
func (s *Scheduler) killMarked() (killed bool) {
	var ams []*mark
	for _, m := range s.marks {
		if !m.killNow {
			continue
		}
		killed = true
		if m.group.IsAM() {
			ams = append(ams, m)
		} else {
			s.kill(m, reason.FairKilled)
		}
	}
	if len(ams) > 0 {
		s.killAMs(ams)
	}
	return killed
}

// killAMs ends AMs in the order of the scenario. The other marked containers of their apps count as killed too.
func (s *Scheduler) killAMs(ams []*mark) {
	losesAM := map[*attempt]bool{}
	for _, am := range ams {
		losesAM[am.attempt] = true
	}
	for _, m := range s.marks {
		if losesAM[m.attempt] && m.live() && !m.group.IsAM() {
			s.kill(m, reason.FairKilledWithAM)
		}
	}
	slices.SortFunc(ams, func(a, b *mark) int { return cmp.Compare(a.attempt.Index, b.attempt.Index) })
	for _, am := range ams {
		s.kill(am, reason.FairAMKilled)
	}
}

func (s *Scheduler) kill(m *mark, code string) {
	s.noteContainer(m.about(code), record.Cite{s.killWaitMs.Source, m.attempt.parent.conf.Preemptable.Source},
		operand.Millis("now", s.nowMs()),
		operand.Millis("marked", m.markedMs),
		operand.Millis("due", m.dueMs))
	s.cluster.Kill(m.attempt.App, m.id)
}

// explainMarks records the marks that are new or wait, those with consecutive ids as one.
func (s *Scheduler) explainMarks() {
	for marks := s.marks; len(marks) > 0; {
		count := 1
		for count < len(marks) && marks[count].continues(marks[count-1]) {
			count++
		}
		s.explainMark(marks[0], count)
		marks = marks[count:]
	}
}

// explainMark covers count containers, from the marked one downwards.
func (s *Scheduler) explainMark(m *mark, count int) {
	code := reason.FairMarkWaits
	switch {
	case m.markedMs == s.nowMs():
		code = reason.FairMarked
	case m.lapsed:
		code = reason.FairMarkLapsed
	case m.killNow:
		return // The kill has a decision of its own.
	}
	about := m.about(code)
	about.Containers = report.Containers{First: m.id - count + 1, Count: count}
	s.events.Note(&m.decision, about, record.Cite{s.killWaitMs.Source},
		operand.Millis("marked", m.markedMs),
		operand.Millis("wait", m.dueMs-m.markedMs),
		operand.Millis("due", m.dueMs))
}

// continues reports whether one decision can cover both marks.
func (m *mark) continues(before *mark) bool {
	nextContainer := m.attempt == before.attempt && m.node == before.node && m.id == before.id-1
	sameCause := m.beneficiary == before.beneficiary && m.markedMs == before.markedMs
	sameFate := m.killNow == before.killNow && m.lapsed == before.lapsed
	return nextContainer && sameCause && sameFate
}

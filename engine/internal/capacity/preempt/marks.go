package preempt

import (
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Marking is consecutive containers of one app that were marked together.
type Marking struct {
	FirstID, Count int
	AtMs           int64
}

func (m Marking) end() int { return m.FirstID + m.Count }

// markTable holds the marks that stand. Its list gives the map a fixed order.
type markTable struct {
	byApp map[int]*appMarks
	list  []*appMarks
}

// appMarks is one app's marks, in order of id.
type appMarks struct {
	id          int
	name, queue string
	marks       []Marking
}

// Marks returns an app's marks in order of id. The result is valid until the next Round or Forget.
func (p *Policy) Marks(app int) []Marking {
	if a := p.marks.byApp[app]; a != nil {
		return a.marks
	}
	return nil
}

// Waiting reports whether time alone may bring a change: a mark stands, or a reservation's delay runs.
func (p *Policy) Waiting() bool {
	return p.reservationTooYoung || slices.ContainsFunc(p.marks.list, func(a *appMarks) bool { return len(a.marks) > 0 })
}

// Forget drops the marks of containers that are gone. It changes no decision, since ids are not used twice.
func (p *Policy) Forget(app, firstID, count int) {
	if a := p.marks.byApp[app]; a != nil {
		a.erase(firstID, firstID+count)
	}
}

// from is the index of the first mark that ends after id.
func (a *appMarks) from(id int) int {
	return sort.Search(len(a.marks), func(i int) bool { return a.marks[i].end() > id })
}

// erase takes the marks off the ids from first up to, but not including, end.
func (a *appMarks) erase(first, end int) {
	from := a.from(first)
	to := from
	for to < len(a.marks) && a.marks[to].FirstID < end {
		to++
	}
	if from == to {
		return
	}
	var rest []Marking
	if m := a.marks[from]; m.FirstID < first {
		rest = append(rest, Marking{m.FirstID, first - m.FirstID, m.AtMs})
	}
	if m := a.marks[to-1]; m.end() > end {
		rest = append(rest, Marking{end, m.end() - end, m.AtMs})
	}
	a.marks = slices.Replace(a.marks, from, to, rest...)
}

func (r *round) marksOf(a *app) *appMarks {
	table := &r.marks
	if table.byApp == nil {
		table.byApp = make(map[int]*appMarks, len(r.victims))
	}
	found := table.byApp[a.ID]
	if found == nil {
		found = &appMarks{id: a.ID, name: a.Name, queue: r.Queues[a.queue].Path}
		table.byApp[a.ID] = found
		table.list = append(table.list, found)
	}
	return found
}

// enforce marks what is picked for the first time, and kills what is picked again once its wait is over.
// Hadoop: preemptOrkillSelectedContainerAfterWait.
func (r *round) enforce() {
	if r.observeOnly.on {
		if len(r.victims) > 0 {
			r.note(r.root(), reason.ObserveOnly, about{}, cite{r.observeOnly.Setting}, operand.Number("apps", len(r.victims)))
		}
		return
	}
	r.actions = slices.Grow(r.actions, len(r.victims))
	for _, victim := range r.victims {
		a := r.marksOf(victim)
		for _, p := range victim.picks {
			end := p.ids.First + p.ids.Count
			for id := p.ids.First; id < end; {
				id = r.enforceFrom(a, p, id, end)
			}
		}
	}
	for _, action := range r.actions {
		if action.Verb == DropReservation {
			r.Forget(action.App, action.FirstID, action.Count)
		}
	}
	r.expireMarks()
}

// enforceFrom deals with the stretch of a pick that starts at id and is all unmarked or all of one mark. It returns
// where the stretch ends.
func (r *round) enforceFrom(a *appMarks, p pick, id, end int) int {
	at := a.from(id)
	isMarked := at < len(a.marks) && a.marks[at].FirstID <= id
	markedAt := r.NowMs
	if isMarked {
		markedAt = a.marks[at].AtMs
		end = min(end, a.marks[at].end())
	} else if at < len(a.marks) {
		end = min(end, a.marks[at].FirstID)
	}
	ids := report.Containers{First: id, Count: end - id}
	q := r.queueOf(p.run)
	subject := r.aboutPick(p, ids)
	settings := cite{p.wait.Setting}
	due := operand.Millis("due", markedAt+p.wait.ms)
	switch {
	case !isMarked:
		a.marks = slices.Insert(a.marks, at, Marking{id, ids.Count, r.NowMs})
		r.act(Mark, p.run, ids)
		r.note(q, reason.ContainerMarked, subject, settings, operand.Millis("wait", p.wait.ms), due)
	case markedAt+p.wait.ms > r.NowMs:
		r.note(q, reason.MarkWaits, subject, settings, operand.Millis("markedAt", markedAt), operand.Millis("wait", p.wait.ms), due)
	default:
		a.erase(id, end)
		r.act(Kill, p.run, ids)
		r.note(q, reason.ContainerKilled, subject, settings,
			operand.Millis("markedAt", markedAt), operand.Millis("wait", p.wait.ms), due, operand.Millis("now", r.NowMs))
	}
	return end
}

func (r *round) act(verb Verb, c *run, ids report.Containers) {
	r.actions = append(r.actions, Action{Verb: verb, App: c.app.ID, FirstID: ids.First, Count: ids.Count, Node: c.Node})
}

// expireMarks forgets marks that are older than twice the usual wait, even those whose own wait is longer.
func (r *round) expireMarks() {
	r.env.Budget.Spend(len(r.marks.list))
	life := 2 * r.wait.ms
	hasLapsed := func(m Marking) bool { return r.NowMs-m.AtMs > life }
	for _, a := range r.marks.list {
		for _, m := range a.marks {
			if hasLapsed(m) {
				r.noteLapse(a, m, life)
			}
		}
		a.marks = slices.DeleteFunc(a.marks, hasLapsed)
		if len(a.marks) == 0 {
			delete(r.marks.byApp, a.id)
		}
	}
	r.marks.list = slices.DeleteFunc(r.marks.list, func(a *appMarks) bool { return len(a.marks) == 0 })
}

func (r *round) noteLapse(a *appMarks, m Marking, life int64) {
	// A mark outlives the snapshot that it was made in, so it knows its queue only by path.
	q := &queue{Queue: &Queue{Path: a.queue}}
	subject := about{app: a.name, ids: report.Containers{First: m.FirstID, Count: m.Count}}
	r.note(q, reason.MarkLapsed, subject, cite{r.wait.Setting},
		operand.Millis("age", r.NowMs-m.AtMs), operand.Millis("life", life))
}

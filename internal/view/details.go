package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// Details lists everything that the step knows of the selected queue, app or node. It is nil for any other selection.
func Details(r *report.Report, o Options) g.Node {
	s := newScene(r, o)
	var facts g.Group
	selected, _ := subject.Parse(o.Selected)
	if i := slices.IndexFunc(s.step.Queues, func(q *report.Queue) bool { return queueSubject(q) == selected.Whole() }); i >= 0 {
		facts = s.queueFacts(s.step.Queues[i])
	}
	if i := slices.IndexFunc(s.step.Apps, func(a *report.App) bool { return appSubject(a.Name) == selected.Whole() }); i >= 0 {
		facts = s.appFacts(s.step.Apps[i])
	}
	if i := slices.IndexFunc(s.step.Nodes, func(n *report.Node) bool { return nodeSubject(n) == selected.Whole() }); i >= 0 {
		facts = s.nodeFacts(s.step.Nodes[i])
	}
	if facts == nil {
		return nil
	}
	return s.frame(chart{
		name: "details", title: selected.Name, note: g.Text("at " + phrase.Time(s.step.TimeMs)),
		drawing: func() g.Node { return h.Dl(h.Class("yl-facts"), facts) },
	})
}

func fact(label g.Node, value ...g.Node) g.Node { return h.Div(h.Dt(label), h.Dd(value...)) }

func (s *scene) figureFact(title string, of subject.Subject, value string, more ...g.Node) g.Node {
	return fact(Term(title), s.subjectButton(of, g.Text(value)), g.Group(more))
}

func (s *scene) queueFacts(q *report.Queue) g.Group {
	of := queueSubject(q)
	var facts g.Group
	for _, f := range applicable([]*report.Queue{q}) {
		facts = append(facts, s.figureFact(f.title, of.With(f.field), amountText(f.amount(q), s.step.Cluster)))
	}
	if q.Fair != nil {
		facts = append(facts,
			s.figureFact("Weight", of.With("weight"), strconv.FormatFloat(float64(q.Weight), 'g', -1, 32)),
			s.figureFact("Policy", of.With("policy"), q.Policy),
			s.figureFact("Preemption", of.With("preemptable"), phrase.Enabled(q.Preemptable)),
			s.starvationFact(of, q.Starvation))
	}
	if p := q.Preemption; p != nil {
		facts = append(facts,
			s.figureFact("Preemption", of.With("preemptionDisabled"), phrase.Enabled(!p.PreemptionDisabled), origin(p.PreemptionSetting, q)),
			s.figureFact("Intra-queue preemption", of.With("intraQueuePreemptionDisabled"), phrase.Enabled(!p.IntraQueuePreemptionDisabled),
				origin(p.IntraQueuePreemptionSetting, q)))
	}
	return facts
}

// origin says where a queue's flag comes from, and links to the line that sets it.
func origin(setting *report.Setting, q *report.Queue) g.Node {
	if setting == nil {
		return nil
	}
	var text string
	switch {
	case setting.Origin == report.Default:
		text = "by default"
	case setting.Origin == report.Inherited:
		text = "inherited from " + setting.From
	case setting.Queue == "":
		text = "set for the whole cluster"
	case setting.Queue == q.Path:
		text = "set on this queue"
	default:
		text = "inherited from " + setting.Queue
	}
	return h.Small(h.Title(setting.Key+" = "+setting.Value), g.Text(text+" "), lineLink(setting.At, "edit"))
}

func lineLink(at report.Position, label string) g.Node {
	return g.If(at.Line > 0, widget.LineLink("yl-subject yl-line", at.Line, at.Column, label))
}

func (s *scene) appFacts(app *report.App) g.Group {
	of, c := appSubject(app.Name), s.step.Cluster
	facts := g.Group{
		s.figureFact("State", of.With("state"), string(app.State)),
		s.figureFact("Queue", subject.Subject{Kind: subject.Queue, Name: app.Queue}, app.Queue),
		g.If(app.User != "", fact(g.Text("User"), g.Text(app.User))),
		fact(g.Text("Priority"), g.Text(strconv.Itoa(app.Priority))),
		s.figureFact("Used", of.With("used"), amountText(app.Used, c)),
		s.figureFact("Pending", of.With("pending"), amountText(app.Pending, c)),
		g.If(!app.FairShare.IsZero(), s.figureFact("Fair share", of.With("fairShare"), amountText(app.FairShare, c))),
		s.starvationFact(of, app.Starvation),
		g.If(app.Marked > 0, s.figureFact(markedCount.title, of.With("marked"), phrase.Plural(app.Marked, "container"))),
		g.If(app.LostMs > 0, s.figureFact("Work lost to kills", of.With("lostMs"), phrase.Time(app.LostMs))),
	}
	if v := victimsOf(s.step)[app.Name]; v != nil {
		facts = append(facts, s.containerFact("Marked now", app.Name, v.marked), s.containerFact("Killed now", app.Name, v.killed))
	}
	return facts
}

// containerFact gives the keyboard a way to each container that the charts offer to a pointer.
func (s *scene) containerFact(title, app string, ids []int) g.Node {
	return g.If(len(ids) > 0, fact(g.Text(title), g.Map(ids, func(id int) g.Node {
		return g.Group{s.subjectButton(containerSubject(app, id), g.Text("#"+strconv.Itoa(id))), g.Text(" ")}
	})))
}

// nodeFacts lists a node's containers by app, up to a bound.
func (s *scene) nodeFacts(node *report.Node) g.Group {
	var apps []string
	ids := map[string][]int{}
	listed := 0
	for _, run := range runsOn(node) {
		for id := run.First; id < run.First+run.Count && !run.Reserved && listed < mostSquares; id++ {
			if ids[run.App] == nil {
				apps = append(apps, run.App)
			}
			ids[run.App] = append(ids[run.App], id)
			listed++
		}
	}
	facts := g.Group{fact(g.Text("Free"), g.Text(amountText(node.Total.Sub(node.Used).NonNegative(), s.step.Cluster)))}
	for _, app := range apps {
		facts = append(facts, s.containerFact(app, app, ids[app]))
	}
	return facts
}

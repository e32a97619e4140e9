package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

const (
	appsPerPage = 24
	// appsInSight is how many rows a small screen shows with no scrolling.
	appsInSight = 5
)

// appsChart draws each app's containers, grouped by queue.
func (s *scene) appsChart() g.Node {
	shown, matching := s.shownApps(s.step.Apps, s.rows("apps", appsPerPage))
	if len(shown) > appsInSight {
		shown = heldBackFirst(shown)
	}
	return s.frame(chart{
		name: "apps", title: "Apps",
		note:    g.Group{g.Text("in "), Term("containers"), g.Text(when(len(s.step.Apps) > 6, " · "+stateCounts(s.step.Apps)))},
		drawing: func() g.Node { return s.appRows(shown) },
		table:   func() table.Table { return appTable(shown, s.step.TimeMs) },
		footer:  s.more("apps", len(shown), matching, "app"),
	})
}

// heldBackFirst moves the apps that a limit keeps from starting to the head of their queue's rows.
func heldBackFirst(apps []*report.App) []*report.App {
	ordered := make([]*report.App, 0, len(apps))
	var others []*report.App
	for i, app := range apps {
		isHeldBack := app.State == report.Accepted && app.BlockedBy != report.Heartbeat && app.BlockedBy != report.NoRoom
		if isHeldBack && app.BlockedBy != "" {
			ordered = append(ordered, app)
		} else {
			others = append(others, app)
		}
		endsQueue := i == len(apps)-1 || apps[i+1].Queue != app.Queue
		if endsQueue {
			ordered = append(ordered, others...)
			others = nil
		}
	}
	return ordered
}

// shownApps picks at most limit of the apps that match the search, those in trouble first, and groups them
// by queue in the tree's order.
func (s *scene) shownApps(apps []*report.App, limit int) (shown []*report.App, matching int) {
	apps = slices.DeleteFunc(slices.Clone(apps), func(a *report.App) bool { return !s.found(a.Name, a.Queue, a.User) })
	selected, _ := subject.Parse(s.Selected)
	shown = foremost(apps, limit, func(a *report.App) int {
		return firstTrue(
			selected.Whole() == appSubject(a.Name), selected.Kind == subject.Queue && selected.Name == a.Queue,
			a.Doomed > 0, a.Marked > 0, a.State == report.Accepted, a.State != report.Finished)
	})
	place := make(map[string]int, len(s.queues))
	for i, q := range s.queues {
		place[q.Path] = i
	}
	slices.SortStableFunc(shown, func(a, b *report.App) int { return place[a.Queue] - place[b.Queue] })
	return shown, len(apps)
}

func stateCounts(apps []*report.App) string {
	counts := map[report.State]int64{}
	for _, app := range apps {
		counts[app.State]++
	}
	part := func(state report.State, word string) string {
		return when(counts[state] > 0, phrase.Count(counts[state])+" "+word)
	}
	return joined(", ", part(report.Running, "running"), part(report.Accepted, "accepted"),
		part(report.Finished, "finished"), part(report.Rejected, "rejected"))
}

func (s *scene) baseApps(shown []*report.App) map[string]*report.App {
	index := map[string]*report.App{}
	if s.base == nil {
		return index
	}
	for _, app := range shown {
		index[app.Name] = nil
	}
	for _, app := range s.base.Apps {
		if _, wanted := index[app.Name]; wanted {
			index[app.Name] = app
		}
	}
	return index
}

func (s *scene) appRows(shown []*report.App) g.Node {
	switch {
	case len(s.step.Apps) == 0:
		return empty("No app has been submitted.")
	case len(shown) == 0:
		return empty("No app matches the search.")
	}
	base, victims := s.baseApps(shown), victimsOf(s.step)
	scale := containerScale(shown, base)
	var heads, body g.Group
	for _, f := range appChartFigures {
		heads = append(heads, headAs(Term(f.title), joined(" ", s.lit(f.phase), f.width())))
	}
	longest := 0
	for i, app := range shown {
		longest = max(longest, len(app.Name)+len(scenario.ShortName(app.Queue)))
		was := base[app.Name]
		body = append(body, s.row("apps", appSubject(app.Name), when(i == 0 || shown[i-1].Queue != app.Queue, "is-first"),
			s.nameCell(appSubject(app.Name), app.Name, nil, queueAside(app.Queue)),
			plotCell(s.containers(app, victims[app.Name], scale), s.ghostContainers(was, scale)),
			g.Map(appChartFigures, func(f appFigure) g.Node { return s.appCell(f, app, was) }),
			noteCell(s.appNotes(app, was, victims[app.Name])),
		))
	}
	return g.Group{
		rows("Apps", joined(" ", "is-wrapping", namesClass(longest)), "App", nil, heads, body),
		s.containerLegend(shown, scale),
	}
}

func (f appFigure) width() string { return when(f.field == killedCount.field, "is-wider") }

func queueAside(path string) g.Node {
	queue := subject.Subject{Kind: subject.Queue, Name: path}
	return h.Span(h.Class("yl-aside"), h.Data("link", queue.String()), h.Title(path), g.Text(scenario.ShortName(path)))
}

func (s *scene) appCell(f appFigure, app, was *report.App) g.Node {
	cell := figure{
		of: appSubject(app.Name).With(f.field), text: phrase.Count(int64(f.of(app))),
		phase: f.phase, taken: f.phase != reason.Snapshot, width: f.width(),
	}
	if was != nil {
		cell.was = phrase.Count(int64(f.of(was)))
	}
	return s.figureCell(cell)
}

var blockerWords = map[report.Blocker]string{
	report.MaxRunningApps: "held by the limit on running apps",
	report.ClusterAMShare: "held by the cluster's AM limit",
	report.QueueAMShare:   "held by the queue's AM limit",
	report.UserAMShare:    "held by the user's AM limit",
	report.Label:          "waits for a node label",
	report.QueueMax:       "held by the queue's maximum",
	report.UserLimit:      "held by the user limit",
	report.NoRoom:         "waits for room",
	report.Heartbeat:      "waits for a heartbeat",
}

var stateTones = map[report.State]string{report.Accepted: "warn", report.Rejected: "error"}

func (s *scene) appNotes(app, was *report.App, v *victim) g.Group {
	var notes g.Group
	of := appSubject(app.Name)
	if changed := was != nil && was.State != app.State; changed || app.State != report.Running {
		notes = append(notes, s.subjectButton(of.With("state"), tag(stateTones[app.State], string(app.State))))
		if changed {
			notes = append(notes, h.Span(g.Text("was "+string(was.State))))
		}
	}
	// A running app that merely wants more than there is needs no remark.
	if app.BlockedBy != "" && (app.BlockedBy != report.NoRoom || app.State != report.Running) {
		notes = append(notes, s.subjectButton(of.With("blockedBy"), g.Text(blockerWords[app.BlockedBy])))
	}
	notes = append(notes, s.starvationNotes(of, app.Starvation)...)
	if app.ReservationsDropped > 0 {
		notes = append(notes, s.subjectButton(of.With("reservationsDropped"), g.Text(phrase.Plural(app.ReservationsDropped, "reservation")+" dropped")))
	}
	if v != nil && len(v.beneficiaries) > 0 && app.Doomed+len(v.killed) > 0 {
		notes = append(notes, s.subjectButton(of.With("marked"), g.Text("makes room for "+phrase.List(v.beneficiaries))))
	}
	if app.Priority != 0 && s.report.Source != "qdata" {
		notes = append(notes, h.Span(g.Text("priority "+strconv.Itoa(app.Priority))))
	}
	return notes
}

package view

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/table"
)

const (
	linesPerPage = 8
	lanesPerPage = 12
	// seekTargets is the most places on the time axis that can be chosen with a pointer.
	seekTargets = 120
	// The step lines are drawn in a box of this size, which is then stretched.
	lineBoxWidth, lineBoxHeight = 1000, 40
)

// timeline is a scene with its whole run. Each step takes an equal stretch of the axis, from its time to the next one's.
type timeline struct {
	*scene
	history *History
	endMs   int64
}

// Timeline draws step lines for each leaf queue and a lane for each app, on one axis with one cursor.
func (hi *History) Timeline(o Options) g.Node {
	r := hi.report
	if len(r.Steps) == 0 {
		return nil
	}
	t := &timeline{newScene(r, o), hi, int64(len(r.Steps)) * r.IntervalMs}
	final := r.Last()
	leaves := slices.DeleteFunc(inPartition(final, t.Partition), func(q *report.Queue) bool { return !q.Leaf || !t.found(q.Path) })
	queues := foremost(leaves, t.rows("timeline", linesPerPage), func(q *report.Queue) int {
		return firstTrue(t.selects(queueSubject(q)), !q.Used.IsZero() || !q.Pending.IsZero())
	})
	apps, matching := t.shownApps(final.Apps, t.rows("lanes", lanesPerPage))
	return t.frame(chart{
		name: "timeline", title: "Over time", note: g.Text("queues in " + t.unit.label + ", apps in containers"),
		drawing: func() g.Node { return t.tracks(queues, apps) },
		table:   func() table.Table { return t.table(queues) },
		footer:  g.Group{t.more("timeline", len(queues), len(leaves), "queue"), t.more("lanes", len(apps), matching, "app")},
	})
}

// lines names the figures that a queue's use is drawn against.
func (t *timeline) lines() (promise, target *queueFigure) {
	if shareFigure.appliesTo(t.queues) {
		return steadyFigure, shareFigure
	}
	return guaranteedFigure, idealFigure
}

func (t *timeline) tracks(queues []*report.Queue, apps []*report.App) g.Node {
	runs, ghosts := follow(t.report, queues), follow(t.Baseline, queues)
	promise, target := t.lines()
	var scale int64
	for _, run := range slices.Concat(runs, ghosts) {
		for i, q := range run {
			if q != nil && (i == 0 || q != run[i-1]) {
				scale = max(scale, t.unit.of(q.Used), t.unit.of(promise.amount(q)), t.unit.of(target.amount(q)))
			}
		}
	}
	var body g.Group
	for i, q := range queues {
		used := figure{of: queueSubject(q).With("used"), text: "0"}
		if now := runs[i][t.Step]; now != nil {
			used = t.unit.cell(used.of, now.Used)
		}
		body = append(body, t.row("lines", queueSubject(q), "", t.nameCell(queueSubject(q), belowRoot(q.Path), nil, nil),
			plotCell(t.stepLines(runs[i], ghosts[i], scale)), t.figureCell(used)))
	}
	for i, app := range apps {
		body = append(body, t.lane(app.Name, i == 0))
	}
	lineKey := func(class string, label g.Node) g.Node {
		return key(h.SVG(h.Class("yl-lines"), h.Width("16"), h.Height("4"), h.Aria("hidden", "true"), path("yl-line-"+class, "M0 2H16")), label)
	}
	glyphKey := func(kind EventKind, term string) g.Node {
		return key(h.SVG(h.Width("8"), h.Height("14"), h.Aria("hidden", "true"), glyph(kind, 0.5, 11)), Term(term))
	}
	return g.Group{
		h.Div(h.Class("yl-tracks"), rows("Over time", "", "Queue or app", axis(t.endMs, t.ticks(), phrase.Time), t.heads("Now"), body), t.cursor()),
		legend(lineKey("used", Term("used")), lineKey("guaranteed", Term(strings.ToLower(promise.title))),
			g.If(target.appliesTo(t.queues), lineKey("ideal", Term(strings.ToLower(target.title)))),
			key(t.sample(unstarted), g.Text("waiting")), key(t.sample(running), g.Text("running")),
			glyphKey(MarkEvent, "marked"), glyphKey(KillEvent, "killed"), t.baselineKey()),
	}
}

// follow finds each queue in every step of a run. It is nil in the steps that lack it.
func follow(r *report.Report, queues []*report.Queue) [][]*report.Queue {
	runs := make([][]*report.Queue, len(queues))
	if r == nil {
		return runs
	}
	for i, wanted := range queues {
		same := func(q *report.Queue) bool { return q.Path == wanted.Path && q.Partition == wanted.Partition }
		runs[i] = make([]*report.Queue, len(r.Steps))
		at := -1
		for j, step := range r.Steps {
			unchanged := j > 0 && isSameSlice(step.Queues, r.Steps[j-1].Queues)
			stillThere := at >= 0 && at < len(step.Queues) && same(step.Queues[at])
			if !unchanged && !stillThere {
				at = slices.IndexFunc(step.Queues, same)
			}
			if at >= 0 {
				runs[i][j] = step.Queues[at]
			}
		}
	}
	return runs
}

// isSameSlice reports whether two steps share one list, as they do when no queue has changed.
func isSameSlice(a, b []*report.Queue) bool { return len(a) > 0 && len(a) == len(b) && &a[0] == &b[0] }

func (t *timeline) stepLines(run, ghost []*report.Queue, scale int64) g.Node {
	promise, target := t.lines()
	line := func(f *queueFigure) string { return t.stepPath(run, t.report.IntervalMs, f, scale) }
	used, floor := line(usedFigure), decimal(lineBoxHeight)
	return h.SVG(h.Class("yl-lines"), h.Width("100%"), number("height", lineBoxHeight), h.Aria("hidden", "true"),
		g.Attr("viewBox", "0 0 "+decimal(lineBoxWidth)+" "+floor), g.Attr("preserveAspectRatio", "none"),
		path("yl-line-floor", "M0 "+floor+"H"+decimal(lineBoxWidth)),
		path("yl-area", used+"V"+floor+"H0Z"),
		g.Iff(ghost != nil, func() g.Node {
			return path("yl-line-baseline", t.stepPath(ghost, t.Baseline.IntervalMs, usedFigure, scale))
		}),
		path("yl-line-guaranteed", line(promise)),
		path("yl-line-used", used),
		g.If(target.appliesTo(t.queues), path("yl-line-ideal", line(target))))
}

// stepPath holds each value until the next step, and is never smoothed. It has a gap where the figure does not apply.
func (t *timeline) stepPath(run []*report.Queue, intervalMs int64, f *queueFigure, scale int64) string {
	const gap = -1.0
	var d strings.Builder
	last := gap
	for i, q := range run {
		if i > 0 && q == run[i-1] {
			continue
		}
		timeMs, y := int64(i)*intervalMs, float64(lineBoxHeight)
		if q != nil && f.of(q) == nil {
			y = gap
		} else if q != nil {
			y *= 1 - fraction(t.unit.of(f.amount(q)), scale)
		}
		if y == last || timeMs >= t.endMs {
			continue
		}
		x := decimal(fraction(timeMs, t.endMs) * lineBoxWidth)
		if last == gap {
			d.WriteString("M" + x + " " + decimal(y))
		} else {
			d.WriteString("H" + x + when(y != gap, "V"+decimal(y)))
		}
		last = y
	}
	return d.String() + when(last != gap, "H"+decimal(lineBoxWidth))
}

func path(class, d string) g.Node { return g.El("path", h.Class(class), g.Attr("d", d)) }

// lane draws one app's life: waiting, running, and where it was marked or lost containers.
func (t *timeline) lane(name string, first bool) g.Node {
	steps := int64(len(t.report.Steps))
	var spans []mark
	var glyphs g.Group
	was := &report.App{}
	lastSlot := map[EventKind]int64{MarkEvent: -1, KillEvent: -1}
	for _, app := range t.history.lives[name] {
		step := int64(app.step)
		if laneShape(app.App) != laneShape(was) {
			if n := len(spans) - 1; n >= 0 {
				spans[n].to = min(spans[n].to, step)
			}
			if now := laneShape(app.App); now != nil {
				spans = append(spans, now.span(step, steps))
			}
		}
		kind := EventKind(when(app.Marked > was.Marked, string(MarkEvent)))
		if app.Killed > was.Killed {
			kind = KillEvent
		}
		if slot := step * markSlots / steps; kind != "" && lastSlot[kind] != slot {
			glyphs = append(glyphs, glyph(kind, fraction(step, steps), 13))
			lastSlot[kind] = slot
		}
		was = app.App
	}
	live := 0
	if i := slices.IndexFunc(t.step.Apps, func(app *report.App) bool { return app.Name == name }); i >= 0 {
		live = t.step.Apps[i].Containers
	}
	of := appSubject(name)
	return t.row("lanes", of, when(first, "is-first"), t.nameCell(of, name, nil, nil),
		plotCell(t.bar("", steps, spans, glyphs)),
		t.figureCell(figure{of: of.With("containers"), text: phrase.Count(int64(live))}))
}

// laneShape tells an app that holds containers from one that has none yet. It is nil once the app has ended.
func laneShape(app *report.App) *shape {
	switch {
	case app.State == report.Running && app.Containers > 0:
		return &running
	case app.State == report.Running, app.State == report.Accepted:
		return &unstarted
	}
	return nil
}

// ticks are round times along the axis, at most five of them.
func (t *timeline) ticks() []int64 {
	gap := max(t.report.IntervalMs, 1)
	for _, seconds := range []int64{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600} {
		if gap*4 < t.endMs && seconds*1000 > gap {
			gap = seconds * 1000
		}
	}
	for gap*4 < t.endMs {
		gap *= 2
	}
	var ticks []int64
	for at := int64(0); at < t.endMs; at += gap {
		ticks = append(ticks, at)
	}
	return ticks
}

// cursor marks the step that is shown, and lets a pointer choose another. The keyboard has the scrubber for that.
func (t *timeline) cursor() g.Node {
	steps := len(t.report.Steps)
	stride := (steps + seekTargets - 1) / seekTargets
	at := func(step int) string { return percent(fraction(int64(step), int64(steps))) }
	var targets g.Group
	for step := 0; step < steps; step += stride {
		targets = append(targets, g.El("rect", g.Attr("x", at(step)), h.Width(at(min(stride, steps-step))), h.Height("100%"), seek(step)))
	}
	return h.Div(h.Class("yl-seek"), h.SVG(h.Width("100%"), h.Height("100%"), h.Aria("hidden", "true"),
		g.El("rect", h.Class("yl-cursor"), g.Attr("x", at(t.Step)), g.Attr("y", "17"), h.Width("1.5"), h.Height("100%")), targets))
}

// mostMoments bounds the table behind the timeline.
const mostMoments = 200

// table lists the moments at which something happened, from the step that is shown if there are too many.
func (t *timeline) table(queues []*report.Queue) table.Table {
	result := table.Table{Columns: textColumns("Time")}
	for _, q := range queues {
		result.Columns = append(result.Columns, figureColumns(amountHeading(belowRoot(q.Path), t.step.Cluster))...)
	}
	result.Columns = append(result.Columns, textColumns("Events")...)
	events := t.history.Events
	if len(events) == 0 || events[0].Step > 0 {
		events = append([]Event{{}}, events...)
	}
	next, _ := slices.BinarySearchFunc(events, t.Step, func(e Event, step int) int { return e.Step - step })
	events = events[max(min(next, len(events)-mostMoments), 0):]
	runs := follow(t.report, queues)
	for _, e := range events[:min(len(events), mostMoments)] {
		row := []string{phrase.Time(t.report.Steps[e.Step].TimeMs)}
		for _, run := range runs {
			cell := ""
			if q := run[e.Step]; q != nil {
				cell = amountCell(q.Used, t.step.Cluster)
			}
			row = append(row, cell)
		}
		result.Rows = append(result.Rows, append(row, e.Text))
	}
	return result
}

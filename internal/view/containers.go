package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// mostSquares is the number of containers in one app beyond which squares give way to a stacked bar.
const mostSquares = 60

// mostOutlines is how many waiting containers are drawn; the rest are counted.
const mostOutlines = 20

// victim is what one step's decisions say about an app's preempted containers.
type victim struct {
	marked, killed []int
	beneficiaries  []string
}

func victimsOf(step *report.Step) map[string]*victim {
	victims := map[string]*victim{}
	for _, d := range step.Decisions {
		kind := reason.Lookup(d.Reason).Kind
		preempts := kind == reason.Selected || kind == reason.Marked || kind == reason.Killed
		if d.App == "" || !preempts {
			continue
		}
		if victims[d.App] == nil {
			victims[d.App] = &victim{}
		}
		victims[d.App].add(d, kind)
	}
	for _, v := range victims {
		v.marked = slices.DeleteFunc(v.marked, func(id int) bool { return slices.Contains(v.killed, id) })
	}
	return victims
}

// unseen are the decisions about marks and kills whose containers have no marked or killed square.
var unseen = []string{"mark-lapsed", "reservation-dropped"}

func (v *victim) add(d *report.Decision, kind reason.Kind) {
	if at, known := slices.BinarySearch(v.beneficiaries, belowRoot(d.For)); d.For != "" && !known {
		v.beneficiaries = slices.Insert(v.beneficiaries, at, belowRoot(d.For))
	}
	if kind == reason.Selected || slices.Contains(unseen, d.Reason) {
		return
	}
	ids := &v.marked
	if kind == reason.Killed {
		ids = &v.killed
	}
	for id := d.Containers.First; id < d.Containers.First+d.Containers.Count && len(*ids) < mostSquares; id++ {
		if at, known := slices.BinarySearch(*ids, id); !known {
			*ids = slices.Insert(*ids, at, id)
		}
	}
}

// containerScale is the most containers that any one row must show.
func containerScale(apps []*report.App, base map[string]*report.App) int64 {
	most := 0
	for _, app := range apps {
		most = max(most, app.Containers+app.Reservations+app.Killed)
		if was := base[app.Name]; was != nil {
			most = max(most, was.Containers+was.Reservations+was.Killed)
		}
	}
	return int64(most)
}

// squares is a stretch of containers that look alike.
type squares struct {
	count  int
	class  string
	figure string
	phase  reason.Phase
	ids    []int
}

// squaresOf lays an app's containers out: the AM, the live, the marked, the killed, then those asked for.
func squaresOf(app *report.App, v *victim) []squares {
	if v == nil {
		v = &victim{}
	}
	one := func(b bool) int {
		if b {
			return 1
		}
		return 0
	}
	am, amDoomed := one(app.AMRunning), one(app.AMRunning && app.AMDoomed)
	amAsked := one(app.State == report.Accepted && app.Waiting > 0)
	marked := app.Doomed - amDoomed
	// The AM has the lowest id of its app.
	firstTask := min(amDoomed, len(v.marked))
	room := min(max(mostSquares-app.Containers-app.Reservations-app.Killed, 1), mostOutlines)
	return []squares{
		{am - amDoomed, "is-am", "containers", reason.Snapshot, nil},
		{amDoomed, "is-am is-marked", "marked", reason.Mark, v.marked[:firstTask]},
		{app.Containers - am - marked, "", "containers", reason.Snapshot, nil},
		{marked, "is-marked", "marked", reason.Mark, v.marked[firstTask:]},
		{app.Killed - min(len(v.killed), app.Killed), "is-killed", "killed", "", nil},
		{min(len(v.killed), app.Killed), "is-killed", "killed", reason.Kill, v.killed},
		{app.Reservations, "is-reserved", "reservations", reason.Snapshot, nil},
		{amAsked, "is-am is-pending", "waiting", reason.Snapshot, nil},
		{min(app.Waiting-amAsked, room), "is-pending", "waiting", reason.Snapshot, nil},
	}
}

func (s *scene) containers(app *report.App, v *victim, scale int64) g.Node {
	if scale > mostSquares {
		return s.bar("", withWaiting(scale), stacked(app, withWaiting(scale)))
	}
	var boxes g.Group
	undrawn := app.Waiting
	for _, run := range squaresOf(app, v) {
		for i := range run.count {
			boxes = append(boxes, s.square(app, run, i))
		}
		if run.figure == "waiting" {
			undrawn -= run.count
		}
	}
	// The figures beside the squares say the same, and take the keyboard's focus.
	return h.Div(h.Class("yl-boxes"), h.Aria("hidden", "true"), boxes,
		g.If(undrawn > 0, h.Span(h.Class("yl-sub"), g.Text("+"+phrase.Count(int64(undrawn))))))
}

func (s *scene) square(app *report.App, run squares, i int) g.Node {
	of, title := appSubject(app.Name).With(run.figure), ""
	if i < len(run.ids) {
		of = containerSubject(app.Name, run.ids[i])
		title = "Container " + strconv.Itoa(run.ids[i]) + ", " + run.figure
	}
	lit := s.lit(run.phase)
	if run.phase == reason.Mark {
		lit += s.lit(reason.Selection)
	}
	return h.Span(classes("yl-box", run.class, lit, when(title != "" && s.selects(of), "is-selected")),
		h.Data("subject", of.String()), g.If(title != "", h.Title(title)))
}

func (s *scene) ghostContainers(was *report.App, scale int64) g.Node {
	switch {
	case was == nil:
		return nil
	case scale > mostSquares:
		return s.bar("yl-ghost", withWaiting(scale), stacked(was, withWaiting(scale)))
	}
	var boxes g.Group
	for _, run := range squaresOf(was, nil) {
		if run.figure != "waiting" {
			boxes = append(boxes, slices.Repeat(g.Group{box(run.class)}, max(run.count, 0))...)
		}
	}
	return h.Div(h.Class("yl-boxes yl-ghost"), h.Aria("hidden", "true"), boxes)
}

func box(class string) g.Node { return h.Span(classes("yl-box", class), h.Aria("hidden", "true")) }

// withWaiting widens a scale, so that even the longest bar has room for some of what its app asks for.
func withWaiting(scale int64) int64 { return scale + scale/4 + 1 }

// stacked is an app's containers as one bar, where there are too many for squares.
func stacked(app *report.App, scale int64) []mark {
	live, safe := int64(app.Containers), int64(app.Containers-app.Doomed)
	end := live + int64(app.Killed)
	return append([]mark{held.span(0, safe), doomed.span(safe, live), toTake.span(safe, live), dead.span(live, end)},
		request(asked, end, int64(app.Waiting), scale)...)
}

var stackedKeys = []legendKey{{held, "live", "live"}, {toTake, "marked", "marked"}, {dead, "killed", "killed"}, {asked, "waiting", "waiting"}}

func (s *scene) containerLegend(apps []*report.App, scale int64) g.Node {
	if scale > mostSquares {
		return s.legendOf(stackedKeys)
	}
	return legend(
		key(box(""), Term("live")),
		g.If(slices.ContainsFunc(apps, func(a *report.App) bool { return a.AMRunning || a.State == report.Accepted }), key(box("is-am"), Term("AM"))),
		key(box("is-marked"), Term("marked")),
		key(box("is-killed"), Term("killed")),
		g.If(slices.ContainsFunc(apps, func(a *report.App) bool { return a.Reservations > 0 }), key(box("is-reserved"), Term("reserved"))),
		key(box("is-pending"), Term("waiting")),
		s.baselineKey(),
	)
}

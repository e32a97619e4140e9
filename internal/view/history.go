package view

import (
	"cmp"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// EventKind is the gravest thing that happened in a step.
type EventKind string

// The kinds of event, the gravest first.
const (
	KillEvent   EventKind = "kill"
	MarkEvent   EventKind = "mark"
	ChangeEvent EventKind = "change"
)

// Event is a step in which something happened.
type Event struct {
	Step int
	Kind EventKind
	Text string
}

// History is a whole run seen over time. Making one reads every step, so keep it while the report stands.
type History struct {
	Events []Event
	report *report.Report
	// lives holds each app's versions, with the step at which each began.
	lives map[string][]appAt
	// latestOnly keeps one version of each app, which is enough to tell the events.
	latestOnly bool
	// last is the latest of the steps that have been read, and read is their number.
	last report.Step
	read int
}

type appAt struct {
	*report.App
	step int
}

// NewHistory reads a report's steps.
func NewHistory(r *report.Report) *History {
	history := &History{report: r, lives: map[string][]appAt{}}
	for i, step := range r.Steps {
		if i > 0 && step == r.Steps[i-1] { // In a long run, one sample stands in for many steps.
			history.read++
			continue
		}
		if event := history.next(step); event.Text != "" {
			history.Events = append(history.Events, event)
		}
	}
	return history
}

// Over returns the history for another report of the same run, such as one in which more steps are whole.
func (hi *History) Over(r *report.Report) *History {
	other := *hi
	other.report = r
	return &other
}

// next reads one more step. The event has no text if nothing happened in it.
func (hi *History) next(step *report.Step) Event {
	index := hi.read
	var news news
	for j, app := range step.Apps {
		if j >= len(hi.last.Apps) || hi.last.Apps[j] != app {
			hi.follow(appAt{app, index}, &news)
		}
	}
	if index == 0 {
		// The apps that a run opens with are its setting, not news.
		news.submitted = nil
		news.started = nil
	} else if step.Cluster.Total != hi.last.Cluster.Total {
		news.resized = "the cluster now has " + amountText(step.Cluster.Total, step.Cluster)
	}
	hi.last = *step
	hi.read++
	return news.event(index)
}

// news gathers what happened in one step.
type news struct {
	marked, killed                                            int
	markedIn, killedIn, submitted, started, finished, refused []string
	grown                                                     []string
	resized                                                   string
}

func (hi *History) follow(app appAt, n *news) {
	was := &report.App{}
	life := hi.lives[app.Name]
	if len(life) > 0 {
		was = life[len(life)-1].App
	}
	note := func(happened bool, names *[]string) {
		if happened {
			*names = append(*names, app.Name)
		}
	}
	became := func(state report.State) bool { return app.State == state && was.State != state }
	n.marked += app.Marked - was.Marked
	n.killed += app.Killed - was.Killed
	note(app.Marked > was.Marked, &n.markedIn)
	note(app.Killed > was.Killed, &n.killedIn)
	note(was.State == "" && became(report.Accepted), &n.submitted)
	note(became(report.Running), &n.started)
	note(became(report.Finished), &n.finished)
	note(became(report.Rejected), &n.refused)
	note(was.State == report.Running && app.Containers > was.Containers, &n.grown)
	if app.State != was.State || app.Marked != was.Marked || app.Killed != was.Killed || app.Containers != was.Containers {
		if hi.latestOnly {
			life = life[:0]
		}
		hi.lives[app.Name] = append(life, app)
	}
}

func (n *news) event(step int) Event {
	about := func(names []string, before, after string) string {
		return when(len(names) > 0, before+phrase.List(names)+after)
	}
	kind := EventKind(cmp.Or(when(n.killed > 0, string(KillEvent)), when(n.marked > 0, string(MarkEvent)), string(ChangeEvent)))
	return Event{Step: step, Kind: kind, Text: joined("; ",
		about(n.killedIn, phrase.Plural(n.killed, "container")+" killed in ", ""),
		about(n.markedIn, phrase.Plural(n.marked, "container")+" marked in ", ""),
		about(n.finished, "", " finished"), about(n.submitted, "", " submitted"), about(n.started, "", " started"),
		about(n.refused, "", " rejected"), about(n.grown, "", " grew"), n.resized)}
}

var eventGlyphs = map[EventKind]string{KillEvent: "×", MarkEvent: "!", ChangeEvent: "•"}

// markSlots is how many event marks fit side by side.
const markSlots = 60

// Marks is a strip of the run's events, to lie under a scrubber of the same width. Events too close to tell
// apart show as the gravest of them.
func (hi *History) Marks() g.Node {
	last := max(len(hi.report.Steps)-1, 1)
	var kept []Event
	for _, e := range hi.Events {
		switch n := len(kept) - 1; {
		case n < 0 || kept[n].Step*markSlots/last != e.Step*markSlots/last:
			kept = append(kept, e)
		case kept[n].Kind != KillEvent && e.Kind != ChangeEvent && e.Kind != kept[n].Kind:
			kept[n] = e
		}
	}
	return h.SVG(h.Class("yl-marks"), id("marks", ""), h.Width("100%"), h.Height("14"), h.Aria("hidden", "true"),
		g.Map(kept, func(e Event) g.Node {
			return glyph(e.Kind, fraction(int64(e.Step), int64(last)), 11, seek(e.Step),
				g.El("title", g.Text(phrase.Time(hi.report.Steps[e.Step].TimeMs)+": "+e.Text)))
		}))
}

func glyph(kind EventKind, at, y float64, more ...g.Node) g.Node {
	return g.El("text", h.Class("yl-event is-"+string(kind)), g.Attr("x", percent(at)), number("y", y), g.Group(more), g.Text(eventGlyphs[kind]))
}

package explain

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// happening is one sort of change in a step: whom it happened to, and to how many containers.
type happening struct {
	apps       []string
	containers int
}

func (h *happening) note(app *report.App, containers int) {
	if containers > 0 {
		h.apps = append(h.apps, app.Name)
		h.containers += containers
	}
}

func (h *happening) verb(one, many string) string {
	return phrase.List(h.apps) + " " + phrase.Agree(len(h.apps), one, many)
}

func (h *happening) count() string { return phrase.Plural(h.containers, "container") }

type happenings struct {
	killed, marked, rejected, finished, started, grown, shrunk, queued, doomed, waiting happening
}

func (h *happenings) note(was, is *report.App) {
	kills := is.Killed - was.Killed
	h.killed.note(is, kills)
	h.marked.note(is, is.Marked-was.Marked)
	h.doomed.note(is, is.Doomed)
	h.waiting.note(is, is.Waiting)
	entered := map[report.State]*happening{
		report.Rejected: &h.rejected, report.Finished: &h.finished, report.Running: &h.started, report.Accepted: &h.queued,
	}
	if is.State == was.State {
		h.grown.note(is, is.Containers+kills-was.Containers)
		h.shrunk.note(is, was.Containers-kills-is.Containers)
	} else if kills == 0 {
		entered[is.State].note(is, 1)
	}
}

// Headline says in one sentence what happens in a step.
func Headline(r *report.Report, index int) string {
	before := map[string]*report.App{}
	if index > 0 {
		for _, app := range r.Steps[index-1].Apps {
			before[app.Name] = app
		}
	}
	var h happenings
	for _, app := range r.Steps[index].Apps {
		was := before[app.Name]
		switch {
		case was != nil:
		case r.Source == "qdata" || r.Source == "mock":
			was = &report.App{State: app.State, Containers: app.Containers} // Its apps are running before the first step.
		default:
			was = &report.App{}
		}
		h.note(was, app)
	}
	return h.sentence()
}

func (h *happenings) sentence() string {
	const most = 3
	var clauses []string
	tell := func(what happening, one, many, rest string) {
		if len(what.apps) > 0 && len(clauses) < most {
			clauses = append(clauses, what.verb(one, many)+rest)
		}
	}
	tell(h.killed, "loses ", "lose ", h.killed.count()+" to kills")
	tell(h.marked, "is", "are", " asked to give up "+h.marked.count())
	tell(h.rejected, "is", "are", " rejected")
	tell(h.finished, "finishes", "finish", "")
	tell(h.started, "starts", "start", "")
	tell(h.grown, "gains ", "gain ", h.grown.count())
	tell(h.queued, "is submitted and waits", "are submitted and wait", "")
	if len(clauses) == 0 {
		tell(h.shrunk, "gives back ", "give back ", h.shrunk.count())
		tell(h.doomed, "still holds ", "still hold ", phrase.Plural(h.doomed.containers, "marked container"))
		tell(h.waiting, "waits", "wait", " for "+h.waiting.count())
	}
	if len(clauses) == 0 {
		return "Nothing changes."
	}
	return strings.Join(clauses, "; ") + "."
}

// Story is a run's finding with the headline of each step that brings something new.
type Story struct {
	Finding *report.Finding `json:"finding"`
	Moments []Moment        `json:"steps"`
}

// Moment is one step's headline.
type Moment struct {
	TimeMs int64  `json:"timeMs"`
	Text   string `json:"text"`
}

// StoryOf tells a run from start to end.
func StoryOf(r *report.Report) Story {
	story := Story{Finding: r.Finding}
	for i, step := range r.Steps {
		if i > 0 && (step == r.Steps[i-1] || slices.Equal(step.Apps, r.Steps[i-1].Apps)) {
			continue
		}
		story.Moments = append(story.Moments, Moment{step.TimeMs, Headline(r, i)})
	}
	return story
}

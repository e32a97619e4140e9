package panel

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/internal/compare"
	"github.com/yarnlab/yarnlab/internal/explain"
	"github.com/yarnlab/yarnlab/internal/play"
	"github.com/yarnlab/yarnlab/internal/play/shell"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/subject"
)

const phaseVar = "why.phase"

var errNoReport = errors.New("mend the scenario first: it does not run as it stands")

func init() {
	Register(Panel{Name: "finding", Slot: Finding, Render: func(f *Frame) g.Node {
		return inspect.Finding(f.Report, f.index(), f.shows("editor"))
	}})
	Register(Panel{Name: "why", Title: "Why", Slot: Tab, Order: 10, Render: whyPanel})
	Register(Panel{Name: "phases", Title: "Phases", Slot: Tab, Order: 15, Render: func(f *Frame) g.Node {
		return inspect.Phases(explain.Phases(f.Report, f.index()), f.Vars[phaseVar], f.Current().TimeMs)
	}})
	Handle("why.finding", withReport(whyFinding))
	Handle("why.next-phase", withReport(nextPhase))
}

// withReport guards an action that needs the run of the text as it stands.
func withReport(handler func(*Frame, Event) error) func(*Frame, Event) error {
	return func(f *Frame, e Event) error {
		if f.Report == nil || f.Source != f.Text {
			return errNoReport
		}
		return handler(f, e)
	}
}

func whyPanel(f *Frame) g.Node {
	about, _ := subject.Parse(cmp.Or(f.Selection, "cluster:"))
	answer, err := explain.Why(f.Report, f.index(), about)
	if err != nil {
		return inspect.Note(play.Sentence(err.Error()))
	}
	app := about.Name
	if about.Kind == subject.Container {
		app = app[:strings.LastIndex(app, "/")]
	}
	var next g.Node
	if f.shows("editor") && about.Kind != subject.Queue && slices.ContainsFunc(f.patients(), func(c *compare.Career) bool { return c.Name == app }) {
		next = shell.Button("small", "fix.search", app, "", g.Text("Find the fix"))
	}
	return g.Group{inspect.Why(answer, next), view.Details(f.Report, f.Options())}
}

// whyFinding opens the Why panel on what the finding is about, at the time that it came to pass.
func whyFinding(f *Frame, _ Event) error {
	f.Selection, f.Vars["tab"] = inspect.SubjectOf(f.Report).String(), "why"
	f.Step = max(f.index(), int(f.Report.Finding.AtMs/f.Report.IntervalMs))
	return nil
}

// nextPhase goes on to the next phase, and from the last one to the next step.
func nextPhase(f *Frame, _ Event) error {
	phases := explain.Phases(f.Report, f.index())
	next := 1 + slices.IndexFunc(phases, func(p explain.Phase) bool { return string(p.Name) == f.Vars[phaseVar] })
	if next == len(phases) {
		f.Step, next = f.index()+1, 0
		phases = explain.Phases(f.Report, f.index())
	}
	f.Vars[phaseVar] = string(phases[next].Name)
	return nil
}

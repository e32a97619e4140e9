package panel

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const phaseVar = "why.phase"

func findingPanel(f *frame) g.Node { return inspect.Finding(f.report, f.index(), f.shows("editor")) }

func phasesPanel(f *frame) g.Node {
	return inspect.Phases(explain.Phases(f.report, f.index()), f.Vars[phaseVar], f.current().TimeMs)
}

func whyPanel(f *frame) g.Node {
	about, _ := subject.Parse(cmp.Or(f.Selection, "cluster:"))
	answer, err := explain.Why(f.report, f.index(), about)
	if err != nil {
		return inspect.Note(page.Sentence(err.Error()))
	}
	app := about.Name
	if about.Kind == subject.Container {
		app = app[:strings.LastIndex(app, "/")]
	}
	var next g.Node
	if f.shows("editor") && about.Kind != subject.Queue && f.isTroubled(app) {
		next = widget.Button("small", "fix.search", app, "", g.Text("Find the fix"))
	}
	return g.Group{inspect.Why(answer, next), f.reachNote(), view.Details(f.report, f.chartOptions())}
}

func (f *frame) isTroubled(app string) bool {
	return slices.ContainsFunc(f.troubledApps(), func(c *compare.Career) bool { return c.Name == app })
}

// whyFinding opens the Why panel on what the finding is about, at the time that it happened.
func whyFinding(f *frame, _ page.Event) error {
	f.Selection = inspect.SubjectOf(f.report).String()
	f.Vars["tab"] = "why"
	f.Step = max(f.index(), int(f.report.Finding.AtMs/f.report.IntervalMs))
	return nil
}

// nextPhase goes on to the next phase, and from the last one to the next step.
func nextPhase(f *frame, _ page.Event) error {
	phases := explain.Phases(f.report, f.index())
	next := 1 + slices.IndexFunc(phases, func(p explain.Phase) bool { return string(p.Name) == f.Vars[phaseVar] })
	if next == len(phases) {
		f.Step = f.index() + 1
		next = 0
		phases = explain.Phases(f.report, f.index())
	}
	f.Vars[phaseVar] = string(phases[next].Name)
	return nil
}

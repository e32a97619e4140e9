package panel

import (
	"strconv"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

func pinBaseline(f *frame, _ page.Event) error {
	f.Baseline = f.Text
	f.Vars["tab"] = "compare"
	return nil
}

func unpinBaseline(f *frame, _ page.Event) error {
	f.Baseline = ""
	return nil
}

func swapBaseline(f *frame, _ page.Event) error {
	if f.Baseline != "" {
		f.Text, f.Baseline = f.Baseline, f.Text
	}
	return nil
}

func comparePatch(f *frame, e page.Event) (err error) {
	f.Baseline = f.Text
	f.Vars["tab"] = "compare"
	f.Text, err = scenario.Read(f.Text).SetPatch(e.Arg, !f.report.Patches[e.Arg])
	return err
}

func goToFirstDifference(f *frame, _ page.Event) error {
	if f.base != nil {
		f.Step = int(max(f.comparison().DivergesAtMs, 0) / f.report.IntervalMs)
	}
	return nil
}

func (f *frame) wholeComparison() compare.Comparison {
	return memo(f, "comparison", func() compare.Comparison { return compare.Diff(f.base, f.report) })
}

func (f *frame) comparison() compare.Comparison { return f.wholeComparison().At(f.current().TimeMs) }

func comparePanel(f *frame) g.Node {
	base := f.session.base
	switch {
	case f.Baseline == "":
		return inspect.Unpinned(f.report)
	case f.base != nil:
		return inspect.Comparison(f.comparison(), f.Baseline, f.ran, f.causes())
	case base != nil && len(base.problems) > 0:
		first := base.problems[0]
		return inspect.NoBaseline("The baseline does not run. Line " + strconv.Itoa(first.Line) + ": " + first.Message)
	}
	return inspect.NoBaseline("The baseline is still running.")
}

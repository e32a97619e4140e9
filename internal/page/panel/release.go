package panel

import (
	"context"
	"errors"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// releaseChooser ends the page's tagline.
func releaseChooser(f *frame) g.Node {
	c := f.control(knob.Hadoop)
	return h.Label(g.Text("as in "), h.Select(h.ID("release"), h.Aria("label", "As in this release of Hadoop"),
		widget.Action("setting", argOf(c.knob), ""), c.options()))
}

// compareRelease keeps the run as the baseline, and plays the scenario on another release.
func compareRelease(f *frame, e page.Event) (err error) {
	f.Baseline = f.Text
	f.Vars["tab"] = "compare"
	f.Text, err = knob.Hadoop.Set(f.Text, e.Arg)
	return err
}

// compareCause sets the baseline beside itself with one of the causes.
func compareCause(f *frame, e page.Event) (err error) {
	if f.base == nil {
		return errors.New("there is no baseline")
	}
	f.Text, err = scenario.Read(f.Baseline).SetPatch(e.Arg, !f.base.Patches[e.Arg])
	return err
}

const causesJobPrefix = "causes-"

// causesJob has a name for each pair of texts, since a job outlasts a change of the baseline.
func (f *frame) causesJob() string { return causesJobPrefix + fingerprint(f.Baseline+f.Text) }

// repeatsRecordedSearch reports whether the search for causes is under way while the page already shows its answer.
func (f *frame) repeatsRecordedSearch() bool {
	return f.session.request.Resumed && f.job(f.causesJob()).running
}

// wantsCauses reports whether two releases are being compared, and their runs differ.
func (f *frame) wantsCauses() bool {
	isReady := f.base != nil && f.reportIsCurrent() && !f.session.base.busy()
	return isReady && f.base.Hadoop != f.report.Hadoop && f.base.Source == f.report.Source && !f.wholeComparison().IsEmpty()
}

func searchCauses(f *frame, _ page.Event) error {
	if !f.wantsCauses() {
		return errors.New("compare two releases first")
	}
	base, run := f.session.base.scenario, f.session.good.scenario
	f.startJob(f.causesJob(), func(ctx context.Context, _ func(done, total int)) (any, error) {
		return compare.FindCauses(ctx, base, run, func(int) {})
	})
	return nil
}

func (f *frame) causes() g.Node {
	if !f.wantsCauses() {
		return nil
	}
	name := f.causesJob()
	body := h.P(widget.Button("small", "compare.causes", "", "", g.Text("Find the change that causes this")))
	if causes, _ := f.job(name).result.(*compare.Causes); causes != nil {
		body = inspect.Causes(causes)
	}
	return f.jobOr(name, body)
}

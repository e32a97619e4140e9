package fix

import (
	"context"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/changes"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

const (
	// maxRuns bounds a search.
	maxRuns = 400
	// overtime is how many steps past its end a run is followed, to see whether a trouble is only put off.
	overtime = 200
	// maxKnobs bounds the settings that one round of the search tries.
	maxKnobs = 16
)

// trial is one run of a changed text, reduced to what the search needs.
type trial struct {
	text string
	// changes are those asked for, with those that keep the guarantees' sum.
	asked, changes []knob.Change
	// app is nil if the text is refused.
	app   *compare.Career
	cures bool
	// obstacle is the decision that stands in the app's way at the end, and knobs are what its decisions name.
	obstacle *report.Decision
	knobs    []knob.Position
}

// world is a run that can be played on past its end.
type world struct {
	simulation *engine.Simulation
	report     *report.Report
	tick       func()
}

func play(ctx context.Context, text string, tick func()) (*world, error) {
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	simulation, err := engine.Start(scenario, engine.Options{})
	if err != nil {
		return nil, err
	}
	w := &world{simulation: simulation, tick: tick}
	for !simulation.Done() {
		if err := w.step(ctx); err != nil {
			return nil, err
		}
	}
	w.report = simulation.Report()
	return w, nil
}

func (w *world) step(ctx context.Context) error {
	if w.tick(); ctx.Err() != nil {
		return ctx.Err()
	}
	_, err := w.simulation.Step()
	return err
}

// playOn returns the report once the run has settled, or has gone on for as long as it may.
func (w *world) playOn(ctx context.Context) *report.Report {
	for range overtime {
		if w.simulation.Settled() || w.step(ctx) != nil {
			break
		}
	}
	return w.simulation.Report()
}

func careerOf(r *report.Report, name string) *compare.Career {
	careers := compare.Careers(r)
	if i := slices.IndexFunc(careers, func(c *compare.Career) bool { return c.Name == name }); i >= 0 {
		return careers[i]
	}
	return nil
}

// evidence ranks the decisions of a run by how closely they bear on an app's trouble.
type evidence struct {
	app     *compare.Career
	trouble Trouble
	// obstacle is the last decision that held, rejected or chose the app.
	obstacle        *report.Decision
	own, queue, far []*report.Decision
}

func gather(r *report.Report, app *compare.Career, trouble Trouble) *evidence {
	e := &evidence{app: app, trouble: trouble}
	for d := range changes.Causes(r.Steps) {
		e.weigh(d)
	}
	return e
}

func (e *evidence) weigh(d *report.Decision) {
	kind := reason.Lookup(d.Reason).Kind
	against := kind == reason.Blocked || kind == reason.Rejected
	if e.trouble == Preempted {
		against = kind == reason.Selected
	}
	switch {
	case kind == reason.Admitted: // What let the app in is not what holds it back.
	case d.App == e.app.Name && against:
		e.obstacle, e.own = d, append(e.own, d)
	case d.App == e.app.Name || d.For == e.app.Name || d.For == e.app.Queue || d.App == "" && d.Queue == e.app.Queue:
		e.queue = append(e.queue, d)
	case kind == reason.Starved && e.trouble == Preempted, kind == reason.Spared && e.trouble != Preempted, d.App == "" && d.Queue == "":
		e.far = append(e.far, d)
	}
}

// knobs lists what the decisions name, the closest first.
func (e *evidence) knobs() []knob.Position {
	named := slices.DeleteFunc(knob.Named(slices.Values(slices.Concat(e.own, e.queue, e.far))), func(p knob.Position) bool { return !p.IsSetting() })
	return named[:min(len(named), maxKnobs)]
}

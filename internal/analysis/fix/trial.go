package fix

import (
	"context"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

const (
	// maxRuns bounds a search.
	maxRuns = 400
	// stepsPastEnd is how many steps past its end a run is followed, to see whether a trouble is only put off.
	stepsPastEnd = 200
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

// playback is a run that can be played on past its end.
type playback struct {
	simulation *engine.Simulation
	report     *report.Report
	tick       func()
}

func play(ctx context.Context, text string, tick func()) (*playback, error) {
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	simulation, err := engine.Start(scenario, engine.Options{})
	if err != nil {
		return nil, err
	}
	played := &playback{simulation: simulation, tick: tick}
	for !simulation.Done() {
		if err := played.step(ctx); err != nil {
			return nil, err
		}
	}
	played.report = simulation.Report()
	return played, nil
}

func (played *playback) step(ctx context.Context) error {
	played.tick()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	_, err := played.simulation.Step()
	return err
}

// playOn returns the report once the run has settled, or has gone on for as long as it may.
func (played *playback) playOn(ctx context.Context) *report.Report {
	for range stepsPastEnd {
		if played.simulation.Settled() || played.step(ctx) != nil {
			break
		}
	}
	return played.simulation.Report()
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
	obstacle              *report.Decision
	own, queue, elsewhere []*report.Decision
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
	aboutApp := d.App == e.app.Name
	forApp := d.For == e.app.Name || d.For == e.app.Queue
	aboutItsQueue := d.App == "" && d.Queue == e.app.Queue
	aboutCluster := d.App == "" && d.Queue == ""
	aboutOtherSide := kind == reason.Spared
	if e.trouble == Preempted {
		aboutOtherSide = kind == reason.Starved
	}
	switch {
	case kind == reason.Admitted: // What let the app in is not what holds it back.
	case aboutApp && against:
		e.obstacle = d
		e.own = append(e.own, d)
	case aboutApp || forApp || aboutItsQueue:
		e.queue = append(e.queue, d)
	case aboutOtherSide || aboutCluster:
		e.elsewhere = append(e.elsewhere, d)
	}
}

// knobs lists what the decisions name, the closest first.
func (e *evidence) knobs() []knob.Position {
	decisions := slices.Concat(e.own, e.queue, e.elsewhere)
	named := slices.DeleteFunc(knob.Named(slices.Values(decisions)), func(p knob.Position) bool { return !p.IsSetting() })
	return named[:min(len(named), maxKnobs)]
}

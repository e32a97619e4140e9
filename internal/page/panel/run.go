package panel

import (
	"context"
	"errors"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/longrun"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view"
)

// settleSteps bounds how far past its end a run is followed while it has not settled.
const settleSteps = 600

// simulation is what a run needs of an engine.Simulation, or of a longrun.Run around one.
type simulation interface {
	Step() (*report.Step, error)
	Done() bool
	Settled() bool
	UntilMs() int64
	Report() *report.Report
}

// run is one text being played. It keeps its simulation, so that stepping past the end goes on from there.
type run struct {
	text    string
	horizon page.Horizon
	// keepsAll says that every step is wanted, however many there are.
	keepsAll bool
	task     *task

	scenario   *engine.Scenario
	simulation simulation
	// long is the simulation too, unless the run keeps all.
	long    *longrun.Run
	stretch stretch
	// steps counts the steps played, and beyond counts those after the scenario's own end.
	steps, beyond int
	// total is the number of steps that are expected, or 0 if that is not known.
	total int

	// report is nil until the first task is done, and for good if the text is refused.
	report *report.Report
	// outline is the same, without the stretch of a long run that has been played again.
	outline *report.Report
	// history is made from the outline when it is first needed.
	history *view.History
	// problems holds the refusals first.
	problems []*report.Problem
}

func (r *run) busy() bool { return r != nil && r.task.busy() }

func (r *run) abandon() {
	if r != nil {
		r.task.abandon()
		r.stretch.task.abandon()
		r.stretch = stretch{}
	}
}

// follow returns the run of text up to horizon: r itself where it can go on, or else a new one.
func (r *run) follow(text string, horizon page.Horizon, keepsAll bool) *run {
	if r != nil && r.text == text && r.keepsAll == keepsAll && !r.overshoots(horizon) {
		r.horizon = horizon
		if !r.busy() && r.report != nil && r.wantsStep() {
			r.abandon()
			r.task = newTask(r.play)
		}
		return r
	}
	r.abandon()
	next := &run{text: text, horizon: horizon, keepsAll: keepsAll}
	next.task = newTask(next.play)
	return next
}

// overshoots reports whether the run has gone past its end on a request that the user has since withdrawn.
func (r *run) overshoots(horizon page.Horizon) bool {
	endsAtHorizon := r.steps <= r.horizon.Steps
	fewerSteps := endsAtHorizon && horizon.Steps < r.horizon.Steps
	stoppedSettling := r.horizon.Settle && !horizon.Settle
	return r.beyond > 0 && (fewerSteps || stoppedSettling)
}

func (r *run) wantsStep() bool {
	if r.simulation == nil {
		return false
	}
	if !r.simulation.Done() || r.steps < r.horizon.Steps {
		return true
	}
	return r.horizon.Settle && r.beyond < settleSteps && !r.simulation.Settled()
}

func (r *run) play(ctx context.Context) {
	if r.simulation == nil {
		if err := r.start(); err != nil {
			// The engine stops at the first refusal, and lint finds the others.
			r.problems = engine.Lint([]engine.File{{Text: r.text}}, "")
			if len(r.problems) == 0 || !refuses(r.problems[0]) {
				r.problems = []*report.Problem{asProblem(err)}
			}
			return
		}
	}
	for r.wantsStep() {
		if ctx.Err() != nil {
			return
		}
		if err := r.step(); err != nil {
			r.fail(asProblem(err))
			return
		}
	}
	r.takeReport()
	r.problems = r.report.Warnings
}

func (r *run) takeReport() {
	r.outline = r.simulation.Report()
	r.report = r.outline
	r.history = nil
}

func (r *run) start() (err error) {
	r.scenario, err = engine.Parse(r.text)
	if err != nil {
		return err
	}
	var started simulation
	if r.keepsAll {
		started, err = engine.Start(r.scenario, engine.Options{})
	} else {
		r.long, err = longrun.Start(r.scenario, longrun.Entries)
		started = r.long
	}
	if err == nil {
		r.simulation = started
	}
	return err
}

func (r *run) step() error {
	if r.simulation.Done() {
		r.beyond++
	}
	step, err := r.simulation.Step()
	if err != nil {
		return err
	}
	r.steps++
	// The time of the second step is the interval between steps.
	if r.steps == 2 && r.expectedMs() > 0 {
		r.total = int(r.expectedMs()/step.TimeMs) + 1
	}
	return nil
}

// expectedMs is the time of the run's end. A trace has none, and is nearly over once its last app has come.
func (r *run) expectedMs() int64 {
	if untilMs := r.simulation.UntilMs(); untilMs >= 0 {
		return untilMs
	}
	return r.scenario.LastSubmitMs()
}

// fail ends the run. A limit met past the scenario's own end is no fault of the text, so its steps are kept.
func (r *run) fail(cause *report.Problem) {
	r.problems = []*report.Problem{cause}
	if r.beyond > 0 {
		r.takeReport()
		note := &report.Problem{Position: cause.Position, Kind: report.Note, Message: cause.Message}
		r.problems = append([]*report.Problem{note}, r.report.Warnings...)
	}
	r.simulation = nil
}

func asProblem(err error) *report.Problem {
	if problem, ok := errors.AsType[*report.Problem](err); ok {
		return problem
	}
	return &report.Problem{Kind: report.Refused, Message: err.Error()}
}

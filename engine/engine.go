// Package engine simulates Hadoop YARN's Capacity and Fair Schedulers and their preemption policies.
//
// [Parse] reads a scenario. [Run] plays it and keeps every step in a report. [Watch] plays it and hands each step to
// observers instead, which suits a long run. [Start] and [StartWatching] do the same one step at a time.
//
// The engine has no clock and does no I/O: one input gives one report, natively and in WebAssembly. Input that is
// refused gives a [*report.Problem] as the error.
package engine

import (
	"cmp"
	"context"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Hadoop is the release whose decisions the engine makes.
const Hadoop = setting.ReferenceName

// Options tunes a run. The zero value applies the documented limits.
type Options struct {
	// MaxWork bounds the run's work, in visits to a queue, app, node or run of containers.
	MaxWork int64
	// MaxEntries bounds the report: the entries for queues, apps, nodes and decisions of all steps together.
	// A watched run keeps no steps, so there it bounds only the apps and nodes of one whole step.
	MaxEntries int
	// WholeSteps picks the steps of a watched run that are to be as Run would keep them. It may be nil.
	// A whole step costs as much as there are nodes and have been apps.
	WholeSteps func(timeMs int64) bool
	// LeastSteps has Run and Watch go on past the scenario's end, until they have played so many steps.
	LeastSteps int
	// Progress is called by Run and Watch after each step. untilMs is -1 if the run goes on until nothing more changes.
	Progress func(nowMs, untilMs int64)
	// NoShortcuts does all the work that Hadoop does, even where it can change nothing. The report is the same,
	// and comes more slowly; tests use it to show that.
	NoShortcuts bool
}

// Observer is shown each step of a run, in order.
type Observer interface {
	// Observe may keep the step, but must not change it: steps share what stayed the same, so an entry with the same
	// address as before has the same content. An error ends the run.
	Observe(step *report.Step) error
}

// ObserverFunc makes an Observer of a function.
type ObserverFunc func(step *report.Step) error

// Observe calls f.
func (f ObserverFunc) Observe(step *report.Step) error { return f(step) }

// Run plays a scenario to its end, and keeps every step.
func Run(ctx context.Context, s *Scenario, options Options) (*report.Report, error) {
	simulation, err := Start(s, options)
	if err != nil {
		return nil, err
	}
	return simulation.playToEnd(ctx, options)
}

// Watch plays a scenario to its end, and shows each step to the observers without keeping it. Memory does not grow
// with the run's length.
//
// A watched step is brief, unless [Options.WholeSteps] picks it. It has the cluster and every
// queue, but no nodes, and only the decisions about containers. It lists an app from its submission up to the step in
// which it finishes or is rejected. The steps of a matrix or a mock are always whole.
//
// The report has the finding, checks and warnings that Run would give, and only the last step, whole.
func Watch(ctx context.Context, s *Scenario, options Options, observers ...Observer) (*report.Report, error) {
	simulation, err := StartWatching(s, options, observers...)
	if err != nil {
		return nil, err
	}
	return simulation.playToEnd(ctx, options)
}

func (s *Simulation) playToEnd(ctx context.Context, options Options) (*report.Report, error) {
	s.env.Budget.Cancelled = func() bool { return ctx.Err() != nil }
	for !s.Done() || s.played < options.LeastSteps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step, err := s.Step()
		if err != nil {
			// A step that was cancelled looks like one that ran out of work.
			return nil, cmp.Or(ctx.Err(), err)
		}
		if options.Progress != nil {
			options.Progress(step.TimeMs, s.UntilMs())
		}
	}
	return s.Report(), nil
}

// Package engine simulates Hadoop YARN's Capacity and Fair Schedulers and their preemption policies.
//
// Parse reads a scenario and Run plays it. The engine has no clock and does no I/O: one input gives one report,
// natively and in WebAssembly. Input that is refused gives a *report.Problem as the error.
package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity"
	"github.com/yarnlab/yarnlab/engine/internal/expect"
	"github.com/yarnlab/yarnlab/engine/internal/fair"
	"github.com/yarnlab/yarnlab/engine/internal/finding"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/internal/testbed"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Hadoop is the release whose decisions the engine makes.
const Hadoop = "3.4.2"

// Options tunes a run. The zero value applies the documented limits.
type Options struct {
	// MaxWork bounds the run's work, in visits to a queue, app, node or run of containers.
	MaxWork int64
	// MaxEntries bounds the report: the entries for queues, apps, nodes and decisions of all steps together.
	MaxEntries int
	// Progress is called by Run after each step. untilMs is -1 if the run goes on until nothing more changes.
	Progress func(nowMs, untilMs int64)
	// NoShortcuts does all the work that Hadoop does, even where it can change nothing. The report is the same,
	// and comes more slowly; tests use it to show that.
	NoShortcuts bool
}

// Run plays a scenario to its end.
func Run(ctx context.Context, s *Scenario, options Options) (*report.Report, error) {
	simulation, err := Start(s, options)
	if err != nil {
		return nil, err
	}
	for !simulation.Done() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step, err := simulation.Step()
		if err != nil {
			return nil, err
		}
		if options.Progress != nil {
			options.Progress(step.TimeMs, simulation.UntilMs())
		}
	}
	return simulation.Report(), nil
}

// Simulation is a scenario played one step at a time.
type Simulation struct {
	env                 *sim.Env
	world               sim.Simulation
	steps               []*report.Step
	entries, maxEntries int
}

// Start checks a scenario's configuration and returns it ready for the step at 0 s.
func Start(s *Scenario, options Options) (*Simulation, error) {
	simulation := start(s, options)
	if err := simulation.env.Problems.Err(); err != nil {
		return nil, err
	}
	return simulation, nil
}

// start leaves any refusal in the simulation's problems.
func start(s *Scenario, options Options) *Simulation {
	env := sim.NewEnv(s.model, cmp.Or(options.MaxWork, limit.Work))
	env.NoShortcuts = options.NoShortcuts
	maxEntries := cmp.Or(options.MaxEntries, limit.Entries)
	// Building the world would already cost what the limit is there to spare.
	if n := len(s.model.Apps) + len(s.model.Nodes); n > maxEntries {
		env.Problems.Refuse(s.model.SourceAt, "%d apps and nodes pass the report's limit of %d entries", n, maxEntries)
		return &Simulation{env: env}
	}
	world := newWorld(env)
	if env.Problems.Err() == nil && s.model.UntilMs/world.IntervalMs() >= limit.Steps {
		env.Problems.Refuse(s.model.UntilAt, "until asks for %d steps of %d ms, and the limit is %d",
			s.model.UntilMs/world.IntervalMs()+1, world.IntervalMs(), limit.Steps)
	}
	return &Simulation{env: env, world: world, maxEntries: maxEntries}
}

func newWorld(env *sim.Env) sim.Simulation {
	switch env.Scenario.Source {
	case scenario.Allocations:
		return fair.New(env)
	case scenario.CapacityScheduler:
		return capacity.New(env)
	default:
		return testbed.New(env)
	}
}

// UntilMs is the time at which the scenario ends, or -1 if it goes on until nothing more changes.
func (s *Simulation) UntilMs() int64 { return s.env.Scenario.UntilMs }

func (s *Simulation) nextMs() int64 { return int64(len(s.steps)) * s.world.IntervalMs() }

// Done reports whether the scenario has reached its end. Step may still be called, to go past it.
func (s *Simulation) Done() bool {
	if s.UntilMs() != scenario.Never {
		return s.nextMs() > s.UntilMs()
	}
	if len(s.steps) >= limit.OpenEndedSteps {
		return true
	}
	expectedLater := func(e scenario.Expectation) bool { return e.AtMs >= s.nextMs() }
	return s.Settled() && !slices.ContainsFunc(s.env.Scenario.Expect, expectedLater)
}

// Settled reports whether nothing would change after the last step played.
func (s *Simulation) Settled() bool { return len(s.steps) > 0 && s.world.Settled() }

// Step plays the next step. After an error every later call gives the same one.
func (s *Simulation) Step() (*report.Step, error) {
	problems, at, nowMs := s.env.Problems, s.env.Scenario.SourceAt, s.nextMs()
	if len(s.steps) == limit.Steps {
		problems.Refuse(at, "the run has reached the limit of %d steps", limit.Steps)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	step := s.world.Step(nowMs)
	if s.env.Budget.Overdrawn() {
		problems.Refuse(at, "the run passed the limit on total work at %d s; shorten until or make the cluster smaller", nowMs/1000)
	}
	if problems.Err() == nil && s.share(step) > s.maxEntries {
		problems.Refuse(at, "the report passed the limit of %d entries at %d s; shorten until or make the cluster smaller",
			s.maxEntries, nowMs/1000)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	s.steps = append(s.steps, step)
	return step, nil
}

// share lets step use the lists of the step before where they are the same, and returns the report's size.
func (s *Simulation) share(step *report.Step) (entries int) {
	last := &report.Step{Queues: []*report.Queue{}, Apps: []*report.App{}, Decisions: []*report.Decision{}}
	if len(s.steps) > 0 {
		last = s.steps[len(s.steps)-1]
	}
	s.entries += shareList(&step.Queues, last.Queues) + shareList(&step.Apps, last.Apps) +
		shareList(&step.Nodes, last.Nodes) + shareList(&step.Decisions, last.Decisions)
	return s.entries
}

func shareList[T any](list *[]*T, last []*T) (added int) {
	switch {
	case slices.Equal(*list, last):
		*list = last
		return 0
	case *list == nil:
		*list = []*T{} // An empty list is [] in JSON, not null.
	}
	return len(*list)
}

// Report describes the steps played so far.
func (s *Simulation) Report() *report.Report {
	model := s.env.Scenario
	if s.UntilMs() == scenario.Never && len(s.steps) >= limit.OpenEndedSteps && !s.Settled() {
		s.env.Problems.Warn(report.Note, model.SourceAt,
			"the run had not settled after %d steps, the limit without until; set until to go further", limit.OpenEndedSteps)
	}
	r := &report.Report{
		Format: scenario.Format, Hadoop: Hadoop, Pace: model.Pace, Title: model.Title, About: model.About, Source: string(model.Source),
		Patches: map[string]bool{}, IntervalMs: s.world.IntervalMs(), Settled: s.Settled(),
		Warnings: s.env.Problems.Warnings(), Steps: slices.Clip(s.steps),
	}
	for _, patch := range setting.Patches() {
		if patch.Scope&setting.ScopeOf(r.Source) != 0 {
			r.Patches[patch.Name] = s.env.Conf.Patch(patch).Bool()
		}
	}
	r.Checks = expect.Check(model.Expect, r)
	r.Finding = finding.Of(r, model.Apps)
	return r
}

package engine

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity"
	"github.com/yarnlab/yarnlab/engine/internal/expect"
	"github.com/yarnlab/yarnlab/engine/internal/fair"
	"github.com/yarnlab/yarnlab/engine/internal/finding"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/internal/stats"
	"github.com/yarnlab/yarnlab/engine/internal/testbed"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Simulation is a scenario played one step at a time.
type Simulation struct {
	env   *sim.Env
	world sim.Simulation
	// played counts the steps so far, up to maxSteps, and last is the latest of them.
	played, maxSteps int
	last             *report.Step
	// described is the latest step as the scheduler gave it, which may hold more than the observers saw.
	described *report.Step
	// wholeSteps picks the steps that must not be brief. It is nil if none may be.
	wholeSteps func(timeMs int64) bool
	// configWarnings are those that came before the first step. They are kept only for a run of made-up apps.
	configWarnings []*report.Problem
	// err is what ended the run.
	err error

	// observers are shown each step: first those below, then the caller's.
	observers []Observer
	keeper    *keeper // nil in a watched run
	finder    *finding.Finder
	checker   *expect.Checker
	collector *stats.Collector
}

// Start checks a scenario's configuration and returns it ready for the step at 0 s. It is Run, one step at a time.
func Start(s *Scenario, options Options) (*Simulation, error) {
	return startKeeping(newEnv(s, options), cmp.Or(options.MaxEntries, limit.Entries))
}

// StartWatching is Watch, one step at a time. Step returns each step too, so there need be no observer.
func StartWatching(s *Scenario, options Options, observers ...Observer) (*Simulation, error) {
	options.MaxWork = cmp.Or(options.MaxWork, limit.Work+limit.WorkPerApp*int64(len(s.model.Apps)))
	env := newEnv(s, options)
	if options.WholeSteps != nil {
		if err := checkOneStep(env, cmp.Or(options.MaxEntries, limit.Entries)); err != nil {
			return nil, err
		}
	}
	simulation, err := start(env, nil, observers)
	if err != nil {
		return nil, err
	}
	if simulation.hasBriefSteps() {
		simulation.wholeSteps = options.WholeSteps
		if options.WholeSteps == nil {
			simulation.wholeSteps = func(int64) bool { return false }
		}
	}
	return simulation, nil
}

func (s *Simulation) hasBriefSteps() bool {
	source := s.env.Scenario.Source
	return source == scenario.Allocations || source == scenario.CapacityScheduler
}

func newEnv(s *Scenario, options Options) *sim.Env {
	env := sim.NewEnv(s.model, cmp.Or(options.MaxWork, limit.Work))
	env.NoShortcuts = options.NoShortcuts
	return env
}

func startKeeping(env *sim.Env, maxEntries int) (*Simulation, error) {
	if err := checkOneStep(env, maxEntries); err != nil {
		return nil, err
	}
	return start(env, &keeper{env: env, maxEntries: maxEntries}, nil)
}

// checkOneStep refuses a scenario whose world would already cost, to build, what the limit is there to spare.
func checkOneStep(env *sim.Env, maxEntries int) error {
	model := env.Scenario
	if n := len(model.Apps) + len(model.Nodes); n > maxEntries {
		env.Problems.Refuse(model.SourceAt, "%d apps and nodes pass the report's limit of %d entries", n, maxEntries)
		return env.Problems.Err()
	}
	return nil
}

func start(env *sim.Env, kept *keeper, observers []Observer) (*Simulation, error) {
	model := env.Scenario
	world := newWorld(env)
	if err := env.Problems.Err(); err != nil {
		return nil, err
	}
	maxSteps := limit.WatchedSteps
	if kept != nil {
		maxSteps = limit.Steps
	}
	if steps := model.UntilMs/world.IntervalMs() + 1; steps > int64(maxSteps) {
		env.Problems.Refuse(model.UntilAt, "until asks for %d steps of %d ms, and the limit is %d",
			steps, world.IntervalMs(), maxSteps)
		return nil, env.Problems.Err()
	}

	s := &Simulation{env: env, world: world, maxSteps: maxSteps, keeper: kept, finder: finding.New(model.Apps)}
	s.finder.Starter = model.Starter
	// What a step warns of comes of its apps, unless an event changes the configuration.
	if model.Starter.Apps && len(model.Events) == 0 {
		s.configWarnings = env.Problems.Warnings()
	}
	s.checker = expect.New(model.Expect, s.finder.App)
	if kept != nil {
		s.observers = append(s.observers, kept)
	}
	s.collector = stats.New(model.Apps)
	s.observers = append(s.observers, s.finder, s.checker, s.collector)
	s.observers = append(s.observers, observers...)
	return s, nil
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

func (s *Simulation) nextMs() int64 { return int64(s.played) * s.world.IntervalMs() }

// Done reports whether the scenario has reached its end. Step may still be called, to go past it.
func (s *Simulation) Done() bool {
	if s.endsAfter(s.played) {
		return true
	}
	return s.UntilMs() == scenario.Never && s.Settled() && s.nextMs() > s.checker.LastMs()
}

// endsAfter reports whether the run is over after so many steps, settled or not.
func (s *Simulation) endsAfter(steps int) bool {
	intervalMs := s.world.IntervalMs()
	if s.UntilMs() != scenario.Never {
		return int64(steps)*intervalMs > s.UntilMs()
	}
	stalled := int64(steps-limit.IdleSteps)*intervalMs > s.env.BusyUntilMs
	return steps >= s.maxSteps || steps >= limit.OpenEndedSteps && stalled
}

// Settled reports whether nothing would change after the last step played.
func (s *Simulation) Settled() bool { return s.played > 0 && s.world.Settled() }

// Step plays the next step and shows it to the observers. After an error every later call gives the same one.
func (s *Simulation) Step() (*report.Step, error) {
	if s.err == nil {
		s.err = s.playStep()
	}
	if s.err != nil {
		return nil, s.err
	}
	return s.last, nil
}

func (s *Simulation) playStep() error {
	problems := s.env.Problems
	at := s.env.Scenario.SourceAt
	if s.played == s.maxSteps {
		problems.Refuse(at, "the run has reached the limit of %d steps", s.maxSteps)
		return problems.Err()
	}

	nowMs := s.nextMs()
	showsBrief := s.wholeSteps != nil && !s.wholeSteps(nowMs)
	s.env.Brief = showsBrief && !s.endsAfter(s.played+1)
	var step *report.Step
	s.env.Budget.Within(func() { step = s.world.Step(nowMs) })
	if s.env.Budget.Overdrawn() {
		problems.Refuse(at, "the run passed the limit on total work at %s; shorten until or make the cluster smaller",
			phrase.Seconds(float64(nowMs)))
	}
	if err := problems.Err(); err != nil {
		return err
	}

	s.described = step
	if !s.env.Brief && showsBrief {
		shareLists(step, nil)
	}
	if showsBrief {
		step = s.briefOf(step)
	}
	shareLists(step, s.last)
	for _, observer := range s.observers {
		if err := observer.Observe(step); err != nil {
			return err
		}
	}
	s.last = step
	s.played++
	return nil
}

// briefOf cuts a step down. The scheduler has made it whole if it may be the last, and otherwise has left out only what
// is costly.
func (s *Simulation) briefOf(step *report.Step) *report.Step {
	brief := &report.Step{TimeMs: step.TimeMs, Cluster: step.Cluster, Queues: step.Queues, Apps: s.env.PresentApps}
	for _, d := range step.Decisions {
		if d.Containers.Count > 0 {
			brief.Decisions = append(brief.Decisions, d)
		}
	}
	return brief
}

// Report describes the steps played so far. That of a watched run holds only the last of them, which is whole
// if the run is done or Options.WholeSteps picked it.
func (s *Simulation) Report() *report.Report {
	model := s.env.Scenario
	gaveUp := s.UntilMs() == scenario.Never && s.endsAfter(s.played) && !s.Settled()
	if gaveUp {
		s.env.Problems.Warn(report.Note, model.SourceAt,
			"the run had not settled after %d steps, the limit without until; set until to go further", s.played)
	}
	r := &report.Report{
		Format:     scenario.Format,
		Hadoop:     string(model.Release()),
		Pace:       model.Pace,
		Title:      model.Title,
		About:      model.About,
		Source:     string(model.Source),
		Patches:    s.patches(),
		IntervalMs: s.world.IntervalMs(),
		Settled:    s.Settled(),
		Finding:    s.finder.Finding(s.Settled()),
		Starter:    model.Starter,
		Warnings:   s.warnings(),
		Checks:     s.checker.Checks(),
	}
	r.RefusedRefreshes = s.env.RefusedRefreshes
	r.Statistics = s.collector.Statistics(r.Settled)
	for _, goal := range model.Goals {
		r.Checks = append(r.Checks, stats.Check(r.Statistics, goal))
	}
	if s.keeper != nil {
		r.Steps = slices.Clip(s.keeper.steps)
	} else if s.last != nil {
		r.Steps = []*report.Step{s.described}
	}
	return r
}

// warnings leaves out what only made-up apps gave rise to.
func (s *Simulation) warnings() []*report.Problem {
	if s.configWarnings != nil {
		return slices.Clone(s.configWarnings)
	}
	return s.env.Problems.Warnings()
}

// patches returns the state of each switch that applies to the scenario's source.
func (s *Simulation) patches() map[string]bool {
	scope := setting.ScopeOf(string(s.env.Scenario.Source))
	states := map[string]bool{}
	for _, patch := range setting.Patches() {
		if patch.Scope&scope != 0 {
			states[patch.Name] = s.env.Conf.Patch(patch).Bool()
		}
	}
	return states
}

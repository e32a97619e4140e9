// Package sim is the contract between the engine and a scheduler: the Env that a run is given, and the Simulation
// that it must provide.
package sim

import (
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Simulation is one scenario in motion.
type Simulation interface {
	// IntervalMs is the time between steps, above zero. It does not change during a run.
	IntervalMs() int64
	// Step advances to nowMs, which is 0 and then one interval later each time.
	// It fails by recording a refusal in the Env's problems, or by overdrawing its budget; its result is then unused.
	Step(nowMs int64) *report.Step
	// Settled reports whether every later step would show the same cluster as the last one.
	Settled() bool
}

// Env is what one run works with.
type Env struct {
	Scenario *scenario.Scenario
	// Conf holds the properties in effect; events replace it.
	Conf     *conf.Conf
	Problems *problem.List
	Budget   Budget
	// NoShortcuts turns off everything that only skips work.
	NoShortcuts bool
	// Brief says that this step need have no nodes, no app that ended before it, and no decision but those about
	// containers. A scheduler clears it if the step may be the run's last.
	Brief bool
	// PresentApps are the entries that the last step would list if it were brief.
	PresentApps []*report.App
	// BusyUntilMs is the time up to which the apps may have something to do, judging by what they have done so far.
	BusyUntilMs int64
	// RefusedRefreshes counts the events whose new configuration the scheduler has turned down.
	RefusedRefreshes int
}

// NewEnv prepares a run of s that may do this much work.
func NewEnv(s *scenario.Scenario, work int64) *Env {
	problems := &problem.List{}
	problems.Add(s.Warnings...)
	c := conf.New(s, problems)
	return &Env{Scenario: c.CountedScenario(), Conf: c, Problems: problems, Budget: Budget{reserve: work}}
}

// Reuse returns *last if it still holds value, and otherwise a new copy, which it keeps in *last.
// That is how steps share what did not change.
func Reuse[T comparable](last **T, value T) *T {
	if *last == nil || **last != value {
		*last = new(T)
		**last = value
	}
	return *last
}

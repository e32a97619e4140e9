package engine

import (
	"context"
	"reflect"

	"github.com/yarnlab/yarnlab/engine/internal/deepcopy"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Checkpoint is a run as it stood between two steps. Any later step can be played again from it, any number of times.
// It holds the nodes, the live containers, the apps that are present, and some bytes for each other app.
type Checkpoint struct{ saved *Simulation }

// Checkpoint saves the run as it stands. It must not be called from an observer.
func (s *Simulation) Checkpoint() *Checkpoint { return &Checkpoint{s.copyWithoutObservers()} }

// NextStep is the index of the first step that can be played from the checkpoint. The step at 0 s has the index 0.
func (c *Checkpoint) NextStep() int { return c.saved.played }

// Steps returns the steps from the index first up to, but not including, end, as Run would keep them.
// It leaves out those that come before the checkpoint.
func (c *Checkpoint) Steps(ctx context.Context, first, end int) ([]*report.Step, error) {
	replay := c.saved.copyWithoutObservers()
	if replay.hasBriefSteps() {
		replay.wholeSteps = func(int64) bool { return replay.played >= first }
	}
	var steps []*report.Step
	for replay.played < end {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step, err := replay.Step()
		if err != nil {
			return nil, err
		}
		if replay.played > first {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

func (s *Simulation) copyWithoutObservers() *Simulation {
	bare := &Simulation{env: s.env, world: s.world, played: s.played, maxSteps: s.maxSteps, err: s.err}
	copied := deepcopy.Of(bare, neverChanges)
	copied.env.Budget.Cancelled = nil
	return copied
}

var (
	scenarioPackage = reflect.TypeFor[scenario.App]().PkgPath()
	settingPackage  = reflect.TypeFor[setting.Patch]().PkgPath()
	resourcePackage = reflect.TypeFor[resource.Counts]().PkgPath()
	reportPackage   = reflect.TypeFor[report.Step]().PkgPath()
)

// neverChanges says which pointers and slices the copies of a run can share: those to its input, and pointers to what
// it has reported or to an amount's counts. A slice of a report's entries may be a scheduler's own working memory.
func neverChanges(t reflect.Type) bool {
	switch t.Elem().PkgPath() {
	case scenarioPackage, settingPackage:
		return true
	case reportPackage, resourcePackage:
		return t.Kind() == reflect.Pointer
	}
	return false
}

package fix

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
)

// Only a whole step says why an app waits, and it costs as much as there are nodes and have been apps. So steps are
// whole only while the app is there: the first stepsInFull, and then one in sampleEvery, and that after a new obstacle.
const (
	stepsInFull = 600
	sampleEvery = 32
)

// witness is the observer that follows one app through a run, and gathers the evidence on it.
type witness struct {
	app      string
	submitMs int64
	// entry is the app as last seen, and steps counts the steps that have listed it.
	entry *report.App
	steps int
	// hasNewObstacle says that the last step changed what the app waits for.
	hasNewObstacle bool
	isDismissed    bool
	before         []*report.Decision
	// Which decisions matter depends on the trouble, and that is known only at the end.
	ofWait, ofPreemption evidence
}

func newWitness(scenario *engine.Scenario, app string) *witness {
	submitMs, known := scenario.SubmitMs(app)
	if !known {
		submitMs = math.MaxInt64
	}
	return &witness{app: app, submitMs: submitMs, ofPreemption: evidence{isOfPreemption: true}}
}

func (w *witness) needsWholeStep(timeMs int64) bool {
	switch {
	case w.isDismissed:
		return false
	case w.entry == nil:
		return timeMs >= w.submitMs
	}
	return w.steps < stepsInFull || w.steps%sampleEvery == 0 || w.hasNewObstacle
}

// dismiss ends the gathering.
func (w *witness) dismiss() { w.isDismissed = true }

func (w *witness) Observe(step *report.Step) error {
	if w.isDismissed {
		return nil
	}
	i := slices.IndexFunc(step.Apps, func(app *report.App) bool { return app.Name == w.app })
	if i < 0 {
		return nil
	}
	entry := step.Apps[i]
	w.hasNewObstacle = w.entry != nil && w.entry.BlockedBy != entry.BlockedBy
	w.entry = entry
	w.steps++
	if !slices.Equal(step.Decisions, w.before) {
		for d := range changes.Causes([]*report.Step{step}) {
			w.ofWait.weigh(d, entry)
			w.ofPreemption.weigh(d, entry)
		}
	}
	w.before = step.Decisions
	// A launcher's child comes in a brief step, which does not say why it was rejected. The next one does.
	isExplained := step.TimeMs >= w.submitMs || w.steps > 1
	if entry.State == report.Finished || entry.State == report.Rejected && isExplained {
		w.dismiss()
	}
	return nil
}

func (w *witness) evidenceOf(trouble Trouble) *evidence {
	if trouble == Preempted {
		return &w.ofPreemption
	}
	return &w.ofWait
}

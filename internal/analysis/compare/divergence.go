package compare

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// divergence is the time of the first step whose figures differ, or Never.
func divergence(base, run *report.Report) int64 {
	first := firstDifference{atMs: Never}
	endMs := max(base.Last().TimeMs, run.Last().TimeMs)
	for atMs := int64(0); atMs <= endMs && first.atMs == Never; {
		if hasStepAt(base, atMs) && hasStepAt(run, atMs) {
			first.look(stepAt(base, atMs), stepAt(run, atMs), atMs)
		}
		atMs = min(nextStepMs(base, atMs), nextStepMs(run, atMs))
	}
	return first.atMs
}

// hasStepAt is false where an earlier sample of a long run stands in for the step at a time.
func hasStepAt(r *report.Report, atMs int64) bool {
	step := stepAt(r, atMs)
	return step == r.Last() || atMs-step.TimeMs < r.IntervalMs
}

func nextStepMs(r *report.Report, afterMs int64) int64 {
	if afterMs >= r.Last().TimeMs {
		return End
	}
	return (afterMs/r.IntervalMs + 1) * r.IntervalMs
}

// firstDifference is shown two runs' steps in the order of time, until they differ.
type firstDifference struct {
	atMs int64
	// a and b are the last steps that were alike.
	a, b               *report.Step
	figuresA, figuresB figureList
}

func (f *firstDifference) look(a, b *report.Step, nowMs int64) {
	if f.atMs != Never {
		return
	}
	if f.a == nil {
		f.a, f.b = &report.Step{}, &report.Step{}
	}
	if !f.surelyAlike(a, b) && differ(a, b) {
		f.atMs = nowMs
	}
	f.a, f.b = a, b
}

// surelyAlike is the quick test, which looks only at the entries that have changed. It fails for lists in another order.
func (f *firstDifference) surelyAlike(a, b *report.Step) bool {
	if a.Cluster.Total != b.Cluster.Total || len(a.Apps) != len(b.Apps) || len(a.Queues) != len(b.Queues) {
		return false
	}
	for i, app := range a.Apps {
		if appFiguresOf(app) != appFiguresOf(b.Apps[i]) {
			return false
		}
	}
	for i, q := range a.Queues {
		unchanged := i < len(f.a.Queues) && i < len(f.b.Queues) && q == f.a.Queues[i] && b.Queues[i] == f.b.Queues[i]
		if !unchanged && !slices.Equal(f.figuresA.ofQueue(q, a), f.figuresB.ofQueue(b.Queues[i], b)) {
			return false
		}
	}
	return true
}

// differ is the full test. A brief step, which has no nodes, lists an ended app only once. So those apps say nothing
// unless the steps are of one time and one kind.
func differ(a, b *report.Step) bool {
	if a.TimeMs != b.TimeMs || (a.Nodes == nil) != (b.Nodes == nil) {
		a, b = withoutEnded(*a), withoutEnded(*b)
	}
	return len(differences(figures(a), figures(b))) > 0
}

func withoutEnded(step report.Step) *report.Step {
	step.Apps = slices.DeleteFunc(slices.Clone(step.Apps), hasEnded)
	return &step
}

func hasEnded(app *report.App) bool {
	return app.State == report.Finished || app.State == report.Rejected
}

package panel

import (
	"context"
	"fmt"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/inspect"
)

// A run that is too long to keep is played again, from a checkpoint, around the step that is shown.

const (
	stepsBefore, stepsAfter = 64, 128
	// The shown step stays so far inside the stretch, since it is drawn against its neighbours.
	marginBefore, marginAfter = 16, 2
)

// stretch is the part of a long run that is whole, or is being played to be.
type stretch struct {
	first, end int
	task       *task
}

func (r *run) isLong() bool { return r != nil && r.long != nil && r.outline != nil && r.long.IsLong() }

func (r *run) opening() bool { return r != nil && r.stretch.task.busy() }

// holds reports whether a step and its neighbours are whole, or will be once the stretch is played.
func (r *run) holds(step int) bool {
	steps := len(r.outline.Steps)
	first := max(step-marginBefore, 0)
	end := min(step+1+marginAfter, steps)
	return end <= r.long.Kept() || r.stretch.first <= first && end <= r.stretch.end
}

// open works for one slice of time at making the step at a time whole.
func (r *run) open(timeMs int64) {
	if !r.isLong() || r.task.busy() {
		return
	}
	step := min(int(timeMs/r.outline.IntervalMs), len(r.outline.Steps)-1)
	if !r.holds(step) {
		r.stretch.task.abandon()
		r.stretch = stretch{first: step - stepsBefore, end: step + stepsAfter}
		r.stretch.task = newTask(r.playStretch)
	}
	r.stretch.task.advance()
}

func (r *run) playStretch(ctx context.Context) {
	opened, err := r.long.Open(ctx, r.outline, r.stretch.first, r.stretch.end)
	switch {
	case err == nil:
		r.report = opened
	case ctx.Err() == nil:
		r.problems = append([]*report.Problem{asProblem(err)}, r.outline.Warnings...)
	}
}

// openShownStep has the run and its baseline played around the time that is shown, unless that is not drawn.
func (s *Session) openShownStep() {
	if s.good == nil || !s.drawn.isChosen("finding") {
		return
	}
	shown := min(max(s.view.Step, 0), len(s.good.report.Steps)-1)
	timeMs := int64(shown) * s.good.report.IntervalMs
	s.good.open(timeMs)
	s.base.open(timeMs)
}

func (f *frame) isLong() bool { return f.session.good.isLong() }

// samplingNote says how coarse the timeline of a long run is.
func (f *frame) samplingNote() g.Node {
	if !f.isLong() {
		return nil
	}
	long := f.session.good.long
	return inspect.Note(fmt.Sprintf("This run is long, so after %s it is drawn once in %s. The moment that you open is exact.",
		f.timeOfStep(long.Kept()), f.timeOfStep(long.StepsPerSample())))
}

// reachNote says how far back the reasons of a long run go.
func (f *frame) reachNote() g.Node {
	run := f.session.good
	if !f.isLong() || f.index() < run.long.Kept() || run.stretch.first <= run.long.Kept() {
		return nil
	}
	return inspect.Note(fmt.Sprintf("This run is long, so the decisions from %s to %s are left out here. Go back to see them.",
		f.timeOfStep(run.long.Kept()), f.timeOfStep(run.stretch.first)))
}

func (f *frame) timeOfStep(step int) string { return phrase.Time(int64(step) * f.report.IntervalMs) }

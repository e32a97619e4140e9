package frames

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

const (
	// A run of more than mostSteps is recorded at sampledSteps. To fit the file it may be cut to fewestSteps.
	mostSteps, sampledSteps, fewestSteps = 121, 49, 4
	// stepsPastEnd lets a reader step on a little from the end of a run, which is where some examples open.
	stepsPastEnd = 3
	// A run that never settles past its end is recorded at its next steps, and at a few of the rest.
	endlessNextSteps, endlessSpread = 12, 5
)

// run is a text, played to its own end or until nothing more changes.
type run struct {
	text   string
	settle bool
}

// lengthOf counts the steps of a position's run.
func (r *recorder) lengthOf(p page.Position, settle bool) int {
	key := run{p.Text, settle}
	if r.lengths[key] == 0 {
		p.Step = 0
		p.Settle = settle
		r.show(p, noRegion)
		r.lengths[key] = r.driver.State.Result.Steps
	}
	return r.lengths[key]
}

// stepsOf lists, in order, the steps at which a position's run is recorded.
func (r *recorder) stepsOf(p page.Position) []int {
	key := run{p.Text, p.Settle}
	if steps, known := r.steps[key]; known {
		return steps
	}
	own, length := r.lengthOf(p, false), r.lengthOf(p, p.Settle)
	steps := []int{r.opening.Step}
	switch {
	case own > r.mostSteps:
		steps = append(steps, spread(length, r.mostSteps)...)
		steps = append(steps, r.stepOfFinding(p))
	case length > mostSteps:
		steps = append(steps, spread(length, endlessSpread)...)
		steps = append(steps, firstSteps(own+endlessNextSteps)...)
	default:
		end := min(r.lengthOf(p, true), own+endlessNextSteps)
		steps = append(steps, firstSteps(max(length, end)+stepsPastEnd)...)
	}
	slices.Sort(steps)
	r.steps[key] = slices.Compact(steps)
	return r.steps[key]
}

func firstSteps(count int) []int { return spread(count, count) }

// spread picks at most count steps of a run, evenly, with the first and the last among them.
func spread(length, count int) []int {
	last := length - 1
	stride := (last + count - 2) / max(count-1, 1)
	steps := []int{last}
	for step := 0; step < last; step += stride {
		steps = append(steps, step)
	}
	return steps
}

// stepOfFinding is where the run's main question leads from its start.
func (r *recorder) stepOfFinding(p page.Position) int {
	p.Step = 0
	r.show(p, noRegion)
	r.driver.Do("why.finding", "")
	return r.driver.State.Position().Step
}

// endsUnrecorded reports whether a run is sampled and goes on past its end. What follows there is left to the
// engine, since each way back from it would play the whole run again.
func (r *recorder) endsUnrecorded(p page.Position) bool {
	own := r.lengthOf(p, false)
	return own > r.mostSteps && r.lengthOf(p, true) > own
}

// hold returns the recorded position that stands for the one which an event has led to, if there is one.
func (r *recorder) hold(to page.Position, e page.Event) (page.Position, bool) {
	if to.Settle && r.endsUnrecorded(to) {
		return to, false
	}
	if to.Settle && r.lengthOf(to, true) == r.lengthOf(to, false) {
		to.Settle = false
	}
	steps := r.stepsOf(to)
	i, isRecorded := slices.BinarySearch(steps, to.Step)
	switch {
	case isRecorded:
	case i == len(steps):
		return to, false
	case e.Action == "back":
		to.Step = steps[i-1]
	case e.Action == "forward", e.Action == "tick", e.Action == "play":
		to.Step = steps[i]
		to.Playing = to.Playing && i < len(steps)-1
	default:
		return to, false
	}
	return to, true
}

// sampleNote offers the steps that are left out. Its button is an event that no frame holds, and so calls the engine.
func sampleNote(recorded []int, steps int) g.Node {
	shown, _ := slices.BinarySearch(recorded, steps)
	if shown == steps {
		return nil
	}
	return h.P(h.Class("sample-note"),
		g.Textf("This shows %s of %s steps. ", phrase.Count(int64(shown)), phrase.Count(int64(steps))),
		widget.Button("link", "retry", "", "", g.Text("Compute all")))
}

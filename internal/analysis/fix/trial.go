package fix

import (
	"fmt"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// trial is one run of a changed text, reduced to what the search needs.
type trial struct {
	// changes are those asked for, with those that keep the guarantees' sum.
	asked, changes []knob.Change
	// app is nil if the text is refused, or the run was not played to its end.
	app   *compare.Career
	cures bool
	// effects and harm tell how the other apps fare, if the app itself fares better.
	effects []compare.Effect
	harm    float64
	// obstacle is the decision that stands in the app's way at the end, and knobs are what its decisions name.
	obstacle *report.Decision
	knobs    []knob.Position
}

// edit makes changes in a text, and lists them with those that keep the guarantees' sum.
func edit(text string, asked []knob.Change) (edited string, changes []knob.Change, err error) {
	for _, c := range asked {
		var others []knob.Change
		text, others, err = c.Knob.Turn(text, c.To)
		if err != nil {
			return "", nil, err
		}
		changes = slices.Concat(changes, []knob.Change{c}, others)
	}
	return text, changes, nil
}

// try runs the scenario with some changes. Past the search's bounds nothing cures, and nor does zeroing a queue.
func (s *search) try(asked []knob.Change) *trial {
	key := fmt.Sprintf("%q", asked)
	if known := s.trials[key]; known != nil {
		return known
	}
	if s.exhausted() {
		return &trial{}
	}
	text, changes, err := edit(s.text, asked)
	t := &trial{asked: asked, changes: changes}
	s.trials[key] = t
	if err == nil && !slices.ContainsFunc(changes, knob.Change.Zeroes) {
		s.order = append(s.order, t)
		s.judge(t, text)
	}
	return t
}

func (s *search) judge(t *trial, text string) {
	scenario, err := engine.Parse(text)
	if err != nil {
		return
	}
	played, err := play(scenario, s.was.Name, s.beforeStep)
	if err != nil {
		return
	}
	base := s.base
	changed := played.outcome()
	app := changed.career(s.was.Name)
	if app == nil {
		return
	}
	t.takeEvidence(played.witness.evidenceOf(s.was.trouble))
	cures := isCured(s.was, app)
	if cures && s.was.trouble == Preempted {
		// A longer timeout only puts the preemption off until after the last step. And those who would have had the
		// room lose it only after the kills, which may come then too.
		base = s.later
		changed = played.playOn()
		if s.stopped() != nil {
			return
		}
		cures = changed.career(s.was.Name).Marked == 0 && (changed.Settled || !base.Settled)
	}
	t.app = app
	t.cures = cures
	if cures || halvesWait(s.was, app) || relief(s.was, app) > relief(s.was, s.was.Career) {
		t.effects = compare.Effects(base.careers, changed.careers, s.was.Name)
		t.harm = harm(base, changed, s.was.Name)
	}
}

func (t *trial) takeEvidence(e *evidence) {
	t.obstacle = e.obstacle
	t.knobs = e.knobs()
}

// hasSameChanges reports whether two trials make one edit, as raising a guarantee and lowering its sibling's can.
func (t *trial) hasSameChanges(other *trial) bool {
	isNew := func(c knob.Change) bool { return !slices.Contains(other.changes, c) }
	return len(t.changes) == len(other.changes) && !slices.ContainsFunc(t.changes, isNew)
}

// appendNew adds a trial unless one with the same changes is there.
func appendNew(trials []*trial, t *trial) []*trial {
	if slices.ContainsFunc(trials, t.hasSameChanges) {
		return trials
	}
	return append(trials, t)
}

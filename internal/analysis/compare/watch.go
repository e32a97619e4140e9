package compare

import (
	"cmp"
	"context"
	"math"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// End stands for the time of the last step of the longer run.
const End = math.MaxInt64

// Side is one of two runs that are played together, and of which no steps are kept.
type Side struct {
	simulation *engine.Simulation
	// shown is the latest step that is not after the time being compared, and next is the one after it, if any.
	shown, next *report.Step
	// chosen is the step whose figures are listed.
	chosen *report.Step
	// Err is what ended the run, and Report is set once it has come to its end.
	Err    error
	Report *report.Report
}

// Start readies one side of Watch.
func Start(scenario *engine.Scenario) *Side {
	s := &Side{}
	s.simulation, s.Err = engine.StartWatching(scenario, engine.Options{})
	s.playNext()
	return s
}

func (s *Side) playNext() {
	s.next = nil
	if s.Err == nil && !s.simulation.Done() {
		s.next, s.Err = s.simulation.Step()
	}
}

func (s *Side) nextMs() int64 {
	if s.next == nil {
		return End
	}
	return s.next.TimeMs
}

// Watch plays two runs to their ends and compares them, as Diff and At would, in memory that does not grow with
// their length. It stops at the first error of either side, and returns it.
func Watch(ctx context.Context, base, run *Side, atMs int64, progress func(nowMs int64)) (Comparison, error) {
	divergesAtMs := Never
	err := playTogether(ctx, base, run, func(nowMs, firstMs int64) bool {
		if nowMs <= atMs {
			base.chosen = base.shown
			run.chosen = run.shown
		}
		divergesAtMs = firstMs
		progress(nowMs)
		return true
	})
	if err != nil {
		return Comparison{}, err
	}
	c := diff(base.Report, run.Report, divergesAtMs)
	c.AtMs = min(atMs, max(base.shown.TimeMs, run.shown.TimeMs))
	c.Figures = differences(figures(base.wholeStep()), figures(run.wholeStep()))
	return c, nil
}

// playTogether plays two runs in the order of time. After each moment it tells goesOn when they first differed, or
// Never, and stops if that returns false.
func playTogether(ctx context.Context, base, run *Side, goesOn func(nowMs, divergesAtMs int64) bool) error {
	sides := []*Side{base, run}
	first := firstDifference{atMs: Never}
	for {
		if err := cmp.Or(ctx.Err(), base.Err, run.Err); err != nil {
			return err
		}
		nowMs := min(base.nextMs(), run.nextMs())
		if nowMs == End {
			break
		}
		for _, s := range sides {
			if s.nextMs() == nowMs {
				s.shown = s.next
				s.playNext()
			}
		}
		first.look(base.shown, run.shown, nowMs)
		if !goesOn(nowMs, first.atMs) {
			return nil
		}
	}
	for _, s := range sides {
		s.Report = s.simulation.Report()
	}
	return nil
}

// wholeStep is the chosen step, with the apps that had ended before it.
func (s *Side) wholeStep() *report.Step {
	listed := map[string]*report.App{}
	for _, app := range s.chosen.Apps {
		listed[app.Name] = app
	}
	whole := *s.chosen
	whole.Apps = nil
	for _, app := range s.Report.Statistics.Apps {
		if entry := listed[app.Name]; entry != nil {
			whole.Apps = append(whole.Apps, entry)
		} else if hasEnded(app.Last) && app.Last.Times.EndMs <= whole.TimeMs && app.SubmitMs <= whole.TimeMs {
			whole.Apps = append(whole.Apps, app.Last)
		}
	}
	return &whole
}

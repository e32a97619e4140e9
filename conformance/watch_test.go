package conformance

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// checkSame fails if two parts of a report differ. A NaN is the same as a NaN, and an empty list as none.
func checkSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if reflect.DeepEqual(got, want) {
		return
	}
	sameNumber := cmp.Comparer(func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) })
	if diff := cmp.Diff(want, got, sameNumber, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// briefOf cuts a kept step down to what a watched one holds. ended names the apps that ended before it.
func briefOf(kept *report.Step, ended map[string]bool) *report.Step {
	brief := *kept
	brief.Nodes = nil
	brief.Marks = nil
	brief.Apps = slices.DeleteFunc(slices.Clone(kept.Apps), func(app *report.App) bool { return ended[app.Name] })
	brief.Decisions = slices.DeleteFunc(slices.Clone(kept.Decisions), func(d *report.Decision) bool { return d.Containers.Count == 0 })
	return &brief
}

func TestAWatchedStepIsTheKeptOneInBriefOrWhole(t *testing.T) {
	briefSteps := 0
	forEachRun(t, 10, func(t *testing.T, s *engine.Scenario, kept *report.Report) {
		picked := func(timeMs int64) bool { return timeMs/kept.IntervalMs%7 >= 5 }
		played := 0
		ended := map[string]bool{}
		compare := engine.ObserverFunc(func(got *report.Step) error {
			want := kept.Steps[played]
			played++
			isTestbed := kept.Source == report.SourceQData || kept.Source == report.SourceMock
			if !picked(got.TimeMs) && !isTestbed {
				want = briefOf(want, ended)
				briefSteps++
			}
			checkSame(t, "a step", got, want)
			for _, app := range got.Apps {
				ended[app.Name] = app.State == report.Finished || app.State == report.Rejected
			}
			return nil
		})
		watched, err := engine.Watch(t.Context(), s, engine.Options{WholeSteps: picked}, compare)
		if err != nil {
			t.Fatal(err)
		}
		if played != len(kept.Steps) {
			t.Errorf("saw %d steps of %d", played, len(kept.Steps))
		}
		kept.Steps = kept.Steps[len(kept.Steps)-1:]
		checkSame(t, "the report", watched, kept)
	})
	if briefSteps < 500 {
		t.Errorf("only %d steps were brief, which tests little", briefSteps)
	}
}

func TestACheckpointPlaysTheKeptStepsAgain(t *testing.T) {
	forEachRun(t, 10, func(t *testing.T, s *engine.Scenario, kept *report.Report) {
		simulation, err := engine.StartWatching(s, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		steps := len(kept.Steps)
		var checkpoint *engine.Checkpoint
		for i := range steps {
			if i == steps/3 {
				checkpoint = simulation.Checkpoint()
			}
			if _, err := simulation.Step(); err != nil {
				t.Fatal(err)
			}
		}
		checkSame(t, "the last step of the run that was saved", simulation.Report().Last(), kept.Last())
		for _, first := range []int{2 * steps / 3, steps / 3} {
			again, err := checkpoint.Steps(t.Context(), first, steps)
			if err != nil {
				t.Fatal(err)
			}
			checkSame(t, "the steps", again, kept.Steps[first:])
		}
	})
}

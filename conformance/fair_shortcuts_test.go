package conformance

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
)

func TestShortcutsChangeNoReportOfTheFairScheduler(t *testing.T) {
	const scenarios = 300
	for _, pace := range []string{"instant", "heartbeat"} {
		t.Run(pace, func(t *testing.T) {
			accepted, preempting := 0, 0
			for index := range scenarios {
				r := compareFairShortcuts(t, fairTimelineAt(pace, index).JSON())
				if r == nil {
					continue
				}
				accepted++
				if slices.ContainsFunc(r.Steps[len(r.Steps)-1].Apps, func(a *report.App) bool { return a.Killed > 0 }) {
					preempting++
				}
			}
			if accepted < scenarios*9/10 || preempting < scenarios/5 {
				t.Errorf("of %d scenarios %d were accepted and %d killed a container, which tests little", scenarios, accepted, preempting)
			}
		})
	}
}

// fairTimelineAt adds what the generators leave out: runs that go on until they settle, and properties that change.
func fairTimelineAt(pace string, index int) generate.Scenario {
	s := fairTimeline(index)
	s.Pace = pace
	// Preemption can go on for ever, so only a timeline without it may lack an end.
	if _, preempts := s.Conf["yarn.scheduler.fair.preemption"]; !preempts && index%3 == 0 {
		s.Until = ""
	}
	if index%5 == 0 {
		changed := map[string]any{"yarn.scheduler.fair.sizebasedweight": true, "yarn.scheduler.fair.assignmultiple": true}
		s.Events = append(s.Events, generate.Event{At: "9s", Conf: changed})
	}
	return s
}

// compareFairShortcuts returns the report, or nil if the scenario is refused.
func compareFairShortcuts(t *testing.T, text string) *report.Report {
	t.Helper()
	with, errWith := runFair(t, text, engine.Options{})
	without, errWithout := runFair(t, text, engine.Options{NoShortcuts: true})
	if !reflect.DeepEqual(errWithout, errWith) {
		t.Fatalf("the error is %v without shortcuts and %v with them\n%s", errWithout, errWith, text)
	}
	// cmp is slow, so it only describes a difference. Its verdict stands, because DeepEqual finds a NaN unequal to itself.
	if !reflect.DeepEqual(without, with) {
		sameNumber := cmp.Comparer(func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) })
		if diff := cmp.Diff(without, with, sameNumber); diff != "" {
			t.Fatalf("the shortcuts change the report (-without +with):\n%s\n%s", diff, text)
		}
	}
	return with
}

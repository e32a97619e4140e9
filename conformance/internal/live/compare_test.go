package live

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

// killedAt is a report in which one app of 4 containers loses one at a second.
func killedAt(second int64) *report.Report {
	r := &report.Report{IntervalMs: 1000}
	for now := range int64(21) {
		app := &report.App{Name: "job", State: report.Running, Containers: 4}
		if now >= second {
			app.Containers = 3
			app.Killed = 1
		}
		r.Steps = append(r.Steps, &report.Step{TimeMs: now * 1000, Apps: []*report.App{app}})
	}
	return r
}

var killedAtTen = Recording{UntilMs: 20_000, Apps: map[string][]Change{
	"job": {{Ms: 200, State: report.Running, Containers: 4}, {Ms: 10_700, State: report.Running, Containers: 3, Killed: 1}},
}}

func TestTheToleranceIsThreeSecondsEitherWay(t *testing.T) {
	for second, agrees := range map[int64]bool{6: false, 7: true, 10: true, 13: true, 14: false, 99: false} {
		v := killedAtTen.compare(killedAt(second))
		if (len(v.Differences) == 0) != agrees {
			t.Errorf("a kill at %d s against one at 10 s: %q", second, v.Differences)
		}
	}
}

func TestFiguresAreCountedByHowFarApartTheyAre(t *testing.T) {
	v := killedAtTen.compare(killedAt(12))
	if want := [4]int{59, 2, 2, 0}; v.Figures != 63 || v.Apart != want {
		t.Errorf("%d figures, apart by %v; want 63 and %v", v.Figures, v.Apart, want)
	}
}

func TestASettledRunIsHeldToTheEndOfTheRecording(t *testing.T) {
	settled := killedAt(99)
	settled.Steps = settled.Steps[:3]
	got := strings.Join(killedAtTen.compare(settled).Differences, "\n")
	if want := "at 13 s, job.killed: yarnlab has 0, Hadoop [1]"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARunMayNotOutlastItsRecording(t *testing.T) {
	short := killedAtTen
	short.UntilMs = 15_000
	if v := short.compare(killedAt(10)); len(v.Differences) != 1 {
		t.Errorf("got %q", v.Differences)
	}
}

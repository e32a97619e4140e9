package longrun

import (
	"reflect"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// hourlyJobs has no until, so the run must thin out its checkpoints as it goes.
const hourlyJobs = `
allocations: <allocations><queue name="a"/></allocations>
pace: heartbeat
nodes: [{count: 2, memory: 8g, vcores: 8}]
apps:
  - {queue: a, tasks: [{count: 20, memory: 2g, duration: 20m}]}
  - {queue: a, submit: 5h, tasks: [{count: 20, memory: 2g, duration: 20m}]}
  - {queue: a, submit: 9h, tasks: [{count: 20, memory: 2g, duration: 20m}]}
`

func playBoth(t *testing.T, text string, entries int) (*Run, *report.Report) {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	kept, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	run, err := Start(s, entries)
	for err == nil && !run.Done() {
		_, err = run.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	return run, kept
}

func TestAShortRunIsKeptWhole(t *testing.T) {
	run, kept := playBoth(t, hourlyJobs+"until: 1m", Entries)
	if run.IsLong() || !reflect.DeepEqual(run.Report(), kept) {
		t.Error("the report is not that of engine.Run")
	}
}

func TestAnyStretchOfALongRunOpensAsItWouldBeKept(t *testing.T) {
	run, kept := playBoth(t, hourlyJobs, 500)
	outline := run.Report()
	steps := len(kept.Steps)
	if !run.IsLong() || len(outline.Steps) != steps || run.gap == openEndedGap || len(run.checkpoints) > maxCheckpoints {
		t.Fatalf("%d steps of %d, with %d checkpoints %d apart", len(outline.Steps), steps, len(run.checkpoints), run.gap)
	}
	for index, step := range outline.Steps {
		lagMs := kept.Steps[index].TimeMs - step.TimeMs
		if lagMs < 0 || lagMs > int64(run.StepsPerSample())*kept.IntervalMs {
			t.Fatalf("the step of %d ms stands in for step %d", step.TimeMs, index)
		}
	}
	for _, first := range []int{0, 5*3600 - 10, steps - 40} {
		opened, err := run.Open(t.Context(), outline, first, first+40)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(opened.Steps[first:first+40], kept.Steps[first:first+40]) {
			t.Errorf("the steps from %d on differ from the kept ones", first)
		}
	}
}

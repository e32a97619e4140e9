package stats

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/report"
)

func TestPercentilesAreByNearestRank(t *testing.T) {
	for count, want := range map[int]report.Percentiles{
		0: {}, 1: {P50: 1, P95: 1, Max: 1}, 2: {P50: 1, P95: 2, Max: 2}, 7: {P50: 4, P95: 7, Max: 7},
		20: {P50: 10, P95: 19, Max: 20}, 21: {P50: 11, P95: 20, Max: 21},
	} {
		var values []int64
		for n := count; n > 0; n-- {
			values = append(values, int64(n))
		}
		if got := percentiles(values); got != want {
			t.Errorf("of 1 to %d: got %+v, want %+v", count, got, want)
		}
	}
}

func TestAReasonHoldsUntilTheNextStep(t *testing.T) {
	c := New(nil)
	queues := []*report.Queue{{Path: "root", Leaf: true}}
	observe := func(nowMs int64, state report.State, blocker report.Blocker, startMs, endMs int64) {
		times := report.Times{SubmitMs: 1000, StartMs: startMs, EndMs: endMs}
		app := &report.App{Name: "job", Queue: "root", State: state, BlockedBy: blocker, Times: times}
		_ = c.Observe(&report.Step{TimeMs: nowMs, Queues: queues, Apps: []*report.App{app}})
	}
	observe(3000, report.Accepted, report.QueueAMShare, report.Never, report.Never)
	observe(9000, report.Accepted, report.NoRoom, report.Never, report.Never)
	observe(12_000, report.Running, report.UserLimit, 10_000, report.Never)
	observe(15_000, report.Running, "", 10_000, report.Never)
	observe(18_000, report.Finished, "", 10_000, 17_000)
	want := []report.Wait{
		{Reason: report.QueueAMShare, Ms: 8000, BeforeStartMs: 8000, SeenMs: 3000},
		{Reason: report.UserLimit, Ms: 5000, SeenMs: 12_000},
		{Reason: report.NoRoom, Ms: 1000, BeforeStartMs: 1000, SeenMs: 9000},
	}
	if diff := cmp.Diff(want, c.Statistics(true).Apps[0].Waiting); diff != "" {
		t.Error(diff)
	}
}

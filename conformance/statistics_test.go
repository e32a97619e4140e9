package conformance

import (
	"reflect"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// The statistics of a watched run must be what one would work out from all the steps of a kept one.
func TestStatisticsAgreeWithTheSteps(t *testing.T) {
	waited := 0
	for index := range 60 {
		scenario, err := engine.Parse(generate.LiveTimeline(generate.Seeded(7, index), index).JSON())
		if err != nil {
			t.Fatal(err)
		}
		kept, err := engine.Run(t.Context(), scenario, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		watched, err := engine.Watch(t.Context(), scenario, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		s := watched.Statistics
		if !reflect.DeepEqual(s.Queues, kept.Statistics.Queues) {
			t.Errorf("timeline %d: a watched run has other statistics than a kept one", index)
		}
		if got, want := s.Cluster.MeanUsed.Memory, meanUsed(kept); got != want || s.Cluster.Killed != kept.Finding.Killed {
			t.Errorf("timeline %d: %d MB used, want %d; %d killed, want %d", index, got, want, s.Cluster.Killed, kept.Finding.Killed)
		}
		for _, app := range s.Apps {
			checkWait(t, kept, app)
			if app.WaitMs > kept.IntervalMs {
				waited++
			}
		}
	}
	if waited < 10 {
		t.Errorf("only %d apps waited for more than a step, which tests little", waited)
	}
}

func meanUsed(r *report.Report) int64 {
	steps := r.Steps[:len(r.Steps)-1]
	var sum int64
	for _, step := range steps {
		sum += step.Cluster.Used.Memory
	}
	return (2*sum + int64(len(steps))) / (2 * int64(len(steps)))
}

// checkWait requires that the app starts within the step that first shows it running, and that its reasons add up.
func checkWait(t *testing.T, r *report.Report, app *report.AppSummary) {
	t.Helper()
	if app.WaitMs == report.Never {
		return
	}
	var explainedMs int64
	for _, wait := range app.Waiting {
		explainedMs += wait.BeforeStartMs
	}
	if explainedMs != app.WaitMs {
		t.Errorf("%s waits %d ms, and has reasons for %d", app.Name, app.WaitMs, explainedMs)
	}
	for _, step := range r.Steps {
		for _, entry := range step.Apps {
			if entry.Name != app.Name || entry.State == report.Accepted {
				continue
			}
			if lateMs := step.TimeMs - app.SubmitMs - app.WaitMs; lateMs < 0 || lateMs >= r.IntervalMs && entry.Killed == 0 {
				t.Errorf("%s starts at %d ms, and is first %s at %d", app.Name, app.SubmitMs+app.WaitMs, entry.State, step.TimeMs)
			}
			return
		}
	}
}

package fair_test

import (
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

func play(t testing.TB, text string) (*report.Report, error) {
	t.Helper()
	parsed, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), parsed, engine.Options{})
}

func mustPlay(t testing.TB, text string) *report.Report {
	t.Helper()
	r, err := play(t, text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

func appOf(step *report.Step, name string) *report.App {
	return step.Apps[slices.IndexFunc(step.Apps, func(a *report.App) bool { return a.Name == name })]
}

func queueOf(step *report.Step, path string) *report.Queue {
	return step.Queues[slices.IndexFunc(step.Queues, func(q *report.Queue) bool { return q.Path == path })]
}

package testbed_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// expand lets a test write P. and C. for the two long prefixes, and indent with tabs.
var expand = strings.NewReplacer("queueC.", "queueC.", "P.", setting.PreemptionPrefix, "C.", setting.CapacityPrefix, "\t", "")

func run(t testing.TB, text string) (*report.Report, error) {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), s, engine.Options{})
}

func mustRun(t testing.TB, text string) *report.Report {
	t.Helper()
	r, err := run(t, text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

// withTestDefaults completes a scenario's body, whose first line is then line 3.
func withTestDefaults(body string) string {
	return "yarnlab: 1\ndefaults: tests\n" + expand.Replace(strings.TrimSpace(body))
}

// qdata writes a matrix whose rows are separated by slashes.
func qdata(rows string) string { return `qdata: "` + strings.ReplaceAll(rows, " / ", `\n`) + "\"\n" }

func decisions(step *report.Step, code string) (found []*report.Decision) {
	for _, d := range step.Decisions {
		if d.Reason == code {
			found = append(found, d)
		}
	}
	return found
}

func perApp(step *report.Step, figure func(*report.App) int) []int {
	figures := make([]int, len(step.Apps))
	for i, a := range step.Apps {
		figures[i] = figure(a)
	}
	return figures
}

func marked(a *report.App) int     { return a.Marked }
func killed(a *report.App) int     { return a.Killed }
func containers(a *report.App) int { return a.Containers }

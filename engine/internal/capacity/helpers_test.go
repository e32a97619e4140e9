package capacity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// firstPropertyLine is the line of a file's first property in the text that scenarioOf writes.
const firstPropertyLine = 4

// scenarioOf writes key=value words as a capacity-scheduler.xml, one to a line, before the rest of a scenario.
// Keys lack the scheduler's prefix unless they start with yarn.
func scenarioOf(properties, rest string) string {
	text := "yarnlab: 1\ncapacityScheduler: |\n  <configuration>\n"
	for word := range strings.FieldsSeq(properties) {
		key, value, _ := strings.Cut(word, "=")
		if !strings.HasPrefix(key, "yarn.") {
			key = setting.CapacityPrefix + key
		}
		text += "  <property><name>" + key + "</name><value>" + value + "</value></property>\n"
	}
	if !strings.Contains(rest, "nodes:") {
		rest += "\nnodes: [{count: 10, memory: 10240, vcores: 10}]"
	}
	return text + "  </configuration>\n" + strings.ReplaceAll(rest, "\t", "")
}

const halves = "root.queues=a,b root.a.capacity=50 root.b.capacity=50 "

func run(t *testing.T, text string) (*report.Report, error) {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), s, engine.Options{})
}

// play runs a scenario, which must meet its own expect.
func play(t *testing.T, text string) *report.Report {
	t.Helper()
	r, err := run(t, text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	for _, check := range r.Checks {
		if !check.Passed {
			t.Errorf("at %d ms, %s is %s, want %s", check.AtMs, check.Field, check.Got, check.Want)
		}
	}
	return r
}

func decisionOn(step *report.Step, app, code string) *report.Decision {
	if i := slices.IndexFunc(step.Decisions, func(d *report.Decision) bool { return d.App == app && d.Reason == code }); i >= 0 {
		return step.Decisions[i]
	}
	return nil
}

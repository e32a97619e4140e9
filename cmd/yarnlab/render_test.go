package main

import (
	"strings"
	"testing"
)

func TestRenderAndLesson(t *testing.T) {
	const borrowing, course = "../../scenarios/borrowing.yaml", "../../scenarios/lessons/"
	unbacked := "lesson: 1\ntitle: T\nscenario: 'yarnlab: 1'\nsteps: [{text: a}]\nquestion: {choices: [a, b], answer: 1}\n" +
		"challenge: {goals: [{text: a, expect: [{}]}], mayChange: [a], solution: [{from: a, to: b}]}"
	for name, tc := range map[string]struct {
		args        []string
		stdin, want string
		status      int
	}{
		"an SVG of the first step":  {args: []string{"render", borrowing}, want: `<svg xmlns="http://www.w3.org/2000/svg"`},
		"the last step as Markdown": {args: []string{"render", borrowing, "--at", "end", "--format", "markdown"}, want: "| root.queueA | 50 | 50 | 0 |"},
		"a later end":               {args: []string{"render", borrowing, "--set", "until=90s", "--at", "90s", "--format", "jira"}, want: "at 90 s"},
		"every step as CSV":         {args: []string{"render", borrowing, "--format", "csv"}, want: "\n45000,app,appA,,root.queueA,"},
		"a baseline":                {args: []string{"render", borrowing, "--baseline", borrowing}, want: "faint: baseline"},
		"a time between steps":      {args: []string{"render", borrowing, "--at", "1s"}, want: "they are 3 s apart and end at 45 s", status: statusRefused},
		"an unknown format":         {args: []string{"render", borrowing, "--format", "png"}, want: "--format must be", status: statusRefused},
		"an unknown partition":      {args: []string{"render", borrowing, "--partition", "gpu"}, want: `the label "gpu"`, status: statusRefused},
		"a sound lesson":            {args: []string{"lesson", course + "dead-zone.yaml"}, want: "ok  "},
		"a faulty lesson":           {args: []string{"lesson", "-"}, stdin: unbacked, want: "-: step 1: ", status: statusFailed},
		"a scenario is no lesson":   {args: []string{"lesson", borrowing}, want: `has no key "yarnlab"`, status: statusRefused},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			status := execute(t.Context(), tc.args, strings.NewReader(tc.stdin), &out, &out)
			if status != tc.status || !strings.Contains(out.String(), tc.want) {
				t.Errorf("status %d, want %d and %q in:\n%s", status, tc.status, tc.want, out.String())
			}
		})
	}
}

package lesson

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `lesson: 1
title: AM share
scenario: |
  yarnlab: 1
  allocations: |
    <allocations>
      <queue name="etl"><maxAMShare>0.25</maxAMShare><weight>1</weight></queue>
    </allocations>
  nodes: [{count: 1, memory: 8192, vcores: 20}]
  apps: [{name: app, count: 2, queue: etl, am: {memory: 2048}}]
  until: 1s
steps:
  - text: The [AM limit] is {queue.amLimit:root.etl}, from 0.25.
    select: app:app-2
question:
  text: How many run at 0.1?
  choices: ["0", "99"]
  answer: 1
  reveal:
    text: app-1 is {app.state:app-1}.
    edit: [{from: "0.25", to: "0.1"}]
    expect: [{at: 0s, apps: {app-1: {containers: 0}}}]
challenge:
  text: Run both.
  goals: [{text: app-2 runs, expect: [{at: 0s, apps: {app-2: {state: RUNNING}}}]}]
  mayChange: [maxAMShare]
  solution: [{from: "0.25", to: "0.5"}]
`

func parsed(t *testing.T) *Lesson {
	t.Helper()
	l, err := Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func fault(text string) error {
	l, err := Parse(text)
	if err != nil {
		return err
	}
	return errors.Join(l.Verify()...)
}

func TestASoundLessonHasNoFault(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		if err := fault(text); err != nil {
			t.Error(err)
		}
	}
}

func TestEachFaultIsNamed(t *testing.T) {
	for name, tc := range map[string]struct{ from, to, want string }{
		"misspelt key":         {"choices:", "choises:", `line 17: a lesson has no key "choises" here`},
		"wrong form":           {"answer: 1", "answer: first", "line 18: this value"},
		"answer out of range":  {"answer: 1", "answer: 3", "the question's answer must be"},
		"typed number":         {"from 0.25.", "or 37 MB.", "step 1: the number 37 is not in the scenario"},
		"unbacked answer":      {"answer: 1", "answer: 2", "reveal: the number 99"},
		"unknown figure":       {"queue.amLimit", "queue.amLimt", `has no figure "queue.amLimt:root.etl"`},
		"unknown term":         {"[AM limit]", "[AM limb]", `no term "AM limb"`},
		"unknown selection":    {"select: app:app-2", "select: app:app-3", `select names "app:app-3"`},
		"time without a step":  {"select: app:app-2", "at: 9s", "no step at 9s"},
		"unknown pane":         {"select: app:app-2", "pane: grid", "pane must be one of"},
		"false claim":          {"{containers: 0}", "{containers: 1}", "apps.app-1.containers is 0, not 1"},
		"ambiguous edit":       {`from: "0.25", to: "0.1"`, `from: "count", to: "x"`, "occurs 2 times"},
		"refused scenario":     {"memory: 8192", "memry: 8192", "in the scenario, at 6:"},
		"failing solution":     {`to: "0.5"`, `to: "0.3"`, "the solution misses goal 1"},
		"forbidden solution":   {"[maxAMShare]", "[weight]", "changes allocations.etl.maxAMShare"},
		"nothing to solve":     {"app-2: {state", "app-1: {state", "met before the learner changes anything"},
		"goal without expect":  {", expect: [{at: 0s, apps: {app-2: {state: RUNNING}}}]", "", "each goal needs"},
		"too large":            {"Run both.", strings.Repeat("x", MaxBytes), "limit of 64 KiB"},
		"too deep for a stack": {"Run both.", strings.Repeat("[", 5000), "brackets and list items"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := fault(strings.Replace(sample, tc.from, tc.to, 1)); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want %q", err, tc.want)
			}
		})
	}
}

func TestProseReadsFiguresFromTheRun(t *testing.T) {
	l := parsed(t)
	stage, err := l.Stage(&l.Steps[0])
	if err != nil {
		t.Fatal(err)
	}
	got, err := stage.Prose("`a*b` {queue.amLimit:root.etl}{cluster.total.vcores: at 1s} *open")
	want := []Span{
		{}, {Kind: Code, Text: "a*b"}, {Text: " "}, {Kind: Figure, Text: "2 GB", Link: "queue:root.etl"},
		{}, {Kind: Figure, Text: "20", Link: "cluster:"}, {Text: " *open"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}

func TestJudge(t *testing.T) {
	l := parsed(t)
	for name, tc := range map[string]struct {
		edits     []string
		solved    bool
		forbidden string
	}{
		"untouched":                 {nil, false, ""},
		"another solution":          {[]string{"0.25", "-1"}, true, ""},
		"layout and comments aside": {[]string{"0.25", " 0.9 ", "<weight>", "<!-- mine -->\n    <weight>", "until: 1s", "until: 5s # longer"}, true, ""},
		"a larger cluster":          {[]string{"8192", "81920"}, false, "nodes.1.memory"},
		"smaller AMs":               {[]string{"2048", "1024"}, false, "apps.app.am.memory"},
		"a new element":             {[]string{"<weight>", "<maxRunningApps>9</maxRunningApps><weight>"}, false, "allocations.etl.maxRunningApps"},
		"an expect of their own":    {[]string{"until: 1s", "expect: [{at: 0s, apps: {app-1: {state: RUNNING}}}]"}, false, ""},
	} {
		t.Run(name, func(t *testing.T) {
			verdict, err := l.Judge(strings.NewReplacer(tc.edits...).Replace(l.Scenario))
			if err != nil || verdict.Solved() != tc.solved || verdict.Forbidden != tc.forbidden {
				t.Errorf("got %+v, %v", verdict, err)
			}
		})
	}
}

func TestTheManualsLessonHolds(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(manual), "## Writing a lesson")
	_, rest, _ = strings.Cut(rest, "```text\n")
	text, _, _ := strings.Cut(rest, "```")
	if err := fault(text); err != nil {
		t.Error(err)
	}
}

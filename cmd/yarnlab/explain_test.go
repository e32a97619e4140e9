package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var updateAnswers = flag.Bool("update-answers", false, "rewrite testdata/answers.txt")

const stuckScenario = `yarnlab: 1
allocations: |
  <allocations>
    <queue name="etl">
      <maxAMShare>0.2</maxAMShare> <!-- a fifth -->
    </queue>
    <queue name="adhoc"/>
  </allocations>
nodes:
  - {count: 5, memory: 4096, vcores: 20}
apps:
  - {name: etl, count: 3, queue: etl, am: {memory: 1024, vcores: 1}}
  - {name: adhoc, queue: adhoc, tasks: [{count: 20, memory: 1024, vcores: 1}]}
until: 5s
`

func ask(t *testing.T, stdin, line string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	status = execute(t.Context(), strings.Fields(line), strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String(), status
}

func TestAnswersTranscript(t *testing.T) {
	var transcript strings.Builder
	for _, line := range []string{
		"explain -", "explain - etl-3", "explain - root.etl.amLimit --set preemption=true", "explain - etl-4", "explain - etl.idael",
		"explain - etl-3 --at 7s", "diff - --set etl.maxAMShare=0.5", "diff -", "sweep - etl.maxAMShare --from 0.1 --to 0.4 --points 4",
		"sweep - etl.maxAMShare 0.3 lots", "fix - etl-3", "fix - etl-3 --apply 1", "fix - adhoc", "fix - etl-1", "fix - adhok",
		"explain - --set etl.maxAMShare=lots", "explain - --set etl.maxAmShar=1", "explain - --set until", "explain - --patch YARN-3885=false",
	} {
		stdout, stderr, status := ask(t, stuckScenario, line)
		fmt.Fprintf(&transcript, "$ yarnlab %s\n%s%s[exit %d]\n\n", line, stderr, stdout, status)
	}
	const path = "testdata/answers.txt"
	if *updateAnswers {
		if err := os.WriteFile(path, []byte(transcript.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if diff := cmp.Diff(string(want), transcript.String()); err != nil || diff != "" {
		t.Errorf("the answers changed (%v); if that is meant, run with -update-answers:\n%s", err, diff)
	}
}

func TestAnswersAsJSON(t *testing.T) {
	for line, want := range map[string]string{
		"explain -":                        `"verdict":"stuck"`,
		"explain - etl-3":                  `"reason":"fair-queue-am-share"`,
		"explain - --phases":               `"phase":"shares"`,
		"diff - --set etl.maxAMShare=0.5":  `"label":"state","before":"ACCEPTED","after":"RUNNING"`,
		"sweep - etl.maxAMShare 0.1 0.5":   `{"value":"0.5","outcomes":{"appsAtOnce":4,`,
		"fix - etl-3":                      `{"setting":"root.etl.maxAMShare","from":"0.2","to":"0.3"}`,
		"run - --set etl.maxAMShare=0.5":   `"verdict":"settled"`,
		"run - --patch cluster-am-share=1": `"cluster-am-share":true`,
	} {
		stdout, stderr, status := ask(t, stuckScenario, line+" --json")
		if status != 0 || !json.Valid([]byte(stdout)) || !strings.Contains(stdout, want) {
			t.Errorf("%s: status %d, %s; want %s in %.400s", line, status, stderr, want, stdout)
		}
	}
}

func TestOverridesKeepTheFilesOwnLines(t *testing.T) {
	const flags = " --patch cluster-am-share=true --set preemption=true --set clusterMaxAMShare=0.9"
	stdout, stderr, _ := ask(t, strings.Replace(stuckScenario, `"adhoc"/>`, `"adhoc"><wieght/></queue>`, 1), "explain - etl-3"+flags)
	if !strings.Contains(stdout, "maxAMShare = 0.2 (-:5)") || !strings.HasPrefix(stderr, "-:7:") {
		t.Errorf("lines moved:\n%s%s", stderr, stdout)
	}
}

func TestOverridesApplyToABareFile(t *testing.T) {
	stdout, stderr, status := ask(t, `<allocations><queue name="etl"/></allocations>`, "explain - root.etl.amLimit --at 0s --set etl.maxAMShare=0.25")
	if status != 0 || !strings.Contains(stdout, "25%") || !strings.Contains(stderr, "starter") {
		t.Errorf("status %d:\n%s%s", status, stderr, stdout)
	}
}

func TestOverridesPlaceProblemsInTheFileAsGiven(t *testing.T) {
	const (
		fair       = "<allocations>\n<queue name=\"a\"><maxAMShare>0.5</maxAMShare><wieght/></queue>\n</allocations>"
		properties = "# ours\nyarn.scheduler.capacity.root.queues=a\nyarn.scheduler.capacity.root.a.capacity=100\n" +
			"yarn.scheduler.capacity.root.a.maximum-capacity=100\nyarn.scheduler.capacity.root.a.oops=1\n"
		oneLine = `{"yarnlab": 1, "until": "1s", "allocations": "<allocations><queue name=\"a\"><wieght/></queue></allocations>"}`
	)
	for _, tc := range []struct{ text, flags, want string }{
		{fair, "--set a.maxAMShare=0.55 --set a.weight=2 --set preemption=true", "\n-:2:45: Hadoop ignores the unknown element <wieght>"},
		{fair, "--set a.maxAMShare=x0.5", "the command line's change is refused: "},
		{fair, "--set a.maxChildResources=x", "the command line's change is refused: "},
		{fair, "--set preemption=true", "\ncommand line: preemption is on, but"},
		{properties, "--set a.user-limit-factor=2", "\n-:5:1: yarn.scheduler.capacity.root.a.oops is no property"},
		{properties, "--set a.maximum-capacity=1000", "\ncommand line: the maximum-capacity of root.a is 1000"},
		{properties, "--set a.capacity=10", "the capacities of the queues under root sum to 10"},
		{oneLine, "--set until=10s --set a.weight=2", "-:1:78: Hadoop ignores the unknown element <wieght>"},
		{"yarnlab: 1\nconf:\n  yarn.a.b: 1\n  yarn.a.b: 2\nallocations: <allocations/>\n", "--patch cluster-am-share=true", "set again on line 4"},
	} {
		if _, stderr, _ := ask(t, tc.text, "run - "+tc.flags); !strings.Contains(stderr, tc.want) || strings.Contains(stderr, commandLine+":0") {
			t.Errorf("%s: want %q in\n%s", tc.flags, tc.want, stderr)
		}
	}
}

func TestAMisnamedSettingIsReported(t *testing.T) {
	const file = " ../../scenarios/borrowing.yaml "
	for line, want := range map[string]string{
		"run" + file + "--set queueZ.disable_preemption=true": `command line: there is no queue "root.queueZ"`,
		"sweep" + file + "queueZ.disable_preemption":          `command line: there is no queue "root.queueZ"`,
		"sweep" + file + "yarn.nothing 1 2":                   "command line: yarn.nothing is no property",
	} {
		if _, stderr, status := ask(t, "", line); status != 0 || !strings.HasPrefix(stderr, want) {
			t.Errorf("%s: status %d, %s; want %s", line, status, stderr, want)
		}
	}
}

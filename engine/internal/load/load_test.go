package load

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

const fair = "yarnlab: 1\nallocations: <allocations/>\n"

func read(text string) (*scenario.Scenario, error) {
	problems := &problem.List{}
	s := Scenario(scenario.Text{Value: text, Locate: place.NewIndex("", text).Position}, problems)
	return s, problems.Err()
}

func TestWorkloadIsExpanded(t *testing.T) {
	s, err := read(fair + `
conf: {yarn.scheduler.minimum-allocation-mb: 2 GB, yarn.scheduler.fair.waitTimeBeforeKill: 1m, yarn.scheduler.fair.preemption: yes}
Nodes:
  - {count: 2, Memory: 8g}
  - {name: big, memory: 64 GB, vcores: 32, label: gpu, exclusive: false}
apps:
  - &job {name: child, count: 2, queue: etl, priority: -1, submit: 90s, tasks: {count: 3, memory: 512, duration: 5m}}
  - {<<: *job, name: launcher, count: 1, user: oozie, tasks: [], am: {memory: 1g}, waitsFor: child, finish: 1h}
events:
  - {at: 20s, removeNodes: [node4]}
  - {at: 10s, addNodes: {memory: 1024}}
`)
	if err != nil {
		t.Fatal(err)
	}
	child := scenario.App{
		Name: "child-1", Queue: "etl", User: "user", Priority: -1, HasPriority: true, SubmitMs: 90_000, FinishMs: scenario.Never,
		Tasks: []scenario.Request{{Count: 3, Size: resource.Of(512, 1), DurationMs: 300_000, Stage: 1}},
	}
	want := &scenario.Scenario{
		Pace:   report.InstantPace,
		Source: scenario.Allocations, UntilMs: scenario.Never,
		Conf: []scenario.Property{
			{Key: "yarn.scheduler.minimum-allocation-mb", Value: "2048"},
			{Key: "yarn.scheduler.fair.waitTimeBeforeKill", Value: "60000"},
			{Key: "yarn.scheduler.fair.preemption", Value: "true"},
		},
		Nodes: []scenario.Node{
			{Name: "node1", Size: resource.Of(8192, 8)},
			{Name: "node2", Size: resource.Of(8192, 8)},
			{Name: "big", Label: "gpu", Shared: true, Size: resource.Of(65536, 32)},
		},
		Apps: []scenario.App{child, child, {
			Name: "launcher", Queue: "etl", User: "oozie", Priority: -1, HasPriority: true, SubmitMs: 90_000, FinishMs: 3_600_000,
			WaitsFor: []int{0, 1}, AM: &scenario.Request{Count: 1, Size: resource.Of(1024, 1), DurationMs: scenario.Never, StartupMs: 500},
		}},
		Events: []scenario.Event{
			{AtMs: 10_000, AddNodes: []scenario.Node{{Name: "node4", Size: resource.Of(1024, 8)}}},
			{AtMs: 20_000, RemoveNodes: []string{"node4"}},
		},
	}
	want.Apps[1].Name = "child-2"
	if diff := cmp.Diff(want, s, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(report.Position{}, scenario.Text{})); diff != "" {
		t.Error(diff)
	}
}

func TestExpectationsAreFlattened(t *testing.T) {
	s, err := read(fair + `expect:
  - at: 3s
    cluster: {used: {memory: 2g}}
    queues: {root.a@gpu: {ideal: {vcores: {min: 1, max: 2}}, leaf: true}}
    apps: {job: {state: running, blockedBy: null}}`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range s.Expect {
		got = append(got, fmt.Sprintln(e.AtMs, e.Section, e.Subject, e.Field, e.Want))
	}
	want := "3000 cluster  [used memory] 2048\n3000 queues root.a@gpu [ideal vcores] {1 2}\n3000 queues root.a@gpu [leaf] true\n" +
		"3000 apps job [state] RUNNING\n3000 apps job [blockedBy] <nil>\n"
	if diff := cmp.Diff(want, strings.Join(got, "")); diff != "" {
		t.Error(diff)
	}
}

func TestPlacesInsideEveryStyleOfScalar(t *testing.T) {
	for _, text := range []string{
		"allocations: |\n  <a>é\n\n     <b/>!</a>\n",
		"allocations: &x |2- # note\n    <a>\n  é !</a>\n",
		"allocations: >\n  <a>\n  é\n  !</a>\n",
		"allocations: <a>\n   é !</a>\n",
		"allocations: '<a n=''1''>\n   !</a>'\n",
		`{"title": "é", "allocations": "<a n=\"\u00e9\/\">\n\t\\ !</a>"}`,
	} {
		s, err := read(text)
		if err != nil {
			t.Fatal(err)
		}
		want := place.NewIndex("", text).Position(strings.Index(text, "!"))
		if got := s.Queues.XML.Locate(strings.Index(s.Queues.XML.Value, "!")); got != want {
			t.Errorf("in %q: %v, want %v", text, got, want)
		}
	}
}

func TestRefusalsNameCauseAndPlace(t *testing.T) {
	for text, want := range map[string]string{
		"yarnlab: 2\nnovel: 1":                                                `1:10: this is format "2"`,
		"title: x":                                                            "1:1: the scenario has no queues",
		fair + "qdata: x":                                                     "2:1: a scenario has one of",
		fair + "unti: 5s":                                                     `3:1: unknown key "unti" in a scenario; did you mean until?`,
		fair + "until: 30":                                                    `3:8: until: "30" needs a unit`,
		fair + "until: 1s\nuntil: 2s":                                         "4:1: until is given twice",
		fair + "patches: {YARN-3858: false}":                                  "3:11: unknown key \"YARN-3858\" in patches; did you mean YARN-38",
		fair + "nodes: [{memory:8192}]":                                       `3:10: "memory:8192" needs a space after its colon`,
		fair + "nodes: [{memory: -1}]":                                        "3:18: memory cannot be negative",
		fair + "nodes: [{memory: .inf}]":                                      "3:18: memory: \".inf\" is not a number",
		fair + "nodes: [{memory: 1, vcores: .nan}]":                           "3:29: vcores: \".nan\" is not a number",
		fair + "nodes: [{memory: 18446744073709551617}]":                      "is too large",
		fair + "nodes: [{vcores: 1}]":                                         "3:9: a node needs memory",
		fair + "apps: [{name: a}, {name: a}]":                                 `3:19: there is already an app named "a"`,
		fair + "apps: [{name: load}, {waitsFor: lod}]":                        `3:33: waitsFor names "lod", which is no app; did you mean load?`,
		fair + "apps: [{submit: 5s, finish: 2s}]":                             "3:29: finish counts from 0s",
		fair + "events: [{at: 1s, removeNodes: n}]":                           `3:32: no node named "n" is in the cluster at 1s`,
		fair + "expect: [{apps: {a: {markd: 1}}}]":                            "3:22: unknown key \"markd\" in a; did you mean marked?",
		fair + "expect: [{cluster: {used: 5}}]":                               "3:27: used has parts; write it as {memory: ...}",
		fair + "conf:\n  yarn:\n    scheduler: 1":                             "4:3: conf is flat",
		fair + "apps:\n  - name: a\n    queue: b\n   user: c":                 "6:4: broken YAML: this does not line up",
		fair + "nodes:\n  - {memory: 1\napps: []\n":                           "4:6: broken YAML: a } or a comma is missing",
		fair + "title: \"open\nuntil: 1s\n":                                   "3:8: broken YAML: a quote is not closed",
		fair + "title: a: b\nuntil: 1s\n":                                     "3:9: broken YAML: a colon is out of place",
		fair + "apps:\n\t- name: a\n":                                         "4:1: broken YAML: a tab cannot indent",
		fair + "---\n" + fair:                                                 "a second document",
		"qdata: |\n  1 1\n  1 1\n  1 -1\n  0 0\n  0 0\n  1 1\n  1 1\n  1 0\n": "4:5: used of queueA: -1 is negative",
		"capacityScheduler: |\n  <configuration>\n    <a></b>\n":              "3:8: broken XML",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

// Under GOOS=js this also shows that nothing overflows the smaller stack.
func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 8))
	}
	for name, tc := range map[string]struct{ text, want string }{
		"flow nesting":      {"apps: " + strings.Repeat("[", 9000), "nest deeper than the limit of 200"},
		"disguised nesting": {"apps: " + strings.Repeat(`["]", `, 9000), "nest deeper than the limit of 200"},
		"block nesting":     {"apps:\n" + strings.Repeat("- ", 9000), "nest deeper than the limit of 200"},
		"just too deep":     {"apps: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), "nest deeper than the limit of 200"},
		"alias bomb":        {bomb, "aliases stand for more than the limit"},
		"alias cycle":       {"apps: &a [*a]", "refers to a value that contains it"},
		"items":             {"apps: [" + strings.Repeat("a,", limit.Items) + "]", "limit of 1000000 keys and list entries"},
		"nodes":             {"nodes: {count: 20001, memory: 1}", "limit of 20000 nodes"},
		"apps":              {"apps: {count: 2000000000}", "limit of 50000 apps"},
		"tasks":             {"apps: {count: 2, tasks: {count: 1000000000, memory: 1}}", "limit of 1000000000 tasks"},
		"events":            {"events: [" + strings.Repeat("{at: 0s},", 1001) + "]", "limit of 1000 events"},
		"links":             {"apps: [{name: a, count: 1000}, {count: 1000, waitsFor: a}]", "limit of 500000 entries"},
	} {
		if _, err := read(fair + tc.text); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkLargeScenario(b *testing.B) {
	var text strings.Builder
	text.WriteString(fair + "apps:\n")
	for i := range 20_000 {
		fmt.Fprintf(&text, "  - {name: app%d, queue: root.q%d, user: u, submit: 3s, am: {memory: 1024, vcores: 1}, tasks: [{count: 9, memory: 2g}]}\n", i, i%5000)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := read(text.String()); err != nil {
			b.Fatal(err)
		}
	}
}

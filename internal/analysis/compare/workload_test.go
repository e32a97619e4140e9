package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// Each job needs 4 GB in all, so a node of 8 GB takes two.
const jobs = `pace: heartbeat
nodes: [{count: 4, memory: 8g, vcores: 8}]
apps: [{name: job, count: 26, queue: a, am: {memory: 4g}, linger: 1m}, {name: other, queue: b, submit: 200s, am: {memory: 1g}, linger: 5s}]
`

const (
	underFair     = jobs + `allocations: <allocations><queueMaxAMShareDefault>-1</queueMaxAMShareDefault><queue name="a"/><queue name="b"/><queue name="old"/></allocations>`
	underCapacity = jobs + `capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>a,b,new</value></property>
    <property><name>yarn.scheduler.capacity.root.new.capacity</name><value>20</value></property>
    <property>
      <name>yarn.scheduler.capacity.root.a.capacity</name>
      <value>50</value>
    </property>
    <property>
      <name>yarn.scheduler.capacity.root.b.capacity</name>
      <value>30</value>
    </property>
  </configuration>
`
)

func parse(t *testing.T, text string) *engine.Scenario {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func kept(t *testing.T, text string) *report.Report {
	t.Helper()
	r, err := engine.Run(t.Context(), parse(t, text), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func watched(t *testing.T, a, b string, atMs int64) Comparison {
	t.Helper()
	c, err := Watch(t.Context(), Start(parse(t, a)), Start(parse(t, b)), atMs, func(int64) {})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestSchedulersAreComparedByQueuePath(t *testing.T) {
	c := watched(t, underFair, underCapacity, End)
	if diff := cmp.Diff([]string{"Only A has root.old.", "Only B has root.new."}, c.Unmatched("A", "B")); diff != "" {
		t.Error(diff)
	}
	if !strings.HasPrefix(c.Text, "Against the baseline, the p95 wait in root.a goes from 3 min") {
		t.Error(c.Text)
	}
	if slices.ContainsFunc(c.Figures, func(d Difference) bool { return d.Label == "guaranteed" && d.Of == "root.a" }) {
		t.Errorf("a figure that only one scheduler has is listed: %q", rows(c.Figures))
	}
}

func TestWatchingGivesWhatKeptStepsGive(t *testing.T) {
	late := strings.Replace(underFair, "submit: 200s", "submit: 210s", 1)
	for _, pair := range [][2]string{{underFair, underCapacity}, {underFair, late}, {underFair, underFair}, {borrowed, strings.Replace(borrowed, "10 10 0", "20 20 0", 1)}} {
		for _, atMs := range []int64{0, 30_000, 204_000} {
			base, run := kept(t, pair[0]), kept(t, pair[1])
			atMs = min(atMs, run.Last().TimeMs)
			if diff := cmp.Diff(Diff(base, run).At(atMs), watched(t, pair[0], pair[1], atMs), cmpopts.IgnoreUnexported(Comparison{})); diff != "" {
				t.Errorf("at %d ms:\n%s", atMs, diff)
			}
		}
	}
}

func TestSwappedValuesAreNamed(t *testing.T) {
	const queues = "allocations: |\n  <queue name=\"a\">\n    <weight>50</weight>\n  </queue>\n  <queue name=\"b\">\n    <weight>30</weight>\n  </queue>\n"
	for text, want := range map[string]string{
		underCapacity: "yarn.scheduler.capacity.root.a.capacity: <value>30</value>",
		queues:        "a: <weight>30</weight>",
		"apps:\n  - name: x\n    priority: 50\n  - name: y\n    priority: 30\n": "x: priority: 30",
		"qdata: |\n  50 50\n  30 30\n":                                          "30 30",
	} {
		_, added := Lines(text, strings.NewReplacer("50", "30", "30", "50").Replace(text))
		if len(added) != 2 || added[0].Text != want {
			t.Errorf("got %v, want first %q", added, want)
		}
	}
}

func TestARowHasOneUnit(t *testing.T) {
	got := rows([]Difference{{Unit: Megabytes, Before: int64(2048), After: int64(2560)}, {Unit: Megabytes, Before: int64(0), After: int64(1024)}})
	if diff := cmp.Diff([]string{": 2,048 MB, 2,560 MB +512 MB", ": 0 GB, 1 GB +1 GB"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestRejectingAppsIsNoGain(t *testing.T) {
	plan := Plan{Text: underCapacity, Knob: knob.Knob{Key: "yarn.scheduler.capacity.root.a.capacity"}, Values: []string{"0", "50"}}
	sweep, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	none, half := sweep.Points[0].Outcomes, sweep.Points[1].Outcomes
	if none["appsWaiting"] != 26 || none[waitP95] != Never || half["appsWaiting"] != 0 {
		t.Errorf("with 0: %v\nwith 50: %v", none, half)
	}
	if got := sweep.Of("root.b").Points[0].Outcomes["appsWaiting"]; got != 0 {
		t.Errorf("root.b has %d apps that do not start", got)
	}
}

func TestASweepFindsTheSmallestCluster(t *testing.T) {
	// 26 jobs start at once on 13 nodes.
	for _, values := range [][]string{{"2", "4"}, {"8", "20"}, {"40", "60"}} {
		for workers := range 4 {
			plan := Plan{Text: underFair, Knob: knob.Nodes, Values: values, OpenEnded: true, Workers: workers}
			plan.Goals = []engine.File{{Name: "goals", Text: "a.waitMs.max < 30s"}}
			sweep, err := plan.Run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if sweep.Smallest != "13" || !strings.Contains(sweep.Answer, "With 12, a.waitMs.max is 6") {
				t.Errorf("from %v with %d workers: %s", values, workers, sweep.Answer)
			}
		}
	}
}

func TestNodesKeepTheirProportions(t *testing.T) {
	text := "allocations: <allocations/>\nnodes:\n  - {name: a, memory: 8g}\n  - {name: big, memory: 32g}\n  - {name: b, count: 2, memory: 8g}\n"
	text, err := knob.Nodes.Set(text, "8")
	if err != nil {
		t.Fatal(err)
	}
	step := kept(t, text).Last()
	if got := fmt.Sprint(len(step.Nodes), step.Cluster.Total.Memory/1024, " ", knob.NodesOf(text).Value); got != "8 112 8" {
		t.Errorf("got %s from\n%s", got, text)
	}
}

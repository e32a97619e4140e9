package conformance

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// eachCapacityTimeline checks generated timelines at both paces. Some are refused, as Hadoop would refuse them, but a
// test in which most are has shown nothing.
func eachCapacityTimeline(t *testing.T, generated int, check func(t *testing.T, s *engine.Scenario)) {
	enough := generated * 4 / 5
	for _, pace := range []string{"instant", "heartbeat"} {
		accepted := 0
		for i := range generated {
			timeline := generate.CapacityTimeline(generate.Seeded(7, i))
			timeline.Pace = pace
			s, err := engine.Parse(timeline.JSON())
			if err != nil {
				t.Fatalf("%s/%d: %v", pace, i, err)
			}
			if _, err := engine.Start(s, engine.Options{}); err != nil {
				continue
			}
			accepted++
			t.Run(fmt.Sprint(pace, "/", i), func(t *testing.T) { check(t, s) })
		}
		if accepted < enough {
			t.Errorf("at the %s pace, only %d of %d timelines were accepted", pace, accepted, generated)
		}
	}
}

func runCapacity(t *testing.T, s *engine.Scenario, options engine.Options) *report.Report {
	t.Helper()
	r, err := engine.Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestCapacityShortcutsChangeNothing(t *testing.T) {
	eachCapacityTimeline(t, 120, func(t *testing.T, s *engine.Scenario) {
		without := runCapacity(t, s, engine.Options{NoShortcuts: true})
		with := runCapacity(t, s, engine.Options{})
		if reflect.DeepEqual(without, with) {
			return
		}
		// A diff of two whole reports is slow, and buries the first difference.
		for i := range min(len(without.Steps), len(with.Steps)) {
			if !reflect.DeepEqual(without.Steps[i], with.Steps[i]) {
				t.Fatalf("step %d differs (-without +with):\n%s", i, cmp.Diff(without.Steps[i], with.Steps[i]))
			}
		}
		t.Fatalf("the reports differ (-without +with):\n%s", cmp.Diff(without, with))
	})
}

func TestASettledCapacityClusterStaysAsItIs(t *testing.T) {
	eachCapacityTimeline(t, 50, func(t *testing.T, s *engine.Scenario) {
		simulation, err := engine.Start(s, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		step := func() *report.Step {
			next, err := simulation.Step()
			if err != nil {
				t.Fatal(err)
			}
			return next
		}
		last := step()
		for !simulation.Settled() && last.TimeMs < 150_000 {
			last = step()
		}
		for i := 0; i < 30 && simulation.Settled(); i++ {
			next := step()
			if !slices.Equal(next.Nodes, last.Nodes) || !slices.Equal(next.Apps, last.Apps) {
				t.Fatalf("settled, and changed at %d ms: %s", next.TimeMs, cmp.Diff(last.Apps, next.Apps))
			}
		}
	})
}

func TestEveryCapacityStepAddsUpAndExplainsItself(t *testing.T) {
	eachCapacityTimeline(t, 50, func(t *testing.T, s *engine.Scenario) {
		for _, step := range runCapacity(t, s, engine.Options{}).Steps {
			checkCapacityTotals(t, step)
			checkCapacityReasons(t, step)
		}
	})
}

func checkCapacityTotals(t *testing.T, step *report.Step) {
	t.Helper()
	var inLeaves, inApps, askedOfLeaves, askedByApps resource.Amount
	for _, q := range step.Queues {
		if q.Leaf {
			inLeaves = inLeaves.Add(q.Used.Sub(q.Reserved))
			askedOfLeaves = askedOfLeaves.Add(q.Pending)
		}
	}
	for _, a := range step.Apps {
		inApps = inApps.Add(a.Used)
		askedByApps = askedByApps.Add(a.Pending)
		if a.Doomed < 0 || a.Doomed > a.Containers {
			t.Fatalf("at %d ms, %s has %d containers and %d are doomed", step.TimeMs, a.Name, a.Containers, a.Doomed)
		}
	}
	if inLeaves != inApps || inApps != step.Cluster.Used || askedOfLeaves != askedByApps {
		t.Fatalf("at %d ms, leaves hold %v and ask %v; apps hold %v and ask %v", step.TimeMs, inLeaves, askedOfLeaves, inApps, askedByApps)
	}
	for _, n := range step.Nodes {
		if n.Used.Memory > n.Total.Memory {
			t.Fatalf("at %d ms, %s holds %v of %v", step.TimeMs, n.Name, n.Used, n.Total)
		}
	}
}

func checkCapacityReasons(t *testing.T, step *report.Step) {
	t.Helper()
	kinds := map[string][]reason.Kind{}
	for _, d := range step.Decisions {
		if err := d.Verify(); err != nil {
			t.Fatalf("at %d ms: %v", step.TimeMs, err)
		}
		kinds[d.App] = append(kinds[d.App], reason.Lookup(d.Reason).Kind)
	}
	for _, a := range step.Apps {
		// An AM that has yet to ask for its tasks waits too.
		waits := a.Waiting > 0 || a.BlockedBy == report.Heartbeat
		waitExplained := waits == (a.BlockedBy != "") && waits == slices.Contains(kinds[a.Name], reason.Blocked)
		rejectionExplained := (a.State == report.Rejected) == slices.Contains(kinds[a.Name], reason.Rejected)
		if !waitExplained || !rejectionExplained {
			t.Fatalf("at %d ms, %+v has decisions of the kinds %v", step.TimeMs, a, kinds[a.Name])
		}
	}
}

// withCapacityProperties writes key=value words as a capacity-scheduler.xml, before the rest of a scenario.
func withCapacityProperties(properties, rest string) string {
	text := "yarnlab: 1\ncapacityScheduler: |\n  <configuration>\n"
	for word := range strings.FieldsSeq(properties) {
		key, value, _ := strings.Cut(word, "=")
		if !strings.HasPrefix(key, "yarn.") {
			key = setting.CapacityPrefix + key
		}
		text += "  <property><name>" + key + "</name><value>" + value + "</value></property>\n"
	}
	return text + "  </configuration>\n" + strings.ReplaceAll(rest, "\t", "")
}

// FuzzCapacityProperties runs a fixed workload on whatever configuration loads: capacities, vectors, mappings and templates.
func FuzzCapacityProperties(f *testing.F) {
	const halves = "root.queues=a,b root.a.capacity=50 root.b.capacity=50 "
	for _, seed := range []string{
		halves + "root.a.maximum-capacity=60 root.a.accessible-node-labels.gpu.capacity=100 root.a.default-node-label-expression=gpu",
		"root.queues=a,b root.a.capacity=[memory=4Gi,vcores=2] root.b.capacity=[memory=1024] root.a.maximum-allocation=memory-mb=2G,vcores=1",
		"legacy-queue-mode.enabled=false root.queues=a,b root.a.capacity=[memory=50%,vcores=2w] root.b.capacity=1w root.b.auto-queue-creation-v2.enabled=true",
		halves + "root.b.auto-create-child-queue.enabled=true root.b.leaf-queue-template.capacity=60 queue-mappings=u:%user:b.%user,g:ops:a",
		halves + `mapping-rule-format=json mapping-rule-json={"rules":[{"type":"user","matches":"*","policy":"secondaryGroupUser","parentQueue":"root"}]}`,
		halves + "yarn.resourcemanager.scheduler.monitor.enable=true root.a.user-settings.u.weight=0.5 root.a.ordering-policy=fair user.max-parallel-apps=1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, properties string) {
		s, err := engine.Parse(withCapacityProperties(properties, `
			nodes: [{count: 2, memory: 8192}, {count: 1, memory: 4096, label: gpu, exclusive: false}]
			apps:
			- {name: x, count: 2, queue: a, user: u, finish: 6s, am: {memory: 1024}, tasks: [{count: 9, memory: 3072}]}
			- {name: y, queue: root.b.c, submit: 3s, tasks: [{count: 3, memory: 1024, label: gpu}]}
			- {name: z, groups: [staff, ops], am: {memory: 2048}}
			events: [{at: 3s, conf: {yarn.scheduler.capacity.root.a.user-limit-factor: 2}, removeNodes: [node2]}]
			until: 9s`))
		if err != nil {
			return
		}
		r, err := engine.Run(t.Context(), s, engine.Options{MaxWork: 1_000_000})
		if err != nil {
			return
		}
		for _, step := range r.Steps {
			checkCapacityTotals(t, step)
			checkCapacityReasons(t, step)
		}
		if _, err := json.Marshal(r); err != nil {
			t.Fatal(err)
		}
	})
}

// The first is 1,000 nodes, 200 queues and 2,000 apps for ten minutes; the others are a tenth and ten times that cluster.
func BenchmarkCapacityTimeline(b *testing.B) {
	for _, cluster := range []int{100, 10, 1000} {
		b.Run(fmt.Sprint(10*cluster, "-nodes"), func(b *testing.B) {
			s, err := engine.Parse(generate.CapacityRace(generate.Size{Cluster: cluster, Depth: 100}).JSON())
			b.ReportAllocs()
			for err == nil && b.Loop() {
				_, err = engine.Run(b.Context(), s, engine.Options{})
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

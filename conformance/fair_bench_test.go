package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// flatFairTree is the largest cluster that the limits promise, at its most awkward: every queue is a child of root and every
// app arrives at once.
func flatFairTree() generate.Scenario {
	var file strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&file, `<queue name="q%d"><weight>%d</weight></queue>`, i, 1+i%4)
	}
	s := generate.Scenario{
		Conf:        map[string]any{"yarn.scheduler.fair.preemption": true},
		Allocations: "<allocations><defaultFairSharePreemptionTimeout>5</defaultFairSharePreemptionTimeout>" + file.String() + "</allocations>",
		Nodes:       []generate.Node{{Count: 10000, Memory: 65536, VCores: 32}},
		Until:       "60s",
	}
	for i := range 20000 {
		s.Apps = append(s.Apps, generate.App{
			Name: fmt.Sprint("app", i), Queue: fmt.Sprint("q", i%5000), AM: &generate.Request{Memory: 2048, VCores: 1},
			Tasks: []generate.Request{{Count: 40, Memory: 2048 << (i % 3), VCores: 1, Duration: generate.Seconds(20 + i%40)}},
		})
	}
	return s
}

// quietFairHour has one app on 1,000 nodes of 8 containers each, at the heartbeat pace. After the first seconds nothing happens.
func quietFairHour(tasks int) generate.Scenario {
	return generate.Scenario{
		Pace:        "heartbeat",
		Allocations: `<allocations><queue name="a"/></allocations>`,
		Nodes:       []generate.Node{{Count: 1000, Memory: 8192, VCores: 8}},
		Apps:        []generate.App{{Name: "app", Queue: "a", Tasks: []generate.Request{{Count: tasks, Memory: 1024, VCores: 1}}}},
		Until:       "3600s",
	}
}

func BenchmarkFairTimeline(b *testing.B) {
	for _, bench := range []struct {
		name     string
		scenario generate.Scenario
	}{
		{"100 nodes", generate.FairRace(generate.Size{Cluster: 10, Depth: 100})},
		{"1000 nodes", generate.FairRace(generate.Size{Cluster: 100, Depth: 100})},
		{"10000 nodes", generate.FairRace(generate.Size{Cluster: 1000, Depth: 50})},
		{"5000 siblings", flatFairTree()},
		{"an idle hour on 1000 nodes", quietFairHour(1)},
		{"a full hour on 1000 nodes", quietFairHour(10000)},
	} {
		b.Run(bench.name, func(b *testing.B) {
			parsed, err := engine.Parse(bench.scenario.JSON())
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := engine.Run(b.Context(), parsed, engine.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

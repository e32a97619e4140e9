package capacity_test

import (
	"fmt"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// The first is 1,000 nodes, 200 queues and 2,000 apps for ten minutes; the others are a tenth and ten times that cluster.
func BenchmarkTimeline(b *testing.B) {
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

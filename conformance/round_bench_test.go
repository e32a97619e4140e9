package conformance

import (
	"fmt"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// BenchmarkRound times the first step, in which no decision can be shared with an earlier one.
func BenchmarkRound(b *testing.B) {
	for _, size := range []generate.Size{{Cluster: 10, Depth: 100}, {Cluster: 100, Depth: 100}, {Cluster: 100, Depth: 1000}} {
		b.Run(fmt.Sprintf("%d leaves, %d containers each", 10*size.Cluster, size.Depth), func(b *testing.B) {
			s, err := engine.Parse(generate.LargeRound(size).JSON())
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				simulation, err := engine.Start(s, engine.Options{})
				if err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				if _, err := simulation.Step(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package conformance

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// BenchmarkReplay watches a tenth of the day that `./build.sh bench` times, and is the one to profile.
func BenchmarkReplay(b *testing.B) {
	tenth := generate.Day.Tenth()
	for name, replay := range map[string]generate.Scenario{"capacity": tenth.Capacity(), "fair": tenth.Fair()} {
		b.Run(name, func(b *testing.B) {
			s, err := engine.Parse(replay.JSON())
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				r, err := engine.Watch(b.Context(), s, engine.Options{})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(r.Finding.Killed), "kills")
			}
		})
	}
}

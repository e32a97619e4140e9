package capacity_test

import (
	"fmt"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
)

// Each is an hour on 1,000 nodes in which nothing happens after the first minute. The two paces should cost about the same.
func BenchmarkQuietHour(b *testing.B) {
	const filler = "{name: first, queue: a, am: {memory: 1024}, tasks: [{count: 7000, memory: 1024}]}"
	const large = "{name: large, queue: b, submit: 30s, am: {memory: 1024}, tasks: [{count: %d, memory: 4096}]}"
	for _, load := range []struct{ name, apps string }{
		{"idle", "{name: first, queue: a, am: {memory: 1024}}"},
		{"full", "{name: first, queue: a, am: {memory: 1024}, tasks: [{count: 9000, memory: 1024}]}"},
		{"reserved", filler + ", " + fmt.Sprintf(large, 2000)},
		{"reserving", filler + ", " + fmt.Sprintf(large, 5)},
	} {
		for _, pace := range []string{"instant", "heartbeat"} {
			b.Run(load.name+"/"+pace, func(b *testing.B) {
				s, err := engine.Parse(scenarioOf(halves+"user-limit-factor=2",
					"pace: "+pace+"\nuntil: 1h\nnodes: [{count: 1000, memory: 8192}]\napps: ["+load.apps+"]"))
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
}

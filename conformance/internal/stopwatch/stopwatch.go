// Package stopwatch times the engine's steps, the same way natively and in a browser.
package stopwatch

import (
	"runtime"
	"slices"
	"time"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Runs are repeated for this long, within these counts.
const (
	patience         = 15 * time.Second
	minRuns, maxRuns = 6, 200
)

// Result is the cost of playing a scenario's steps, with their decisions recorded. Parsing and set-up are left out,
// as they are for Hadoop.
type Result struct {
	Median time.Duration
	// Allocated is the bytes that one run allocates, garbage included.
	Allocated uint64
	Report    *report.Report
}

// Measure plays a scenario several times.
func Measure(text string) (result Result, err error) {
	scenario, err := engine.Parse(text)
	if err != nil {
		return result, err
	}
	var times []time.Duration
	for began := time.Now(); len(times) < minRuns || len(times) < maxRuns && time.Since(began) < patience; {
		elapsed, err := result.play(scenario)
		if err != nil {
			return result, err
		}
		times = append(times, elapsed)
	}
	result.Median = Median(times)
	return result, nil
}

func (r *Result) play(scenario *engine.Scenario) (time.Duration, error) {
	r.Report = nil
	simulation, err := engine.Start(scenario, engine.Options{})
	if err != nil {
		return 0, err
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	for !simulation.Done() {
		if _, err := simulation.Step(); err != nil {
			return 0, err
		}
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	r.Allocated = after.TotalAlloc - before.TotalAlloc
	r.Report = simulation.Report()
	return elapsed, nil
}

// Median is the middle of the later half of the times: a JVM and a browser both compile as they go.
func Median(times []time.Duration) time.Duration {
	warm := slices.Sorted(slices.Values(times[len(times)/2:]))
	return warm[(len(warm)-1)/2]
}

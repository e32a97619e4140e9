// Package stopwatch times the engine's steps, the same way natively and in a browser.
package stopwatch

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/heap"
)

// MinRuns leaves five runs that count, after one that warms up.
const MinRuns = 6

// Spread sums up the times of several runs.
type Spread struct {
	Runs                int
	Least, Median, Most time.Duration
}

// SpreadOf leaves out the first quarter of the runs, since a JVM and a browser both compile as they go.
func SpreadOf(times []time.Duration) Spread {
	warm := slices.Sorted(slices.Values(times[len(times)/4:]))
	return Spread{Runs: len(warm), Least: warm[0], Median: warm[len(warm)/2], Most: warm[len(warm)-1]}
}

func (s Spread) String() string {
	return fmt.Sprintf("%v (%v to %v in %d runs)", Rounded(s.Median), Rounded(s.Least), Rounded(s.Most), s.Runs)
}

// Rounded keeps three digits of a time.
func Rounded(d time.Duration) time.Duration {
	unit := time.Nanosecond
	for d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit)
}

// Result is the cost of playing a scenario's steps. Parsing and set-up are left out, as they are for Hadoop.
type Result struct {
	Spread
	// Allocated is the bytes that one run allocates, garbage included.
	Allocated uint64
}

// Starter is a way to begin a run.
type Starter func(*engine.Scenario) (*engine.Simulation, error)

// Keeping begins a run that keeps every step, with all its decisions.
func Keeping(s *engine.Scenario) (*engine.Simulation, error) {
	return engine.Start(s, engine.Options{})
}

// Watching begins a run that gives only its finding and statistics.
func Watching(s *engine.Scenario) (*engine.Simulation, error) {
	return engine.StartWatching(s, engine.Options{})
}

// Measure plays a scenario at least MinRuns times, and again until its patience is up.
func Measure(scenario *engine.Scenario, start Starter, patience time.Duration) (result Result, err error) {
	heap.MakeRoom() // As the program and the page's worker do.
	var times []time.Duration
	for began := time.Now(); len(times) < MinRuns || time.Since(began) < patience; {
		simulation, err := start(scenario)
		if err != nil {
			return result, err
		}
		elapsed, err := result.play(simulation)
		if err != nil {
			return result, err
		}
		times = append(times, elapsed)
	}
	result.Spread = SpreadOf(times)
	return result, nil
}

func (r *Result) play(simulation *engine.Simulation) (time.Duration, error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := timeUsed()
	for !simulation.Done() {
		if _, err := simulation.Step(); err != nil {
			return 0, err
		}
	}
	elapsed := timeUsed() - start
	runtime.ReadMemStats(&after)
	r.Allocated = after.TotalAlloc - before.TotalAlloc
	return elapsed, nil
}

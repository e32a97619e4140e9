package shape

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Spark's defaults on YARN.
const (
	SparkMemory         = 1024
	SparkClientAMMemory = 512
	SparkExecutors      = 2
	SparkIdleTimeoutMs  = 60_000
	// backlogMs is the time between two requests of dynamic allocation.
	backlogMs = 1000
)

// Overhead is what Spark adds to a heap by default, in MB.
func Overhead(heap int64) int64 { return max(heap/10, 384) }

// Spark is a Spark application's executors.
type Spark struct {
	// Executor is one of them, overhead included.
	Executor scenario.Request
	// Least and Most bound their number. They are equal without dynamic allocation.
	Least, Most   int64
	IdleTimeoutMs int64
	Stages        []SparkStage
}

// SparkStage is so many tasks of one core each. Its duration is each task's, or Never.
type SparkStage struct{ Tasks, DurationMs int64 }

// span is a time in which some executors are needed, counted from the AM's start.
type span struct{ fromMs, toMs, executors int64 }

// forEver ends the span of a stage that never does.
const forEver = limit.Millis

// Tasks lists the executors as they are asked for and given back when the job gets all that it asks for.
func (s Spark) Tasks() (tasks []scenario.Request) {
	busy := s.busySpans()
	if len(busy) == 0 {
		return nil
	}
	below := int64(0)
	for _, level := range s.levels(busy) {
		for _, held := range s.holding(level, busy) {
			task := s.Executor
			task.Count = int(level - below)
			task.DelayMs = held.fromMs
			task.DurationMs = held.toMs - held.fromMs
			if held.toMs == forEver {
				task.DurationMs = scenario.Never
			}
			tasks = append(tasks, task)
		}
		below = level
	}
	slices.SortStableFunc(tasks, func(a, b scenario.Request) int { return cmp.Compare(a.DelayMs, b.DelayMs) })
	return tasks
}

// busySpans plays the stages one after another, each in as many waves as its tasks need.
func (s Spark) busySpans() (spans []span) {
	cores := max(s.Executor.Size.VCores, 1)
	nowMs := int64(0)
	for _, stage := range s.Stages {
		executors := min(divideUp(stage.Tasks, cores), s.Most)
		if executors == 0 || nowMs == forEver {
			continue
		}
		waves := divideUp(stage.Tasks, executors*cores)
		endMs := int64(forEver)
		if stage.DurationMs != scenario.Never && stage.DurationMs <= (forEver-nowMs)/waves {
			endMs = nowMs + waves*stage.DurationMs
		}
		spans = append(spans, span{nowMs, endMs, executors})
		nowMs = endMs
	}
	return spans
}

// levels are the numbers of executors at which the job's demand rests, if only for one round of its doubling.
func (s Spark) levels(busy []span) (levels []int64) {
	if s.Least > 0 {
		levels = append(levels, s.Least)
	}
	for _, stage := range busy {
		for added := int64(1); s.Least+added < stage.executors; added = 2*added + 1 {
			levels = append(levels, s.Least+added)
		}
		levels = append(levels, max(stage.executors, s.Least))
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

// holding lists the spans in which the job has at least so many executors.
func (s Spark) holding(level int64, busy []span) (held []span) {
	endMs := busy[len(busy)-1].toMs
	if level <= s.Least {
		return []span{{toMs: endMs}}
	}
	// Each round asks for twice as many more as the one before.
	rampMs := int64(0)
	for added := int64(1); s.Least+added < level; added = 2*added + 1 {
		rampMs += backlogMs
	}
	for _, stage := range busy {
		if stage.executors < level {
			continue
		}
		idleUntilMs := min(stage.toMs+s.IdleTimeoutMs, endMs)
		if last := len(held) - 1; last >= 0 && held[last].toMs >= stage.fromMs {
			held[last].toMs = idleUntilMs
		} else if fromMs := stage.fromMs + rampMs; fromMs < stage.toMs {
			held = append(held, span{fromMs: fromMs, toMs: idleUntilMs})
		}
	}
	return held
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }

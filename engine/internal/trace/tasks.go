package trace

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// mostDurations bounds the entries for tasks that differ only in their duration. A scheduler walks an app's entries
// at each offer, so a job's thousands of maps must not be thousands of entries.
const mostDurations = 16

// taskList gathers an app's tasks, one by one or by the count.
type taskList struct {
	// kinds are the requests without their counts and durations, in the order in which each first came.
	kinds []scenario.Request
	// counts holds, for each kind, the number of tasks of each duration.
	counts map[scenario.Request]map[int64]int64
}

func (l *taskList) add(kind scenario.Request, count, durationMs int64) {
	if count <= 0 {
		return
	}
	if l.counts == nil {
		l.counts = map[scenario.Request]map[int64]int64{}
	}
	if l.counts[kind] == nil {
		l.counts[kind] = map[int64]int64{}
		l.kinds = append(l.kinds, kind)
	}
	// A figure past its limit stays past it, and cannot overflow.
	l.counts[kind][min(durationMs, limit.Millis+1)] += min(count, limit.Amount+1)
}

// requests lists the tasks by stage, and those of one kind with the longest first.
func (l *taskList) requests() (requests []scenario.Request) {
	byStage := map[int64][]scenario.Request{}
	var stages []int64
	for _, kind := range l.kinds {
		stage := int64(kind.Stage)
		if byStage[stage] == nil {
			stages = append(stages, stage)
		}
		byStage[stage] = append(byStage[stage], byDuration(kind, l.counts[kind])...)
	}
	slices.Sort(stages)
	for _, stage := range stages {
		requests = append(requests, byStage[stage]...)
	}
	return requests
}

// byDuration makes an entry for each duration. If those are too many, near ones share their mean.
func byDuration(kind scenario.Request, counts map[int64]int64) (requests []scenario.Request) {
	var durations []int64
	for ms, count := range counts {
		if ms == scenario.Never {
			requests = append(requests, counted(kind, count, ms))
		} else {
			durations = append(durations, ms)
		}
	}
	slices.Sort(durations)
	slices.Reverse(durations)
	bands := inBands(durations, 0)
	for spread := 0.02; len(bands) > mostDurations; spread *= 1.5 {
		bands = inBands(durations, spread)
	}
	for _, band := range bands {
		var count int64
		var totalMs float64
		for _, ms := range band {
			count += counts[ms]
			totalMs += float64(float64(ms) * float64(counts[ms]))
		}
		requests = append(requests, counted(kind, count, int64(totalMs/float64(count))))
	}
	return requests
}

// inBands cuts falling durations into stretches whose first is at most 1+spread times their last.
func inBands(durations []int64, spread float64) (bands [][]int64) {
	for len(durations) > 0 {
		shortest := float64(durations[0]) / (1 + spread)
		end := 1
		for end < len(durations) && float64(max(durations[end], 1)) > shortest {
			end++
		}
		bands = append(bands, durations[:end])
		durations = durations[end:]
	}
	return bands
}

func counted(kind scenario.Request, count, durationMs int64) scenario.Request {
	kind.Count = int(min(count, limit.Amount))
	kind.DurationMs = durationMs
	return kind
}

func master(size resource.Amount, label string) *scenario.Request {
	return &scenario.Request{Count: 1, Size: size, Label: label, DurationMs: scenario.Never, StartupMs: scenario.DefaultStartupMs}
}

// addJob adds an app that must end. One without tasks would not, so it runs for a moment at least.
func (r *reader) addJob(app scenario.App) {
	if len(app.Tasks) == 0 {
		app.LingerMs = max(app.LingerMs, 1)
	}
	r.add(app)
}

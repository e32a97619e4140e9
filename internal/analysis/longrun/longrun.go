// Package longrun makes a report of a run that may be too long to keep, such as a day of a large cluster.
//
// The first steps are kept whole, which for most scenarios is all of them. Of the rest it keeps a sample now and then,
// and checkpoints from which any stretch is played again. The report has its full number of steps, so that an index
// still means a time. Where a step is not at hand, the last sample stands in for it, without nodes or decisions.
package longrun

import (
	"context"
	"slices"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Entries is the usual bound on the steps that are kept whole, in entries for queues, apps, nodes and decisions.
const Entries = 2_000_000

const (
	// There are at most so many checkpoints, and samplesPerCheckpoint times as many samples. When a run outgrows them,
	// every other one is dropped.
	maxCheckpoints       = 64
	samplesPerCheckpoint = 4
	// The steps from one checkpoint to the next are at least minGap, and at first openEndedGap if the end is not known.
	minGap       = 64
	openEndedGap = 512
	// A step counts for entriesPerStep in any case. A shared list still takes time to check, so it counts for a part.
	entriesPerStep = 20
	sharedPerEntry = 16
)

// Run is a simulation that keeps what is needed to show any of its steps.
type Run struct {
	*engine.Simulation
	played int
	// head holds the first steps, until entriesLeft runs out.
	head        []*report.Step
	entriesLeft int

	// gap is the number of steps from one checkpoint to the next. It is 0 while every step is kept.
	gap         int
	checkpoints []*engine.Checkpoint
	// samples are by the index of their step.
	samples map[int]*report.Step
}

// Start returns a scenario ready for its first step. Steps are kept whole until they have so many entries.
func Start(s *engine.Scenario, entries int) (*Run, error) {
	r := &Run{entriesLeft: entries, samples: map[int]*report.Step{}}
	var err error
	r.Simulation, err = engine.StartWatching(s, engine.Options{WholeSteps: func(int64) bool { return r.keepsNext() }})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// IsLong reports whether some step has not been kept.
func (r *Run) IsLong() bool { return r.played > len(r.head) }

// Kept is how many steps from the start are kept whole.
func (r *Run) Kept() int { return len(r.head) }

// StepsPerSample is how far apart the samples of a long run are.
func (r *Run) StepsPerSample() int { return r.gap / samplesPerCheckpoint }

func (r *Run) keepsNext() bool { return r.gap == 0 || r.played%r.StepsPerSample() == 0 }

// Step plays the next step.
func (r *Run) Step() (*report.Step, error) {
	r.saveIfDue()
	step, err := r.Simulation.Step()
	if err != nil {
		return nil, err
	}
	switch {
	case r.gap == 0:
		r.keep(step)
	case r.keepsNext():
		r.samples[r.played] = sampleOf(step)
	}
	r.played++
	return step, nil
}

func sampleOf(step *report.Step) *report.Step {
	return &report.Step{TimeMs: step.TimeMs, Cluster: step.Cluster, Queues: step.Queues, Apps: step.Apps}
}

func (r *Run) keep(step *report.Step) {
	last := &report.Step{}
	if len(r.head) > 0 {
		last = r.head[len(r.head)-1]
	}
	r.entriesLeft -= entriesPerStep + entriesIn(step.Queues, last.Queues) + entriesIn(step.Apps, last.Apps)
	r.entriesLeft -= entriesIn(step.Nodes, last.Nodes) + entriesIn(step.Decisions, last.Decisions)
	r.head = append(r.head, step)
}

// entriesIn is what a list counts for, which is less if it is the very list of the step before.
func entriesIn[Entry any](list, last []*Entry) int {
	if len(list) > 0 && len(list) == len(last) && &list[0] == &last[0] {
		return len(list) / sharedPerEntry
	}
	return len(list)
}

// saveIfDue takes a checkpoint where the kept steps end, and then after each gap.
func (r *Run) saveIfDue() {
	switch {
	case r.gap == 0 && r.entriesLeft <= 0 && r.played > 1:
		r.gap = r.firstGap()
	case r.gap == 0 || r.played%r.gap != 0:
		return
	}
	r.checkpoints = append(r.checkpoints, r.Checkpoint())
	if len(r.checkpoints) > maxCheckpoints+1 {
		r.thinOut()
	}
}

func (r *Run) firstGap() int {
	if r.UntilMs() < 0 {
		return openEndedGap
	}
	intervalMs := r.head[1].TimeMs
	gap := minGap
	for int64(gap)*maxCheckpoints*intervalMs < r.UntilMs() {
		gap *= 2
	}
	return gap
}

func (r *Run) thinOut() {
	r.gap *= 2
	r.checkpoints = slices.DeleteFunc(r.checkpoints, func(c *engine.Checkpoint) bool {
		return c.NextStep() > len(r.head) && c.NextStep()%r.gap != 0
	})
	for index := range r.samples {
		if index%r.StepsPerSample() != 0 {
			delete(r.samples, index)
		}
	}
}

// Report describes the steps played so far. That of a long run has samples between its kept steps and its last.
func (r *Run) Report() *report.Report {
	outline := r.Simulation.Report()
	if !r.IsLong() {
		outline.Steps = slices.Clip(r.head)
		return outline
	}
	last := outline.Last()
	outline.Steps = append(make([]*report.Step, 0, r.played), r.head...)
	standIn := sampleOf(outline.Last())
	for index := len(r.head); index < r.played-1; index++ {
		if sample := r.samples[index]; sample != nil {
			standIn = sample
		}
		outline.Steps = append(outline.Steps, standIn)
	}
	outline.Steps = append(outline.Steps, last)
	return outline
}

// Open returns a copy of the run's report in which the steps from the index first up to, but not including, end are whole.
func (r *Run) Open(ctx context.Context, outline *report.Report, first, end int) (*report.Report, error) {
	first = max(first, len(r.head))
	end = min(end, len(outline.Steps))
	if first >= end {
		return outline, nil
	}
	from := r.checkpoints[0]
	for _, checkpoint := range r.checkpoints {
		if checkpoint.NextStep() <= first {
			from = checkpoint
		}
	}
	steps, err := from.Steps(ctx, first, end)
	if err != nil {
		return nil, err
	}
	opened := *outline
	opened.Steps = slices.Clone(outline.Steps)
	copy(opened.Steps[first:], steps)
	return &opened, nil
}

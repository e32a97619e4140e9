package engine

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// keeper is the observer that keeps every step for the report, up to a limit on their size.
type keeper struct {
	env        *sim.Env
	steps      []*report.Step
	entries    int
	maxEntries int
}

func (k *keeper) Observe(step *report.Step) error {
	last := beforeFirstStep
	if len(k.steps) > 0 {
		last = k.steps[len(k.steps)-1]
	}
	k.entries += unshared(step.Queues, last.Queues)
	k.entries += unshared(step.Apps, last.Apps)
	k.entries += unshared(step.Nodes, last.Nodes)
	k.entries += unshared(step.Decisions, last.Decisions)
	if k.entries > k.maxEntries {
		k.env.Problems.Refuse(k.env.Scenario.SourceAt,
			"the report passed the limit of %d entries at %s; shorten until or make the cluster smaller",
			k.maxEntries, phrase.Seconds(float64(step.TimeMs)))
		return k.env.Problems.Err()
	}
	k.steps = append(k.steps, step)
	return nil
}

// unshared is the length of a list, or 0 if it is the very list of the step before.
func unshared[Entry any](list, last []Entry) int {
	if len(list) > 0 && len(list) == len(last) && &list[0] == &last[0] {
		return 0
	}
	return len(list)
}

// beforeFirstStep has empty lists rather than nil ones, because an empty list is [] in JSON, not null.
var beforeFirstStep = &report.Step{Queues: []*report.Queue{}, Apps: []*report.App{}, Decisions: []*report.Decision{}}

// shareLists lets a step use the lists of the one before, which may be nil, where they have the same entries.
func shareLists(step, last *report.Step) {
	if last == nil {
		last = beforeFirstStep
	}
	step.Queues = shared(step.Queues, last.Queues)
	step.Apps = shared(step.Apps, last.Apps)
	if step.Nodes != nil {
		step.Nodes = shared(step.Nodes, last.Nodes)
	}
	step.Decisions = shared(step.Decisions, last.Decisions)
}

func shared[Entry comparable](list, last []Entry) []Entry {
	switch {
	case slices.Equal(list, last):
		return last
	case list == nil:
		return []Entry{}
	}
	return list
}

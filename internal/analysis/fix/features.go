package fix

import (
	"slices"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// maxLabels bounds the labels that are tried as a queue's default.
const maxLabels = 4

// features lists what an operator would try and no decision names, because it is not in use: another order of apps,
// balancing, and another default label. Each is a set of changes to make together.
func (s *search) features() [][]knob.Change {
	if s.was.trouble == Preempted {
		return nil
	}
	document := scenario.Read(s.text)
	queue := s.was.Queue
	switch document.Source() {
	case scenario.Allocations:
		return alternatives(document, setting.FairSchedulingPolicy, queue, setting.FairSchedulingPolicy.Choices...)
	case scenario.CapacityScheduler:
		return slices.Concat(orderings(document, queue), balancing(document), s.defaultLabels(document))
	default:
		return balancing(document)
	}
}

// alternatives gives a change to each of the values that a setting does not have now. queue is empty for a general one.
func alternatives(document *scenario.Document, p *setting.Property, queue string, values ...string) (sets [][]knob.Change) {
	now := document.Setting(p, queue)
	k := knob.Knob{Key: now.Key}
	if p.Place == setting.InQueue {
		k.Queue = queue
	}
	for _, value := range values {
		if !knob.Same(value, now.Value) {
			sets = append(sets, []knob.Change{{Knob: k, From: now.Value, To: value}})
		}
	}
	return sets
}

func orderings(document *scenario.Document, queue string) [][]knob.Change {
	if knob.Same(document.Setting(setting.OrderingPolicy, queue).Value, "fair") {
		return alternatives(document, setting.OrderingPolicy, queue, "fifo")
	}
	return alternatives(document, setting.OrderingPolicy, queue, "fair")
}

// balancing also shortens the wait before its kills to that of other kills, since marks lapse before the default ends.
func balancing(document *scenario.Document) [][]knob.Change {
	sets := alternatives(document, setting.Balance, "", "true")
	if document.Source() == scenario.CapacityScheduler {
		sets = append(sets, alternatives(document, setting.MonitorEnabled, "", "true")...)
	}
	usual := document.Setting(setting.MaxWaitBeforeKill, "").Value
	usualMs, _ := strconv.Atoi(usual)
	ownMs, _ := strconv.Atoi(document.Setting(setting.BalanceWaitBeforeKill, "").Value)
	if ownMs > usualMs {
		sets = append(sets, alternatives(document, setting.BalanceWaitBeforeKill, "", usual)...)
	}
	if len(sets) == 0 {
		return nil
	}
	return [][]knob.Change{slices.Concat(sets...)}
}

func (s *search) defaultLabels(document *scenario.Document) [][]knob.Change {
	const blank = " " // Hadoop takes an empty value as unset, and then inherits.
	var labels []string
	for _, q := range s.base.Last().Queues {
		if q.Path == s.was.Queue && q.Partition != "" && len(labels) < maxLabels {
			labels = append(labels, q.Partition)
		}
	}
	if document.Setting(setting.DefaultLabel, s.was.Queue).Value != "" {
		labels = append(labels, blank)
	}
	sets := alternatives(document, setting.DefaultLabel, s.was.Queue, labels...)
	if document.Setting(setting.AMDefaultLabel, "").Value != "" {
		sets = append(sets, alternatives(document, setting.AMDefaultLabel, "", blank)...)
	}
	return sets
}

// tryFeatures returns those that cure the app or halve its wait, each without the changes that it can do without.
// Another order of apps cannot spare an app the wait for a running task to end, but it can spare it most of the rest.
func (s *search) tryFeatures(features [][]knob.Change) (found []*trial) {
	helps := func(t *trial) bool { return t.cures || t.app != nil && halvesWait(s.was, t.app) }
	for _, changes := range features {
		best := s.try(changes)
		if !helps(best) {
			continue
		}
		for _, c := range changes {
			fewer := slices.DeleteFunc(slices.Clone(best.asked), func(other knob.Change) bool { return other == c })
			if len(fewer) > 0 && helps(s.try(fewer)) && s.try(fewer).cures == best.cures {
				best = s.try(fewer)
			}
		}
		found = append(found, best)
	}
	return found
}

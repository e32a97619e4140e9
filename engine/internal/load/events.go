package load

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// timedEvent is an event of which only the time has been read.
type timedEvent struct {
	scenario.Event
	fields fields
}

func (l *loader) events(list value) []scenario.Event {
	var timed []*timedEvent
	for i, item := range items(list, "an event") {
		if i == limit.Events {
			l.refuse(item.At(), "the scenario has more than the limit of %d events", limit.Events)
			return nil
		}
		fields := l.fields(item, "at", "conf", "capacityScheduler", "allocations", "addNodes", "removeNodes")
		if fields != nil && !fields["at"].Given() {
			l.refuse(item.At(), "an event needs a time, such as at: 30s")
		}
		event := scenario.Event{AtMs: l.number(fields["at"], phrase.ParseMillis, 0), At: item.At()}
		timed = append(timed, &timedEvent{event, fields})
	}
	// Nodes are named in the order that they join.
	slices.SortStableFunc(timed, func(a, b *timedEvent) int { return cmp.Compare(a.AtMs, b.AtMs) })
	var events []scenario.Event
	for _, e := range timed {
		e.Conf = l.conf(e.fields["conf"])
		e.Queues = l.replacement(e.fields)
		e.AddNodes = l.addNodes(l.workload(e.fields["addNodes"]))
		e.RemoveNodes = l.removeNodes(l.workload(e.fields["removeNodes"]), e.AtMs)
		events = append(events, e.Event)
	}
	if len(events)*l.keys.count > limit.EventWork {
		l.refuse(list.KeyAt(), "%d events times %d properties is more than the limit of %d",
			len(events), l.keys.count, limit.EventWork)
	}
	return events
}

// replacement reads an event's queue file. It is nil if the event has none.
func (l *loader) replacement(event fields) *scenario.QueueFile {
	var file *scenario.QueueFile
	for _, source := range []scenario.Source{scenario.CapacityScheduler, scenario.Allocations} {
		switch v := event[string(source)]; {
		case !v.Given():
		case source != l.scenario.Source:
			l.refuse(v.KeyAt(), "an event cannot bring %s into a scenario that has %s", source, l.scenario.Source)
		default:
			file = new(l.queueFile(v))
		}
	}
	return file
}

package load

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func (l *loader) events(list entry) []scenario.Event {
	type timed struct {
		scenario.Event
		fields map[string]entry
	}
	var written []timed
	for i, e := range l.items(list, "an event") {
		if i == limit.Events {
			l.refuse(e.value, "the scenario has more than the limit of %d events", limit.Events)
			return nil
		}
		f := l.fields(e, "at", "conf", string(scenario.CapacityScheduler), string(scenario.Allocations), "addNodes", "removeNodes")
		if f != nil && !f["at"].given() {
			l.refuse(e.value, "an event needs a time, such as at: 30s")
		}
		written = append(written, timed{scenario.Event{AtMs: l.number(f["at"], phrase.ParseMillis, 0), At: l.at(e.value)}, f})
	}
	// Nodes are named in the order that they join.
	slices.SortStableFunc(written, func(a, b timed) int { return cmp.Compare(a.AtMs, b.AtMs) })
	var events []scenario.Event
	for _, w := range written {
		w.Conf, w.Queues = l.conf(w.fields["conf"]), l.replacement(w.fields)
		w.AddNodes = l.addNodes(l.workload(w.fields["addNodes"]))
		for _, e := range l.items(l.workload(w.fields["removeNodes"]), "a name in removeNodes") {
			name := l.name(e)
			if !l.nodes[name] {
				l.refuse(e.value, "no node named %s is in the cluster at %s; nodes without a name are node1, node2, ...", phrase.Quote(name), phrase.ShortTime(w.AtMs))
			}
			l.nodes[name], w.RemoveNodes = false, append(w.RemoveNodes, name)
		}
		events = append(events, w.Event)
	}
	if len(events)*l.keys.count > limit.EventWork {
		l.refuse(list.key, "%d events times %d properties is more than the limit of %d", len(events), l.keys.count, limit.EventWork)
	}
	return events
}

// replacement reads an event's queue file.
func (l *loader) replacement(f map[string]entry) (file *scenario.QueueFile) {
	for _, source := range []scenario.Source{scenario.CapacityScheduler, scenario.Allocations} {
		switch e := f[string(source)]; {
		case !e.given():
		case source != l.scenario.Source:
			l.refuse(e.key, "an event cannot bring %s into a scenario that has %s", source, l.scenario.Source)
		default:
			file = new(l.queueFile(e))
		}
	}
	return file
}

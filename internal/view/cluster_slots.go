package view

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// YARN gives a container an amount of a node, and no place on it. The view makes places up, and lets each container
// keep its own, so that the room of one that ends is seen to pass to the next.

// slot is one container's place: it lies from so many MB or vcores up.
type slot struct {
	run        *report.Run
	id         int
	from, size int64
}

func (s slot) end() int64 { return s.from + s.size }

type containerID struct {
	app string
	id  int
}

func (s slot) container() containerID { return containerID{s.run.App, s.id} }

// sameNode finds a node in another step, or gives nil. It is most often at the index at which it was last found.
func sameNode(step *report.Step, node *report.Node, index *int) *report.Node {
	nodes := placesOf(step)
	same := func(n *report.Node) bool { return n.Name == node.Name && n.Label == node.Label }
	if *index < 0 || *index >= len(nodes) || !same(nodes[*index]) {
		*index = slices.IndexFunc(nodes, same)
	}
	if *index < 0 {
		return nil
	}
	return nodes[*index]
}

// slotsOf follows a node through the stretch, and gives its slots in this step and in the one before.
func (v *clusterView) slotsOf(node *report.Node, room int64) (now, before []slot) {
	index := 0
	last := sameNode(v.before, node, &index)
	if len(v.past) > 1 {
		last = nil
	}
	now = v.rearranged(nil, last, room)
	for _, step := range v.past {
		before = now
		version := sameNode(step, node, &index)
		if version != nil && (last == nil || version.Contents != last.Contents) {
			now = v.rearranged(now, version, room)
			last = version
		}
	}
	return now, before
}

// rearranged keeps the slots of the containers that remain, and gives each new one the lowest gap that holds it.
// Slots are in order of place.
func (v *clusterView) rearranged(old []slot, node *report.Node, room int64) []slot {
	var all []slot
	unplaced := map[containerID]bool{}
	for _, run := range runsOn(node) {
		if run.Reserved || v.unit.of(run.Size) <= 0 {
			continue
		}
		for id := run.First; id < run.First+run.Count; id++ {
			all = append(all, slot{run: run, id: id, size: v.unit.of(run.Size)})
			unplaced[containerID{run.App, id}] = true
		}
	}
	slots := make([]slot, 0, len(all))
	for _, s := range old {
		if unplaced[s.container()] {
			slots = append(slots, s)
			delete(unplaced, s.container())
		}
	}
	for _, s := range all {
		if unplaced[s.container()] {
			slots = withSlot(slots, s, room)
		}
	}
	return slots
}

// withSlot puts a container in the lowest gap that holds it. If none does, the others first close up.
func withSlot(slots []slot, s slot, room int64) []slot {
	for i, above := range slots {
		if s.end() <= above.from {
			return slices.Insert(slots, i, s)
		}
		s.from = above.end()
	}
	slots = append(slots, s)
	if s.end() > room {
		closeUp(slots)
	}
	return slots
}

// closeUp leaves no gap between slots.
func closeUp(slots []slot) {
	var from int64
	for i := range slots {
		slots[i].from = from
		from = slots[i].end()
	}
}

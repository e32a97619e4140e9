package testbed

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// maxOf is a queue's maximum as the policy sees it: without one, it may use all of a partition that is not exclusive.
func (w *world) maxOf(i, partition int) resource.Amount {
	written := w.Queues[i].Shares[partition].Max
	if written.IsZero() && !w.Partitions[partition].Exclusive {
		return w.Partitions[partition].Total
	}
	return written
}

// freeRoom is what each partition has left. Where the root's usage and the leaves' disagree, the larger counts.
func (w *world) freeRoom() []resource.Amount {
	free := make([]resource.Amount, len(w.Partitions))
	for partition := range free {
		var byLeaves resource.Amount
		for i := range w.Queues {
			if w.Queues[i].Leaf {
				byLeaves = byLeaves.Add(w.Queues[i].Shares[partition].Used)
			}
		}
		used := byLeaves.MaxEach(w.Queues[0].Shares[partition].Used)
		free[partition] = w.Partitions[partition].Total.Sub(used)
	}
	return free
}

// underMax is the room that a leaf has under its own maximum and its ancestors', and the queue that leaves least, or -1.
// A maximum of the whole partition limits nothing.
func (w *world) underMax(leaf, partition int, size resource.Amount) (room resource.Amount, tightest int) {
	room = w.ofEach(largestRun)
	tightest = -1
	for i := leaf; i >= 0; i = w.Queues[i].Parent {
		most := w.maxOf(i, partition)
		if w.calculator.Fits(w.Partitions[partition].Total, most) {
			continue
		}
		left := most.Sub(w.Queues[i].Shares[partition].Used)
		if tightest < 0 || w.fitting(left, size) < w.fitting(room, size) {
			room = left
			tightest = i
		}
	}
	return room, tightest
}

// fitting is how many containers of a size fit in room.
func (w *world) fitting(room, size resource.Amount) int {
	if !w.calculator.Fits(size, room) {
		return 0
	}
	return int(w.calculator.Count(room, size))
}

// nodeFor finds the first node of a partition that is not reserved and has room for a container, or else the one with
// most free memory. The node is -1 if none is open.
func (w *world) nodeFor(partition int, size, free resource.Amount) (node int, room resource.Amount) {
	node = -1
	for i := range w.nodes {
		w.env.Budget.Spend(1)
		n := &w.Nodes[i]
		if n.Partition != partition {
			continue
		}
		if w.nodes[i].total.IsZero() {
			return i, free
		}
		if n.Reserved {
			continue
		}
		if w.calculator.Fits(size, n.Free) {
			return i, n.Free.MinEach(free)
		}
		if node < 0 || n.Free.Memory > room.Memory {
			node = i
			room = n.Free
		}
	}
	return node, room.MinEach(free)
}

// place finds a node for an ask, and how many of its containers may start there.
func (w *world) place(a *app, k ask, free resource.Amount) (node, count int) {
	allowed, _ := w.underMax(a.leaf, k.label, k.size)
	count = min(k.count, w.fitting(allowed, k.size), w.fitting(free, k.size))
	if count == 0 {
		return -1, 0
	}
	node, room := w.nodeFor(k.label, k.size, free)
	if node < 0 {
		return -1, 0
	}
	return node, min(count, w.fitting(room, k.size))
}

// startable is how many of a run of reservations have room now.
func (w *world) startable(run *preempt.Run, free []resource.Amount) int {
	room := free[w.Nodes[run.Node].Partition]
	switch {
	case !w.nodes[run.Node].total.IsZero():
		room = w.Nodes[run.Node].Free
	case w.reservedInUsed:
		room = room.Add(run.Size.Times(run.Count))
	}
	return min(run.Count, w.fitting(room, run.Size))
}

// couldAllocate reports whether the next step might start a container, with nothing freed before it.
func (w *world) couldAllocate() bool {
	free := w.freeRoom()
	for leaf := range w.queues {
		for _, a := range w.queues[leaf].askers() {
			if w.couldStartAny(a, free) {
				return true
			}
		}
	}
	return false
}

func (w *world) couldStartAny(a *app, free []resource.Amount) bool {
	for _, k := range a.asks {
		if _, count := w.place(a, k, free[k.label]); count > 0 {
			return true
		}
	}
	for i := range a.Runs {
		if run := &a.Runs[i]; run.Reserved && w.startable(run, free) > 0 {
			return true
		}
	}
	return false
}

// askers are a leaf's apps, or its stand-in.
func (q *queue) askers() []*app {
	if q.standIn != nil {
		return []*app{q.standIn}
	}
	return q.apps
}

package testbed

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Containers are given one at a time until more than this many would fit; then a grant is that part of the room.
const grantsPerRoom = 1024

// allocate starts reservations that have room, then gives free room to the least served queue until nothing fits.
func (w *world) allocate() []*report.Decision {
	free := w.freeRoom()
	w.startReservations(free)
	w.findReservations()
	var given []*report.Decision
	for partition := range w.Partitions {
		if !w.calculator.AnyPositive(free[partition]) {
			continue
		}
		g := granter{world: w, partition: partition, free: free[partition], toStandIns: map[int]resource.Amount{}}
		root := g.line(0)
		for more := root != nil; more; {
			more = g.serve(root) && w.env.Budget.Spend(1)
		}
		given = append(given, g.noteStandIns()...)
	}
	w.clearLeftovers()
	return append(given, w.noteNewContainers()...)
}

// clearLeftovers ends a leaf's pending amount once nobody asks for more. Containers need not cover it in both dimensions.
func (w *world) clearLeftovers() {
	for leaf := range w.Queues {
		for partition := range w.Partitions {
			pending := w.Queues[leaf].Shares[partition].Pending
			if w.Queues[leaf].Leaf && !pending.IsZero() &&
				!slices.ContainsFunc(w.queues[leaf].askers(), func(a *app) bool { return a.asksIn(partition) }) {
				w.shift(leaf, partition, delta{pending: pending.Times(-1)})
			}
		}
	}
}

func (a *app) asksIn(partition int) bool {
	return slices.ContainsFunc(a.asks, func(k ask) bool { return k.label == partition })
}

func (w *world) startReservations(free []resource.Amount) {
	for _, a := range w.apps {
		if !slices.ContainsFunc(a.Runs, func(r preempt.Run) bool { return r.Reserved }) {
			continue
		}
		for _, run := range slices.Clone(a.Runs) {
			if !run.Reserved {
				continue
			}
			if run.Count = w.startable(&run, free); run.Count == 0 {
				continue
			}
			w.unreserve(a, run.FirstID, run.Count)
			if partition := w.Nodes[run.Node].Partition; !w.reservedInUsed {
				free[partition] = free[partition].Sub(run.Size.Times(run.Count))
			}
			w.start(a, ask{run.Label, run.Priority, run.Count, run.Size}, run.Node)
		}
	}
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

// start runs containers that an app has asked for or reserved. An app that lacks its AM gets that first.
func (w *world) start(a *app, k ask, node int) {
	amount := k.size.Times(k.count)
	w.shift(a.leaf, w.Nodes[node].Partition, delta{used: amount})
	w.shift(a.leaf, k.label, delta{pending: k.size.Times(-k.count)})
	if i := slices.IndexFunc(a.asks, func(asked ask) bool { return asked.label == k.label && asked.size == k.size }); i >= 0 {
		if a.asks[i].count -= k.count; a.asks[i].count <= 0 {
			a.asks = slices.Delete(a.asks, i, i+1)
		}
	}
	if a == w.queues[a.leaf].standIn {
		w.Nodes[node].Free = w.Nodes[node].Free.Sub(amount)
		return
	}
	a.Usage[k.label].Pending = a.Usage[k.label].Pending.Sub(amount).NonNegative()
	run := preempt.Run{Count: k.count, Size: k.size, Priority: k.priority, Node: node, Label: k.label, CreatedMs: w.NowMs}
	if a.hasAM && !slices.ContainsFunc(a.Runs, func(r preempt.Run) bool { return r.AM }) {
		am := run
		am.Count, am.AM = 1, true
		w.hold(a, am)
		run.Count--
	}
	w.hold(a, run)
}

// granter gives out one partition's free room.
type granter struct {
	*world
	partition  int
	free       resource.Amount
	toStandIns map[int]resource.Amount // by leaf
}

// line is who still waits at or below a queue, the next to be served first.
type line struct {
	queue    int
	served   float64
	children []*line
	apps     []*app
}

// line returns nil for a queue where nobody waits.
func (g *granter) line(queue int) *line {
	l := &line{queue: queue, served: g.served(queue)}
	for _, a := range g.queues[queue].askers() {
		if a.asksIn(g.partition) {
			l.apps = append(l.apps, a)
		}
	}
	for _, child := range g.queues[queue].children {
		if below := g.line(child); below != nil {
			l.children = append(l.children, below)
		}
	}
	if len(l.apps)+len(l.children) == 0 {
		return nil
	}
	slices.SortFunc(l.children, g.byNeed)
	return l
}

// served is a queue's usage over its guarantee.
func (g *granter) served(queue int) float64 {
	share := &g.Queues[queue].Shares[g.partition]
	if !g.calculator.AnyPositive(share.Guaranteed) {
		return math.Inf(1)
	}
	return float64(g.calculator.Divide(g.Partitions[g.partition].Total, share.Used, share.Guaranteed))
}

// byNeed is the priority-utilization order: queues under their guarantees, then priority, then the least served.
func (g *granter) byNeed(a, b *line) int {
	return cmp.Or(cmp.Compare(math.Floor(min(a.served, 1)), math.Floor(min(b.served, 1))),
		cmp.Compare(g.Queues[b.queue].Priority, g.Queues[a.queue].Priority),
		cmp.Compare(a.served, b.served), cmp.Compare(a.queue, b.queue))
}

// serve makes one grant at or below a queue. Room only shrinks, so whoever cannot be served leaves the line.
func (g *granter) serve(l *line) bool {
	for ; len(l.children) > 0; l.children = l.children[1:] {
		if first, rest := l.children[0], l.children[1:]; g.serve(first) {
			first.served = g.served(first.queue)
			at, _ := slices.BinarySearchFunc(rest, first, g.byNeed)
			copy(l.children, rest[:at])
			l.children[at] = first
			return true
		}
	}
	for len(l.apps) > 0 {
		next := g.nextApp(l)
		if g.grant(l.apps[next]) {
			return true
		}
		copy(l.apps[1:], l.apps[:next])
		l.apps = l.apps[1:]
	}
	return false
}

// nextApp follows the leaf's ordering policy, but serves users under their limit first.
func (g *granter) nextApp(l *line) int {
	fair, shared := g.Queues[l.queue].Fair, len(g.queues[l.queue].users) > 1
	best, bestAtLimit := -1, true
	for i, a := range l.apps {
		g.env.Budget.Spend(1)
		atLimit := false
		if shared {
			used, limit := g.User(l.queue, g.partition, a.User)
			atLimit = g.calculator.Compare(g.Cluster, used, limit) >= 0
		}
		if !fair && !atLimit {
			return i
		}
		if best < 0 || bestAtLimit && !atLimit || fair && atLimit == bestAtLimit && byFairness(a, l.apps[best]) < 0 {
			best, bestAtLimit = i, atLimit
		}
	}
	return best
}

func (g *granter) grant(a *app) bool {
	for _, k := range a.asks {
		if k.label != g.partition {
			continue
		}
		node, count := g.place(a, k, g.free)
		if count == 0 {
			continue
		}
		k.count = min(count, max(1, g.fitting(g.free, k.size)/grantsPerRoom))
		amount := k.size.Times(k.count)
		g.free = g.free.Sub(amount)
		g.start(a, k, node)
		if a == g.queues[a.leaf].standIn {
			g.toStandIns[a.leaf] = g.toStandIns[a.leaf].Add(amount)
		}
		return true
	}
	return false
}

func (g *granter) noteStandIns() (given []*report.Decision) {
	for leaf := range g.Queues {
		if amount, got := g.toStandIns[leaf]; got {
			given = append(given, &report.Decision{
				Reason: reason.RoomGivenToQueue, Queue: g.Queues[leaf].Path, Partition: g.Partitions[g.partition].Name,
				Measure: operand.Fitting(g.calculator), Operands: []report.Operand{operand.Amount("amount", amount)},
			})
		}
	}
	return given
}

func (w *world) noteNewContainers() (given []*report.Decision) {
	for _, a := range w.apps {
		for i := range a.Runs {
			run := &a.Runs[i]
			if run.CreatedMs != w.NowMs {
				continue
			}
			node := &w.Nodes[run.Node]
			given = append(given, &report.Decision{
				Reason: reason.RoomGiven, Queue: w.Queues[a.leaf].Path, Partition: w.Partitions[node.Partition].Name, App: a.Name, Node: node.Name,
				Containers: report.Containers{First: run.FirstID, Count: run.Count}, Measure: operand.Fitting(w.calculator),
				Operands: []report.Operand{operand.Amount("size", run.Size)},
				Settings: []*report.Setting{w.Queues[a.leaf].Shares[node.Partition].CapacitySetting},
			})
		}
	}
	return given
}

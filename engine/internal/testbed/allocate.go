package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// allocate starts reservations that have room, then gives free room to the least served queue until nothing fits.
func (w *world) allocate() {
	free := w.freeRoom()
	for _, a := range w.apps {
		w.startReservations(a, free)
	}
	w.findReservationsAgain()
	for partition, room := range free {
		if w.calculator.AnyPositive(room) {
			w.allocateIn(partition, room)
		}
	}
	w.clearLeftovers()
	w.noteNewContainers()
}

func (w *world) startReservations(a *app, free []resource.Amount) {
	w.env.Budget.Spend(1 + len(a.Runs))
	// Starting one changes the app's runs, so they are gathered first.
	var reservations []preempt.Run
	for i := range a.Runs {
		if a.Runs[i].Reserved {
			reservations = append(reservations, a.Runs[i])
		}
	}
	for _, run := range reservations {
		run.Count = w.startable(&run, free)
		if run.Count == 0 {
			continue
		}
		w.unreserve(a, run.FirstID, run.Count)
		if !w.reservedInUsed {
			partition := w.Nodes[run.Node].Partition
			free[partition] = free[partition].Sub(run.Size.Times(run.Count))
		}
		w.start(a, askLike(&run), run.Node)
	}
}

// start runs containers that an app has asked for or reserved. An app that lacks its AM gets that first.
func (w *world) start(a *app, k ask, node int) {
	amount := k.size.Times(k.count)
	w.adjust(a.leaf, w.Nodes[node].Partition, delta{used: amount})
	w.adjust(a.leaf, k.label, delta{pending: amount.Times(-1)})
	w.env.Budget.Spend((len(a.asks) + len(a.Runs)) / 16)
	a.stopAskingFor(k)
	if w.isStandIn(a) {
		w.Nodes[node].Free = w.Nodes[node].Free.Sub(amount)
		return
	}
	a.Usage[k.label].Pending = a.Usage[k.label].Pending.Sub(amount).NonNegative()
	run := preempt.Run{Count: k.count, Size: k.size, Priority: k.priority, Node: node, Label: k.label, CreatedMs: w.NowMs}
	lacksAM := a.hasAM && !slices.ContainsFunc(a.Runs, func(r preempt.Run) bool { return r.AM })
	if lacksAM {
		w.addRunWithAM(a, run)
	} else {
		w.addRun(a, run)
	}
}

func (w *world) isStandIn(a *app) bool { return a == w.queues[a.leaf].standIn }

// stopAskingFor counts containers against the first ask of their label and size. A reservation may have none.
func (a *app) stopAskingFor(met ask) {
	i := slices.IndexFunc(a.asks, func(k ask) bool { return k.label == met.label && k.size == met.size })
	if i < 0 {
		return
	}
	a.asks[i].count -= met.count
	if a.asks[i].count <= 0 {
		a.asks = slices.Delete(a.asks, i, i+1)
	}
}

func (a *app) asksIn(partition int) bool {
	return slices.ContainsFunc(a.asks, func(k ask) bool { return k.label == partition })
}

// clearLeftovers ends a leaf's pending amount once nobody asks for more. Containers need not cover it in every resource.
func (w *world) clearLeftovers() {
	for leaf := range w.Queues {
		if !w.Queues[leaf].Leaf {
			continue
		}
		for partition := range w.Partitions {
			pending := w.Queues[leaf].Shares[partition].Pending
			stillAsks := func(a *app) bool { return a.asksIn(partition) }
			if !pending.IsZero() && !slices.ContainsFunc(w.queues[leaf].askers(), stillAsks) {
				w.adjust(leaf, partition, delta{pending: pending.Times(-1)})
			}
		}
	}
}

func (w *world) noteNewContainers() {
	for _, a := range w.apps {
		for i := range a.Runs {
			run := &a.Runs[i]
			if run.CreatedMs != w.NowMs {
				continue
			}
			node := &w.Nodes[run.Node]
			about := w.about(reason.RoomGiven, a.leaf, node.Partition)
			about.App = a.Name
			about.Node = node.Name
			about.Containers = report.Containers{First: run.FirstID, Count: run.Count}
			share := &w.Queues[a.leaf].Shares[node.Partition]
			w.recorder.Note(nil, about, record.Cite{share.CapacitySetting}, operand.Amount("size", run.Size))
		}
	}
}

package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
)

// apply carries out a round's actions.
func (w *world) apply(actions []preempt.Action) {
	if len(actions) == 0 {
		return
	}
	for _, action := range actions {
		a := w.apps[action.App]
		w.changes.add(a)
		switch action.Verb {
		case preempt.Mark:
			a.marked += action.Count
		case preempt.DropReservation:
			a.dropped += action.Count
			w.drops = append(w.drops, action)
		case preempt.MoveReservation:
			at := a.splitOff(action.FirstID, action.Count)
			a.Runs[at].Node = action.Node
			a.Runs[at].Moved = true
			w.runsChanged = true
		case preempt.Kill:
			a.killed += action.Count
			w.forEachRun(action, w.kill)
		}
	}
	w.findReservationsAgain()
}

// forEachRun splits an action's containers by run, as a move may have cut theirs in two. It skips those that are gone.
func (w *world) forEachRun(action preempt.Action, do func(a *app, firstID, count int)) {
	a := w.apps[action.App]
	end := action.FirstID + action.Count
	for id := action.FirstID; id < end; {
		at := a.runWith(id)
		if at == len(a.Runs) || a.Runs[at].FirstID >= end {
			return
		}
		run := a.Runs[at]
		first := max(id, run.FirstID)
		id = min(end, run.FirstID+run.Count)
		do(a, first, id-first)
	}
}

// kill frees containers, and their app asks for them again.
func (w *world) kill(a *app, firstID, count int) {
	if a.Runs[a.runWith(firstID)].Reserved {
		w.unreserve(a, firstID, count)
		return
	}
	run := w.release(a, firstID, count)
	amount := run.Size.Times(count)
	a.lostMs += int64(count) * (w.NowMs - max(run.CreatedMs, 0))
	w.adjust(a.leaf, w.Nodes[run.Node].Partition, delta{used: amount.Times(-1)})
	w.adjust(a.leaf, run.Label, delta{pending: amount})
	a.Usage[run.Label].Pending = a.Usage[run.Label].Pending.Add(amount)
	a.askAgain(&run)
}

// askAgain asks for an AM before all else, and for tasks together with any that are like them.
func (a *app) askAgain(run *preempt.Run) {
	like := slices.IndexFunc(a.asks, func(k ask) bool {
		return k.label == run.Label && k.priority == run.Priority && k.size == run.Size
	})
	switch {
	case run.AM:
		a.asks = slices.Insert(a.asks, 0, askLike(run))
	case like >= 0:
		a.asks[like].count += run.Count
	default:
		a.asks = append(a.asks, askLike(run))
	}
}

// askLike is the ask that a run's containers would meet.
func askLike(run *preempt.Run) ask {
	return ask{label: run.Label, priority: run.Priority, count: run.Count, size: run.Size}
}

func (w *world) dropReservations() {
	for _, drop := range w.drops {
		w.forEachRun(drop, w.unreserve)
	}
	w.drops = nil
}

func (w *world) unreserve(a *app, firstID, count int) {
	run := w.release(a, firstID, count)
	d := delta{reserved: run.Size.Times(-count)}
	if w.reservedInUsed {
		d.used = d.reserved
	}
	w.adjust(a.leaf, w.Nodes[run.Node].Partition, d)
}

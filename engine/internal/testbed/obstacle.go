package testbed

import (
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// need is a container of one size that a leaf wants in one partition.
type need struct {
	leaf, label int
	size        resource.Amount
}

// firstNeed is the container that an app waits for before any other. The app must ask for something.
func (a *app) firstNeed() need { return need{a.leaf, a.asks[0].label, a.asks[0].size} }

// obstacle is why a need is not met.
type obstacle struct {
	// blocker is empty where the room is merely still to be given out.
	blocker report.Blocker
	measure report.Measure
	room    resource.Amount
	// limited is the queue whose maximum is in the way, and used what it holds.
	limited int
	used    resource.Amount
}

// findObstacle looks at the queues' maximums first, then at the partition's free room, and then at the nodes'.
func (w *world) findObstacle(n need, free resource.Amount) obstacle {
	o := obstacle{measure: operand.Fitting(w.calculator)}
	allowed, tightest := w.underMax(n.leaf, n.label, n.size)
	if !w.calculator.Fits(n.size, allowed) {
		o.blocker = report.QueueMax
		o.room = allowed.NonNegative()
		if w.calculator.Fits(n.size, o.room) {
			// The queue is already past its maximum in a resource that the container does not ask for.
			o.room = allowed
		}
		o.limited = tightest
		o.used = w.Queues[tightest].Shares[n.label].Used
		return o
	}
	if w.calculator.Fits(n.size, free) {
		_, free = w.nodeFor(n.label, n.size, free)
	}
	o.room = free.NonNegative()
	if !w.calculator.Fits(n.size, o.room) {
		o.blocker = report.NoRoom
	}
	return o
}

// noteWait records why an app waits. The decision stands until the app is shown again.
func (w *world) noteWait(a *app, o obstacle) {
	n := a.firstNeed()
	about := w.about(reason.TestbedNextStep, n.leaf, n.label)
	about.App = a.Name
	size := operand.Amount("need", n.size)
	room := operand.Amount("room", o.room)
	if o.blocker == report.QueueMax {
		about.Reason = reason.TestbedQueueMax
		share := &w.Queues[o.limited].Shares[n.label]
		w.recorder.Make(&w.waits[a.ID], about, record.Cite{share.MaxSetting}, size, room,
			operand.Text("limited", w.nameOf(o.limited, n.label)), operand.Amount("max", share.Max), operand.Amount("used", o.used))
		return
	}
	if o.blocker == report.NoRoom {
		about.Reason = reason.TestbedNoRoom
	}
	share := &w.Queues[n.leaf].Shares[n.label]
	w.recorder.Make(&w.waits[a.ID], about, record.Cite{share.CapacitySetting}, size, room)
}

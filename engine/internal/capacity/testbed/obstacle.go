package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// obstacle is why containers of one size cannot start in a leaf. Its apps share it.
type obstacle struct {
	leaf, label int
	size        resource.Amount
	// blocker is empty where the room is merely still to be given out.
	blocker  report.Blocker
	decision report.Decision
}

func (w *world) obstacleTo(leaf int, k *ask, free resource.Amount) obstacle {
	o := obstacle{leaf: leaf, label: k.label, size: k.size, decision: report.Decision{
		Reason: "testbed-next-step", Queue: w.Queues[leaf].Path, Partition: w.Partitions[k.label].Name, Measure: operand.Fitting(w.calculator),
	}}
	d, need := &o.decision, operand.Amount("need", k.size)
	if allowed, tightest := w.underMax(leaf, k.label, k.size); !w.calculator.Fits(k.size, allowed) {
		share := &w.Queues[tightest].Shares[k.label]
		o.blocker, d.Reason, d.Settings = report.QueueMax, "testbed-queue-max", []*report.Setting{share.MaxSetting}
		d.Operands = []report.Operand{
			need, operand.Amount("room", allowed.NonNegative()), operand.Text("limited", w.nameOf(tightest, k.label)),
			operand.Amount("max", share.Max), operand.Amount("used", share.Used),
		}
		return o
	}
	if w.calculator.Fits(k.size, free) {
		_, free = w.nodeFor(k.label, k.size, free)
	}
	if free = free.NonNegative(); !w.calculator.Fits(k.size, free) {
		o.blocker, d.Reason = report.NoRoom, "testbed-no-room"
	}
	d.Operands = []report.Operand{need, operand.Amount("room", free)}
	d.Settings = []*report.Setting{w.Queues[leaf].Shares[k.label].CapacitySetting}
	return o
}

// decisionFor returns an app's standing decision, which is the last step's if that still holds.
func (o *obstacle) decisionFor(a *app) *report.Decision {
	now, last := &o.decision, a.waits
	if last == nil || last.Reason != now.Reason || last.Partition != now.Partition || last.Measure != now.Measure ||
		!slices.Equal(last.Operands, now.Operands) {
		a.waits = new(report.Decision)
		*a.waits = *now
		a.waits.App = a.Name
	}
	return a.waits
}

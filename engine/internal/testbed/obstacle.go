package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// need is containers of one size that a leaf wants in one partition.
type need struct {
	leaf, label int
	size        resource.Amount
}

// verdict is why a need is not met.
type verdict struct {
	// blocker is empty where the room is merely still to be given out.
	blocker report.Blocker
	measure report.Measure
	room    resource.Amount
	// limited is the queue whose maximum is in the way, and used what it holds.
	limited int
	used    resource.Amount
}

// obstacle is a need's verdict, which the apps that have it share.
type obstacle struct {
	need
	verdict
	// behind holds at least the apps that wait for it.
	behind   []*app
	decision *report.Decision
}

// obstacles holds one for each need that an app has had. The list gives the map a fixed order.
type obstacles struct {
	byNeed map[need]*obstacle
	list   []*obstacle
}

// obstacleTo returns what stands in the way of an app's first ask.
func (w *world) obstacleTo(a *app, free []resource.Amount) *obstacle {
	n := need{a.leaf, a.asks[0].label, a.asks[0].size}
	if a.obstacle != nil && a.obstacle.need == n {
		return a.obstacle
	}
	o := w.obstacles.byNeed[n]
	if o == nil {
		o = &obstacle{need: n, verdict: w.judge(n, free[n.label])}
		o.decision = w.spellOut(o)
		w.obstacles.byNeed[n], w.obstacles.list = o, append(w.obstacles.list, o)
	}
	a.obstacle, o.behind = o, append(o.behind, a)
	return o
}

// reviewObstacles judges each need again, and outdates the apps behind those that have changed.
func (w *world) reviewObstacles(free []resource.Amount) {
	w.env.Budget.Spend(len(w.obstacles.list))
	for _, o := range w.obstacles.list {
		if now := w.judge(o.need, free[o.label]); now != o.verdict {
			o.verdict = now
			o.decision = w.spellOut(o)
			for _, a := range o.behind {
				w.outdate(a)
			}
		}
	}
}

func (w *world) judge(n need, free resource.Amount) verdict {
	v := verdict{measure: operand.Fitting(w.calculator)}
	if allowed, tightest := w.underMax(n.leaf, n.label, n.size); !w.calculator.Fits(n.size, allowed) {
		v.blocker, v.room, v.limited, v.used = report.QueueMax, allowed.NonNegative(), tightest, w.Queues[tightest].Shares[n.label].Used
		return v
	}
	if w.calculator.Fits(n.size, free) {
		_, free = w.nodeFor(n.label, n.size, free)
	}
	if v.room = free.NonNegative(); !w.calculator.Fits(n.size, v.room) {
		v.blocker = report.NoRoom
	}
	return v
}

// spellOut makes an obstacle a decision about no app yet.
func (w *world) spellOut(o *obstacle) *report.Decision {
	d := &report.Decision{
		Reason: reason.TestbedNextStep, Queue: w.Queues[o.leaf].Path, Partition: w.Partitions[o.label].Name, Measure: o.measure,
		Operands: []report.Operand{operand.Amount("need", o.size), operand.Amount("room", o.room)},
		Settings: []*report.Setting{w.Queues[o.leaf].Shares[o.label].CapacitySetting},
	}
	switch o.blocker {
	case report.NoRoom:
		d.Reason = reason.TestbedNoRoom
	case report.QueueMax:
		share := &w.Queues[o.limited].Shares[o.label]
		d.Reason, d.Settings[0] = reason.TestbedQueueMax, share.MaxSetting
		d.Operands = append(d.Operands,
			operand.Text("limited", w.nameOf(o.limited, o.label)), operand.Amount("max", share.Max), operand.Amount("used", o.used))
	default:
	}
	return d
}

// explain keeps an app's standing decision in *kept, and leaves the one that is there if it still holds.
func (o *obstacle) explain(a *app, kept **report.Decision) {
	now, last := o.decision, *kept
	if last == nil || last.Reason != now.Reason || last.Partition != now.Partition || last.Measure != now.Measure ||
		!slices.Equal(last.Operands, now.Operands) {
		*kept = new(*now)
		(*kept).App = a.Name
	}
}

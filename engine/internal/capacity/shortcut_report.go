package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Most of a step's report is the same as in the step before, and is not worked out again.

// reporterShortcuts is what the shortcuts keep for the reporter.
type reporterShortcuts struct {
	reportedAt changeCount
	// wasBrief says that the last step left its decisions out.
	wasBrief bool
}

// measuredRoom is a partition's room, and when that was measured.
type measuredRoom struct {
	room
	at changeCount
}

func (r *reporter) stepWillBeReported() {
	for _, q := range r.queues() {
		q.catchUpOnRefusals()
	}
}

func (r *reporter) stepReported() {
	r.reportedAt = r.changes
	r.wasBrief = r.env.Brief
}

// mayReuse reports whether what the last step said is enough for this one, where nothing has changed.
func (r *reporter) mayReuse() bool { return !r.env.NoShortcuts && (r.env.Brief || !r.wasBrief) }

// entry returns the queue's last entry, with the policy's new figures, if the queue has not changed since.
func (r *reporter) entry(q *queue, p int, figures report.Preemption) *report.Queue {
	share := &q.shares[p]
	last := share.reported.entry
	leafUnchanged := q.Leaf && share.reportedAt == q.changes
	unchanged := r.reportedAt == r.changes || leafUnchanged
	switch {
	case last == nil || !unchanged || !r.mayReuse():
		if q.Leaf {
			share.reportedAt = q.changes
		}
		r.updateEntry(q, p, figures)
	case *last.Preemption != figures:
		changed := *last
		sim.Reuse(&changed.Preemption, figures)
		share.reported.entry = &changed
	}
	return share.reported.entry
}

// updateWait explains an app's wait again if the reason could be another.
func (r *reporter) updateWait(a *app) {
	if r.reportedAt != r.changes || a.waitsOnTime() || !r.mayReuse() {
		r.explainWait(a)
	}
}

// waitsOnTime reports whether the reason for an app's wait can change although nothing else has. A wait for a heartbeat
// can end or name a later one, and room that was just freed has been offered by the next step.
func (a *app) waitsOnTime() bool {
	if a.BlockedBy == report.Heartbeat {
		return true
	}
	return a.waiting != nil && (a.waiting.Reason == reason.RoomJustFreed || a.waiting.Reason == amRoomJustFreed)
}

var amRoomJustFreed = reason.ForAM(reason.RoomJustFreed)

// roomIn measures a partition's room once for all the apps that wait.
func (r *reporter) roomIn(p int) *room {
	last := &r.partitions[p].lastRoom
	if last.at != r.changes || r.env.NoShortcuts {
		r.measureRoom(p, &last.room)
		last.at = r.changes
	}
	return &last.room
}

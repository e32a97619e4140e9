package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Most of a step's report is the same as in the step before, and is not worked out again.

// reporterShortcuts is what the shortcuts keep for the reporter.
type reporterShortcuts struct{ reportedAt changeCount }

// measuredRoom is a partition's room, and when that was measured.
type measuredRoom struct {
	room
	at changeCount
}

func (r *reporter) stepReported() { r.reportedAt = r.changes }

// entry returns the queue's last entry, with the policy's new figures, if the queue has not changed since.
func (r *reporter) entry(q *queue, p int, figures report.Preemption) *report.Queue {
	share := &q.shares[p]
	last := share.reported.entry
	leafUnchanged := q.Leaf && share.reportedAt == q.changes
	unchanged := r.reportedAt == r.changes || leafUnchanged
	switch {
	case last == nil || !unchanged || r.env.NoShortcuts:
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
	// A wait for a heartbeat can end, or name a later one, although nothing else has changed.
	if r.reportedAt != r.changes || a.BlockedBy == report.Heartbeat || r.env.NoShortcuts {
		r.explainWait(a)
	}
}

// roomIn measures a partition's room once for all the apps that wait.
func (r *reporter) roomIn(p int) *room {
	last := &r.partitions[p].lastRoom
	if last.at != r.changes || r.env.NoShortcuts {
		r.measureRoom(p, &last.room)
		last.at = r.changes
	}
	return &last.room
}

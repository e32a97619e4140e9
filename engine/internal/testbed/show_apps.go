package testbed

import (
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// showApps brings the apps' entries and decisions up to date.
func (w *world) showApps(free []resource.Amount) {
	w.forEachChangedApp(free, func(a *app) {
		entry := w.describe(a)
		if len(a.asks) == 0 {
			w.waits[a.ID] = nil
		} else {
			o := w.obstacleTo(a, free)
			entry.BlockedBy = o.blocker
			w.noteWait(a, o)
		}
		sim.Reuse(&w.shownApps[a.ID], entry)
	})
}

func (w *world) describe(a *app) report.App {
	entry := report.App{
		Name: a.Name, Queue: w.Queues[a.leaf].Path, Priority: a.Priority, State: report.Running,
		Marked: a.marked, Killed: a.killed, ReservationsDropped: a.dropped, LostMs: a.lostMs,
	}
	if w.env.Scenario.Source == scenario.Mock {
		entry.User = a.User
	}
	for i := range a.Runs {
		run := &a.Runs[i]
		if run.Reserved {
			entry.Reservations += run.Count
			continue
		}
		entry.Containers += run.Count
		entry.Used = entry.Used.Add(run.Size.Times(run.Count))
		entry.AMRunning = entry.AMRunning || run.AM
	}
	for _, mark := range w.policy.Marks(a.ID) {
		if run := &a.Runs[a.runWith(mark.FirstID)]; !run.Reserved {
			entry.Doomed += mark.Count
			entry.AMDoomed = entry.AMDoomed || run.AM
		}
	}
	for _, k := range a.asks {
		entry.Waiting += k.count
		entry.Pending = entry.Pending.Add(k.size.Times(k.count))
	}
	waitsForAM := a.hasAM && !entry.AMRunning && entry.Waiting > 0
	if waitsForAM {
		entry.State = report.Accepted
	}
	entry.Next = w.nextRequest(a, waitsForAM)
	return entry
}

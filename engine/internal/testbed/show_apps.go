package testbed

import (
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// shownApps is the apps as last reported. A step visits only those that are stale.
type shownApps struct {
	// Both are by ID; an app that waits for nothing has no decision.
	entries []*report.App
	waits   []*report.Decision
	stale   []*app
}

func (s *shownApps) outdate(a *app) {
	if !a.isStale {
		a.isStale, s.stale = true, append(s.stale, a)
	}
}

// showApps brings the apps' entries and decisions up to date.
func (w *world) showApps(free []resource.Amount) {
	w.reviewObstacles(free)
	stale := w.stale
	w.stale = stale[:0]
	for _, a := range stale {
		entry := w.describe(a)
		if len(a.asks) == 0 {
			w.waits[a.ID] = nil
		} else {
			o := w.obstacleTo(a, free)
			entry.BlockedBy = o.blocker
			o.explain(a, &w.waits[a.ID])
		}
		sim.Reuse(&w.entries[a.ID], entry)
		// Marks lapse without any action.
		if a.isStale = false; entry.Doomed > 0 {
			w.outdate(a)
		}
	}
}

// decisions lists what was given out, why apps wait, the queues' bounds, and what the policy decided.
func (w *world) decisions(given, policy []*report.Decision) []*report.Decision {
	all := append(make([]*report.Decision, 0, len(given)+len(w.waits)+len(w.bounds)+len(policy)), given...)
	for _, d := range w.waits {
		if d != nil {
			all = append(all, d)
		}
	}
	return append(append(all, w.bounds...), policy...)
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
		if run := &a.Runs[i]; run.Reserved {
			entry.Reservations += run.Count
		} else {
			entry.Containers, entry.Used = entry.Containers+run.Count, entry.Used.Add(run.Size.Times(run.Count))
			entry.AMRunning = entry.AMRunning || run.AM
		}
	}
	for _, mark := range w.policy.Marks(a.ID) {
		if run := &a.Runs[a.runWith(mark.FirstID)]; !run.Reserved {
			entry.Doomed, entry.AMDoomed = entry.Doomed+mark.Count, entry.AMDoomed || run.AM
		}
	}
	for _, k := range a.asks {
		entry.Waiting, entry.Pending = entry.Waiting+k.count, entry.Pending.Add(k.size.Times(k.count))
	}
	if a.hasAM && !entry.AMRunning && entry.Waiting > 0 {
		entry.State = report.Accepted
	}
	return entry
}

package testbed

import (
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/scenario"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// shownQueue is a queue's last entry in the report and its parts, which the next step shares if it can.
type shownQueue struct {
	entry   *report.Queue
	sums    queueSums
	figures *report.Preemption
	amLimit *resource.Amount
	users   *report.Capacity
}

type queueSums struct{ used, pending, reserved, amUsed resource.Amount }

func (w *world) showCluster() report.Cluster {
	c := report.Cluster{Total: w.Cluster, CountsVCores: w.calculator == calc.Dominant}
	for partition := range w.Partitions {
		c.Used, c.AMUsed = c.Used.Add(w.Queues[0].Shares[partition].Used), c.AMUsed.Add(w.queues[0].amUsed[partition])
	}
	return c
}

func (w *world) showQueues(figures [][]report.Preemption) []*report.Queue {
	entries := make([]*report.Queue, 0, len(w.Queues)*len(w.Partitions))
	for partition := range w.Partitions {
		for i := range w.Queues {
			entries = append(entries, w.showQueue(i, partition, &figures[partition][i]))
		}
	}
	return entries
}

func (w *world) showQueue(i, partition int, figures *report.Preemption) *report.Queue {
	q, shown := &w.Queues[i], &w.queues[i].shown[partition]
	share, amUsed, before := &q.Shares[partition], w.queues[i].amUsed[partition], *shown
	shown.sums = queueSums{share.Used, share.Pending, share.Reserved, amUsed}
	sim.Reuse(&shown.figures, *figures)
	if q.Leaf {
		sim.Reuse(&shown.amLimit, calc.Scale(share.Guaranteed, float64(q.AMPercent)))
		if users := w.showUsers(i, partition); users != nil && (shown.users == nil || !slices.Equal(users, shown.users.Users)) {
			shown.users = &report.Capacity{Users: users}
		}
	}
	if *shown != before {
		shown.entry = &report.Queue{
			Path: q.Path, Partition: w.Partitions[partition].Name, Leaf: q.Leaf,
			Used: share.Used, Pending: share.Pending, Reserved: share.Reserved, AMUsed: amUsed, AMLimit: shown.amLimit,
			Max:        w.maxOf(i, partition).MinEach(w.Partitions[partition].Total),
			Preemption: shown.figures, Capacity: shown.users,
		}
	}
	return shown.entry
}

func (w *world) showUsers(leaf, partition int) (users []report.User) {
	if !w.namesUsers {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(w.queues[leaf].users)) {
		used, limit := w.User(leaf, partition, name)
		users = append(users, report.User{Name: name, Used: used, Limit: limit})
	}
	return users
}

// showNodes lists a mock's nodes, unless there is only one.
func (w *world) showNodes() (entries []*report.Node) {
	if len(w.nodes) < 2 {
		return nil
	}
	for i := range w.nodes {
		n, listed := &w.nodes[i], &w.Nodes[i]
		entry := report.Node{Name: listed.Name, Label: w.Partitions[listed.Partition].Name, Total: n.total, Used: n.total.Sub(listed.Free)}
		if n.holder != nil {
			entry.ReservedFor = n.holder.Name
		}
		entries = append(entries, sim.Reuse(&n.shown, entry))
	}
	return entries
}

// showApps lists the apps, and a decision for each that waits.
func (w *world) showApps(free []resource.Amount) (entries []*report.App, waits []*report.Decision) {
	entries, waits = make([]*report.App, len(w.apps)), make([]*report.Decision, 0, len(w.apps))
	obstacle := obstacle{leaf: -1}
	for i, a := range w.apps {
		var blocker report.Blocker
		if len(a.asks) > 0 {
			if k := &a.asks[0]; obstacle.leaf != a.leaf || obstacle.label != k.label || obstacle.size != k.size {
				obstacle = w.obstacleTo(a.leaf, k, free[k.label])
			}
			blocker, waits = obstacle.blocker, append(waits, obstacle.decisionFor(a))
		}
		// Marks lapse without any action.
		if a.changed || a.shown.Doomed > 0 || a.shown.BlockedBy != blocker {
			entry := w.describe(a)
			entry.BlockedBy, a.changed = blocker, false
			sim.Reuse(&a.shown, entry)
		}
		entries[i] = a.shown
	}
	return entries, waits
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

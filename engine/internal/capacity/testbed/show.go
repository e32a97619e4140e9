package testbed

import (
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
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
	for _, share := range w.Queues[0].Shares {
		c.Used = c.Used.Add(share.Used)
	}
	for _, a := range w.apps {
		for i := range a.Usage {
			c.AMUsed = c.AMUsed.Add(a.Usage[i].AMUsed)
		}
	}
	return c
}

func (w *world) showQueues(figures [][]report.Preemption) []*report.Queue {
	entries := make([]*report.Queue, 0, len(w.Queues)*len(w.Partitions))
	amUsed := make([]resource.Amount, len(w.Queues))
	for partition := range w.Partitions {
		clear(amUsed)
		for _, a := range w.apps {
			amUsed[a.leaf] = amUsed[a.leaf].Add(a.Usage[partition].AMUsed)
		}
		for i := len(w.Queues) - 1; i > 0; i-- {
			amUsed[w.Queues[i].Parent] = amUsed[w.Queues[i].Parent].Add(amUsed[i])
		}
		for i := range w.Queues {
			entries = append(entries, w.showQueue(i, partition, &figures[partition][i], amUsed[i]))
		}
	}
	return entries
}

func (w *world) showQueue(i, partition int, figures *report.Preemption, amUsed resource.Amount) *report.Queue {
	q, shown := &w.Queues[i], &w.queues[i].shown[partition]
	share, before := &q.Shares[partition], *shown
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
	entries = make([]*report.App, len(w.apps))
	for i, a := range w.apps {
		entry := w.describe(a)
		if len(a.asks) > 0 {
			entry.BlockedBy = w.explainWait(a, free)
			waits = append(waits, a.waits)
		}
		entries[i] = sim.Reuse(&a.shown, entry)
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

// explainWait sets an app's standing decision from its first ask. An app whose room is merely still to be given out
// is blocked by nothing.
func (w *world) explainWait(a *app, free []resource.Amount) report.Blocker {
	k := a.asks[0]
	reason, blocker, cause := "testbed-next-step", report.Blocker(""), w.Queues[a.leaf].Shares[k.label].CapacitySetting
	allowed, tightest := w.underMax(a.leaf, k.label, k.size)
	operands := append(make([]report.Operand, 0, 5), operand.Amount("need", k.size))
	if !w.calculator.Fits(k.size, allowed) {
		share := &w.Queues[tightest].Shares[k.label]
		reason, blocker, cause = "testbed-queue-max", report.QueueMax, share.MaxSetting
		operands = append(operands, operand.Amount("room", allowed.NonNegative()), operand.Text("limited", w.nameOf(tightest, k.label)),
			operand.Amount("max", share.Max), operand.Amount("used", share.Used))
	} else {
		room := free[k.label]
		if w.calculator.Fits(k.size, room) {
			_, room = w.nodeFor(k.label, k.size, room)
		}
		if room = room.NonNegative(); !w.calculator.Fits(k.size, room) {
			reason, blocker = "testbed-no-room", report.NoRoom
		}
		operands = append(operands, operand.Amount("room", room))
	}
	measure := operand.Fitting(w.calculator)
	if d := a.waits; d == nil || d.Reason != reason || d.Settings[0] != cause || d.Measure != measure || !slices.Equal(d.Operands, operands) {
		a.waits = &report.Decision{
			Reason: reason, Queue: w.Queues[a.leaf].Path, Partition: w.Partitions[k.label].Name, App: a.Name,
			Measure: measure, Operands: slices.Clone(operands), Settings: []*report.Setting{cause},
		}
	}
	return blocker
}

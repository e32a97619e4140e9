package testbed

import (
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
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
	c := report.Cluster{Total: w.Cluster, CountsVCores: w.calculator.IsDominant()}
	for partition := range w.Partitions {
		c.Used = c.Used.Add(w.Queues[0].Shares[partition].Used)
		c.AMUsed = c.AMUsed.Add(w.queues[0].amUsed[partition])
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
	q := &w.Queues[i]
	share := &q.Shares[partition]
	amUsed := w.queues[i].amUsed[partition]
	shown := &w.queues[i].shown[partition]
	before := *shown
	shown.sums = queueSums{share.Used, share.Pending, share.Reserved, amUsed}
	sim.Reuse(&shown.figures, *figures)
	if q.Leaf {
		sim.Reuse(&shown.amLimit, calc.Scale(share.Guaranteed, float64(q.AMPercent)))
		users := w.showUsers(i, partition)
		sameUsers := shown.users != nil && slices.Equal(users, shown.users.Users)
		if users != nil && !sameUsers {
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
	if !w.hasNodes() {
		return nil
	}
	haveContents := w.hasSizedNodes()
	for i := range w.nodes {
		n := &w.nodes[i]
		listed := &w.Nodes[i]
		entry := report.Node{
			Name: listed.Name, Label: w.Partitions[listed.Partition].Name,
			Total: n.total, Used: n.total.Sub(listed.Free),
		}
		if n.reservedFor != nil {
			entry.ReservedFor = n.reservedFor.Name
		}
		if haveContents {
			entry.Contents = w.contents[i]
		}
		entries = append(entries, sim.Reuse(&n.shown, entry))
	}
	return entries
}

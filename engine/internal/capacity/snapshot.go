package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// takeSnapshot describes the cluster to the preemption policy.
func (m *monitor) takeSnapshot() {
	shot := &m.snapshot
	shot.NowMs = m.cluster.NowMs
	shot.Cluster = m.total
	shot.Workload = m
	shot.Labels = m.labelNames(shot.Labels[:0])

	shot.Partitions = shot.Partitions[:0]
	for _, p := range m.partitions {
		if p.everHasNodes {
			shot.Partitions = append(shot.Partitions, preempt.Partition{Name: p.name, Total: p.total, Exclusive: !p.nonExclusive})
		}
	}

	if m.policy.Enabled() {
		m.describeNodesIfNeeded()
	}

	queues := m.queues()
	shot.Queues = slices.Grow(shot.Queues[:0], len(queues))[:len(queues)]
	for i, q := range queues {
		q.snapshotIndex = i
		m.describeQueue(q, &shot.Queues[i])
	}
}

func (m *monitor) describeNodes() {
	m.env.Budget.Spend(len(m.cluster.Nodes) / 4)
	shot := &m.snapshot
	shot.Nodes = shot.Nodes[:0]
	for i, joined := range m.cluster.Nodes {
		n := m.nodes[joined.Index]
		n.snapshotIndex = i
		shot.Nodes = append(shot.Nodes,
			preempt.Node{Name: n.Name, Partition: n.partition, Free: n.Free(), Reserved: n.reservation != nil})
	}
}

// labelNames lists the labels as the label manager does, from a copy of its table that has lost the default partition.
// Hadoop: getClusterNodeLabelNames.
func (m *monitor) labelNames(names []string) []string {
	for _, p := range m.partitions {
		names = append(names, p.name)
	}
	hashorder.SortCopy(names, func(name string) string { return name })
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (m *monitor) describeQueue(q *queue, to *preempt.Queue) {
	*to = preempt.Queue{Path: q.Path, Parent: -1, Leaf: q.Leaf, Trips: m.breaksPolicy(q), Flags: q.flags, Shares: to.Shares[:0]}
	if q.parent != nil {
		to.Parent = q.parent.snapshotIndex
		if q.parent.Ordering == config.PriorityUtilization {
			to.Priority = q.Priority
		}
	}
	if q.Leaf {
		percent := q.shares[0].amPercent()
		to.Fair = q.Ordering == config.Fair
		to.MinAllocation = m.minimum
		to.UserLimitSetting = q.MinUserPercent.Setting
		to.AMBase = q.shares[0].guaranteed
		to.AMPercent = percent.N
		to.AMPercentSetting = percent.Setting
	}
	for p := range m.snapshot.Partitions {
		share := &q.shares[p]
		described := preempt.Share{
			Guaranteed: share.guaranteed, Max: share.max, AbsCapacity: share.absolute, AbsMaxCapacity: share.absoluteMax,
			Used: share.used, Reserved: share.reserved, AllPending: share.pending, UsedCapacity: share.usedCapacity,
		}
		if share.written != nil {
			described.CapacitySetting = share.written.CapacitySetting
			described.MaxSetting = share.written.MaxSetting
		}
		if q.Leaf && m.policy.Enabled() {
			described.Pending, described.PendingLessReserved = m.limits.pendingWithin(q, p)
		}
		to.Shares = append(to.Shares, described)
	}
}

// Apps implements preempt.Workload. The policy asks only for the leaves that it looks into.
func (m *monitor) Apps(index int) []preempt.App {
	q := m.queues()[index]
	// The policy ranks apps that are not activated by the leaf's order too.
	ranked := slices.Concat(q.active, q.inactive)
	slices.SortFunc(ranked, q.appOrder())
	apps := make([]preempt.App, 0, len(ranked))
	for rank, a := range slices.Backward(ranked) {
		m.describeApp(a, rank)
		apps = append(apps, a.described)
	}
	return apps
}

func (m *monitor) describeApp(a *app, rank int) {
	m.env.Budget.Spend(1 + len(a.Runs) + len(a.reserved))
	to := &a.described
	*to = preempt.App{
		ID: a.id, Name: a.Name, User: a.User, Priority: a.Priority, FairRank: rank,
		Inactive: a.stage != active, AMWaiting: a.State != report.Running,
		Usage: to.Usage[:0], Runs: m.appendContainers(to.Runs[:0], a),
	}
	for p := range m.snapshot.Partitions {
		usage := preempt.Usage{Used: a.usage[p].used, Pending: a.pendingIn(p)}
		if p == a.amPartition {
			usage.AMUsed = a.amSize
		}
		to.Usage = append(to.Usage, usage)
	}
}

// appendContainers lists an app's containers and reservations in the order of their ids.
func (m *monitor) appendContainers(runs []preempt.Run, a *app) []preempt.Run {
	for _, run := range a.Runs {
		runs = append(runs, preempt.Run{
			FirstID: run.FirstID, Count: run.Count, Size: run.Group.Size, Priority: run.Group.Rank,
			Node: m.nodes[run.Node.Index].snapshotIndex, Label: a.askOf(run.Group).partition,
			CreatedMs: run.StartMs, AM: run.Group.IsAM(),
		})
	}
	if len(a.reserved) == 0 {
		return runs
	}
	for i := range a.asks {
		request := &a.asks[i]
		label := 0
		if m.has.ReservationsKeepLabel.On {
			label = request.partition
		}
		for _, r := range request.reservations {
			runs = append(runs, preempt.Run{
				FirstID: r.id, Count: 1, Size: request.group.Size, Priority: request.group.Rank,
				Node: r.node.snapshotIndex, Label: label,
				CreatedMs: r.createdMs, Reserved: true, Moved: r.moved,
			})
		}
	}
	slices.SortFunc(runs, func(x, y preempt.Run) int { return cmp.Compare(x.FirstID, y.FirstID) })
	return runs
}

// User implements preempt.Workload.
func (m *monitor) User(index, p int, name string) (used, limit resource.Amount) {
	q := m.queues()[index]
	u := q.user(name)
	return u.usage[p].used, m.limits.of(q, u, p, forPreemption)
}

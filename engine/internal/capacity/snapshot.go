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

// snapshot describes the cluster to the preemption policy, in the memory of the last one.
func (s *Scheduler) snapshot() *preempt.Snapshot {
	shot := &s.shot
	shot.NowMs, shot.Cluster, shot.Workload = s.cluster.NowMs, s.total, workload{s}
	shot.Partitions, shot.Nodes = shot.Partitions[:0], shot.Nodes[:0]
	shot.Labels = s.labelNames(shot.Labels[:0])
	for _, p := range s.partitions {
		if p.manned {
			shot.Partitions = append(shot.Partitions, preempt.Partition{Name: p.name, Total: p.total, Exclusive: !p.shared})
		}
	}
	if s.policy.Enabled() {
		for i, joined := range s.cluster.Nodes {
			n := s.nodes[joined.Index]
			n.place = i
			shot.Nodes = append(shot.Nodes, preempt.Node{Name: n.Name, Partition: n.partition, Free: n.Free(), Reserved: n.reservation != nil})
		}
	}
	queues := s.queues()
	shot.Queues = slices.Grow(shot.Queues[:0], len(queues))[:len(queues)]
	for i, q := range queues {
		q.index = i
		s.describe(q, &shot.Queues[i], len(shot.Partitions))
	}
	return shot
}

// labelNames lists the labels as the label manager does, from a copy of its table that has lost the default partition.
// Hadoop: getClusterNodeLabelNames.
func (s *Scheduler) labelNames(names []string) []string {
	for _, p := range s.partitions {
		names = append(names, p.name)
	}
	hashorder.SortCopy(names, func(name string) string { return name })
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (s *Scheduler) describe(q *queue, to *preempt.Queue, partitions int) {
	*to = preempt.Queue{Path: q.Path, Parent: -1, Leaf: q.Leaf, Trips: q.tripsPolicy(), Flags: q.flags, Shares: to.Shares[:0]}
	if q.parent != nil {
		if to.Parent = q.parent.index; q.parent.Ordering == config.PriorityUtilization {
			to.Priority = q.Priority
		}
	}
	if q.Leaf {
		percent := q.shares[0].amPercent()
		to.Fair, to.MinAllocation, to.UserLimitSetting = q.Ordering == config.Fair, s.minimum, q.MinUserPercent.Setting
		to.AMBase, to.AMPercent, to.AMPercentSetting = q.shares[0].guaranteed, percent.N, percent.Setting
	}
	for p := range partitions {
		sh := &q.shares[p]
		share := preempt.Share{
			Guaranteed: sh.guaranteed, Max: sh.max, AbsCapacity: sh.absolute, AbsMaxCapacity: sh.absoluteMax,
			Used: sh.used, Reserved: sh.reserved, UsedCapacity: sh.usedCapacity,
		}
		if sh.written != nil {
			share.CapacitySetting, share.MaxSetting = sh.written.CapacitySetting, sh.written.MaxSetting
		}
		if q.Leaf && s.policy.Enabled() {
			share.Pending, share.PendingLessReserved = s.pendingWithinUserLimits(q, p)
		}
		to.Shares = append(to.Shares, share)
	}
}

func (a *app) pendingIn(p int) (pending resource.Amount) {
	for i := range a.asks {
		if k := &a.asks[i]; k.partition == p {
			pending = pending.Add(k.group.Size.Times(k.count))
		}
	}
	return pending
}

// pendingWithinUserLimits is what a leaf's active apps ask for, cut to each user's headroom.
// Hadoop: getTotalPendingResourcesConsideringUserLimit.
func (s *Scheduler) pendingWithinUserLimits(q *queue, p int) (all, lessReserved resource.Amount) {
	s.env.Budget.Spend(len(q.active))
	for _, a := range q.active {
		if a.owner() == nil {
			q.user(a.User)
		}
	}
	if len(q.active) > 0 {
		s.baseLimit(q, p, forAsking)
	}
	for _, a := range q.asking {
		u := a.owner()
		u.headroom[0] = s.limitOf(q, u, p, forAsking).Sub(u.usage[p].used).NonNegative()
		u.headroom[1] = u.headroom[0]
	}
	for _, a := range q.asking {
		u, pending := a.owner(), a.pendingIn(p)
		part, netPart := u.headroom[0].MinEach(pending), u.headroom[1].MinEach(pending.Sub(a.usage[p].reserved).NonNegative())
		u.headroom = [2]resource.Amount{u.headroom[0].Sub(part), u.headroom[1].Sub(netPart)}
		all, lessReserved = all.Add(part), lessReserved.Add(netPart)
	}
	return all, lessReserved
}

// workload gives the policy the apps and users of the leaves that it looks into.
type workload struct{ *Scheduler }

func (w workload) Apps(index int) []preempt.App {
	q := w.queues()[index]
	// The policy ranks apps that are not activated by the leaf's order too.
	ranked := slices.Concat(q.active, q.inactive)
	slices.SortFunc(ranked, q.appOrder())
	apps := make([]preempt.App, 0, len(ranked))
	for rank, a := range slices.Backward(ranked) {
		apps = append(apps, w.describeApp(a, rank))
	}
	return apps
}

func (w workload) describeApp(a *app, rank int) preempt.App {
	w.env.Budget.Spend(1 + len(a.Runs) + len(a.reserved))
	to := preempt.App{
		ID: a.id, Name: a.Name, User: a.User, Priority: a.Priority, Inactive: a.stage != active, AMWaiting: a.State != report.Running, FairRank: rank,
		Usage: a.described.Usage[:0], Runs: a.described.Runs[:0],
	}
	for p := range w.shot.Partitions {
		if to.Usage = append(to.Usage, preempt.Usage{Used: a.usage[p].used, Pending: a.pendingIn(p)}); p == a.amPartition {
			to.Usage[p].AMUsed = a.amSize
		}
	}
	for _, run := range a.Runs {
		to.Runs = append(to.Runs, preempt.Run{
			FirstID: run.FirstID, Count: run.Count, Size: run.Group.Size, Priority: run.Group.Rank,
			Node: w.nodes[run.Node.Index].place, Label: a.askOf(run.Group).partition, CreatedMs: run.StartMs, AM: run.Group.IsAM(),
		})
	}
	for i := range a.asks {
		k := &a.asks[i]
		for _, r := range k.reservations {
			to.Runs = append(to.Runs, preempt.Run{
				FirstID: r.id, Count: 1, Size: k.group.Size, Priority: k.group.Rank,
				Node: r.node.place, Label: k.partition, CreatedMs: r.createdMs, Reserved: true, Moved: r.moved,
			})
		}
	}
	if len(a.reserved) > 0 {
		slices.SortFunc(to.Runs, func(x, y preempt.Run) int { return cmp.Compare(x.FirstID, y.FirstID) })
	}
	a.described = to
	return to
}

func (w workload) User(index, p int, name string) (used, limit resource.Amount) {
	q := w.queues()[index]
	u := q.user(name)
	return u.usage[p].used, w.limitOf(q, u, p, forPreemption)
}

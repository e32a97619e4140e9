package testbed

import (
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/testbed/mock"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// readMock builds the cluster that the four strings describe.
func (w *world) readMock() {
	text := w.env.Scenario.Mock
	further := scenario.FigureKinds(w.env.Conf.Site(setting.ResourceTypes).Value)
	m, fault := mock.Parse(text.Labels.Value, text.Nodes.Value, text.Queues.Value, text.Apps.Value, further...)
	if fault != nil {
		w.env.Problems.Refuse(w.locate(fault.Place), "%s", fault.Message)
		return
	}
	if m.HasFurther && !w.env.Conf.Types().IsListed {
		w.env.Conf = w.env.Conf.Counting(further)
		w.policy.Configure()
		w.calculator = w.policy.Calculator()
	}
	w.reservedInUsed = true
	for _, label := range m.Labels {
		w.Cluster = w.Cluster.Add(label.Total)
		w.Labels = append(w.Labels, label.Name)
		w.Partitions = append(w.Partitions, preempt.Partition{Name: label.Name, Total: label.Total, Exclusive: label.Exclusive})
	}
	for _, n := range m.Nodes {
		w.Nodes = append(w.Nodes, preempt.Node{Name: n.Name, Partition: n.Label, Free: n.Total})
		w.nodes = append(w.nodes, node{total: n.Total})
	}
	for i := range m.Queues {
		w.addMockQueue(&m.Queues[i])
	}
	w.checkNamesDiffer()
	for i := range m.Apps {
		w.addMockApp(&m.Apps[i])
	}
	for i := range w.queues {
		for partition := range w.Partitions {
			at := w.queues[i].at
			w.checkShare(i, partition, places{guaranteed: at, used: at, reserved: at})
			if w.Queues[i].Leaf {
				w.reconcile(i, partition)
			}
		}
	}
}

func (w *world) locate(place mock.Place) report.Position {
	text := &w.env.Scenario.Mock
	switch place.Part {
	case mock.Labels:
		return text.Labels.Locate(place.Offset)
	case mock.Nodes:
		return text.Nodes.Locate(place.Offset)
	case mock.Queues:
		return text.Queues.Locate(place.Offset)
	}
	return text.Apps.Locate(place.Offset)
}

func (w *world) addMockQueue(q *mock.Queue) {
	at := w.locate(q.Place)
	shares := make([]preempt.Share, len(q.Shares))
	for i, s := range q.Shares {
		shares[i] = preempt.Share{
			Guaranteed: s.Guaranteed, Max: s.Max, Used: s.Used, Pending: s.Pending, Reserved: s.Reserved,
			CapacitySetting: w.asSetting("guaranteed", q.Path, s.Guaranteed, at),
			MaxSetting:      w.asSetting("max", q.Path, s.Max, at),
		}
	}
	w.addQueue(q.Path, q.Parent, at, shares)
	added := &w.queues[len(w.queues)-1]
	added.priority = q.Priority
	if q.Disabled != nil {
		added.disabled = &report.Setting{
			Key: setting.DisablePreemption.Name(q.Path), Queue: q.Path, Value: strconv.FormatBool(*q.Disabled),
			Origin: report.Written, At: at,
		}
	}
}

// addMockApp gives an app the user and priority of its last group, as Hadoop does. Its first container is its AM.
func (w *world) addMockApp(stated *mock.App) {
	last := stated.Groups[len(stated.Groups)-1]
	a := w.addApp(stated.Queue, "app"+strconv.Itoa(len(w.apps)+1), last.User, 1)
	a.Priority = last.Priority
	a.hasAM = true
	w.namesUsers = w.namesUsers || last.User != scenario.DefaultUser
	if w.usersPerQueue == 0 && stated.Percent > 0 {
		w.usersPerQueue = int64(100 / stated.Percent)
	}
	for _, g := range stated.Groups {
		if !w.fitsOneRun(g.Size, g.Repeat) {
			w.env.Problems.Refuse(w.locate(stated.Place),
				"%d containers of %s are more than one group may hold", g.Repeat, w.spell(g.Size))
			return
		}
		run := preempt.Run{
			Count: g.Repeat, Size: g.Size, Priority: g.Priority, Node: g.Node, Label: g.Label,
			CreatedMs: longAgo, Reserved: g.Reserved,
		}
		if len(a.Runs) == 0 && run.Count > 0 {
			w.addRunWithAM(a, run)
		} else {
			w.addRun(a, run)
		}
		a.Usage[g.Label].Pending = a.Usage[g.Label].Pending.Add(g.Pending)
		w.askFor(a, g.Label, g.Priority, g.Pending, g.Size)
	}
}

// reconcile compares a leaf's figures with its apps', and has its first app ask for what no app does.
func (w *world) reconcile(leaf, partition int) {
	q := &w.queues[leaf]
	share := &w.Queues[leaf].Shares[partition]
	var held, asked resource.Amount
	for _, a := range q.apps {
		held = held.Add(a.Usage[partition].Used)
		asked = asked.Add(a.Usage[partition].Pending)
	}
	if w.differ(held, share.Used) {
		w.env.Problems.Warn(report.Note, q.at, "%s's apps hold %s; the policy goes by the written %s",
			w.nameOf(leaf, partition), w.spell(held), w.spell(share.Used))
	}
	unclaimed := share.Pending.Sub(asked).NonNegative()
	if len(q.apps) == 0 {
		w.askFor(w.standInFor(leaf), partition, taskPriority, unclaimed, resource.Amount{})
		return
	}
	first := q.apps[0]
	var size resource.Amount
	if len(first.Runs) > 0 {
		size = first.Runs[len(first.Runs)-1].Size
	}
	w.askFor(first, partition, first.Priority, unclaimed, size)
}

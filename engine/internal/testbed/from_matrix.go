package testbed

import (
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// The request priorities of a matrix's containers.
const (
	amPriority   = 0
	taskPriority = 1
)

// readMatrix builds the cluster that Hadoop's test harness makes of a qData matrix: one node, as large as the leaves'
// guarantees together.
func (w *world) readMatrix() {
	columns := w.env.Scenario.Matrix
	for _, c := range columns {
		if c.Subqueues == 0 {
			w.Cluster = w.Cluster.Add(c.Abs.Amount)
		}
	}
	w.Partitions = []preempt.Partition{{Total: w.Cluster, Exclusive: true}}
	w.Nodes = []preempt.Node{{Name: "node1", Free: w.Cluster}}
	w.nodes = make([]node, 1)
	for i := range columns {
		w.addColumn(i, &columns[i])
	}
	for i := range columns {
		w.checkColumn(i, &columns[i])
	}
}

func (w *world) addColumn(i int, c *scenario.Column) {
	w.addQueue(c.Path, c.Parent, c.Abs.At, []preempt.Share{{
		Guaranteed: c.Abs.Amount, Max: c.MaxCap.Amount,
		Used: c.Used.Amount, Pending: c.Pending.Amount, Reserved: c.Reserved.Amount,
		CapacitySetting: w.asSetting(matrix.Abs.String(), c.Path, c.Abs.Amount, c.Abs.At),
		MaxSetting:      w.asSetting(matrix.MaxCap.String(), c.Path, c.MaxCap.Amount, c.MaxCap.At),
	}})
	if c.Subqueues > 0 {
		return
	}
	if c.Apps > 0 {
		w.addMatrixApps(i, c)
	} else {
		w.askFor(w.standInFor(i), 0, taskPriority, c.Pending.Amount, c.Granularity.Amount)
	}
}

func (w *world) checkColumn(i int, c *scenario.Column) {
	w.checkShare(i, 0, places{guaranteed: c.Abs.At, used: c.Used.At, reserved: c.Reserved.At})
	standInAsks := c.Subqueues == 0 && c.Apps == 0 && w.calculator.AnyPositive(c.Pending.Amount)
	if standInAsks && !w.calculator.AnyPositive(c.Granularity.Amount) {
		w.env.Problems.Warn(report.Surprise, c.Granularity.At,
			"%s has no granularity, so what it has pending comes in containers of the minimum allocation", c.Path)
	}
}

// addMatrixApps splits a leaf among its apps, rounding each one's part up to whole containers.
func (w *world) addMatrixApps(leaf int, c *scenario.Column) {
	size := c.Granularity.Amount
	perApp := func(total resource.Amount) resource.Amount { return w.calculator.DivideUp(total, int64(c.Apps)) }
	reserved, canReserve := w.containersToCover(perApp(c.Reserved.Amount), size)
	live, canRun := w.containersToCover(perApp(c.Used.Amount), size)
	if !canReserve || !canRun {
		w.env.Problems.Refuse(c.Granularity.At,
			"containers of %s cannot add up to what %s uses and reserves", w.spell(size), c.Path)
		return
	}
	ams := 0
	if w.env.Scenario.AMContainers {
		ams = min(live, 1)
	}
	var wholeLeaf app
	w.askFor(&wholeLeaf, 0, taskPriority, c.Pending.Amount, size)
	for i := range c.Apps {
		a := w.addApp(leaf, matrix.AppName(len(w.apps)), scenario.DefaultUser, 0)
		a.hasAM = w.env.Scenario.AMContainers
		a.Usage[0].Pending = perApp(c.Pending.Amount)
		w.addRun(a, preempt.Run{Count: reserved, Size: size, Priority: taskPriority, CreatedMs: longAgo, Reserved: true})
		w.addRun(a, preempt.Run{Count: ams, Size: size, Priority: amPriority, CreatedMs: longAgo, AM: true})
		w.addRun(a, preempt.Run{Count: live - ams, Size: size, Priority: taskPriority, CreatedMs: longAgo})
		// The pending containers are dealt out in turn, so that they add up to the written figure.
		for _, part := range wholeLeaf.asks {
			part.count = (part.count + c.Apps - 1 - i) / c.Apps
			if part.count > 0 {
				a.asks = append(a.asks, part)
			}
		}
	}
	if held := size.Times(live * c.Apps); w.differ(held, c.Used.Amount) {
		w.env.Problems.Warn(report.Note, c.Used.At,
			"%s's apps hold %s in whole containers; the policy goes by the written %s",
			c.Path, w.spell(held), w.spell(c.Used.Amount))
	}
}

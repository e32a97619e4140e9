package cluster

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// MakeStepWholeIfLast keeps a step from being brief if the run may settle in it, and so end. A scheduler calls it once
// the step's containers are placed.
func (c *Cluster) MakeStepWholeIfLast() {
	if c.env.Brief && c.env.Scenario.UntilMs == scenario.Never && c.Idle() {
		c.env.Brief = false
	}
}

// Step returns a step that holds the cluster's totals, its nodes and its submitted apps.
func (c *Cluster) Step() *report.Step {
	c.env.Budget.Spend(c.AppsPerStep())
	c.spendOnLists()
	step := &report.Step{
		TimeMs:  c.NowMs,
		Cluster: report.Cluster{Total: c.Total, Used: c.Used, AMUsed: c.AMUsed},
		Apps:    c.reportApps(),
	}
	if !c.env.Brief {
		c.env.Budget.Spend(len(c.Nodes))
		step.Nodes = c.reportNodes()
	}
	c.retireEnded()
	return step
}

// AppsPerStep is how many apps the report of a step looks at, for the budget.
func (c *Cluster) AppsPerStep() int {
	if c.env.Brief {
		return len(c.Present)
	}
	return len(c.entries)
}

// Reported returns the apps that the step has decisions on, in file order. A whole step says again why each rejected
// app was turned away.
func (c *Cluster) Reported() []*App {
	if c.env.Brief || len(c.rejected) == 0 {
		return c.Present
	}
	apps := slices.Concat(c.Present, c.rejected)
	slices.SortFunc(apps, inFileOrder)
	return apps
}

func inFileOrder(a, b *App) int { return a.Index - b.Index }

// reportApps lists the apps of a step.
func (c *Cluster) reportApps() []*report.App {
	present := make([]*report.App, len(c.Present))
	for i, app := range c.Present {
		present[i] = c.entry(app)
	}
	c.env.PresentApps = present
	if c.env.Brief {
		return present
	}
	all := make([]*report.App, 0, len(c.entries)-len(c.upcoming))
	for _, entry := range c.entries {
		if entry != nil {
			all = append(all, entry)
		}
	}
	return all
}

// retireEnded drops from Present the apps that have ended. Of a finished one, only its last entry is kept.
func (c *Cluster) retireEnded() {
	c.Present = slices.DeleteFunc(c.Present, func(app *App) bool {
		switch app.State {
		case report.Rejected:
			c.rejected = append(c.rejected, app)
		case report.Finished:
			c.Apps[app.Index] = nil
		}
		return app.ended()
	})
}

// reportNodes returns the last step's list if no node has changed.
func (c *Cluster) reportNodes() []*report.Node {
	same := func(n *Node, entry *report.Node) bool { return n.report() == entry }
	if !slices.EqualFunc(c.Nodes, c.nodeEntries, same) {
		c.nodeEntries = make([]*report.Node, len(c.Nodes))
		for i, n := range c.Nodes {
			c.nodeEntries[i] = n.report()
		}
	}
	return c.nodeEntries
}

// report returns the node's last entry if nothing in it has changed.
func (n *Node) report() *report.Node {
	if n.reported != nil && !n.runsChanged && n.reportedGroup == n.ReservedGroup {
		return n.reported
	}
	n.runsChanged = false
	n.reportedGroup = n.ReservedGroup
	n.reported = &report.Node{Name: n.Name, Label: n.Label, Total: n.Size, Used: n.Used, Contents: n.contents()}
	if n.ReservedFor != nil {
		n.reported.ReservedFor = n.ReservedFor.Name
	}
	return n.reported
}

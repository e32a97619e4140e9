package cluster

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Step returns a step that holds the cluster's totals, its nodes and its submitted apps.
func (c *Cluster) Step() *report.Step {
	c.env.Budget.Spend(c.AppsPerStep() + len(c.Nodes))
	return &report.Step{
		TimeMs:  c.NowMs,
		Cluster: report.Cluster{Total: c.Total, Used: c.Used, AMUsed: c.AMUsed},
		Apps:    c.reportApps(),
		Nodes:   c.reportNodes(),
	}
}

// AppsPerStep is how many apps the report of a step looks at, for the budget.
func (c *Cluster) AppsPerStep() int {
	if c.env.Watched {
		return len(c.Present)
	}
	return len(c.Apps)
}

// reportApps lists the apps of a step, and drops from Present those that later steps need not look at.
func (c *Cluster) reportApps() []*report.App {
	for _, app := range c.Present {
		sim.Reuse(&c.entries[app.Index], c.entry(app))
	}
	if c.env.Watched {
		listed := make([]*report.App, len(c.Present))
		for i, app := range c.Present {
			listed[i] = c.entries[app.Index]
		}
		c.Present = slices.DeleteFunc(c.Present, (*App).ended)
		return listed
	}

	listed := make([]*report.App, 0, len(c.Apps)-len(c.upcoming))
	for _, entry := range c.entries {
		if entry != nil {
			listed = append(listed, entry)
		}
	}
	c.Present = slices.DeleteFunc(c.Present, func(app *App) bool { return app.State == report.Finished })
	return listed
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
	if n.reported != nil && n.reportedUsed == n.Used && n.reportedFor == n.ReservedFor {
		return n.reported
	}
	n.reportedUsed = n.Used
	n.reportedFor = n.ReservedFor
	n.reported = &report.Node{Name: n.Name, Label: n.Label, Total: n.Size, Used: n.Used}
	if n.ReservedFor != nil {
		n.reported.ReservedFor = n.ReservedFor.Name
	}
	return n.reported
}

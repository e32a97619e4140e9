// Package cluster holds the nodes, apps and containers of a scenario with a scheduler's XML, and plays its
// timeline. It is the only code that starts and ends containers; a Scheduler decides which.
package cluster

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Scheduler hears of every change that it did not make itself, after the cluster's own figures are up to date.
type Scheduler interface {
	// Submit places an app: it sets Queue and each group's Size, and State to Accepted, Running or Rejected.
	Submit(app *App)
	// Released reports containers that ended, for whatever cause, the scheduler's own kills included.
	Released(run Run)
	// AttemptLost reports an app that is Accepted again because its AM was killed or lost with its node.
	AttemptLost(app *App)
	// Finished reports an app that ended; its containers are already released.
	Finished(app *App)
	// Reconfigure reports that the Env's Conf has changed, or the queue file if the event has one.
	Reconfigure(event *scenario.Event)
	NodeAdded(node *Node)
	// NodeRemoved reports a node that left; its containers are already released.
	NodeRemoved(node *Node)
}

// Cluster is the state that both schedulers share.
type Cluster struct {
	NowMs int64
	Pace  Pace
	// Nodes are those in the cluster now, in the order that they joined. Apps are all of them, in file order.
	Nodes []*Node
	Apps  []*App
	// Present are the apps that a step must look at, in file order: those submitted, until their finish is reported.
	Present []*App
	// Total counts every partition. Used counts live containers, not reservations.
	Total, Used, AMUsed resource.Amount

	env       *sim.Env
	scheduler Scheduler
	paced     Paced
	events    []scenario.Event
	joined    int
	// unplayedMs is the first time whose heartbeat is still to come.
	unplayedMs int64
	// recovered says that some app was running at 0 s.
	recovered bool
	// upcoming are the apps still to be submitted, the earliest first.
	upcoming []*App
	// entries holds each app as last reported, by index.
	entries     []*report.App
	nodeEntries []*report.Node
}

// Node is one NodeManager.
type Node struct {
	scenario.Node
	// Index is the node's place in the order of joining. It is never reused.
	Index int
	Used  resource.Amount
	// Runs are the node's containers, oldest first.
	Runs []*Run
	// ReservedFor is kept by the scheduler.
	ReservedFor *App

	// A copy of what can change in the reported entry spares each step a look at it.
	reported     *report.Node
	reportedUsed resource.Amount
	reportedFor  *App
}

// Free is the node's room.
func (n *Node) Free() resource.Amount { return n.Size.Sub(n.Used) }

// New returns an empty cluster. The first Advance adds the scenario's nodes.
func New(env *sim.Env, scheduler Scheduler) *Cluster {
	s := env.Scenario
	c := &Cluster{Pace: readPace(env), env: env, scheduler: scheduler, Apps: make([]*App, len(s.Apps))}
	c.events = append([]scenario.Event{{AddNodes: s.Nodes}}, s.Events...)
	for i := range s.Apps {
		c.Apps[i] = newApp(i, &s.Apps[i])
	}
	c.upcoming = slices.SortedStableFunc(slices.Values(c.Apps), func(a, b *App) int { return cmp.Compare(a.Spec.SubmitMs, b.Spec.SubmitMs) })
	c.entries = make([]*report.App, len(c.Apps))
	return c
}

// Step returns a step that holds the cluster's totals, its nodes and its submitted apps.
func (c *Cluster) Step() *report.Step {
	c.env.Budget.Spend(len(c.Apps) + len(c.Nodes))
	step := &report.Step{
		TimeMs:  c.NowMs,
		Cluster: report.Cluster{Total: c.Total, Used: c.Used, AMUsed: c.AMUsed},
		Apps:    make([]*report.App, 0, len(c.Apps)-len(c.upcoming)),
		Nodes:   c.reportNodes(),
	}
	c.Present = slices.DeleteFunc(c.Present, func(app *App) bool {
		sim.Reuse(&c.entries[app.Index], c.entry(app))
		return app.State == report.Finished
	})
	for _, entry := range c.entries {
		if entry != nil {
			step.Apps = append(step.Apps, entry)
		}
	}
	return step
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

func (n *Node) report() *report.Node {
	if n.reported == nil || n.reportedUsed != n.Used || n.reportedFor != n.ReservedFor {
		n.reported = &report.Node{Name: n.Name, Label: n.Label, Total: n.Size, Used: n.Used}
		if n.reportedUsed, n.reportedFor = n.Used, n.ReservedFor; n.ReservedFor != nil {
			n.reported.ReservedFor = n.ReservedFor.Name
		}
	}
	return n.reported
}

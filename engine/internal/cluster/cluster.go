// Package cluster holds the nodes, apps and containers of a scenario with a scheduler's XML, and plays its
// timeline. It is the only code that starts and ends containers; a Scheduler decides which.
package cluster

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Scheduler hears of every change that it did not make itself, after the cluster's own figures are up to date.
type Scheduler interface {
	// Submit places an app: it sets Queue and each group's Size, and State to Accepted, Running or Rejected.
	Submit(app *App)
	// Asked reports that an AM has raised what its groups want.
	Asked(app *App)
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
	// Nodes are those in the cluster now, in the order that they joined.
	Nodes []*Node
	// Apps are by their place in the file. A long run has many more than are alive at once, so an app is nil until it is
	// due, and again after the step in which it finishes.
	Apps []*App
	// Present are the apps that a step must look at, in file order: those submitted, until their end is reported.
	Present []*App
	// Total counts every partition. Used counts live containers, not reservations.
	Total, Used, AMUsed resource.Amount

	env       *sim.Env
	scheduler Scheduler
	// events are those still to come.
	events []scenario.Event
	census census
	// joined counts the nodes that have ever joined.
	joined int
	// unplayedMs is the first time whose heartbeat is still to come.
	unplayedMs int64
	// recovered says that some app was running at 0 s.
	recovered bool
	// upcoming are the apps still to be submitted, the earliest first.
	upcoming []arrival
	// rejected are the apps that have left Present for that cause.
	rejected []*App
	// longestWaitMs is the most that an app which gets on can take between two signs of that.
	longestWaitMs int64
	// entries holds each app as last reported, by index.
	entries     []*report.App
	nodeEntries []*report.Node
	recorder    record.Recorder
}

// arrival is an app that is still to be submitted, and when.
type arrival struct {
	index int
	dueMs int64
}

// Node is one NodeManager.
type Node struct {
	scenario.Node
	// Index is the node's place in the order of joining. It is never reused.
	Index int
	Used  resource.Amount
	// Runs are the node's containers, oldest first.
	Runs []*Run
	// ReservedFor and ReservedGroup are kept by the scheduler.
	ReservedFor   *App
	ReservedGroup *Group

	// reported is the node's last entry. The fields beside it tell whether it is out of date without reading it.
	reported      *report.Node
	reportedGroup *Group
	runsChanged   bool
}

// Free is the node's room.
func (n *Node) Free() resource.Amount { return n.Size.Sub(n.Used) }

// New returns an empty cluster. The first Advance adds the scenario's nodes.
func New(env *sim.Env, scheduler Scheduler) *Cluster {
	s := env.Scenario
	c := &Cluster{
		Pace:      readPace(env),
		Apps:      make([]*App, len(s.Apps)),
		env:       env,
		scheduler: scheduler,
		events:    append([]scenario.Event{{AddNodes: s.Nodes}}, s.Events...),
		entries:   make([]*report.App, len(s.Apps)),
	}
	for i := range s.Apps {
		if !s.Apps[i].IsLaunched {
			c.upcoming = append(c.upcoming, arrival{index: i, dueMs: s.Apps[i].SubmitMs})
		}
	}
	slices.SortStableFunc(c.upcoming, func(a, b arrival) int { return cmp.Compare(a.dueMs, b.dueMs) })
	c.foreseeWork()
	return c
}

// stopped reports whether the run was refused or has used up its budget.
func (c *Cluster) stopped() bool { return c.env.Problems.Err() != nil || c.env.Budget.Overdrawn() }

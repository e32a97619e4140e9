package cluster

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Recoverer is a Scheduler that takes over containers which already run at 0 s, as a restarted ResourceManager does.
type Recoverer interface {
	// Recover starts one container of a group on a node, whatever the queues' limits say.
	// It reports false if the node has no room for it or lacks its label.
	Recover(app *App, group *Group, node *Node) bool
}

type runningGroup struct {
	app   *App
	group *Group
}

// recoverRunning submits the apps that already run at 0 s, ahead of all others, and puts their containers on nodes.
func (c *Cluster) recoverRunning() {
	var masters, tasks []runningGroup
	for _, app := range c.Present {
		if !app.Spec.IsRunning() {
			continue
		}
		c.recovered = true
		c.submit(app)
		if app.AM != nil {
			masters = append(masters, runningGroup{app, app.AM})
		}
		for _, group := range app.Tasks {
			if group.Spec.Running {
				tasks = append(tasks, runningGroup{app, group})
			}
		}
	}
	// Small containers fill the gaps that large ones leave.
	slices.SortStableFunc(tasks, func(a, b runningGroup) int {
		return cmp.Compare(b.group.Size.Memory, a.group.Size.Memory)
	})
	next := 0
	for _, running := range slices.Concat(masters, tasks) {
		next = c.recoverGroup(running.app, running.group, next)
	}
}

// recoverGroup deals a group's containers to the nodes in turn, from the one at index next, and returns where it stopped.
func (c *Cluster) recoverGroup(app *App, group *Group, next int) int {
	scheduler, able := c.scheduler.(Recoverer)
	if !able || !slices.Contains(app.Requests(), group) {
		return next
	}
	c.ask(app)
	nodes := c.Nodes
	if name := group.Spec.Node; name != "" {
		nodes = c.nodeNamed(name)
	}
	refusalsInARow := 0
	for group.Wanted() > 0 && refusalsInARow < len(nodes) {
		if !c.env.Budget.Spend(1) {
			break
		}
		if scheduler.Recover(app, group, nodes[next%len(nodes)]) {
			refusalsInARow = 0
		} else {
			refusalsInARow++
		}
		next++
	}
	if group.Wanted() > 0 && !c.env.Scenario.Starter.Nodes {
		c.env.Problems.Warn(report.Surprise, group.Spec.At,
			"%s: there is no room at 0s for %s said to be running, so the app asks for them",
			app.Name, phrase.Plural(group.Wanted(), "container"))
	}
	c.ask(app)
	return next
}

func (c *Cluster) nodeNamed(name string) []*Node {
	c.env.Budget.Spend(len(c.Nodes) / 16)
	i := slices.IndexFunc(c.Nodes, func(n *Node) bool { return n.Name == name })
	if i < 0 {
		return nil
	}
	return c.Nodes[i : i+1]
}

package cluster

import (
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Advance moves to nowMs and applies what is due: events, then the ends of tasks, then each app's submission and
// finish in file order, then the finishes of launchers that those freed. It reports whether anything happened.
func (c *Cluster) Advance(nowMs int64) (changed bool) {
	c.NowMs = nowMs
	c.env.Budget.Spend(1)
	for len(c.events) > 0 && c.events[0].AtMs <= nowMs {
		c.apply(&c.events[0])
		changed = true
		if c.stopped() {
			return changed
		}
		c.events = c.events[1:]
	}
	c.admitDue()
	if nowMs == 0 {
		c.recoverRunning()
	}
	for _, app := range c.Present {
		if app.nextEndMs <= nowMs && c.endTasks(app) {
			c.planStages(app)
			changed = true
		}
		if app.nextStageMs <= nowMs {
			c.openStages(app)
			changed = true
		}
	}
	// One app's finish can let an earlier one finish, so the walk repeats until it changes nothing.
	for c.env.Budget.Spend(len(c.Present)) {
		if !c.submitAndFinish() {
			break
		}
		changed = true
	}
	return changed
}

// Idle reports whether the timeline has nothing left that would happen by itself.
func (c *Cluster) Idle() bool {
	if len(c.events) > 0 || len(c.upcoming) > 0 {
		return false
	}
	return !slices.ContainsFunc(c.Present, func(app *App) bool {
		return app.Active() && (app.nextDueMs(c.NowMs) != endless || c.finishDue(app))
	})
}

// nextDueMs is the time of the next thing that happens by itself.
func (c *Cluster) nextDueMs() int64 {
	dueMs := int64(endless)
	if len(c.events) > 0 {
		dueMs = c.events[0].AtMs
	}
	if len(c.upcoming) > 0 {
		dueMs = min(dueMs, c.upcoming[0].dueMs)
	}
	for _, app := range c.Present {
		if app.Active() {
			dueMs = min(dueMs, app.nextDueMs(c.NowMs))
		}
	}
	return dueMs
}

func (a *App) nextDueMs(nowMs int64) int64 {
	dueMs := min(a.nextEndMs, a.nextCallMs, a.nextStageMs)
	if a.Spec.FinishMs > nowMs {
		dueMs = min(dueMs, a.Spec.FinishMs)
	}
	return dueMs
}

// admitDue moves the apps that are due from upcoming to Present.
func (c *Cluster) admitDue() {
	due := sort.Search(len(c.upcoming), func(i int) bool { return c.upcoming[i].dueMs > c.NowMs })
	if due == 0 {
		return
	}
	for _, next := range c.upcoming[:due] {
		app := newApp(next.index, &c.env.Scenario.Apps[next.index])
		app.Times.SubmitMs = next.dueMs
		c.Apps[next.index] = app
		c.Present = append(c.Present, app)
	}
	c.upcoming = c.upcoming[due:]
	slices.SortFunc(c.Present, inFileOrder)
}

func (c *Cluster) submitAndFinish() (changed bool) {
	for _, app := range c.Present {
		if app.State == "" {
			c.submit(app)
			changed = true
		}
		if app.Active() && c.finishDue(app) {
			c.finish(app)
			changed = true
		}
	}
	return changed
}

func (c *Cluster) submit(app *App) {
	app.State = report.Accepted
	app.SubmittedMs = c.NowMs
	c.noteProgress()
	c.noteSubmission(app)
	if app.AM == nil {
		c.startCalling(app)
	}
	c.scheduler.Submit(app)
	c.noteState(app)
	if app.State == report.Rejected {
		app.nextStageMs = endless
	} else if app.AM == nil {
		c.launchChild(app)
	}
	app.countRequests()
}

func (c *Cluster) finish(app *App) {
	c.releaseAll(app)
	c.noteAttemptEnd(app)
	app.Times.EndMs = c.NowMs
	app.State = report.Finished
	app.BlockedBy = ""
	c.noteProgress()
	app.countRequests()
	c.scheduler.Finished(app)
}

// finishDue reports whether an active app ends now. Without a finish time, one that has neither tasks nor apps to
// wait for runs for ever.
func (c *Cluster) finishDue(app *App) bool {
	spec := app.Spec
	if spec.FinishMs == scenario.Never {
		if app.State != report.Running || c.busy(app) {
			return false
		}
		if runsForEver := len(spec.Tasks) == 0 && len(spec.WaitsFor) == 0 && spec.LingerMs == 0; runsForEver {
			return false
		}
	} else if spec.FinishMs > c.NowMs {
		return false
	}
	c.env.Budget.Spend(len(spec.WaitsFor))
	return !slices.ContainsFunc(spec.WaitsFor, func(i int) bool {
		// A launcher that is ended before it has started has no child to wait for.
		isUnborn := c.env.Scenario.Apps[i].IsLaunched && !app.hasLaunched
		return !c.hasEnded(i) && !isUnborn
	})
}

// hasEnded reports whether the app at a place in the file has ended. Of one that has gone, only its entry is left.
func (c *Cluster) hasEnded(index int) bool {
	if app := c.Apps[index]; app != nil {
		return app.ended()
	}
	return c.entries[index] != nil
}

// busy reports whether an app has tasks left. Its AM ends it only once it has heard that the last one is done.
func (c *Cluster) busy(a *App) bool {
	if a.Waiting > 0 || a.nextCallMs != endless || a.lingering {
		return true
	}
	tasks := a.Containers
	if a.AMRunning {
		tasks--
	}
	if tasks > 0 {
		return true
	}
	c.env.Budget.Spend(a.ListWork())
	return slices.ContainsFunc(a.Tasks, func(g *Group) bool { return g.held > 0 })
}

// endTasks releases the tasks whose time is up, and reports whether there were any.
func (c *Cluster) endTasks(app *App) bool {
	ended := c.takeRuns(app, func(run *Run) bool { return run.endMs <= c.NowMs })
	for _, run := range ended {
		run.Group.Done += run.Count
		app.stopWaitingFor(run)
		c.tellAM(app)
		c.noteProgress()
		c.release(run)
	}
	return len(ended) > 0
}

// takeRuns removes the runs that match from an app's list and returns them.
func (c *Cluster) takeRuns(app *App, match func(*Run) bool) (taken []*Run) {
	c.env.Budget.Spend(len(app.Runs))
	app.nextEndMs = endless
	app.Runs = slices.DeleteFunc(app.Runs, func(run *Run) bool {
		if match(run) {
			taken = append(taken, run)
			return true
		}
		app.nextEndMs = min(app.nextEndMs, run.endMs)
		return false
	})
	return taken
}

func (c *Cluster) apply(event *scenario.Event) {
	if len(event.Conf) > 0 || event.Queues != nil {
		c.env.Conf = c.env.Conf.After(event)
		c.scheduler.Reconfigure(event)
	}
	for _, spec := range event.AddNodes {
		node := &Node{Node: spec, Index: c.joined}
		c.joined++
		c.Nodes = append(c.Nodes, node)
		c.Total = c.Total.Add(node.Size)
		c.scheduler.NodeAdded(node)
	}
	for _, name := range event.RemoveNodes {
		c.env.Budget.Spend(len(c.Nodes))
		if i := slices.IndexFunc(c.Nodes, func(n *Node) bool { return n.Name == name }); i >= 0 {
			c.removeNode(i)
		}
	}
}

// removeNode frees the node's containers, which are asked for again. An app whose AM ran there starts over.
func (c *Cluster) removeNode(i int) {
	node := c.Nodes[i]
	for len(node.Runs) > 0 {
		app := node.Runs[0].App
		if node.Runs[0].Group.IsAM() {
			c.loseAttempt(app)
			continue
		}
		for _, run := range c.takeRuns(app, func(run *Run) bool { return run.Node == node }) {
			c.askAgainLater(run)
			c.release(run)
		}
	}
	c.Nodes = slices.Delete(c.Nodes, i, i+1)
	c.Total = c.Total.Sub(node.Size)
	c.scheduler.NodeRemoved(node)
}

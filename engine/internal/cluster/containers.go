package cluster

import (
	"math"
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// endless is the time of what never happens.
const endless = math.MaxInt64

// Run is containers of one group with consecutive ids that started together on one node.
type Run struct {
	App            *App
	Group          *Group
	Node           *Node
	FirstID, Count int
	// StartMs is when the containers were placed. They work from CollectedMs, when their AM takes them over,
	// and their room is free from endMs.
	StartMs, CollectedMs, endMs int64
	// reported is the run's last entry in the report.
	reported *report.Run
}

// Size is that of the run's containers together.
func (r *Run) Size() resource.Amount { return r.Group.Size.Times(r.Count) }

// setTimes fills in the times of a run that starts now.
func (c *Cluster) setTimes(run *Run) {
	run.StartMs = c.NowMs
	run.CollectedMs = c.NowMs
	if c.Pace.Heartbeat && !run.Group.IsAM() {
		run.CollectedMs = c.callAfterNow(run.App)
	}
	run.endMs = c.endOfWork(run.Group, run.CollectedMs)
}

// endOfWork is when the room of a container that works from fromMs is free.
func (c *Cluster) endOfWork(group *Group, fromMs int64) int64 {
	durationMs := group.Spec.DurationMs
	switch {
	case durationMs == scenario.Never, group.needsInput:
		return endless
	case c.Pace.Heartbeat:
		// The ResourceManager learns of the end from the node's next heartbeat.
		return c.Pace.heartbeatFrom(fromMs + durationMs)
	}
	return fromMs + durationMs
}

// NextID uses up one of the app's container ids, which count from 1 across all its attempts.
// A scheduler calls it for a container or reservation; ids that are never started leave a gap.
func (a *App) NextID() int {
	a.lastID++
	return a.lastID
}

// Find returns the run that holds a live container, or nil.
func (a *App) Find(id int) *Run {
	if i := a.runsUpTo(id) - 1; i >= 0 && id < a.Runs[i].FirstID+a.Runs[i].Count {
		return a.Runs[i]
	}
	return nil
}

// runsUpTo counts the runs that begin at or before id.
func (a *App) runsUpTo(id int) int {
	return sort.Search(len(a.Runs), func(i int) bool { return a.Runs[i].FirstID > id })
}

// Start runs one container of a group on a node, under an id from NextID.
func (c *Cluster) Start(app *App, group *Group, node *Node, id int) {
	run := Run{App: app, Group: group, Node: node, FirstID: id, Count: 1}
	c.setTimes(&run)
	if last := len(node.Runs) - 1; last >= 0 && node.Runs[last].continuedBy(&run) {
		node.Runs[last].Count++
	} else {
		kept := run // Only this copy goes on the heap.
		node.Runs = append(node.Runs, &kept)
		app.Runs = slices.Insert(app.Runs, app.runsUpTo(id), &kept)
		app.nextEndMs = min(app.nextEndMs, run.endMs)
	}
	if group.IsAM() {
		app.State = report.Running
		c.noteState(app)
		c.startCalling(app)
		c.launchChild(app)
	}
	c.account(&run, 1)
}

// continuedBy reports whether the next containers can join the run.
func (r *Run) continuedBy(next *Run) bool {
	return r.Group == next.Group && r.StartMs == next.StartMs && r.FirstID+r.Count == next.FirstID
}

// account adds count containers like those of run to every total; a negative count takes them away.
func (c *Cluster) account(run *Run, count int) {
	c.countLive(count)
	app := run.App
	size := run.Group.Size.Times(count)
	run.Group.Live += count
	run.Node.Used = run.Node.Used.Add(size)
	run.Node.runsChanged = true
	c.Used = c.Used.Add(size)
	app.Used = app.Used.Add(size)
	app.Containers += count
	if run.Group.IsAM() {
		c.AMUsed = c.AMUsed.Add(size)
		app.AMRunning = count > 0
		c.env.Budget.Spend(app.ListWork())
		app.countRequests()
	} else if app.AM == nil || app.AMRunning {
		app.Waiting -= count
		app.Pending = app.Pending.Sub(size)
	}
}

// Kill preempts a live container, which is then asked for again. Killing an AM frees the app's other containers
// too, without counting them as killed, so kill an app's AM after its tasks.
func (c *Cluster) Kill(app *App, id int) {
	run := app.Find(id)
	app.Killed++
	if run.Group.IsAM() {
		for _, run := range app.Runs {
			app.LostMs += (c.NowMs - run.StartMs) * int64(run.Count)
		}
		c.loseAttempt(app)
		return
	}
	app.LostMs += c.NowMs - run.StartMs
	c.env.Budget.Spend(len(app.Runs) / 64)
	// Two splits leave the victim in a run of its own.
	c.split(run, id+1)
	victim := c.split(run, id)
	i := app.runsUpTo(id) - 1
	app.Runs = slices.Delete(app.Runs, i, i+1)
	c.askAgainLater(victim)
	c.release(victim)
}

// split makes id the first of a run and returns that run. It returns nil if id is past the end of run.
func (c *Cluster) split(run *Run, id int) *Run {
	before := id - run.FirstID
	switch before {
	case 0:
		return run
	case run.Count:
		return nil
	}
	rest := *run
	rest.FirstID = id
	rest.Count -= before
	run.Count = before
	app, node := run.App, run.Node
	c.env.Budget.Spend(len(node.Runs))
	app.Runs = slices.Insert(app.Runs, app.runsUpTo(id), &rest)
	node.Runs = slices.Insert(node.Runs, slices.Index(node.Runs, run)+1, &rest)
	return &rest
}

// release frees a run that its app no longer lists.
func (c *Cluster) release(run *Run) {
	node := run.Node
	i := slices.Index(node.Runs, run)
	c.env.Budget.Spend(1 + len(node.Runs)/16)
	node.Runs = slices.Delete(node.Runs, i, i+1)
	c.account(run, -run.Count)
	c.scheduler.Released(*run)
}

// releaseAll frees an app's containers, oldest first.
func (c *Cluster) releaseAll(app *App) {
	runs := app.Runs
	app.Runs = nil
	app.nextEndMs = endless
	app.nextCallMs = endless
	app.nextStageMs = endless
	app.lingerUntilMs = endless
	for _, run := range runs {
		c.release(run)
	}
}

// loseAttempt has an app start over without its AM.
func (c *Cluster) loseAttempt(app *App) {
	c.releaseAll(app)
	c.noteAttemptEnd(app)
	app.State = report.Accepted
	c.scheduler.AttemptLost(app)
}

package cluster

import (
	"cmp"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/scenario"
)

// This file is the AM's side of a job: when it asks for each of its tasks, launches its child, and ends.
// A scheduler sees only the requests that follow.

// progress is how far a job has come.
type progress struct {
	// hasStages says that some task is not asked for at once, or that the app lingers.
	hasStages bool
	// nextStageMs is when the job must next be looked at.
	nextStageMs int64
	// lingerUntilMs is set once the last task has ended, and lingering until that time has come.
	lingerUntilMs int64
	lingering     bool
	// opensStage says that the AM's next call asks for new tasks.
	opensStage bool
	// hasLaunched says that the app's child is on its way.
	hasLaunched bool
}

// holdBackLaterTasks keeps the tasks of a new app from being asked for before their time.
func (a *App) holdBackLaterTasks() {
	a.nextStageMs = endless
	a.lingerUntilMs = endless
	a.lingering = a.Spec.LingerMs > 0
	a.hasStages = a.lingering
	for _, group := range a.Tasks {
		if group.Spec.Stage > a.Tasks[0].Spec.Stage || group.Spec.DelayMs > 0 {
			group.held = group.Spec.Count
			group.askAtMs = endless
			group.needsInput = group.Spec.StartsEarly
			a.hasStages = true
		}
	}
}

// planStages gives a time to whatever the tasks that have ended so far allow.
func (c *Cluster) planStages(app *App) {
	if !app.hasStages {
		return
	}
	c.env.Budget.Spend(len(app.Tasks))
	app.nextStageMs = endless
	var all, done, earlier, earlierDone int
	for i, group := range app.Tasks {
		if i > 0 && group.Spec.Stage > app.Tasks[i-1].Spec.Stage {
			earlier = all
			earlierDone = done
		}
		if group.needsInput && earlierDone == earlier {
			c.supplyInput(app, group)
		}
		if group.held > 0 && earlierDone >= tasksBefore(group.Spec, earlier) {
			group.askAtMs = min(group.askAtMs, c.NowMs+group.Spec.DelayMs)
			app.nextStageMs = min(app.nextStageMs, group.askAtMs)
		}
		all += group.Spec.Count
		done += group.Done
	}
	if app.lingering && done == all {
		app.lingerUntilMs = min(app.lingerUntilMs, c.NowMs+app.Spec.LingerMs)
		app.nextStageMs = app.lingerUntilMs
	}
}

// tasksBefore is how many tasks of the earlier stages must end before a request is made.
func tasksBefore(request *scenario.Request, earlier int) int {
	if !request.StartsEarly {
		return earlier
	}
	// MapReduce multiplies floats.
	share := float32(request.SlowStart) * float32(earlier)
	return min(int(math.Ceil(float64(share))), earlier)
}

// supplyInput sets to work the tasks that have held their containers while the stages before them ran.
func (c *Cluster) supplyInput(app *App, group *Group) {
	group.needsInput = false
	c.env.Budget.Spend(len(app.Runs))
	for _, run := range app.Runs {
		if run.Group == group {
			run.endMs = c.endOfWork(group, max(run.CollectedMs, c.NowMs))
			app.nextEndMs = min(app.nextEndMs, run.endMs)
		}
	}
}

// openStages has an AM ask for the tasks whose time has come.
func (c *Cluster) openStages(app *App) {
	app.lingering = app.lingering && c.NowMs < app.lingerUntilMs
	for _, group := range app.Tasks {
		if group.held > 0 && group.askAtMs <= c.NowMs {
			group.unasked = group.held
			group.held = 0
			app.opensStage = true
		}
	}
	c.planStages(app)
	if c.Pace.Heartbeat {
		c.tellAM(app)
	} else {
		c.ask(app)
	}
}

// launchChild has a launcher submit its child, which it does only once.
func (c *Cluster) launchChild(launcher *App) {
	if launcher.hasLaunched {
		return
	}
	launcher.hasLaunched = true
	for _, i := range launcher.Spec.Launches {
		child := arrival{index: i, dueMs: c.NowMs + c.env.Scenario.Apps[i].SubmitMs}
		c.env.BusyUntilMs = max(c.env.BusyUntilMs, child.dueMs)
		place, _ := slices.BinarySearchFunc(c.upcoming, child.dueMs+1, func(other arrival, ms int64) int { return cmp.Compare(other.dueMs, ms) })
		c.env.Budget.Spend(len(c.upcoming) / 64)
		c.upcoming = slices.Insert(c.upcoming, place, child)
	}
}

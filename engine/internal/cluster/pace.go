package cluster

import (
	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Pace is how often nodes and AMs speak to the ResourceManager. At the instant pace it is the zero value.
type Pace struct {
	// Heartbeat says that each node has one heartbeat an interval, and each AM one call of allocate.
	Heartbeat bool
	// NodeMs and AllocateMs are those intervals. They are read once, as a running cluster keeps them.
	NodeMs, AllocateMs           int64
	NodeSetting, AllocateSetting *report.Setting
}

func readPace(env *sim.Env) Pace {
	if env.Scenario.Pace != report.HeartbeatPace {
		return Pace{}
	}
	node := env.Conf.Get(setting.NodeHeartbeatInterval)
	allocate := env.Conf.Get(setting.AllocateInterval)
	return Pace{
		Heartbeat:       true,
		NodeMs:          readInterval(env, node),
		AllocateMs:      readInterval(env, allocate),
		NodeSetting:     node.Setting,
		AllocateSetting: allocate.Setting,
	}
}

func readInterval(env *sim.Env, value conf.Value) int64 {
	ms := value.Int()
	if ms <= 0 {
		env.Problems.Refuse(value.At, "%s must be above 0, not %d", value.Key, ms)
		return 1
	}
	return ms
}

// heartbeatFrom is the time of the first heartbeat that is not before ms.
func (p *Pace) heartbeatFrom(ms int64) int64 {
	return (ms + p.NodeMs - 1) / p.NodeMs * p.NodeMs
}

// Paced is a Scheduler at the heartbeat pace.
type Paced interface {
	// Heartbeats gives each node one heartbeat. It reports whether the next ones could do anything by themselves;
	// if not, they are skipped until something else happens or the step ends.
	Heartbeats() (more bool)
}

// Play moves to nowMs at the heartbeat pace. At each heartbeat on the way, the AMs' calls since the last one take
// effect, then what Advance finds due, and then the nodes report. It says whether any call or anything due happened.
func (c *Cluster) Play(nowMs int64, scheduler Paced) (changed bool) {
	// The policy of the last step may have freed room, so the first heartbeat after it is never skipped.
	atMs := min(c.Pace.heartbeatFrom(c.unplayedMs), nowMs)
	for {
		asked := c.answerCalls(atMs)
		due := c.Advance(atMs)
		changed = changed || asked || due
		if c.stopped() {
			return changed
		}
		more := false
		// A cluster that was already running is shown at 0 s as it was described.
		described := atMs == 0 && c.recovered
		if atMs%c.Pace.NodeMs == 0 && !described {
			more = scheduler.Heartbeats()
		}
		if atMs == nowMs {
			c.unplayedMs = nowMs + 1
			return changed
		}
		nextMs := atMs + 1
		if !more {
			nextMs = max(nextMs, min(c.nextDueMs(), nowMs))
		}
		atMs = min(c.Pace.heartbeatFrom(nextMs), nowMs)
	}
}

// answerCalls lets each AM whose call is due hear what has ended and ask for what it lacks.
func (c *Cluster) answerCalls(nowMs int64) (answered bool) {
	c.NowMs = nowMs
	for _, app := range c.Present {
		if app.nextCallMs > nowMs {
			continue
		}
		answered = true
		app.nextCallMs = endless
		c.ask(app)
	}
	return answered
}

// ask passes on an AM's requests for what it lacks.
func (c *Cluster) ask(app *App) {
	app.opensStage = false
	c.env.Budget.Spend(4 * app.ListWork())
	if app.Unasked() == 0 {
		return
	}
	for _, group := range app.Tasks {
		group.unasked = 0
	}
	app.countRequests()
	c.scheduler.Asked(app)
}

// startCalling begins an AM's calls of allocate. It asks for no task before the first.
func (c *Cluster) startCalling(app *App) {
	c.planStages(app)
	if !c.Pace.Heartbeat {
		return
	}
	startupMs := scenario.DefaultStartupMs
	if app.AM != nil {
		startupMs = app.AM.Spec.StartupMs
	}
	app.firstCallMs = c.NowMs + startupMs
	app.nextCallMs = app.firstCallMs
	for _, group := range app.Tasks {
		group.unasked = group.Spec.Count - group.Live - group.Done - group.held
	}
}

// entry is an app as the report shows it. Hadoop shows ACCEPTED until the AM registers, just before its first call.
func (c *Cluster) entry(app *App) *report.App {
	c.noteState(app) // A scheduler starts an unmanaged AM by itself.
	app.Next = app.nextRequest()
	last := &c.entries[app.Index]
	if c.NowMs < app.firstCallMs-scenario.DefaultStartupMs && app.startsSlowly() {
		launching := app.App
		launching.State = report.Accepted
		return sim.Reuse(last, launching)
	}
	// Most apps are as they were, and are compared without a copy.
	if *last == nil || **last != app.App {
		*last = new(app.App)
	}
	return *last
}

// startsSlowly reports whether an AM that takes longer than usual to start has yet to make its first call.
func (a *App) startsSlowly() bool {
	awaitsFirstCall := a.nextCallMs == a.firstCallMs && a.AMRunning
	return awaitsFirstCall && a.AM.Spec.StartupMs > scenario.DefaultStartupMs && !a.Spec.IsRunning()
}

// callAfterNow is the time at which an AM hears of what happens now.
func (c *Cluster) callAfterNow(app *App) int64 {
	if c.NowMs < app.firstCallMs {
		return app.firstCallMs
	}
	calls := (c.NowMs-app.firstCallMs)/c.Pace.AllocateMs + 1
	return app.firstCallMs + calls*c.Pace.AllocateMs
}

// tellAM has an app's next call of allocate played. Calls that bring no news change nothing, and are skipped.
func (c *Cluster) tellAM(app *App) {
	if c.Pace.Heartbeat {
		app.nextCallMs = min(app.nextCallMs, c.callAfterNow(app))
	}
}

// askAgainLater holds back the request for tasks that were taken from an app until its AM hears of it.
// Hadoop itself restores the request for a container that the AM has not yet collected.
func (c *Cluster) askAgainLater(run *Run) {
	if !c.Pace.Heartbeat || c.NowMs < run.CollectedMs {
		return
	}
	run.Group.unasked += run.Count
	run.App.stopWaitingFor(run)
	c.tellAM(run.App)
}

// Unasked counts the tasks that an app needs and its AM has yet to ask for.
func (a *App) Unasked() (count int) {
	for _, group := range a.Requests() {
		count += group.unasked
	}
	return count
}

// ExplainUnasked says why an app whose AM has yet to ask for its tasks waits, and sets its BlockedBy.
// It returns nil for an app that waits for anything else, or for nothing.
func (c *Cluster) ExplainUnasked(app *App) *report.Decision {
	if app.nextCallMs == endless {
		return nil
	}
	about := record.About{Queue: app.Queue, App: app.Name, User: app.User}
	if app.startsSlowly() && app.Unasked() == 0 {
		app.BlockedBy = report.Heartbeat
		about.Reason = reason.AMLaunching
		return c.recorder.Make(&app.whyUnasked, about, nil, operand.Millis("call", app.firstCallMs))
	}
	if app.Waiting > 0 || app.Unasked() == 0 {
		return nil
	}
	app.BlockedBy = report.Heartbeat
	about.Reason = reason.AMStarting
	var interval *report.Setting
	if app.nextCallMs != app.firstCallMs {
		about.Reason = reason.AMAsksAgain
		if app.opensStage {
			about.Reason = reason.AMNextStage
		}
		interval = c.Pace.AllocateSetting
	}
	return c.recorder.Make(&app.whyUnasked, about, record.Cite{interval},
		operand.Number("tasks", app.Unasked()), operand.Millis("call", app.nextCallMs))
}

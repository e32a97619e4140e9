package trace

import (
	"cmp"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// A log shows when a container was given. To replay that time as the time of the request would build the old waits
// into the workload, and no other configuration could shorten them. So a container counts as asked for with those
// before it wherever the log shows that it may have been held back, and as a new request only where there was room.

const (
	// soonMs is how closely a container follows whatever let it start: a few heartbeats.
	soonMs = 5000
	// answerMs is the usual time from a request to its first container, in a replay.
	answerMs = 1000
	// reportMs is the mean time from a container's end to the heartbeat that reports it.
	reportMs = 500
)

// gauge follows the memory that the cluster, a queue or an app uses.
type gauge struct {
	used, peak int64
	// fullMs is when it last gave up a container while it was nearly full.
	fullMs int64
}

func (g *gauge) take(memory int64) {
	g.used += memory
	g.peak = max(g.peak, g.used)
}

// release goes by the peak where the capacity is not known, and so is 0.
func (g *gauge) release(memory, capacity, nowMs int64) {
	const nearly = 0.9
	if float64(g.used) >= nearly*float64(cmp.Or(capacity, g.peak)) {
		g.fullMs = nowMs
	}
	g.used -= memory
}

// logApp is an app whose lines are being read.
type logApp struct {
	scenario.App
	id          string
	line, place int
	isSubmitted bool
	isUnmanaged bool
	// guessedMaster stands in if the app never gets an AM.
	guessedMaster resource.Amount
	// runningMs is when its first AM registered, or 0.
	runningMs int64
	killed    int
	use       gauge
	queue     *gauge
	// live are its containers, by the numbers of their ids.
	live map[string]*logContainer
	attempt
}

// attempt is what an app's latest AM has done.
type attempt struct {
	number  string
	startMs int64
	tasks   taskList
	// stage counts from 1. It began at stageMs, and asks holds its latest request of each size.
	stage   int
	stageMs int64
	asks    map[resource.Amount]*logAsk
	// given lists the tasks in the order of their allocation, less some that have ended.
	given     []*logContainer
	liveTasks int
	lastEndMs int64
	// owed are the preempted tasks that have not been run again, by size.
	owed map[resource.Amount][]*logContainer
	// starved is the request of the last container, if preemption had to make room for that.
	starved *scenario.Request
}

type logAsk struct {
	kind   scenario.Request
	lastMs int64
}

type logContainer struct {
	kind                scenario.Request
	attempt             string
	isMaster            bool
	isPreempted, isOver bool
	// workMs is when its AM collected it, and endMs when it ended.
	workMs, endMs int64
}

func (l *logReader) isSoonAfter(ms int64) bool { return l.nowMs-ms <= soonMs }

func (l *logReader) open(id string) *logApp {
	if l.apps[id] == nil {
		app := &logApp{id: strings.Clone(id), line: l.line, place: len(l.order), live: map[string]*logContainer{}}
		l.apps[app.id] = app
		l.order = append(l.order, app)
		l.checkCount(int64(len(l.order)), limit.TraceApps, "apps")
	}
	return l.apps[id]
}

func (l *logReader) submit(id, user, queue string) {
	app := l.open(id)
	if !app.isSubmitted {
		app.isSubmitted = true
		app.SubmitMs = l.nowMs
	}
	app.User = cmp.Or(tidyName(user), app.User)
	app.Queue = cmp.Or(tidyName(queue), app.Queue)
	if l.queues[app.Queue] == nil {
		l.queues[app.Queue] = &gauge{}
	}
	app.queue = l.queues[app.Queue]
	for _, like := range app.likes() {
		app.guessedMaster = cmp.Or(app.guessedMaster, l.lastMaster[like])
	}
}

// likes are the keys of the apps whose AM this one's may resemble, the nearest first.
func (a *logApp) likes() []string { return []string{a.Queue + "\n" + a.User, a.Queue, "\n"} }

// submitted finds an app that can be replayed, and counts one that cannot.
func (l *logReader) submitted(id string) *logApp {
	if app := l.apps[id]; app != nil && app.isSubmitted {
		return app
	}
	if !l.strangers[id] && len(l.strangers) < limit.TraceApps {
		l.strangers[strings.Clone(id)] = true
		l.leaveOut("app", "submitted before the log begins; the replay lacks that load")
	}
	return nil
}

func (l *logReader) register(id string) {
	app := l.apps[id]
	if app == nil {
		return
	}
	app.runningMs = cmp.Or(app.runningMs, l.nowMs)
	if app.AM != nil && app.AM.StartupMs == 0 {
		app.AM.StartupMs = l.nowMs - app.startMs + scenario.DefaultStartupMs
	}
}

// allocate may be told twice of a container, by the scheduler and by the audit log.
func (l *logReader) allocate(id string, size resource.Amount) {
	appID, number := splitID(id)
	if number == "" {
		return // The line is cut or garbled.
	}
	app := l.submitted(appID)
	if app == nil || app.live[id] != nil || !l.countContainers(1) {
		return
	}
	c := &logContainer{kind: scenario.Request{Size: size}, workMs: l.nowMs}
	if number != app.number {
		l.beginAttempt(app, number)
		c.isMaster = !app.isUnmanaged
	}
	c.attempt = app.number
	if c.isMaster {
		app.AM = master(size, "")
		app.AM.StartupMs = 0
		for _, like := range app.likes() {
			l.lastMaster[like] = size
		}
	} else {
		l.addTask(app, c)
	}
	app.live[strings.Clone(id)] = c
	for _, g := range []*gauge{&l.cluster, app.queue, &app.use} {
		g.take(size.Memory)
	}
}

func (l *logReader) beginAttempt(app *logApp, number string) {
	if app.number != "" {
		l.leaveOut("attempt", "after which the app started over")
	}
	startMs := l.nowMs
	if app.isUnmanaged {
		startMs = app.SubmitMs
	}
	app.attempt = attempt{
		number: strings.Clone(number), startMs: startMs, stage: 1, stageMs: startMs,
		asks: map[resource.Amount]*logAsk{}, owed: map[resource.Amount][]*logContainer{},
	}
}

func (l *logReader) addTask(app *logApp, c *logContainer) {
	size := c.kind.Size
	if owed := app.owed[size]; len(owed) > 0 {
		// The replay decides for itself what is preempted, so a task and its second run are one.
		c.kind = owed[0].kind
		owed[0].isOver = true
		app.owed[size] = owed[1:]
	} else {
		c.kind = l.requestOf(app, size)
	}
	app.starved = nil
	if l.isSoonAfter(l.lastPreemptMs) {
		app.starved = &c.kind
	}
	app.liveTasks++
	for len(app.given) > 0 && app.given[0].isOver {
		app.given = app.given[1:]
	}
	app.given = append(app.given, c)
}

// requestOf infers when a task that is given now was asked for.
func (l *logReader) requestOf(app *logApp, size resource.Amount) scenario.Request {
	lackedRoom := l.isSoonAfter(l.lastPreemptMs) || l.total > 0 && l.isSoonAfter(l.cluster.fullMs)
	ask := app.asks[size]
	allHaveEnded := app.liveTasks == 0 && app.lastEndMs > 0
	wasStillWaiting := ask != nil && lackedRoom
	if allHaveEnded && !wasStillWaiting {
		app.stage++
		app.stageMs = app.lastEndMs
		clear(app.asks)
		ask = nil
	}
	atLimit := l.isSoonAfter(app.queue.fullMs) || ask != nil && l.isSoonAfter(app.use.fullMs)
	wasHeldBack := lackedRoom || atLimit
	goesOn := ask != nil && (wasHeldBack || l.isSoonAfter(ask.lastMs))
	if !goesOn {
		ask = &logAsk{kind: scenario.Request{Size: size, Stage: app.stage, Local: l.localFor == app.id}}
		app.asks[size] = ask
		isPrompt := l.nowMs-max(app.stageMs, app.runningMs) <= 2*answerMs
		// An app's first task may have waited for its queue's limit. Later, the queue's peak may be the app's own.
		waitedForQueue := atLimit && len(app.given) == 0 && app.lastEndMs == 0
		if !lackedRoom && !isPrompt && !waitedForQueue {
			ask.kind.DelayMs = l.nowMs - app.stageMs - answerMs
		}
	}
	ask.lastMs = l.nowMs
	return ask.kind
}

func (l *logReader) container(id string) (*logApp, *logContainer) {
	appID, _ := splitID(id)
	app := l.apps[appID]
	if app == nil {
		return nil, nil
	}
	return app, app.live[id]
}

func (l *logReader) preempt(id string) {
	l.lastPreemptMs = l.nowMs
	if app, c := l.container(id); c != nil {
		c.isPreempted = true
		app.killed++
	}
}

func (l *logReader) transition(id, from, to string) {
	app, c := l.container(id)
	if c == nil {
		return
	}
	switch to {
	case "ACQUIRED":
		c.workMs = l.nowMs
	case "COMPLETED", "KILLED", "RELEASED", "EXPIRED":
		delete(app.live, id)
		l.release(app, c.kind.Size.Memory)
		if c.isMaster || c.attempt != app.number {
			return
		}
		app.liveTasks--
		c.endMs = l.nowMs
		switch {
		case c.isPreempted:
			app.owed[c.kind.Size] = append(app.owed[c.kind.Size], c)
		case from != "RUNNING" && to != "COMPLETED":
			c.isOver = true
			l.leaveOut("container", "given back unused")
		default:
			app.lastEndMs = l.nowMs
			app.keep(c, l.nowMs)
		}
	}
}

func (l *logReader) release(app *logApp, memory int64) {
	l.cluster.release(memory, l.total, l.nowMs)
	app.queue.release(memory, 0, l.nowMs)
	app.use.release(memory, 0, l.nowMs)
}

// keep adds a task that worked until endMs, or that is still working if that is Never.
func (a *attempt) keep(c *logContainer, endMs int64) {
	c.isOver = true
	durationMs := scenario.Never
	if endMs != scenario.Never {
		// A tenth of a second is finer than any heartbeat, and makes fewer entries.
		durationMs = max(endMs-c.workMs-reportMs, 0) / 100 * 100
	}
	a.tasks.add(c.kind, 1, durationMs)
}

// end adds an app that has ended.
func (l *logReader) end(id string) {
	app := l.apps[id]
	if app == nil {
		return
	}
	delete(l.apps, id)
	l.order[app.place] = nil
	if !app.isSubmitted {
		return
	}
	l.release(app, app.use.used)
	if app.number == "" && app.runningMs == 0 {
		l.leaveOut("app", "that ended before getting an AM")
		return
	}
	for _, c := range app.given {
		if !c.isOver {
			app.lastEndMs = max(app.lastEndMs, cmp.Or(c.endMs, l.nowMs))
			app.keep(c, cmp.Or(c.endMs, l.nowMs))
		}
	}
	// A replay's AM takes a call and a heartbeat to end.
	app.LingerMs = max(l.nowMs-max(app.lastEndMs, app.startMs, app.SubmitMs)-answerMs-reportMs, 0)
	l.addApp(app, true)
}

// finishApps adds the apps that are still there at the log's end, and puts all on the clock of UTC.
func (l *logReader) finishApps() {
	for _, app := range l.order {
		if app == nil || !app.isSubmitted || l.refused {
			continue
		}
		l.line = app.line
		l.trace.UntilMs = l.nowMs + l.zoneMs
		l.remark("app", "that had not ended, so the replay stops where the history does")
		for _, c := range app.given {
			if !c.isOver {
				app.keep(c, scenario.Never)
			}
		}
		if app.starved != nil && app.starved.Size.Memory > 0 {
			app.tasks.add(*app.starved, l.mostTotal/app.starved.Size.Memory, scenario.Never)
			l.remark("app", "still gaining room by preemption at the end, and so taken to want all the room there is")
		}
		if app.AM == nil && !app.isUnmanaged {
			app.AM = master(cmp.Or(app.guessedMaster, resource.Of(smallestMemory, 1)), "")
			l.remark("app", "that never got an AM, whose size is taken from the last like app; the tasks are not known")
		}
		if app.lastEndMs > 0 {
			app.LingerMs = l.nowMs - app.lastEndMs + soonMs
		}
		l.addApp(app, false)
	}
	for i := range l.trace.Apps {
		l.trace.Apps[i].SubmitMs += l.zoneMs
	}
}

func (l *logReader) addApp(app *logApp, hasEnded bool) {
	app.Name = "application_" + app.id
	app.Tasks = app.tasks.requests()
	if app.AM != nil {
		app.AM.StartupMs = max(app.AM.StartupMs, scenario.DefaultStartupMs)
	}
	app.Recorded = &scenario.Recorded{WaitMs: scenario.Never, RunMs: scenario.Never, Killed: app.killed}
	if runningMs := cmp.Or(app.runningMs, app.startMs); runningMs > 0 {
		app.Recorded.WaitMs = max(runningMs-app.SubmitMs, 0)
		if hasEnded {
			app.Recorded.RunMs = l.nowMs - runningMs
		}
	}
	line := l.line
	l.line = app.line
	if hasEnded {
		l.addJob(app.App)
	} else {
		l.add(app.App)
	}
	l.line = line
}

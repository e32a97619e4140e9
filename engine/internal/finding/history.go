package finding

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// history is what only the course of a run shows. It grows with the apps and queues, not with the steps.
type history struct {
	byApp map[string]*appHistory
	// changedMs is when an app last gained, lost or had marked a container, or changed its state.
	changedMs int64
	// streaks counts how often each queue has been preempted for one and the same demand: once, and once more each
	// time after growing back. The longest so far is that of mostPreempted.
	streaks       map[string]streak
	mostPreempted string
	longestStreak int
	// demandMs is when the demand of an app or a queue last changed, and grewMs when it last gained a container.
	// The empty name stands for the cluster.
	demandMs, grewMs map[string]int64
	// slowestStarter is the app that waited longest to start, of those that waited for more than a heartbeat.
	slowestStarter string
	longestWaitMs  int64
	claimants      claimants
	// lastLosses are those of the step before, whose room may be given out only in this one.
	lastLosses []loss
}

// streak is a queue's preemptions since the demand on it last changed.
type streak struct {
	count  int
	lastMs int64
}

func newHistory() history {
	return history{
		byApp: map[string]*appHistory{}, streaks: map[string]streak{},
		demandMs: map[string]int64{}, grewMs: map[string]int64{},
	}
}

// appHistory follows one app from its submission.
type appHistory struct {
	last        *report.App
	submittedMs int64
	started     bool
	// held says that more than a heartbeat kept the app from starting.
	held bool
	// grewBack says that the app has gained a container since it last lost one to preemption.
	grewBack bool
	// mostWanted is the most containers that the app has held and asked for together.
	mostWanted int
}

// loss is an app's loss of containers to preemption in one step.
type loss struct {
	app *report.App
	// again says that the app had grown back since its last loss.
	again bool
}

// notSubmitted is what an app's first entry is compared with.
var notSubmitted = &report.App{}

// follow takes in what is new in a step.
func (h *history) follow(before, step *report.Step) {
	h.claimants.add(before.Decisions, step)
	var losses []loss
	var served []*report.App
	// Both lists are in file order, so most apps are found unchanged at the head of what is left of the earlier one.
	earlier := before.Apps
	for _, app := range step.Apps {
		if len(earlier) > 0 && earlier[0] == app {
			earlier = earlier[1:]
			continue
		}
		past := h.byApp[app.Name]
		if past != nil && past.last == app && hasEnded(app) {
			continue // The step before may have been a brief one, which did not list it.
		}
		if past == nil {
			past = &appHistory{last: notSubmitted, submittedMs: step.TimeMs}
			h.byApp[app.Name] = past
		} else {
			earlier = earlier[slices.Index(earlier, past.last)+1:]
		}
		if past.last == app {
			continue
		}
		if past.last.Waiting > 0 && app.Containers > past.last.Containers {
			served = append(served, app)
		}
		killed, again := h.followApp(past, app, step.TimeMs)
		if killed {
			losses = append(losses, loss{app, again})
		}
	}
	for _, l := range losses {
		h.countPreemption(l, step.TimeMs)
	}
	h.noteServed(served, slices.Concat(h.lastLosses, losses), step.TimeMs)
	h.lastLosses = losses
}

// noteServed adds to the claimants the other queues whose waiting apps get room just as a queue loses it. Between queues the
// policy names only the one that is owed most, and the room goes to whichever the scheduler serves.
func (h *history) noteServed(served []*report.App, losses []loss, nowMs int64) {
	giving := map[string]bool{}
	for _, l := range losses {
		claimant := h.claimants.against[l.app.Name]
		if isForQueue := claimant != "" && h.byApp[claimant] == nil; isForQueue {
			giving[l.app.Queue] = true
		}
	}
	for _, app := range served {
		if len(giving) > 0 && !giving[app.Queue] {
			h.claimants.note(app.Queue, nowMs)
		}
	}
}

// countPreemption adds a loss to its queue's streak. Room that is taken for new demand starts a new streak: that is
// preemption doing its job, however often it happens.
func (h *history) countPreemption(l loss, nowMs int64) {
	queue := l.app.Queue
	s, known := h.streaks[queue]
	claimant := h.claimants.against[l.app.Name]
	switch {
	case !known, h.demandMs[claimant] > s.lastMs:
		s.count = 1
		s.lastMs = nowMs
	case l.again && s.lastMs < nowMs:
		s.count++
		s.lastMs = nowMs
	}
	h.streaks[queue] = s
	if s.count > h.longestStreak {
		h.mostPreempted = queue
		h.longestStreak = s.count
	}
}

// mark notes the time of something that happened to an app, and so to its queue and the cluster.
func mark(times map[string]int64, app *report.App, nowMs int64) {
	times[app.Name] = nowMs
	times[app.Queue] = nowMs
	times[""] = nowMs
}

// followDemand notes when an app comes, starts, asks for more than ever, or ends. To ask again for what was killed is
// no change.
func (h *history) followDemand(past *appHistory, app *report.App, nowMs int64) {
	wanted := app.Containers + app.Waiting
	starts := app.State == report.Running && !past.started
	if wanted > past.mostWanted || starts || app.State == report.Finished {
		mark(h.demandMs, app, nowMs)
	}
	past.mostWanted = max(past.mostWanted, wanted)
}

// gained lists those for whom containers were taken and who then did get some.
func (h *history) gained() []string {
	return slices.DeleteFunc(slices.Clone(h.claimants.names), func(name string) bool {
		grewMs, hasGrown := h.grewMs[name]
		return !hasGrown || grewMs < h.claimants.sinceMs[name]
	})
}

// followApp reports whether the app lost a container in this step, and whether it did so again after growing back.
func (h *history) followApp(past *appHistory, app *report.App, nowMs int64) (killed, again bool) {
	before := past.last
	past.last = app
	if differs(before, app) {
		h.changedMs = nowMs
	}
	h.followDemand(past, app, nowMs)
	if !past.started {
		h.followStart(past, app, nowMs)
	}
	kills := app.Killed - before.Killed
	if app.Containers > before.Containers {
		mark(h.grewMs, app, nowMs)
	}
	grew := past.grewBack || app.Containers+kills > before.Containers
	past.grewBack = grew && kills == 0 && app.Killed > 0
	killed = kills > 0
	return killed, killed && grew && before.Killed > 0
}

func hasEnded(app *report.App) bool {
	return app.State == report.Finished || app.State == report.Rejected
}

func differs(a, b *report.App) bool {
	return a.State != b.State || a.Containers != b.Containers || a.Waiting != b.Waiting ||
		a.Marked != b.Marked || a.Killed != b.Killed
}

func (h *history) followStart(past *appHistory, app *report.App, nowMs int64) {
	if app.State != report.Running {
		past.held = past.held || app.BlockedBy != report.Heartbeat
		return
	}
	past.started = true
	if waitMs := nowMs - past.submittedMs; past.held && waitMs > h.longestWaitMs {
		h.slowestStarter = app.Name
		h.longestWaitMs = waitMs
	}
}

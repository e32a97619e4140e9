package finding

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// history is what only the course of a run shows. It grows with the apps and queues, not with the steps.
type history struct {
	byApp map[string]*appHistory
	// changedMs is when an app last gained, lost or had marked a container, or changed its state.
	changedMs int64
	// preemptions counts how often each queue was preempted after growing back. The first preemption counts too.
	preemptions   map[string]int
	mostPreempted string
	// slowestStarter is the app that waited longest to start, of those that waited for more than a heartbeat.
	slowestStarter string
	longestWaitMs  int64
	gainers        gainers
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
}

// notSubmitted is what an app's first entry is compared with.
var notSubmitted = &report.App{}

// follow takes in what is new in a step.
func (h *history) follow(before, step *report.Step) {
	h.gainers.add(before.Decisions, step.Decisions)
	preemptedNow := map[string]bool{}
	// Both lists are in file order, so most apps are found unchanged at the head of what is left of the earlier one.
	earlier := before.Apps
	for _, app := range step.Apps {
		if len(earlier) > 0 && earlier[0] == app {
			earlier = earlier[1:]
			continue
		}
		past := h.byApp[app.Name]
		if past == nil {
			past = &appHistory{last: notSubmitted, submittedMs: step.TimeMs}
			h.byApp[app.Name] = past
		} else {
			earlier = earlier[slices.Index(earlier, past.last)+1:]
		}
		if past.last == app {
			continue
		}
		killed, again := h.followApp(past, app, step.TimeMs)
		counts := again || killed && h.preemptions[app.Queue] == 0
		if counts && !preemptedNow[app.Queue] {
			preemptedNow[app.Queue] = true
			h.countPreemption(app.Queue)
		}
	}
}

func (h *history) countPreemption(queue string) {
	h.preemptions[queue]++
	if h.preemptions[queue] > h.preemptions[h.mostPreempted] {
		h.mostPreempted = queue
	}
}

// followApp reports whether the app lost a container in this step, and whether it did so again after growing back.
func (h *history) followApp(past *appHistory, app *report.App, nowMs int64) (killed, again bool) {
	before := past.last
	past.last = app
	if differs(before, app) {
		h.changedMs = nowMs
	}
	if !past.started {
		h.followStart(past, app, nowMs)
	}
	kills := app.Killed - before.Killed
	grew := past.grewBack || app.Containers+kills > before.Containers
	past.grewBack = grew && kills == 0 && app.Killed > 0
	killed = kills > 0
	return killed, killed && grew && before.Killed > 0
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

// gainers are the apps and queues that preemption made room for, each once, in the order of their first gain.
type gainers struct {
	names []string
	seen  map[string]bool
}

// add looks through a step's decisions, other than those that stood at the same place in the step before.
func (g *gainers) add(before, decisions []*report.Decision) {
	for i, d := range decisions {
		if i < len(before) && before[i] == d {
			continue
		}
		if d.Containers.Count <= 0 || d.For == "" || g.seen[d.For] || reason.Lookup(d.Reason).Kind == reason.Spared {
			continue
		}
		if g.seen == nil {
			g.seen = map[string]bool{}
		}
		g.seen[d.For] = true
		g.names = append(g.names, d.For)
	}
}

package finding

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/changes"
)

// history is what only the course of a run shows.
type history struct {
	// changedMs is when an app last gained, lost or had marked a container, or changed its state.
	changedMs int64
	// hits counts how often each queue was preempted after growing back. The first preemption counts too.
	hits    map[string]int
	mostHit string
	// latest is the app that waited longest before it started, of those that waited for more than a heartbeat.
	latest       string
	latestWaitMs int64
	courses      map[string]*course
}

// course follows one app from its submission.
type course struct {
	before          *report.App
	submittedMs     int64
	started, regrew bool
	held            bool
}

func historyOf(steps []*report.Step) history {
	h := history{courses: map[string]*course{}, hits: map[string]int{}}
	if len(steps) == 1 {
		return h
	}
	var before []*report.App
	for _, step := range steps {
		hitNow := map[string]bool{}
		for app := range changes.Apps(before, step.Apps) {
			if killed, again := h.follow(app, step.TimeMs); killed && !hitNow[app.Queue] && (again || h.hits[app.Queue] == 0) {
				hitNow[app.Queue] = true
				h.hit(app.Queue)
			}
		}
		before = step.Apps
	}
	return h
}

func (h *history) hit(queue string) {
	if h.hits[queue]++; h.hits[queue] > h.hits[h.mostHit] {
		h.mostHit = queue
	}
}

func differs(a, b *report.App) bool {
	return a.State != b.State || a.Containers != b.Containers || a.Waiting != b.Waiting || a.Marked != b.Marked || a.Killed != b.Killed
}

func (h *history) followStart(c *course, app *report.App, nowMs int64) {
	if app.State != report.Running {
		c.held = c.held || app.BlockedBy != report.Heartbeat
		return
	}
	c.started = true
	if waitMs := nowMs - c.submittedMs; c.held && waitMs > h.latestWaitMs {
		h.latest = app.Name
		h.latestWaitMs = waitMs
	}
}

// follow reports whether the app lost a container in this step, and whether it had grown back since it last did.
func (h *history) follow(app *report.App, nowMs int64) (killed, again bool) {
	c := h.courses[app.Name]
	if c == nil {
		c = &course{before: &report.App{}, submittedMs: nowMs}
		h.courses[app.Name] = c
	}
	if differs(c.before, app) {
		h.changedMs = nowMs
	}
	if !c.started {
		h.followStart(c, app, nowMs)
	}
	kills := app.Killed - c.before.Killed
	grew := c.regrew || app.Containers+kills > c.before.Containers
	again = kills > 0 && c.before.Killed > 0 && grew
	c.regrew, c.before = kills == 0 && app.Killed > 0 && grew, app
	return kills > 0, again
}

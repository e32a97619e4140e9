package compare

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
)

// Career is one app's course through a run: its entry in the last step, and when things happened to it.
type Career struct {
	*report.App
	SubmitMs, StartMs, FinishMs int64
	// Held says that something other than the wait for a heartbeat kept the app from starting.
	Held bool
	// IdleMs is how long the app ran without a task while more than a heartbeat kept it from one, up to its latest entry.
	IdleMs  int64
	notedMs int64
}

// Tasks counts the app's containers beside its AM.
func (c *Career) Tasks() int {
	if c.AMRunning {
		return c.Containers - 1
	}
	return c.Containers
}

func (c *Career) isIdle() bool {
	return c.State == report.Running && c.Tasks() == 0 && c.Waiting > 0 && c.BlockedBy != report.Heartbeat
}

// Careers lists the apps of a run in file order.
func Careers(r *report.Report) []*Career {
	byName := map[string]*Career{}
	var shown []*report.App
	for _, step := range r.Steps {
		for app := range changes.Apps(shown, step.Apps) {
			if byName[app.Name] == nil {
				byName[app.Name] = &Career{SubmitMs: step.TimeMs, StartMs: Never, FinishMs: Never}
			}
			byName[app.Name].note(app, step.TimeMs)
		}
		shown = step.Apps
	}
	careers := make([]*Career, len(shown))
	for i, app := range shown {
		careers[i] = byName[app.Name]
	}
	return careers
}

func (c *Career) note(app *report.App, nowMs int64) {
	if c.App != nil && c.isIdle() {
		c.IdleMs += nowMs - c.notedMs
	}
	c.App = app
	c.notedMs = nowMs
	if c.StartMs == Never && app.State == report.Accepted && app.BlockedBy != report.Heartbeat {
		c.Held = true
	}
	if c.StartMs == Never && app.State == report.Running {
		c.StartMs = nowMs
	}
	if c.FinishMs == Never && app.State == report.Finished {
		c.FinishMs = nowMs
	}
}

// exactCareers is Careers for any run, watched ones too, with times that are not rounded to steps. It lacks IdleMs.
func exactCareers(s *report.Statistics) []*Career {
	careers := make([]*Career, len(s.Apps))
	for i, app := range s.Apps {
		c := &Career{App: app.Last, SubmitMs: app.SubmitMs, StartMs: Never, FinishMs: Never}
		if app.WaitMs != Never {
			c.StartMs = app.SubmitMs + app.WaitMs
		}
		if app.State == report.Finished {
			c.FinishMs = app.Last.Times.EndMs
		}
		for _, wait := range app.Waiting {
			c.Held = c.Held || wait.BeforeStartMs > 0 && wait.Reason != report.Heartbeat
		}
		careers[i] = c
	}
	return careers
}

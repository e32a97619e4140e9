package cluster

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// noteSubmission begins an app's times, which say when it was due. At the heartbeat pace it has waited for this heartbeat since it was due.
// At the instant pace, the time to the next step is no wait that a cluster would have.
func (c *Cluster) noteSubmission(app *App) {
	app.Times.StartMs = report.Never
	app.Times.EndMs = report.Never
	if !c.Pace.Heartbeat {
		app.Times.SubmitMs = c.NowMs
	}
}

// noteState records an app's first start, or its rejection, if its state shows one.
func (c *Cluster) noteState(app *App) {
	switch {
	case app.State == report.Rejected:
		app.Times.EndMs = app.Times.SubmitMs
	case app.State == report.Running && app.Times.StartMs == report.Never:
		app.Times.StartMs = c.NowMs
		if c.Pace.Heartbeat && app.AM != nil && !app.Spec.IsRunning() {
			// Hadoop shows ACCEPTED until a slow AM registers.
			app.Times.StartMs += max(app.AM.Spec.StartupMs-scenario.DefaultStartupMs, 0)
		}
	}
}

// noteAttemptEnd takes back the start of an AM that ends before it has registered.
func (c *Cluster) noteAttemptEnd(app *App) {
	c.noteState(app)
	if app.Times.StartMs > c.NowMs {
		app.Times.StartMs = report.Never
	}
}

package cluster

// A run without an end time goes on for as long as its apps get on. This file tells the engine how long that is.

// foreseeWork reads from the scenario when its apps and events are due, and how long an app can take.
func (c *Cluster) foreseeWork() {
	s := c.env.Scenario
	for i := range s.Events {
		c.env.BusyUntilMs = max(c.env.BusyUntilMs, s.Events[i].AtMs)
	}
	for i := range s.Apps {
		app := &s.Apps[i]
		c.env.BusyUntilMs = max(c.env.BusyUntilMs, app.SubmitMs, app.FinishMs)
		var startupMs, taskMs int64
		if app.AM != nil {
			startupMs = app.AM.StartupMs
		}
		for j := range app.Tasks {
			taskMs = max(taskMs, app.Tasks[j].DelayMs+app.Tasks[j].DurationMs)
		}
		c.longestWaitMs = max(c.longestWaitMs, startupMs+taskMs+app.LingerMs)
	}
}

// noteProgress hears that an app has come or finished, or a task has ended. The next such thing may take twice the
// longest wait, since a task that is killed starts over.
func (c *Cluster) noteProgress() {
	c.env.BusyUntilMs = max(c.env.BusyUntilMs, c.NowMs+2*c.longestWaitMs)
}

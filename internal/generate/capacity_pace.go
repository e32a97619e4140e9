package generate

import "github.com/yarnlab/yarnlab/engine/setting"

// choosePace gives half of the timelines the heartbeat pace, with intervals that need not divide a step.
func (t *timeline) choosePace() {
	t.sometimes(20, "per-node-heartbeat.maximum-offswitch-assignments", 2, 3, 100, 0)
	t.sometimes(5, "per-node-heartbeat.multiple-assignments-enabled", false)
	t.local = t.Chance(45)
	switch {
	case t.local && !t.Has(setting.HeartbeatBound):
		// Without a limit, Hadoop can propose one local container for ever.
		t.file.set("per-node-heartbeat.maximum-container-assignments", Pick(t.Source, 100, 100, 100, 2, 3, 5, 0))
	case t.local:
		t.sometimes(35, "per-node-heartbeat.maximum-container-assignments", 2, 3, 5, 0)
	default:
		t.sometimes(8, "per-node-heartbeat.maximum-container-assignments", 3, -1)
	}
	if t.Chance(50) {
		return
	}
	t.Pace = "heartbeat"
	if t.Has(setting.AsynchronousByDefault) {
		t.sometimes(70, "schedule-asynchronously.enable", false)
	}
	t.sometimesInConf(30, setting.NodeHeartbeatInterval, 500, 250, 700, 2000, 4000)
	t.sometimesInConf(30, setting.AllocateInterval, 200, 1500, 3000, 5000)
}

// paceApp makes some of an app's tasks local, and some AMs quick or slow to start.
func (t *timeline) paceApp(app *App) {
	for i := range app.Tasks {
		app.Tasks[i].Local = t.local && t.Chance(60)
	}
	if t.Pace != "" && app.AM != nil && t.Chance(30) {
		app.AM.Startup = Pick(t.Source, "100ms", "1s", "2500ms", "7s")
	}
}

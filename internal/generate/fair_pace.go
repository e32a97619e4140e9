package generate

import "github.com/yarnlab/yarnlab/engine/setting"

// drawPace gives half of the timelines the heartbeat pace, with intervals that need not divide a step.
func (m *fairMaker) drawPace() {
	m.local = m.Chance(30)
	m.maybe(6, setting.FairContinuous.Key, true)
	m.maybe(30, setting.FairContinuousSleep.Key, 0, 150)
	if m.Chance(50) {
		return
	}
	m.Pace = "heartbeat"
	m.maybe(30, setting.NodeHeartbeatInterval.Key, 500, 250, 700, 2000, 4000)
	m.maybe(30, setting.AllocateInterval.Key, 200, 1500, 3000, 5000)
}

// paceApp makes some of an app's tasks local, and some AMs quick or slow to start.
func (m *fairMaker) paceApp(app *App) {
	for i := range app.Tasks {
		app.Tasks[i].Local = m.local && m.Chance(60)
	}
	if m.Pace != "" && app.AM != nil && m.Chance(30) {
		app.AM.Startup = Pick(m.Source, "100ms", "1s", "2500ms", "7s")
	}
}

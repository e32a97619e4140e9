package finding

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// history is what only the course of a run shows.
type history struct {
	// changedMs is when an app last gained, lost or had marked a container, or changed its state.
	changedMs int64
	// mostHit is the queue that was most often preempted after growing back. The first preemption counts too.
	mostHit      string
	mostHitTimes int
}

// victim follows one app through its kills.
type victim struct {
	before *report.App
	regrew bool
}

func historyOf(steps []*report.Step) history {
	var h history
	var shown []*report.App
	victims, hits := map[string]*victim{}, map[string]int{}
	for _, step := range steps {
		if slices.Equal(step.Apps, shown) {
			continue
		}
		shown = step.Apps
		hitNow := map[string]bool{}
		for _, app := range step.Apps {
			v := victims[app.Name]
			if v == nil {
				v = &victim{before: &report.App{}}
				victims[app.Name] = v
			}
			if differs(v.before, app) {
				h.changedMs = step.TimeMs
			}
			if killed, again := v.follow(app); killed && !hitNow[app.Queue] && (again || hits[app.Queue] == 0) {
				hitNow[app.Queue] = true
				if hits[app.Queue]++; hits[app.Queue] > h.mostHitTimes {
					h.mostHit, h.mostHitTimes = app.Queue, hits[app.Queue]
				}
			}
		}
	}
	return h
}

func differs(a, b *report.App) bool {
	return a.State != b.State || a.Containers != b.Containers || a.Waiting != b.Waiting || a.Marked != b.Marked || a.Killed != b.Killed
}

// follow reports whether the app lost a container in this step, and whether it had grown back since it last did.
func (v *victim) follow(app *report.App) (killed, again bool) {
	kills := app.Killed - v.before.Killed
	grew := app.Containers+kills > v.before.Containers
	again = kills > 0 && v.before.Killed > 0 && (v.regrew || grew)
	v.regrew, v.before = kills == 0 && app.Killed > 0 && (v.regrew || grew), app
	return kills > 0, again
}

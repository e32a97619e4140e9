package changes

import (
	"iter"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Causes is Decisions without the waits for a heartbeat, which end by themselves and so are to blame for nothing.
func Causes(steps []*report.Step) iter.Seq[*report.Decision] {
	return func(yield func(*report.Decision) bool) {
		for i, step := range steps {
			if repeatsDecisions(steps, i) {
				continue
			}
			awaiting := awaitingHeartbeat(step)
			for _, d := range step.Decisions {
				if awaiting[d.App] && reason.Lookup(d.Reason).Kind == reason.Blocked {
					continue
				}
				if !yield(d) {
					return
				}
			}
		}
	}
}

func awaitingHeartbeat(step *report.Step) map[string]bool {
	awaiting := map[string]bool{}
	for _, app := range step.Apps {
		if app.BlockedBy == report.Heartbeat {
			awaiting[app.Name] = true
		}
	}
	return awaiting
}

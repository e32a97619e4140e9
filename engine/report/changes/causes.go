package changes

import (
	"iter"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Causes is Decisions without the waits for a heartbeat, which end by themselves and so are to blame for nothing.
func Causes(steps []*report.Step) iter.Seq[*report.Decision] {
	return func(yield func(*report.Decision) bool) {
		for i, step := range steps {
			if i > 0 && slices.Equal(step.Decisions, steps[i-1].Decisions) {
				continue
			}
			paced := pacedApps(step)
			for _, d := range step.Decisions {
				if paced[d.App] && reason.Lookup(d.Reason).Kind == reason.Blocked {
					continue
				}
				if !yield(d) {
					return
				}
			}
		}
	}
}

func pacedApps(step *report.Step) map[string]bool {
	paced := map[string]bool{}
	for _, app := range step.Apps {
		if app.BlockedBy == report.Heartbeat {
			paced[app.Name] = true
		}
	}
	return paced
}

// Package changes walks what is new in a report's steps, which share whatever did not change.
package changes

import (
	"iter"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// Apps yields the entries of one step's apps that the step before did not have. Both lists are in file order, and
// in a run that is kept no app ever leaves them.
func Apps(before, after []*report.App) iter.Seq[*report.App] {
	return func(yield func(*report.App) bool) {
		for _, app := range after {
			var earlier *report.App
			if len(before) > 0 && before[0].Name == app.Name {
				earlier = before[0]
				before = before[1:]
			}
			if app != earlier && !yield(app) {
				return
			}
		}
	}
}

// Decisions yields the decisions of each step whose list is not that of the step before.
func Decisions(steps []*report.Step) iter.Seq[*report.Decision] {
	return func(yield func(*report.Decision) bool) {
		for i, step := range steps {
			if repeatsDecisions(steps, i) {
				continue
			}
			for _, d := range step.Decisions {
				if !yield(d) {
					return
				}
			}
		}
	}
}

func repeatsDecisions(steps []*report.Step, i int) bool {
	return i > 0 && slices.Equal(steps[i].Decisions, steps[i-1].Decisions)
}

package statistics

import (
	"sort"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
)

// waitingPrefix begins the name of a figure that is the waiting time for one reason.
const waitingPrefix = "waiting."

// Behind lists the apps that make up one figure of a summary, those that add most to it first. The figure has the
// name that it has in the JSON, such as "waitMs" or "waiting.user-limit".
func Behind(s *report.Statistics, of *report.Summary, figure string) []*report.AppSummary {
	type ranked struct {
		app    *report.AppSummary
		weight int64
	}
	var found []ranked
	for _, app := range s.Apps {
		if weight, counts := weigh(app, figure, s.EndMs); counts && of.Counts(app) {
			found = append(found, ranked{app, weight})
		}
	}
	sort.SliceStable(found, func(i, j int) bool { return found[i].weight > found[j].weight })
	apps := make([]*report.AppSummary, len(found))
	for i, r := range found {
		apps[i] = r.app
	}
	return apps
}

// weigh says how much an app adds to a figure, and whether it has any part in it.
func weigh(app *report.AppSummary, figure string, endMs int64) (weight int64, counts bool) {
	started := app.WaitMs != report.Never
	switch figure {
	case "waitMs":
		return app.WaitMs, started
	case "runMs":
		return app.RunMs, app.RunMs != report.Never
	case "notStarted":
		return -app.SubmitMs, !started
	case "killed":
		return int64(app.Killed), app.Killed > 0
	case "lostMs":
		return app.LostMs, app.LostMs > 0
	case "meanUsed":
		if started && app.RunMs == report.Never {
			return endMs - app.SubmitMs - app.WaitMs, true
		}
		return app.RunMs, started
	case "submitted":
		if started {
			return app.WaitMs, true
		}
		return 2*endMs + 1 - app.SubmitMs, true
	}
	for _, wait := range app.Waiting {
		if isAbout(wait, figure) {
			weight += wait.Ms
		}
	}
	return weight, weight > 0
}

// isAbout reports whether a wait has a part in a figure. Only the figure of heartbeats is about heartbeats.
func isAbout(wait report.Wait, figure string) bool {
	if reason, ok := strings.CutPrefix(figure, waitingPrefix); ok {
		return wait.Reason == report.Blocker(reason)
	}
	return wait.Reason != report.Heartbeat
}

// Moment is the time of the step that best explains an app's part in a figure.
func Moment(app *report.AppSummary, figure string, endMs int64) int64 {
	switch figure {
	case "notStarted":
		if app.State == report.Accepted {
			return endMs
		}
	case "killed", "lostMs":
		return app.KilledMs
	}
	for _, wait := range app.Waiting {
		if isAbout(wait, figure) && (figure != "waitMs" || wait.BeforeStartMs > 0) {
			return wait.SeenMs
		}
	}
	return app.SubmitMs
}

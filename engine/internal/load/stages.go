package load

import (
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// readStage reads when a task is asked for. earlier are the app's tasks that stand before it.
func (l *loader) readStage(task *scenario.Request, fields fields, earlier []scenario.Request) {
	first, last := int64(1), int64(1)
	if len(earlier) > 0 {
		first = int64(earlier[0].Stage)
		last = int64(earlier[len(earlier)-1].Stage)
	}
	stage := l.number(fields["stage"], phrase.ParseWhole, last)
	task.Stage = int(stage)
	task.DelayMs = l.number(fields["delay"], phrase.ParseMillis, 0)
	task.StartsEarly = fields["slowStart"].Given()
	task.SlowStart = l.fraction(fields["slowStart"], 0)
	isLater := len(earlier) > 0 && stage > first
	switch {
	case len(earlier) > 0 && stage < last:
		l.refuse(fields["stage"].At(), "list the tasks in the order of their stages; stage %d stands after stage %d", stage, last)
	case task.StartsEarly && !isLater:
		l.refuse(fields["slowStart"].KeyAt(), "slowStart is a share of the earlier stages, and this task is in the first")
	case task.Running && (isLater || task.DelayMs > 0):
		l.refuse(fields["running"].KeyAt(), "a task that is running at 0s can have no later stage and no delay")
	}
}

// fraction reads a share from 0 to 1, written as 0.05 or 5%.
func (l *loader) fraction(v value, otherwise float64) float64 {
	if !v.Given() {
		return otherwise
	}
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(l.text(v)), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if isPercent {
		share /= 100
	}
	isShare := share >= 0 && share <= 1
	if err != nil || !isShare {
		l.refuse(v.At(), "%s must be from 0 to 1, or from 0%% to 100%%, not %s", v.Name, phrase.Quote(v.Text()))
		return otherwise
	}
	return share
}

// recurrence reads how many apps an entry stands for, and the time from one's submission to the next.
func (l *loader) recurrence(fields fields, app *scenario.App) (count, everyMs int64) {
	count = l.number(fields["count"], phrase.ParseWhole, 1)
	every := fields["every"]
	everyMs = l.number(every, phrase.ParseMillis, 0)
	untilMs := l.scenario.UntilMs
	switch {
	case !every.Given():
	case everyMs == 0:
		l.refuse(every.At(), "every must be above 0s")
	case app.IsRunning():
		l.refuse(every.KeyAt(), "an app that is running at 0s cannot recur")
	case fields["count"].Given():
	case untilMs == scenario.Never:
		l.refuse(every.KeyAt(), "every needs an end: give this app a count, or the scenario an until")
	default:
		count = max(untilMs-app.SubmitMs, 0)/everyMs + 1
	}
	return count, everyMs
}

// later returns the app as it is when it recurs after so long.
func later(app scenario.App, ms int64) scenario.App {
	app.SubmitMs += ms
	if app.FinishMs != scenario.Never {
		app.FinishMs += ms
	}
	return app
}

// child reads the app that a launcher submits. It is nil if there is none.
func (l *loader) child(v value, launcher *scenario.App) *scenario.App {
	if !v.Given() {
		return nil
	}
	fields := l.fields(v, "queue", "user", "groups", "priority", "submit", "am", "tasks", "linger", "mapreduce", "spark")
	child := l.app(v, fields)
	child.IsLaunched = true
	if !fields["queue"].Given() {
		child.Queue = launcher.Queue
	}
	if !fields["user"].Given() {
		child.User = launcher.User
		child.Groups = append(child.Groups, launcher.Groups...)
	}
	if child.IsRunning() {
		l.refuse(v.KeyAt(), "a child is submitted by its launcher, so it cannot be running at 0s; use waitsFor")
	}
	return &child
}

// recorded reads what a real cluster did with an app. It is nil if that is left out.
func (l *loader) recorded(v value) *scenario.Recorded {
	if !v.Given() {
		return nil
	}
	fields := l.fields(v, "wait", "run", "killed")
	return &scenario.Recorded{
		WaitMs: l.number(fields["wait"], phrase.ParseMillis, scenario.Never),
		RunMs:  l.number(fields["run"], phrase.ParseMillis, scenario.Never),
		Killed: int(l.number(fields["killed"], phrase.ParseWhole, 0)),
	}
}

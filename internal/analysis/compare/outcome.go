package compare

import (
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/changes"
)

// Never is the time of something that does not happen within the run.
const Never int64 = -1

// Unit says what a figure counts.
type Unit string

// The units.
const (
	Count     Unit = "count"
	Millis    Unit = "ms"
	Megabytes Unit = "MB"
)

// Format words a figure in this unit.
func (u Unit) Format(n int64) string {
	switch {
	case u == Megabytes:
		return phrase.Memory(n)
	case u == Millis && n == Never:
		return "never"
	case u == Millis:
		return phrase.Time(n)
	}
	return phrase.Count(n)
}

// Outcome is one way to sum up a run.
type Outcome struct {
	// Name is the key in JSON, and Short heads a column.
	Name, Short, Label string
	Unit               Unit
	Of                 func(*report.Report) int64
}

// Outcomes are what a comparison lists and a sweep plots.
var Outcomes = []Outcome{
	{"killed", "killed", "Containers killed", Count, total(func(a *report.App) int64 { return int64(a.Killed) })},
	{"marked", "marked", "Containers marked", Count, total(func(a *report.App) int64 { return int64(a.Marked) })},
	{"guaranteeMs", "to guarantee", "Time to reach the guarantee", Millis, longestShortfall},
	{"appsAtOnce", "apps at once", "Apps running at once", Count, mostRunning},
	{"appsWaiting", "not started", "Apps not started at the end", Count, total(func(a *report.App) int64 { return oneIf(a.State == report.Accepted) })},
	{"containers", "containers", "Containers running at the end", Count, total(func(a *report.App) int64 { return int64(a.Containers) })},
	{"lostMs", "work lost", "Work lost to kills", Millis, total(func(a *report.App) int64 { return a.LostMs })},
	{"settledMs", "to settle", "Time to settle", Millis, settledAt},
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

func sum(apps []*report.App, figure func(*report.App) int64) (n int64) {
	for _, app := range apps {
		n += figure(app)
	}
	return n
}

func total(figure func(*report.App) int64) func(*report.Report) int64 {
	return func(r *report.Report) int64 { return sum(r.Last().Apps, figure) }
}

func mostRunning(r *report.Report) (most int64) {
	for _, step := range r.Steps {
		most = max(most, sum(step.Apps, func(a *report.App) int64 { return oneIf(a.State == report.Running) }))
	}
	return most
}

// longestShortfall is the longest that any leaf waits below its guarantee or fair share.
func longestShortfall(r *report.Report) (longest int64) {
	var since map[string]int64
	for _, step := range r.Steps {
		for _, start := range since {
			longest = max(longest, step.TimeMs-start)
		}
		short := map[string]int64{}
		for _, q := range step.Underserved() {
			short[q.Path] = step.TimeMs
			if start, ok := since[q.Path]; ok {
				short[q.Path] = start
			}
		}
		since = short
	}
	if len(since) > 0 {
		return Never
	}
	return longest
}

func settledAt(r *report.Report) int64 {
	if !r.Settled || r.Finding.Verdict == report.Deadlocked {
		return Never
	}
	return r.Finding.AtMs
}

// Career is one app's course through a run: its entry in the last step, and when things happened to it.
type Career struct {
	*report.App
	SubmitMs, StartMs, FinishMs int64
	// Held says that something other than the wait for a heartbeat kept the app from starting.
	Held bool
	// IdleMs is how long the app ran without a task while more than a heartbeat kept it from one, up to its latest entry.
	IdleMs  int64
	notedMs int64
}

// Tasks counts the app's containers beside its AM.
func (c *Career) Tasks() int {
	if c.AMRunning {
		return c.Containers - 1
	}
	return c.Containers
}

func (c *Career) isIdle() bool {
	return c.State == report.Running && c.Tasks() == 0 && c.Waiting > 0 && c.BlockedBy != report.Heartbeat
}

// Careers lists the apps of a run in file order.
func Careers(r *report.Report) []*Career {
	byName := map[string]*Career{}
	var shown []*report.App
	for _, step := range r.Steps {
		for app := range changes.Apps(shown, step.Apps) {
			if byName[app.Name] == nil {
				byName[app.Name] = &Career{SubmitMs: step.TimeMs, StartMs: Never, FinishMs: Never}
			}
			byName[app.Name].note(app, step.TimeMs)
		}
		shown = step.Apps
	}
	careers := make([]*Career, len(shown))
	for i, app := range shown {
		careers[i] = byName[app.Name]
	}
	return careers
}

func (c *Career) note(app *report.App, nowMs int64) {
	if c.App != nil && c.isIdle() {
		c.IdleMs += nowMs - c.notedMs
	}
	c.App = app
	c.notedMs = nowMs
	if c.StartMs == Never && app.State == report.Accepted && app.BlockedBy != report.Heartbeat {
		c.Held = true
	}
	if c.StartMs == Never && app.State == report.Running {
		c.StartMs = nowMs
	}
	if c.FinishMs == Never && app.State == report.Finished {
		c.FinishMs = nowMs
	}
}

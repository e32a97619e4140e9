// Package finding says what a run comes to.
package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/changes"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// run is a report with what is known of its course.
type run struct {
	*report.Report
	history
	last  *report.Step
	specs []scenario.App
	// killed and lostMs are the totals of all apps.
	killed int
	lostMs int64
}

// Of returns the finding of a run of these apps, or nil if it has no step yet.
func Of(r *report.Report, apps []scenario.App) *report.Finding {
	if len(r.Steps) == 0 {
		return nil
	}
	this := &run{Report: r, history: historyOf(r.Steps), last: r.Last(), specs: apps}
	for _, app := range this.last.Apps {
		this.killed, this.lostMs = this.killed+app.Killed, this.lostMs+app.LostMs
	}
	var f *report.Finding
	for _, test := range []func() *report.Finding{
		this.deadlock, this.thrashing, this.stuck, this.rejected, this.preempting, this.settledAfterKills, this.rest,
	} {
		if f = test(); f != nil {
			break
		}
	}
	f.AtMs, f.Killed, f.LostMs = this.changedMs, this.killed, this.lostMs
	if f.Killed > 0 && f.Verdict != report.Settled {
		f.Text += " Preemption killed " + phrase.Plural(f.Killed, "container") + this.workLost() + "."
	}
	return f
}

func (r *run) workLost() string {
	if r.lostMs == 0 {
		return ""
	}
	return ", at a cost of " + phrase.Time(r.lostMs) + " of work"
}

// apps lists those of the last step that pass a test.
func (r *run) apps(test func(*report.App) bool) (found []*report.App, names []string) {
	for _, app := range r.last.Apps {
		if test(app) {
			found, names = append(found, app), append(names, app.Name)
		}
	}
	return found, names
}

// idle reports whether an app waits with nothing to work in, beyond its AM, and the next heartbeats will not mend that.
func idle(app *report.App) bool {
	if app.BlockedBy == report.Heartbeat {
		return false
	}
	return app.State == report.Accepted ||
		app.State == report.Running && app.Waiting > 0 && (app.Containers == 0 || app.Containers == 1 && app.AMRunning)
}

// wanting reports whether an app lacks containers for a cause other than the pace.
func wanting(app *report.App) bool {
	return app.Waiting > 0 && app.BlockedBy != report.Heartbeat
}

func (r *run) thrashing() *report.Finding {
	const often = 3
	if r.hits[r.mostHit] < often {
		return nil
	}
	_, names := r.apps(func(app *report.App) bool { return app.Queue == r.mostHit && app.Killed > 0 })
	return &report.Finding{Verdict: report.Thrashing, Queue: r.mostHit, Apps: names, Text: fmt.Sprintf(
		"Thrashing: %s is preempted, grows back and is preempted again, %d times by %s.",
		r.mostHit, r.hits[r.mostHit], phrase.Time(r.last.TimeMs))}
}

func (r *run) stuck() *report.Finding {
	apps, names := r.apps(idle)
	if !r.Settled || len(apps) == 0 {
		return nil
	}
	fate := phrase.Agree(len(apps), "never starts", "never start")
	if slices.ContainsFunc(apps, func(app *report.App) bool { return app.State == report.Running }) {
		fate = phrase.Agree(len(apps), "waits for ever", "wait for ever")
	}
	return &report.Finding{Verdict: report.Stuck, Queue: apps[0].Queue, Apps: names,
		Text: fmt.Sprintf("Stuck: %s %s%s.", phrase.List(names), fate, heldBy(apps))}
}

const forLackOfRoom = ", for lack of room"

// heldBy names what holds the first of the apps, and says so where others are held by something else.
func heldBy(apps []*report.App) string {
	limit := limitOf(apps[0])
	switch {
	case limit == "":
		return ""
	case slices.ContainsFunc(apps, func(app *report.App) bool { return limitOf(app) != limit }):
		return "; " + apps[0].Name + " is held by " + limit
	case apps[0].BlockedBy == report.NoRoom:
		return forLackOfRoom
	}
	return ", held by " + limit
}

func limitOf(app *report.App) string {
	return strings.Replace(limits[app.BlockedBy], "{queue}", app.Queue, 1)
}

var limits = map[report.Blocker]string{
	report.MaxRunningApps: "the limit on running apps",
	report.ClusterAMShare: "the cluster's AM limit",
	report.QueueAMShare:   "the AM limit of {queue}",
	report.UserAMShare:    "the AM limit for each user of {queue}",
	report.Label:          "a node label",
	report.QueueMax:       "a queue's maximum",
	report.UserLimit:      "the user limit of {queue}",
	report.NoRoom:         "a lack of room",
}

func (r *run) rejected() *report.Finding {
	apps, names := r.apps(func(app *report.App) bool { return app.State == report.Rejected })
	if len(apps) == 0 {
		return nil
	}
	return &report.Finding{Verdict: report.Refusing, Apps: names,
		Text: fmt.Sprintf("The scheduler rejects %s.", phrase.List(names))}
}

func (r *run) preempting() *report.Finding {
	apps, names := r.apps(func(app *report.App) bool { return app.Doomed > 0 || len(r.Steps) == 1 && app.Marked > 0 })
	if r.Settled || len(apps) == 0 {
		return nil
	}
	marked := 0
	for _, app := range apps {
		if marked += app.Doomed; len(r.Steps) == 1 {
			marked += app.Marked - app.Doomed // Reservations are dropped as soon as they are selected.
		}
	}
	text := fmt.Sprintf("%s %s asked to give up %s", phrase.List(names), phrase.Agree(len(apps), "is", "are"), phrase.Plural(marked, "container"))
	if gainers := gainersOf(r.Steps[len(r.Steps)-1:]); len(gainers) > 0 {
		text += " so that " + phrase.List(gainers) + " can grow"
	}
	if len(r.Steps) > 1 {
		text = "At " + phrase.Time(r.last.TimeMs) + ", " + text
	}
	return &report.Finding{Verdict: report.Preempting, Queue: apps[0].Queue, Apps: names, Text: text + "."}
}

// gainersOf names those for whom the preemptions of some steps make room.
func gainersOf(steps []*report.Step) (names []string) {
	seen := map[string]bool{"": true}
	for d := range changes.Decisions(steps) {
		if d.Containers.Count > 0 && !seen[d.For] && reason.Lookup(d.Reason).Kind != reason.Spared {
			seen[d.For], names = true, append(names, d.For)
		}
	}
	return names
}

// settledAfterKills tells who paid, and for whom.
func (r *run) settledAfterKills() *report.Finding {
	if !r.Settled || r.killed == 0 {
		return nil
	}
	_, names := r.apps(func(app *report.App) bool { return app.Killed > 0 })
	text := fmt.Sprintf("Settled at %s: preemption takes %s from %s", phrase.Time(r.changedMs), phrase.Plural(r.killed, "container"), phrase.List(names))
	if gainers := gainersOf(r.Steps); len(gainers) > 0 {
		text += " for " + phrase.List(gainers)
	}
	return &report.Finding{Verdict: report.Settled, Apps: names, Text: text + r.workLost() + "."}
}

// rest is the finding of a run in which nothing has gone wrong.
func (r *run) rest() *report.Finding {
	f := &report.Finding{Verdict: report.Unsettled, Text: "At " + phrase.Time(r.last.TimeMs) + ", " + r.census() + "."}
	if r.Settled {
		f.Verdict, f.Text = report.Settled, "Settled at "+phrase.Time(r.changedMs)+": "+r.census()+"."
	}
	_, f.Apps = r.apps(wanting)
	if len(f.Apps) == 0 && r.latest != "" {
		f.Apps = []string{r.latest}
	}
	if waiting, names := r.apps(idle); len(waiting) > 0 {
		f.Apps, f.Queue = names, waiting[0].Queue
		f.Text = fmt.Sprintf("At %s, %s %s%s.", phrase.Time(r.last.TimeMs), phrase.List(names),
			phrase.Agree(len(names), "waits", "wait"), heldBy(waiting))
	}
	if queue := r.shortQueue(); queue != "" {
		f.Queue = queue
		f.Text += " Nothing is preempted, though " + queue + " is below its share."
	}
	return f
}

func (r *run) census() string {
	running, _ := r.apps(func(app *report.App) bool { return app.State == report.Running })
	finished, _ := r.apps(func(app *report.App) bool { return app.State == report.Finished })
	lacking, names := r.apps(wanting)
	_, paced := r.apps(func(app *report.App) bool { return app.BlockedBy == report.Heartbeat })
	var parts []string
	if n := len(running); n > 0 {
		parts = append(parts, phrase.Plural(n, "app")+phrase.Agree(n, " runs", " run"))
	}
	if n := len(finished); n > 0 {
		parts = append(parts, phrase.Plural(n, "app")+phrase.Agree(n, " has", " have")+" finished")
	}
	if n := len(paced); n > 0 && len(lacking) == 0 {
		parts = append(parts, phrase.List(paced)+phrase.Agree(n, " waits", " wait")+" only for a heartbeat")
	}
	if len(parts) == 0 {
		return "the cluster has no apps"
	}
	text := strings.Join(parts, " and ")
	if n := len(lacking); n > 0 {
		why := heldBy(lacking)
		if why == forLackOfRoom {
			why = " than there is room for"
		}
		return text + "; " + phrase.List(names) + phrase.Agree(n, " wants", " want") + " more" + why
	}
	if r.latest != "" {
		return text + "; " + r.latest + " waited " + phrase.Time(r.latestWaitMs) + " to start"
	}
	return text
}

// shortQueue names a leaf that is owed room in a run without any preemption.
func (r *run) shortQueue() string {
	if marked, _ := r.apps(func(app *report.App) bool { return app.Marked > 0 }); len(marked) > 0 {
		return ""
	}
	if short := r.last.Underserved(); len(short) > 0 {
		return short[0].Path
	}
	return ""
}

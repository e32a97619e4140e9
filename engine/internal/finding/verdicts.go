package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

func (r *run) workLost() string {
	if r.lostMs == 0 {
		return ""
	}
	return ", at a cost of " + phrase.Time(r.lostMs) + " of work"
}

// apps lists those whose latest entry passes a test.
func (r *run) apps(test func(*report.App) bool) (found []*report.App, names []string) {
	for _, app := range r.all {
		if test(app) {
			found = append(found, app)
			names = append(names, app.Name)
		}
	}
	return found, names
}

// idle reports whether an app waits with nothing to work in, beyond its AM, and a heartbeat will not mend that.
func idle(app *report.App) bool {
	if app.BlockedBy == report.Heartbeat {
		return false
	}
	hasNoTask := app.Containers == 0 || app.Containers == 1 && app.AMRunning
	return app.State == report.Accepted || app.State == report.Running && app.Waiting > 0 && hasNoTask
}

// wanting reports whether an app lacks containers for a cause other than the pace.
func wanting(app *report.App) bool {
	return app.Waiting > 0 && app.BlockedBy != report.Heartbeat
}

func (r *run) thrashing() *report.Finding {
	const often = 3
	if r.longestStreak < often {
		return nil
	}
	_, names := r.apps(func(app *report.App) bool { return app.Queue == r.mostPreempted && app.Killed > 0 })
	return &report.Finding{Verdict: report.Thrashing, Queue: r.mostPreempted, Apps: names, Text: fmt.Sprintf(
		"Thrashing: %s is preempted, grows back and is preempted again, %d times by %s.",
		r.mostPreempted, r.longestStreak, phrase.Time(r.last.TimeMs))}
}

// noNodes comes before any limit is blamed, since all limits of an empty cluster are zero.
func (r *run) noNodes() *report.Finding {
	_, names := r.apps(idle)
	hasNodes := len(r.last.Nodes) > 0 || !r.last.Cluster.Total.IsZero()
	if hasNodes || len(names) == 0 {
		return nil
	}
	waits := phrase.List(names) + phrase.Agree(len(names), " waits", " wait") + ", because the cluster has no nodes."
	if r.settled {
		return &report.Finding{Verdict: report.Stuck, Apps: names, Text: "Stuck: " + waits}
	}
	return &report.Finding{Verdict: report.Unsettled, Apps: names, Text: "At " + phrase.Time(r.last.TimeMs) + ", " + waits}
}

func (r *run) stuck() *report.Finding {
	apps, names := r.apps(idle)
	if !r.settled || len(apps) == 0 {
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
	// Reservations are dropped as soon as they are selected. A run of one step counts them with the marks that stand.
	oneStep := r.steps == 1
	apps, names := r.apps(func(app *report.App) bool { return app.Doomed > 0 || oneStep && app.Marked > 0 })
	if r.settled || len(apps) == 0 {
		return nil
	}
	marked := 0
	for _, app := range apps {
		if oneStep {
			marked += app.Marked
		} else {
			marked += app.Doomed
		}
	}
	text := fmt.Sprintf("%s %s asked to give up %s",
		phrase.List(names), phrase.Agree(len(apps), "is", "are"), phrase.Plural(marked, "container"))
	var gaining claimants
	gaining.add(nil, r.last)
	if len(gaining.names) > 0 {
		text += " so that " + phrase.List(gaining.names) + " can grow"
	}
	if !oneStep {
		text = "At " + phrase.Time(r.last.TimeMs) + ", " + text
	}
	return &report.Finding{Verdict: report.Preempting, Queue: apps[0].Queue, Apps: names, Text: text + "."}
}

// settledAfterKills tells who paid, and for whom.
func (r *run) settledAfterKills() *report.Finding {
	if !r.settled || r.killed == 0 {
		return nil
	}
	_, names := r.apps(func(app *report.App) bool { return app.Killed > 0 })
	text := fmt.Sprintf("Settled at %s: preemption takes %s from %s",
		phrase.Time(r.changedMs), phrase.Plural(r.killed, "container"), phrase.List(names))
	if gained := r.gained(); len(gained) > 0 {
		text += " for " + phrase.List(gained)
	}
	return &report.Finding{Verdict: report.Settled, Apps: names, Text: text + r.workLost() + "."}
}

// uneventful is the finding of a run in which nothing has gone wrong.
func (r *run) uneventful() *report.Finding {
	f := &report.Finding{Verdict: report.Unsettled, Text: "At " + phrase.Time(r.last.TimeMs) + ", " + r.census() + "."}
	if r.settled {
		f.Verdict = report.Settled
		f.Text = "Settled at " + phrase.Time(r.changedMs) + ": " + r.census() + "."
	}
	_, f.Apps = r.apps(wanting)
	if len(f.Apps) == 0 && r.slowestStarter != "" {
		f.Apps = []string{r.slowestStarter}
	}
	if waiting, names := r.apps(idle); len(waiting) > 0 {
		f.Apps = names
		f.Queue = waiting[0].Queue
		f.Text = fmt.Sprintf("At %s, %s %s%s.", phrase.Time(r.last.TimeMs), phrase.List(names),
			phrase.Agree(len(names), "waits", "wait"), heldBy(waiting))
	}
	if queue := r.shortQueue(); queue != "" {
		f.Queue = queue
		f.Text += " Nothing is preempted, though " + queue + " is below its share."
	}
	return f
}

// census words how many apps run, have finished and want more.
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
	if r.slowestStarter != "" {
		return text + "; " + r.slowestStarter + " waited " + phrase.Time(r.longestWaitMs) + " to start"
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

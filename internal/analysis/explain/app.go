package explain

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

const takenFrom = "What was taken from it"

var preempting = ofKind(reason.Selected, reason.Marked, reason.Killed)

func ofApp(name string) filter { return func(d *report.Decision) bool { return d.App == name } }

func appIn(step *report.Step, name string) *report.App {
	if i := slices.IndexFunc(step.Apps, func(a *report.App) bool { return a.Name == name }); i >= 0 {
		return step.Apps[i]
	}
	return nil
}

func (q *inquiry) app(about subject.Subject) bool {
	app := appIn(q.step, about.Name)
	if app == nil {
		return q.notYet(about.Name)
	}
	if about.Figure != "" && !q.appFigure(app, about.Figure) {
		return true
	}
	own := ofApp(app.Name)
	waits := q.now(own.and(ofKind(reason.Blocked)))
	switch {
	case app.State == report.Rejected:
		q.lead(q.latest(own.and(ofKind(reason.Rejected))))
	case app.Doomed > 0 && app.State == report.Running:
		q.lead(q.latest(own.and(ofKind(reason.Selected))))
	}
	q.lead(waits)
	q.standing(app)
	q.add("Why it waits", waits)
	if app.Waiting > 0 {
		q.relief(app.Queue, app.Name)
	}
	q.add(takenFrom, q.history(own.and(preempting)))
	q.nameOrder(q.latest(own.and(ofKind(reason.Selected))))
	if app.State == report.Running {
		q.add(sparing(app.Marked > 0), q.now(ofKind(reason.Spared).and(own.or(ofQueue(app.Queue, "")))))
	}
	if len(waits) == 0 {
		q.add("Why it waited", q.latest(own.and(ofKind(reason.Blocked))))
	}
	q.add("What it was given", q.history(own.and(ofKind(reason.Admitted))))
	q.add("Its figures", q.now(own))
	return true
}

// notYet answers for an app that a later step submits.
func (q *inquiry) notYet(name string) bool {
	steps := q.run.Steps
	if appIn(steps[len(steps)-1], name) == nil {
		return false
	}
	first := sort.Search(len(steps), func(i int) bool { return appIn(steps[i], name) != nil })
	// In a long run, a sample stands in for the steps that were not kept.
	if first > 0 && steps[first].TimeMs-steps[first-1].TimeMs > q.run.IntervalMs {
		q.say("%s is not submitted until between %s and %s.", name, phrase.Time(steps[first-1].TimeMs), phrase.Time(steps[first].TimeMs))
	}
	q.sayNotUntil(name, steps[first].TimeMs)
	return true
}

// NotYet answers for an app that is submitted after a step, perhaps beyond the end of a report that was cut short.
func NotYet(r *report.Report, index int, app subject.Subject, submitMs int64) *Answer {
	q := newInquiry(r, index)
	q.Subject = app.String()
	q.sayNotUntil(app.Name, submitMs)
	return q.Answer
}

func (q *inquiry) sayNotUntil(name string, submitMs int64) {
	intervalMs := q.run.IntervalMs
	stepMs := (submitMs + intervalMs - 1) / intervalMs * intervalMs
	q.say("%s is not submitted until %s.", name, phrase.Time(stepMs))
}

// standing is the answer for an app that no decision is about.
func (q *inquiry) standing(app *report.App) {
	lost := ""
	if app.Killed > 0 {
		lost = ", having lost " + phrase.Plural(app.Killed, "container") + " to preemption"
	}
	switch {
	case app.State == report.Finished:
		q.say("%s has finished%s.", app.Name, lost)
	case app.Waiting == 0 && app.State == report.Running:
		q.say("%s runs in %s with %s and asks for no more%s.", app.Name, app.Queue, phrase.Plural(app.Containers, "container"), lost)
	default:
		q.say("%s is %s in %s and waits for %s%s.", app.Name, app.State, app.Queue, phrase.Plural(app.Waiting, "container"), lost)
	}
}

// appFigure leads with what bears on one of an app's figures, and reports whether the app has it.
func (q *inquiry) appFigure(app *report.App, figure string) bool {
	own := ofApp(app.Name)
	switch figure {
	case "state", "blockedBy", "waiting", "pending":
		q.lead(q.now(own.and(ofKind(reason.Blocked))))
	case "marked", "doomed":
		q.tally(app, app.Marked, "marked", q.history(own.and(ofKind(reason.Selected))))
		if app.Doomed != app.Marked {
			q.Text = app.Name + " holds " + phrase.Plural(app.Doomed, "marked container") + " now. " + q.Text
		}
	case "killed", "lostMs":
		q.tally(app, app.Killed, "killed", q.history(own.and(ofKind(reason.Killed))))
	case "reservationsDropped":
		q.say("%s has had %s dropped by preemption.", app.Name, phrase.Plural(app.ReservationsDropped, "reservation"))
	case "containers", "used":
		q.say("%s holds %s, %s in all.", app.Name, phrase.Plural(app.Containers, "container"), q.amount(app.Used))
		q.add("Why it gets no more", q.now(own.and(ofKind(reason.Blocked))))
	case "fairShare":
		q.lead(newestFirst(q.now(own.and(explaining(figure)))))
		q.say("%s is due %s of the share of %s.", app.Name, q.amount(app.FairShare), app.Queue)
		q.add("The share of its queue", q.now(ofQueue(app.Queue, "").and(explaining(figure))))
	case "starvation":
		q.starvation(app.Name, own)
	case "reservations", "priority", "queue":
		q.lead(q.latest(own.and(explaining(figure))))
	default:
		return false
	}
	return true
}

// tally answers for a running total with its latest cause.
func (q *inquiry) tally(app *report.App, count int, what string, causes []Entry) {
	if count == 0 {
		q.say("No container of %s has been %s.", app.Name, what)
		return
	}
	total := app.Name + " has had " + phrase.Plural(count, "container") + " " + what
	q.lead(newestFirst(causes))
	if len(causes) > 1 {
		q.Text = total + ", the last at " + phrase.Time(q.Because.TimeMs) + ". " + q.Because.Text()
	}
	q.say("%s.", total)
	q.add(takenFrom, q.history(ofApp(app.Name).and(preempting)))
	q.nameOrder(q.latest(ofApp(app.Name).and(ofKind(reason.Selected))))
}

// nameOrder says so if the order of names decided what the queue of these choices lost in their step.
func (q *inquiry) nameOrder(choices []Entry) {
	if len(choices) == 0 {
		return
	}
	chosen := choices[0]
	itsQueue := func(d *report.Decision) bool { return d.Queue == chosen.Queue }
	q.add("What the order of names decided", q.at(chosen.Step, explaining(reason.NameOrder).and(itsQueue)))
}

// sparing titles the reasons for taking no more, from one that has lost something or nothing.
func sparing(hasLost bool) string {
	if hasLost {
		return "Why no more is taken from it"
	}
	return "Why nothing is taken from it"
}

// relief says what preemption does for a queue or an app of it that waits, or why it does nothing.
func (q *inquiry) relief(queue, app string) {
	forIt := filter(func(d *report.Decision) bool { return d.For != "" && (d.For == queue || d.For == app) })
	own := forIt.or(ofQueue(queue, "")).or(func(d *report.Decision) bool { return d.Queue == queue && (app == "" || d.App == app) })
	owed := q.now(own.and(ofKind(reason.Starved)))
	if taken := q.now(preempting.and(forIt)); len(taken) > 0 {
		q.add("What preemption does for it", owed, taken)
		return
	}
	spared := ofKind(reason.Spared)
	elsewhere := func(d *report.Decision) bool { return d.Queue != queue && d.For == "" }
	q.add("Why nothing is preempted for it", q.now(spared.and(ofCluster)), owed, q.now(spared.and(own)), q.now(spared.and(elsewhere)))
}

func (q *inquiry) container(about subject.Subject) bool {
	cut := strings.LastIndex(about.Name, "/")
	id, err := strconv.Atoi(about.Name[cut+1:])
	app := appIn(q.step, about.Name[:max(cut, 0)])
	if err != nil || app == nil || id < 0 {
		return false
	}
	own := ofApp(app.Name)
	this := own.and(func(d *report.Decision) bool {
		return d.Containers.First <= id && id < d.Containers.First+d.Containers.Count
	})
	q.lead(q.latest(this.and(ofKind(reason.Selected))))
	chosen := q.Because != nil
	q.lead(q.now(this.and(ofKind(reason.Spared))))
	q.describeContainer(app.Name, id)
	q.say("No decision has chosen container %d of %s.", id, app.Name)
	q.add("What happened to it", q.history(this))
	if chosen {
		queue := ofQueue(q.Because.Queue, q.Because.Partition)
		q.nameOrder([]Entry{*q.Because})
		q.add("Why its queue gives up room", q.at(q.Because.Step, queue.and(inPhase(reason.Amount))))
		q.add("Who needs the room", q.at(q.Because.Step, ofKind(reason.Starved).and(func(d *report.Decision) bool {
			return d.App == q.Because.For || d.Queue == q.Because.For
		})))
		return true
	}
	q.add("What was taken instead", q.now(ofKind(reason.Selected).and(func(d *report.Decision) bool { return d.Queue == app.Queue })))
	q.add("Why it is spared", q.now(ofKind(reason.Spared).and(own.or(ofQueue(app.Queue, "")).or(ofCluster))))
	return true
}

// describeContainer answers for a live container that preemption leaves alone.
func (q *inquiry) describeContainer(app string, id int) {
	for _, node := range slices.Concat(q.step.Nodes, q.step.Pools) {
		if node.Contents == nil {
			continue
		}
		for _, run := range node.Contents.Runs {
			if run.App != app || run.Reserved || id < run.First || id >= run.First+run.Count {
				continue
			}
			role, where := "", ""
			if run.AM {
				role = " is its AM, and"
			}
			if node.Name != "" {
				where = " on " + node.Name
			}
			q.say("Container %d of %s%s holds %s%s. Preemption has not chosen it.", id, app, role, q.amount(run.Size), where)
		}
	}
}

package stats

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// app follows one app from its submission.
type app struct {
	last *report.App
	// queue is nil only in a run without queues.
	queue *queue
	// waiting covers the time up to countedMs.
	waiting   []report.Wait
	countedMs int64
	// shownMs is the time of the step that brought the last entry.
	shownMs int64
	// killedMs is the time of the first step that showed a kill.
	killedMs int64
}

func newApp(entry *report.App, q *queue) app {
	return app{last: entry, queue: q, countedMs: entry.Times.SubmitMs, shownMs: report.Never}
}

// follow counts the time up to a new entry. What came before the first entry is put down to the reason that it shows.
func (a *app) follow(entry *report.App, nowMs int64) {
	isFirst := a.shownMs == report.Never
	shown := report.Wait{Reason: entry.BlockedBy, SeenMs: nowMs}
	before := report.Wait{Reason: a.last.BlockedBy, SeenMs: a.shownMs}
	after := before
	startsNow := hasStarted(entry, nowMs) && (isFirst || !hasStarted(a.last, a.shownMs))
	switch {
	case isFirst && startsNow:
		before = report.Wait{Reason: report.Heartbeat, SeenMs: nowMs}
		after = shown
	case isFirst:
		before = shown
	case startsNow:
		// What held the AM back says nothing of the tasks.
		after = shown
	}
	if entry.Killed > 0 && (isFirst || a.last.Killed == 0) {
		a.killedMs = nowMs
	}
	a.last = entry
	a.countUpTo(nowMs, before, after)
	a.shownMs = nowMs
}

func hasStarted(entry *report.App, nowMs int64) bool {
	return entry.Times.StartMs != report.Never && entry.Times.StartMs <= nowMs
}

func hasEnded(entry *report.App) bool {
	return entry.State == report.Finished || entry.State == report.Rejected
}

// countUpTo puts the time not yet counted down to one reason before the app's start, and to another after it.
func (a *app) countUpTo(nowMs int64, before, after report.Wait) {
	times := a.last.Times
	untilMs := nowMs
	switch {
	case a.last.State == report.Rejected:
		return
	case hasEnded(a.last):
		untilMs = times.EndMs
	}
	startMs := untilMs
	if hasStarted(a.last, untilMs) {
		startMs = max(times.StartMs, a.countedMs)
	}
	if startMs > a.countedMs {
		// An AM that nothing holds back waits for a heartbeat.
		before.Reason = cmp.Or(before.Reason, report.Heartbeat)
		before.Ms = startMs - a.countedMs
		before.BeforeStartMs = before.Ms
		a.waiting = addWait(a.waiting, before)
	}
	if untilMs > startMs && after.Reason != "" {
		after.Ms = untilMs - startMs
		a.waiting = addWait(a.waiting, after)
	}
	a.countedMs = untilMs
}

// addWait adds to the entry of the same reason, and keeps the longest first.
func addWait(waiting []report.Wait, more report.Wait) []report.Wait {
	i := slices.IndexFunc(waiting, func(w report.Wait) bool { return w.Reason == more.Reason })
	if i < 0 {
		i = len(waiting)
		waiting = append(waiting, report.Wait{Reason: more.Reason, SeenMs: more.SeenMs})
	}
	waiting[i].Ms += more.Ms
	waiting[i].BeforeStartMs += more.BeforeStartMs
	for ; i > 0 && waiting[i].Ms > waiting[i-1].Ms; i-- {
		waiting[i], waiting[i-1] = waiting[i-1], waiting[i]
	}
	return waiting
}

// summary describes the app as it stands at nowMs. It works on a copy, so the run may go on.
func (a app) summary(nowMs int64) *report.AppSummary {
	entry := a.last
	a.waiting = append([]report.Wait{}, a.waiting...)
	shown := report.Wait{Reason: entry.BlockedBy, SeenMs: a.shownMs}
	a.countUpTo(nowMs, shown, shown)
	s := &report.AppSummary{
		Name: entry.Name, Queue: entry.Queue, User: entry.User, State: entry.State, SubmitMs: entry.Times.SubmitMs,
		Course: report.Course{WaitMs: report.Never, RunMs: report.Never, Killed: entry.Killed},
		LostMs: entry.LostMs, Waiting: a.waiting, KilledMs: a.killedMs, Last: entry,
	}
	if hasStarted(entry, nowMs) {
		s.WaitMs = entry.Times.StartMs - entry.Times.SubmitMs
		if entry.State == report.Finished {
			s.RunMs = entry.Times.EndMs - entry.Times.StartMs
		}
	}
	return s
}

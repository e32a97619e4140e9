package stats

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// Statistics sums up the steps so far. settled says that nothing more would change.
func (c *Collector) Statistics(settled bool) *report.Statistics {
	s := &report.Statistics{
		EndMs: c.nowMs, UseIntervalMs: c.useIntervalMs, MostRunning: c.mostRunning,
		LongestUnderservedMs: c.longestUnderservedMs, Apps: make([]*report.AppSummary, 0, len(c.apps)),
	}
	tallies := map[*queue]*tally{c.cluster: {}}
	for _, q := range c.queues {
		tallies[q] = &tally{}
		if q.underservedMs != report.Never {
			s.LongestUnderservedMs = report.Never
		}
	}
	c.eachApp(func(a *app, recorded *report.Course) {
		summary := a.summary(c.nowMs)
		summary.Recorded = recorded
		s.Apps = append(s.Apps, summary)
		for q := a.queue; q != nil; q = q.parent {
			tallies[q].add(summary, waitOrWorse(summary, c.nowMs, settled))
		}
	})

	var describe func(q *queue)
	describe = func(q *queue) {
		s.Queues = append(s.Queues, c.summary(*q, tallies[q]))
		for _, child := range q.children {
			describe(child)
		}
	}
	describe(c.cluster)
	s.Cluster, s.Queues = s.Queues[0], s.Queues[1:]
	return s
}

// eachApp visits the submitted apps in file order, with what a real cluster did with them.
func (c *Collector) eachApp(visit func(a *app, recorded *report.Course)) {
	if len(c.specs) == 0 {
		for _, a := range c.apps {
			visit(a, nil)
		}
	}
	for i := range c.specs {
		if a := c.named(c.specs[i].Name); a != nil {
			visit(a, (*report.Course)(c.specs[i].Recorded))
		}
	}
}

// endlessWait sorts after every other wait.
const endlessWait = math.MaxInt64

// waitOrWorse is an app's wait, also if it has not started.
func waitOrWorse(a *report.AppSummary, nowMs int64, settled bool) int64 {
	switch {
	case a.WaitMs != report.Never:
		return a.WaitMs
	case settled, hasEnded(a.Last):
		return endlessWait
	}
	return nowMs - a.SubmitMs
}

// tally gathers the apps of one queue.
type tally struct {
	played, recorded   courses
	waitsOfAll         []int64
	finished, rejected int
	lostMs             int64
	waiting            []report.Wait
}

type courses struct {
	apps, killed int
	waits, runs  []int64
}

func (c *courses) add(course *report.Course) {
	c.apps++
	c.killed += course.Killed
	if course.WaitMs != report.Never {
		c.waits = append(c.waits, course.WaitMs)
	}
	if course.RunMs != report.Never {
		c.runs = append(c.runs, course.RunMs)
	}
}

func (t *tally) add(a *report.AppSummary, waitOrWorse int64) {
	t.played.add(&a.Course)
	if a.Recorded != nil {
		t.recorded.add(a.Recorded)
	}
	t.waitsOfAll = append(t.waitsOfAll, waitOrWorse)
	if a.State == report.Finished {
		t.finished++
	}
	if a.State == report.Rejected {
		t.rejected++
	}
	t.lostMs += a.LostMs
	for _, wait := range a.Waiting {
		t.waiting = addWait(t.waiting, wait)
	}
}

// summary works on a copy of the queue, so the run may go on.
func (c *Collector) summary(q queue, t *tally) *report.Summary {
	q.use = slices.Clone(q.use)
	q.countUpTo(c.nowMs, c.useIntervalMs)
	started := len(t.played.waits)
	s := &report.Summary{
		Path: q.path, Leaf: q.leaf,
		Submitted: t.played.apps, Started: started, Finished: t.finished, Rejected: t.rejected, NotStarted: t.played.apps - started,
		WaitMs: percentiles(t.played.waits), WaitOfAllMs: percentiles(t.waitsOfAll), RunMs: percentiles(t.played.runs),
		Killed: t.played.killed, LostMs: t.lostMs, MeanUsed: q.now.Used, BelowGuaranteeMs: q.belowMs,
		Waiting: append([]report.Wait{}, t.waiting...),
	}
	if c.nowMs > 0 {
		var mean report.Use
		s.Use, mean = means(q.use, c.nowMs, c.useIntervalMs)
		s.MeanUsed = mean.Used
	}
	if r := t.recorded; r.apps > 0 {
		s.Recorded = &report.RecordedSummary{
			Submitted: r.apps, Started: len(r.waits), Finished: len(r.runs),
			WaitMs: percentiles(r.waits), RunMs: percentiles(r.runs), Killed: r.killed,
		}
	}
	return s
}

// percentiles sorts the values.
func percentiles(values []int64) report.Percentiles {
	if len(values) == 0 {
		return report.Percentiles{}
	}
	slices.Sort(values)
	nearestRank := func(percent int) int64 {
		value := values[(len(values)*percent+99)/100-1]
		if value == endlessWait {
			return report.Never
		}
		return value
	}
	return report.Percentiles{P50: nearestRank(50), P95: nearestRank(95), Max: nearestRank(100)}
}

package fix

import (
	"fmt"
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
)

// Trouble is what is wrong with an app.
type Trouble string

// The troubles, the worst first. An app has the first that applies.
const (
	// Rejected is cured once the app starts.
	Rejected Trouble = "rejected"
	// Stuck is an app that never starts, and is cured once it does.
	Stuck Trouble = "stuck"
	// Preempted is cured once none of the app's containers is marked.
	Preempted Trouble = "preempted"
	// Idle is a running app that ends the run without a task, and is cured once it gets one.
	Idle Trouble = "idle"
	// Late is cured once the app waits for nothing but a heartbeat to start.
	Late Trouble = "late"
	// Wanting is cured once the app has all that it asks for.
	Wanting Trouble = "wanting"
	// Healthy needs no cure.
	Healthy Trouble = "none"
)

// troubleOf says what is wrong with an app over a whole run.
func troubleOf(c *compare.Career) Trouble {
	switch {
	case c.State == report.Rejected:
		return Rejected
	case c.StartMs == compare.Never && (c.State == report.Accepted || c.Held):
		return Stuck
	case c.Marked > 0:
		return Preempted
	case c.Waiting > 0 && tasks(c) == 0:
		return Idle
	case c.Held:
		return Late
	case c.Waiting > 0:
		return Wanting
	}
	return Healthy
}

// Patients lists the apps of a run that something is wrong with, the worst first.
func Patients(r *report.Report) []*compare.Career {
	rank := func(c *compare.Career) int {
		return slices.Index([]Trouble{Rejected, Stuck, Preempted, Idle, Late, Wanting}, troubleOf(c))
	}
	troubled := slices.DeleteFunc(compare.Careers(r), func(c *compare.Career) bool { return troubleOf(c) == Healthy })
	slices.SortStableFunc(troubled, func(a, b *compare.Career) int { return rank(a) - rank(b) })
	return troubled
}

func tasks(c *compare.Career) int {
	if c.AMRunning {
		return c.Containers - 1
	}
	return c.Containers
}

// Describe says what is wrong with an app, after its name.
func Describe(c *compare.Career) string {
	switch troubleOf(c) {
	case Rejected:
		return "is rejected"
	case Stuck:
		return "does not start"
	case Preempted:
		if c.Killed > 0 {
			return "has " + phrase.Plural(c.Killed, "container") + " killed"
		}
		return "has " + phrase.Plural(c.Marked, "container") + " marked"
	case Idle:
		return "gets no task"
	case Late:
		return "waits " + phrase.Time(c.StartMs-c.SubmitMs) + " to start"
	case Wanting:
		return "lacks " + phrase.Plural(c.Waiting, "container")
	default:
		return "neither waits nor is preempted"
	}
}

// isCured reports whether the trouble that an app had in one run is gone in another.
func isCured(was, is *compare.Career) bool {
	started := is.StartMs != compare.Never
	switch troubleOf(was) {
	case Rejected, Stuck:
		return started && is.State != report.Accepted
	case Preempted:
		// Never getting the containers is no cure for losing them.
		holdsAsMuch := was.State != report.Finished && is.Containers >= max(was.Containers, 1)
		return started && is.Marked == 0 && (is.State == report.Finished || holdsAsMuch)
	case Idle:
		return started && (is.State == report.Finished || tasks(is) > 0)
	case Late:
		return started && !is.Held && is.Marked == 0
	case Wanting:
		return started && is.Waiting == 0 && is.BlockedBy != report.Heartbeat
	default:
		return true
	}
}

// relief scores how well an app fares where its trouble comes in degrees; more is better.
func relief(was, is *compare.Career) int64 {
	switch trouble := troubleOf(was); {
	case trouble == Wanting:
		return int64(is.Containers)
	case trouble == Late && is.StartMs != compare.Never:
		return -is.StartMs
	}
	return math.MinInt64
}

// result words how an app fares once its trouble is cured or eased.
func result(was, is *compare.Career) string {
	starts, trouble := "starts at "+phrase.Time(is.StartMs), troubleOf(was)
	var gain string
	switch {
	case trouble == Rejected || trouble == Stuck || trouble == Late:
		return is.Name + " " + starts
	case trouble == Preempted:
		gain = "is not preempted"
	case is.State == report.Finished:
		gain = "finishes at " + phrase.Time(is.FinishMs)
	case is.Waiting == 0:
		gain = "gets all that it asks for"
	default:
		gain = fmt.Sprintf("gets %d of its %s", tasks(is), phrase.Plural(tasks(is)+is.Waiting, "task"))
	}
	if delayed(was, is) {
		gain += ", though it only " + starts
	}
	return is.Name + " " + gain
}

// delayed reports whether a change makes the app start later than it did.
func delayed(was, is *compare.Career) bool {
	return was.StartMs != compare.Never && is.StartMs > was.StartMs
}

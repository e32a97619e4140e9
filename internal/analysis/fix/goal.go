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
	// Slow is an app that ran without a task for a minute or more, and is cured once it waits less than that, and
	// at most half as long.
	Slow Trouble = "slow"
	// Healthy needs no cure.
	Healthy Trouble = "none"
)

// slowMs is well above the time that preemption usually takes to make room, which is no fault.
const slowMs = 60_000

// troubleOf says what is wrong with an app over a whole run.
func troubleOf(c *compare.Career) Trouble {
	switch {
	case c.State == report.Rejected:
		return Rejected
	case c.StartMs == compare.Never && (c.State == report.Accepted || c.Held):
		return Stuck
	case c.Marked > 0:
		return Preempted
	case c.Waiting > 0 && c.Tasks() == 0:
		return Idle
	case c.Held:
		return Late
	case c.Waiting > 0:
		return Wanting
	case c.IdleMs >= slowMs:
		return Slow
	}
	return Healthy
}

// Patients lists the apps of a run that something is wrong with, the worst first.
func Patients(r *report.Report) []*compare.Career {
	rank := func(c *compare.Career) int {
		return slices.Index([]Trouble{Rejected, Stuck, Preempted, Idle, Late, Wanting, Slow}, troubleOf(c))
	}
	troubled := slices.DeleteFunc(compare.Careers(r), func(c *compare.Career) bool { return troubleOf(c) == Healthy })
	slices.SortStableFunc(troubled, func(a, b *compare.Career) int { return rank(a) - rank(b) })
	return troubled
}

// patient is an app as it fares without a change, and the trouble that the search is to cure.
type patient struct {
	*compare.Career
	trouble Trouble
}

// Describe says what is wrong with an app, after its name.
func Describe(c *compare.Career) string { return patient{c, troubleOf(c)}.describe() }

func (p patient) describe() string {
	c := p.Career
	switch p.trouble {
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
	case Slow:
		return "waits " + phrase.Time(c.IdleMs) + " for a task"
	default:
		return "neither waits nor is preempted"
	}
}

// isCured reports whether the trouble that an app had in one run is gone in another.
func isCured(was patient, is *compare.Career) bool {
	started := is.StartMs != compare.Never
	switch was.trouble {
	case Rejected, Stuck:
		return started && is.State != report.Accepted
	case Preempted:
		// Never getting the containers is no cure for losing them.
		holdsAsMuch := was.State != report.Finished && is.Containers >= max(was.Containers, 1)
		return started && is.Marked == 0 && (is.State == report.Finished || holdsAsMuch)
	case Idle:
		return started && (is.State == report.Finished || is.Tasks() > 0)
	case Late:
		return started && !is.Held && is.Marked == 0
	case Wanting:
		return started && is.Waiting == 0 && is.BlockedBy != report.Heartbeat
	case Slow:
		return troubleOf(is) == Healthy && halvesWait(was, is)
	default:
		return true
	}
}

// waitMs is the time that an app which has started spent without a task.
func waitMs(c *compare.Career) int64 { return c.StartMs - c.SubmitMs + c.IdleMs }

// halvesWait reports whether an app whose trouble is a wait now waits at most half as long, and has no worse trouble.
func halvesWait(was patient, is *compare.Career) bool {
	isWait := was.trouble == Late || was.trouble == Slow
	isNoWorse := !slices.Contains([]Trouble{Rejected, Stuck, Preempted, Idle}, troubleOf(is))
	return isWait && isNoWorse && is.StartMs != compare.Never && 2*waitMs(is) <= waitMs(was.Career)
}

// relief scores how well an app fares where its trouble comes in degrees; more is better.
func relief(was patient, is *compare.Career) int64 {
	switch trouble := was.trouble; {
	case trouble == Wanting:
		return int64(is.Containers)
	case trouble == Late && is.StartMs != compare.Never:
		return -is.StartMs
	case trouble == Slow && is.StartMs != compare.Never && troubleOf(is) != Idle:
		return -waitMs(is)
	}
	return math.MinInt64
}

// result words how an app fares once its trouble is cured or eased.
func result(was patient, is *compare.Career) string {
	starts := "starts at " + phrase.Time(is.StartMs)
	trouble := was.trouble
	var gain string
	switch {
	case trouble == Late && is.Held && is.StartMs < was.StartMs:
		return is.Name + " " + starts + ", " + phrase.Time(was.StartMs-is.StartMs) + " sooner"
	case trouble == Slow && is.IdleMs > 0:
		gain = "waits " + phrase.Time(is.IdleMs) + " for a task instead of " + phrase.Time(was.IdleMs)
	case trouble == Rejected || trouble == Stuck || trouble == Late:
		return is.Name + " " + starts
	case trouble == Preempted:
		gain = "is not preempted"
	case is.State == report.Finished:
		gain = "finishes at " + phrase.Time(is.FinishMs)
	case is.Waiting == 0:
		gain = "gets all that it asks for"
	default:
		gain = fmt.Sprintf("gets %d of its %s", is.Tasks(), phrase.Plural(is.Tasks()+is.Waiting, "task"))
	}
	if delayed(was, is) {
		gain += ", though it only " + starts
	}
	return is.Name + " " + gain
}

// delayed reports whether a change makes the app start later than it did.
func delayed(was patient, is *compare.Career) bool {
	return was.StartMs != compare.Never && is.StartMs > was.StartMs
}

package export

import (
	"fmt"
	"slices"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// checkedChanges is about how many of the steps in which something changed are checked.
const checkedChanges = 10

// check is one assertion: the Java that reads a figure, and the Java for what the run had.
type check struct{ figure, want string }

// assertions writes what the run had at some of its steps. Each lists only what differs from the one before.
func (c *class) assertions() {
	steps := c.repeatableSteps()
	asserted := map[string]string{}
	count := 0
	for _, step := range c.checkedSteps(steps) {
		fmt.Fprintln(&c.out)
		c.line("runUntil(%s);", javaLong(step.TimeMs))
		checks := c.checksOf(step)
		// Where nothing has changed, that is what there is to check.
		if changed := changedChecks(checks, asserted); len(changed) > 0 {
			checks = changed
		}
		for _, each := range checks {
			if count == mostChecks {
				c.line("// The run goes on, but a method holds no more assertions.")
				return
			}
			count++
			c.line("assertEquals(%s, %s);", each.want, each.figure)
		}
	}
	switch {
	case len(steps) < len(c.run.Steps):
		c.line("// At %s Hadoop settles a tie in an order that changes from run to run.", phrase.ShortTime(c.run.Steps[len(steps)].TimeMs))
	case len(steps) == MockRMSteps:
		c.line("// A test plays no more than these %d steps.", MockRMSteps)
	}
}

// repeatableSteps are those before chance first decides which containers are preempted.
func (c *class) repeatableSteps() []*report.Step {
	for i, step := range c.run.Steps {
		if hasTieAt(c.run.Warnings, step.TimeMs) {
			return c.run.Steps[:i]
		}
	}
	return c.run.Steps
}

// checkedSteps are the last, those of which the scenario expects something, and an even spread of those with changes.
func (c *class) checkedSteps(steps []*report.Step) (checked []*report.Step) {
	var changes []int
	known := map[string]string{}
	for i, step := range steps {
		if len(changedChecks(c.checksOf(step), known)) > 0 {
			changes = append(changes, i)
		}
	}
	chosen := map[int]bool{len(steps) - 1: true}
	for i := 0; i < len(changes); i += 1 + (len(changes)-1)/checkedChanges {
		chosen[changes[i]] = true
	}
	for i, step := range steps {
		expected := slices.ContainsFunc(c.Expect, func(e scenario.Expectation) bool { return e.AtMs == step.TimeMs })
		if chosen[i] || expected {
			checked = append(checked, step)
		}
	}
	return checked
}

// changedChecks returns the checks that want something other than is known, and makes that known.
func changedChecks(checks []check, known map[string]string) (changed []check) {
	for _, each := range checks {
		if known[each.figure] != each.want {
			known[each.figure] = each.want
			changed = append(changed, each)
		}
	}
	return changed
}

func (c *class) checksOf(step *report.Step) (checks []check) {
	for _, a := range step.Apps {
		checks = append(checks, check{"status(" + javaString(a.Name) + ")", javaString(status(a))})
	}
	for _, q := range step.Queues {
		switch path := javaString(q.Path); {
		case !q.Leaf:
			continue
		case q.Fair != nil:
			checks = append(checks, check{"used(" + path + ")", javaSize(q.Used)}, check{"fairShare(" + path + ")", javaSize(q.FairShare)})
		default:
			checks = append(checks, check{"used(" + path + ", " + javaString(q.Partition) + ")", javaSize(q.Used)})
		}
	}
	return checks
}

// status is what the driver's method of that name gives.
func status(a *report.App) string {
	if a.State == report.Rejected {
		return string(a.State)
	}
	return fmt.Sprintf("%s, %d live, %d marked, %d killed", a.State, a.Containers, a.Marked, a.Killed)
}

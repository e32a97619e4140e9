// Package expect compares the steps of a run, as they come, with the figures that its scenario expects.
package expect

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Checker is the observer that checks each expectation in the step at its time.
type Checker struct {
	expectations []scenario.Expectation
	// checks has a result for each expectation.
	checks []report.Check
	// due holds the indexes of the expectations at each time.
	due      map[int64][]int
	lastMs   int64
	endedApp func(name string) *report.App
}

// New returns a checker that has seen no step. endedApp gives the last entry of an app that a watched step no longer
// lists, or nil.
func New(expectations []scenario.Expectation, endedApp func(name string) *report.App) *Checker {
	c := &Checker{expectations: expectations, due: map[int64][]int{}, lastMs: -1, endedApp: endedApp}
	for i, e := range expectations {
		path := append([]string{e.Section, e.Subject}, e.Field...)
		path = slices.DeleteFunc(path, func(part string) bool { return part == "" })
		c.checks = append(c.checks, report.Check{
			AtMs:     e.AtMs,
			Field:    strings.Join(path, "."),
			Want:     format(e.Want),
			Got:      "no step at this time",
			Position: e.At,
		})
		c.due[e.AtMs] = append(c.due[e.AtMs], i)
		c.lastMs = max(c.lastMs, e.AtMs)
	}
	return c
}

// LastMs is the time of the last expectation, or -1 if there is none.
func (c *Checker) LastMs() int64 { return c.lastMs }

// Checks returns a result for each expectation, in their order. One whose step has not come fails.
func (c *Checker) Checks() []report.Check { return slices.Clone(c.checks) }

// Observe checks the expectations at the step's time.
func (c *Checker) Observe(step *report.Step) error {
	due := c.due[step.TimeMs]
	if len(due) == 0 {
		return nil
	}
	entries := index(step)
	for _, i := range due {
		e := &c.expectations[i]
		entry := entries[subject{e.Section, e.Subject}]
		if entry == nil && e.Section == "apps" {
			entry = c.endedApp(e.Subject)
		}
		got := field(entry, e.Field)
		c.checks[i].Got = format(got)
		c.checks[i].Passed = meets(got, e.Want)
	}
	return nil
}

// subject names an entry of a step as an expectation does.
type subject struct{ section, name string }

func index(step *report.Step) map[subject]any {
	subjects := map[subject]any{{"cluster", ""}: step.Cluster}
	for _, q := range step.Queues {
		subjects[subject{"queues", q.Name()}] = q
	}
	for _, app := range step.Apps {
		subjects[subject{"apps", app.Name}] = app
	}
	return subjects
}

// field goes through JSON so that an expectation names exactly what the report shows.
func field(entry any, path []string) any {
	text, err := json.Marshal(entry)
	if err != nil {
		return nil
	}
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return nil
	}
	for i, key := range path {
		isFurtherResource := key == "resources" && i == len(path)-2 && value != nil
		if isFurtherResource {
			n, _ := member(member(value, key), path[i+1]).(float64)
			return n // The report leaves out a resource that is at 0.
		}
		value = member(value, key)
	}
	return value
}

// member looks in an object by key, and in a list, such as a queue's users, by name.
func member(value any, key string) any {
	if list, ok := value.([]any); ok {
		if i := slices.IndexFunc(list, func(item any) bool { return member(item, "name") == key }); i >= 0 {
			return list[i]
		}
	}
	object, _ := value.(map[string]any)
	return object[key]
}

func meets(got, want any) bool {
	if bounds, ok := want.(scenario.Range); ok {
		n, isNumber := got.(float64)
		return isNumber && bounds.Min <= n && n <= bounds.Max
	}
	return got == want
}

func format(value any) string {
	switch value := value.(type) {
	case nil:
		return "nothing"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case scenario.Range:
		switch {
		case math.IsInf(value.Max, 1):
			return "at least " + format(value.Min)
		case math.IsInf(value.Min, -1):
			return "at most " + format(value.Max)
		}
		return format(value.Min) + " to " + format(value.Max)
	}
	return fmt.Sprint(value)
}

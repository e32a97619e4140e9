// Package expect compares a report with the figures that its scenario expects.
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

// Check returns a result for each expectation, in their order.
func Check(expectations []scenario.Expectation, r *report.Report) []report.Check {
	var checks []report.Check
	indexes := map[int64]map[subject]any{}
	for _, e := range expectations {
		way := slices.DeleteFunc(append([]string{e.Section, e.Subject}, e.Field...), func(s string) bool { return s == "" })
		check := report.Check{AtMs: e.AtMs, Field: strings.Join(way, "."), Want: format(e.Want), Position: e.At}
		if step := e.AtMs / r.IntervalMs; e.AtMs%r.IntervalMs != 0 || step >= int64(len(r.Steps)) {
			check.Got = "no step at this time"
		} else {
			if indexes[step] == nil {
				indexes[step] = index(r.Steps[step])
			}
			got := field(indexes[step][subject{e.Section, e.Subject}], e.Field)
			check.Got, check.Passed = format(got), meets(got, e.Want)
		}
		checks = append(checks, check)
	}
	return checks
}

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
func field(entry any, way []string) (value any) {
	text, err := json.Marshal(entry)
	if err != nil || json.Unmarshal(text, &value) != nil {
		return nil
	}
	for _, key := range way {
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

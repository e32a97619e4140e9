package expect

import (
	"math"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

func TestChecks(t *testing.T) {
	step := &report.Step{
		Cluster: report.Cluster{Used: resource.Of(2048, 2)},
		Apps:    []*report.App{{Name: "job", Containers: 2}},
		Queues: []*report.Queue{{
			Path: "root.a", Partition: "gpu",
			Capacity: &report.Capacity{Users: []report.User{{Name: "ann", Limit: resource.Of(4096, 1)}}},
		}},
	}
	ended := map[string]*report.App{"done": {Name: "done", State: report.Finished}}
	threeOrMore := scenario.Range{Min: 3, Max: math.Inf(1)}

	for name, tc := range map[string]struct {
		atMs                    int64
		section, subject, field string
		want                    any
		got                     string
		passed                  bool
	}{
		"a field is named as in JSON":     {0, "cluster", "", "used.memory", 2048.0, "2048", true},
		"a list is entered by name":       {0, "queues", "root.a@gpu", "users.ann.limit.memory", 4096.0, "4096", true},
		"a range includes its ends":       {0, "apps", "job", "containers", scenario.Range{Min: 0, Max: 2}, "2", true},
		"a figure outside its range":      {0, "apps", "job", "containers", threeOrMore, "2", false},
		"an app that is no longer listed": {0, "apps", "done", "state", "FINISHED", "FINISHED", true},
		"an app that was never submitted": {0, "apps", "ghost", "killed", 0.0, "nothing", false},
		"a time between steps":            {500, "apps", "job", "containers", 2.0, "no step at this time", false},
	} {
		t.Run(name, func(t *testing.T) {
			expectation := scenario.Expectation{
				AtMs: tc.atMs, Section: tc.section, Subject: tc.subject, Field: strings.Split(tc.field, "."), Want: tc.want,
			}
			checker := New([]scenario.Expectation{expectation}, func(name string) *report.App { return ended[name] })
			if err := checker.Observe(step); err != nil {
				t.Fatal(err)
			}
			if check := checker.Checks()[0]; check.Got != tc.got || check.Passed != tc.passed {
				t.Errorf("got %+v, want %q and passed = %v", check, tc.got, tc.passed)
			}
		})
	}
}

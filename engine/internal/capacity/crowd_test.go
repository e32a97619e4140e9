package capacity_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

const (
	shortTask = "queue: a, tasks: [{memory: 1g, duration: 1s}]"
	crowded   = `
conf: {yarn.cluster.max-application-priority: 1}
nodes: [{count: 20, memory: 64g, vcores: 64}]
until: 15s`
)

// crowds have far more apps than the AM limits admit. Each %[1]d is a number of apps.
var crowds = map[string]string{
	"held by the user's limit": scenarioOf(halves, crowded+`
apps: [{name: one, count: %[1]d, am: {memory: 1g}, `+shortTask+`}]`),
	"of several users and sizes, held by the queue's limit": scenarioOf(halves+"user-limit-factor=20", crowded+`
apps:
  - {name: small, user: ann, count: %[1]d, am: {memory: 1g}, `+shortTask+`}
  - {name: large, user: bob, count: %[1]d, am: {memory: 2g}, `+shortTask+`}
  - {name: late, user: cy, count: 5, submit: 6s, priority: 1, am: {memory: 3g}, `+shortTask+`}`),
}

func parseCrowd(t *testing.T, crowd string, apps int) *engine.Scenario {
	t.Helper()
	s, err := engine.Parse(fmt.Sprintf(crowd, apps))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAMsThatAreNotTriedHaveTheRefusalOfThoseThatAre(t *testing.T) {
	for name, crowd := range crowds {
		var reports [2]*report.Report
		for i, options := range []engine.Options{{NoShortcuts: true}, {}} {
			var err error
			reports[i], err = engine.Run(t.Context(), parseCrowd(t, crowd, 500), options)
			if err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(reports[0], reports[1]) {
			t.Errorf("%s: the last steps differ by %s", name, cmp.Diff(reports[0].Last(), reports[1].Last()))
		}
	}
}

// Some hundreds of these apps finish. To try all the others after each would pass the budget.
func TestAnAppThatFinishesDoesNotVisitTheWholeCrowd(t *testing.T) {
	for name, crowd := range crowds {
		s := parseCrowd(t, crowd, 2400)
		if _, err := engine.Watch(t.Context(), s, engine.Options{MaxWork: 500_000}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := engine.Watch(t.Context(), s, engine.Options{MaxWork: 500_000, NoShortcuts: true}); err == nil {
			t.Errorf("%s: the crowd is too small to show anything", name)
		}
	}
}

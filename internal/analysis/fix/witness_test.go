package fix

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

func mustParse(t *testing.T, text string) *engine.Scenario {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestStepsAreWholeOnlyWhileTheyCanTellOfTheApp(t *testing.T) {
	s := mustParse(t, `
yarnlab: 1
allocations: <allocations><queue name="a"><maxRunningApps>2</maxRunningApps></queue></allocations>
nodes: [{memory: 8g}]
apps:
  - {name: short, queue: a, submit: 100s, finish: 110s, am: {memory: 1g}}
  - {name: hog, count: 2, queue: a, submit: 200s, am: {memory: 1g}}
  - {name: stuck, queue: a, submit: 300s, am: {memory: 1g}}
until: 4099s`)
	for app, want := range map[string]int{"short": 11, "stuck": stepsInFull + 100} {
		w := newWitness(s, app)
		whole := 0
		count := engine.ObserverFunc(func(step *report.Step) error {
			whole += len(step.Nodes)
			return nil
		})
		if _, err := engine.Watch(t.Context(), s, engine.Options{WholeSteps: w.needsWholeStep}, w, count); err != nil {
			t.Fatal(err)
		}
		if whole != want {
			t.Errorf("%d steps were whole for %s, want %d", whole, app, want)
		}
		if isHeld := w.ofWait.obstacle != nil; isHeld != (app == "stuck") {
			t.Errorf("the obstacle of %s is %v", app, w.ofWait.obstacle)
		}
	}
}

package fix

import (
	"flag"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/generate"
)

var scenarioCount = flag.Int("scenarios", 4, "how many scenarios of each family to generate")

func quietly(int, int) {}

func runAfresh(t *testing.T, text string) (*report.Report, error) {
	t.Helper()
	scenario, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), scenario, engine.Options{})
}

// suffers reads a trouble off the steps by itself, so that the search's own test of a cure is not the judge.
func suffers(r *report.Report, name string, trouble Trouble) bool {
	var last *report.App
	held := false
	for _, step := range r.Steps {
		for _, app := range step.Apps {
			if app.Name == name {
				last = app
				held = held || app.State == report.Accepted && app.BlockedBy != report.Heartbeat
			}
		}
	}
	if last.State == report.Rejected {
		return true
	}
	hasTask := last.Containers > 1 || last.Containers == 1 && !last.AMRunning
	return map[Trouble]bool{
		Rejected:  last.State == report.Accepted,
		Stuck:     last.State == report.Accepted,
		Preempted: last.Marked > 0,
		Idle:      last.State != report.Finished && !hasTask,
		Late:      held,
		Wanting:   last.Waiting > 0,
		Slow:      stepsWithoutATask(r, name, true) > 0,
	}[trouble]
}

// stepsWithoutATask counts the steps in which an app waits for its first container beside its AM.
func stepsWithoutATask(r *report.Report, name string, onlyIfHeld bool) (count int) {
	for _, step := range r.Steps {
		for _, app := range step.Apps {
			hasTask := app.Containers > 1 || app.Containers == 1 && !app.AMRunning
			isHeld := app.BlockedBy != report.Heartbeat
			waits := app.State == report.Running && app.Waiting > 0 && !hasTask && isHeld
			if app.Name == name && (waits || app.State == report.Accepted && (isHeld || !onlyIfHeld)) {
				count++
			}
		}
	}
	return count
}

func waitIsHalved(t *testing.T, text string, fixed *report.Report, name string) bool {
	t.Helper()
	base, err := runAfresh(t, text)
	return err == nil && 2*stepsWithoutATask(fixed, name, false) <= stepsWithoutATask(base, name, false)
}

func TestEveryFixCuresItsAppWhenRunAfresh(t *testing.T) {
	searched := map[Trouble]int{}
	cured := map[Trouble]int{}
	fixes := 0
	for _, family := range generate.Families() {
		for i := range *scenarioCount {
			text := family.Make(generate.Seeded(11, i)).JSON()
			r, err := runAfresh(t, text)
			if err != nil {
				continue
			}
			troubled := Patients(r)
			if len(troubled) == 0 {
				continue
			}
			app := troubled[i%len(troubled)].Name
			result, err := Search(t.Context(), text, app, quietly)
			if err != nil || result.Runs > maxRuns {
				t.Fatalf("%s %d, %s: %+v, %v", family.Name, i, app, result, err)
			}
			searched[result.Trouble]++
			cured[result.Trouble] += min(len(result.Fixes), 1)
			if len(result.Fixes) == 0 && result.Short == "" && result.Trouble != Healthy {
				t.Errorf("%s %d: %s has no fix, and nothing is said to be short\n%s", family.Name, i, app, text)
			}
			judged := text
			if result.UntilMs > 0 {
				judged = applied(t, text, Fix{Changes: []knob.Change{{Knob: knob.Until, To: phrase.ShortTime(result.UntilMs)}}})
			}
			for _, f := range result.Fixes {
				fixes++
				again, err := runAfresh(t, applied(t, judged, f))
				if err != nil || suffers(again, app, result.Trouble) && !waitIsHalved(t, judged, again, app) {
					t.Errorf("%s %d: %q does not cure %s of being %s (%v)\n%s", family.Name, i, f.Text, app, result.Trouble, err, text)
				}
			}
		}
	}
	t.Logf("searched %v, cured %v, by %d fixes", searched, cured, fixes)
	if fixes == 0 {
		t.Error("no fix was found to check")
	}
}

// applied makes a fix's listed changes one by one, as a reader of its sentence would.
func applied(t *testing.T, text string, f Fix) string {
	t.Helper()
	for _, c := range f.Changes {
		var err error
		text, err = c.Knob.Set(text, c.To)
		if err != nil {
			t.Fatal(err)
		}
	}
	return text
}

package conformance

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// testbedScenario makes matrices and mocks in turn, with the switches that Hadoop cannot judge.
func testbedScenario(index int) generate.Scenario {
	source := generate.Seeded(7, index)
	s := []func(*generate.Source) generate.Scenario{generate.Matrix, generate.MockState}[index%2](source)
	s.Conf[setting.PreemptEvenly.Key] = source.Chance(40)
	s.Patches = map[string]bool{}
	for _, patch := range []*setting.Patch{setting.ExactUsage, setting.ParentExtras, setting.IntraQueueSwitch} {
		s.Patches[patch.Name] = source.Chance(85)
	}
	return s
}

func playTestbed(t *testing.T, generated generate.Scenario) *report.Report {
	t.Helper()
	r, err := runTestbed(t, generated, engine.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, generated.JSON())
	}
	return r
}

func runTestbed(t *testing.T, generated generate.Scenario, options engine.Options) (*report.Report, error) {
	s, err := engine.Parse(generated.JSON())
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), s, options)
}

func markedAtFirst(r *report.Report) (marked []int) {
	for _, a := range r.Steps[0].Apps {
		marked = append(marked, a.Marked)
	}
	return marked
}

func TestTheTestbedsDecisionsAddUpToItsFigures(t *testing.T) {
	kills, seen := 0, map[string]bool{}
	for index := range 300 {
		s := testbedScenario(index)
		s.Until = "42s"
		r := playTestbed(t, s)
		a := marksAudit{marks: map[appContainer]bool{}, gone: map[appContainer]bool{}}
		for i, step := range r.Steps {
			if err := a.step(r.Steps[max(i-1, 0)], step); err != nil {
				t.Fatalf("at %d ms: %v\n%s", step.TimeMs, err, s.JSON())
			}
			for key := range a.counts {
				seen[key[0]] = true
			}
		}
		kills += len(a.gone)
	}
	for _, selector := range []string{"as-guest", "reservation", "as-newest", "in-turn", "am", "for-reservation", "by-queue-priority", "within-queue"} {
		if !seen["chosen-"+selector] {
			t.Errorf("no generated scenario has a container chosen-%s", selector)
		}
	}
	if kills < 1000 {
		t.Errorf("only %d containers were killed in all, which tests little", kills)
	}
}

type appContainer struct {
	app string
	id  int
}

// marksAudit replays a run from its decisions alone, and holds the report to the result.
type marksAudit struct {
	marks, gone map[appContainer]bool
	// What follows is of the current step.
	chosen map[appContainer]bool
	counts map[[2]string]int // by reason and app
}

func (a *marksAudit) step(before, step *report.Step) error {
	a.chosen, a.counts = map[appContainer]bool{}, map[[2]string]int{}
	waits, disabled := map[string]bool{}, map[string]bool{}
	for _, q := range step.Queues {
		disabled[q.Path] = q.PreemptionDisabled
	}
	for _, d := range step.Decisions {
		if err := d.Verify(); err != nil {
			return err
		}
		kind := reason.Lookup(d.Reason).Kind
		waits[d.App] = waits[d.App] || kind == reason.Blocked
		// Hadoop's priority selector alone pays no heed to the flag.
		if kind == reason.Selected && disabled[d.Queue] && d.Reason != reason.ChosenByQueuePriority {
			return fmt.Errorf("%s takes from a queue that has preemption disabled", d.Text())
		}
		a.counts[[2]string{d.Reason, d.App}] += d.Containers.Count
		for i := range d.Containers.Count {
			if fault := a.container(d.Reason, kind, appContainer{d.App, d.Containers.First + i}); fault != "" {
				return fmt.Errorf("container %d of %s %s", d.Containers.First+i, d.App, fault)
			}
		}
	}
	for i, app := range step.Apps {
		if app.Waiting > 0 && !waits[app.Name] {
			return fmt.Errorf("%s waits for no reason", app.Name)
		}
		if err := a.app(before.Apps[i], app, before == step); err != nil {
			return err
		}
	}
	return nil
}

func (a *marksAudit) container(code string, kind reason.Kind, c appContainer) (fault string) {
	switch {
	case a.gone[c]:
		return "is named after its kill"
	case kind == reason.Selected && a.chosen[c]:
		return "is chosen twice"
	case kind == reason.Selected:
		a.chosen[c] = true
	case code == reason.ContainerMarked && (a.marks[c] || !a.chosen[c]):
		return "is marked twice, or without being chosen"
	case code == reason.ContainerMarked:
		a.marks[c] = true
	case code == reason.ContainerKilled && (!a.marks[c] || !a.chosen[c]):
		return "is killed without a mark, or without being chosen"
	case code == reason.ContainerKilled:
		a.gone[c] = true
	case code == reason.MarkLapsed:
		delete(a.marks, c)
	}
	return ""
}

func (a *marksAudit) app(before, app *report.App, first bool) error {
	count := func(code string) int { return a.counts[[2]string{code, app.Name}] }
	if first {
		before = &report.App{Containers: app.Containers, Waiting: app.Waiting, Reservations: app.Reservations}
	}
	want := [4]int{
		before.Marked + count(reason.ContainerMarked), before.Killed + count(reason.ContainerKilled),
		before.ReservationsDropped + count(reason.ReservationDropped), before.Containers + count(reason.RoomGiven) - count(reason.ContainerKilled),
	}
	if before.Reservations > 0 {
		want[3] = app.Containers // A reservation that ignores exclusivity is marked and killed like a task.
	}
	if got := [4]int{app.Marked, app.Killed, app.ReservationsDropped, app.Containers}; got != want {
		return fmt.Errorf("%s has marked, killed, dropped and containers %v, but its decisions give %v", app.Name, got, want)
	}
	// A reservation that starts need not have been asked for.
	if before.Reservations == 0 && app.Containers+app.Waiting != before.Containers+before.Waiting {
		return fmt.Errorf("%s ran and awaited %d and %d containers, and now %d and %d", app.Name, before.Containers, before.Waiting, app.Containers, app.Waiting)
	}
	if app.Doomed > app.Containers {
		return fmt.Errorf("%s has %d marks on %d containers", app.Name, app.Doomed, app.Containers)
	}
	return nil
}

func TestOneMatrixOrMockGivesOneReport(t *testing.T) {
	for index := range 30 {
		s := testbedScenario(index)
		s.Until = "15s"
		if diff := cmp.Diff(testbedLines(playTestbed(t, s)), testbedLines(playTestbed(t, s))); diff != "" {
			t.Fatalf("two runs differ:\n%s\n%s", diff, s.JSON())
		}
	}
}

func testbedLines(r *report.Report) (lines []string) {
	for _, step := range r.Steps {
		for _, d := range step.Decisions {
			lines = append(lines, fmt.Sprint(step.TimeMs, d.Reason, d.Queue, d.App, d.Containers, d.Operands))
		}
		for _, a := range step.Apps {
			lines = append(lines, fmt.Sprint(*a))
		}
	}
	return lines
}

func TestTheTestbedNeverOverfillsTheCluster(t *testing.T) {
	for index := range 200 {
		s := testbedScenario(index)
		s.Until = "30s"
		steps := playTestbed(t, s).Steps
		for i, first := range steps[0].Queues {
			// Reservations were let in before the run began.
			most := max(first.Used.Memory, steps[0].Cluster.Total.Memory) + first.Reserved.Memory
			for _, step := range steps {
				if used := step.Queues[i].Used.Memory; used < 0 || used > most {
					t.Fatalf("at %d ms %s uses %d of %d\n%s", step.TimeMs, first.Path, used, most, s.JSON())
				}
			}
		}
	}
}

var mockTaskGroup = regexp.MustCompile(`\((-?\d+,[^,]+,[^,]+,[^,]*),(\d+),(false),([^,]+),(\w+)\)`)

// Runs are only a way to count: a mock must give the same marks with every task in a run of its own.
func TestRunsAnswerAsSingleContainersDo(t *testing.T) {
	for index := 1; index < 600; index += 2 {
		s := testbedScenario(index)
		s.Until = ""
		want := markedAtFirst(playTestbed(t, s))
		s.Mock.Apps = mockTaskGroup.ReplaceAllStringFunc(s.Mock.Apps, func(text string) string {
			parts := mockTaskGroup.FindStringSubmatch(text)
			count, _ := strconv.Atoi(parts[2])
			single := "(" + parts[1] + ",1,false,0," + parts[5] + ")"
			return strings.Repeat(single, count) + "(" + parts[1] + ",0,false," + parts[4] + "," + parts[5] + ")"
		})
		if got := markedAtFirst(playTestbed(t, s)); !slices.Equal(got, want) {
			t.Fatalf("marked = %v in singles and %v in runs\n%s", got, want, s.JSON())
		}
	}
}

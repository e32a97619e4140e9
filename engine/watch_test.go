package engine_test

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

var oneQueue = map[string]string{
	"capacity": `capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
    <property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property>
  </configuration>`,
	"fair": `allocations: <allocations><queue name="a"/></allocations>`,
}

func mustParse(tb testing.TB, text string) *engine.Scenario {
	tb.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestAWatchedStepListsAnAppUntilItEnds(t *testing.T) {
	s := mustParse(t, oneQueue["capacity"]+`
pace: instant
nodes: [{memory: 16g, vcores: 16}]
apps:
  - {name: brief, queue: a, tasks: [{memory: 1g, duration: 3s}]}
  - {name: lost, queue: nowhere}
  - {name: late, queue: a, submit: 6s}
expect: [{at: 9s, apps: {brief: {state: FINISHED}, lost: {state: REJECTED}}}]
`)
	var listed []string
	list := engine.ObserverFunc(func(step *report.Step) error {
		var names []string
		for _, app := range step.Apps {
			names = append(names, app.Name)
		}
		listed = append(listed, strings.Join(names, " "))
		return nil
	})
	r, err := engine.Watch(t.Context(), s, engine.Options{MaxEntries: 1}, list)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"brief lost", "brief", "late", "late"}; !slices.Equal(listed, want) {
		t.Errorf("the steps list %q, want %q", listed, want)
	}
	if len(r.Checks) != 2 || !r.Checks[0].Passed || !r.Checks[1].Passed {
		t.Errorf("checks of apps that have ended: %+v", r.Checks)
	}
	if r.Finding.Text != "The scheduler rejects lost." {
		t.Errorf("finding: %s", r.Finding.Text)
	}
}

func TestWholeStepsAreThoseOfAKeptRun(t *testing.T) {
	for name, queues := range oneQueue {
		s := mustParse(t, queues+`
nodes: [{memory: 16g, vcores: 16}]
apps:
  - {name: late, queue: a, submit: 9s}
  - {name: brief, queue: a, tasks: [{memory: 1g, duration: 3s}]}
  - {name: lost, queue: root}
until: 12s
`)
		kept, err := engine.Run(t.Context(), s, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var steps []*report.Step
		keep := engine.ObserverFunc(func(step *report.Step) error {
			steps = append(steps, step)
			return nil
		})
		if _, err := engine.Watch(t.Context(), s, engine.Options{WholeSteps: func(int64) bool { return true }}, keep); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(steps, kept.Steps) {
			t.Errorf("%s: the steps differ", name)
		}
		watched, err := engine.Watch(t.Context(), s, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(watched.Last().Apps, kept.Last().Apps) {
			t.Errorf("%s: a watched run ends with %d apps, or other ones", name, len(watched.Last().Apps))
		}
	}
}

func TestAnObserversErrorEndsTheRun(t *testing.T) {
	errFull := errors.New("the disk is full")
	calls := 0
	fail := engine.ObserverFunc(func(*report.Step) error {
		calls++
		return errFull
	})
	simulation, err := engine.StartWatching(mustParse(t, oneQueue["fair"]+"\nnodes: [{memory: 8g}]"), engine.Options{}, fail)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, err := simulation.Step(); !errors.Is(err, errFull) || calls != 1 {
			t.Errorf("got %v after %d calls", err, calls)
		}
	}
}

// BenchmarkWatch plays a stream of short jobs. Its time should grow in step with their number, and the memory that it
// still holds at the end only by each app's last entry.
func BenchmarkWatch(b *testing.B) {
	for name, queues := range oneQueue {
		for _, apps := range []int{2000, 20_000} {
			var text strings.Builder
			fmt.Fprintf(&text, "%s\nnodes: [{count: 20, memory: 64g, vcores: 64}]\nuntil: %ds\napps:\n", queues, 4*apps)
			for i := range apps {
				fmt.Fprintf(&text, "  - {queue: a, submit: %ds, tasks: [{count: 4, memory: 1g, duration: 30s}]}\n", 4*i)
			}
			b.Run(fmt.Sprint(name, "-", apps), func(b *testing.B) {
				s := mustParse(b, text.String())
				for b.Loop() {
					watchToEnd(b, s)
				}
			})
		}
	}
}

func watchToEnd(b *testing.B, s *engine.Scenario) {
	simulation, err := engine.StartWatching(s, engine.Options{})
	if err != nil {
		b.Fatal(err)
	}
	before := liveBytes()
	for !simulation.Done() {
		if _, err := simulation.Step(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((liveBytes()-before)/(1<<20), "MiB-held")
	runtime.KeepAlive(simulation)
}

func liveBytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestARunWithoutUntilGoesOnWhileItsAppsGetOn(t *testing.T) {
	for name, queues := range oneQueue {
		s := mustParse(t, queues+`
pace: heartbeat
nodes: [{memory: 4g, vcores: 4}]
apps: [{queue: a, submit: 3h, am: {memory: 1g}, tasks: [{count: 3, memory: 3g, duration: 1h}]}]
`)
		r, err := engine.Watch(t.Context(), s, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if app := r.Last().Apps[0]; !r.Settled || app.State != report.Finished {
			t.Errorf("%s: the run stops at %d ms, with its app %s", name, r.Last().TimeMs, app.State)
		}
	}
}

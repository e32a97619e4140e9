package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// One app may run at a time. Each has an AM and a task of 1 GB, and steps are 10 s apart.
const oneAtATime = `capacityScheduler: <configuration/>
conf:
  yarn.scheduler.capacity.root.queues: a,b
  yarn.scheduler.capacity.root.a.capacity: 50
  yarn.scheduler.capacity.root.b.capacity: 50
  yarn.scheduler.capacity.root.a.max-parallel-apps: 1
  yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 10s
pace: heartbeat
nodes: [{memory: 16g, vcores: 16}]
apps:
  - {name: job, count: 2, queue: a, submit: 1500ms, am: {memory: 1g}, tasks: [{memory: 1g, duration: 30s}]}
  - {name: brief, queue: b, submit: 11s, am: {memory: 1g}, tasks: [{memory: 1g, duration: 1s}]}
  - {name: lost, queue: nowhere}
`

func watch(t *testing.T, text string) *report.Report {
	t.Helper()
	r, err := engine.Watch(t.Context(), mustParse(t, text), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func courses(s *report.Statistics) (lines []string) {
	for _, app := range s.Apps {
		lines = append(lines, fmt.Sprint(app.Name, " ", app.SubmitMs, " ", app.WaitMs, " ", app.RunMs))
	}
	return lines
}

func TestWaitsAndRunTimesAreExactBetweenSteps(t *testing.T) {
	// job-1 gets its AM at the heartbeat at 2 s, and its task at 3 s. The AM collects that at 3.5 s, the node reports its
	// end at 34 s, and the AM hears of it at 34.5 s. That takes effect at the next heartbeat, which also starts job-2.
	want := []string{"job-1 1500 500 33000", "job-2 1500 33500 33000", "brief 11000 0 4000", "lost 0 -1 -1"}
	for _, interval := range []string{"10s", "1s", "1m"} {
		text := strings.Replace(oneAtATime, "interval: 10s", "interval: "+interval, 1)
		if diff := cmp.Diff(want, courses(watch(t, text).Statistics)); diff != "" {
			t.Errorf("steps of %s:\n%s", interval, diff)
		}
	}
}

func TestAQueueSumsUpItsApps(t *testing.T) {
	s := watch(t, oneAtATime).Statistics
	a := s.Of("root.a")
	if want := (report.Percentiles{P50: 500, P95: 33500, Max: 33500}); a.WaitMs != want || a.Finished != 2 {
		t.Errorf("root.a: %+v", a)
	}
	held := report.Wait{Reason: report.MaxRunningApps, Ms: 33500, BeforeStartMs: 33500, SeenMs: 10_000}
	if a.Waiting[0] != held {
		t.Errorf("root.a waits for %+v", a.Waiting)
	}
	// The steps from 10 s to 60 s show 2 GB, in a run of 70 s.
	if want := int64(1755); a.MeanUsed.Memory != want || s.EndMs != 70_000 {
		t.Errorf("root.a uses %d MB in %d ms", a.MeanUsed.Memory, s.EndMs)
	}
	c := s.Cluster
	if c.Submitted != 4 || c.Started != 3 || c.Rejected != 1 || c.WaitMs.Max != 33500 || c.WaitOfAllMs.Max != report.Never {
		t.Errorf("the cluster: %+v", c)
	}
}

func TestTimeBelowTheGuaranteeNeedsAnAppThatIsHeldBack(t *testing.T) {
	s := watch(t, `allocations: <allocations><queue name="a"/><queue name="b"/></allocations>
nodes: [{memory: 8g, vcores: 8}]
apps:
  - {name: early, queue: a, tasks: [{count: 16, memory: 1g, duration: 20s}]}
  - {name: late, queue: b, submit: 5s, tasks: [{count: 2, memory: 1g, duration: 10s}]}
`).Statistics
	got := []int64{s.Of("root.a").BelowGuaranteeMs, s.Of("root.b").BelowGuaranteeMs, s.Cluster.BelowGuaranteeMs}
	if diff := cmp.Diff([]int64{0, 15_000, 15_000}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAWaitEndsWhenASlowAMRegisters(t *testing.T) {
	s := watch(t, oneQueue["fair"]+`
pace: heartbeat
nodes: [{memory: 8g, vcores: 8}]
apps:
  - {name: slow, queue: a, am: {memory: 1g, startup: 10500ms}, finish: 20s, recorded: {wait: 11s, run: 9s, killed: 2}}
  - {name: cut, queue: a, am: {memory: 1g, startup: 1m}, finish: 20s}
`).Statistics
	if diff := cmp.Diff([]string{"slow 0 10000 10000", "cut 0 -1 -1"}, courses(s)); diff != "" {
		t.Error(diff)
	}
	if got := s.Of("root.a").Recorded; got == nil || got.Submitted != 1 || got.WaitMs.P50 != 11_000 || got.Killed != 2 {
		t.Errorf("recorded: %+v", got)
	}
}

func TestUseOverALongRunHasFewEntries(t *testing.T) {
	s := watch(t, oneQueue["capacity"]+`
conf: {yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 1m}
nodes: [{memory: 8g}]
apps: [{queue: a, submit: 15m, tasks: [{memory: 4g, duration: 1h}]}]
until: 24h
`).Statistics
	var used []int64
	for _, u := range s.Cluster.Use[:9] {
		used = append(used, u.Used.Memory)
	}
	if diff := cmp.Diff([]int64{0, 2048, 4096, 4096, 4096, 4096, 4096, 2048, 0}, used); diff != "" || len(s.Cluster.Use) != 144 {
		t.Errorf("%d entries of %d ms\n%s", len(s.Cluster.Use), s.UseIntervalMs, diff)
	}
}

func TestAskingForStatisticsOnTheWayChangesNothing(t *testing.T) {
	simulation, err := engine.Start(mustParse(t, oneAtATime), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for !simulation.Done() {
		simulation.Report()
		if _, err := simulation.Step(); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(watch(t, oneAtATime).Statistics, simulation.Report().Statistics, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestGoals(t *testing.T) {
	for goal, want := range map[string]string{
		"root.a.waitMs.p95 < 2m":           "true root.a.waitMs.p95: under 2 min, 33.5 s",
		"root.c.KILLED=0":                  "false root.c.killed: 0, no such queue; did you mean root.a?",
		"a.wait.max<33.5s":                 "false a.waitMs.max: under 33.5 s, 33.5 s",
		"a.wait.max ≤ 33.5s":               "true a.waitMs.max: at most 33.5 s, 33.5 s",
		"rejected == 0":                    "false rejected: 0, 1",
		"cluster.finished >= 3":            "true cluster.finished: at least 3, 3",
		"waitMs.p95 < 1h":                  "false waitMs.p95: under 60 min, never, as 1 of 4 apps did not start",
		"a.waiting.max-running-apps > 30s": "true a.waiting.max-running-apps: over 30 s, 33.5 s",
		"a.meanUsed.memory > 1g":           "true a.meanUsed.memory: over 1 GB, 1,755 MB",
	} {
		c := watch(t, oneAtATime+"expect:\n  - "+goal+"\n").Checks[0]
		if got := fmt.Sprintf("%t %s: %s, %s", c.Passed, c.Field, c.Want, c.Got); got != want || c.Line != 15 {
			t.Errorf("%s, on line %d: got %q, want %q", goal, c.Line, got, want)
		}
	}
}

func TestAFaultyGoalIsRefusedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"# ours\r\n\r\nrejected = 0\r\nwaitMs.p99 < 2m\r\n": `goals.txt:4:1: "waitMs.p99" does not end in a figure`,
		"waitMs.p95 < 120":    "goals.txt:1:1: the bound of waitMs.p95:",
		"nothing is rejected": "goals.txt:1:1: write a figure, one of",
		"# nothing yet":       "goals.txt:1:1: there is no goal here",
	} {
		_, err := mustParse(t, oneAtATime).Expecting(engine.File{Name: "goals.txt", Text: text})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

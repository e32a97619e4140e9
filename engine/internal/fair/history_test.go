package fair_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

// No release here lacks YARN-2026 or YARN-596. So the figures in this file are those that Hadoop's TestFairScheduler and
// TestFairSchedulerFairShare assert, before and after each change. Hadoop then had a built-in default queue.

func idleQueues(names ...string) (file string) {
	for _, name := range names {
		file += `<queue name="` + name + `"/>`
	}
	return file
}

// appsIn makes an app in each queue.
func appsIn(paths ...string) string {
	var apps []string
	for i, path := range paths {
		apps = append(apps, fmt.Sprintf("{name: app%d, queue: root.%s}", i+1, path))
	}
	return strings.Join(apps, ", ")
}

func TestSharesBeforeAndAfterYARN2026(t *testing.T) {
	twoParents := `<queue name="parentA"><weight>8</weight>` + idleQueues("a1", "a2", "a3", "a4") + `</queue>` +
		`<queue name="parentB">` + idleQueues("b1", "b2") + `</queue>`
	const unasserted = -1
	for name, tc := range map[string]struct {
		memory           int
		file, apps, path string
		before, after    int64
	}{
		"testSimpleFairShareCalculation, before": {10240, "", appsIn("q1", "q2"), "q1", 3414, unasserted},
		"testSimpleFairShareCalculation, after":  {10240, "", appsIn("q1", "q2", "default"), "q1", unasserted, 3414},
		"testQueueMaxAMShare":                    {20480, idleQueues("q1"), "", "q1", 10240, 0},
		"testQueueMaxAMShareDefault":             {8192, idleQueues("q1", "q2", "q3", "q4", "q5"), "", "q1", 1366, 0},
		"testPreemptionIsNotDelayedToNextRound": {
			8192, `<queue name="a"><weight>8</weight>` + idleQueues("a1", "a2") + `</queue><queue name="b"><weight>2</weight></queue>`,
			appsIn("a.a1", "b", "a.a2"), "a.a2", 2980, 3277,
		},
		"testFairShareOneAppRunning":           {16384, twoParents, appsIn("parentA.a1"), "parentA.a1", unasserted, 16384},
		"testFairShareOneAppRunning, the idle": {16384, twoParents, appsIn("parentA.a1"), "parentA.a2", unasserted, 0},
	} {
		t.Run(name, func(t *testing.T) {
			for on, want := range map[bool]int64{false: tc.before, true: tc.after} {
				step := lastStep(t, sketch{
					head: fmt.Sprintf("patches: {YARN-7769: false, YARN-2026: %t}", on),
					file: tc.file, nodes: fmt.Sprintf("{memory: %d, vcores: 20}", tc.memory), apps: tc.apps,
				})
				if got := queueOf(step, "root."+tc.path).FairShare.Memory; want != unasserted && got != want {
					t.Errorf("with the patch %t the share is %d MB, want %d", on, got, want)
				}
			}
		})
	}
}

// withRequests makes an app with one container at each of these request priorities. A group's place in the list is its
// priority, so the others are there and ask for nothing.
func withRequests(name, queue string, priorities ...int) string {
	var groups []string
	for priority := 1; priority <= slices.Max(priorities); priority++ {
		count := 0
		if slices.Contains(priorities, priority) {
			count = 1
		}
		groups = append(groups, fmt.Sprintf("{count: %d, memory: 1024}", count))
	}
	return fmt.Sprintf("{name: %s, queue: root.%s, tasks: [%s]}, ", name, queue, strings.Join(groups, ", "))
}

// choiceOfContainers is the setting of testChoiceOfPreemptedContainers. That test asks for 2 GB twice. Here starved
// queues do, at 1 s and at 31 s.
func choiceOfContainers(on bool, file, nodes, apps string) sketch {
	return sketch{
		head: "conf: {yarn.scheduler.fair.preemption: true, yarn.scheduler.fair.waitTimeBeforeKill: 10000}\n" +
			fmt.Sprintf("patches: {YARN-4752: false, YARN-7769: false, YARN-2026: false, YARN-596: %t}", on),
		file:  file + "<defaultFairSharePreemptionTimeout>0</defaultFairSharePreemptionTimeout>",
		nodes: nodes,
		apps:  apps + "{name: second, queue: root.default, submit: 31s, tasks: [{count: 2, memory: 1024}]}",
		until: "60s",
	}
}

func quarter(name, settings string) string {
	return `<queue name="` + name + `"><weight>.25</weight>` + settings + "</queue>"
}

func expectContainers(t *testing.T, step *report.Step, want ...int) {
	t.Helper()
	got := make([]int, len(want))
	for i := range want {
		got[i] = appOf(step, fmt.Sprint("app", i+1)).Containers
	}
	if !slices.Equal(got, want) {
		t.Errorf("at %d ms the apps hold %v, want %v", step.TimeMs, got, want)
	}
}

func TestVictimsBeforeYARN596(t *testing.T) {
	steps := mustPlay(t, choiceOfContainers(false,
		quarter("a", "")+quarter("b", "")+quarter("c", "")+quarter("d", ""), "{count: 3, memory: 2048, vcores: 2}",
		withRequests("app1", "a", 1)+withRequests("app2", "a", 2)+withRequests("app3", "a", 3)+
			withRequests("app4", "b", 1)+withRequests("app5", "b", 2)+withRequests("app6", "b", 3)+
			"{name: c, queue: root.c, submit: 1s, tasks: [{memory: 1024}]}, {name: d, queue: root.d, submit: 1s, tasks: [{memory: 1024}]}, ",
	).text()).Steps
	expectContainers(t, steps[0], 1, 1, 1, 1, 1, 1)
	expectContainers(t, steps[30], 1, 1, 0, 1, 1, 0)
	expectContainers(t, steps[60], 1, 0, 0, 1, 0, 0)
}

func TestVictimsAfterYARN596(t *testing.T) {
	steps := mustPlay(t, choiceOfContainers(true,
		quarter("a", "<schedulingPolicy>fifo</schedulingPolicy>")+quarter("b", "")+quarter("c", "")+quarter("default", ""),
		"{count: 2, memory: 4096, vcores: 4}",
		withRequests("app1", "a", 1, 2)+withRequests("app2", "a", 3, 4)+withRequests("app3", "b", 1, 2)+withRequests("app4", "b", 3, 4)+
			"{name: c, queue: root.c, submit: 1s, tasks: [{count: 2, memory: 1024}]}, ",
	).text()).Steps
	expectContainers(t, steps[0], 2, 2, 2, 2)
	expectContainers(t, steps[30], 2, 1, 2, 1)
	expectContainers(t, steps[60], 2, 0, 1, 1)
}

func TestBeforeYARN596ALapsedMarkIsTakenUpAgain(t *testing.T) {
	step := lastStep(t, sketch{
		head: preempts + "patches: {YARN-4752: false, YARN-596: false}", file: queueA + eagerB, until: "25s",
		apps: hog + "{name: x, queue: b, submit: 1s, finish: 7s, tasks: [{count: 3, memory: 1024}]}, " +
			"{name: y, queue: b, submit: 1s, tasks: [{memory: 1024}]}, {name: z, queue: b, submit: 12s, tasks: [{count: 3, memory: 1024}]}",
	})
	// The four marks of 5 s are all that is ever needed, and their wait is over at 25 s.
	if hog := appOf(step, "hog"); hog.Marked != 4 || hog.Killed != 4 {
		t.Errorf("hog has had %d containers marked and %d killed, want 4 and 4", hog.Marked, hog.Killed)
	}
}

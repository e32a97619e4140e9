package fair_test

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func lastStep(t *testing.T, s sketch) *report.Step {
	t.Helper()
	steps := mustPlay(t, s.text()).Steps
	return steps[len(steps)-1]
}

func TestWhoHoldsTheContainers(t *testing.T) {
	const (
		queueB   = `<queue name="b"/>`
		hogInB   = "{name: x, queue: b, tasks: [{count: 8, memory: 1024}]}"
		hogInA   = "{name: x, queue: a, tasks: [{count: 8, memory: 1024}]}"
		oneApp   = "<maxRunningApps>1</maxRunningApps>"
		minimumB = `<queue name="b"><minResources>3072 mb, 3 vcores</minResources><minSharePreemptionTimeout>1</minSharePreemptionTimeout></queue>`
	)
	for name, tc := range map[string]struct {
		sketch
		hog, x int
	}{
		"equal weights share evenly":        {sketch{file: queueA + queueB, apps: hog + hogInB}, 4, 4},
		"weights set the ratio":             {sketch{file: inA("<weight>3</weight>") + queueB, apps: hog + hogInB}, 6, 2},
		"a minimum is served first":         {sketch{file: inA("<minResources>7168 mb, 0 vcores</minResources>") + queueB, apps: hog + hogInB}, 7, 1},
		"a maximum passes the rest on":      {sketch{file: inA("<maxResources>25%</maxResources>") + queueB, apps: hog + hogInB}, 2, 6},
		"apps of one leaf share evenly":     {sketch{file: queueA, apps: hog + hogInA}, 4, 4},
		"fifo serves the earliest app":      {sketch{file: inA("<schedulingPolicy>fifo</schedulingPolicy>"), apps: hog + hogInA}, 8, 0},
		"maxRunningApps holds the next app": {sketch{file: inA(oneApp), apps: hog + hogInA}, 8, 0},
		"a reload may let it run": {
			sketch{
				head: "events: [{at: 1s, addNodes: [{memory: 2048, vcores: 2}], allocations: '<allocations>" + queueA + "</allocations>'}]",
				file: inA(oneApp), apps: hog + hogInA, until: "1s",
			}, 8, 2,
		},
		"without preemption a late app waits": {sketch{file: queueA + eagerB, apps: hog + lateInB, until: "60s"}, 8, 0},
		"preemption wins half the share":      {sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB, until: "60s"}, 6, 2},
		"the older preemption wins all of it": {sketch{head: older, file: queueA + eagerB, apps: hog + lateInB, until: "60s"}, 4, 4},
		"the older preemption wins a minimum": {sketch{head: older, file: queueA + minimumB, apps: hog + lateInB, until: "60s"}, 5, 3},
		"a protected queue gives up nothing": {
			sketch{head: preempts, file: inA("<allowPreemptionFrom>false</allowPreemptionFrom>") + eagerB, apps: hog + lateInB, until: "60s"}, 8, 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			step := lastStep(t, tc.sketch)
			hog, x := appOf(step, "hog").Containers, appOf(step, "x").Containers
			if hog != tc.hog || x != tc.x {
				t.Errorf("hog holds %d containers and x %d, want %d and %d", hog, x, tc.hog, tc.x)
			}
		})
	}
}

func TestOnlyAnActiveQueueHasAnInstantaneousShare(t *testing.T) {
	step := lastStep(t, sketch{file: queueA + eagerB, apps: hog})
	active, idle := queueOf(step, "root.a"), queueOf(step, "root.b")
	if active.FairShare != resource.Of(8192, 0) || !idle.FairShare.IsZero() {
		t.Errorf("the shares are %v and %v, want all the memory and nothing", active.FairShare, idle.FairShare)
	}
	if half := resource.Of(4096, 0); active.SteadyFairShare != half || idle.SteadyFairShare != half {
		t.Errorf("the steady shares are %v and %v, want %v each", active.SteadyFairShare, idle.SteadyFairShare, half)
	}
}

func TestALeafWithAppsBecomesAParentOnceItIsEmpty(t *testing.T) {
	steps := mustPlay(t, sketch{
		head: "events: [{at: 1s, allocations: '<allocations>" + inA(`<queue name="child"/>`) + "</allocations>'}]",
		file: queueA, apps: "{name: x, queue: a, finish: 3s}", until: "4s",
	}.text()).Steps
	if !queueOf(steps[3], "root.a").Leaf || queueOf(steps[4], "root.a").Leaf {
		t.Error("root.a should be a leaf up to the step in which its app ends, and a parent in the next")
	}
}

func TestAWholeStepAmongBriefOnesExplainsAnEarlierRejection(t *testing.T) {
	parsed, err := engine.Parse(sketch{file: `<queue name="a" type="parent"/>`, apps: "{name: x, queue: root.a}", until: "3s"}.text())
	if err != nil {
		t.Fatal(err)
	}
	explained := 0
	count := engine.ObserverFunc(func(step *report.Step) error {
		if gives(step, reason.FairRejectedParent) {
			explained++
		}
		return nil
	})
	_, err = engine.Watch(t.Context(), parsed, engine.Options{WholeSteps: func(timeMs int64) bool { return timeMs == 2000 }}, count)
	if err != nil || explained != 1 {
		t.Errorf("%d steps explain the rejection, want only the whole one (%v)", explained, err)
	}
}

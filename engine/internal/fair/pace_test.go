package fair_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

func gives(step *report.Step, code string) bool {
	return slices.ContainsFunc(step.Decisions, func(d *report.Decision) bool { return d.Reason == code })
}

func TestAHeartbeatPlacesWhatTheSettingsAllow(t *testing.T) {
	const multiple = "yarn.scheduler.fair.assignmultiple: true"
	const fixed = multiple + ", yarn.scheduler.fair.dynamic.max.assign: false"
	for name, tc := range map[string]struct {
		conf, atOneSecond string
		want              []int
	}{
		"one":               {"", reason.FairHeartbeatLimit, []int{0, 1, 2, 3}},
		"just over half":    {multiple, reason.FairHeartbeatHalf, []int{0, 5, 7, 8}},
		"max.assign":        {fixed + ", yarn.scheduler.fair.max.assign: 3", reason.FairHeartbeatLimit, []int{0, 3, 6, 8}},
		"all that fit":      {fixed, reason.FairNoRoom, []int{0, 8, 8, 8}},
		"continuous":        {"yarn.scheduler.fair.continuous-scheduling-enabled: true", reason.FairNoRoom, []int{0, 8, 8, 8}},
		"a slower interval": {fixed + ", yarn.resourcemanager.nodemanagers.heartbeat-interval-ms: 2000", reason.FairHeartbeatFills, []int{0, 0, 8, 8}},
	} {
		t.Run(name, func(t *testing.T) {
			r := mustPlay(t, sketch{
				head: "pace: heartbeat\nconf: {" + tc.conf + "}", file: queueA, until: "3s",
				apps: "{name: x, queue: a, tasks: [{count: 9, memory: 1024}]}",
			}.text())
			var got []int
			for _, step := range r.Steps {
				got = append(got, appOf(step, "x").Containers)
			}
			if !slices.Equal(got, tc.want) || !gives(r.Steps[1], tc.atOneSecond) {
				t.Errorf("containers = %v, want %v and the reason %s at 1 s", got, tc.want, tc.atOneSecond)
			}
		})
	}
}

func TestALocalRequestMayReserveEveryNode(t *testing.T) {
	for local, want := range map[string]int{"false": 1, "true": 2} {
		r := mustPlay(t, sketch{
			file: queueA + eagerB, nodes: "{count: 2, memory: 4096}", until: "1s",
			apps: hog + "{name: x, queue: b, submit: 1s, tasks: [{count: 2, memory: 2048, local: " + local + "}]}",
		}.text())
		if got := appOf(r.Steps[1], "x").Reservations; got != want {
			t.Errorf("with local: %s, %d nodes are reserved, want %d", local, got, want)
		}
	}
}

func TestACallThatNeedsWhatTheQueueLacksIsRefusedWhole(t *testing.T) {
	step := mustPlay(t, sketch{
		head: "conf: {yarn.scheduler.minimum-allocation-vcores: 0}", file: inA("<maxResources>4096 mb, 0 vcores</maxResources>"),
		apps: "{name: x, queue: a, tasks: [{memory: 1024, vcores: 0}, {memory: 1024, vcores: 1}]}",
	}.text()).Steps[0]
	if x := appOf(step, "x"); x.Containers != 0 || !x.Pending.IsZero() || !gives(step, reason.FairAskRefused) {
		t.Errorf("the app is %+v", x)
	}
}

func TestAMaximumThatFallsToZeroUnderARequestIsNamed(t *testing.T) {
	const closing = "events: [{at: 1s, allocations: '<allocations><queue name=\"a\"><maxResources>4096 mb, 0 vcores</maxResources></queue></allocations>'}]"
	for head, want := range map[string]bool{closing: true, "": false} {
		r := mustPlay(t, sketch{head: head, file: queueA, apps: "{name: x, queue: a, tasks: [{count: 20, memory: 1024}]}", until: "3s"}.text())
		warned := false
		for _, warning := range r.Warnings {
			warned = warned || strings.Contains(warning.Message, "has fallen to 0")
		}
		if warned != want {
			t.Errorf("with %q, the warnings are %v", head, r.Warnings)
		}
	}
}

package capacity_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const oneLeaf = "root.queues=a root.a.capacity=100 "

// oneApp is 100 tasks on four nodes with room for all of them.
func oneApp(properties string, local bool) string {
	return scenarioOf(oneLeaf+properties, fmt.Sprintf(`
pace: heartbeat
nodes: [{count: 4, memory: 32768, vcores: 32}]
apps: [{name: job, queue: a, am: {memory: 1024}, tasks: [{count: 100, memory: 1024, local: %t}]}]
until: 6s`, local))
}

func TestAHeartbeatPlacesWhatItsSettingsAllow(t *testing.T) {
	const prefix = "per-node-heartbeat."
	for _, tc := range []struct {
		name, properties string
		local            bool
		// containers are those at 0, 3 and 6 s, and limit is the setting that the wait at 3 s cites.
		containers []int
		limit      *setting.Property
	}{
		{"by default", "", false, []int{1, 13, 25}, setting.OffSwitchPerHeartbeat},
		{"more off the switch", prefix + "maximum-offswitch-assignments=3", false, []int{1, 37, 73}, setting.OffSwitchPerHeartbeat},
		{"a limit below 1 is 1", prefix + "maximum-offswitch-assignments=0", false, []int{1, 13, 25}, setting.OffSwitchPerHeartbeat},
		{"the lower limit holds", prefix + "maximum-offswitch-assignments=9 " + prefix + "maximum-container-assignments=2", false,
			[]int{1, 25, 49}, setting.AssignmentsPerHeartbeat},
		{"local tasks", "", true, []int{1, 101, 101}, nil},
		{"local tasks under a limit", prefix + "maximum-container-assignments=2", true, []int{1, 25, 49}, setting.AssignmentsPerHeartbeat},
		{"local tasks without a limit", prefix + "maximum-container-assignments=-1", true, []int{1, 101, 101}, nil},
		{"one at a time", prefix + "multiple-assignments-enabled=false", true, []int{1, 13, 25}, setting.MultipleAssignments},
		{"asynchronous", "schedule-asynchronously.enable=true", false, []int{1, 101, 101}, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r := play(t, oneApp(tc.properties, tc.local))
			var containers []int
			for _, step := range r.Steps {
				containers = append(containers, step.Apps[0].Containers)
			}
			if !slices.Equal(containers, tc.containers) {
				t.Errorf("containers = %v, want %v", containers, tc.containers)
			}
			if decisionOn(r.Steps[0], "job", reason.AMStarting) == nil {
				t.Error("nothing says that the AM is starting")
			}
			wait := decisionOn(r.Steps[1], "job", reason.HeartbeatLimit)
			if (wait == nil) != (tc.limit == nil) || wait != nil && wait.Settings[0].Key != tc.limit.Key {
				t.Errorf("the wait at 3 s is %+v", wait)
			}
		})
	}
}

func TestAWaitForAHeartbeatGivesItsNumbers(t *testing.T) {
	step := play(t, oneApp("", false)).Steps[1]
	const want = "job waits for a container: there is room for 1024 MB, but a node takes at most 1 container like it in a heartbeat, " +
		"and has one every 1 s. The next is at 4 s."
	if got := decisionOn(step, "job", reason.HeartbeatLimit).Text(); got != want || step.Apps[0].BlockedBy != report.Heartbeat {
		t.Errorf("blocked by %s: %s", step.Apps[0].BlockedBy, got)
	}
}

func TestALimitComesBeforeTheHeartbeat(t *testing.T) {
	play(t, scenarioOf(halves, `
pace: heartbeat
nodes: [{count: 2, memory: 8192}]
apps: [{name: job, queue: a, am: {memory: 1024}, tasks: [{count: 20, memory: 1024}]}]
expect:
  - {at: 3s, apps: {job: {containers: 7, blockedBy: heartbeat}}}
  - {at: 6s, apps: {job: {containers: 9, blockedBy: user-limit}}}`))
}

func TestABorrowerAtItsUserLimitWaitsForAHeartbeat(t *testing.T) {
	play(t, scenarioOf(halves+"root.accessible-node-labels.gpu.capacity=100 root.b.accessible-node-labels.gpu.capacity=100", `
pace: heartbeat
nodes: [{memory: 2048}, {memory: 16384, label: gpu, exclusive: false}]
apps: [{name: job, queue: a, am: {memory: 1024}, tasks: [{count: 20, memory: 1024}]}]
expect: [{at: 6s, apps: {job: {blockedBy: heartbeat}}}]`))
}

func TestAsynchronousSchedulingGetsANote(t *testing.T) {
	r := play(t, oneApp("schedule-asynchronously.enable=true", false))
	if !slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "nearest pace") }) {
		t.Errorf("the warnings are %v", r.Warnings)
	}
}

// Each further reservation needs more renewals than the last, and most of those are counted, not played.
func TestSkippedHeartbeatsStillRenewReservations(t *testing.T) {
	text := scenarioOf(halves+"user-limit-factor=2", `
pace: heartbeat
conf: {yarn.scheduler.maximum-allocation-mb: 8192}
nodes: [{count: 12, memory: 8192}]
apps:
  - {name: filler, queue: a, tasks: [{count: 12, memory: 2048}]}
  - {name: large, queue: b, submit: 6s, tasks: [{memory: 7168}]}`)
	s, err := engine.Parse(text + "\nuntil: 120s")
	if err != nil {
		t.Fatal(err)
	}
	var reports [2]*report.Report
	for i, options := range []engine.Options{{NoShortcuts: true}, {}} {
		reports[i], err = engine.Run(t.Context(), s, options)
		if err != nil {
			t.Fatal(err)
		}
	}
	played, counted := reports[0], reports[1]
	if !reflect.DeepEqual(played, counted) {
		t.Fatal(cmp.Diff(played, counted))
	}
	last := counted.Steps[len(counted.Steps)-1]
	if reservations := last.Apps[1].Reservations; reservations < 4 {
		t.Errorf("one request came to reserve only %d nodes", reservations)
	}
}

package capacity_test

import (
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const monitorIsOn = "yarn.resourcemanager.scheduler.monitor.enable: true"

// In reclaiming, root.b wants its half back from 3 s on.
const reclaiming = `
	apps:
	  - {name: borrower, queue: a, tasks: [{count: 100, memory: 1024}]}
	  - {name: owner, queue: b, submit: 3s, tasks: [{count: 50, memory: 1024}]}
	until: 9s
`

func hasReason(step *report.Step, code string) bool {
	return slices.ContainsFunc(step.Decisions, func(d *report.Decision) bool { return d.Reason == code })
}

// The marks are those of each release's own scheduler and policy.
func TestOnlyOneReleaseFailsOnAnEmptyParent(t *testing.T) {
	const queues = "root.queues=a,b,users root.a.capacity=40 root.a.user-limit-factor=3 root.b.capacity=50 " +
		"root.users.capacity=10 root.users.auto-create-child-queue.enabled=true"
	for header, fails := range map[string]bool{
		"hadoop: 3.3.6": false, "hadoop: 3.4.2": true, "hadoop: 3.5.0": false,
		"patches: {YARN-11079: false}": false, "patches: {YARN-11801: true}": false,
	} {
		last := play(t, scenarioOf(queues, header+"\nconf: {"+monitorIsOn+"}"+reclaiming)).Steps[3]
		want := 2
		if fails {
			want = 0
		}
		if last.Apps[0].Marked != want || hasReason(last, reason.PolicyFails) != fails {
			t.Errorf("with %s, %d containers are marked, want %d", header, last.Apps[0].Marked, want)
		}
	}
}

// root.gone is in need at 0 s, is stopped, and is deleted before root.b wants anything.
func TestBeforeYARN8709ADeletedQueueEndsEveryRound(t *testing.T) {
	const queues = "root.queues=a,b,gone root.a.capacity=40 root.a.user-limit-factor=3 root.b.capacity=50 root.gone.capacity=10"
	const rest = "\nconf: {" + monitorIsOn + ", " + setting.PreemptionPrefix + `intra-queue-preemption.enabled: true}
	apps:
	  - {name: borrower, queue: a, tasks: [{count: 100, memory: 1024}]}
	  - {name: brief, queue: gone, finish: 3s, tasks: [{count: 11, memory: 1024}]}
	  - {name: owner, queue: b, submit: 12s, tasks: [{count: 50, memory: 1024}]}
	events:
	  - {at: 6s, conf: {yarn.scheduler.capacity.root.gone.state: STOPPED}}
	  - {at: 9s, conf: {yarn.scheduler.capacity.root.queues: "a,b", yarn.scheduler.capacity.root.a.capacity: 50}}
	until: 12s`
	for header, want := range map[string]int{"hadoop: 3.1.0": 0, "hadoop: 3.3.6": 2, "patches: {YARN-8709: false}": 0} {
		last := play(t, scenarioOf(queues, header+rest)).Steps[4]
		if last.Apps[0].Marked != want || hasReason(last, reason.PolicyMissesQueue) != (want == 0) {
			t.Errorf("with %s, %d containers are marked, want %d", header, last.Apps[0].Marked, want)
		}
	}
}

// The cases are those of the two tests that came with YARN-3769, in TestLeafQueue: a leaf has 1% of one node of 100 GB.
// Here the node has a heartbeat every other step, each of which places one container.
func TestPendingWithinUserLimitsHasThePatchsFigures(t *testing.T) {
	const queues = "root.queues=e,rest root.e.capacity=1 root.rest.capacity=99 root.e.minimum-user-limit-percent=1000 " +
		"root.e.maximum-am-resource-percent=100"
	const setUp = "pace: heartbeat\npatches: {YARN-3769: false}\nnodes: [{memory: 102400, vcores: 128}]\nuntil: 14s\n" +
		"conf: {" + monitorIsOn + ", " + setting.PreemptionPrefix + "monitoring_interval: 1000, " +
		"yarn.resourcemanager.nodemanagers.heartbeat-interval-ms: 2000}\n"
	// At a second, the leaf has used GB and asks for more, of which the patch counts a part.
	type figures struct{ second, used, asked, counted int64 }
	for name, c := range map[string]struct {
		workload string
		steps    []figures
	}{
		"one user": {`apps:
			  - {queue: e, user: ann, tasks: [{count: 3, memory: 1024}]}
			  - {queue: e, user: ann, tasks: [{count: 2, memory: 1024}]}
			events: [{at: 7s, conf: {yarn.scheduler.capacity.root.e.user-limit-factor: 10}}]`,
			[]figures{{2, 1, 4, 0}, {4, 2, 3, 0}, {6, 2, 3, 0}, {7, 2, 3, 3}, {8, 3, 2, 2}, {12, 5, 0, 0}},
		},
		"two users": {`apps:
			  - {queue: e, user: ann, tasks: [{count: 1, memory: 1024}]}
			  - {queue: e, user: ann, tasks: [{count: 2, memory: 1024}]}
			  - {queue: e, user: bob, tasks: [{count: 2, memory: 1024}]}
			  - {queue: e, user: bob, tasks: [{count: 1, memory: 1024}]}
			events: [{at: 11s, conf: {yarn.scheduler.capacity.root.e.user-limit-factor: 10}}]`,
			[]figures{{1, 0, 6, 2}, {2, 1, 5, 1}, {4, 2, 4, 1}, {6, 3, 3, 0}, {8, 4, 2, 0}, {10, 4, 2, 0}, {12, 5, 1, 1}, {14, 6, 0, 0}},
		},
	} {
		r := play(t, scenarioOf(queues, setUp+c.workload))
		for _, want := range c.steps {
			step := r.Steps[want.second]
			leaf := step.Queues[1]
			got := figures{want.second, leaf.Used.Memory / 1024, leaf.Pending.Memory / 1024, leaf.Pending.Memory / 1024}
			// With the switch off, a decision gives both figures wherever they differ.
			if d := decisionOn(step, "", reason.PendingPastUserLimits); d != nil {
				usable, _ := d.Operand("usable")
				got.counted = usable.Amount.Memory / 1024
			}
			if got != want {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

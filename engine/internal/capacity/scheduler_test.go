package capacity_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

const (
	am    = "am: {memory: 1024}"
	big   = "am: {memory: 4096}"
	tasks = "tasks: [{count: 200, memory: 1024}]"
)

// Each case ends with an app x that waits or is rejected.
func TestEveryWaitAndRejectionHasItsReasonAndSetting(t *testing.T) {
	const gpu = "\nnodes: [{count: 1, memory: 8192}, {count: 1, memory: 8192, label: gpu}]"
	for _, tc := range []struct {
		code, properties, apps string
		blockedBy              report.Blocker
		key                    string
	}{
		{reason.QueueMaxParallel, "root.max-parallel-apps=1", "[{name: w, queue: b}, {name: x, queue: a, " + am + "}]", report.MaxRunningApps, "root.max-parallel-apps"},
		{reason.UserMaxParallel, "user.max-parallel-apps=1", "[{name: w, queue: b}, {name: x, queue: a, " + am + "}]", report.MaxRunningApps, "user.user.max-parallel-apps"},
		{reason.QueueAMLimit, "", "[{name: w, count: 2, queue: a, user: u, " + am + "}, {name: v, queue: a, user: v, " + big + "}, {name: x, queue: a, am: {memory: 5000}}]",
			report.QueueAMShare, "root.a.maximum-am-resource-percent"},
		{reason.UserAMLimit, "", "[{name: w, queue: a, " + big + "}, {name: x, queue: a, " + big + "}]", report.UserAMShare, "root.a.maximum-am-resource-percent"},
		{reason.NoShareOfLabel, "", "[{name: x, queue: a, tasks: [{count: 1, memory: 1024, label: gpu}]}]" + gpu, report.Label, "root.a.accessible-node-labels.gpu.capacity"},
		{reason.QueueAtMax, "root.a.maximum-capacity=50", "[{name: x, queue: a, " + tasks + "}]", report.QueueMax, "root.a.maximum-capacity"},
		{reason.UserAtFactor, "", "[{name: x, queue: a, " + tasks + "}]", report.UserLimit, "root.a.user-limit-factor"},
		{reason.UserAtShare, "root.a.minimum-user-limit-percent=25 user-limit-factor=2",
			"[{name: w, queue: a, user: u, submit: 3s, " + tasks + "}, {name: x, queue: a, " + tasks + "}]", report.UserLimit, "root.a.minimum-user-limit-percent"},
		{reason.NodesFull, "user-limit-factor=2", "[{name: x, queue: a, " + tasks + "}]", report.NoRoom, "root.a.capacity"},
		{reason.HoldsReservations, "user-limit-factor=2", "[{name: x, queue: a, tasks: [{count: 11, memory: 6144}]}]", report.NoRoom, "root.a.capacity"},
		{reason.ForAM(reason.NodesFull), "user-limit-factor=2", "[{name: w, queue: b, " + tasks + "}, {name: x, queue: a, submit: 3s, " + am + "}]", report.NoRoom, "root.a.capacity"},

		{reason.QueueStopped, "root.state=STOPPED", "[{name: x, queue: a}]", "", "root.state"},
		{reason.QueueMaxApps, "maximum-applications=3", "[{name: w, queue: a}, {name: x, queue: a}]", "", "root.a.maximum-applications"},
		{reason.AboveMaxAllocation, "root.maximum-allocation-mb=2048", "[{name: x, queue: a, " + big + "}]", "", "root.maximum-allocation-mb"},
		{reason.LabelForbidden, "root.a.accessible-node-labels=ssd", "[{name: x, queue: a, am: {memory: 1024, label: gpu}}]" + gpu, "", "root.a.accessible-node-labels"},
		{reason.QueueUnknown, "", "[{name: x}]", "", "root.queues"},
	} {
		steps := play(t, scenarioOf(halves+tc.properties, "apps: "+tc.apps)).Steps
		last := steps[len(steps)-1]
		d := decisionOn(last, "x", tc.code)
		if d == nil {
			t.Errorf("%s: x has no such decision", tc.code)
			continue
		}
		if x := last.Apps[len(last.Apps)-1]; x.BlockedBy != tc.blockedBy || !strings.HasSuffix(d.Settings[0].Key, "capacity."+tc.key) {
			t.Errorf("%s: blocked by %q through %s, want %q through %s", tc.code, x.BlockedBy, d.Settings[0].Key, tc.blockedBy, tc.key)
		}
	}
}

func TestTheDiagnosticIsTheResourceManagers(t *testing.T) {
	r := play(t, scenarioOf(halves, "apps: [{name: w, queue: a, "+big+"}, {name: x, queue: a, "+big+"}]"))
	const want = "Application is added to the scheduler and is not yet activated. User's AM resource limit exceeded.  Details : " +
		"AM Partition = <DEFAULT_PARTITION>; AM Resource Request = <memory:4096, vCores:1>; Queue Resource Limit for AM = <memory:10240, vCores:1>; " +
		"User AM Resource Limit of the queue = <memory:5120, vCores:1>; Queue AM Resource Usage = <memory:4096, vCores:1>; "
	if got := decisionOn(r.Steps[0], "x", reason.UserAMLimit).Diagnostic(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTimelines(t *testing.T) {
	for name, tc := range map[string]struct{ properties, rest string }{
		"the first AM starts whatever the limit": {halves + "maximum-am-resource-percent=0", `
			apps: [{name: x, count: 2, queue: a, ` + big + `}]
			expect: [{at: 0s, apps: {x-1: {state: RUNNING}, x-2: {blockedBy: queue-am-share}}}]`},
		"competing users share a leaf by their weights": {"root.queues=a root.a.capacity=100 minimum-user-limit-percent=10 root.a.user-settings.v.weight=3", `
			apps: [{name: x, queue: a, user: u, ` + tasks + `}, {name: y, queue: a, user: v, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 26}, y: {containers: 74}}}]`},
		"a fair leaf takes turns": {"root.queues=a root.a.capacity=100 root.a.ordering-policy=fair", `
			apps: [{name: x, count: 4, queue: a, ` + tasks + `}]
			expect: [{at: 0s, apps: {x-1: {containers: 25}, x-4: {containers: 25}}}]`},
		"requests without a label borrow a non-exclusive one": {"root.queues=a root.a.capacity=100", `
			nodes: [{count: 2, memory: 2048}, {count: 1, memory: 4096, label: spot, exclusive: false}]
			apps: [{name: x, queue: a, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 8}}, queues: {root.a@spot: {used: {memory: 4096}}}}]`},
		"a leaf template runs out of its parent's guarantee": {halves + `root.a.auto-create-child-queue.enabled=true
			root.a.leaf-queue-template.capacity=100 queue-mappings=u:%user:a.%user`, `
			apps: [{name: x, user: u}, {name: y, user: v}]
			expect: [{at: 0s, queues: {root.a.u: {guaranteed: {memory: 51200}}, root.a.v: {guaranteed: {memory: 0}}}}]`},
		"flexible creation makes parents too": {"root.queues=a root.a.capacity=1w root.auto-queue-creation-v2.enabled=true root.auto-queue-creation-v2.parent-template.capacity=3w", `
			apps: [{name: x, queue: root.team.x}, {name: y, queue: root.too.deep.y}]
			expect: [{at: 0s, queues: {root.team.x: {guaranteed: {memory: 76800}}}, apps: {y: {state: REJECTED}}}]`},
		"an event raises a limit, and a stopped queue drains": {halves, `
			apps: [{name: x, queue: a, finish: 6s, ` + tasks + `}]
			events: [{at: 3s, conf: {yarn.scheduler.capacity.user-limit-factor: 2, yarn.scheduler.capacity.root.a.state: STOPPED}}]
			expect:
			- {at: 0s, apps: {x: {containers: 51}}}
			- {at: 3s, apps: {x: {containers: 100}}, queues: {root.a: {status: {state: DRAINING}}}}
			- {at: 6s, queues: {root.a: {status: {state: STOPPED}}}}`},
		"an app starts over when its AM's node leaves": {halves, `
			apps: [{name: x, queue: a, ` + am + `, tasks: [{count: 3, memory: 1024}]}]
			events: [{at: 3s, removeNodes: [node1]}]
			expect: [{at: 3s, apps: {x: {state: RUNNING, containers: 4, killed: 0}}, cluster: {total: {memory: 92160}}}]`},
		"preemption gives a queue its guarantee back": {halves + "user-limit-factor=2 " +
			"yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor=1", `
			conf: {yarn.resourcemanager.scheduler.monitor.enable: true}
			apps: [{name: x, queue: a, ` + tasks + `}, {name: y, queue: b, submit: 3s, tasks: [{count: 10, memory: 1024}]}]
			expect:
			- {at: 3s, apps: {x: {marked: 10, doomed: 10, killed: 0}}}
			- {at: 21s, apps: {x: {killed: 10, doomed: 0}, y: {containers: 10}}}`},
	} {
		t.Run(name, func(t *testing.T) { play(t, scenarioOf(tc.properties, tc.rest)) })
	}
}

func TestARefreshThatDropsARunningQueueIsNotApplied(t *testing.T) {
	r := play(t, scenarioOf(halves, `
		events: [{at: 3s, conf: {yarn.scheduler.capacity.root.queues: a, yarn.scheduler.capacity.root.a.capacity: 100}}]
		expect: [{at: 3s, queues: {root.b: {guaranteed: {memory: 51200}}}}]`))
	if decisionOn(r.Steps[1], "", reason.RefreshDropsRunning) == nil {
		t.Error("no decision says why")
	}
}

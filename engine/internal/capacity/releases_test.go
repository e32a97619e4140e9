package capacity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// A change shows one switch by example. Its outcomes are what the jars of the last release without it and of the first
// with it gave: the fields of an expect at 3 s, or refused.
type change struct {
	patch                *setting.Patch
	properties, scenario string
	before, after        string
}

const (
	refused = "refused"

	byDominantShare = "resource-calculator=" + setting.DominantCalculator + " "
	withGPU         = "nodes: [{count: 10, memory: 10240, vcores: 10}, {count: 2, memory: 10240, vcores: 10, label: gpu}]\n"
	gpuInHalves     = halves + "root.a.accessible-node-labels.gpu.capacity=50 root.b.accessible-node-labels.gpu.capacity=50 "
	gpuAtRoot       = "root.accessible-node-labels.gpu.capacity=100 "
	leavesUnderA    = halves + "root.a.auto-create-child-queue.enabled=true queue-mappings=u:%user:a.%user "
	halfEach        = leavesUnderA + "root.a.leaf-queue-template.capacity=50 "
	inResources     = "root.queues=a,b root.a.capacity=[memory=51200,vcores=50] root.b.capacity=[memory=51200,vcores=50] "
	fewVCores       = byDominantShare + "root.queues=a,b root.a.capacity=[memory=51200,vcores=2] root.a.maximum-capacity=[memory=51200,vcores=2] " +
		"root.b.capacity=[memory=51200,vcores=98] "
	withDefault = "root.queues=default,a root.default.capacity=50 root.a.capacity=50 "
	appOfAnn    = "apps: [{name: x, user: ann, groups: [staff, a], am: {memory: 1024}}]"
	appInA      = "apps: [{name: x, queue: a, user: ann, am: {memory: 1024}}]"

	runs     = "apps: {x: {state: RUNNING}}"
	waitsOn  = "apps: {x: {state: ACCEPTED}}"
	rejected = "apps: {x: {state: REJECTED}}"
)

func goesTo(path string) string { return "apps: {x: {queue: " + path + ", state: RUNNING}}" }

func holds(containers int) string { return fmt.Sprintf("apps: {x: {containers: %d}}", containers) }

func memoryOf(queue, figure string, mb int) string {
	return fmt.Sprintf("queues: {%s: {%s: {memory: %d}}}", queue, figure, mb)
}

func takesApps(queue string, apps int) string {
	return fmt.Sprintf("queues: {%s: {status: {maxApps: %d}}}", queue, apps)
}

// checkChanges plays each example on both releases, and on the older one with only this switch turned on.
func checkChanges(t *testing.T, changes []change) {
	for _, c := range changes {
		t.Run(c.patch.Name, func(t *testing.T) {
			releases := setting.Releases()
			older := releases[slices.Index(releases, c.patch.Since)-1]
			c.check(t, fmt.Sprint("hadoop: ", older), c.before)
			c.check(t, fmt.Sprint("hadoop: ", c.patch.Since), c.after)
			c.check(t, fmt.Sprintf("hadoop: %s\npatches: {%s: true}", older, c.patch.Name), c.after)
		})
	}
}

func (c change) check(t *testing.T, hadoop, outcome string) {
	t.Helper()
	text := scenarioOf(c.properties, hadoop+"\nuntil: 3s\n"+c.scenario)
	if outcome == refused {
		if _, err := run(t, text); err == nil {
			t.Errorf("%s runs it", hadoop)
		}
		return
	}
	r, err := run(t, text+"\nexpect: [{at: 3s, "+outcome+"}]")
	if err != nil {
		t.Errorf("%s: %v", hadoop, err)
		return
	}
	for _, check := range r.Checks {
		if !check.Passed {
			t.Errorf("%s: %s is %s, want %s", hadoop, check.Field, check.Got, check.Want)
		}
	}
}

func TestChangesToShares(t *testing.T) {
	checkChanges(t, []change{
		{setting.AbsoluteFractions, inResources + "root.a.queues=c root.a.c.capacity=[memory=25600,vcores=25]", "",
			takesApps("root.a.c", 10000), takesApps("root.a.c", 2500)},
		{setting.AbsoluteLabels, inResources + gpuAtRoot + "root.a.accessible-node-labels.gpu.capacity=[memory=4096,vcores=4]", withGPU,
			refused, memoryOf("root.a@gpu", "guaranteed", 4096)},
		{setting.RootLabelCapacity, gpuInHalves + "root.accessible-node-labels.gpu.capacity=50", withGPU,
			memoryOf("root.a@gpu", "guaranteed", 5120), memoryOf("root.a@gpu", "guaranteed", 10240)},
		{setting.ZeroCapacitySum, halves + "root.a.queues=c root.a.c.capacity=0 root.a.allow-zero-capacity-sum=true", "",
			refused, memoryOf("root.a.c", "max", 102400)},
		{setting.AbsoluteByForm, inResources + "root.a.queues=c,d root.a.c.capacity=[memory=0,vcores=0] root.a.d.capacity=[memory=1024,vcores=1]", "",
			refused, memoryOf("root.a.d", "guaranteed", 1024)},
		{setting.QueueWeights, "root.queues=a,b root.a.capacity=3w root.b.capacity=1w", "",
			refused, memoryOf("root.a", "guaranteed", 76800)},
		{setting.QueueWeights, halves + "root.a.maximum-capacity=25", "", refused, memoryOf("root.a", "max", 25600)},
		{setting.RootHasEveryLabel, gpuInHalves, withGPU, memoryOf("root.a@gpu", "max", 0), memoryOf("root.a@gpu", "max", 20480)},
		{setting.CapacityVectors, "legacy-queue-mode.enabled=false root.queues=a root.a.capacity=[memory=50%,vcores=50%]", "",
			refused, memoryOf("root.a", "guaranteed", 51200)},
		{setting.ZeroMemoryVectors, "legacy-queue-mode.enabled=false root.queues=a,b root.a.capacity=[memory=0,vcores=0] root.b.capacity=100", "",
			memoryOf("root.a", "max", 0), memoryOf("root.a", "max", 102400)},
	})
}

func TestChangesToCreatedQueues(t *testing.T) {
	checkChanges(t, []change{
		{setting.TemplateLabels, halfEach + gpuInHalves + gpuAtRoot + "root.a.leaf-queue-template.accessible-node-labels.gpu.capacity=10", withGPU + appOfAnn,
			memoryOf("root.a.ann@gpu", "guaranteed", 5120), memoryOf("root.a.ann@gpu", "guaranteed", 1024)},
		{setting.AbsoluteTemplates, inResources + "root.a.auto-create-child-queue.enabled=true queue-mappings=u:%user:a.%user " +
			"root.a.leaf-queue-template.capacity=[memory=10240,vcores=10]", appOfAnn, rejected, runs},
		{setting.CreationWithoutMapping, leavesUnderA + "root.a.leaf-queue-template.capacity=100",
			"apps: [{name: y, queue: root.a.first}, {name: x, user: ann}]",
			memoryOf("root.a.ann", "guaranteed", 51200), memoryOf("root.a.ann", "guaranteed", 0)},
		{setting.EarlyQueueCreation, halves + "maximum-applications=1 root.a.auto-queue-creation-v2.enabled=true " +
			"root.a.auto-queue-creation-v2.template.maximum-applications=1", "apps: [{name: x, queue: root.a.one}, {name: y, queue: root.a.two}]",
			memoryOf("root.a.one", "guaranteed", 51200), memoryOf("root.a.one", "guaranteed", 25600)},
		{setting.CapacityVectors, leavesUnderA + "root.a.leaf-queue-template.capacity=50.05", "apps: [{name: y, user: bob}, {name: x, user: ann}]",
			memoryOf("root.a.ann", "guaranteed", 0), memoryOf("root.a.ann", "guaranteed", 25625)},
		{setting.FlexibleQueues, halves + "root.a.auto-queue-creation-v2.enabled=true", appInA, runs, rejected},
		{setting.TemplatesSeeCluster, halfEach + "maximum-am-resource-percent=0.5",
			"apps: [{name: x, user: ann, count: 2, am: {memory: 4096}}]",
			"apps: {x-2: {state: ACCEPTED}}", "apps: {x-2: {state: RUNNING}}"},
	})
}

func TestChangesToMappings(t *testing.T) {
	const sameNames = "root.queues=a,b root.a.capacity=50 root.b.capacity=50 root.a.queues=c root.a.c.capacity=100 root.b.queues=c root.b.c.capacity=100 "
	const byName = "conf: {yarn.scheduler.queue-placement-rules: app-name, yarn.scheduler.queue-placement-rules.app-name: 'x:a'}\n"
	const ownLeaf = "root.queues=default,staff root.default.capacity=50 root.staff.capacity=50 "
	checkChanges(t, []change{
		{setting.AppNameRules, withDefault, byName + appOfAnn, refused, goesTo("root.a")},
		{setting.SecondaryGroupMappings, withDefault + "queue-mappings=u:%user:%secondary_group", appOfAnn, refused, goesTo("root.a")},
		{setting.GroupParentMappings, ownLeaf + "root.staff.queues=ann root.staff.ann.capacity=100 queue-mappings=u:%user:%primary_group.%user", appOfAnn,
			refused, goesTo("root.staff.ann")},
		{setting.NamedUserGroupMappings, ownLeaf + "queue-mappings=u:ann:%primary_group", appOfAnn, rejected, goesTo("root.staff")},
		{setting.FullQueuePaths, halves, "apps: [{name: x, queue: root.a, am: {memory: 1024}}]", rejected, goesTo("root.a")},
		{setting.FullQueuePaths, sameNames, "", refused, memoryOf("root.b.c", "guaranteed", 51200)},
		{setting.CheckedMappings, withDefault + "queue-mappings=u:%user:%user", appOfAnn, rejected, goesTo("root.default")},
		{setting.MappingEngine, ownLeaf + "root.staff.queues=ann root.staff.ann.capacity=100 queue-mappings=u:%user:root.staff.%user", appOfAnn,
			refused, goesTo("root.staff.ann")},
		{setting.JSONMappings, withDefault + `mapping-rule-format=json ` +
			`mapping-rule-json={"rules":[{"type":"user","matches":"*","policy":"custom","customPlacement":"root.a"}]}`, appOfAnn,
			goesTo("root.default"), goesTo("root.a")},
		{setting.MappedPaths, sameNames + "queue-mappings=u:ann:root.b.c", appOfAnn, rejected, goesTo("root.b.c")},
	})
}

func TestChangesToLimits(t *testing.T) {
	const greedy = "apps: [{name: x, queue: a, user: ann, am: {memory: 1024}, tasks: [{count: 200, memory: 1024}]}]"
	const large = "apps: [{name: x, queue: c, am: {memory: 4096}}]"
	const under = halves + "root.a.queues=c root.a.c.capacity=100 "
	checkChanges(t, []change{
		{setting.PendingUsersLeftOut, halves + "root.a.minimum-user-limit-percent=10 maximum-am-resource-percent=0.01",
			"apps: [{name: x, queue: a, user: ann, am: {memory: 1024}, tasks: [{count: 200, memory: 1024}]},\n" +
				"  {name: y, queue: a, user: bob, am: {memory: 1024}}]",
			holds(6), holds(51)},
		{setting.QueueAllocationChecked, under + "root.a.c.maximum-allocation-mb=2048", large, runs, rejected},
		{setting.InheritedMaxAllocation, under + "root.a.maximum-allocation=memory-mb=16384,vcores=1", large, runs, refused},
		{setting.AMsFitEachResource, fewVCores,
			"apps: [{name: y, queue: a, user: bob, am: {memory: 1024}}, {name: x, queue: a, am: {memory: 1024, vcores: 2}}]",
			memoryOf("root.a", "amUsed", 2048), memoryOf("root.a", "amUsed", 1024)},
		{setting.AMLimitKeepsGuarantee, byDominantShare + halves + "root.b.user-limit-factor=2",
			"pace: heartbeat\napps: [{name: y, queue: b, tasks: [{count: 20, memory: 1024, vcores: 4, local: true}]},\n" +
				"  {name: z, queue: a, submit: 2s, am: {memory: 8192}}, {name: x, queue: a, submit: 3s, am: {memory: 1024}}]",
			memoryOf("root.a", "amLimit", 8192), memoryOf("root.a", "amLimit", 5120)},
		{setting.ParallelApps, halves + "root.a.max-parallel-apps=1",
			"apps: [{name: y, queue: a, am: {memory: 1024}}, {name: x, queue: a, am: {memory: 1024}}]", runs, waitsOn},
		{setting.AbsoluteMaxApps, inResources + "root.a.maximum-applications=7", "", takesApps("root.a", 5000), takesApps("root.a", 7)},
		{setting.UnlimitedUsers, halves + "root.a.user-limit-factor=-1", greedy, rejected, holds(100)},
		{setting.DottedUserWeights, halves + "root.a.user-settings.d.lee.weight=0.5", strings.Replace(greedy, "ann", "d.lee", 1), holds(51), holds(26)},
		{setting.MaxAppsByLabel, halves + gpuAtRoot + "root.a.accessible-node-labels.gpu.capacity=100", withGPU,
			takesApps("root.a", 5000), takesApps("root.a", 10000)},
		{setting.ZeroGuaranteeUsers, "root.queues=a,b root.a.capacity=0 root.b.capacity=100 root.a.maximum-applications=9", greedy, holds(2), holds(100)},
		{setting.FractionalUserPercent, halves + "root.a.minimum-user-limit-percent=33.3", appInA, refused, runs},
		{setting.ClusterUserLimits, halves + "user-limit-factor=1.5", greedy, holds(51), holds(76)},
	})
}

func TestChangesToHeartbeats(t *testing.T) {
	const oneNode = "pace: heartbeat\nnodes: [{count: 1, memory: 1048576, vcores: 1000}]\n"
	checkChanges(t, []change{
		{setting.HeartbeatBound, halves, oneNode + "apps: [{name: x, queue: a, tasks: [{count: 500, memory: 1024, local: true}]}]", holds(500), holds(300)},
		{setting.AsynchronousByDefault, halves, oneNode + "apps: [{name: x, queue: a, tasks: [{count: 50, memory: 1024}]}]", holds(3), holds(50)},
		{setting.RefreshedHeartbeatLimits, halves + "per-node-heartbeat.maximum-container-assignments=1",
			oneNode + "apps: [{name: x, queue: a, tasks: [{count: 50, memory: 1024, local: true}]}]\n" +
				"events: [{at: 1s, conf: {yarn.scheduler.capacity.per-node-heartbeat.maximum-container-assignments: 10}}]",
			holds(3), holds(30)},
		{setting.ReservedNodeRests, "root.queues=a root.a.capacity=100 root.a.user-limit-factor=2 maximum-am-resource-percent=1",
			"conf: {" + setting.AllocateInterval.Key + ": 200}\n" +
				"pace: heartbeat\nnodes: [{count: 1, memory: 4096, vcores: 8}, {count: 1, memory: 1024, vcores: 8}]\n" +
				"apps: [{name: y, queue: a, tasks: [{count: 3, memory: 1024, local: true, duration: 1s}]},\n" +
				"  {name: x, queue: a, tasks: [{count: 2, memory: 2048}]}]",
			holds(2), holds(1)},
		{setting.LabelReservationsTraded, "root.queues=a,b root.a.capacity=10 root.b.capacity=90",
			"pace: heartbeat\nnodes: [{count: 4, memory: 6485}, {count: 3, memory: 5526, label: gpu, exclusive: false}]\n" +
				"apps: [{name: x, queue: a, am: {memory: 2048}, tasks: [{count: 27, memory: 4096, local: true}]}]",
			holds(4), holds(5)},
		{setting.FairOrderByStart, "root.queues=a root.a.capacity=100 root.a.ordering-policy=fair maximum-am-resource-percent=2",
			"nodes: [{count: 2, memory: 1024}]\nevents: [{at: 3s, removeNodes: [node1]}, {at: 3s, addNodes: [{memory: 1024}]}]\n" +
				"apps: [{name: x, queue: a, am: {memory: 1024}}, {name: y, queue: a, am: {memory: 1024}}, {name: z, queue: a, tasks: [{memory: 1024}]}]",
			runs, waitsOn},
		{setting.ReservationsKeepLabel, "root.queues=a,p root.a.capacity=55 root.p.capacity=45 root.p.queues=b,c root.p.b.capacity=30 " +
			"root.p.c.capacity=70 root.a.accessible-node-labels.gpu.capacity=35 root.p.accessible-node-labels.gpu.capacity=65 " +
			gpuAtRoot + "root.p.b.accessible-node-labels.gpu.capacity=30 root.p.c.accessible-node-labels.gpu.capacity=70",
			"conf: {" + setting.MonitorEnabled.Key + ": true}\n" +
				"nodes: [{count: 3, memory: 11264}, {count: 3, memory: 5825, label: gpu, exclusive: false}]\n" +
				"apps: [{name: y, queue: a, am: {memory: 2048}, tasks: [{count: 8, memory: 1024, label: gpu}]},\n" +
				"  {name: x, queue: c, am: {memory: 2048}, tasks: [{count: 5, memory: 1024, label: gpu, local: true}, {count: 7, memory: 3072, label: gpu, local: true}]},\n" +
				"  {name: z, queue: b, submit: 1s, tasks: [{count: 39, memory: 1024, label: gpu}]}]",
			"apps: {x: {reservations: 2}}", "apps: {x: {reservations: 1}}"},
		{setting.BlockedHeadroom, halves + "root.a.queues=c,d root.a.c.capacity=5 root.a.c.maximum-capacity=5 root.a.c.user-limit-factor=9 root.a.d.capacity=95",
			"apps: [{name: y, queue: c, tasks: [{count: 2, memory: 4096}]}, {name: x, queue: b, tasks: [{count: 40, memory: 1024}]}]",
			holds(4), holds(40)},
		{setting.HeadroomInEachResource, fewVCores + "reservations-continue-look-all-nodes=false",
			"apps: [{name: y, queue: a, tasks: [{count: 9, memory: 1024}]}, {name: x, queue: b, tasks: [{count: 40, memory: 1024}]}]",
			holds(4), holds(40)},
		{setting.RequestsBeforeNodes, "root.queues=a,b root.a.capacity=5 root.a.maximum-capacity=5 root.b.capacity=95",
			withGPU + "apps: [{name: x, queue: a, tasks: [{count: 1, memory: 8192, label: gpu}, {count: 3, memory: 1024}]}]",
			holds(3), holds(0)},
		{setting.AMsOnSharedLabels, halves, "conf: {" + setting.AMOnSharedLabels.Key + ": true}\n" +
			"nodes: [{count: 1, memory: 1024, vcores: 8}, {count: 1, memory: 8192, vcores: 8, label: gpu, exclusive: false}]\n" +
			"apps: [{name: x, queue: a, am: {memory: 2048}}]", waitsOn, runs},
		{setting.NodeFitsEachResource, byDominantShare + halves + "root.a.user-limit-factor=2",
			"nodes: [{count: 4, memory: 8192, vcores: 1}, {count: 1, memory: 8192, vcores: 8, label: gpu}]\n" +
				"apps: [{name: x, queue: a, tasks: [{count: 1, memory: 1024, vcores: 2}]}]",
			"apps: {x: {reservations: 2}}", "apps: {x: {reservations: 0}}"},
		{setting.NewAppsWeighNothing, "root.queues=a root.a.capacity=100 root.a.ordering-policy=fair root.a.ordering-policy.fair.enable-size-based-weight=true",
			oneNode + "apps: [{name: y, queue: a, tasks: [{count: 50, memory: 1024}]}, {name: x, queue: a, submit: 2s, am: {memory: 1024}}]",
			holds(0), holds(1)},
		{setting.AMLabelDefault, gpuInHalves + gpuAtRoot, "conf: {" + setting.AMDefaultLabel.Key + ": gpu}\n" + withGPU + appInA,
			memoryOf("root.a@gpu", "used", 0), memoryOf("root.a@gpu", "used", 1024)},
	})
}

func TestChangesToRefreshes(t *testing.T) {
	const stateOfA = setting.CapacityPrefix + "root.a.state: "
	const dropsB = "yarn.scheduler.capacity.root.queues: a, yarn.scheduler.capacity.root.a.capacity: 100"
	checkChanges(t, []change{
		{setting.StopAndRemove, halves, "events: [{at: 1s, conf: {" + stateOfA + "STOPPED, " +
			"yarn.scheduler.capacity.root.queues: b, yarn.scheduler.capacity.root.b.capacity: 100}}]",
			memoryOf("root.b", "guaranteed", 51200), memoryOf("root.b", "guaranteed", 102400)},
		{setting.FailedRefreshUndone, halfEach,
			"pace: heartbeat\napps: [{name: x, user: ann, finish: 1s, am: {memory: 1024}}]\nevents: [{at: 2s, conf: {" + dropsB + "}}]",
			memoryOf("root.a.ann", "guaranteed", 25600), memoryOf("root.a.ann", "guaranteed", 0)},
		{setting.RestartDraining, halves,
			appInA + "\nevents: [{at: 1s, conf: {" + stateOfA + "STOPPED}}, {at: 2s, conf: {" + stateOfA + "RUNNING}}]",
			"queues: {root.a: {status: {state: DRAINING}}}", "queues: {root.a: {status: {state: RUNNING}}}"},
	})
}

func TestLabelsOfATemplatesLeafBeforeWeights(t *testing.T) {
	const (
		annAsksForGPU = "{name: y, user: ann, tasks: [{count: 1, memory: 2048, label: gpu}]}"
		bobFollows    = withGPU + "apps: [" + annAsksForGPU + ", {name: x, user: bob, submit: 1s}]"
	)
	for _, tc := range []struct{ name, hadoop, properties, scenario, want string }{
		{"a request alone does not give the parent a label", "3.1.0", halfEach, bobFollows,
			"queues: {root.a.bob@gpu: {status: {maxCapacity: 0}}}"},
		{"use without a guarantee is measured by what is written for the label", "3.1.0",
			leavesUnderA + gpuInHalves + gpuAtRoot + "root.a.leaf-queue-template.capacity=100 root.a.leaf-queue-template.maximum-applications=9",
			withGPU + "apps: [{name: x, user: bob}, " + annAsksForGPU + "]",
			"queues: {root.a.ann@gpu: {status: {usedCapacity: 2}}}"},
		{"a parent in resources has the root's labels, whose maximum of 0 its leaves get at a refresh", "3.3.6",
			inResources + gpuAtRoot + "root.b.accessible-node-labels.gpu.capacity=[memory=4096,vcores=4] " +
				"root.a.auto-create-child-queue.enabled=true queue-mappings=u:%user:a.%user",
			withGPU + appOfAnn + "\nevents: [{at: 1s, conf: {yarn.scheduler.capacity.root.b.user-limit-factor: 2}}]",
			memoryOf("root.a.ann", "max", 0)},
	} {
		t.Run(tc.name, func(t *testing.T) {
			change{properties: tc.properties, scenario: tc.scenario}.check(t, "hadoop: "+tc.hadoop, tc.want)
		})
	}
}

func TestALeafUnderAnotherParentIsRejectedInEachReleasesWords(t *testing.T) {
	const properties = halves + "root.a.auto-create-child-queue.enabled=true root.a.leaf-queue-template.capacity=50 " +
		"queue-mappings=g:staff:%user,u:%user:a.%user"
	const apps = "\nuntil: 3s\napps: [{name: y, user: ann}, {name: x, user: ann, groups: [staff], submit: 1s}]"
	for hadoop, want := range map[string]string{
		"3.1.0":                              "under queue : root.a.But Queue mapping",
		"3.1.0\npatches: {YARN-10108: true}": "under queue : a. But Queue mapping",
	} {
		r := play(t, scenarioOf(properties, "hadoop: "+hadoop+apps))
		rejection := decisionOn(r.Steps[len(r.Steps)-1], "x", reason.MappedElsewhere)
		if rejection == nil {
			rejection = decisionOn(r.Steps[len(r.Steps)-1], "x", reason.ElsewhereInOlderWords)
		}
		if rejection == nil || !strings.Contains(rejection.Diagnostic(), want) {
			t.Errorf("%s: got %v, want %q", hadoop, rejection, want)
		}
	}
}

func TestAnOlderReleaseWarnsInItsOwnTerms(t *testing.T) {
	for _, tc := range []struct{ hadoop, properties, scenario, want string }{
		{"3.1.0", halves + "root.a.max-parallel-apps=1", "", "Hadoop 3.1.0 (before YARN-9930) does not know"},
		{"3.1.0", halves + "multi-node-placement-enabled=true", "", "Hadoop 3.1.0 (before YARN-7494) does not know"},
		{"3.1.0", halves, "apps: [{name: x, queue: root.a}]", "knows a queue only by its short name, and rejects an app sent to root.a; write a"},
		{"3.3.6", halves + "root.a.user-limit-factor=-1", "", "(before YARN-10531) takes a user-limit-factor of -1 as a number"},
		{"3.3.6", halves, "until: 3s\nevents: [{at: 1s, conf: {yarn.scheduler.capacity.root.a.maximum-allocation-mb: 1024}}]",
			"(before YARN-10287) leaves the new settings in the queues that it refreshed before root.a"},
		{"3.3.6", halfEach + "root.a.leaf-queue-template.minimum-user-limit-percent=33.3", "", "stops when it creates a leaf of root.a"},
		{"3.4.2", halves, "until: 3s\nevents: [{at: 1s, conf: {yarn.scheduler.capacity.root.a.maximum-allocation-mb: 1024, " +
			"yarn.scheduler.capacity.root.queues: 'a,b,c'}}]", "may fail to undo a refresh that adds a queue"},
		{"3.3.6", gpuInHalves, withGPU, "no queue gets anything of the label gpu unless"},
		{"3.3.6", halfEach + "maximum-am-resource-percent=0.5", "", "this does not reach the leaves of root.a, which have 0.1"},
		{"3.3.6", inResources + "root.a.auto-create-child-queue.enabled=true root.a.leaf-queue-template.capacity=[memory=1024,vcores=1]", "",
			"(before YARN-10154) takes the resources in the leaf template of root.a as a capacity of 0"},
	} {
		r := play(t, scenarioOf(tc.properties, "hadoop: "+tc.hadoop+"\n"+tc.scenario))
		if !slices.ContainsFunc(r.Warnings, func(w *report.Problem) bool { return strings.Contains(w.Message, tc.want) }) {
			t.Errorf("no warning says %q: %v", tc.want, r.Warnings)
		}
	}
}

func TestAUserWhoseLastAMWasKilledStillCountsBeforePartitionMetrics(t *testing.T) {
	const properties = "root.queues=a,b root.a.capacity=[memory=1638,vcores=4] root.b.capacity=[memory=14745,vcores=43] " +
		"root.a.user-limit-factor=10 root.a.minimum-user-limit-percent=50"
	const rest = `
		pace: heartbeat
		until: 15s
		conf: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 3000}
		nodes: [{count: 3, memory: 4096, vcores: 16}]
		apps:
		- {queue: a, user: bob, am: {memory: 1024}, tasks: [{count: 150, memory: 2048}]}
		- {queue: b, user: alice, submit: 5s, am: {memory: 1024}, tasks: [{count: 15, memory: 768}]}
		- {queue: a, user: alice, am: {memory: 1024}, tasks: [{count: 1, memory: 1024}]}`
	for hadoop, want := range map[string]int64{"3.1.0": 4096, "3.1.0\npatches: {YARN-6492: true}": 8192} {
		last := play(t, scenarioOf(properties, "hadoop: "+hadoop+rest)).Last()
		if got := last.Queues[1].Users[0].Limit.Memory; got != want {
			t.Errorf("%s: the user limit is %d, want %d", hadoop, got, want)
		}
	}
}

func TestALeafWithADotInItsNameIsOrderedByAllOfThatName(t *testing.T) {
	const properties = "root.queues=default,q2,q3,q4 root.default.capacity=10 root.q2.capacity=0 root.q3.capacity=45 root.q4.capacity=45 " +
		"root.q4.auto-create-child-queue.enabled=true root.q4.leaf-queue-template.capacity=50 queue-mappings=u:%user:q4.%user"
	const rest = `
		hadoop: 3.1.0
		until: 6s
		conf:
		  yarn.resourcemanager.scheduler.monitor.enable: true
		  yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true
		  yarn.scheduler.minimum-allocation-mb: 512
		nodes: [{count: 3, memory: 2048, vcores: 16}]
		apps:
		- {queue: default, user: alice, am: {memory: 512}, tasks: [{count: 150, memory: 512}]}
		- {queue: q3, user: alice, submit: 5s, am: {memory: 512}, tasks: [{count: 15, memory: 512}]}
		- {queue: default, user: d.lee, am: {memory: 512}, tasks: [{count: 3, memory: 512}]}`
	apps := play(t, scenarioOf(properties, rest)).Last().Apps
	for _, a := range apps {
		if isMarked := a.Marked > 0; isMarked != (a.User == "d.lee") {
			t.Errorf("%s of %s has %d marked", a.Name, a.User, a.Marked)
		}
	}
}

func TestAnAMsLabelIsNotCheckedBeforeItsQueueIsCreated(t *testing.T) {
	const app = "until: 0s\napps: [{name: x, user: ann, am: {memory: 1024, label: gpu}}]"
	r := play(t, scenarioOf(halfEach+"maximum-applications=0", app))
	if decisionOn(r.Last(), "x", reason.ClusterMaxApps) == nil {
		t.Error("the label is blamed before the number of apps")
	}
	r = play(t, scenarioOf(halfEach, app))
	warns := slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "would wait for ever") })
	if !warns || decisionOn(r.Last(), "x", reason.LabelUnknown) == nil {
		t.Errorf("the app is not rejected with a warning: %v", r.Warnings)
	}
}

func TestARequestTooLargeIsRejectedInEachReleasesWords(t *testing.T) {
	for hadoop, want := range map[string]string{"3.1.0": reason.AboveMaxInOlderWords, "3.1.0\npatches: {YARN-8566: true}": reason.AboveMaxAllocation} {
		r := play(t, scenarioOf(halves, "hadoop: "+hadoop+"\nuntil: 0s\napps: [{name: x, queue: a, am: {memory: 99999}}]"))
		if decisionOn(r.Last(), "x", want) == nil {
			t.Errorf("%s does not give %s", hadoop, want)
		}
	}
}

func TestOnlyAnOlderReleaseFailsOnALostUser(t *testing.T) {
	const apps = "\nuntil: 3s\napps: [{name: x, queue: a, am: {memory: 1024}}, {name: y, queue: a, am: {memory: 1024}, finish: 2s}]"
	for hadoop, want := range map[string]bool{"3.3.6": true, "3.3.6\npatches: {YARN-10996: true}": false} {
		r := play(t, scenarioOf(halves+"root.a.max-parallel-apps=1", "hadoop: "+hadoop+apps))
		warns := slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "loses track of") })
		if warns != want {
			t.Errorf("%s: got %v", hadoop, r.Warnings)
		}
	}
}

func TestATemplatesLeafSeesTheClustersLargestContainer(t *testing.T) {
	const rest = "\nuntil: 0s\nconf: {yarn.scheduler.maximum-allocation-mb: 10240}\napps: [{name: x, user: ann, tasks: [{memory: 10240}]}]"
	// Since YARN-9116 the leaf inherits its parent's in any case.
	for patches, want := range map[string]bool{"{YARN-9116: false, YARN-10869: false}": true, "{YARN-9116: false}": false} {
		text := scenarioOf(halfEach, "hadoop: 3.3.6\npatches: "+patches+rest)
		if got := play(t, text).Last().Apps[0].State == report.Rejected; got != want {
			t.Errorf("with the patches %s, rejected is %t", patches, got)
		}
	}
}

func TestOfTiedQueuesOneInResourcesGoesFirst(t *testing.T) {
	const properties = "legacy-queue-mode.enabled=false root.queues=a,b root.a.capacity=100 root.b.capacity=[memory=1024,vcores=1]"
	const rest = "nodes: [{memory: 4096}]\napps: [{name: y, queue: a, tasks: [{memory: 4096}]}, {name: x, queue: b, tasks: [{memory: 4096}]}]"
	tie := change{properties: properties, scenario: rest}
	tie.check(t, "patches: {YARN-11745: false}", holds(0))
	tie.check(t, "hadoop: 3.4.2", holds(1))
}

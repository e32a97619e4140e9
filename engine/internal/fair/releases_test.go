package fair_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// change is a scenario in which one patch decides a figure of the last step. before and after are what the jars of the
// last release without the patch, and of the first with it, gave.
type change struct {
	name  string
	patch *setting.Patch
	sketch
	figure        func(*report.Step) any
	before, after string
}

const (
	plainB     = `<queue name="b"/>`
	byDRF      = "<defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy>"
	xFillsB    = "{name: x, queue: root.b, tasks: [{count: 8, memory: 1024, vcores: 1}]}"
	hogFillsA  = "{name: hog, queue: root.a, tasks: [{count: 8, memory: 1024, vcores: 1}]}, "
	xWithAM    = "{name: x, queue: root.a, am: {memory: 2048, vcores: 1}}"
	xOfGroupA  = "{name: x, user: ann, groups: [a]}"
	lateTask   = "{name: late, queue: root.b, submit: 1s, tasks: [{memory: 1024, vcores: 1}]}"
	amsOfNoUse = `<queue name="a"><weight>0</weight><maxAMShare>-1</maxAMShare></queue>` + eagerB
	loneAM     = "{name: x, queue: root.a, am: {memory: 8192, vcores: 1}}, "
)

func placedBy(rules string) string {
	return "<queuePlacementPolicy>" + rules + "</queuePlacementPolicy>"
}

func stateOfX(s *report.Step) any      { return appOf(s, "x").State }
func queueOfX(s *report.Step) any      { return appOf(s, "x").Queue }
func marksOfX(s *report.Step) any      { return appOf(s, "x").Marked }
func containersOfX(s *report.Step) any { return appOf(s, "x").Containers }

var changes = []change{
	{
		"an unasked default queue halves a steady share", setting.FairNoDefaultQueue, sketch{file: queueA},
		func(s *report.Step) any { return queueOf(s, "root.a").SteadyFairShare.Memory }, "4096", "8192",
	},
	{
		"the primary group is no secondary one", setting.FairEveryGroup,
		sketch{file: queueA + placedBy(`<rule name="secondaryGroupExistingQueue"/><rule name="default"/>`), apps: xOfGroupA},
		queueOfX, "root.default", "root.a",
	},
	{
		"the cluster cannot protect its AMs", setting.FairClusterAMProtection,
		sketch{
			head: "conf: {yarn.scheduler.fair.preemption: true, yarn.scheduler.fair.am.preemption: false}\n",
			file: amsOfNoUse, apps: loneAM + lateTask, until: "3s",
		},
		marksOfX, "1", "0",
	},
	{
		"a leaf cannot protect its AMs", setting.FairAMProtection,
		sketch{
			head: "conf: {yarn.scheduler.fair.preemption: true, yarn.scheduler.fair.am.preemption.root.a: false}\n",
			file: amsOfNoUse, apps: loneAM + lateTask, until: "3s",
		},
		marksOfX, "1", "0",
	},
	{
		"a rule does not see the built-in queue", setting.FairPlacementRules,
		sketch{file: placedBy(`<rule name="specified" create="false"/><rule name="reject"/>`), apps: "{name: x, queue: root.default}"},
		stateOfX, "REJECTED", "RUNNING",
	},
	{
		"a queue has no largest container", setting.FairContainerMaximum,
		sketch{file: inA("<maxContainerAllocation>1024 mb, 1 vcores</maxContainerAllocation>"), apps: xWithAM},
		stateOfX, "RUNNING", "REJECTED",
	},
	{
		"an AM waits for vcores that its queue cannot have", setting.FairZeroMaximum,
		sketch{file: inA("<maxResources>4096 mb, 0 vcores</maxResources>"), apps: xWithAM},
		stateOfX, "ACCEPTED", "REJECTED",
	},
	{
		"a leaf that was busy at a reload stays one", setting.FairQueueRemoval,
		sketch{
			head: "events: [{at: 1s, allocations: '<allocations>" + inA(`<queue name="child"/>`) + "</allocations>'}]\n",
			file: queueA, apps: "{name: x, queue: root.a, finish: 3s}", until: "4s",
		},
		func(s *report.Step) any { return queueOf(s, "root.a").Leaf }, "true", "false",
	},
	{
		"a reservable queue takes no user's queue", setting.FairReservableParent,
		sketch{
			file: inA("<reservation/>") + placedBy(`<rule name="nestedUserQueue"><rule name="primaryGroup" create="false"/></rule><rule name="default"/>`),
			apps: xOfGroupA,
		},
		queueOfX, "root.default", "root.a.ann",
	},
	{
		"a node with too few vcores is reserved", setting.FairEachResource,
		sketch{file: queueA, nodes: "{memory: 8192, vcores: 2}", apps: "{name: x, queue: root.a, tasks: [{memory: 2048, vcores: 4}]}"},
		func(s *report.Step) any { return appOf(s, "x").Reservations }, "1", "0",
	},
	{
		"a leaf lacks vcores that it does not demand", setting.FairEachResource,
		sketch{
			file: inA("<minResources>1024 mb, 8 vcores</minResources>"),
			apps: "{name: x, queue: root.a, tasks: [{count: 2, memory: 1024, vcores: 1}]}",
		},
		func(s *report.Step) any { return queueOf(s, "root.a").Starvation.Short.VCores }, "6", "0",
	},
	{
		"one queue's maximum caps its siblings' shares", setting.FairLongMaximums,
		sketch{file: inA("<maxResources>2048 mb, 2 vcores</maxResources>") + plainB, apps: hogFillsA + xFillsB},
		func(s *report.Step) any { return queueOf(s, "root.b").FairShare.Memory }, "1024", "6144",
	},
	{
		"an app under a leaf has the steady shares divided again", setting.FairQuietFailure,
		sketch{
			file: `<queue name="z"><maxResources>2048 mb, 2 vcores</maxResources></queue>`, until: "1s",
			apps: "{name: hog, queue: root.z, tasks: [{count: 8, memory: 1024, vcores: 1}]}, {name: x, queue: root.z.sub, submit: 1s}",
		},
		func(s *report.Step) any { return queueOf(s, "root.default").SteadyFairShare.Memory }, "1024", "6144",
	},
	{
		"a huge weight gives its sibling more than the cluster", setting.FairLongShares,
		sketch{file: inA("<weight>2147483648</weight>") + plainB},
		func(s *report.Step) any { return queueOf(s, "root.b").SteadyFairShare.Memory }, "1073745984", "0",
	},
	{
		"a queue is tested by its sibling's use", setting.FairOwnUsage,
		sketch{file: byDRF + inA("<minResources>6144 mb, 6 vcores</minResources>") + plainB, apps: hogFillsA + xFillsB},
		containersOfX, "0", "2",
	},
	{
		"an idle queue of weight 0 keeps its siblings from changing places", setting.FairFreshOrder,
		sketch{file: byDRF + queueA + `<queue name="aa"><weight>0</weight></queue>` + plainB, apps: hogFillsA + xFillsB},
		containersOfX, "0", "4",
	},
	{
		"a local request takes the AM of the first node", setting.FairLocalVictims,
		sketch{
			head: preempts, file: amsOfNoUse, nodes: "{count: 6, memory: 8192, vcores: 8}", until: "3s",
			apps: loneAM + "{name: y, count: 5, queue: root.a, am: {memory: 8192, vcores: 1}}, " +
				"{name: late, queue: root.b, submit: 1s, tasks: [{memory: 1024, vcores: 1, local: true}]}",
		},
		marksOfX, "1", "0",
	},
	{
		"a space cuts an amount short", setting.FairStrictResources,
		sketch{file: inA("<minResources>1 096 mb, 1 vcores</minResources>")},
		func(s *report.Step) any { return queueOf(s, "root.a").Min.Memory }, "96", "refused",
	},
	{
		"a minus sign is overlooked", setting.FairNoNegativeResources,
		sketch{file: inA("<minResources>-1024 mb, 1 vcores</minResources>")},
		func(s *report.Step) any { return queueOf(s, "root.a").Min.Memory }, "1024", "refused",
	},
	{
		"a percentage of vcores limits memory too", setting.FairNamedResources,
		sketch{file: inA("<maxResources>vcores=25%</maxResources>")},
		func(s *report.Step) any { return queueOf(s, "root.a").Max.Memory }, "2048", "8192",
	},
}

func releaseBefore(p *setting.Patch) setting.Release {
	releases := setting.Releases()
	return releases[slices.Index(releases, p.Since)-1]
}

func TestEachPatchMakesItsDifference(t *testing.T) {
	for _, c := range changes {
		t.Run(c.patch.Name+" off: "+c.name, func(t *testing.T) {
			older := "hadoop: " + string(releaseBefore(c.patch))
			for _, run := range []struct{ keys, want string }{
				{older, c.before},
				{"hadoop: " + string(c.patch.Since), c.after},
				{older + "\npatches: {" + c.patch.Name + ": true}", c.after},
			} {
				got := "refused"
				if r, err := play(t, c.text()+run.keys); err == nil {
					got = fmt.Sprint(c.figure(r.Steps[len(r.Steps)-1]))
				}
				if got != run.want {
					t.Errorf("with %q the figure is %s, want %s", run.keys, got, run.want)
				}
			}
		})
	}
}

func TestAnOlderReleaseRefusesInItsOwnTerms(t *testing.T) {
	for says, s := range map[string]sketch{
		"(before YARN-7556) does not know resources by name": {file: inA("<maxResources>memory-mb=1024, vcores=2</maxResources>")},
		"(before YARN-8967), an app could pass the last":     {file: placedBy(`<rule name="nestedUserQueue"><rule name="primaryGroup"/></rule>`)},
		"(before YARN-8833) hangs while it divides the share of root": {
			file: inA("<weight>2147483648</weight>") + plainB, apps: hogFillsA + xFillsB,
		},
	} {
		t.Run(says, func(t *testing.T) {
			if _, err := play(t, s.text()+"hadoop: 3.1.0"); err == nil || !strings.Contains(err.Error(), "Hadoop 3.1.0 "+says) {
				t.Errorf("the error is %v", err)
			}
			mustPlay(t, s.text())
		})
	}
}

func TestAFileOfAnOlderReleaseLoadsThere(t *testing.T) {
	isOlder := func(p *report.Problem) bool { return p.Kind == report.OlderRelease }
	for _, file := range []string{
		inA("<maxAMShare>0.1</maxAMShare>" + plainB),
		placedBy(`<rule name="nestedUserQueue"><rule name="primaryGroup"/></rule><rule name="default"/>`),
	} {
		text := sketch{file: file}.text()
		if warnings := mustPlay(t, text+"hadoop: 3.1.0").Warnings; slices.ContainsFunc(warnings, isOlder) {
			t.Errorf("3.1.0 has the warnings %v", warnings)
		}
		warnings := mustPlay(t, text).Warnings
		if i := slices.IndexFunc(warnings, isOlder); i < 0 || !strings.HasSuffix(warnings[i].Message, "choose hadoop: 3.1.0") {
			t.Errorf("the reference release has the warnings %v", warnings)
		}
	}
}

func TestWhatAReleaseLacksGetsAWarning(t *testing.T) {
	const oldest = "hadoop: 3.1.0\n"
	for says, s := range map[string]sketch{
		"(before YARN-8468) does not know <maxContainerAllocation>": {head: oldest, file: inA("<maxContainerAllocation>x</maxContainerAllocation>")},
		"(before YARN-10625) does not know":                         {head: "hadoop: 3.3.6\nconf: {yarn.scheduler.fair.am.preemption: false}"},
		"as 096 mb, 1 vcores":                                       {head: oldest, file: inA("<minResources>4 096 mb, 1 vcores</minResources>")},
		"overlooks the minus sign":                                  {head: oldest, file: inA("<maxResources>-50%</maxResources>")},
		"may share no more than this maximum":                       {head: oldest, file: inA("<maxResources>50%</maxResources>")},
		"against another's minimum":                                 {head: oldest, file: byDRF + inA("<minResources>1024 mb, 1 vcores</minResources>")},
		"does nothing unless YARN-4752 is false too":                {head: "patches: {YARN-596: false}"},
	} {
		t.Run(says, func(t *testing.T) {
			warnings := mustPlay(t, s.text()).Warnings
			if !slices.ContainsFunc(warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, says) && p.Line > 0 }) {
				t.Errorf("the warnings are %v", warnings)
			}
		})
	}
}

func TestAShareCutByAnOverflowCitesThePatch(t *testing.T) {
	step := lastStep(t, sketch{head: "hadoop: 3.1.0", file: inA("<maxResources>2048 mb, 2 vcores</maxResources>") + plainB, apps: hogFillsA + xFillsB})
	i := slices.IndexFunc(step.Decisions, func(d *report.Decision) bool { return d.Reason == reason.FairShareOverflow })
	if i < 0 {
		t.Fatal("no decision names the overflow")
	}
	if d := step.Decisions[i]; d.Settings[0].Key != "YARN-9173" || !strings.Contains(d.Text(), "only 2047 MB of its 8192 MB") {
		t.Errorf("%q cites %s first", d.Text(), d.Settings[0].Key)
	}
}

func TestAVictimInTheStarvedLeafCitesItsMinimumOnce(t *testing.T) {
	steps := mustPlay(t, sketch{
		head: preempts, file: inA("<minResources>8192 mb, 16 vcores</minResources><minSharePreemptionTimeout>0</minSharePreemptionTimeout>"),
		apps: hog + "{name: x, queue: a, submit: 1s, tasks: [{count: 4, memory: 1024}]}", until: "1s",
	}.text()).Steps
	i := slices.IndexFunc(steps[1].Decisions, func(d *report.Decision) bool { return d.Reason == reason.FairVictim })
	if i < 0 {
		t.Fatal("no victim is chosen")
	}
	var keys []string
	for _, s := range steps[1].Decisions[i].Settings {
		keys = append(keys, s.Key)
	}
	if want := []string{"allowPreemptionFrom", "weight", "minResources", "minSharePreemptionTimeout"}; !slices.Equal(keys, want) {
		t.Errorf("the victim cites %v, want %v", keys, want)
	}
}

// Hadoop 3.1.0 gave these figures.
func TestANodeThatIsReservedTwiceCountsTwice(t *testing.T) {
	r := mustPlay(t, sketch{
		head: `hadoop: 3.1.0
conf:
  yarn.resource-types: yarn.io/gpu
  yarn.scheduler.fair.preemption: true
  yarn.scheduler.fair.preemption.cluster-utilization-threshold: 0.3
  yarn.scheduler.fair.reservable-nodes: 1
  yarn.scheduler.fair.waitTimeBeforeKill: 0
  yarn.scheduler.fair.waitTimeBeforeNextStarvationCheck: 0
  yarn.scheduler.increment-allocation-mb: 1
  yarn.scheduler.minimum-allocation-mb: 1`,
		file: byDRF + inA("<weight>0</weight><minSharePreemptionTimeout>0</minSharePreemptionTimeout>") +
			`<queue name="b"><weight>0</weight><minResources>22 mb, 34 vcores</minResources><minSharePreemptionTimeout>1</minSharePreemptionTimeout></queue>`,
		nodes: "{count: 4, memory: 10, vcores: 16, resources: {yarn.io/gpu: 4}}",
		apps: "{name: x, queue: root.a, tasks: [{count: 2, memory: 2, vcores: 2, resources: {yarn.io/gpu: 2}}, " +
			"{count: 25, memory: 1, vcores: 1, resources: {yarn.io/gpu: 1}, duration: 5s}, {count: 1, memory: 1, vcores: 4, duration: 5s}]}, " +
			"{name: y, queue: root.b, submit: 14s, tasks: [{count: 1, memory: 1, vcores: 1, resources: {yarn.io/gpu: 3}, duration: 4s}]}",
		until: "16s",
	}.text())
	last := r.Last()
	reservations := appOf(last, "x").Reservations + appOf(last, "y").Reservations
	if reserved := queueOf(last, "root").Reserved.Memory; reservations != 0 || reserved != 1 {
		t.Errorf("there are %d reservations, and the root counts %d MB", reservations, reserved)
	}
}

// Hadoop 3.4.2 marked as many. With ten nodes the table of names has grown, and it does not shrink.
func TestALostNodeStillCountsInTheOrderOfALocalRequestsNodes(t *testing.T) {
	r := mustPlay(t, sketch{
		head: preempts + "pace: heartbeat\nevents: [{at: 1s, addNodes: [{count: 3, memory: 4096, vcores: 16}]}, {at: 15s, removeNodes: [node1]}]",
		file: queueA + `<queue name="b"><fairSharePreemptionTimeout>0</fairSharePreemptionTimeout>` +
			"<fairSharePreemptionThreshold>1</fairSharePreemptionThreshold></queue>",
		nodes: "{count: 7, memory: 3072, vcores: 16}",
		apps: "{name: hog, queue: root.a, tasks: [{count: 200, memory: 1024}]}, " +
			"{name: x, queue: root.b, submit: 14s, tasks: [{count: 2, memory: 1024}, {count: 2, memory: 2048, local: true}]}",
		until: "15s",
	}.text())
	if marked := appOf(r.Last(), "hog").Marked; marked != 6 {
		t.Errorf("%d containers are marked", marked)
	}
}

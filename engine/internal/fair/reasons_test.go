package fair_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

func TestTheLastStepGivesTheReason(t *testing.T) {
	for name, tc := range map[string]struct {
		sketch
		code, setting, says string
	}{
		"the AM limit rounds a float up": {
			sketch{file: inA("<maxAMShare>0.2</maxAMShare>"), nodes: "{memory: 10240}", apps: "{name: x, queue: a, am: {memory: 3072}}"},
			reason.FairQueueAMShare, "maxAMShare", "limit of 2049",
		},
		"free vcores stand in for a share of none": {
			sketch{file: queueA, apps: "{name: x, queue: a, am: {memory: 1024, vcores: 2}}", nodes: "{memory: 8192, vcores: 2}"},
			reason.FairQueueAMShareOfFree, "maxAMShare", "exceeds maximum AM resource allowed",
		},
		"the cluster's cap binds a first AM": {
			sketch{head: "patches: {cluster-am-share: true}", file: queueA + "<clusterMaxAMShare>0.1</clusterMaxAMShare>", apps: amInA},
			reason.FairClusterAMShare, "clusterMaxAMShare", "limit of 819",
		},
		"a user's limit": {
			sketch{file: queueA + "<userMaxAppsDefault>1</userMaxAppsDefault>", apps: hog + amInA},
			reason.FairUserMaxApps, "maxRunningApps", `The user "user" has reached`,
		},
		"an ancestor's limit": {
			sketch{file: `<queue name="p"><maxRunningApps>1</maxRunningApps>` + queueA + "</queue>", apps: hog + amInA},
			reason.FairQueueMaxApps, "maxRunningApps", "root.p already runs 1 app",
		},
		"a maximum":          {sketch{file: inA("<maxResources>25%</maxResources>"), apps: hog}, reason.FairQueueMax, "maxResources", "2048 MB"},
		"a request too wide": {sketch{file: queueA, nodes: "{memory: 512}", apps: hog}, reason.FairFitsNoNode, "", "512 MB"},
		"a reservation": {
			sketch{file: queueA + eagerB, apps: hog + "{name: x, queue: b, submit: 1s, tasks: [{memory: 2048}]}", until: "1s"},
			reason.FairReserved, "weight", "node1",
		},
		"a parent takes no app": {sketch{file: `<queue name="a" type="parent"/>`, apps: "{name: x, queue: root.a}"}, reason.FairRejectedParent, "", "root.a is not a leaf queue"},
		"an AM above the queue's cap": {
			sketch{file: inA("<maxContainerAllocation>1024 mb, 1 vcores</maxContainerAllocation>"), apps: amInA},
			reason.FairRejectedAMSize, "maxContainerAllocation", "type=[memory-mb]",
		},
		"a maximum that omits vcores has none": {
			sketch{file: inA("<maxResources>memory-mb=4096</maxResources>"), apps: amInA}, reason.FairRejectedZeroMax, "maxResources", "zero amount",
		},
		"a reject rule": {
			sketch{file: `<queuePlacementPolicy><rule name="reject"/></queuePlacementPolicy>`, apps: amInA},
			reason.FairRejectedByRules, "queuePlacementPolicy", "rejected by placement rules",
		},
		"a nested rule": {
			sketch{
				file: `<queuePlacementPolicy><rule name="nestedUserQueue"><rule name="primaryGroup"/></rule></queuePlacementPolicy>`,
				apps: "{name: x, user: j.doe, groups: [staff]}",
			},
			reason.FairPlaced, "queuePlacementPolicy", "root.staff.j_dot_doe",
		},
		"preemption is off": {sketch{file: queueA + eagerB, apps: hog + lateInB, until: "5s"}, reason.FairPreemptionOff, "yarn.scheduler.fair.preemption", "off"},
		"the cluster is not busy enough": {
			sketch{head: preempts, file: inA("<maxResources>50%</maxResources>"), apps: hog},
			reason.FairBelowUtilization, "yarn.scheduler.fair.preemption.cluster-utilization-threshold", "50%",
		},
		"no timeout":     {sketch{head: preempts, file: queueA, apps: hog + lateInB, until: "5s"}, reason.FairAppNoTimeout, "fairSharePreemptionTimeout", "never"},
		"a clock runs":   {sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB, until: "2s"}, reason.FairAppClockRuns, "fairSharePreemptionTimeout", "for 1 s"},
		"the time is up": {sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB, until: "3s"}, reason.FairVictim, "allowPreemptionFrom", "2 containers on node1 for x"},
		"the next check adds no heartbeats": {
			sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB, until: "4s"}, reason.FairCheckLater, "", "until 28 s",
		},
		"the kill": {sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB, until: "18s"}, reason.FairKilled, "", "marked at 3 s"},
		"a protected queue": {
			sketch{head: preempts, file: inA("<allowPreemptionFrom>false</allowPreemptionFrom>") + eagerB, apps: hog + lateInB, until: "9s"},
			reason.FairNoNodeHelps, "allowPreemptionFrom", "8 containers in queues that do not allow",
		},
		"a request larger than the starvation": {
			sketch{head: preempts, file: queueA + eagerB, apps: hog + "{name: x, queue: b, submit: 1s, tasks: [{memory: 3072}]}", until: "3s"},
			reason.FairRequestTooLarge, "fairSharePreemptionThreshold", "only 2048 MB",
		},
		"the older preemption takes the whole share": {
			sketch{head: older, file: queueA + eagerB, apps: hog + lateInB, until: "5s"}, reason.FairOlderVictim, "schedulingPolicy", "4 containers",
		},
		"the older preemption kills strictly after the wait": {
			sketch{head: older, file: queueA + eagerB, apps: hog + lateInB, until: "25s"}, reason.FairKilled, "", "marked at 5 s",
		},
		"an older mark that is no longer needed lapses": {
			sketch{head: older, file: queueA + eagerB, until: "10s", apps: hog + "{name: x, queue: b, submit: 1s, finish: 7s, tasks: [{count: 3, memory: 1024}]}, " +
				"{name: y, queue: b, submit: 1s, tasks: [{memory: 1024}]}"},
			reason.FairMarkLapsed, "", "keeps 3 containers",
		},
		"the newer increment takes a unit": {
			sketch{head: "conf: {yarn.resource-types.memory-mb.increment-allocation: 3Gi}", file: queueA, apps: hog}, reason.FairNoRoom, "", "container of 3072 MB",
		},
		"an event switches preemption on": {
			sketch{head: "events: [{at: 9s, conf: {yarn.scheduler.fair.preemption: true}}]", file: queueA + eagerB, apps: hog + lateInB, until: "9s"},
			reason.FairMarked, "", "until 24 s",
		},
	} {
		t.Run(name, func(t *testing.T) {
			steps := mustPlay(t, tc.text()).Steps
			decisions := steps[len(steps)-1].Decisions
			i := slices.IndexFunc(decisions, func(d *report.Decision) bool { return d.Reason == tc.code })
			if i < 0 {
				t.Fatalf("no decision is %s", tc.code)
			}
			d := decisions[i]
			if said := strings.Join(append(d.Arithmetic(), d.Text(), d.Diagnostic()), "\n"); !strings.Contains(said, tc.says) {
				t.Errorf("%q is not in:\n%s", tc.says, said)
			}
			if tc.setting != "" && d.Settings[0].Key != tc.setting {
				t.Errorf("the setting responsible is %s, want %s", d.Settings[0].Key, tc.setting)
			}
		})
	}
}

func TestTheReportShowsTheClock(t *testing.T) {
	steps := mustPlay(t, sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB, until: "19s"}.text()).Steps
	if got := appOf(steps[2], "x").Starvation; got.Kind != report.FairShare || got.Short.Memory != 2048 || got.DueMs != 3000 {
		t.Errorf("at 2 s x has the starvation %+v, want 2048 MB of its fair share, due at 3 s", got)
	}
	if got := appOf(steps[19], "x"); got.Starvation.Kind != "" || got.Containers != 2 {
		t.Errorf("at 19 s x is %+v, want two containers and no starvation", got)
	}
}

func TestSurprisesGetAWarning(t *testing.T) {
	for says, s := range map[string]sketch{
		"preemption is set up but off":   {file: eagerB},
		"no queue has a timeout":         {head: preempts, file: queueA},
		"whose maxAMShare is 0":          {file: inA("<maxAMShare>0</maxAMShare>")},
		"of its maximum is below":        {file: inA("<maxResources>1024 mb, 4 vcores</maxResources>")},
		"no container can ever start":    {file: inA("<maxResources>5%</maxResources>")},
		"no app can ever run":            {file: inA("<maxRunningApps>0</maxRunningApps>")},
		"raises the maximum":             {file: inA("<minResources>4096 mb, 0 vcores</minResources><maxResources>2048 mb, 2 vcores</maxResources>")},
		"shares memory alone":            {file: inA("<minResources>1024 mb, 4 vcores</minResources>")},
		"limits the whole cluster to 3":  {file: "<queueMaxAppsDefault>3</queueMaxAppsDefault>"},
		"a drf queue cannot stand under": {file: inA("<schedulingPolicy>drf</schedulingPolicy>")},
		"under the fifo queue root": {
			file: queueA + "<defaultQueueSchedulingPolicy>org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.policies.FifoPolicy</defaultQueueSchedulingPolicy>",
		},
		"did you mean root.reports?":  {file: `<queue name="reports"/>`, apps: "{name: x, queue: root.reprots}"},
		"is cut down to 8192 MB":      {file: queueA, apps: "{name: x, queue: a, tasks: [{memory: 9000}]}"},
		"no node is large enough":     {file: queueA, nodes: "{memory: 512}", apps: hog},
		"stays after its last app":    {apps: "{name: x, finish: 1s}", until: "1s"},
		"and here it waits":           {file: inA("<maxResources>4096 mb, 0 vcores</maxResources>"), apps: hog},
		"ignores node labels":         {file: queueA, nodes: "{memory: 8192, label: gpu}"},
		"ignores app priorities":      {file: queueA, apps: hog + "{name: x, queue: a, priority: 3}"},
		"which has no <minResources>": {file: inA("<minSharePreemptionTimeout>1</minSharePreemptionTimeout>")},
	} {
		t.Run(says, func(t *testing.T) {
			warnings := mustPlay(t, s.text()).Warnings
			if !slices.ContainsFunc(warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, says) && p.Line > 0 }) {
				t.Errorf("the warnings are %v", warnings)
			}
		})
	}
	if warnings := mustPlay(t, sketch{head: preempts, file: queueA + eagerB, apps: hog + lateInB}.text()).Warnings; len(warnings) > 0 {
		t.Errorf("a sound scenario has the warnings %v", warnings)
	}
}

func TestBadScenariosAreRefused(t *testing.T) {
	for says, s := range map[string]sketch{
		"may not exceed":           {head: "conf: {yarn.scheduler.minimum-allocation-mb: 9000}"},
		"must be from 1 to":        {head: "conf: {yarn.scheduler.increment-allocation-vcores: 0}"},
		"must be one of":           {head: "conf: {yarnlab.fair.victim-scope: everyone}"},
		"1 MB or more":             {head: "conf: {yarn.resource-types.memory-mb.increment-allocation: 2 furlongs}"},
		"several leaves are named": {file: `<queue name="p">` + queueA + `</queue><queue name="q">` + queueA + "</queue>", apps: hog},
		"50 levels":                {apps: "{name: x, queue: root" + strings.Repeat(".q", 60) + "}"},
		"<weight> is":              {head: "events: [{at: 1h, allocations: '<allocations>" + inA("<weight>x</weight>") + "</allocations>'}]"},
	} {
		t.Run(says, func(t *testing.T) {
			if _, err := play(t, s.text()); err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("the error is %v", err)
			}
		})
	}
}

func TestAWideDRFParentServesWeightZeroOnce(t *testing.T) {
	file := `<defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy><queue name="b"><weight>0</weight></queue>` + queueA
	for i := range 300 {
		file += fmt.Sprintf(`<queue name="idle%d"/>`, i)
	}
	// While it holds nothing, b ties with a, which its name puts first. After that its use per weight is infinite.
	step := mustPlay(t, sketch{file: file, apps: hog + "{name: x, queue: b, tasks: [{count: 8, memory: 1024}]}"}.text()).Steps[0]
	if got := appOf(step, "x").Containers; got != 1 {
		t.Errorf("x has %d containers, want 1", got)
	}
}

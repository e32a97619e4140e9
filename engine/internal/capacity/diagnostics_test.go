package capacity_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func TestARejectionRepeatsTheQueueAsItWasNamed(t *testing.T) {
	r := play(t, scenarioOf(oneLeaf+"root.a.queues=b root.a.b.capacity=100", "apps: [{name: job, queue: a, user: bob, am: {memory: 1024}}]"))
	const want = "Application job submitted by user : bob to non-leaf queue : a"
	if got := decisionOn(r.Steps[0], "job", reason.NotALeaf).Diagnostic(); got != want {
		t.Errorf("the diagnostic is %q", got)
	}
}

const template = oneLeaf + `root.a.auto-create-child-queue.enabled=true root.a.leaf-queue-template.capacity=100
	queue-mappings=u:%user:root.a.%user `

func TestAFullLeafTemplateHasItsOwnDiagnostic(t *testing.T) {
	r := play(t, scenarioOf(template+"root.a.auto-create-child-queue.max-queues=1", `
apps: [{user: alice, am: {memory: 1024}}, {name: job, user: bob, am: {memory: 1024}}]`))
	const want = "Cannot auto create leaf queue root.a.bob.Max Child Queue limit exceeded which is configured as : 1 and number of child queues is : 1"
	if got := decisionOn(r.Steps[0], "job", reason.AfterMapping(reason.TooManyLeaves)).Diagnostic(); !strings.HasSuffix(got, want) {
		t.Errorf("the diagnostic is %q", got)
	}
}

const flexible = "root.queues=a root.a.capacity=1w root.a.auto-queue-creation-v2.enabled=true "

func TestAFullParentNamesTheFirstQueueThatItCannotCreate(t *testing.T) {
	r := play(t, scenarioOf(flexible+"root.a.auto-queue-creation-v2.max-queues=1 queue-mappings=u:bob:root.a.c.d", `
apps: [{queue: root.a.b, am: {memory: 1024}}, {name: job, user: bob, am: {memory: 1024}}]`))
	const want = "Cannot auto create queue root.a.c. Max Child Queue limit exceeded"
	if got := decisionOn(r.Steps[0], "job", reason.AfterMapping(reason.TooManyQueues)).Diagnostic(); !strings.Contains(got, want) {
		t.Errorf("the diagnostic is %q", got)
	}
}

func TestDepthIsCountedFromTheFirstStaticParent(t *testing.T) {
	r := play(t, scenarioOf(flexible+"root.a.auto-queue-creation-v2.maximum-queue-depth=1 queue-mappings=u:bob:root.a.b.c",
		"apps: [{name: job, user: bob, am: {memory: 1024}}]"))
	const want = "from the first static ParentQueue is 2, which is above the limit."
	if got := decisionOn(r.Steps[0], "job", reason.AfterMapping(reason.TooDeepToCreate)).Diagnostic(); !strings.HasSuffix(got, want) {
		t.Errorf("the diagnostic is %q", got)
	}
}

// bob's leaf gets the guarantee when alice's app ends, and Hadoop does not then look at his waiting app again.
func TestARefusedAMKeepsTheLimitOfItsTime(t *testing.T) {
	const policies = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy"
	r := play(t, scenarioOf(template+"root.a.leaf-queue-template.maximum-applications=10", `
conf: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.scheduler.monitor.policies: `+policies+`}
apps:
  - {user: alice, finish: 3s, am: {memory: 1024}}
  - {user: bob, am: {memory: 1024}}
  - {name: job, user: bob, am: {memory: 1024}}
until: 3s`))
	d := decisionOn(r.Steps[1], "job", reason.UserAMLimit)
	if d == nil || !strings.Contains(d.Diagnostic(), "User AM Resource Limit of the queue = <memory:0, vCores:0>") {
		t.Errorf("the decision is %+v", d)
	}
}

// root.a.b is 0 of 0 of the label, which is NaN. Hadoop derives nothing from that for a child with no figures there.
func TestALeafWithoutALabelHasNoneOfIt(t *testing.T) {
	r := play(t, scenarioOf(`legacy-queue-mode.enabled=false resource-calculator=`+setting.DominantCalculator+`
		root.queues=a,z root.a.capacity=50 root.z.capacity=50 root.a.queues=b root.a.b.capacity=100
		root.a.b.auto-queue-creation-v2.enabled=true
		root.z.accessible-node-labels.gpu.capacity=100 root.a.accessible-node-labels.gpu.capacity=0 root.a.b.accessible-node-labels.gpu.capacity=100`, `
nodes: [{memory: 8192}, {memory: 8192, label: gpu}]
apps: [{name: job, queue: root.a.b.c, am: {memory: 1024, label: gpu}}]
until: 0s`))
	d := decisionOn(r.Steps[0], "job", reason.ForAM(reason.NoShareOfLabel))
	if d == nil || !strings.Contains(d.Diagnostic(), "Absolute capacity = 0.0 %") {
		t.Errorf("the decision is %+v", d)
	}
}

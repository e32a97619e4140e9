package capacity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

// These are side effects of work that Hadoop does in vain. Each figure is 3.4.2's.

// A refresh keeps the order that the last round left, although that round took nothing.
func TestEachRoundBringsAFairOrderUpToDate(t *testing.T) {
	play(t, scenarioOf("root.queues=a,b root.a.capacity=10 root.b.capacity=90 root.a.ordering-policy=fair maximum-am-resource-percent=0.5", `
conf:
  yarn.resourcemanager.scheduler.monitor.enable: true
  yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1
nodes: [{memory: 4096, vcores: 16}]
apps:
  - {name: first, queue: a, user: alice, am: {memory: 1024}, tasks: [{memory: 1024}]}
  - {name: second, queue: a, user: bob, am: {memory: 1024}, tasks: [{memory: 1024}]}
  - {name: late, queue: b, submit: 1s, am: {memory: 1024}}
events: [{at: 1s, conf: {yarn.resourcemanager.scheduler.monitor.enable: true}}]
until: 3s
expect: [{at: 3s, apps: {first: {marked: 0}, second: {marked: 1}}}]`))
}

// held ends while max-parallel-apps holds it, which loses bob's record. Later offers then leave the ceiling alone.
func TestAWalkPastALostUserLeavesTheAMLimit(t *testing.T) {
	play(t, scenarioOf(halves+"root.b.max-parallel-apps=1 maximum-am-resource-percent=0.5 root.a.user-limit-factor=2", `
nodes: [{memory: 8192}]
apps:
  - {name: first, queue: b, user: bob, finish: 4s, am: {memory: 1024}, tasks: [{count: 8, memory: 2048}]}
  - {name: held, queue: b, user: bob, finish: 1s, am: {memory: 1024}}
  - {name: other, queue: a, finish: 1s, tasks: [{count: 4, memory: 1024}]}
until: 6s
expect: [{at: 6s, queues: {root.b: {amLimit: {memory: 2048}}}}]`))
}

func TestARegainedAbsoluteGuaranteeIsWarnedOf(t *testing.T) {
	const policies = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy"
	r := play(t, scenarioOf(`root.queues=a root.a.capacity=[memory=2048,vcores=6] root.a.auto-create-child-queue.enabled=true
		root.a.leaf-queue-template.capacity=[memory=1024,vcores=3] queue-mappings=u:%user:root.a.%user`, `
conf: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.scheduler.monitor.policies: `+policies+`}
nodes: [{count: 2, memory: 4096, vcores: 16}]
apps:
  - {user: alice, am: {memory: 1024}}
  - {user: carol, finish: 1s, am: {memory: 1024}}
  - {user: bob, am: {memory: 1024}}
events: [{at: 4s, removeNodes: [node2]}]`))
	if !slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return strings.HasPrefix(p.Message, "root.a.bob has regained") }) {
		t.Errorf("the warnings are %v", r.Warnings)
	}
}

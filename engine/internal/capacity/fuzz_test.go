package capacity_test

import (
	"encoding/json"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
)

// FuzzProperties runs a fixed workload on whatever configuration loads: capacities, vectors, mappings and templates.
func FuzzProperties(f *testing.F) {
	for _, seed := range []string{
		halves + "root.a.maximum-capacity=60 root.a.accessible-node-labels.gpu.capacity=100 root.a.default-node-label-expression=gpu",
		"root.queues=a,b root.a.capacity=[memory=4Gi,vcores=2] root.b.capacity=[memory=1024] root.a.maximum-allocation=memory-mb=2G,vcores=1",
		"legacy-queue-mode.enabled=false root.queues=a,b root.a.capacity=[memory=50%,vcores=2w] root.b.capacity=1w root.b.auto-queue-creation-v2.enabled=true",
		halves + "root.b.auto-create-child-queue.enabled=true root.b.leaf-queue-template.capacity=60 queue-mappings=u:%user:b.%user,g:ops:a",
		halves + `mapping-rule-format=json mapping-rule-json={"rules":[{"type":"user","matches":"*","policy":"secondaryGroupUser","parentQueue":"root"}]}`,
		halves + "yarn.resourcemanager.scheduler.monitor.enable=true root.a.user-settings.u.weight=0.5 root.a.ordering-policy=fair user.max-parallel-apps=1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, properties string) {
		s, err := engine.Parse(scenarioOf(properties, `
			nodes: [{count: 2, memory: 8192}, {count: 1, memory: 4096, label: gpu, exclusive: false}]
			apps:
			- {name: x, count: 2, queue: a, user: u, finish: 6s, am: {memory: 1024}, tasks: [{count: 9, memory: 3072}]}
			- {name: y, queue: root.b.c, submit: 3s, tasks: [{count: 3, memory: 1024, label: gpu}]}
			- {name: z, groups: [staff, ops], am: {memory: 2048}}
			events: [{at: 3s, conf: {yarn.scheduler.capacity.root.a.user-limit-factor: 2}, removeNodes: [node2]}]
			until: 9s`))
		if err != nil {
			return
		}
		r, err := engine.Run(t.Context(), s, engine.Options{MaxWork: 1_000_000})
		if err != nil {
			return
		}
		for _, step := range r.Steps {
			checkTotals(t, step)
			checkReasons(t, step)
		}
		if _, err := json.Marshal(r); err != nil {
			t.Fatal(err)
		}
	})
}

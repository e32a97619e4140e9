package engine_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
)

const runningApps = `
nodes: [{name: n, count: 2, memory: 8g}]
apps:
  - {name: late, queue: a, am: {memory: 2g}}
  - {name: one, queue: a, am: {memory: 2g, running: true}, tasks: [{count: 2, memory: 2g, running: true, node: n-2}]}
  - name: two
    queue: a
    am: {memory: 2g, running: true}
    tasks: [{count: 4, memory: 1g, running: true}, {count: 9, memory: 1g}]
until: 6s
expect:
  - at: 0s
    cluster: {used: {memory: 12g}, amUsed: {memory: 4g}}
    apps:
      late: {state: ACCEPTED}
      one: {state: RUNNING, containers: 3}
      two: {state: RUNNING, containers: 5, waiting: 9}
  - {at: 6s, apps: {late: {state: ACCEPTED}, two: {containers: 9, waiting: 5}}}
`

var narrowQueues = map[string]string{
	"capacity": `capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>a</value></property>
    <property><name>yarn.scheduler.capacity.root.a.capacity</name><value>100</value></property>
    <property><name>yarn.scheduler.capacity.root.a.max-parallel-apps</name><value>1</value></property>
  </configuration>`,
	"fair": `allocations: <allocations><queue name="a"><maxRunningApps>1</maxRunningApps><maxAMShare>0.1</maxAMShare></queue></allocations>`,
}

func TestRunningContainersAreThereAtTheStartWhateverTheLimits(t *testing.T) {
	for name, queues := range narrowQueues {
		t.Run(name, func(t *testing.T) {
			s, err := engine.Parse("pace: heartbeat\n" + queues + runningApps)
			if err != nil {
				t.Fatal(err)
			}
			r, err := engine.Run(t.Context(), s, engine.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, check := range r.Checks {
				if !check.Passed {
					t.Errorf("%+v", check)
				}
			}
		})
	}
}

func TestWhatCannotBeRunningIsRefused(t *testing.T) {
	for app, want := range map[string]string{
		"{submit: 5s, am: {memory: 1g, running: true}}":            "cannot be submitted later",
		"{am: {memory: 1g}, tasks: [{memory: 1g, running: true}]}": "its AM must be running too",
		"{am: {memory: 1g, node: node1}}":                          "node goes with running: true",
		"{am: {memory: 1g, running: true, node: node9}}":           "which is no node",
	} {
		_, err := engine.Parse(narrowQueues["fair"] + "\nnodes: [{memory: 8g}]\napps: [" + app + "]")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", app, err)
		}
	}
}

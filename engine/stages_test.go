package engine_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
)

// roomyQueues are one queue a for each scheduler, with steps a second apart.
var roomyQueues = map[string]string{
	"capacity": `capacityScheduler: <configuration/>
conf:
  yarn.scheduler.capacity.root.queues: a
  yarn.scheduler.capacity.root.a.capacity: 100
  yarn.scheduler.capacity.maximum-am-resource-percent: 0.5
  yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 1s
`,
	"fair": `allocations: <allocations><queue name="a"/></allocations>
`,
}

// Each expectation stands clear of the changes around it, so that it holds at either pace.
var jobs = map[string]string{
	"a stage waits for the one before, and a delay for its time": `
apps:
  - name: job
    queue: a
    am: {memory: 1g}
    linger: 20s
    tasks:
      - {count: 2, memory: 1g, duration: 20s}
      - {count: 1, memory: 1g, duration: 20s, delay: 10s}
      - {count: 4, memory: 2g, duration: 20s, stage: 2}
expect:
  - {at: 8s, apps: {job: {containers: 3, waiting: 0}}}
  - {at: 18s, apps: {job: {containers: 4}}}
  - {at: 28s, apps: {job: {containers: 2}}}
  - {at: 45s, apps: {job: {used: {memory: 9g}}}}
  - {at: 65s, apps: {job: {state: RUNNING, containers: 1}}}
  - {at: 85s, apps: {job: {state: FINISHED}}}`,
	"reduces start slowly, and work once the maps have ended": `
apps:
  - name: job
    queue: a
    mapreduce:
      maps: [{count: 1, duration: 10s}, {count: 3, duration: 40s}]
      reduces: {count: 2, memory: 4g, duration: 15s}
      slowStart: 25%
expect:
  - {at: 8s, apps: {job: {used: {memory: 6g}}}}
  - {at: 39s, apps: {job: {used: {memory: 13g}}}}
  - {at: 52s, apps: {job: {used: {memory: 10g}}}}
  - {at: 65s, apps: {job: {state: FINISHED}}}`,
	"Spark's overhead is added before the scheduler rounds": `
apps:
  - {name: job, queue: a, spark: {executors: 3, executorMemory: 4g, duration: 30s}}
expect:
  - {at: 10s, apps: {job: {containers: 4, used: {memory: 17g}}}}
  - {at: 40s, apps: {job: {state: FINISHED}}}`,
	"dynamic executors go once they have been idle": `
apps:
  - name: job
    queue: a
    spark: {maxExecutors: 8, executorCores: 2, stages: [{tasks: 32, duration: 10s}, {tasks: 2, duration: 100s}]}
expect:
  - {at: 15s, apps: {job: {containers: 9}}}
  - {at: 75s, apps: {job: {containers: 9}}}
  - {at: 95s, apps: {job: {containers: 2}}}
  - {at: 130s, apps: {job: {state: FINISHED}}}`,
	"a launcher recurs, and submits its child once it runs": `
apps:
  - name: flow
    queue: a
    every: 1m
    am: {memory: 1g}
    child: {submit: 10s, am: {memory: 2g}, tasks: {memory: 1g, duration: 20s}}
until: 100s
expect:
  - {at: 8s, cluster: {used: {memory: 1g}}}
  - {at: 20s, apps: {flow-1: {state: RUNNING}, flow-1-child: {containers: 2, queue: root.a}}}
  - {at: 45s, apps: {flow-1: {state: FINISHED}}}
  - {at: 80s, apps: {flow-2-child: {containers: 2}}}`,
}

func TestJobsTakeTheirShape(t *testing.T) {
	for scheduler, queues := range roomyQueues {
		for _, pace := range []string{"instant", "heartbeat"} {
			for name, job := range jobs {
				t.Run(scheduler+"/"+pace+"/"+name, func(t *testing.T) {
					s, err := engine.Parse(queues + "pace: " + pace + "\nnodes: [{count: 4, memory: 16g, vcores: 16}]" + job)
					if err != nil {
						t.Fatal(err)
					}
					r, err := engine.Run(t.Context(), s, engine.Options{})
					if err != nil {
						t.Fatal(err)
					}
					for _, check := range r.Checks {
						if !check.Passed {
							t.Errorf("at %d ms, %s is %s, want %s", check.AtMs, check.Field, check.Got, check.Want)
						}
					}
				})
			}
		}
	}
}

func TestAJobThatCannotBeIsRefused(t *testing.T) {
	for app, want := range map[string]string{
		"{every: 1h}":                                               "every needs an end",
		"{every: 0s, count: 2}":                                     "every must be above 0s",
		"{every: 300d, count: 20}":                                  "10 years",
		"{spark: {}, mapreduce: {}}":                                "one of tasks, mapreduce and spark",
		"{spark: {minExecutors: 1}}":                                "need maxExecutors",
		"{mapreduce: {slowStart: 5}}":                               "from 0 to 1",
		"{tasks: [{memory: 1g, stage: 2}, {memory: 1g, stage: 1}]}": "in the order of their stages",
		"{tasks: [{memory: 1g, slowStart: 0.5}]}":                   "this task is in the first",
	} {
		_, err := engine.Parse(roomyQueues["fair"] + "apps: [" + app + "]")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", app, err, want)
		}
	}
}

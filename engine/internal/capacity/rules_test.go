package capacity_test

import "testing"

// The tests in this file show each rule by example. Unless one names its nodes, the cluster has 100 containers of 1 GB.

type example struct{ properties, scenario string }

func playExamples(t *testing.T, examples map[string]example) {
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			r := play(t, scenarioOf(e.properties, e.scenario))
			if len(r.Checks) == 0 {
				t.Error("the example expects nothing")
			}
		})
	}
}

func TestUserLimits(t *testing.T) {
	playExamples(t, map[string]example{
		"a user at the queue's guarantee still gets one container more": {halves, `
			apps: [{name: x, queue: a, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 51, blockedBy: user-limit}}}]`},
		"user-limit-factor multiplies the guarantee": {halves + "root.a.user-limit-factor=1.5", `
			apps: [{name: x, queue: a, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 76, blockedBy: user-limit}}}]`},
		"a factor of -1 leaves only the queue's maximum": {halves + "root.a.user-limit-factor=-1 root.a.maximum-capacity=75", `
			apps: [{name: x, queue: a, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 75, blockedBy: queue-max}}}]`},
		"by default the first user may have the whole leaf": {oneLeaf, `
			apps: [{name: x, queue: a, user: u, ` + tasks + `}, {name: y, queue: a, user: v, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 100}, y: {containers: 0}}}]`},
		"minimum-user-limit-percent makes competing users share": {oneLeaf + "root.a.minimum-user-limit-percent=50", `
			apps: [{name: x, queue: a, user: u, ` + tasks + `}, {name: y, queue: a, user: v, ` + tasks + `}]
			expect: [{at: 0s, apps: {x: {containers: 51}, y: {containers: 49}}}]`},
	})
}

func TestAMAdmission(t *testing.T) {
	playExamples(t, map[string]example{
		"AMs may hold a tenth of the queue": {oneLeaf, `
			apps: [{name: x, count: 3, queue: a, ` + big + `}]
			expect: [{at: 0s, apps: {x-2: {state: RUNNING}, x-3: {blockedBy: queue-am-share}}}]`},
		"a small AM passes a large one that waits": {oneLeaf, `
			apps: [{name: x, count: 3, queue: a, ` + big + `}, {name: small, queue: a, ` + am + `}]
			expect: [{at: 0s, apps: {x-3: {blockedBy: queue-am-share}, small: {state: RUNNING}}}]`},
		"an ended app's share goes to one that waits": {oneLeaf, `
			apps: [{name: first, queue: a, finish: 3s, ` + big + `}, {name: x, count: 2, queue: a, ` + big + `}]
			expect:
			- {at: 0s, apps: {x-2: {blockedBy: queue-am-share}}}
			- {at: 3s, apps: {x-2: {state: RUNNING}}}`},
		"a user's limit rests on the guarantee, and the queue's on what it could grow to": {halves, `
			apps: [{name: x, count: 2, queue: a, user: u, ` + big + `}, {name: y, queue: a, user: v, ` + big + `}]
			expect: [{at: 0s, apps: {x-2: {blockedBy: user-am-share}, y: {state: RUNNING}}}]`},
	})
}

func TestMaxParallelApps(t *testing.T) {
	playExamples(t, map[string]example{
		"a parent's limit counts all its leaves, and the oldest held app goes next": {halves + "root.max-parallel-apps=1", `
			apps: [{name: x, queue: a, finish: 3s, ` + am + `}, {name: y, queue: b, ` + am + `}, {name: z, queue: a, ` + am + `}]
			expect:
			- {at: 0s, apps: {y: {blockedBy: max-running-apps}}}
			- {at: 3s, apps: {y: {state: RUNNING}, z: {blockedBy: max-running-apps}}}`},
		"a user's limit counts all queues, and holds no one else": {halves + "user.max-parallel-apps=1", `
			apps:
			- {name: x, queue: a, user: u, ` + am + `}
			- {name: y, queue: b, user: u, ` + am + `}
			- {name: z, queue: b, user: v, ` + am + `}
			expect: [{at: 0s, apps: {y: {blockedBy: max-running-apps}, z: {state: RUNNING}}}]`},
	})
}

func TestReservations(t *testing.T) {
	// Each node has 2 GB free until first ends.
	const waitsForANode = `
		nodes: [{count: 2, memory: 8192}]
		apps:
		- {name: first, queue: a, finish: 6s, tasks: [{count: 2, memory: 6144}]}
		- {name: large, queue: b, submit: 3s, tasks: [{memory: 4096}]}
	`
	playExamples(t, map[string]example{
		"a reservation counts as used, and becomes the container when the node has room": {halves + "user-limit-factor=2", waitsForANode + `
			expect:
			- {at: 3s, apps: {large: {containers: 0, reservations: 1}}, queues: {root.b: {used: {memory: 4096}, reserved: {memory: 4096}}}}
			- {at: 6s, apps: {large: {containers: 1, reservations: 0}}, queues: {root.b: {used: {memory: 4096}, reserved: {memory: 0}}}}`},
		"an app gives up its reservation for a node with room": {halves + "user-limit-factor=2", waitsForANode + `
			events: [{at: 3s, addNodes: [{memory: 8192}]}]
			expect: [{at: 3s, apps: {large: {containers: 1, reservations: 0}}}]`},
	})
}

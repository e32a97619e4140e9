package main

import "testing"

// manyNodes turns out to be long after about half an hour.
const manyNodes = `yarnlab: 1
allocations: <allocations><queue name="a"><maxRunningApps>1</maxRunningApps></queue><queue name="b"/></allocations>
nodes: [{count: 20000, memory: 1g, vcores: 1}]
apps:
  - {name: late, queue: a, submit: 40m, am: {memory: 1g}, tasks: [{memory: 1g, duration: 10m}]}
  - {name: later, queue: a, submit: 41m, am: {memory: 1g}, tasks: [{memory: 1g, duration: 1s}]}
  - {name: last, queue: b, submit: 20h}
until: 24h
`

func TestExplainOpensOneMomentOfALongRun(t *testing.T) {
	stdout, stderr, _ := ask(t, manyNodes, "explain - later --at 45m")
	wantAll(t, stdout, "later", "maxRunningApps")
	wantAll(t, stderr, "this run is long")

	stdout, _, _ = ask(t, manyNodes, "explain - last --at 1m")
	wantAll(t, stdout, "last is not submitted until 20")
}

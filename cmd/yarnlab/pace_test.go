package main

import (
	"strings"
	"testing"
)

const oneBigApp = `allocations: <allocations><queue name="a"/></allocations>
nodes: [{count: 2, memory: 32g, vcores: 32}]
apps: [{name: job, queue: a, am: {memory: 1g}, tasks: [{count: 40, memory: 1g}]}]
until: 5s
`

func TestThePaceFlagOverridesTheKey(t *testing.T) {
	for _, tc := range []struct{ key, flag, pace, containers string }{
		{"", "", "instant", "41"},
		{"", " --pace heartbeat", "heartbeat", "11"},
		{"pace: heartbeat\n", " --pace Instant", "instant", "41"},
	} {
		stdout, stderr, _ := ask(t, tc.key+oneBigApp, "run - --json"+tc.flag)
		last := stdout[strings.LastIndex(stdout, `"timeMs"`):]
		if !strings.Contains(stdout, `"pace":"`+tc.pace) || !strings.Contains(last, `"containers":`+tc.containers+",") {
			t.Errorf("%+v: %s%s", tc, stderr, last)
		}
	}
	if _, stderr, status := ask(t, oneBigApp, "run - --pace fast"); status != 2 || !strings.Contains(stderr, "heartbeat or instant") {
		t.Errorf("exit %d: %s", status, stderr)
	}
}

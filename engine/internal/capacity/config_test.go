package capacity_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
)

// lineOf is the line of the last property whose word starts with key.
func lineOf(properties, key string) (line int) {
	for i, word := range strings.Fields(properties) {
		if strings.HasPrefix(word, key) {
			line = firstPropertyLine + i
		}
	}
	return line
}

func TestWhatHadoopRefusesIsRefusedAtItsLine(t *testing.T) {
	const absolute = "root.queues=a root.a.capacity=[memory=4096,vcores=4] "
	for _, tc := range []struct{ properties, at, want string }{
		{"root.queues=a,b root.a.capacity=50 root.b.capacity=40", "root.b.capacity", "sum to 90, not 100 (a 50, b 40)"},
		{"root.queues=a,b root.a.capacity=50 root.b.capacity=2w", "root.b.capacity", "mix percentages, weights and resources"},
		{"root.queues=a root.a.capacity=100%", "root.a.capacity", "without the sign"},
		{"root.queues=a root.a.capacity=101", "root.a.capacity", "between 0 and 100"},
		{"root.queues=a root.a.capacity=10001w", "root.a.capacity", "between 0w and 10000w"},
		{"root.queues=a,a root.a.capacity=100", "root.queues", "declared twice"},
		{"root.queues=a,b root.a.capacity=0 root.b.capacity=100 root.a.queues=x root.a.x.capacity=100", "root.a.capacity", "has a capacity of 0"},
		{absolute + "root.a.maximum-capacity=[memory=2048,vcores=2]", "root.a.maximum", "is below its capacity"},
		{absolute + "root.a.queues=x root.a.x.capacity=100", "root.a.x", "must all give their capacities as resources"},
		{absolute + "root.a.queues=x root.a.x.capacity=[memory=5Gi,vcores=4]", "root.a.capacity", "more than its own"},
		{halves + "root.a.accessible-node-labels.gpu.capacity=60", "root.a.access", "on the label gpu sum to 60"},
		{halves + "root.a.accessible-node-labels=gpu root.a.default-node-label-expression=ssd", "root.a.default", "not among its accessible"},
		{halves + "root.a.state=PAUSED", "root.a.state", "RUNNING or STOPPED"},
		{halves + "root.a.ordering-policy=utilization", "root.a.ordering", "must be fifo or fair"},
		{halves + "root.a.maximum-allocation-mb=9000", "root.a.maximum", "above the cluster's"},
		{halves + "root.user-settings.bob.weight=2", "root.user", "between 0 and 1"},
		{halves + "queue-mappings=u:bob:c", "queue-mappings", "no queue is named c"},
		{halves + "maximum-applications=3000000000", "maximum-applications", "32-bit"},
	} {
		_, err := run(t, scenarioOf(tc.properties, ""))
		var refusal *report.Problem
		if !errors.As(err, &refusal) || !strings.Contains(refusal.Message, tc.want) || refusal.Line != lineOf(tc.properties, tc.at) {
			t.Errorf("%s: got %v, want %q on line %d", tc.properties, err, tc.want, lineOf(tc.properties, tc.at))
		}
	}
}

func TestWarningsNameTheirCauseAndLine(t *testing.T) {
	for _, tc := range []struct {
		added string
		kind  report.ProblemKind
		want  string
	}{
		{"a.user-limit-factor=2", report.Ignored, "write yarn.scheduler.capacity.root.a.user-limit-factor"},
		{"root.A.capacity=10", report.Ignored, "does not list that queue; did you mean a?"},
		{"root.user-limit-factor=2", report.Ignored, "leaves do not inherit"},
		{"root.a.leaf-queue-template.capacity=10", report.Ignored, "auto-create-child-queue.enabled is not true"},
		{"root.a.priority=1", report.Ignored, "priority-utilization"},
		{"root.ordering-policy=fair", report.OlderRelease, "older releases load this file and Hadoop 3.4.2 refuses it"},
		{"root.accessible-node-labels.default.capacity=-1", report.OlderRelease, "takes it as not set"},
		{"root.a.accessible-node-labels.gpu.capacity=-1", report.OlderRelease, "an illegal capacity for a label"},
		{"root.state=STOPPED root.a.state=RUNNING", report.OlderRelease, "RUNNING under root, which is STOPPED"},
		{"root.a.maximum-capacity=20", report.Surprise, "is below its guarantee"},
		{"root.a.maximum-capacity=0.5", report.Surprise, "no AM can ever start in root.a"},
		{"root.b.capacity=100 root.a.capacity=0", report.Surprise, "no AM can ever start in root.a"},
		{"root.b.capacity=99.5 root.a.capacity=0.5", report.Surprise, "rounds to zero containers"},
		{"maximum-am-resource-percent=20", report.Surprise, "it is a fraction"},
		{"root.b.capacity=[memory=1024] root.a.capacity=[memory=4096,vcores=4]", report.Surprise, "vcores are ignored"},
		{"yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill=1", report.Surprise, "set up here but is off"},
	} {
		properties := halves + tc.added
		warnings := play(t, scenarioOf(properties, "")).Warnings
		if !slices.ContainsFunc(warnings, func(p *report.Problem) bool {
			return p.Kind == tc.kind && strings.Contains(p.Message, tc.want) && p.Line == lineOf(properties, "")
		}) {
			t.Errorf("%s: got %v, want a warning of kind %s with %q", tc.added, warnings, tc.kind, tc.want)
		}
	}
	if warnings := play(t, scenarioOf(halves, "")).Warnings; len(warnings) > 0 {
		t.Errorf("a plain file gives %v", warnings)
	}
}

func TestMinusOneOnALabelOfTheRootIsIgnoredWhereTheRestAddsUp(t *testing.T) {
	const minusOne = "root.accessible-node-labels.gpu.capacity=-1"
	for _, properties := range []string{
		gpuInHalves + minusOne,
		halves + "legacy-queue-mode.enabled=false " + minusOne,
		"root.queues=a root.a.capacity=1w " + minusOne,
	} {
		warnings := play(t, scenarioOf(properties, withGPU)).Warnings
		refuses := slices.ContainsFunc(warnings, func(p *report.Problem) bool { return p.Kind == report.OlderRelease })
		ignores := slices.ContainsFunc(warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "is -1, which Hadoop ignores") })
		if refuses || !ignores {
			t.Errorf("%s: got %v", properties, warnings)
		}
	}
}

func TestEachFormOfCapacity(t *testing.T) {
	// The cluster has 102400 MB.
	for properties, want := range map[string]string{
		"root.a.capacity=70 root.b.capacity=30":                                                   "71679", // 0.7 is a float
		"root.a.capacity=3w root.b.capacity=1w":                                                   "76800",
		"root.a.capacity=[memory=8Gi] root.b.capacity=[memory=1024]":                              "8192",
		"root.a.capacity=[memory=102400] root.b.capacity=[memory=102400]":                         "51200",
		"legacy-queue-mode.enabled=false root.a.capacity=50 root.b.capacity=[memory=2400]":        "50000",
		"legacy-queue-mode.enabled=false root.a.capacity=[memory=1w,vcores=1] root.b.capacity=25": "76800",
	} {
		t.Run(properties, func(t *testing.T) {
			play(t, scenarioOf("root.queues=a,b "+properties, "expect: [{at: 0s, queues: {root.a: {guaranteed: {memory: "+want+"}}}}]"))
		})
	}
}

// Hadoop 3.4.2 gave this figure. The policy's question makes the leaf count bob, whose app only waits.
func TestALeafThatIsSparedIntraQueuePreemptionStillRecountsItsUsers(t *testing.T) {
	const properties = "root.queues=a,b root.a.capacity=20 root.b.capacity=80 root.a.minimum-user-limit-percent=10 " +
		"root.a.maximum-am-resource-percent=0.4 root.a.maximum-capacity=20 root.a.intra-queue-preemption.disable_preemption=true"
	const rest = `
		until: 3s
		conf: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true}
		apps:
		- {queue: a, user: ann, am: {memory: 8192}, tasks: [{count: 1, memory: 8192}, {count: 9, memory: 8192}]}
		- {queue: a, user: bob, submit: 1s, am: {memory: 1024}}`
	ofAnn := play(t, scenarioOf(properties, rest)).Last().Queues[1].AMShares[1]
	if ofAnn.User != "ann" || ofAnn.Limit.Memory != 4096 {
		t.Errorf("got %+v", ofAnn)
	}
}

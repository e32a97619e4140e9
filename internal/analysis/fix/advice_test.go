package fix

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// capacity writes a scenario whose queue file has these properties, given as "root.queues=a root.a.capacity=100".
func capacity(properties, rest string) string {
	text := "yarnlab: 1\ncapacityScheduler: <configuration>"
	for property := range strings.FieldsSeq(properties) {
		key, value, _ := strings.Cut(property, "=")
		text += "<property><name>yarn.scheduler.capacity." + key + "</name><value>" + value + "</value></property>"
	}
	return text + "</configuration>\n" + rest
}

const (
	oneQueue   = "root.queues=a root.a.capacity=100 maximum-am-resource-percent=0.5"
	behindLong = `nodes: [{memory: 8g}]
apps:
  - {name: long, queue: a, tasks: [{count: 80, memory: 1g, duration: 9s}]}
  - {name: job, queue: a, submit: 3s, am: {memory: 1g}, tasks: [{count: 1, memory: 1g, duration: 3s}]}
`
	labelled = " root.accessible-node-labels.big.capacity=100 root.a.accessible-node-labels.big.capacity=100"
)

func searchForJob(t *testing.T, text string) *Result {
	t.Helper()
	result, err := Search(t.Context(), text, "job", quietly)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestFeaturesThatNoDecisionNamesAreTried(t *testing.T) {
	for name, tc := range map[string]struct{ text, want string }{
		"fair ordering": {capacity(oneQueue, behindLong), "set root.a.ordering-policy to fair: job starts at 9 s, "},
		"fair ordering for an app that needs no AM": {
			capacity(oneQueue, strings.Replace(behindLong, "submit: 3s, am: {memory: 1g}", "submit: 3s", 1)),
			"set root.a.ordering-policy to fair: job waits 6 s for a task instead of",
		},
		"a Fair leaf's policy": {
			"allocations: <allocations><queue name='a'><schedulingPolicy>fifo</schedulingPolicy></queue></allocations>\n" + behindLong,
			"set root.a.schedulingPolicy to fair",
		},
		"balancing, with a wait that ends": {
			capacity("root.queues=a,b,idle root.a.capacity=25 root.b.capacity=25 root.idle.capacity=50 user-limit-factor=4",
				"conf: {yarn.resourcemanager.scheduler.monitor.enable: true}\nnodes: [{memory: 16g}]\n"+
					"apps: [{queue: b, tasks: [{count: 12, memory: 1g}]}, {name: job, queue: a, submit: 3s, tasks: [{count: 6, memory: 1g}]}]"),
			"satisfied.max-wait-before-kill from 300000 to 15000: job gets all",
		},
		"a default label where all nodes have one": {
			capacity(oneQueue+labelled, "nodes: [{memory: 8g, label: big}]\napps: [{name: job, queue: a, am: {memory: 1g}}]"),
			"set root.a.default-node-label-expression to big: job starts",
		},
		"no default label where no node has it": {
			capacity(oneQueue+labelled+" root.a.default-node-label-expression=big", "nodes: [{memory: 8g}]\napps: [{name: job, queue: a, am: {memory: 1g}}]"),
			"set root.a.default-node-label-expression to a blank: job starts",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := searchForJob(t, tc.text)
			if !slices.ContainsFunc(result.Fixes, func(f Fix) bool { return strings.Contains(f.Text, tc.want) }) {
				t.Errorf("got %+v, want %q", result, tc.want)
			}
		})
	}
}

func TestALongerRunIsNoCure(t *testing.T) {
	text := capacity(oneQueue, behindLong+"until: 6s\n")
	result := searchForJob(t, text)
	if result.Trouble != Late || result.UntilMs <= 6000 || len(result.Fixes) == 0 {
		t.Fatalf("got %+v", result)
	}
	for _, f := range result.All() {
		if strings.Contains(f.Text, "until") || !strings.Contains(f.Scenario, "until: 6s") {
			t.Errorf("%q changes the run's end", f.Text)
		}
	}

	result, err := Search(t.Context(), matrix, "appA", quietly)
	const want = "appA gets no task. It needs only time: in a run to 15 s, appA gets all that it asks for."
	if err != nil || result.Text != want || len(result.All()) > 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestNoNeighbourIsZeroed(t *testing.T) {
	// Only all of the cluster would do, and one user gets no more than the guarantee.
	result := searchForJob(t, capacity("root.queues=a,b root.a.capacity=90 root.b.capacity=10",
		"nodes: [{memory: 400g}]\napps: [{name: job, queue: a, tasks: [{count: 400, memory: 1g}]}]"))
	if len(result.Fixes) == 0 {
		t.Fatalf("got %+v", result)
	}
	for _, f := range result.All() {
		if slices.ContainsFunc(f.Changes, func(c knob.Change) bool { return c.To == "0" }) {
			t.Errorf("it offers to %s", f.Text)
		}
	}
}

func TestTheFixThatHarmsOthersLeastIsFirst(t *testing.T) {
	harmless := &trial{changes: []knob.Change{{From: "1", To: "9"}}}
	small := &trial{changes: []knob.Change{{From: "8", To: "9"}}, harm: 0.1}
	played, err := play(mustParse(t, capacity(oneQueue, behindLong)), "job", func() error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	base := played.outcome()
	s := &search{was: patient{base.career("job"), Late}}
	harmless.app, small.app = s.was.Career, s.was.Career
	if s.rank(harmless, small) >= 0 {
		t.Error("the smaller change comes before the harmless one")
	}

	was := base.career("long")
	later, never := *was, *was
	later.FinishMs += 9000
	never.FinishMs = -1
	if harmTo(was, was, 0) != 0 || harmTo(was, &later, 0) <= 0 || harmTo(was, &later, 0) >= harmTo(was, &never, 0) {
		t.Error("no change, a delay and no finish are not in the order of their harm")
	}
}

// expiring is a context whose deadline passes when a test says so.
type expiring struct {
	context.Context //nolint:containedctx // It is a context.

	hasExpired bool
}

func (e *expiring) Err() error {
	if e.hasExpired {
		return context.DeadlineExceeded
	}
	return nil
}

func TestOutOfTimeItGivesWhatItHasFound(t *testing.T) {
	ctx := &expiring{Context: t.Context()}
	result, err := Search(ctx, capacity(oneQueue, behindLong), "job", func(done, _ int) { ctx.hasExpired = done > 1 })
	if err != nil || !result.Exhausted || len(result.Fixes) != 1 || result.Runs != 2 {
		t.Errorf("got %+v, %v", result, err)
	}
}

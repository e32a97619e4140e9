package capacity_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Queue a takes the whole cluster, and b then wants its half back.
const contest = `
	apps:
	- {name: x, queue: a, tasks: [{count: 100, memory: 1024}]}
	- {name: y, queue: b, submit: 1s, tasks: [{count: 50, memory: 1024}]}
	until: 3s
`

func wantWarning(t *testing.T, r *report.Report, line int, words string) {
	t.Helper()
	found := slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool {
		return p.Line == line && strings.Contains(p.Message, words)
	})
	if !found {
		t.Errorf("no warning on line %d says %q: %v", line, words, r.Warnings)
	}
}

func TestAKeyCountsInTheFileThatHadoopReadsItFrom(t *testing.T) {
	monitor := setting.MonitorEnabled.Key
	termination := setting.NaturalTermination.Key
	for name, c := range map[string]struct{ inFile, rest, warning string }{
		"the minimum allocation is the site's": {
			setting.MinimumAllocationMB.Key + "=4096", `
			apps: [{name: x, queue: a, am: {memory: 1024}}]
			expect: [{at: 0s, queues: {root.a: {used: {memory: 1024}}}}]`,
			"move it to yarn-site.xml",
		},
		"the queue file does not start the monitor": {
			monitor + "=true",
			contest + "expect: [{at: 3s, apps: {x: {marked: 0}}}]",
			"move it to yarn-site.xml",
		},
		"the queue file can disable preemption for every queue": {
			monitor + "=false",
			contest + "conf: {" + monitor + ": true}\nexpect: [{at: 3s, apps: {x: {marked: 0}}}]",
			"every queue has preemption disabled",
		},
		"the queue file's settings of the policy win": {
			termination + "=1",
			contest + "conf: {" + monitor + ": true, " + termination + ": 0}\nexpect: [{at: 3s, apps: {x: {marked: 10}}}]",
			"",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := play(t, scenarioOf(c.inFile+" "+halves+"user-limit-factor=2", c.rest))
			if c.warning != "" {
				wantWarning(t, r, firstPropertyLine, c.warning)
			}
		})
	}
}

func TestARefreshKeepsTheCalculator(t *testing.T) {
	const workload = `
		nodes: [{count: 1, memory: 10240, vcores: 5}]
		conf: {yarn.resourcemanager.scheduler.monitor.enable: true}
		apps:
		- {name: x, queue: a, tasks: [{count: 10, memory: 1024, vcores: 2}]}
		- {name: y, queue: b, submit: 2s, tasks: [{count: 5, memory: 1024}]}
		until: 9s
	`
	change := "events: [{at: 1s, conf: {" + setting.ResourceCalculator.Key + ": " + setting.DominantCalculator + "}}]"
	unchanged := play(t, scenarioOf(halves+"user-limit-factor=2", workload))
	text := scenarioOf(halves+"user-limit-factor=2", workload+change)
	changed := play(t, text)
	wantWarning(t, changed, strings.Count(text, "\n")+1, "keeps the value that it had at the start")
	for i, step := range changed.Steps {
		for j, q := range step.Queues {
			if want := unchanged.Steps[i].Queues[j]; !reflect.DeepEqual(q.Preemption, want.Preemption) {
				t.Errorf("step %d, %s: the policy has %+v, want %+v", i, q.Path, q.Preemption, want.Preemption)
			}
		}
	}
}

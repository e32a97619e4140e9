package fair_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// sketch is a scenario on one node of 8 GB and 8 vcores, unless it says otherwise.
type sketch struct{ head, file, nodes, apps, until string }

func (s sketch) text() string {
	if s.nodes == "" {
		s.nodes = "{memory: 8192, vcores: 8}"
	}
	if s.until == "" {
		s.until = "0s"
	}
	return fmt.Sprintf("yarnlab: 1\nallocations: '<allocations>%s</allocations>'\nnodes: [%s]\napps: [%s]\nuntil: %s\n%s",
		s.file, s.nodes, s.apps, s.until, s.head)
}

const (
	preempts = "conf: {yarn.scheduler.fair.preemption: true}\n"
	older    = preempts + "patches: {YARN-4752: false}\n"
	queueA   = `<queue name="a"/>`
	eagerB   = `<queue name="b"><fairSharePreemptionTimeout>2</fairSharePreemptionTimeout></queue>`
	hog      = "{name: hog, queue: a, tasks: [{count: 8, memory: 1024}]}, "
	lateInB  = "{name: x, queue: b, submit: 1s, tasks: [{count: 4, memory: 1024}]}"
	amInA    = "{name: x, queue: a, am: {memory: 2048}}"
)

func inA(settings string) string { return `<queue name="a">` + settings + "</queue>" }

func play(t testing.TB, text string) (*report.Report, error) {
	t.Helper()
	parsed, err := engine.Parse(text)
	if err != nil {
		return nil, err
	}
	return engine.Run(t.Context(), parsed, engine.Options{})
}

func mustPlay(t testing.TB, text string) *report.Report {
	t.Helper()
	r, err := play(t, text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return r
}

func appOf(step *report.Step, name string) *report.App {
	return step.Apps[slices.IndexFunc(step.Apps, func(a *report.App) bool { return a.Name == name })]
}

func queueOf(step *report.Step, path string) *report.Queue {
	return step.Queues[slices.IndexFunc(step.Queues, func(q *report.Queue) bool { return q.Path == path })]
}

package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

const hugeNodes = "\nnodes: [{count: 10, memory: 2000000000, vcores: 2000000000}]\n"

// Each of these has few queues, apps and nodes to visit, and would cost far more than the budget given.
func TestNoInputEscapesTheLimitOnWork(t *testing.T) {
	longList := strings.Repeat("{memory: 1g, duration: 1s},", 3000)
	for name, workload := range map[string]string{
		"a billion tasks": hugeNodes + "apps: [{queue: a, tasks: [{count: 1000000000, memory: 1g}]}]\nuntil: 600s",
		"a billion that run already": hugeNodes +
			"apps: [{queue: a, tasks: [{count: 1000000000, memory: 1g, running: true}]}]\nuntil: 0s",
		"a long list of requests": "\nnodes: [{count: 10, memory: 8g}]\napps: [{queue: a, tasks: [" + longList + "]}]\nuntil: 1200s",
	} {
		for scheduler, queues := range oneQueue {
			for _, pace := range []string{"instant", "heartbeat"} {
				s := mustParse(t, queues+workload+"\npace: "+pace)
				_, err := engine.Watch(t.Context(), s, engine.Options{MaxWork: 300_000})
				if err == nil || !strings.Contains(err.Error(), "the limit on total work") {
					t.Errorf("%s, %s, %s: %v", name, scheduler, pace, err)
				}
			}
		}
	}
}

func TestTooManyContainersAreRefused(t *testing.T) {
	const oneHugeNode = "\npace: instant\nnodes: [{memory: 2000000000, vcores: 2000000000}]\n"
	s := mustParse(t, oneQueue["capacity"]+oneHugeNode+`conf: {yarn.scheduler.minimum-allocation-mb: 1}
apps: [{queue: a, tasks: [{count: 1000000000, memory: 1, running: true}]}]`)
	_, err := engine.Run(t.Context(), s, engine.Options{})
	if err == nil || !strings.Contains(err.Error(), "containers at once at 0 s") {
		t.Errorf("got %v", err)
	}
}

// lateCancel is a context that ends once the first step has begun.
type lateCancel struct {
	context.Context
	looks int
}

func (c *lateCancel) Err() error {
	c.looks++
	if c.looks > 2 {
		return context.Canceled
	}
	return nil
}

func TestARunIsCancelledWithinAStep(t *testing.T) {
	s := mustParse(t, oneQueue["fair"]+hugeNodes+"pace: instant\napps: [{queue: a, tasks: [{count: 100000, memory: 1g}]}]\nuntil: 0s")
	_, err := engine.Run(&lateCancel{Context: t.Context()}, s, engine.Options{MaxWork: math.MaxInt64})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Java's cast saturates, but Hadoop then rounds the result up. The limits here are those of its own diagnostic.
func TestAnAMLimitOverflowsAsHadoopsDoes(t *testing.T) {
	s := mustParse(t, oneQueue["capacity"]+`
conf: {yarn.scheduler.capacity.maximum-am-resource-percent: 999999999999999}
pace: instant
nodes: [{count: 100, memory: 8g}]
apps: [{count: 3, queue: a, am: {memory: 1g}}]
until: 0s`)
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(r.Last().Queues[1].AMLimit, " ", r.Last().Apps[1].BlockedBy)
	if want := "<memory:-9223372036854774784, vCores:0> queue-am-share"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "overflows") }) {
		t.Errorf("warnings: %v", r.Warnings)
	}
}

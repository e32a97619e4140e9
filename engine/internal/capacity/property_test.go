package capacity_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/internal/capacity"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/generate"
)

const generated = 200

// eachTimeline calls check with every generated scenario that is not refused.
func eachTimeline(t *testing.T, check func(t *testing.T, start func() *capacity.Scheduler, steps int)) {
	t.Helper()
	for i := range generated {
		text := generate.CapacityTimeline(generate.Seeded(7, i)).JSON()
		model := load.Scenario(scenario.Text{Value: text, Locate: func(int) report.Position { return report.Position{Line: 1} }}, &problem.List{})
		env := sim.NewEnv(model, limit.Work)
		if capacity.New(env); env.Problems.Err() != nil {
			continue
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			check(t, func() *capacity.Scheduler { return capacity.New(sim.NewEnv(model, limit.Work)) }, int(model.UntilMs/3000)+1)
		})
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	eachTimeline(t, func(t *testing.T, start func() *capacity.Scheduler, steps int) {
		quick, slow := start(), start()
		slow.Exhaustive()
		for i := range int64(steps) {
			if a, b := quick.Step(3000*i), slow.Step(3000*i); !reflect.DeepEqual(a, b) {
				t.Fatalf("step %d: %s", i, cmp.Diff(a, b))
			}
		}
	})
}

func TestASettledClusterStaysAsItIs(t *testing.T) {
	eachTimeline(t, func(t *testing.T, start func() *capacity.Scheduler, _ int) {
		s, nowMs := start(), int64(0)
		last := s.Step(nowMs)
		for ; !s.Settled() && nowMs < 150_000; last = s.Step(nowMs) {
			nowMs += 3000
		}
		for i := 0; i < 30 && s.Settled(); i++ {
			nowMs += 3000
			if next := s.Step(nowMs); !slices.Equal(next.Nodes, last.Nodes) || !slices.Equal(next.Apps, last.Apps) {
				t.Fatalf("settled, and changed at %d ms: %s", nowMs, cmp.Diff(last.Apps, next.Apps))
			}
		}
	})
}

func TestEveryStepAddsUpAndExplainsItself(t *testing.T) {
	eachTimeline(t, func(t *testing.T, start func() *capacity.Scheduler, steps int) {
		s := start()
		for i := range int64(steps) {
			step := s.Step(3000 * i)
			checkTotals(t, step)
			checkReasons(t, step)
		}
	})
}

func checkTotals(t *testing.T, step *report.Step) {
	t.Helper()
	var inLeaves, inApps, askedOfLeaves, askedByApps resource.Amount
	for _, q := range step.Queues {
		if q.Leaf {
			inLeaves, askedOfLeaves = inLeaves.Add(q.Used.Sub(q.Reserved)), askedOfLeaves.Add(q.Pending)
		}
	}
	for _, a := range step.Apps {
		if inApps, askedByApps = inApps.Add(a.Used), askedByApps.Add(a.Pending); a.Doomed < 0 || a.Doomed > a.Containers {
			t.Fatalf("at %d ms, %s has %d containers and %d are doomed", step.TimeMs, a.Name, a.Containers, a.Doomed)
		}
	}
	if inLeaves != inApps || inApps != step.Cluster.Used || askedOfLeaves != askedByApps {
		t.Fatalf("at %d ms, leaves hold %v and ask %v; apps hold %v and ask %v", step.TimeMs, inLeaves, askedOfLeaves, inApps, askedByApps)
	}
	for _, n := range step.Nodes {
		if n.Used.Memory > n.Total.Memory {
			t.Fatalf("at %d ms, %s holds %v of %v", step.TimeMs, n.Name, n.Used, n.Total)
		}
	}
}

func checkReasons(t *testing.T, step *report.Step) {
	t.Helper()
	kinds := map[string][]reason.Kind{}
	for _, d := range step.Decisions {
		if err := d.Verify(); err != nil {
			t.Fatalf("at %d ms: %v", step.TimeMs, err)
		}
		kinds[d.App] = append(kinds[d.App], reason.Lookup(d.Reason).Kind)
	}
	for _, a := range step.Apps {
		// An AM that has yet to ask for its tasks waits too.
		waits := a.Waiting > 0 || a.BlockedBy == report.Heartbeat
		if waits != (a.BlockedBy != "") || waits != slices.Contains(kinds[a.Name], reason.Blocked) ||
			(a.State == report.Rejected) != slices.Contains(kinds[a.Name], reason.Rejected) {
			t.Fatalf("at %d ms, %+v has decisions of the kinds %v", step.TimeMs, a, kinds[a.Name])
		}
	}
}

package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

const never = scenario.Never

// greedy starts everything that fits, in file order, and logs what it hears.
type greedy struct {
	*Cluster
	heard []string
}

func (g *greedy) log(format string, args ...any) {
	g.heard = append(g.heard, fmt.Sprintf(format, args...))
}
func (g *greedy) Submit(app *App) {
	if app.AM == nil {
		app.State = report.Running
	}
	g.log("submit %s", app.Name)
}
func (g *greedy) Asked(*App) {}

func (g *greedy) Released(r Run)              { g.log("release %s %d+%d", r.App.Name, r.FirstID, r.Count) }
func (g *greedy) AttemptLost(app *App)        { g.log("lose %s", app.Name) }
func (g *greedy) Finished(app *App)           { g.log("finish %s", app.Name) }
func (g *greedy) Reconfigure(*scenario.Event) { g.log("reconfigure") }
func (g *greedy) NodeAdded(*Node)             {}
func (g *greedy) NodeRemoved(n *Node)         { g.log("remove %s", n.Name) }

func (g *greedy) step(nowMs int64) {
	g.heard = nil
	g.Advance(nowMs)
	for _, app := range slices.Concat(g.Present, g.Present) { // Once for AMs, once for their tasks.
		for _, group := range app.Requests() {
			for _, node := range g.Nodes {
				for group.Wanted() > 0 && group.Size.FitsIn(node.Free()) {
					g.Start(app, group, node, app.NextID())
				}
			}
		}
	}
}

func (g *greedy) mustHaveHeard(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(g.heard, want) {
		t.Errorf("at %d ms heard %q, want %q", g.NowMs, g.heard, want)
	}
}

func newGreedy(s *scenario.Scenario) *greedy {
	s.Nodes = []scenario.Node{{Name: "node1", Size: resource.Of(6, 6)}, {Name: "node2", Size: resource.Of(6, 6)}}
	g := &greedy{}
	g.Cluster = New(sim.NewEnv(s, limit.Work), g)
	return g
}

func job(name string, tasks int, durationMs int64) scenario.App {
	app := scenario.App{Name: name, FinishMs: never, AM: &scenario.Request{Size: resource.Of(1, 1)}}
	if tasks > 0 {
		app.Tasks = []scenario.Request{{Count: tasks, Size: resource.Of(1, 1), DurationMs: durationMs}}
	}
	return app
}

func TestALauncherEndsInTheStepThatEndsItsChild(t *testing.T) {
	launcher := job("launcher", 0, never)
	launcher.WaitsFor = []int{1}
	g := newGreedy(&scenario.Scenario{Apps: []scenario.App{launcher, job("child", 3, 2000), job("daemon", 0, never)}})
	g.step(0)
	g.step(1000)
	g.mustHaveHeard(t)
	if g.Idle() {
		t.Error("idle while tasks are due to end")
	}
	g.step(2000)
	g.mustHaveHeard(t, "release child 2+3", "release child 1+1", "finish child", "release launcher 1+1", "finish launcher")
	if !g.Idle() || g.Apps[2].State != report.Running {
		t.Errorf("an app without tasks should run on in an idle cluster: %+v", g.Apps[2].App)
	}
}

func TestAKillSplitsItsRunAndIsAskedForAgain(t *testing.T) {
	g := newGreedy(&scenario.Scenario{Apps: []scenario.App{job("a", 5, never)}})
	g.step(0)
	g.step(3000)
	app := g.Apps[0]
	g.Kill(app, 4)
	g.mustHaveHeard(t, "release a 4+1")
	if app.Find(4) != nil || app.Find(3).Count != 2 || app.Find(6).FirstID != 5 {
		t.Errorf("runs after the kill: %v", app.Runs)
	}
	if app.Waiting != 1 || app.Killed != 1 || app.LostMs != 3000 {
		t.Errorf("after the kill: %+v", app.App)
	}
}

func TestKillingAnAMFreesTheAppAndCountsOnce(t *testing.T) {
	g := newGreedy(&scenario.Scenario{Apps: []scenario.App{job("a", 2, never)}})
	g.step(0)
	g.step(1000)
	app := g.Apps[0]
	g.Kill(app, 1)
	g.mustHaveHeard(t, "release a 1+1", "release a 2+2", "lose a")
	if app.State != report.Accepted || app.Waiting != 1 || app.Killed != 1 || app.LostMs != 3000 || !g.Used.IsZero() {
		t.Errorf("after the kill: %+v", app.App)
	}
}

func TestStepsShareWhatDidNotChange(t *testing.T) {
	g := newGreedy(&scenario.Scenario{Apps: []scenario.App{job("steady", 1, never), job("brief", 1, 1000)}})
	g.step(0)
	first := g.Step()
	g.step(1000)
	if second := g.Step(); first.Apps[0] != second.Apps[0] || first.Apps[1].State != report.Running || second.Apps[1].State != report.Finished {
		t.Errorf("steps: %+v then %+v", first.Apps, second.Apps)
	}
}

func TestTotalsMatchTheContainers(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := &scenario.Scenario{Events: []scenario.Event{{AtMs: 5000, RemoveNodes: []string{"node1"}}}}
		for i := range 4 {
			s.Apps = append(s.Apps, job(fmt.Sprint(i), random.IntN(9), int64(random.IntN(6))*1000))
		}
		g := newGreedy(s)
		for nowMs := int64(0); nowMs < 12000; nowMs += 1000 {
			g.step(nowMs)
			if app := g.Apps[random.IntN(4)]; len(app.Runs) > 0 {
				run := app.Runs[random.IntN(len(app.Runs))]
				g.Kill(app, run.FirstID+random.IntN(run.Count))
			}
			checkTotals(t, g.Cluster)
		}
	}
}

func checkTotals(t *testing.T, c *Cluster) {
	t.Helper()
	var inApps, onNodes resource.Amount
	for _, app := range c.Present {
		kept := app.App
		app.countRequests()
		if kept != app.App {
			t.Fatalf("kept %+v, recounted %+v", kept, app.App)
		}
		for _, run := range app.Runs {
			inApps = inApps.Add(run.Size())
		}
	}
	for _, node := range c.Nodes {
		onNodes = onNodes.Add(node.Used)
	}
	if inApps != c.Used || onNodes != c.Used {
		t.Fatalf("the cluster uses %v, its apps %v and its nodes %v", c.Used, inApps, onNodes)
	}
}

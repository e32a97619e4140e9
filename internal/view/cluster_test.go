package view

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/scenarios"
)

func played(t testing.TB, text string) *report.Report {
	t.Helper()
	scenario, err := engine.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// fairCluster has the queues batch and adhoc, each of which may preempt.
func fairCluster(t testing.TB, nodes, apps string) *report.Report {
	t.Helper()
	return played(t, `yarnlab: 1
conf: {yarn.scheduler.fair.preemption: true, yarn.scheduler.fair.waitTimeBeforeKill: 5000}
allocations: |
  <allocations>
    <queue name="batch"/>
    <queue name="adhoc"><fairSharePreemptionTimeout>1</fairSharePreemptionTimeout></queue>
  </allocations>
nodes: [`+nodes+`]
apps: [`+apps+`]
until: 30s`)
}

func drawn(r *report.Report, o Options) (*clusterView, string) {
	v := newScene(r, o).newClusterView(false)
	return v, markup(v.draw())
}

func tilesIn(v *clusterView, states ...tileState) []*tile {
	return slices.DeleteFunc(slices.Clone(v.tiles), func(t *tile) bool { return !slices.Contains(states, t.state) })
}

func countIn(v *clusterView, states ...tileState) (count int) {
	for _, t := range tilesIn(v, states...) {
		count += t.count
	}
	return count
}

// checkTiles holds a step's tiles to its apps' figures, to one scale, and apart from each other.
func checkTiles(t *testing.T, r *report.Report, step int) {
	t.Helper()
	v, text := drawn(r, Options{Step: step})
	checkAttributes(t, text)
	var containers, doomed, kills, reservations int
	for _, app := range v.step.Apps {
		containers += app.Containers
		doomed += app.Doomed
		kills += app.Killed
		reservations += app.Reservations
	}
	for _, app := range v.before.Apps {
		kills -= app.Killed
	}
	got := [...]int{countIn(v, live, marked), countIn(v, marked), countIn(v, killed), countIn(v, reserved)}
	if want := [...]int{containers, doomed, kills, reservations}; got != want {
		t.Errorf("step %d draws %v live, marked, killed and reserved, want %v", step, got, want)
	}
	var pieces []area
	var pixelsPerUnit float64
	for _, tile := range tilesIn(v, live, marked, killed) {
		var pixels float64
		for _, a := range tile.areas {
			pixels += a.width * a.height
			inner := a.inset(0.01)
			overlaps := func(b area) bool {
				return inner.x < b.right() && b.x < inner.right() && inner.y < b.bottom() && b.y < inner.bottom()
			}
			if slices.ContainsFunc(pieces, overlaps) {
				t.Errorf("step %d: %s lies on another tile", step, tile.key())
			}
			pieces = append(pieces, a)
		}
		scale := pixels / float64(tile.size.Memory)
		if pixelsPerUnit != 0 && math.Abs(scale/pixelsPerUnit-1) > 0.001 {
			t.Errorf("step %d: %s is not to scale", step, tile.key())
		}
		pixelsPerUnit = scale
	}
}

func TestTheClusterViewDrawsEachContainerOnceAndToScale(t *testing.T) {
	runs := map[string]*report.Report{
		"blocks": fairCluster(t, "{count: 30, memory: 65536, vcores: 64}",
			"{name: a, queue: batch, tasks: [{count: 2000, memory: 1024}]}, {name: b, queue: adhoc, submit: 9s, tasks: [{count: 90, memory: 3072}]}"),
		"mixed sizes": fairCluster(t, "{count: 2, memory: 9216, vcores: 9}, {memory: 20480, vcores: 20}",
			"{name: a, queue: batch, am: {memory: 1024}, tasks: [{count: 90, memory: 2048, duration: 11s}]}, "+
				"{name: b, queue: adhoc, submit: 4s, tasks: [{count: 9, memory: 5120, duration: 3s}]}"),
	}
	files, _ := fs.Glob(scenarios.FS, "*.yaml")
	for _, file := range files {
		runs[file] = example(t, strings.TrimSuffix(file, ".yaml"))
	}
	for name, r := range runs {
		t.Run(name, func(t *testing.T) {
			for step := range r.Steps {
				checkTiles(t, r, step)
			}
		})
	}
}

func TestTheRoomOfAKilledContainerPassesToTheRequestThatWaited(t *testing.T) {
	for name, starved := range map[string]string{"borrowing": "root.queueA", "fair-preemption": "root.adhoc"} {
		r := example(t, name)
		events := NewHistory(r).Events
		step := events[slices.IndexFunc(events, func(e Event) bool { return e.Kind == KillEvent })].Step
		atKill, _ := drawn(r, Options{Step: step})
		next, _ := drawn(r, Options{Step: step + 1})
		for _, victim := range tilesIn(atKill, killed) {
			i := slices.IndexFunc(next.tiles, func(t *tile) bool { return t.areas[0] == victim.areas[0] })
			if i < 0 || next.tiles[i].queue != starved {
				t.Fatalf("%s: the room of %s does not pass to %s", name, victim.key(), starved)
			}
		}
		first := tilesIn(atKill, waiting)[slices.IndexFunc(tilesIn(atKill, waiting), func(t *tile) bool { return t.queue == starved })]
		if !slices.ContainsFunc(tilesIn(next, live), func(t *tile) bool { return t.key() == first.key() }) {
			t.Errorf("%s: the first request, %s, does not become a container", name, first.key())
		}
	}
}

func TestARequestThatFitsNoNodeRisesAboveEach(t *testing.T) {
	r := fairCluster(t, "{count: 3, memory: 8192, vcores: 8}",
		"{name: a, queue: batch, tasks: [{count: 3, memory: 6144}]}, {name: big, queue: batch, submit: 3s, tasks: [{count: 1, memory: 3072}]}")
	v, text := drawn(r, Options{Step: 8})
	claims := tilesIn(v, misfit, reserved)
	if len(claims) != 3 || !strings.Contains(text, "3 GB fits no node") {
		t.Fatalf("%d claims in %s", len(claims), text)
	}
	for _, claim := range claims {
		if rim := float64(overhang); claim.areas[0].y >= rim {
			t.Errorf("%s stays below the rim", claim.key())
		}
	}
	if _, text := drawn(example(t, "fair-preemption"), Options{Step: 13}); strings.Contains(text, "fits no node") {
		t.Error("a full cluster is blamed on the request's size")
	}
}

func TestTheClusterViewSays(t *testing.T) {
	for _, tc := range []struct {
		example string
		step    int
		want    []string
	}{
		{"borrowing", 2, []string{"one pool", "marked, with 9 s left", "10 marked to make room", "10 MB · due 50"}},
		{"borrowing", 5, []string{"10 killed to make room"}},
		{"fair-preemption", 13, []string{"starved, 7 s to timeout"}},
		{"eight-apps", 3, []string{"4 waiting: AM limit", "The AM of "}},
		{"label-no-capacity", 3, []string{"node3 · gpu", "4 waiting: node label"}},
	} {
		r := example(t, tc.example)
		_, text := drawn(r, Options{Step: tc.step})
		for _, want := range tc.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s at step %d lacks %q", tc.example, tc.step, want)
			}
		}
	}
}

func manyNodes(t testing.TB, nodes int) *report.Report {
	t.Helper()
	return fairCluster(t, fmt.Sprintf("{count: %d, memory: 8192, vcores: 8}", nodes),
		fmt.Sprintf("{name: a, queue: batch, tasks: [{count: %d, memory: 2048}]}, ", 4*nodes)+
			"{name: b, queue: adhoc, submit: 6s, tasks: [{count: 9, memory: 2048}]}")
}

func TestManyNodesBecomeAHeatMapThatOpensOne(t *testing.T) {
	for nodes, want := range map[int]int{mostBoxes: 0, mostBoxes + 1: mostBoxes + 1, 3000: mostCells} {
		if _, text := drawn(manyNodes(t, nodes), Options{Step: 3}); strings.Count(text, `"view.node"`) != want {
			t.Errorf("%d nodes should have %d cells", nodes, want)
		}
	}
	r := manyNodes(t, 200)
	for _, o := range []Options{Options{}.Apply("view.node", "node177"), {Selected: "node:node177"}, {Search: "NODE177"}} {
		o.Step = 5
		if v, text := drawn(r, o); countIn(v, live) != 4 || !strings.Contains(text, `data-subject="node:node177"`) {
			t.Errorf("%+v does not open node177", o)
		}
	}
}

func TestABillionContainersAreAFewBlocks(t *testing.T) {
	r := example(t, "borrowing")
	step := *r.Steps[0]
	run := &report.Run{App: "appA", Queue: "root.queueA", Containers: report.Containers{First: 1, Count: 1e9}, Size: resource.Of(1, 0)}
	step.Pools = []*report.Node{{Total: resource.Of(1e9, 0), Contents: &report.Contents{Runs: []*report.Run{run}}}}
	r.Steps = []*report.Step{&step}
	for _, unit := range []string{"mb", "vcores"} {
		if v, _ := drawn(r, Options{Resource: unit}); len(v.tiles) > 20 {
			t.Errorf("%d tiles in %s", len(v.tiles), unit)
		}
	}
}

func TestQueuesGetLettersOfTheirOwn(t *testing.T) {
	for names, want := range map[string]string{"queueA queueB": "A B", "adhoc ads etl": "A D E", "q1 q2 q3 q4": "1 2 3 4", "a b.a": "A 2"} {
		paths := strings.Fields(names)
		var letters []string
		for _, path := range paths {
			letters = append(letters, badgesFor(paths)[path].letter)
		}
		if got := strings.Join(letters, " "); got != want {
			t.Errorf("%s get %s, want %s", names, got, want)
		}
	}
}

func BenchmarkClusterView(b *testing.B) {
	for _, nodes := range []int{10, 50, 1000} {
		r := manyNodes(b, nodes)
		b.Run(fmt.Sprint(nodes, " nodes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = newScene(r, Options{Step: 9}).clusterChart().Render(io.Discard)
			}
		})
	}
}

package statistics

import (
	"encoding/csv"
	"strings"
	"testing"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

func replay(t *testing.T) *report.Statistics {
	t.Helper()
	scenario, err := engine.Parse(`allocations: <allocations><queue name="a"><maxRunningApps>1</maxRunningApps></queue><queue name="ab"/></allocations>
nodes: [{memory: 8g, vcores: 8}]
apps:
  - {name: "=cmd()", queue: a, am: {memory: 1g}, finish: 30s, recorded: {wait: 2s, run: 28s}}
  - {name: "<b>second", queue: a, am: {memory: 1g}, finish: 50s}
  - {name: big, queue: ab, submit: 40s, am: {memory: 1g}, tasks: [{count: 9, memory: 1g}], finish: 50s}
`)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Watch(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Statistics
}

func TestTheTextGivesReasonsAndWhatReallyHappened(t *testing.T) {
	text := strings.Join(strings.Fields(Text(replay(t))), " ")
	for _, want := range []string{"75% running-app limit, 25% no room", "root.a real 1 2 s 2 s 2 s 28 s 28 s 28 s 0 replay 2 0 s 30 s 30 s"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %s", want, text)
		}
	}
}

func TestEveryCSVIsATableOfText(t *testing.T) {
	for part, wantRows := range map[Part]int{Queues: 5, Apps: 4, Use: 1 + 4*50} {
		var out strings.Builder
		if err := WriteCSV(&out, replay(t), part); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		if err != nil || len(rows) != wantRows || part == Apps && rows[1][0] != "'=cmd()" {
			t.Errorf("%s: %d rows, %v\n%s", part, len(rows), err, &out)
		}
	}
}

func TestAFigureHasOnlyItsOwnApps(t *testing.T) {
	s := replay(t)
	a := s.Of("root.a")
	apps := Behind(s, a, "waitMs")
	if len(apps) != 2 || apps[0].Name != "<b>second" || len(Behind(s, a, "waiting.no-room")) != 0 {
		t.Errorf("got %+v", apps)
	}
	p := Panel{Run: s, Of: a, StepMs: 1000}
	if markup := (g.Group{p.Overview(), p.Apps("waitMs", apps)}).String(); strings.Contains(markup, "<b>second") {
		t.Error(markup)
	}
}

func TestAClustersGPUsGetAChartOfTheirOwn(t *testing.T) {
	s := replay(t)
	charts := func() string { return g.Group{Panel{Run: s, Of: s.Cluster, StepMs: 1000}.useCharts()}.String() }
	if strings.Count(charts(), "<h3>") != 1 {
		t.Errorf("memory is not alone in %s", charts())
	}
	use := &s.Cluster.Use[0]
	use.Guaranteed = use.Guaranteed.With(resource.GPU, 4)
	use.Used = use.Used.With(resource.GPU, 3)
	if !strings.Contains(charts(), "<h3>GPUs in") || !strings.Contains(charts(), "3 GPUs used, 0 GPUs pending") {
		t.Errorf("no GPUs in %s", charts())
	}
}

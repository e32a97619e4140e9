package panel_test

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

const twoJobs = `yarnlab: 1
allocations: <allocations><queue name="a"/></allocations>
nodes: [{count: 1, memory: 8g}]
apps: [{name: job, count: 2, queue: a, tasks: [{memory: 4g, duration: 10s}]}]
`

func TestStatisticsAreOfferedOnlyForAWorkload(t *testing.T) {
	for name, want := range map[string]bool{"borrowing": false, "eight-apps": false, "working-day": true} {
		if got := strings.Contains(example(name).Regions["tabs"], "Statistics"); got != want {
			t.Errorf("%s offers statistics: %t", name, got)
		}
	}
}

func TestAFigureLeadsToItsAppsAndToWhy(t *testing.T) {
	d := example("working-day")
	d.Do("set", "tab", "statistics")
	d.Do("stats.open", "waiting.queue-am-share", "root.reports")
	_, first, _ := strings.Cut(d.Regions["tabs"], `data-action="stats.why" data-arg="`)
	parts := strings.Split(first, `"`)
	if len(parts) < 3 || !strings.HasPrefix(parts[2], "daily-") {
		t.Fatal(d.Regions["tabs"])
	}
	d.Do("stats.why", parts[0], parts[2])
	if why := d.Regions["tabs"]; d.State.Selection != "app:"+parts[2] || !strings.Contains(why, "maximum-am-resource-percent") {
		t.Errorf("at step %d: %s", d.State.Step, why)
	}
	d.Do("stats.save", "apps")
	if file := d.Effects.Download; file == nil || strings.Count(file.Text, "\n") != 67 {
		t.Errorf("got %+v", file)
	}
}

func TestAPinOutlastsAnotherFile(t *testing.T) {
	d := headless.Open(nil, twoJobs)
	d.Do("compare.pin", "")
	edited := strings.Replace(twoJobs, "8g", "4g", 1)
	d.Send(page.Event{Action: "import", Files: []page.File{{Name: "copy.yaml", Text: edited}}})
	if panel := d.Regions["tabs"]; !strings.Contains(panel, "Statistics side by side") {
		t.Error(panel)
	}
}

func TestAGoodSweepClearsTheErrorOfTheLast(t *testing.T) {
	d := headless.Open(nil, twoJobs)
	d.Do("sweep.setting", "", "nodes")
	d.Send(page.Event{Action: "sweep.run", Form: map[string]string{"goal": "soon"}})
	if d.State.Notice == nil {
		t.Fatal("a faulty goal was taken")
	}
	d.Send(page.Event{Action: "sweep.run", Form: map[string]string{"goal": "rejected = 0"}})
	if d.State.Notice != nil || !strings.Contains(d.Regions["tabs"], "is-met") {
		t.Errorf("%+v\n%s", d.State.Notice, d.Regions["tabs"])
	}
}

func TestAPickAppliesToTheTextThatWasSwept(t *testing.T) {
	original, err := knob.Until.Set(example("working-day").State.Text, "1h")
	if err != nil {
		t.Fatal(err)
	}
	d := headless.Open(nil, original)
	d.Do("sweep.setting", "", "root.etl.capacity")
	d.Do("sweep.use", "", "70")
	d.Do("sweep.use", "", "50")
	if d.State.Text != original {
		t.Error(d.State.Text)
	}
}

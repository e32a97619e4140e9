package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
)

func export(t *testing.T, text string, format engine.Format) string {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	out, err := s.Export(format)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// meaning is all that a run shows, without places in the text.
func meaning(t *testing.T, text string) []string {
	t.Helper()
	s, err := engine.Parse(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{fmt.Sprint(r.Title, r.About, r.Patches, len(r.Warnings))}
	for _, c := range r.Checks {
		lines = append(lines, fmt.Sprint(c.AtMs, c.Field, c.Want, c.Got))
	}
	slices.Sort(lines)
	for _, step := range r.Steps {
		for _, q := range step.Queues {
			lines = append(lines, fmt.Sprint(step.TimeMs, q.Path, q.Used, q.Max, q.Ideal, q.ToBePreempted))
		}
		for _, app := range step.Apps {
			lines = append(lines, fmt.Sprint(*app))
		}
	}
	return lines
}

const rows = "  100 100 100\n  100 90 10\n  40 0 40\n  0 0 0\n  7 6 1\n  -1 1 1\n  2 0 0\n"

func TestJUnitImportsToTheSameScenario(t *testing.T) {
	for name, text := range map[string]string{
		"bare": "defaults: tests\nqdata: |\n  100 50 50\n" + rows,
		"everything": `title: 'Odd "title" */ \u000a @@ -1 😀'
about: "Two\nlines"
patches: {YARN-3885: false}
conf: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.capacity.root.queueB.disable_preemption: true, a.b: "\"\n😀"}
amContainers: true
events: [{at: 6s, conf: {yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1}}]
until: 30s
expect:
  - {apps: {appF: {marked: 2, killed: 0}, appG: {marked: {max: 1}, blockedBy: no-room}}, queues: {root.queueA: {ideal: {memory: 50}}}}
  - {at: 30s, cluster: {used: {memory: 100}}}
qdata: |
  100 50 50
` + rows,
		"pairs": "conf: {yarn.scheduler.capacity.resource-calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator}\n" +
			"qdata: |\n  100:200 50:100 50:100\n" + strings.Replace(rows, "100 100 100", "100:200 100:200 100:150", 1),
		"mock": `mock: {labels: "=100,true", nodes: "n1=", queues: "root(=[100 100 100 30]); -a(=[60 100 90 0]); -b(=[40 100 10 30])",
  apps: "a\t(1,1,n1,,90,false);b\t(1,1,n1,,10,false)"}
expect: {apps: {app1: {marked: 3}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			java := export(t, text, engine.FormatJUnit)
			if diff := cmp.Diff(meaning(t, text), meaning(t, java)); diff != "" {
				t.Errorf("%s\n%s", diff, java)
			}
			if again := export(t, java, engine.FormatJUnit); again != java {
				t.Error(cmp.Diff(java, again))
			}
			if strings.Contains(strings.ReplaceAll(java, `\\`, ""), `\u000a`) {
				t.Errorf("Java would read a line break in\n%s", java)
			}
		})
	}
}

func TestXMLTakesInTheOverrides(t *testing.T) {
	const text = `
conf:
  yarn.scheduler.capacity.root.queues: a&b
  yarn.scheduler.capacity.root.a.capacity: 100
  yarn.scheduler.minimum-allocation-mb: 2g
capacityScheduler: |
  <?xml version="1.0" encoding="GBK"?>
  <configuration>
    <!-- kept -->
    <property><name>yarn.scheduler.capacity.root.queues</name><value>old</value></property>
  </configuration>
`
	want := `<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- kept -->
  <property><name>yarn.scheduler.capacity.root.queues</name><value>a&amp;b</value></property>
  <property>
    <name>yarn.scheduler.capacity.root.a.capacity</name>
    <value>100</value>
  </property>
</configuration>
`
	if diff := cmp.Diff(want, export(t, text, engine.FormatXML)); diff != "" {
		t.Error(diff)
	}
	if site := export(t, text, engine.FormatSite); !strings.Contains(site, "<value>2048</value>") || strings.Contains(site, "root.") {
		t.Error(site)
	}
}

func TestJSONBecomesYAML(t *testing.T) {
	got := export(t, `{"title": "true", "allocations": "<allocations>\n</allocations>\n", "nodes": [{"memory": 1024}]}`, engine.FormatYAML)
	want := "title: \"true\"\nallocations: |\n  <allocations>\n  </allocations>\nnodes:\n  - {memory: 1024}\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestXMLOpensAnEmptyRoot(t *testing.T) {
	got := export(t, "capacityScheduler: <configuration/>\nconf: {yarn.scheduler.capacity.root.queues: a}", engine.FormatXML)
	want := "<configuration>\n  <property>\n    <name>yarn.scheduler.capacity.root.queues</name>\n    <value>a</value>\n  </property>\n</configuration>\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

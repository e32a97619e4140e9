package config

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/conf"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const twoLeaves = "root.queues=a,b root.a.capacity=60 root.b.capacity=40 "

// load reads properties that are written as key=value between spaces, without the scheduler's prefix.
func load(properties string) (*Config, *problem.List) {
	s := &scenario.Scenario{}
	for i, pair := range strings.Fields(properties) {
		key, value, _ := strings.Cut(pair, "=")
		at := report.Position{Line: i + 1, Column: 1}
		s.Conf = append(s.Conf, scenario.Property{Key: setting.CapacityPrefix + key, Value: value, KeyAt: at, ValueAt: at})
	}
	problems := &problem.List{}
	return Load(s, conf.New(s, problems), problems, report.Position{}), problems
}

func mustLoad(t *testing.T, properties string) *Config {
	t.Helper()
	c, problems := load(properties)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestACapacityIsAPercentageAWeightOrResources(t *testing.T) {
	share := func(capacity string) *Share {
		return mustLoad(t, "root.queues=a root.a.capacity="+capacity).Declared("root.a").Share("")
	}
	if got := share("100"); got.Capacity != 1 || got.Weight != NoWeight {
		t.Errorf("100 gives %+v", got)
	}
	if got := share("2w"); got.Capacity != 0 || got.Weight != 2 {
		t.Errorf("2w gives %+v", got)
	}
	if got := share("[memory=8Gi,vcores=4]"); !got.Absolute || got.Min != resource.Of(8192, 4) {
		t.Errorf("8Gi gives %+v", got)
	}
	if got := share("[memory=8G,vcores=4]"); got.Min.Memory != 7629 {
		t.Errorf("8G is decimal, and gives %v", got.Min)
	}
}

func TestALeafInheritsLabelsAndLimitsOnContainers(t *testing.T) {
	leaf := mustLoad(t, twoLeaves+`root.a.queues=x root.a.x.capacity=100
		root.a.accessible-node-labels=gpu root.a.default-node-label-expression=gpu
		root.a.maximum-allocation=memory-mb=4G,vcores=2 root.a.x.maximum-allocation-vcores=1`).Declared("root.a.x")
	if !leaf.MayUse("gpu") || leaf.MayUse("ssd") || leaf.DefaultLabel != "gpu" {
		t.Errorf("the labels are %v, and the default is %q", leaf.Labels, leaf.DefaultLabel)
	}
	if got := leaf.MaxAllocation.Amount; got != resource.Of(4096, 1) {
		t.Errorf("the largest container is %v", got)
	}
}

func TestACreatedLeafPrefersTheLeafTemplateToTheCommonOne(t *testing.T) {
	const parent = "root.queues=a root.a.capacity=1w root.a.auto-queue-creation-v2.enabled=true "
	const common = "root.a.auto-queue-creation-v2.template.capacity=2w "
	const forLeaves = "root.a.auto-queue-creation-v2.leaf-template.capacity=3w "
	for templates, want := range map[string]float32{"": 1, common: 2, forLeaves + common: 3} {
		leaf := mustLoad(t, parent+templates).Declared("root.a").Create("new", true)
		if got := leaf.Share("").Weight; got != want {
			t.Errorf("%q gives the weight %v, want %v", templates, got, want)
		}
	}
}

func TestWhatHadoopRefuses(t *testing.T) {
	for change, want := range map[string]string{
		"root.b.capacity=30":                 "sum to 90, not 100 (a 60, b 30)",
		"root.b.capacity=2w":                 "mix percentages, weights and resources",
		"root.a.ordering-policy=utilization": "must be fifo or fair",
		"root.a.maximum-allocation-mb=99999": "above the cluster's",
		"root.a.user-settings.ann.weight=2":  "the weight of ann is 2",
	} {
		_, problems := load(twoLeaves + change)
		if err := problems.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", change, err, want)
		}
	}
}

func TestWhatHadoopPassesOverGetsAWarning(t *testing.T) {
	for change, want := range map[string]string{
		"a.maximum-capacity=50":    "a queue's path starts with root",
		"root.c.capacity=10":       "does not list that queue",
		"root.user-limit-factor=2": "leaves do not inherit this setting",
		"root.a.priority=1":        "has no effect unless",
	} {
		_, problems := load(twoLeaves + change)
		if got := problems.Warnings(); len(got) != 1 || !strings.Contains(got[0].Message, want) {
			t.Errorf("%s gives %v, want %q", change, got, want)
		}
	}
}

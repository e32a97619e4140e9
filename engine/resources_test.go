package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	gpuNodes = "nodes: [{count: 2, memory: 64g, vcores: 16, resources: {yarn.io/gpu: 2}}]\n"
	sixGPUs  = "apps: [{name: train, queue: a, tasks: [{count: 6, memory: 1g, resources: {yarn.io/gpu: 1}}]}]\n"
	listsGPU = "conf: {yarn.resource-types: yarn.io/gpu}\n"
)

func onDominant(rest string, pairs ...string) string {
	if len(pairs) == 0 {
		pairs = halves
	}
	return onQueues(rest, append([]string{"resource-calculator=" + setting.DominantCalculator}, pairs...)...)
}

func onDRF(rest, settings string) string {
	return "allocations: <allocations><defaultQueueSchedulingPolicy>drf</defaultQueueSchedulingPolicy><queue name='a'>" +
		settings + "</queue></allocations>\n" + rest
}

func TestFurtherResourcesLimitContainers(t *testing.T) {
	for name, tc := range map[string]struct {
		text             string
		containers, gpus int64
		warning          string
	}{
		"Capacity, unlisted":     {onDominant(gpuNodes + sixGPUs), 4, 4, ""},
		"Fair, listed":           {onDRF(listsGPU+gpuNodes+sixGPUs, ""), 4, 4, ""},
		"memory-only calculator": {onQueues(gpuNodes+sixGPUs, halves...), 6, 0, "yarn.io/gpu is not counted"},
		"another is listed":      {onDRF("conf: {yarn.resource-types: fpga}\n"+gpuNodes+sixGPUs, ""), 6, 0, "does not list it"},
		"the fair policy":        {"allocations: <allocations/>\n" + gpuNodes + sixGPUs, 4, 4, "whoever comes first"},
		"a maximum by name":      {onDRF(gpuNodes+sixGPUs, "<maxResources>vcores=8, yarn.io/gpu=3</maxResources>"), 3, 3, ""},
		"a maximum in short":     {onDRF(gpuNodes+sixGPUs, "<maxResources>8192 mb, 8 vcores</maxResources>"), 0, 0, "takes as none"},
		"an increment": {
			onDRF("conf: {yarn.resource-types.yarn.io/gpu.increment-allocation: 2}\n"+gpuNodes+sixGPUs, ""), 2, 4, "",
		},
		"a maximum that leaves it out": {
			onDominant(gpuNodes+sixGPUs, "root.queues=a", "root.a.capacity=[memory=8192,vcores=8]", "root.a.maximum-capacity=[memory=8192,vcores=8]"),
			0, 0, "takes as none",
		},
		"Spark":     {onDRF(gpuNodes+"apps: [{queue: a, spark: {executors: 3, executorResources: {yarn.io/gpu: 2}}}]", ""), 3, 4, ""},
		"MapReduce": {onDRF(gpuNodes+"apps: [{queue: a, mapreduce: {maps: {count: 9, resources: {yarn.io/gpu: 1}}}}]", ""), 5, 4, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := runTexts(t, tc.text)
			app := r.Last().Apps[0]
			if int64(app.Containers) != tc.containers || app.Used.Get(resource.GPU) != tc.gpus {
				t.Errorf("%d containers hold %v", app.Containers, app.Used)
			}
			if (len(warningsWith(r, tc.warning)) == 0) != (tc.warning == "") {
				t.Errorf("got %v, want %q", r.Warnings, tc.warning)
			}
		})
	}
}

func TestWhatIsRefusedOfFurtherResources(t *testing.T) {
	for want, text := range map[string]string{
		"does not start with yarn.io/gpu": onQueues(listsGPU, halves...),
		"is there twice":                  onDRF("conf: {yarn.resource-types: [a, a]}", ""),
		"is counted anyway":               onDRF("nodes: [{memory: 1g, resources: {vcores: 1}}]", ""),
		"is no name for a resource":       onDRF("conf: {yarn.resource-types: 3d}", ""),
		"the limit of 8 resources":        onDRF("conf: {yarn.resource-types: 'a,b,c,d,e,f,g,h,i'}", ""),
		"must be one of p, n":             onDRF("conf: {yarn.resource-types: a, yarn.resource-types.a.units: GB}", ""),
		"is not a whole number":           onDRF("nodes: [{memory: 1g, resources: {a: 0.5}}]", ""),
		`and yarn.io/gpu, not "a/b"`:      onDRF(listsGPU, "<maxResources>vcores=1, a/b=1</maxResources>"),
	} {
		s, err := parseTexts(text)
		if err == nil {
			_, err = engine.Run(t.Context(), s, engine.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResourceTypesHaveUnitsAndMaximums(t *testing.T) {
	const types = "conf: {yarn.resource-types: net, yarn.resource-types.net.units: M, yarn.resource-types.net.maximum-allocation: 4000}\n"
	r := runTexts(t, onDRF(types+"nodes: [{memory: 8g, resources: {net: 10G}}]\n"+
		"apps: [{queue: a, tasks: [{count: 5, memory: 1g, resources: {net: 3000}}]}, {queue: a, am: {memory: 1g, resources: {net: 5G}}}]", ""))
	last := r.Last()
	if last.Cluster.Total.Get("net") != 10_000 || last.Apps[0].Containers != 3 || last.Apps[1].State != report.Rejected {
		t.Errorf("of %v, got %+v and %+v", last.Cluster.Total, last.Apps[0], last.Apps[1])
	}
}

func TestAMinimumAboveTheMaximumGivesEveryContainerTheMaximum(t *testing.T) {
	const rest = "conf: {yarn.resource-types.memory-mb.minimum-allocation: 4096, yarn.resource-types.memory-mb.maximum-allocation: 3072}\n" +
		"nodes: [{memory: 64g}]\napps: [{queue: a, am: {memory: 1g}}]"
	for _, text := range []string{onQueues(rest, halves...), onDRF(rest, "")} {
		r := runTexts(t, text)
		if got := r.Last().Cluster.AMUsed.Memory; got != 3072 || len(warningsWith(r, "Hadoop accepts that")) != 1 {
			t.Errorf("the AM holds %d MB, with the warnings %v", got, r.Warnings)
		}
	}
}

func TestOnlyAReportWithFurtherResourcesNamesThem(t *testing.T) {
	with, _ := json.Marshal(runTexts(t, onDominant(gpuNodes+sixGPUs)))
	without, _ := json.Marshal(runTexts(t, onDominant("nodes: [{memory: 8g}]\napps: [{queue: a, am: {memory: 1g}}]")))
	if !strings.Contains(string(with), `"resources":{"yarn.io/gpu":4}`) || strings.Contains(string(without), `"resources"`) {
		t.Errorf("got\n%s\nand\n%s", with, without)
	}
	var back report.Report
	if err := json.Unmarshal(with, &back); err != nil {
		t.Fatal(err)
	}
	if again, _ := json.Marshal(&back); string(again) != string(with) {
		t.Errorf("read back, it is\n%s", again)
	}
}

func TestNoNegativeMemoryIsWantedFromAQueueThatHoldsTheGPUs(t *testing.T) {
	const policy = "yarn.resourcemanager.monitor.capacity.preemption."
	const rest = "conf: {yarn.resourcemanager.scheduler.monitor.enable: true, " +
		policy + "total_preemption_per_round: 1, " + policy + "natural_termination_factor: 1}\nuntil: 9s\n" + gpuNodes + "apps:\n" +
		"- {queue: a, tasks: [{count: 4, memory: 1g, resources: {yarn.io/gpu: 1}}]}\n" +
		"- {queue: b, submit: 3s, tasks: [{count: 2, memory: 1g, resources: {yarn.io/gpu: 1}}]}"
	r := runTexts(t, onDominant(rest, "root.queues=a,b", "root.a.capacity=25", "root.b.capacity=75", "root.a.user-limit-factor=4"))
	seen := map[string]bool{}
	for _, step := range r.Steps {
		for _, decision := range step.Decisions {
			for _, name := range []string{"toTake", "wanted"} {
				o, _ := decision.Operand(name)
				seen[name] = seen[name] || o.Amount.Memory == 0 && o.Amount.Get(resource.GPU) > 0
				if o.Amount != o.Amount.NonNegative() {
					t.Errorf("%s is %v", name, o.Amount)
				}
			}
		}
	}
	if !seen["toTake"] || !seen["wanted"] {
		t.Errorf("GPUs alone are named in %v", seen)
	}
}

func TestAGoalMayBoundTheMeanUseOfGPUs(t *testing.T) {
	const goals = "expect: [meanUsed.resources.yarn.io/gpu >= 4, a.meanUsed.resources.yarn.io/gpu < 4]"
	checks := runTexts(t, onDRF(gpuNodes+sixGPUs+"until: 20s\n"+goals, "")).Checks
	if len(checks) != 2 || !checks[0].Passed || checks[1].Passed {
		t.Errorf("got %v", checks)
	}
}

func TestMeanUseCountsGPUs(t *testing.T) {
	r := runTexts(t, onDRF(gpuNodes+"until: 20s\napps: [{queue: a, tasks: [{count: 4, memory: 1g, duration: 10s, resources: {yarn.io/gpu: 1}}]}]", ""))
	if got := r.Statistics.Cluster.MeanUsed.Get(resource.GPU); got != 2 {
		t.Errorf("4 GPUs for half of the run are %d on average", got)
	}
}

func TestAnExportedSiteListsTheResourcesInUse(t *testing.T) {
	s, err := parseTexts(onDRF(gpuNodes+sixGPUs, ""))
	if err != nil {
		t.Fatal(err)
	}
	site, err := s.Export(engine.FormatSite)
	if err != nil || !strings.Contains(site, "<name>yarn.resource-types</name>\n    <value>yarn.io/gpu</value>") {
		t.Errorf("got %v and\n%s", err, site)
	}
}

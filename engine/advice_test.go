package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
)

// propertiesFile writes key=value pairs as one of Hadoop's files, a property to a line.
func propertiesFile(prefix string, pairs ...string) string {
	text := "<configuration>\n"
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		text += "<property><name>" + prefix + key + "</name><value>" + value + "</value></property>\n"
	}
	return text + "</configuration>\n"
}

func queueFile(pairs ...string) string { return propertiesFile("yarn.scheduler.capacity.", pairs...) }

func onQueues(rest string, pairs ...string) string {
	return "yarnlab: 1\ncapacityScheduler: " + strings.ReplaceAll(queueFile(pairs...), "\n", "") + "\n" + rest
}

var halves = []string{"root.queues=a,b", "root.a.capacity=50", "root.b.capacity=50", "user-limit-factor=2"}

const monitorOn = "conf: {yarn.resourcemanager.scheduler.monitor.enable: true}\n"

func parseTexts(texts ...string) (*engine.Scenario, error) {
	var files []engine.File
	for _, text := range texts {
		files = append(files, engine.File{Text: text})
	}
	return engine.ParseFiles(files, "")
}

func runTexts(t *testing.T, texts ...string) *report.Report {
	t.Helper()
	s, err := parseTexts(texts...)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func warningsWith(r *report.Report, text string) []*report.Problem {
	return slices.DeleteFunc(slices.Clone(r.Warnings), func(p *report.Problem) bool { return !strings.Contains(p.Message, text) })
}

func TestNothingRestsOnAStarterUntilItIsEdited(t *testing.T) {
	s, err := parseTexts(queueFile("root.queues=big,small", "root.big.capacity=99.5", "root.small.capacity=0.5"))
	if err != nil {
		t.Fatal(err)
	}
	r := runTexts(t, s.Text())
	if r.Finding.Verdict != report.MadeUp || strings.Contains(r.Finding.Text, "-job") || len(r.Warnings) > 0 {
		t.Errorf("got %+v and %v", r.Finding, r.Warnings)
	}

	ownNodes := strings.Replace(s.Text(), "count: 4,", "count: 5,", 1)
	r = runTexts(t, ownNodes)
	if r.Starter != (report.Starter{Apps: true}) || len(warningsWith(r, "rounds to zero")) != 1 {
		t.Errorf("with the user's nodes: %+v and %v", r.Starter, r.Warnings)
	}
	if r = runTexts(t, strings.Replace(ownNodes, "user1", "ann", 1)); r.Finding.Verdict == report.MadeUp {
		t.Errorf("with the user's apps too: %+v", r.Finding)
	}
}

func TestWhatIsWrongOnAnyClusterIsSaidOnAStarter(t *testing.T) {
	for want, pairs := range map[string][]string{
		"below its guarantee":  {"root.queues=a", "root.a.capacity=100", "root.a.maximum-capacity=50"},
		"rounds to zero":       {"root.queues=a", "root.a.capacity=[memory=512,vcores=1]"},
		"no AM can ever start": {"root.queues=a", "root.a.capacity=100", "root.a.maximum-capacity=0"},
	} {
		if r := runTexts(t, queueFile(pairs...)); len(warningsWith(r, want)) != 1 {
			t.Errorf("want %q, got %v", want, r.Warnings)
		}
	}
}

func TestALeafThatHoldsOnlyAnAMIsNamed(t *testing.T) {
	r := runTexts(t, `<allocations><queue name="a"><maxResources>8192mb,1vcores</maxResources></queue></allocations>`)
	if len(warningsWith(r, "root.a holds only one container")) != 1 {
		t.Errorf("got %v", r.Warnings)
	}
}

func TestASiteFileGetsOneWarningForEachThingThatMatters(t *testing.T) {
	for name, tc := range map[string]struct {
		site []string
		want string
	}{
		"real keys that bear on nothing": {[]string{"scheduler.include-port-in-node-name=true", "scheduler.skip.node.multiplier=3"}, ""},
		"the other scheduler's defaults": {[]string{"scheduler.fair.preemption=false"}, ""},
		"FIFO":                           {[]string{"resourcemanager.scheduler.class=org.apache.fifo.FifoScheduler"}, "FifoScheduler"},
		"a store": {
			[]string{"scheduler.configuration.store.class=zk", "scheduler.configuration.store.max-logs=5"}, "store.class affects a real cluster",
		},
		"the bound of an unlisted resource": {[]string{"resource-types.yarn.io/gpu.maximum-allocation=4"}, "does not list yarn.io/gpu"},
		"a misspelt bound":                  {[]string{"resource-types.vcores.maximum-alocation=8"}, "did you mean yarn.resource-types.vcores.maximum-allocation"},
		"a replaced bound": {
			[]string{"resource-types.memory-mb.minimum-allocation=2048", "scheduler.minimum-allocation-mb=512"}, "Hadoop goes by",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := runTexts(t, queueFile(halves...), propertiesFile("yarn.", tc.site...))
			got := slices.DeleteFunc(r.Warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "starter") })
			if len(got) != min(len(tc.want), 1) || tc.want != "" && !strings.Contains(got[0].Message, tc.want) {
				t.Errorf("got %v, want %q", got, tc.want)
			}
		})
	}
}

func TestARequestForAGPUUnderTheMemoryOnlyCalculatorGetsOneWarning(t *testing.T) {
	r := runTexts(t, onQueues("nodes: [{memory: 8g, resources: {yarn.io/gpu: 4}}]\n"+
		"apps: [{queue: a, tasks: [{memory: 1g, resources: {yarn.io/gpu: 1}}]}]", halves...))
	if len(r.Warnings) != 1 || len(warningsWith(r, "yarn.io/gpu")) != 1 {
		t.Errorf("got %v", r.Warnings)
	}
}

func TestAQueuesLimitOnAnUnlistedResourceGetsOneWarning(t *testing.T) {
	const fair = "allocations: <allocations><queue name='a'><maxResources>memory-mb=8192, vcores=4, NAME=2</maxResources></queue></allocations>\n"
	for _, text := range []string{
		strings.Replace(fair, "NAME", "yarn.io/gpu", 1),
		onQueues("", "root.queues=a,b",
			"root.a.capacity=[memory=2048,yarn.io/gpu=2]", "root.b.capacity=[memory=2048,yarn.io/gpu=2]"),
	} {
		if r := runTexts(t, text); len(warningsWith(r, "gpu")) != 1 {
			t.Errorf("got %v for\n%s", r.Warnings, text)
		}
	}
}

func TestResourceTypesBoundAContainerUnderEitherScheduler(t *testing.T) {
	const workload = "nodes: [{memory: 64g}]\napps: [{queue: a, am: {memory: %s}}]\n"
	for _, tc := range []struct {
		conf, asked string
		want        int64
	}{
		{"minimum-allocation: 4096", "1g", 4096},
		{"minimum-allocation: -1", "1g", 1024},
		{"maximum-allocation: 16384", "12g", 12288},
	} {
		rest := "conf: {yarn.resource-types.memory-mb." + tc.conf + "}\n" + strings.Replace(workload, "%s", tc.asked, 1)
		for _, text := range []string{onQueues(rest, halves...), "allocations: <allocations/>\n" + rest} {
			if got := runTexts(t, text).Last().Cluster.AMUsed.Memory; got != tc.want {
				t.Errorf("the AM holds %d MB, not %d, in\n%s", got, tc.want, text)
			}
		}
	}
}

func TestJobsThatEachTakeTheirGuaranteeOnceAreNotThrashing(t *testing.T) {
	wave := func(at string) string {
		return ", {queue: b, submit: " + at + ", am: {memory: 1g}, tasks: [{count: 2, memory: 1g, duration: 30s}]}"
	}
	apps := "apps: [{queue: a, tasks: [{count: 99, memory: 1g}]}" + wave("30s") + wave("230s") + wave("430s") + wave("630s") + "]"
	f := runTexts(t, onQueues(monitorOn+"nodes: [{memory: 16g}]\n"+apps, halves...)).Finding
	if f.Verdict != report.Settled || f.Killed < 4 {
		t.Errorf("got %+v", f)
	}
}

func TestTheQueueThatGivesIsNotNamedAsGaining(t *testing.T) {
	f := runTexts(t, onQueues(monitorOn+`nodes: [{memory: 64g, vcores: 16}]
apps:
  - {name: cores, queue: a, tasks: [{count: 50, memory: 1g}]}
  - {name: late, queue: b, submit: 6s, tasks: [{count: 2, memory: 1g}]}
`, append(halves, "resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")...)).Finding
	if !strings.Contains(f.Text, "from cores for root.b,") {
		t.Errorf("got %q", f.Text)
	}
}

func TestWithoutNodesNoLimitIsBlamed(t *testing.T) {
	const apps = "apps: [{name: job, queue: a, am: {memory: 1g}}]\n"
	for _, text := range []string{onQueues(apps, halves...), "allocations: <allocations/>\npatches: {cluster-am-share: true}\n" + apps} {
		r := runTexts(t, text)
		saysSo := func(d *report.Decision) bool { return d.Text() == "job waits: the cluster has no nodes." }
		if r.Finding.Text != "Stuck: job waits, because the cluster has no nodes." || !slices.ContainsFunc(r.Last().Decisions, saysSo) {
			t.Errorf("got %q and %v", r.Finding.Text, r.Last().Decisions)
		}
	}
}

package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	etlCapacity   = setting.CapacityPrefix + "root.etl.capacity"
	etlMaximum    = setting.CapacityPrefix + "root.etl.maximum-capacity"
	maxAllocation = "yarn.scheduler.maximum-allocation-mb"
)

var (
	queueProperties = []string{
		setting.CapacityPrefix + "root.queues", "etl,adhoc", etlCapacity, "70", setting.CapacityPrefix + "root.adhoc.capacity", "30",
		etlMaximum, "81",
	}
	siteProperties = []string{
		"yarn.resourcemanager.hostname", "rm1", "yarn.nodemanager.resource.memory-mb", "16384", maxAllocation, "8191",
		"yarn.log.dir", "${hadoop.tmp.dir}/logs",
	}
)

// saver writes files in the many ways that people and programs save them.
type saver struct{ *rand.Rand }

func (s saver) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

// filler is a line that says nothing to Hadoop.
func (s saver) filler() string {
	return s.pick("", "", "  ", "\t", "<!-- ask ops -->", "  <!-- Größe 队列 😀 -->  ", "<!-- a\u00a0b\u200bc\u00ad -->",
		"<!-- \u2028 \u0085 -->", "<!--\nnodes: 3\n# no YAML\n- a\n-->", "<!-- 'a' \"b\" \\n -->")
}

func (s saver) configuration(properties []string) string {
	lines := []string{"<configuration>"}
	indent, gap := s.pick("", "  ", "\t", "    "), s.pick("", "\n", "\n\t\t")
	for pair := range slices.Chunk(properties, 2) {
		lines = append(lines, s.filler(),
			fmt.Sprintf("%s<property>%s<name>%s</name>%[2]s<value>%[4]s</value>%[2]s</property>%[5]s", indent, gap, pair[0], pair[1], s.pick("", " ")))
	}
	return s.save(append(lines, s.filler(), "</configuration>"))
}

func (s saver) allocations() string {
	return s.save([]string{
		"<allocations>", s.filler(), `  <queue name="etl">`, s.filler(), "\t<weight>81</weight>", "  </queue>", s.filler(), "</allocations>",
	})
}

func (s saver) save(lines []string) string {
	above := s.pick("", "", "<?xml version=\"1.0\"?>\n", "<?xml version=\"1.0\" encoding=\"GBK\"?>\n<!-- ours -->\n", "\n\n", "  ", " \n\t",
		"Production, 3 May\n\n", "```xml\n")
	text := above + strings.Join(lines, "\n") + s.pick("\n", "\n", "", "\n\n", " \n", "\n<!-- end -->\n", "\n[yarn@rm conf]$ ")
	var saved strings.Builder
	saved.WriteString(s.pick("", "", "\ufeff"))
	style := s.pick("\n", "\n", "\r\n", "\r", "mixed")
	for line := range strings.Lines(text) {
		lineEnd := style
		if style == "mixed" {
			lineEnd = s.pick("\n", "\r\n")
		}
		saved.WriteString(strings.Replace(line, "\n", lineEnd, 1))
	}
	return saved.String()
}

func mustOpen(t *testing.T, text string, files ...File) *Opened {
	t.Helper()
	opened, err := Open(text, files)
	if err != nil {
		t.Fatalf("%v\n%q", err, files)
	}
	return opened
}

func mustParse(t *testing.T, text string) *Scenario {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return s
}

// must takes the outcome of an edit that cannot fail.
func must(text string, err error) string {
	if err != nil {
		panic(err)
	}
	return text
}

// added is what after has beyond before, if that is one stretch and all of before is still there.
func added(before, after string) (stretch string, isOnlyChange bool) {
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	return strings.CutSuffix(after[same:], before[same:])
}

func TestFilesComeBackWithOnlyTheirEdits(t *testing.T) {
	for seed := range uint64(150) {
		s := saver{rand.New(rand.NewPCG(seed, 0))}
		key, queues := string(scenario.CapacityScheduler), s.configuration(queueProperties)
		if seed%3 == 0 {
			key, queues = string(scenario.Allocations), s.allocations()
		}
		site := s.configuration(siteProperties)
		files := []File{{Name: "conf/queues.xml", Text: queues}, {Name: "yarn-site.xml", Text: site}}
		s.Shuffle(2, func(i, j int) { files[i], files[j] = files[j], files[i] })
		text := mustOpen(t, "", files...).YAML
		if seed%2 == 1 && key == string(scenario.CapacityScheduler) {
			text = mustOpen(t, mustOpen(t, "", files[0]).YAML, files[1]).YAML
		}
		want := func(what, text, queues, site string) {
			t.Helper()
			parsed := mustParse(t, text)
			if diff := cmp.Diff([]string{queues, site}, []string{parsed.File(key), parsed.File(scenario.YarnSite)}); diff != "" {
				t.Fatalf("seed %d, %s: %s\n%s", seed, what, diff, text)
			}
		}
		want("unedited", text, queues, site)

		document := scenario.Read(text)
		want("a value of the site", must(document.SetProperty(maxAllocation, "4g")), queues, strings.Replace(site, "8191", "4096", 1))
		edited, err := document.SetQueueElement("root.etl", "weight", "92")
		if key == string(scenario.CapacityScheduler) {
			edited, err = document.SetProperty(etlMaximum, "92")
		}
		want("a value of a queue", must(edited, err), strings.Replace(queues, "81", "92", 1), site)
		want("the same in the editor", must(document.SetFile(key, strings.Replace(document.SourceText(), "81", "92", 1))),
			strings.Replace(queues, "81", "92", 1), site)

		for way, edited := range map[string]string{
			"in the file": must(document.SetProperty(setting.MinimumAllocationMB.Key, "512")),
			"in conf":     must(document.Set(512, "conf", setting.MinimumAllocationMB.Key)),
		} {
			got := mustParse(t, edited).File(scenario.YarnSite)
			if stretch, isOnlyChange := added(site, got); !isOnlyChange || !strings.Contains(stretch, "512") {
				t.Fatalf("seed %d, a new property %s: %s", seed, way, cmp.Diff(site, got))
			}
		}
	}
}

func xmlFile(name string, properties ...string) File {
	text := "<configuration>\n"
	for pair := range slices.Chunk(properties, 2) {
		text += "  <property><name>" + pair[0] + "</name><value>" + pair[1] + "</value></property>\n"
	}
	return File{Name: name, Text: text + "</configuration>\n"}
}

var (
	queueFile = xmlFile("capacity-scheduler.xml", queueProperties...)
	siteFile  = xmlFile("yarn-site.xml", siteProperties...)
	nodesFile = File{Name: "nodes.json", Text: `{"nodes": {"node": [
		{"id": "w:1", "state": "RUNNING", "totalResource": {"memory": 40960, "vCores": 16}}]}}`}
	// Its containers have two vcores each, which tells of the dominant calculator.
	appsFile = File{Name: "apps.json", Text: `{"apps": {"app": [{"id": "application_1_0001", "name": "load", "queue": "etl", "user": "a",
		"state": "RUNNING", "allocatedMB": 4096, "allocatedVCores": 4, "runningContainers": 2}]}}`}
	schedulerFile = File{Name: "scheduler.json", Text: `{"scheduler": {"schedulerInfo": {"type": "capacityScheduler", "queueName": "root",
		"capacity": 100, "queues": {"queue": [{"queueName": "etl", "capacity": 70, "maxCapacity": 100},
		{"queueName": "adhoc", "capacity": 30, "maxCapacity": 100}]}}}}`}
)

func openInTurn(t *testing.T, text string, files ...File) string {
	t.Helper()
	for _, f := range files {
		text = mustOpen(t, text, f).YAML
	}
	return text
}

func TestTheOrderOfOpeningMakesNoDifference(t *testing.T) {
	for _, files := range [][]File{
		{queueFile, siteFile, nodesFile, appsFile}, {schedulerFile, siteFile, nodesFile, appsFile}, {queueFile, schedulerFile, siteFile},
	} {
		want := scenario.Read(mustOpen(t, "", files...).YAML)
		random := rand.New(rand.NewPCG(1, 0))
		for range 12 {
			// Each file comes twice, and the second takes the place of the first.
			order := slices.Concat(files, files)
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			got := scenario.Read(openInTurn(t, "", order...))
			if diff := cmp.Diff(want.Facts(), got.Facts()); diff != "" || len(got.Files()) != len(files) {
				t.Fatalf("%s\n%s", diff, got.Text())
			}
		}
	}
}

func TestWhatWasInferredEntersNoFile(t *testing.T) {
	text := openInTurn(t, "", queueFile, appsFile, siteFile, xmlFile("resource-types.xml", setting.FairTypedIncrementMB.Key, "512"))
	if got := scenario.Read(text).Property(setting.ResourceCalculator.Key).Value; got != setting.DominantCalculator {
		t.Errorf("the calculator is %q", got)
	}
	s := mustParse(t, text)
	if s.File(string(scenario.CapacityScheduler)) != queueFile.Text || s.File(scenario.YarnSite) != siteFile.Text {
		t.Errorf("a file has changed:\n%s", text)
	}
}

func TestEditsSurviveACompanion(t *testing.T) {
	text := openInTurn(t, "", queueFile)
	text = must(scenario.Read(text).Set("mine", "apps", 0, "name"))
	text = must(scenario.Read(text).SetProperty(etlMaximum, "90"))
	text = must(scenario.Read(text).SetProperty(maxAllocation, "4096"))
	document := scenario.Read(openInTurn(t, text, siteFile))
	got := []any{
		document.Get("apps", 0, "name").Text(), document.Property(etlMaximum).Value, document.Property(maxAllocation).Value,
		document.Get("nodes", 0, "memory").Text(), document.IsStarter("nodes"), document.IsStarter("apps"), document.Files()[0].Edited,
	}
	// The nodes were still made up, so they take the size that yarn-site.xml gives.
	if diff := cmp.Diff([]any{"mine", "90", "4096", "16384", true, false, true}, got); diff != "" {
		t.Error(diff)
	}
	// A newer queue file takes the older one's place, edits and all, and the workload stays.
	newer := mustOpen(t, document.Text(), queueFile)
	document = scenario.Read(newer.YAML)
	if document.Property(etlMaximum).Value != "81" || document.Get("apps", 0, "name").Text() != "mine" || len(newer.Replaced) != 1 {
		t.Errorf("it replaced %v:\n%s", newer.Replaced, newer.YAML)
	}
}

func TestAScenarioWithoutCopiesStillTakesFiles(t *testing.T) {
	text := must(scenario.Read(openInTurn(t, "", schedulerFile, appsFile)).WithoutCopies())
	if strings.Contains(text, "schedulerInfo") {
		t.Errorf("a reply is left in\n%s", text)
	}
	document := scenario.Read(openInTurn(t, text, nodesFile))
	if document.Get("apps", 0, "name").Text() != "load_0001" || document.Get("nodes", 0, "memory").Text() != "40960" {
		t.Error(document.Text())
	}
}

func TestAScenarioWrittenByHandGainsOnlyTheFile(t *testing.T) {
	for _, text := range []string{briefJob, "\ufeff" + strings.ReplaceAll(briefJob, "\n", "\r\n"), `{"allocations": "<allocations/>", "until": "3s"}`} {
		joined := mustOpen(t, text, siteFile)
		if diff := cmp.Diff(scenario.Read(text).Facts(), scenario.Read(joined.YAML).Facts(scenario.YarnSite)); diff != "" || !joined.Joined {
			t.Errorf("%s\n%s", diff, joined.YAML)
		}
	}
}

func TestOtherInputStartsANewScenario(t *testing.T) {
	text := openInTurn(t, "", queueFile, siteFile)
	for _, f := range []File{{Name: "fair.xml", Text: "<allocations/>"}, {Text: briefJob}, {Text: etlCapacity + "=100"}} {
		if opened := mustOpen(t, text, f); opened.Joined || strings.Contains(opened.YAML, "rm1") {
			t.Errorf("%q gave\n%s", f, opened.YAML)
		}
	}
}

func TestAPastedPropertyIsAnEdit(t *testing.T) {
	text := openInTurn(t, "", queueFile, siteFile, File{Text: maxAllocation + "=4096"})
	if diff := cmp.Diff(strings.Replace(siteFile.Text, "8191", "4096", 1), mustParse(t, text).File(scenario.YarnSite)); diff != "" {
		t.Error(diff)
	}
}

func TestTheTwoFilesAreReadAsOneConfiguration(t *testing.T) {
	queues := func(maximum string, more ...string) File {
		return xmlFile("capacity-scheduler.xml", slices.Concat(queueProperties[:6], []string{etlMaximum, maximum}, more)...)
	}
	site := func(properties ...string) File { return xmlFile("yarn-site.xml", properties...) }
	final := File{Name: "yarn-site.xml", Text: strings.Replace(site(etlMaximum, "75").Text, "</value>", "</value><final>true</final>", 1)}
	for name, tc := range map[string]struct {
		files   []File
		percent int64
		warning string
	}{
		"a variable of the site":        {[]File{queues("${most}"), site("most", "75")}, 75, ""},
		"one of pasted lines":           {[]File{queues("${most}"), {Text: "most.of.it=75\nyarn.log.dir=x"}, site("most", "${most.of.it}")}, 75, ""},
		"a variable in a variable":      {[]File{queues("${most.${tier}}"), site("tier", "gold", "most.gold", "75")}, 75, ""},
		"the queue file's own is first": {[]File{queues("${most}", "most", "50"), site("most", "75", "yarn.log.dir", "x")}, 50, ""},
		"a variable of the queue file":  {[]File{queues("", "most", "50"), site(etlMaximum, "${most}")}, 50, ""},
		"the queue file lies on top":    {[]File{queues("50"), site(etlMaximum, "75")}, 50, "that one counts"},
		"unless the site is final":      {[]File{queues("50"), final}, 75, "made it final"},
		"a second site replaces":        {[]File{queues(""), site(etlMaximum, "75"), site("yarn.log.dir", "x")}, 100, "takes the place"},
	} {
		s, err := ParseFiles(tc.files, "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		r, err := Run(t.Context(), s, Options{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if etl := r.Steps[0].Queues[1]; etl.Max.Memory != tc.percent*1024 {
			t.Errorf("%s: %s may have %d MB of 100 GB", name, etl.Path, etl.Max.Memory)
		}
		if warnings := fmt.Sprint(r.Warnings); !strings.Contains(warnings, tc.warning) || strings.Contains(warnings, "no property") {
			t.Errorf("%s: %s", name, warnings)
		}
	}
}

// FuzzOpen joins a file to a scenario whose record of its files may have been edited in any way.
func FuzzOpen(f *testing.F) {
	files := []File{queueFile, siteFile, nodesFile, appsFile, schedulerFile}
	for i, file := range files {
		opened, err := Open("", []File{queueFile, files[max(i-1, 1)]})
		if err != nil {
			f.Fatal(err)
		}
		f.Add(opened.YAML, file.Text)
	}
	f.Fuzz(func(t *testing.T, text, file string) {
		opened, err := Open(text, []File{{Name: "opened", Text: file}})
		if err != nil {
			return
		}
		s, err := Parse(opened.YAML)
		if err != nil {
			return
		}
		if site := s.File(scenario.YarnSite); site != "" && !strings.Contains(site, "<") {
			t.Errorf("yarn-site.xml comes back as %q", site)
		}
	})
}

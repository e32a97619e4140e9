package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
)

func fixture(tb testing.TB, name string) engine.File {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return engine.File{Name: name, Text: string(data)}
}

func edited(f engine.File, oldAndNew ...string) engine.File {
	f.Text = strings.NewReplacer(oldAndNew...).Replace(f.Text)
	return f
}

func jsonText(tb testing.TB, value any) string {
	tb.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func asPatch(text string) string {
	return "diff --git a/T.java b/T.java\n@@ -9,3 +9,40 @@ public void testEarlier() {\n   }\n-  conf.setLong(\"a.b.c\", 1);\n+" +
		strings.ReplaceAll(text, "\n", "\n+") + "\n   /** cut short\n"
}

func flatten(text string) string { return strings.Join(strings.Fields(text), " ") }

func runTest(t *testing.T, test string, files ...engine.File) *report.Report {
	t.Helper()
	s, err := engine.ParseFiles(files, test)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), s, engine.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, s.Text())
	}
	return r
}

func run(t *testing.T, files ...engine.File) *report.Report {
	t.Helper()
	return runTest(t, "", files...)
}

// outcome is a run's last step, without the places that re-saving moves.
func outcome(r *report.Report) (lines []string) {
	last := r.Last()
	for _, q := range last.Queues {
		lines = append(lines, fmt.Sprint(q.Path, q.Used, q.Pending, q.Max))
	}
	for _, app := range last.Apps {
		lines = append(lines, fmt.Sprint(app.Name, app.State, app.Containers, app.Marked))
	}
	for _, c := range r.Checks {
		lines = append(lines, fmt.Sprint(c.Field, c.Passed))
	}
	return lines
}

func wantProblem(t *testing.T, problems []*report.Problem, want string) {
	t.Helper()
	if !slices.ContainsFunc(problems, func(p *report.Problem) bool { return strings.Contains(p.Error(), want) }) {
		t.Errorf("no problem has %q among %v", want, problems)
	}
}

func TestResavingChangesNothing(t *testing.T) {
	ways := map[string]func(string) string{
		"BOM and CRLF": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"blank lines":  func(s string) string { return "\n\n" + strings.ReplaceAll(s, "\n", "\n\n") },
		"indented":     func(s string) string { return "    " + strings.ReplaceAll(s, "\n", "\n    ") },
		"a title":      func(s string) string { return "Production cluster, 3 May 2024\n\n" + s },
		"a ticket":     func(s string) string { return "[YARN-3885] Deep trees\n----------\n" + s },
		"a date":       func(s string) string { return "2024-05-03 10:00\n" + s },
		"in a list":    func(s string) string { return "  ~~~\n  " + strings.ReplaceAll(s, "\n", "\n  ") + "~~~\n" },
		"JIRA, titled": func(s string) string { return "{code:title=Our cluster}\n" + s + "{code}" },
		"fenced":       func(s string) string { return "```text\n" + s + "```\n" },
		"JIRA":         func(s string) string { return "{code:java}\n" + s + "{code}" },
		"end spaces":   func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
		"quoted":       func(s string) string { return "> " + strings.ReplaceAll(s, "\n", "\n> ") },
		"zero width":   func(s string) string { return "\n\ufeff" + strings.ReplaceAll(s, "\n", "\u200b\n") },
		"declared": func(s string) string {
			return strings.Replace(s, `version="1.0"?>`, `version="1.0" encoding="GBK"?>`, 1)
		},
	}
	for _, name := range []string{
		"capacity-scheduler.xml", "capacity.properties", "emr.json", "fair-scheduler.xml", "yarn-site.xml", "capacity-reply.json",
		"fair-reply.xml", "matrix-test.txt", "mock-test.txt", "matrix.tsv", "scenario.yaml",
	} {
		f := fixture(t, name)
		want := outcome(run(t, f))
		for way, resave := range ways {
			t.Run(name+"/"+way, func(t *testing.T) {
				if diff := cmp.Diff(want, outcome(run(t, engine.File{Text: resave(f.Text)}))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestWhatFollowsAPasteIsLeftOut(t *testing.T) {
	for _, name := range []string{"capacity-scheduler.xml", "capacity.properties", "emr.json", "fair-scheduler.xml", "capacity-reply.json", "fair-reply.xml"} {
		f := fixture(t, name)
		for _, below := range []string{"[yarn@rm conf]$ ", `PS C:\conf> `, "Thanks,\nAl <al@example.org> <https://example.org>\n"} {
			if diff := cmp.Diff(outcome(run(t, f)), outcome(run(t, engine.File{Text: f.Text + below}))); diff != "" {
				t.Errorf("%q below %s: %s", below, name, diff)
			}
		}
	}
}

func TestAMangledFileIsNotTakenForAMatrix(t *testing.T) {
	for want, f := range map[string]engine.File{
		"this XML is escaped":          edited(fixture(t, "fair-scheduler.xml"), "<", "&lt;", ">", "&gt;"),
		"this reply is no longer JSON": edited(fixture(t, "capacity-reply.json"), `"`, "”"),
		"a standby ResourceManager":    {Text: "This is standby RM. The redirect url is: /ws/v1/cluster/scheduler"},
		"this is a web page":           {Text: "<!DOCTYPE html><html><meta charset=utf-8><title>Error 401</title></html>"},
		"needs a line of its own":      edited(fixture(t, "capacity.properties"), "yarn.", "12\tyarn."),
	} {
		wantProblem(t, engine.Lint([]engine.File{f}, ""), want)
	}
}

func TestAHeadingMayBeNamedAsAScenariosKey(t *testing.T) {
	for name, headings := range map[string][]string{
		"fair-scheduler.xml":     {"Allocations: prod", "allocations:", "Title: ours\nNodes: 12\nAllocations: 3 May"},
		"capacity-scheduler.xml": {"CapacityScheduler: prod"},
		"capacity.properties":    {"capacityScheduler:"},
		"capacity-reply.json":    {"CapacityScheduler: as it stands"},
		"mock-test.txt":          {"Mock: from the ticket"},
		"matrix.tsv":             {"qData: from the ticket", "qData:"},
	} {
		f := fixture(t, name)
		for _, heading := range headings {
			if diff := cmp.Diff(outcome(run(t, f)), outcome(run(t, engine.File{Text: heading + "\n" + f.Text}))); diff != "" {
				t.Errorf("%q above %s: %s", heading, name, diff)
			}
		}
	}
	for _, text := range []string{"allocations: |\n<allocations/>", "allocations:\n<allocations/>\nnodes:\n", "qdata:\n  1 1\nuntil: 5s"} {
		if !engine.IsScenario(text) {
			t.Errorf("%q is not taken for a scenario", text)
		}
	}
}

func TestFlowStyleMayBreakItsLinesAnywhere(t *testing.T) {
	const (
		queues = "allocations: <allocations/>"
		nodes  = "nodes: [{count: 2, memory: 8g, vcores: 8}]"
		apps   = "apps: [{name: a, tasks: [{count: 3, memory: 1g}]}]"
	)
	want := outcome(run(t, engine.File{Text: queues + "\n" + nodes + "\n" + apps + "\nuntil: 0s"}))
	for _, above := range []string{"", "# Ours\n---\n", "Our cluster\n\n"} {
		for _, first := range []string{"yarnlab: 1", "title: ours", `"yarnlab": 1`} {
			entries := []string{queues, "until: 0s", nodes, apps}
			// Each bit of breaks puts one entry on a new line.
			for breaks := range 1 << len(entries) {
				text := above + "{" + first
				for i, entry := range entries {
					text += []string{", ", ",\n  "}[breaks>>i&1] + entry
				}
				text += "}"
				if diff := cmp.Diff(want, outcome(run(t, engine.File{Text: text}))); diff != "" {
					t.Errorf("%s: %s", text, diff)
				}
			}
		}
	}
	workload := engine.File{Text: "{pace: instant, until: 0s, " + nodes + ", " + apps + "}"}
	if diff := cmp.Diff(want, outcome(run(t, engine.File{Text: "<allocations/>"}, workload))); diff != "" {
		t.Errorf("a workload beside its queues: %s", diff)
	}
}

func TestOneConfigurationInEveryForm(t *testing.T) {
	xml := fixture(t, "capacity-scheduler.xml")
	r := run(t, xml)
	wantProblem(t, r.Warnings, "starter cluster and workload")
	// One user gets the guarantee, 70 GB, and the container that crosses it.
	if etl := r.Steps[6].Queues[1]; etl.Path != "root.etl" || etl.Used.Memory != 71*1024 {
		t.Errorf("%s uses %v", etl.Path, etl.Used)
	}
	for name, f := range map[string]engine.File{
		"Ambari":        fixture(t, "capacity.properties"),
		"spaced":        edited(fixture(t, "capacity.properties"), "=", " = "),
		"quoted":        edited(fixture(t, "capacity.properties"), "=", `="`, "\n", "\"\n"),
		"from a page":   edited(xml, " ", "\u00a0"),
		"as YAML":       edited(fixture(t, "capacity.properties"), "=", ": '", "\n", "'\n"),
		"tabbed":        edited(fixture(t, "capacity.properties"), "=", "\t"),
		"semicolons":    edited(fixture(t, "capacity.properties"), "=", ";"),
		"empty cells":   edited(fixture(t, "capacity.properties"), "=", ",", "\n", ",,\n"),
		"quoted cells":  edited(fixture(t, "capacity.properties"), "yarn", `"yarn`, "=", `","`, "\n", "\"\n"),
		"JSON members":  edited(fixture(t, "capacity.properties"), "yarn", `"yarn`, "=", `": "`, "\n", "\",\n"),
		"a wiki table":  edited(fixture(t, "capacity.properties"), "yarn", "| yarn", "=", " | ", "\n", " |\n"),
		"EMR":           fixture(t, "emr.json"),
		"lower case":    edited(fixture(t, "emr.json"), "Classification", "classification", "Properties", "properties"),
		"only elements": edited(xml, "<configuration>", "", "</configuration>", "", `<?xml version="1.0"?>`, ""),
		"variables":     edited(xml, ">70<", ">${big}<", "</configuration>", `<property name="big" value="70"/></configuration>`),
	} {
		if diff := cmp.Diff(outcome(r), outcome(run(t, f))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSiteGoesBesideEitherFile(t *testing.T) {
	site := fixture(t, "yarn-site.xml")
	for _, name := range []string{"capacity-scheduler.xml", "fair-scheduler.xml"} {
		r := run(t, site, fixture(t, name))
		if step := r.Steps[0]; step.Cluster.Total.Memory != 4*16384 || step.Cluster.AMUsed.Memory != 2048 || len(r.Warnings) != 1 {
			t.Errorf("%s: cluster %+v, warnings %v", name, step.Cluster, r.Warnings)
		}
	}
	fair := edited(site, "hostname</name><value>master", "scheduler.class</name><value>fair.FairScheduler")
	if r := run(t, fixture(t, "capacity-scheduler.xml"), fixture(t, "fair-scheduler.xml"), fair); r.Source != "allocations" {
		t.Errorf("the site's choice gave %s", r.Source)
	}
}

func TestRepliesGiveTheClusterAsItStands(t *testing.T) {
	r := run(t, fixture(t, "capacity-reply.json"))
	wantProblem(t, r.Warnings, "this reply cannot tell")
	first, last := r.Steps[0], r.Last()
	if app := first.Apps[0]; app.User != "loader" || app.Containers != 7 || app.Used.Memory != 20480 || app.Used.VCores != 9 {
		t.Errorf("at 0 s: %+v", app)
	}
	if adhoc := last.Queues[2]; adhoc.Used.Memory == 0 || !adhoc.PreemptionDisabled || adhoc.Max.Memory != 16384 {
		t.Errorf("at the end: %+v", adhoc)
	}

	etl := run(t, fixture(t, "fair-reply.xml")).Steps[0].Queues
	if i := slices.IndexFunc(etl, func(q *report.Queue) bool { return q.Path == "root.etl" }); etl[i].Used.Memory != 6656 || etl[i].SteadyFairShare.Memory != 15360 {
		t.Errorf("root.etl: %+v", etl[i])
	}
}

func TestReplyKeepsMixedCapacities(t *testing.T) {
	vector := func(memory, vcores string) string {
		return `"capacities": {"queueCapacitiesByPartition": [{"queueCapacityVectorInfo": {"capacityVectorEntries": [` +
			`{"resourceName": "memory-mb", "resourceValue": "` + memory + `"}, {"resourceName": "vcores", "resourceValue": "` + vcores + `"}]}}]},`
	}
	reply := edited(fixture(t, "capacity-reply.json"), `"etl",`, `"etl",`+vector("4096.0", "4.0"), `"adhoc",`, `"adhoc",`+vector("1.0w", "1.0w"))
	if queues := run(t, reply).Steps[0].Queues; queues[1].Guaranteed.Memory != 4096 || queues[2].Guaranteed.Memory != 16384 {
		t.Errorf("guarantees %v and %v", queues[1].Guaranteed, queues[2].Guaranteed)
	}
}

func TestAppsAndNodesGoBesideAReply(t *testing.T) {
	scheduler := fixture(t, "fair-reply.xml")
	apps := fixture(t, "apps.json")
	nodes := fixture(t, "nodes.json")
	r := run(t, apps, scheduler, nodes)
	var got []string
	for _, app := range r.Steps[0].Apps {
		got = append(got, fmt.Sprint(app.Name, " ", app.Queue, " ", app.Used.Memory, " ", app.Pending.Memory))
	}
	want := []string{"nightly: load_0001 root.etl 5120 4096", "report_0002 root.adhoc 0 2048"}
	if diff := cmp.Diff(want, got); diff != "" || r.Steps[0].Cluster.Total.Memory != 32768 {
		t.Error(diff, r.Steps[0].Cluster)
	}
	capacity := fixture(t, "capacity-reply.json")
	pasted := engine.File{Text: capacity.Text + "$ curl apps\n" + apps.Text + nodes.Text}
	if diff := cmp.Diff(outcome(run(t, capacity, apps, nodes)), outcome(run(t, pasted))); diff != "" {
		t.Error(diff)
	}
}

func TestHadoopTestsHoweverTheyArePasted(t *testing.T) {
	for _, tc := range []struct {
		file, test string
		checks     int
	}{{"matrix-test.txt", "", 2}, {"matrix-test.txt", "testProtectedBorrower", 6}, {"mock-test.txt", "", 2}} {
		text := fixture(t, tc.file).Text
		for way, pasted := range map[string]string{"source": text, "patch": asPatch(text), "flat": flatten(text), "flat patch": flatten(asPatch(text))} {
			r := runTest(t, tc.test, engine.File{Text: pasted})
			if len(r.Checks) != tc.checks || slices.ContainsFunc(r.Checks, func(c report.Check) bool { return !c.Passed }) {
				t.Errorf("%s %s as %s: %+v", tc.file, tc.test, way, r.Checks)
			}
		}
	}
}

func TestSeveralTestsAndWhatWasNotUnderstood(t *testing.T) {
	imported, err := engine.Import([]engine.File{fixture(t, "matrix-test.txt")}, "")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"testBorrowerPaysBack", "testProtectedBorrower"}, imported.Tests); diff != "" {
		t.Error(diff)
	}
	wantProblem(t, imported.Notes, `matrix-test.txt:34:5: not understood, so left out: "auditTrail.flush()"`)
	if _, err := engine.Import([]engine.File{fixture(t, "matrix-test.txt")}, "testProtected"); err == nil || !strings.Contains(err.Error(), "the nearest is testProtectedBorrower") {
		t.Error(err)
	}
}

func TestOffersMakeAnOldTestHold(t *testing.T) {
	// Both queues are within their guarantees once the third's is left out, so only balancing takes anything.
	s, err := engine.Parse(`int[][] qData = {{100,10,10,80},{100,100,100,100},{100,90,10,0},{100,50,50,0},{0,0,0,0},{2,1,1,0},{-1,1,1,1},{3,0,0,0}};
		verify(mDisp, times(40)).handle(argThat(new IsPreemptionRequestFor(appA)));`)
	if err != nil {
		t.Fatal(err)
	}
	if offers := engine.Offers(t.Context(), s); len(offers) != 1 || offers[0].Label != "balancing on" || len(offers[0].Conf) != 1 {
		t.Errorf("offers: %+v", offers)
	}
	if s, _ := engine.Parse(fixture(t, "mock-test.txt").Text); engine.Offers(t.Context(), s) != nil {
		t.Error("a test that holds got offers")
	}
}

func TestProblemsPointIntoTheOriginalFile(t *testing.T) {
	for _, tc := range []struct{ file, old, new, want string }{
		{"capacity-scheduler.xml", ">70<", ">lots<", ":10:12: "},
		{"capacity-scheduler.xml", ">70<", ">{{ share }}<", ":10:12: yarn.scheduler.capacity.root.etl.capacity is \"{{ share }}\", a template"},
		{"capacity-scheduler.xml", ">70<", `><envVar name="X"/><`, ":10:12: <envVar> is a placeholder"},
		{"capacity-scheduler.xml", "70</value>", "70</valve>", ":10:14: broken XML: element <value> closed by </valve>"},
		{"capacity-scheduler.xml", "adhoc.capacity", "etl.capacity", ":9:11: yarn.scheduler.capacity.root.etl.capacity is set again on line 13"},
		{"capacity-scheduler.xml", "</configuration>", "", ":3:1: broken XML: <configuration> is never closed"},
		{"capacity.properties", "etl.capacity", "etl.capacty", ":2:1: yarn.scheduler.capacity.root.etl.capacty is no property of the schedulers, so it is ignored; did you mean yarn.scheduler.capacity.root.etl.capacity?"},
		{"capacity.properties", "=30", "=x", ":3:45: "},
		{"capacity.properties", "=30", " | x |", ":3:47: "},
		{"capacity.properties", "yarn", "* yarn", ":1:3: a property needs a line of its own"},
		{"capacity.properties", "yarn", "YARN", ":1:1: a property needs a line of its own that starts with its name, in Hadoop's letter case"},
		{"emr.json", `"70"`, `"x"`, ":6:52: "},
		{"emr.json", `"70",`, `"70"`, ":7:7: broken JSON"},
		{"fair-scheduler.xml", ">3<", ">x<", ":4:13: "},
		{"yarn-site.xml", "minimum-allocation", "minimum-alocation", "did you mean yarn.scheduler.minimum-allocation-mb?"},
		{"yarn-site.xml", ">2048<", ">2g<", `:5:69: "2g" is read as 2048 here, but Hadoop takes only the plain number`},
		{"capacity-reply.json", "70.0", "1e99", ":11:29: capacity must be a number"},
		{"nodes.json", "", "", ":1:1: a reply of /nodes has no queues"},
		{"matrix-test.txt", "80,  20", "80, -20", ":16:21: used of queueB: -20 is negative"},
		{"matrix-test.txt", "80,  20", "80", ":16:17: the matrix is ragged"},
		{"mock-test.txt", "50 100 90", "50 x 90", ":8:"},
		{"matrix.tsv", "\t80", "\t-80", ":6:10: used of queueA: -80 is negative"},
		{"matrix.tsv", "", "", "etl is queueA, adhoc is queueB"},
	} {
		problems := engine.Lint([]engine.File{edited(fixture(t, tc.file), tc.old, tc.new)}, "")
		if strings.HasPrefix(tc.want, ":") {
			tc.want = tc.file + tc.want
		}
		wantProblem(t, problems, tc.want)
	}
}

func TestLintTakesEachQueueFileByItself(t *testing.T) {
	files := []engine.File{fixture(t, "capacity-scheduler.xml"), fixture(t, "yarn-site.xml"), fixture(t, "fair-scheduler.xml"), fixture(t, "scenario.yaml")}
	if problems := engine.Lint(files, ""); len(problems) != 0 {
		t.Errorf("clean files gave %v", problems)
	}
	if _, err := engine.ParseFiles(files, ""); err == nil || !strings.Contains(err.Error(), "both describe queues") {
		t.Error(err)
	}
}

// Under GOOS=js this also shows that nothing overflows the smaller stack.
func TestLimitsOfEveryFormat(t *testing.T) {
	const test = "@Test void a() {"
	for want, text := range map[string]string{
		"larger than the limit of 8 MiB":           strings.Repeat(" ", limit.Bytes+1),
		"nest more than 100 deep":                  "<configuration>" + strings.Repeat("<a>", 100_000),
		"JSON nests deeper than the limit":         `{"scheduler":` + strings.Repeat("[", 100_000),
		"more than the limit of 10000 queues":      `{"scheduler":{"schedulerInfo":{"queues":{"queue":[{}` + strings.Repeat(",{}", limit.Queues) + "]}}}}",
		"more cells than fit the limit":            strings.Repeat("1 ", 200_000),
		"brackets nest deeper than the limit":      test + strings.Repeat("(", 100_000),
		"limit of 1000000 tokens":                  test + strings.Repeat(";", limit.Items),
		"repeats or nests its calls":               test + "b();} void b() {b(); b();}",
		"the test repeats or nests":                test + strings.Repeat("if (true) ", 10_000) + ";}",
		"its calls more than the limit allows":     test + `String s = "xx";` + strings.Repeat("s = s + s;", 100) + "}",
		"do not end within the limits of 20 subst": `<configuration><property name="a" value="${b}"/><property name="b" value="${c}"/><property name="c" value="${b}"/></configuration>`,
	} {
		if _, err := engine.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAMisspeltKeyIsTheOneProblem(t *testing.T) {
	for text, want := range map[string]string{
		"until 5s\nallocations: <allocations/>": "2:12: broken YAML",
		"yarnlab: 1\nqdta: 1":                   "2:1: unknown key \"qdta\"",
		"A title\n# note: kept\nnodez:\n  - memory: 1\nallocations: <allocations/>": "3:1: unknown key \"nodez\"",
	} {
		if problems := engine.Lint([]engine.File{{Text: text}}, ""); len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), want) {
			t.Errorf("%q gave %v", text, problems)
		}
	}
}

func TestNoEntityOrIncludeIsRead(t *testing.T) {
	xml := fixture(t, "capacity-scheduler.xml")
	entity := edited(xml, "<configuration>", `<!DOCTYPE c [<!ENTITY e SYSTEM "testdata/matrix.tsv">]><configuration>`, ">70<", ">&e;<")
	wantProblem(t, engine.Lint([]engine.File{entity}, ""), ":10:12: broken XML: write & as &amp;; entities other than XML's own are not read")
	include := edited(xml, "</configuration>", `<xi:include href="testdata/yarn-site.xml"/></configuration>`)
	wantProblem(t, engine.Lint([]engine.File{include}, ""), `the included file "testdata/yarn-site.xml" is not read`)
}

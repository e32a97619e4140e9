package view

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/catalog"
	"github.com/yarnlab/yarnlab/scenarios"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

func example(t testing.TB, name string) *report.Report {
	t.Helper()
	text, err := scenarios.FS.ReadFile(name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	scenario, err := engine.Parse(string(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func markup(nodes ...g.Node) string { return g.Group(nodes).String() }

func everyView(r *report.Report, o Options) string {
	history := NewHistory(r)
	return markup(Charts(r, o), Details(r, o), Expectations(r, o), history.Timeline(o), history.Marks())
}

var allTables = map[string]bool{"queues": true, "apps": true, "am": true, "users": true, "cluster": true, "timeline": true}

// elements parses markup strictly, so a name that escaped its quotes or tags shows up as an error or an element.
func elements(t *testing.T, text string) []xml.StartElement {
	t.Helper()
	var found []xml.StartElement
	decoder := xml.NewDecoder(strings.NewReader(regexp.MustCompile(`(<input [^>]*)>`).ReplaceAllString(text, "$1/>")))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		}
		if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok {
			found = append(found, start)
		}
	}
}

func TestTranscripts(t *testing.T) {
	for file, write := range map[string]func(io.Writer, *report.Report) error{
		"borrowing.txt":              writeSummary,
		"fair-preemption.txt":        func(w io.Writer, r *report.Report) error { return writeStep(w, r, 13) },
		"cluster-am-share-fixed.txt": writeSummary,
		"parent-extras.md":           func(w io.Writer, r *report.Report) error { return Markdown(w, r, Options{}) },
		"preempt-evenly.jira":        func(w io.Writer, r *report.Report) error { return JIRA(w, r, Options{}) },
		"parent-extras.csv":          CSV,
	} {
		t.Run(file, func(t *testing.T) {
			name, _, _ := strings.Cut(file, ".")
			r := example(t, name)
			// The finding's wording is tested where it is made.
			r.Finding = &report.Finding{Text: "The finding."}
			var got strings.Builder
			if err := write(&got, r); err != nil {
				t.Fatal(err)
			}
			if *update {
				if err := os.WriteFile("testdata/"+file, []byte(got.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, _ := os.ReadFile("testdata/" + file)
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("run with -update if this is meant (-want +got):\n%s", diff)
			}
		})
	}
}

func TestEveryExampleDrawsSoundMarkup(t *testing.T) {
	text, _ := scenarios.FS.ReadFile("index.json")
	entries, err := catalog.Parse(string(text))
	if err != nil {
		t.Fatal(err)
	}
	for i, entry := range entries {
		t.Run(entry.Name, func(t *testing.T) {
			r, unrelated := example(t, entry.Name), example(t, entries[(i+1)%len(entries)].Name)
			options := []Options{{}, {Step: 1 << 30, Tables: allTables}, {Step: -1, Resource: "vcores", Search: "zz", Partition: "zz"}, {Baseline: unrelated}}
			for _, e := range NewHistory(r).Events {
				options = append(options, Options{Step: e.Step, Selected: "app:" + r.Steps[e.Step].Apps[0].Name, Phase: "mark"})
			}
			for _, o := range options {
				var picture strings.Builder
				if err := SVG(&picture, r, o); err != nil {
					t.Fatal(err)
				}
				checkAttributes(t, everyView(r, o))
				checkAttributes(t, picture.String())
			}
		})
	}
}

func checkAttributes(t *testing.T, text string) {
	t.Helper()
	ids := map[string]bool{}
	for _, e := range elements(t, text) {
		for _, a := range e.Attr {
			_, isSubject := subject.Parse(a.Value)
			switch name := a.Name.Local; {
			case name == "style", strings.Contains(a.Value, "NaN"), name == "width" && strings.HasPrefix(a.Value, "-"),
				name == "id" && ids[a.Value], (name == "data-subject" || name == "data-link") && !isSubject:
				t.Errorf("<%s %s=%q>", e.Name.Local, name, a.Value)
			case name == "id":
				ids[a.Value] = true
			}
		}
	}
}

func TestBullet(t *testing.T) {
	mb := func(n int64) resource.Amount { return resource.Of(n, 0) }
	for name, tc := range map[string]struct {
		queue report.Queue
		want  string
	}{
		"guarantee, then untouchable, then preemptable": {
			report.Queue{Used: mb(80), Max: mb(100), Preemption: &report.Preemption{PolicyRuns: true,
				Guaranteed: mb(50), UntouchableExtra: mb(20), PreemptableExtra: mb(10), Ideal: mb(70), ToBePreempted: mb(10),
			}},
			"track 0-100, used 0-50, untouchable 50-70, preemptable 70-80, take 70-80, tick 50, caret 70",
		},
		"a parent's extras never outrun its use": {
			report.Queue{Used: mb(40), Pending: mb(900), Max: mb(60), Preemption: &report.Preemption{PolicyRuns: true,
				Guaranteed: mb(50), PreemptableExtra: mb(20), ToBePreempted: mb(-5),
			}},
			"track 0-60, used 0-40, pending 40-100, beyond 100, tick 50, caret 0",
		},
		"extra that the policy counts as neither": {
			report.Queue{Used: mb(64), Preemption: &report.Preemption{PolicyRuns: true, Guaranteed: mb(48), Ideal: mb(64)}},
			"used 0-48, unclassed 48-64, tick 48, caret 64",
		},
		"a protected queue above its fair share": {
			report.Queue{Used: mb(70), Fair: &report.Fair{FairShare: mb(50), SteadyFairShare: mb(25), Min: mb(10)}},
			"used 0-50, untouchable 50-70, minimum 0-10, tick 25, caret 50",
		},
	} {
		var drawn []string
		for _, m := range (&scene{unit: megabytes}).bullet(&tc.queue, 100) {
			if left, length := m.extent(100); length > 0 {
				drawn = append(drawn, fmt.Sprintf("%s %.0f-%.0f", m.class, left*100, (left+length)*100))
			} else if m.width > 0 && m.from >= 0 {
				drawn = append(drawn, fmt.Sprintf("%s %d", m.class, m.from))
			}
		}
		if got := strings.Join(drawn, ", "); got != tc.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, tc.want)
		}
	}
}

func TestGigabytesAreWholeOnlyWhenExact(t *testing.T) {
	for mb, want := range map[int64]string{0: "0", 2048: "2", 2049: "2.0", 51: "<0.1", 52: "0.1", -1536: "-1.5", 2047: "2.0", 1 << 30: "1,048,576"} {
		if got := gigabytes.figure(mb); got != want {
			t.Errorf("%d MB is written %s, want %s", mb, got, want)
		}
	}
}

func TestChartsSay(t *testing.T) {
	for name, tc := range map[string]struct {
		example, baseline string
		options           Options
		want              []string
	}{
		"who a victim makes room for":     {"borrowing", "", Options{}, []string{"makes room for queueA", `data-subject="container:appC/`}},
		"that the policy is off":          {"lone-user", "", Options{Step: 3}, []string{"preemption is off", "held by the user limit", "user.limit:root.adhoc/alice"}},
		"who waits on another partition":  {"label-no-capacity", "", Options{Step: 3}, []string{"gpu: 16 GB pending"}},
		"what GPUs are in use":            {"gpus", "", Options{Step: 5}, []string{"26 of 64 GB, 8 of 8 GPUs used", "18 GB free, GPUs full", "in GPUs"}},
		"memory as the unit beside GPUs":  {"gpus", "", Options{Step: 5, Resource: "gb"}, []string{"in GB"}},
		"GPUs as the unit":                {"gpus", "", Options{Step: 5, Resource: "yarn.io/gpu"}, []string{"2 nodes · 8 of 8 GPUs used"}},
		"which limit binds":               {"cluster-am-share-fixed", "", Options{Step: 8}, []string{"holds index back", "4 GB + 2 GB is more than 4 GB"}},
		"how long the clock has left":     {"fair-preemption", "", Options{Step: 13}, []string{"3 GB below its fair-share threshold; 7 s left on the clock"}},
		"what the baseline had":           {"preempt-evenly-fixed", "preempt-evenly", Options{}, []string{"was 15", "yl-ghost"}},
		"which part a phase sets":         {"borrowing", "", Options{Phase: "shares"}, []string{`class="yl-caret is-lit"`, `class="yl-tick"`}},
		"the extras, in the extras phase": {"borrowing", "", Options{Phase: "extras"}, []string{"queue.preemptableExtra:root.queueB"}},
	} {
		if tc.baseline != "" {
			tc.options.Baseline = example(t, tc.baseline)
		}
		got := everyView(example(t, tc.example), tc.options)
		for _, want := range tc.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %s lacks %q", name, tc.example, want)
			}
		}
	}
}

func TestSquaresCountEachContainerOnce(t *testing.T) {
	r := example(t, "borrowing")
	for i, step := range r.Steps {
		live := 0
		doomed := 0
		killed := 0
		for _, app := range step.Apps {
			live += app.Containers - app.Doomed
			doomed += app.Doomed
			killed += app.Killed
		}
		got := markup(newScene(r, Options{Step: i}).appsChart())
		for class, want := range map[string]int{"": live, " is-marked": doomed, " is-killed": killed} {
			if n := strings.Count(got, `class="yl-box`+class+`" data-subject`); n != want {
				t.Errorf("step %d has %d squares of class %q, want %d", i, n, class, want)
			}
		}
		if n := strings.Count(got, `is-marked" data-subject="container:`); n != doomed {
			t.Errorf("step %d names %d marked containers, want %d", i, n, doomed)
		}
	}
}

// large is a run of 10 parents of 10 parents of 10 leaves, with 20,000 apps and 2,000 nodes.
func large(name string) *report.Report {
	step := &report.Step{Cluster: report.Cluster{Total: resource.Of(1<<30, 1<<20)}}
	size := resource.Of(1024, 1)
	var grow func(path string, levels int)
	grow = func(path string, levels int) {
		q := &report.Queue{Path: path, Leaf: levels == 0, Used: size, Max: size, Preemption: &report.Preemption{PolicyRuns: true}}
		step.Queues = append(step.Queues, q)
		if !q.Leaf {
			for i := range 10 {
				grow(fmt.Sprint(path, ".", name, i), levels-1)
			}
			return
		}
		q.AMShares = []report.AMShare{{Used: size, Next: size, NextApp: name, Binds: true}}
		q.Capacity = &report.Capacity{Users: []report.User{{Name: name}, {Name: "other"}}}
		for range 20 {
			app := &report.App{Name: fmt.Sprint(name, "app", len(step.Apps)), Queue: path, User: name, State: report.Running, Containers: 50}
			step.Apps = append(step.Apps, app)
		}
	}
	grow("root", 3)
	for i := range 2000 {
		step.Nodes = append(step.Nodes, &report.Node{Name: fmt.Sprint(name, i), Label: name, Total: size, ReservedFor: name})
	}
	step.Apps[19_999].Doomed = 1
	step.Apps[19_999].Marked = 1
	return &report.Report{
		Title: name, IntervalMs: 1000, Steps: slices.Repeat([]*report.Step{step}, 100),
		Finding: &report.Finding{Text: name}, Checks: []report.Check{{Field: name, Got: name}},
	}
}

func TestALargeClusterFoldsAndIsSearched(t *testing.T) {
	r := large("q")
	queues := func(o Options) int { return strings.Count(markup(Charts(r, o)), `id="yl-queues-`) }
	unfolded := Options{}.Apply("view.fold", "root.q3")
	for name, tc := range map[string]struct{ got, want int }{
		"the first level":           {queues(Options{}), 11},
		"one parent unfolded":       {queues(unfolded), 21},
		"and folded again":          {queues(unfolded.Apply("view.fold", "root.q3")), 11},
		"a leaf with its ancestors": {queues(Options{Search: " Q7.q7.q7"}), 4},
		"the queue of an app":       {queues(Options{Search: "app12345"}), 4},
		"a page of many matches":    {queues(Options{Search: "q"}), queuesPerPage},
		"two pages":                 {queues(Options{Search: "q"}.Apply("view.more", "queues")), 2 * queuesPerPage},
		"no more than the bound":    {queues(Options{Search: "q", More: map[string]int{"queues": 1 << 30}}), mostPages * queuesPerPage},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: %d rows, want %d", name, tc.got, tc.want)
		}
	}
	all := everyView(r, Options{})
	if len(all) > 450_000 || !strings.Contains(all, "app:qapp19999") || !strings.Contains(all, "24 of 20,000 apps") {
		t.Errorf("%d bytes of markup should be bounded, show the one victim, and count the rest", len(all))
	}
}

func writeSummary(w io.Writer, r *report.Report) error {
	summary := NewSummary()
	for _, step := range r.Steps {
		if err := summary.Observe(step); err != nil {
			return err
		}
	}
	return summary.Write(w, r)
}

func writeStep(w io.Writer, r *report.Report, index int) error {
	alone := *r
	alone.Steps = r.Steps[index : index+1]
	return writeSummary(w, &alone)
}

func TestNamesStayText(t *testing.T) {
	const name = `="'><img src=x>|*`
	r := large(name)
	var picture, sheet strings.Builder
	if err := errors.Join(SVG(&picture, r, Options{}), CSV(&sheet, &report.Report{Steps: r.Steps[:1]})); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		everyView(r, Options{Selected: "app:" + name + "app0", Search: name}), everyView(r, Options{Tables: allTables}), picture.String(),
	} {
		if slices.ContainsFunc(elements(t, text), func(e xml.StartElement) bool { return e.Name.Local == "img" }) {
			t.Error("a name became an element")
		}
	}
	rows, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	if err != nil || rows[len(rows)-1][2] != "'"+name+"app19999" {
		t.Errorf("the CSV's last app is not disarmed: %v", err)
	}
}

func TestThePictureUsesThePagesColours(t *testing.T) {
	css, err := os.ReadFile("../../web/tokens.css")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range palette {
		if want := fmt.Sprintf("--yl-%s: light-dark(%s, %s)", c.token, c.light, c.dark); !strings.Contains(string(css), want) {
			t.Errorf("tokens.css lacks %s", want)
		}
	}
}

func BenchmarkCharts(b *testing.B) {
	for name, r := range map[string]*report.Report{"gallery": example(b, "borrowing"), "20000 apps": large("q")} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_ = Charts(r, Options{}).Render(io.Discard)
			}
		})
	}
}

func TestUnseenReasonsExist(t *testing.T) {
	for _, code := range unseen {
		if reason.Lookup(code).Text == "" {
			t.Errorf("no reason %q", code)
		}
	}
}

package panel_test

import (
	"html"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
)

const (
	perRound = "yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round"
	capacity = "yarn.scheduler.capacity."
)

var (
	inputTag  = regexp.MustCompile(`<(?:input|select)[^>]* data-action="(?:setting|field)"[^>]*>`)
	attribute = regexp.MustCompile(` ([\w-]+)(?:="([^"]*)")?`)
)

// inputs lists the attributes of the form's boxes, switches and lists, with what each says of its origin.
func inputs(d *headless.Driver) (found []map[string]string) {
	form := d.Regions["form"]
	for _, tag := range inputTag.FindAllString(form, -1) {
		attributes := map[string]string{}
		for _, a := range attribute.FindAllStringSubmatch(tag, -1) {
			attributes[a[1]] = html.UnescapeString(a[2])
		}
		if _, after, has := strings.Cut(form, `<span id="origin-`+attributes["id"]+`">`); has {
			origin, _, _ := strings.Cut(after, "<")
			attributes["origin"] = html.UnescapeString(origin)
		}
		if attributes["type"] != "range" {
			found = append(found, attributes)
		}
	}
	return found
}

func inputFor(t *testing.T, d *headless.Driver, arg string) map[string]string {
	t.Helper()
	for _, input := range inputs(d) {
		if input["data-arg"] == arg {
			return input
		}
	}
	t.Fatalf("the form has no control for %s", arg)
	return nil
}

func openExample(name string) *headless.Driver {
	d := headless.New(repository, page.Options{})
	d.Do("example", "", name)
	return d
}

func mustBe(t *testing.T, d *headless.Driver, want string) {
	t.Helper()
	if diff := cmp.Diff(want, d.State.Text); diff != "" {
		t.Errorf("the text differs:\n%s", diff)
	}
}

// typeInto sends a value key by key, as typing over a selection does.
func typeInto(d *headless.Driver, action, arg, value string) {
	for end := range len(value) + 1 {
		d.Send(page.Event{Action: action, Arg: arg, Value: value[:end], Typed: true})
	}
}

// Half of the trials clear the control on a fresh page, which knows only the text.
func TestSettingAndClearingAnyControlGivesBackTheText(t *testing.T) {
	files, _ := fs.Glob(repository, "scenarios/*.yaml")
	texts := []string{strings.ReplaceAll(oneFairQueue, "\n", "\r\n"), `{"allocations": "<allocations><queue name='a'/></allocations>"}`}
	for _, file := range files {
		text, _ := fs.ReadFile(repository, file)
		texts = append(texts, string(text))
	}
	random := rand.New(rand.NewPCG(1, 2))
	changed := 0
	for _, text := range texts {
		// The run is cut short, since the forms do not depend on it.
		text, _ = scenario.Read(text).Remove("expect")
		text, _ = scenario.Read(text).Set("0s", "until")
		d := headless.Open(repository, text)
		queues := scenario.Read(text).QueuePaths()
		for _, tab := range []string{"queues", "settings", "workload"} {
			queue := queues[random.IntN(len(queues))]
			d.Do("source", "", tab)
			d.Do("set", "form.queue", queue)
			if tab == "settings" {
				d.Do("set", "form.search", ".")
			}
			unset := slices.DeleteFunc(inputs(d), func(input map[string]string) bool { return input["origin"] == "set" || input["value"] != "" })
			for trial := range min(len(unset), 2) {
				input := unset[random.IntN(len(unset))]
				action, arg := input["data-action"], input["data-arg"]
				d.Do(action, arg, typings[1+random.IntN(len(typings)-1)])
				if d.State.Text != text {
					changed++
				}
				// Only the page that declared a root for its setting knows that the file had none.
				if trial == 1 && !strings.HasSuffix(arg, "@root") {
					fresh := headless.Open(repository, d.State.Text)
					fresh.Do(action, arg, "")
					mustBe(t, fresh, text)
				}
				d.Do(action, arg, "")
				mustBe(t, d, text)
				if t.Failed() {
					t.Fatalf("after setting and clearing %s", arg)
				}
			}
		}
	}
	if changed < 100 {
		t.Errorf("only %d trials changed a text", changed)
	}
}

func TestAControlShowsTheValueInForceAndItsOrigin(t *testing.T) {
	for _, tc := range []struct{ example, queue, arg, origin, placeholder string }{
		{"cluster-am-share", "root.ads", "maxAMShare@root.ads", "from queueMaxAMShareDefault", "1.0"},
		{"cluster-am-share", "root.ads", "weight@root.ads", "default", "1"},
		{"fair-preemption", "root.batch", "fairSharePreemptionTimeout@root.batch", "default", "never"},
		{"fair-preemption", "root.adhoc", "fairSharePreemptionTimeout@root.adhoc", "set", ""},
		{"intra-queue-switch-fixed", "root.adhoc", capacity + "root.adhoc.maximum-am-resource-percent", "from the cluster's setting", "0.5"},
		{"intra-queue-switch-fixed", "root.adhoc", capacity + "root.adhoc.user-limit-factor", "default", "1"},
		{"intra-queue-switch-fixed", "root.adhoc", capacity + "root.adhoc.max-parallel-apps", "default", "no limit"},
	} {
		d := openExample(tc.example)
		d.Do("set", "form.queue", tc.queue)
		if got := inputFor(t, d, tc.arg); got["origin"] != tc.origin || got["placeholder"] != tc.placeholder {
			t.Errorf("%s: got %v", tc.arg, got)
		}
	}
}

func TestAnInheritedSwitchIsOnAndTwoClicksWriteNothing(t *testing.T) {
	const arg = capacity + "root.batch.etl.intra-queue-preemption.disable_preemption"
	d := openExample("intra-queue-switch-fixed")
	text := d.State.Text
	d.Do("set", "form.queue", "root.batch.etl")
	input := inputFor(t, d, arg)
	if _, isOn := input["checked"]; !isOn || input["origin"] != "from root.batch" {
		t.Errorf("got %v", input)
	}
	d.Do("setting", arg, "false")
	mustHold(t, d.State.Text, arg+"</name>\n      <value>false<")
	d.Do("setting", arg, "true")
	mustBe(t, d, text)
}

func TestClearingRemovesTheSetting(t *testing.T) {
	d := openExample("fair-preemption")
	text := d.State.Text
	d.Do("setting.clear", "fairSharePreemptionTimeout@root.adhoc")
	mustBe(t, d, strings.Replace(text, "      <fairSharePreemptionTimeout>10</fairSharePreemptionTimeout>\n", "", 1))
	if !d.State.Result.OK {
		t.Errorf("the text is refused: %v", d.State.Result.Problems)
	}
}

func TestWhatTypingPassesThroughLeavesNoTrace(t *testing.T) {
	d := openExample("borrowing")
	text := d.State.Text
	typeInto(d, "setting", perRound, "0,25")
	mustBe(t, d, strings.Replace(text, "per_round: 0.2\n", "per_round: 0.25\n", 1))

	// On its way to 350 the cluster is 85, which must not take a maximum of 85 along.
	d.Do("matrix.cell", "1 2", "85")
	typeInto(d, "matrix.cell", "0 1", "350")
	mustHold(t, d.State.Text, "{ 400, 400,  85, 400 }")
}

func TestNamesStayAsTyped(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	for _, name := range []string{"007", "1.10", "+5", "null"} {
		d.Do("field", "apps.0.name", name)
		mustHold(t, d.Regions["charts"], `"app:`+name+`"`)
	}
}

func TestWhatIsAddedIsInSight(t *testing.T) {
	d := headless.Open(repository, "allocations: <allocations/>\nnodes: [{memory: 8g}]\nuntil: 0s\napps:\n"+strings.Repeat("  - {queue: a}\n", 30))
	d.Do("source", "", "workload")
	d.Do("entry.add", "apps")
	mustHold(t, d.Regions["form"], `id="entry-apps.30" class="entry" open`, `id="`+d.Effects.Reveal.ID+`" value="app31"`)
	d.Do("set", "form.search", "app31")
	d.Do("entry.remove", "apps.30")
	mustHold(t, d.Regions["form"], `id="form-search"`, "0 of 30")

	row := func(root, leaf string) string { return "  " + root + strings.Repeat(" "+leaf, 39) + "\n" }
	zeros := row("0", "0")
	d = headless.Open(repository, "qdata: |\n"+row("39", "1")+row("39", "39")+zeros+zeros+zeros+row("39", "1")+row("-1", "1")+row("39", "0"))
	d.Do("matrix.add", "0")
	mustHold(t, d.Regions["form"], `id="cell-0-40"`)
	mustHold(t, d.Effects.Reveal.ID, "cell-0-40")
}

func TestAFormsErrorLeadsToItsField(t *testing.T) {
	for _, tc := range []struct{ example, tab, queue, action, arg, value, name string }{
		{"borrowing", "settings", "", "setting", perRound, "half", "Most per round"},
		{"borrowing", "settings", "", "setting", "until", "soon", "Run until"},
		{"eight-apps", "settings", "", "setting", capacity + "maximum-am-resource-percent", "1,000", "AM share of a queue"},
		{"eight-apps", "queues", "root.default", "setting", capacity + "root.default.user-limit-factor", "x", "User limit factor of root.default"},
		{"fair-preemption", "queues", "root.batch", "setting", "maxResources@root.batch", "lots", "Maximum of root.batch"},
		{"fair-preemption", "workload", "", "field", "apps.1.tasks.0.memory", "lots", "Memory of query&#39;s tasks"},
		{"fair-preemption", "workload", "", "field", "nodes.0.memory", "", "Memory of the nodes"},
	} {
		d := openExample(tc.example)
		d.Do("source", "", tc.tab)
		d.Do("set", "form.queue", tc.queue)
		d.Do(tc.action, tc.arg, tc.value)
		input := inputFor(t, d, tc.arg)
		if input["aria-invalid"] != "true" || len(d.State.Result.Problems) != 1 {
			t.Fatalf("%s: got %v with the problems %v", tc.arg, input, d.State.Result.Problems)
		}
		problem := d.State.Result.Problems[0]
		if strings.HasPrefix(tc.arg, "yarn.") {
			mustHold(t, problem.Message, tc.arg)
		}
		mustHold(t, d.Regions["status"], ">"+tc.name+"</button>")
		d.Do("set", "form.queue", "")
		d.Do("reveal", strconv.Itoa(problem.Column), strconv.Itoa(problem.Line))
		if d.Effects.Reveal.ID != inputFor(t, d, tc.arg)["id"] || d.Flags["source"] != tc.tab {
			t.Errorf("%s: the link leads to %v under %s", tc.arg, d.Effects.Reveal, d.Flags["source"])
		}
	}
}

func TestAValueOutOfRangeGetsAWarningAndATimeItsUnit(t *testing.T) {
	d := openExample("borrowing")
	d.Do("source", "", "settings")
	d.Do("setting", perRound, "20")
	d.Do("setting", strings.Replace(perRound, "total_preemption_per_round", "max_ignored_over_capacity", 1), "-1")
	mustHold(t, d.Regions["problems"], "it is a fraction", ">Most per round<", "negative", ">Dead zone<")
	mustHold(t, d.Regions["form"], `<span class="unit">ms</span>`)
}

func TestAnExampleCanBeMadeOnesOwn(t *testing.T) {
	d := openExample("borrowing")
	if strings.Contains(d.Regions["about"], "story.drop") {
		t.Error("the story of an untouched example is called stale")
	}
	d.Do("matrix.cell", "3 1", "0")
	mustHold(t, d.Regions["about"], "story.drop")
	d.Do("story.drop", "")
	d.Do("setting", "title", "Mine: 1")
	mustHold(t, d.Regions["about"], "<h2>Mine: 1</h2>")
	if document := scenario.Read(d.State.Text); document.Get("about").Exists() || document.Get("expect").Exists() {
		t.Errorf("the story stays:\n%s", d.State.Text)
	}
}

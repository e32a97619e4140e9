package panel_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/page/headless"
	"github.com/yarnlab/yarnlab/internal/page/link"
	"github.com/yarnlab/yarnlab/internal/page/panel"
)

var repository = os.DirFS("../../..")

const threeQueues = `yarnlab: 1
defaults: tests
conf:
  yarn.scheduler.capacity.root.queueB.disable_preemption: true # stays with its queue
qdata: |
  100  40  40  20
  100 100 100 100
  100   0  60  40
   10  10   0   0
    0   0   0   0
    3   1   1   1
   -1   1   1   1
    3   0   0   0
`

const oneFairQueue = `yarnlab: 1
allocations: |
  <allocations>
    <queue name="etl">
      <weight>2</weight>
    </queue>
  </allocations>
nodes: [{memory: 8192}]
apps:
  - {name: app2, queue: etl, am: {memory: 1024}}
until: 2s
`

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

func TestAQueuesSettingsFollowItsColumn(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	d.Do("matrix.remove", "1")
	mustHold(t, d.State.Text, "root.queueA.disable_preemption: true")
	d.Do("matrix.remove", "1")
	if strings.Contains(d.State.Text, "disable_preemption") || !d.State.Result.OK {
		t.Errorf("a removed queue left its setting behind, or the text is refused:\n%s", d.State.Text)
	}
}

func TestASettingIsWrittenAndClearedAgain(t *testing.T) {
	const key = "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill"
	d := headless.Open(repository, threeQueues)
	d.Do("source", "", "settings")
	d.Do("setting", key, "6000")
	mustHold(t, d.State.Text, key+": 6000\n")
	mustHold(t, d.Regions["form"], `value="6000"`)
	d.Do("setting", key, "")
	if d.State.Text != threeQueues {
		t.Errorf("clearing the setting left:\n%s", d.State.Text)
	}
}

func TestTheWorkloadFormKeepsARefusedValue(t *testing.T) {
	d := headless.Open(repository, oneFairQueue)
	d.Do("source", "", "workload")
	d.Do("entry.add", "apps")
	d.Do("field", "apps.1.am.memory", "2g")
	mustHold(t, d.State.Text, "name: app3", "memory: 2g")
	d.Do("field", "nodes.0.memory", "lots")
	mustHold(t, d.Regions["form"], `value="lots"`, `aria-invalid="true"`)
	mustHold(t, d.Regions["charts"], "app3")
	if d.Flags["stale"] == "" || d.Flags["source"] != "workload" {
		t.Errorf("flags are %v, want the form open over a stale result", d.Flags)
	}
}

func TestTheWorkloadFormHasInputsForTheNodesResources(t *testing.T) {
	d := headless.Open(repository, "allocations: <allocations/>\nnodes: [{memory: 8g, resources: {yarn.io/gpu: 4}}]\napps: [{tasks: [{memory: 1g}]}]\n")
	d.Do("source", "", "workload")
	d.Do("field", "apps.0.tasks.0.resources.yarn.io/gpu", "2")
	mustHold(t, d.State.Text, "resources: {yarn.io/gpu: 2}")
	mustHold(t, d.Regions["charts"], "2 of 4 GPUs")
	d.Do("field", "nodes.0.resources.yarn.io/gpu", "")
	mustHold(t, d.Regions["form"], "AM GPUs")
}

func TestAPlaceIsFoundInTheOpenForm(t *testing.T) {
	for name, tc := range map[string]struct {
		text         string
		line, column int
		want         page.Place
	}{
		"a cell":              {threeQueues, 8, 12, page.Place{ID: "cell-2-2"}},
		"outside the matrix":  {threeQueues, 4, 3, page.Place{ID: "scenario-text", Line: 4, Column: 3}},
		"inside the XML":      {oneFairQueue, 5, 7, page.Place{ID: "scenario-xml", Line: 3, Column: 5}},
		"the same with CR LF": {strings.ReplaceAll(oneFairQueue, "\n", "\r\n"), 5, 7, page.Place{ID: "scenario-xml", Line: 3, Column: 5}},
		"just after the XML":  {oneFairQueue, 8, 1, page.Place{ID: "scenario-text", Line: 8, Column: 1}},
	} {
		d := headless.Open(repository, tc.text)
		d.Do("reveal", strconv.Itoa(tc.column), strconv.Itoa(tc.line))
		if got := *d.Effects.Reveal; got != tc.want {
			t.Errorf("%s: got %+v, want %+v", name, got, tc.want)
		}
	}
}

func TestAnotherDocumentsResultNeverStandsIn(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	d.Do("import", "", "yarnlab: 1\nqdata: [\n")
	if d.Regions["charts"] != "" || d.Regions["status"] == "" {
		t.Errorf("want an error and no chart, got status %q and charts %.80q", d.Regions["status"], d.Regions["charts"])
	}
}

func TestAPastedLinkOpens(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	d.Do("import", "", "https://example.org/#"+link.Encode(link.View{Text: oneFairQueue, Step: 4}))
	mustHold(t, d.Regions["stepper"], "<strong>4 s</strong>")
}

func TestAnEmbedsOptions(t *testing.T) {
	d := headless.New(repository, page.Options{Embed: true, Panes: []string{"chart", "time"}})
	d.State.Start(page.Start{Text: threeQueues, Step: []byte(`"6s"`), Compare: "YARN-3885"})
	d.Settle()
	mustHold(t, d.Regions["stepper"], "<strong>6 s</strong>")
	mustHold(t, d.State.Text, "YARN-3885: false")
	if d.State.Baseline != threeQueues || d.Regions["finding"] != "" || d.Flags["source"] != "" {
		t.Errorf("baseline %q, finding %q, flags %v", d.State.Baseline, d.Regions["finding"], d.Flags)
	}
}

func TestAnEmbedComparesWithWhatSetTakes(t *testing.T) {
	d := headless.New(repository, page.Options{Embed: true})
	d.State.Start(page.Start{Text: oneFairQueue, Compare: "root.etl.maxAMShare=0.25"})
	d.Settle()
	mustHold(t, d.State.Text, "<maxAMShare>0.25</maxAMShare>")
}

func TestAnEmbedsLink(t *testing.T) {
	whole := link.Encode(link.View{Text: threeQueues, Step: 2})
	for fragment, want := range map[string]string{whole: "<strong>6 s</strong>", whole[:9]: "cut off", "example=borrowing": "queueC"} {
		d := headless.New(repository, page.Options{Embed: true})
		d.State.Start(page.Start{Link: fragment})
		d.Settle()
		mustHold(t, d.HTML(), want)
	}
}

func settle(s *panel.Session, r page.Request) page.Reply {
	reply := s.Handle(r)
	for s.Busy() {
		reply = s.Work()
	}
	return reply
}

func TestScrubbingRunsNothingAndSendsOnlyWhatChanged(t *testing.T) {
	s := panel.NewSession(func(string) (string, error) { return "[]", nil })
	request := page.Request{View: page.Delta{Text: new(threeQueues)}, Horizon: page.Horizon{Settle: true}}
	if first := settle(s, request); first.Result == nil || first.Result.Steps < 5 {
		t.Fatalf("the first reply's result is %+v", first.Result)
	}
	request.View = page.Delta{Step: 4}
	reply := s.Handle(request)
	if _, form := reply.Regions["form"]; reply.Result != nil || reply.Working || form || reply.Regions["charts"] == "" {
		t.Errorf("a step gave result %v, working %v, the form %v and %d bytes of charts", reply.Result, reply.Working, form, len(reply.Regions["charts"]))
	}
}

func TestAHaltedTextIsNotRead(t *testing.T) {
	s := panel.NewSession(func(string) (string, error) { return "[]", nil })
	reply := settle(s, page.Request{View: page.Delta{Text: new(oneFairQueue)}, Halted: true, LastGood: threeQueues})
	mustHold(t, reply.Regions["charts"], "queueC")
	mustHold(t, reply.Regions["status"], "Run again")
	if reply.Flags["stale"] == "" || reply.Result.OK {
		t.Errorf("flags %v, result %+v", reply.Flags, reply.Result)
	}
}

// BenchmarkKeystroke is the worker's part of typing into the first example.
func BenchmarkKeystroke(b *testing.B) {
	d := headless.New(repository, page.Options{})
	d.Do("example", "", "borrowing")
	for i := 0; b.Loop(); i++ {
		d.Send(page.Event{Action: "matrix.cell", Arg: "3 1", Value: strconv.Itoa(30 + i%2), Typed: true})
	}
}

func TestYarnSiteJoinsTheFileBeforeIt(t *testing.T) {
	d := headless.Open(repository, threeQueues)
	d.Do("import", "", "<allocations>\n<queue name='etl'/></allocations>")
	d.Do("import", "", "<configuration>\n<property><name>yarn.scheduler.fair.preemption</name><value>true</value></property></configuration>")
	mustHold(t, d.State.Text, "etl", "yarn.scheduler.fair.preemption")
}

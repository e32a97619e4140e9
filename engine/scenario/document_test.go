package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	matrixText = `conf:
  yarn.scheduler.capacity.root.queueB.priority: 3
qdata: |
  100 40 60
  100 100 100
  100 ten 100
  0 0 0
  0 0 0
  2 1 1
  -1 1 1
  2 0 0
`
	mockText = `mock:
  queues: |
    root(=[100 100 100 0]);
    -a(=[50 100 100 0]);
    --a1(=[50 100 100 0]);
    -b(=[50 100 0 0])
`
	capacityText = `conf:
  yarn.scheduler.capacity.root.b.priority: 2
capacityScheduler: |
  <configuration>
    <property><name>yarn.scheduler.capacity.root.queues</name><value>a, b</value></property>
    <property><name>yarn.scheduler.capacity.root.a.queues</name><value>a1</value></property>
    <property><name>yarn.scheduler.capacity.root.a.disable_preemption</name><value>true</value></property>
    <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.3</value></property>
    <property><name>yarn.scheduler.capacity.root.b.priority</name><value>1</value></property>
  </configuration>
`
	fairText = `allocations: |
  <allocations>
    <queueMaxAMShareDefault>0.2</queueMaxAMShareDefault>
    <queue name="a">
      <fairSharePreemptionTimeout>30</fairSharePreemptionTimeout>
      <pool name="a1"/>
    </queue>
    <queue name="b"><weight>heavy</weight></queue>
    <user name="ann"><maxRunningApps>2</maxRunningApps></user>
  </allocations>
`
)

func TestValuesAreGivenAsWrittenWithTheirPlaces(t *testing.T) {
	d := Read("Until: soon\nbase: &base {memory: 1g, vcores: 2}\napps:\n  - {am: {<<: *base, vcores: 3}}\n  - *base\n")
	for want, v := range map[string]Value{
		"soon 1:8": d.Get("until"),
		"1g 2:22":  d.Get("apps", 0, "am", "memory"),
		"3 4:30":   d.Get("apps", 0, "am", "vcores"),
		"2 2:34":   d.Get("apps", 1, "vcores"),
		" 0:0":     d.Get("apps", 2, "am"),
	} {
		if got := fmt.Sprintf("%s %d:%d", v.Text(), v.At().Line, v.At().Column); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestATextThatCannotBeWalkedHasAFaultAndNoValues(t *testing.T) {
	for text, want := range map[string]string{"": "empty", "qdata: [": "broken YAML", "qdata: &a [*a]": "contains it"} {
		d := Read(text)
		if d.Fault() == nil || !strings.Contains(d.Fault().Message, want) {
			t.Errorf("%q has the fault %v, want %q", text, d.Fault(), want)
		}
		if d.Source() != "" || d.Get("qdata").Exists() || d.Queues() != nil || d.Width() != 0 {
			t.Errorf("%q has values", text)
		}
	}
}

func TestEverySourceGivesItsQueueTree(t *testing.T) {
	for text, want := range map[string][]string{
		matrixText:   {"root [1 2] 4:3", "root.queueA [] 4:7", "root.queueB [] 4:10"},
		mockText:     {"root [1 3] 3:5", "root.a [2] 4:5", "root.a.a1 [] 5:5", "root.b [] 6:5"},
		capacityText: {"root [1 2] 0:0", "root.a [3] 5:70", "root.b [] 5:70", "root.a.a1 [] 6:72"},
		fairText:     {"root [1 3] 0:0", "root.a [2] 4:5", "root.a.a1 [] 6:7", "root.b [] 8:5"},
	} {
		var got []string
		for _, q := range Read(text).Queues() {
			got = append(got, fmt.Sprintf("%s %v %d:%d", q.Path, q.Children, q.At.Line, q.At.Column))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", Read(text).Source(), diff)
		}
	}
}

func TestASettingSaysWhereItComesFrom(t *testing.T) {
	for name, tc := range map[string]struct {
		text     string
		property *setting.Property
		owner    string
		value    string
		origin   report.Origin
		from     string
		line     int
	}{
		"set in the file":         {capacityText, setting.DisablePreemption, "root.a", "true", report.Written, "", 7},
		"conf overrides the file": {capacityText, setting.QueuePriority, "root.b", "2", report.Written, "", 2},
		"from the parent":         {capacityText, setting.DisablePreemption, "root.a.a1", "true", report.Inherited, "root.a", 7},
		"not from a sibling":      {capacityText, setting.DisablePreemption, "root.b", "false", report.Default, "", 0},
		"from a general key":      {capacityText, setting.QueueMaximumAMPercent, "root.b", "0.3", report.Inherited, setting.MaximumAMPercent.Key, 8},
		"a refused value":         {fairText, setting.FairWeight, "root.b", "heavy", report.Written, "", 8},
		"from the file's default": {fairText, setting.FairMaxAMShare, "root.b", "0.2", report.Inherited, "queueMaxAMShareDefault", 3},
		"from a Fair parent":      {fairText, setting.FairShareTimeout, "root.a.a1", "30", report.Inherited, "root.a", 5},
		"a user's":                {fairText, setting.FairUserMaxRunningApps, "ann", "2", report.Written, "", 9},
		"a matrix has a monitor":  {matrixText, setting.MonitorEnabled, "", "true", report.Default, "", 0},
	} {
		got := Read(tc.text).Setting(tc.property, tc.owner)
		if got.Value != tc.value || got.Origin != tc.origin || got.From != tc.from || got.At.Line != tc.line {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAFaultyCellCanBeFoundAndShown(t *testing.T) {
	d := Read(matrixText)
	_, fault := d.Columns()
	if fault == nil {
		t.Fatal("ten was taken for a number")
	}
	row, column, found := d.CellAt(fault.Position)
	if !found || row != UsedRow || d.CellText(row, column) != "ten" {
		t.Errorf("%v is in row %v, column %d", fault, row, column)
	}
}

func TestASettingMovesWithItsColumn(t *testing.T) {
	text, err := Read(matrixText).RemoveColumn(1)
	if err != nil {
		t.Fatal(err)
	}
	if got := Read(text).Setting(setting.QueuePriority, "root.queueA").Value; got != "3" {
		t.Errorf("the queue that was queueB has the priority %q in\n%s", got, text)
	}
}

func TestSettingAndRemovingAKeyGivesTheTextBack(t *testing.T) {
	for _, text := range []string{matrixText, mockText, capacityText, fairText, `{"qdata": "1"}`} {
		for _, path := range [][]any{{"until"}, {"conf", "a.b"}, {"patches", "YARN-3849"}} {
			changed, err := Read(text).Set("1", path...)
			if err != nil || Read(changed).Get(path...).Text() != "1" {
				t.Fatalf("setting %v gave %q, %v", path, changed, err)
			}
			if back, err := Read(changed).Remove(path...); err != nil || back != text {
				t.Errorf("removing %v gave %q, %v; want %q", path, back, err, text)
			}
		}
	}
}

func TestFactsIgnoreLayout(t *testing.T) {
	block := Read("title: a\nconf:\n  k.k: 0.50 # half\napps:\n  - name: etl\n    priority: 1\n").Facts("title")
	flow := Read("{title: b, conf: {k.k: 0.5}, apps: [{priority: 1, name: etl}]}").Facts("title")
	if diff := cmp.Diff(block, flow); diff != "" || block["apps.etl.priority"] == "" {
		t.Errorf("got %q\n%s", block, diff)
	}
}

func TestMatchQueues(t *testing.T) {
	paths := []string{"root", "root.prod", "root.prod.etl", "root.dev.etl", "root.dev.root"}
	for name, want := range map[string][]string{
		"root":     {"root"},
		"prod":     {"root.prod"},
		"prod.etl": {"root.prod.etl"},
		"etl":      {"root.prod.etl", "root.dev.etl"},
		"tl":       nil,
	} {
		if got := MatchQueues(paths, name); !slices.Equal(got, want) {
			t.Errorf("%s matches %v, want %v", name, got, want)
		}
	}
}

func ExampleDocument() {
	document := Read("until: 90s # long enough\nallocations: <allocations/>\n")
	until := document.Get("until")
	fmt.Println(until.Text(), "on line", until.At().Line)

	text, _ := document.Set("5m", "until")
	fmt.Print(text)
	// Output:
	// 90s on line 1
	// until: 5m # long enough
	// allocations: <allocations/>
}

// The forms draw whatever is typed, so no text may make a document panic.
func FuzzDocument(f *testing.F) {
	for _, text := range []string{matrixText, mockText, capacityText, fairText, `{"qdata": "\/"}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d := Read(text)
		queues := d.Queues()
		for i, q := range queues {
			if q.Parent >= i {
				t.Errorf("%s comes before its parent", q.Path)
			}
			d.Setting(setting.DisablePreemption, q.Path)
			d.Setting(setting.FairShareTimeout, q.Path)
			d.CellAt(q.At)
		}
		d.Facts()
		d.QueueLines(func(string, int) {})
		_, _ = d.Columns()
		_, _ = d.RemoveColumn(1)
		_, _ = d.SetProperty(setting.CapacityPrefix+"root.queues", "a")
		_, _ = d.SetQueueElement("root", "weight", "2")
	})
}

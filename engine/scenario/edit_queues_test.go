package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// capacityTree writes a scenario from lines of "key=value", whose keys lack the Capacity Scheduler's prefix.
func capacityTree(rest string, properties ...string) string {
	text := "capacityScheduler: |\n  <configuration>\n"
	for _, property := range properties {
		key, value, _ := strings.Cut(property, "=")
		text += "    <property><name>" + setting.CapacityPrefix + key + "</name><value>" + value + "</value></property>\n"
	}
	return text + "  </configuration>\n" + rest
}

func fairTree(rest string, lines ...string) string {
	return "allocations: |\n  <allocations>\n    " + strings.Join(lines, "\n    ") + "\n  </allocations>\n" + rest
}

func TestEditsOfTheTree(t *testing.T) {
	type edit = func(*Document) (string, error)
	add := func(parent, name string) edit {
		return func(d *Document) (string, error) { return d.AddQueue(parent, name) }
	}
	move := func(path, to string) edit { return func(d *Document) (string, error) { return d.MoveQueue(path, to) } }
	remove := func(path string) edit { return func(d *Document) (string, error) { return d.RemoveQueue(path) } }
	share := func(path, value string) edit {
		return func(d *Document) (string, error) { return d.SetCapacity(path, value) }
	}
	three := capacityTree("", "root.queues=a, b, c", "root.a.capacity=50", "root.b.capacity=30", "root.c.capacity=20")
	for name, tc := range map[string]struct {
		text string
		edit edit
		want string
	}{
		"siblings make up for a share in proportion": {
			three, share("root.a", "70"),
			capacityTree("", "root.queues=a, b, c", "root.a.capacity=70", "root.b.capacity=18", "root.c.capacity=12"),
		},
		"no sibling is rounded down to nothing": {
			three, share("root.a", "99"),
			capacityTree("", "root.queues=a, b, c", "root.a.capacity=99", "root.b.capacity=0.6", "root.c.capacity=0.4"),
		},
		"a value that Hadoop refuses leaves them alone": {three, share("root.a", "170"), strings.Replace(three, "50", "170", 1)},
		"a new queue gets an equal part": {
			three, add("root", "d"),
			capacityTree("", "root.queues=a, b, c, d", "root.a.capacity=38", "root.b.capacity=22", "root.c.capacity=15", "root.d.capacity=25"),
		},
		"or a weight among weights": {
			capacityTree("", "root.queues=a", "root.a.capacity=3w"), add("root", "b"),
			capacityTree("", "root.queues=a,b", "root.a.capacity=3w", "root.b.capacity=1w"),
		},
		"a first child takes over the leaf's apps and limits": {
			capacityTree("apps: [{queue: a}]\n", "root.queues=a", "root.a.capacity=100", "root.a.user-limit-factor=2"), add("root.a", "x"),
			capacityTree("apps: [{queue: x}]\n",
				"root.queues=a", "root.a.capacity=100", "root.a.x.user-limit-factor=2", "root.a.queues=x", "root.a.x.capacity=100"),
		},
		"a removed queue leaves its shares of every partition": {
			capacityTree("", "root.queues=a,ab", "root.a.capacity=60", "root.ab.capacity=40", "root.a.acl_submit_applications=ann",
				"root.a.accessible-node-labels.gpu.capacity=10", "root.ab.accessible-node-labels.gpu.capacity=90"),
			remove("root.a"),
			capacityTree("", "root.queues=ab", "root.ab.capacity=100", "root.ab.accessible-node-labels.gpu.capacity=100"),
		},
		"all that names a queue follows its new name": {
			capacityTree("conf:\n  yarn.scheduler.capacity.root.a.priority: 1 # why\napps: [{queue: a}, {queue: root.a}, {queue: ab}]\n"+
				"expect: [{queues: {root.a@gpu: {}}}]\n", "root.queues=a,ab", "root.a.capacity=60", "root.ab.capacity=40", "queue-mappings=u:a:a, g:x:ab"),
			move("root.a", "root.007"),
			capacityTree("conf:\n  yarn.scheduler.capacity.root.007.priority: 1 # why\napps: [{queue: 007}, {queue: root.007}, {queue: ab}]\n"+
				"expect: [{queues: {root.007@gpu: {}}}]\n", "root.queues=007,ab", "root.007.capacity=60", "root.ab.capacity=40", "queue-mappings=u:a:007, g:x:ab"),
		},
		"a short name that has become ambiguous is spelt out": {
			capacityTree("apps: [{queue: a}, {queue: x}]\n", "root.queues=a,b", "root.b.queues=x"), move("root.b.x", "root.b.a"),
			capacityTree("apps: [{queue: root.a}, {queue: b.a}]\n", "root.queues=a,b", "root.b.queues=a"),
		},
		"a move balances both parents": {
			three, move("root.c", "root.a.c"),
			capacityTree("", "root.queues=a, b", "root.a.capacity=63", "root.b.capacity=37", "root.a.c.capacity=100", "root.a.queues=c"),
		},
		"a Fair leaf becomes a parent": {
			fairTree("apps: [{queue: a}]\n", `<queue name="a">`, `  <maxAMShare>0.2</maxAMShare>`, `</queue>`), add("root.a", "x"),
			fairTree("apps: [{queue: a.x}]\n", `<queue name="a">`, `  <queue name="x"><maxAMShare>0.2</maxAMShare></queue>`, `</queue>`),
		},
		"and a leaf again": {
			fairTree("apps: [{queue: a.x}]\n", `<queue name="a">`, `  <queue name="x"/>`, `</queue>`), remove("root.a.x"),
			fairTree("apps: [{queue: a}]\n", `<queue name="a"/>`),
		},
		"a Fair queue is renamed in each declaration and rule": {
			fairTree("", `<pool type="name='x'" name='a'/>`, `<queue name="a"/>`, `<queuePlacementPolicy><rule name="default" queue="a"/></queuePlacementPolicy>`),
			move("root.a", "root.b"),
			fairTree("", `<pool type="name='x'" name='b'/>`, `<queue name="b"/>`, `<queuePlacementPolicy><rule name="default" queue="b"/></queuePlacementPolicy>`),
		},
		"a Fair queue moves with its comment": {
			fairTree("", `<queue name="a"/>`, `<!-- Nightly. -->`, `<queue name="b">`, `  <weight>2</weight>`, `</queue>`), move("root.b", "root.a.b"),
			fairTree("", `<queue name="a">`, `  <!-- Nightly. -->`, `  <queue name="b">`, `    <weight>2</weight>`, `  </queue>`, `</queue>`),
		},
		"a removed element leaves its comment": {
			fairTree("", `<queue name="a">`, `  <weight>2</weight> <!-- why -->`, `</queue>`),
			func(d *Document) (string, error) { return d.RemoveQueueElement("root.a", "weight") },
			fairTree("", `<queue name="a">`, `  <!-- why -->`, `</queue>`),
		},
		"a property goes from every place": {
			capacityTree("conf: {yarn.scheduler.capacity.x: 3}\n", "x=1", "y=1", "x=2"),
			func(d *Document) (string, error) { return d.RemoveProperty(setting.CapacityPrefix + "x") },
			capacityTree("", "y=1"),
		},
	} {
		got, err := tc.edit(Read(tc.text))
		if diff := cmp.Diff(tc.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	for want, refused := range map[string]edit{
		"already a queue root.b": move("root.a", "root.b"),
		"inside itself":          move("root.a", "root.a.a"),
		"letters, digits":        add("root", "x,y"),
		"only the top queue":     add("root.a", "Root"),
		`no queue "root.z"`:      remove("root.z"),
		"the root stays":         remove("root"),
	} {
		if _, err := refused(Read(three)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSharesAddUpExactly(t *testing.T) {
	for _, tc := range []struct {
		total       float64
		parts, want []float64
	}{
		{100, []float64{0, 0, 0}, []float64{33, 34, 33}},
		{66.5, []float64{10, 0, 30}, []float64{16.6, 0, 49.9}},
		{0, []float64{10, 30}, []float64{0, 0}},
		{66.67, []float64{33.33, 33.34}, []float64{33.33, 33.34}},
	} {
		if got := apportion(tc.total, tc.parts); !slices.Equal(got, tc.want) {
			t.Errorf("apportion(%v, %v) = %v, want %v", tc.total, tc.parts, got, tc.want)
		}
	}
}

func TestNoQueueAllowsThePreemptionThatAnAncestorForbids(t *testing.T) {
	d := Read(fairTree("", `<queue name="a"><allowPreemptionFrom>false</allowPreemptionFrom>`,
		`<queue name="b"><allowPreemptionFrom>true</allowPreemptionFrom></queue></queue>`))
	if s := d.Setting(setting.FairAllowPreemptionFrom, "root.a.b"); s.Value != "false" || s.Origin != report.Inherited || s.From != "root.a" {
		t.Errorf("got %+v", s)
	}
}

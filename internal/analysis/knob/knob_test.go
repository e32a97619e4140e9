package knob

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/setting"
)

const (
	fairText   = "allocations: <allocations><queue name=\"etl\"/></allocations>\n"
	nestedText = `allocations: <allocations><queue name="root"><queue name="prod"><queue name="etl"/><queue name="bi"/></queue>` +
		`<queue name="test"><queue name="bi"/></queue></queue></allocations>` + "\napps: [{user: alice}]\n"
	matrixText = "qdata: |\n  100 40 60\n  100 100 100\n  0 0 0\n  0 0 0\n  0 0 0\n  0 0 0\n  -1 1 1\n  2 0 0\n"
	deepMatrix = "qdata: |\n  100 100 100\n  100 100 100\n  0 0 0\n  0 0 0\n  0 0 0\n  0 0 0\n  -1 -1 1\n  1 1 0\n"
	deepMock   = "mock:\n  queues: |\n    root(=[1 1 0 0]);\n    -a(=[1 1 0 0]);\n    --a1(=[1 1 0 0]);\n    -b(=[0 1 0 0]);\n    --b1(=[0 1 0 0])\n"
	deepFile   = "conf: {yarn.scheduler.capacity.root.test.queues: 'bi,prod'}\ncapacityScheduler: <configuration>" +
		"<property><name>yarn.scheduler.capacity.root.queues</name><value>prod, test</value></property>" +
		"<property><name>yarn.scheduler.capacity.root.prod.queues</name><value>etl,bi</value></property></configuration>\n"
)

func capacityText(a, b, c string) string {
	text := "conf:\n"
	for _, pair := range [][2]string{{"queues", "a, b, c"}, {"a.capacity", a}, {"b.capacity", b}, {"c.capacity", c}} {
		text += "  yarn.scheduler.capacity.root." + pair[0] + ": " + pair[1] + "\n"
	}
	return text + "capacityScheduler: <configuration/>\n"
}

func TestParse(t *testing.T) {
	for _, tc := range []struct {
		text, name string
		want       Knob
	}{
		{matrixText, "observe_only", Knob{Key: setting.PreemptionPrefix + "observe_only"}},
		{matrixText, "queueB.disable_preemption", Knob{Key: setting.CapacityPrefix + "root.queueB.disable_preemption"}},
		{matrixText, "root.queueA.maxCap", Knob{Key: "maxCap", Queue: "root.queueA"}},
		{matrixText, "YARN-3885", Knob{Key: "YARN-3885"}},
		{matrixText, "yarn.any.thing", Knob{Key: "yarn.any.thing"}},
		{deepMatrix, "queueB.disable_preemption", Knob{Key: setting.CapacityPrefix + "root.queueA.queueB.disable_preemption"}},
		{deepMock, "b1.disable_preemption", Knob{Key: setting.CapacityPrefix + "root.b.b1.disable_preemption"}},
		{deepFile, "etl.capacity", Knob{Key: setting.CapacityPrefix + "root.prod.etl.capacity"}},
		{deepFile, "etl.accessible-node-labels.gpu.capacity", Knob{Key: setting.CapacityPrefix + "root.prod.etl.accessible-node-labels.gpu.capacity"}},
		{deepFile, "prod.capacity", Knob{Key: setting.CapacityPrefix + "root.prod.capacity"}},
		{deepFile, "test.bi.capacity", Knob{Key: setting.CapacityPrefix + "root.test.bi.capacity"}},
		{deepFile, "root.etl.capacity", Knob{Key: setting.CapacityPrefix + "root.etl.capacity"}},
		{fairText, "etl.maxAMShare", Knob{Key: "maxAMShare", Queue: "root.etl"}},
		{fairText, "user.al.ice.maxRunningApps", Knob{Key: "maxRunningApps", User: "al.ice"}},
		{fairText, "clusterMaxAMShare", Knob{Key: "clusterMaxAMShare"}},
		{fairText, "until", Until},
		{nestedText, "etl.weight", Knob{Key: "weight", Queue: "root.prod.etl"}},
		{nestedText, "test.bi.weight", Knob{Key: "weight", Queue: "root.test.bi"}},
		{nestedText, "alice.weight", Knob{Key: "weight", Queue: "root.alice"}},
		{nestedText, "root.maxRunningApps", Knob{Key: "maxRunningApps", Queue: "root"}},
	} {
		got, err := Parse(tc.text, tc.name)
		if err != nil || got != tc.want {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", tc.name, got, err, tc.want)
		}
		if again, _ := Parse(tc.text, got.Name()); again != got {
			t.Errorf("the name %q reads back as %+v", got.Name(), again)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for name, want := range map[string]string{
		"root.etl.maxAmShar":   "did you mean root.etl.maxAMShare?",
		"root.etll.maxAMShare": "no queue root.etll",
		"a.weight":             "no queue root.a",
		"root.etl.weight":      "no queue root.etl; it has root.prod.etl",
		"bi.weight":            "it has root.prod.bi and root.test.bi",
		"maxAMShare":           "belongs to a queue",
		"observe_only":         "for a scenario with allocations",
	} {
		if _, err := Parse(nestedText, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): got %v, want %q", name, err, want)
		}
	}
}

func TestParseRefusesAShortNameThatQueuesShare(t *testing.T) {
	if _, err := Parse(deepFile, "bi.capacity"); err == nil || !strings.Contains(err.Error(), "it has root.prod.bi and root.test.bi") {
		t.Errorf("got %v", err)
	}
}

func TestTurnKeepsTheSumOfGuarantees(t *testing.T) {
	capacity := Knob{Key: setting.CapacityPrefix + "root.a.capacity"}
	for name, tc := range map[string]struct {
		text        string
		knob        Knob
		value, want string
	}{
		"the largest sibling gives": {capacityText("20", "30.5", "49.5"), capacity, "25.2", capacityText("25.2", "30.5", "44.3")},
		"then the next":             {capacityText("20", "30", "50"), capacity, "90", capacityText("90", "10", "0")},
		"the largest sibling takes": {capacityText("20", "30", "50"), capacity, "5", capacityText("5", "30", "65")},
		"weights need no balance":   {capacityText("1w", "2w", "3w"), capacity, "4w", capacityText("4w", "2w", "3w")},
		"a matrix":                  {matrixText, Knob{Key: "abs", Queue: "root.queueA"}, "55", strings.Replace(matrixText, "40 60", "55 45", 1)},
	} {
		if got, _, err := tc.knob.Turn(tc.text, tc.value); err != nil || got != tc.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, tc.want)
		}
	}
}

func TestTurnNeverResizesAMatrixsCluster(t *testing.T) {
	for _, k := range []Knob{{Key: "abs", Queue: "root.queueA"}, {Key: "abs", Queue: "root"}} {
		if _, _, err := k.Turn(matrixText, "101"); !errors.Is(err, ErrUnbalanced) {
			t.Errorf("%s: got %v", k.Name(), err)
		}
	}
}

func TestDialStops(t *testing.T) {
	percent, maximum := Knob{Key: setting.MaximumAMPercent.Key}, Knob{Key: "maxResources", Queue: "root.a"}
	for _, tc := range []struct {
		from     Position
		down, up string
	}{
		{Position{percent, "0.29"}, "0.28", "0.3"},
		{Position{percent, "0.125"}, "0.12", "0.13"},
		{Position{percent, "0.01"}, "0", "0.02"},
		{Position{percent, "1"}, "0.99", ""},
		{Position{percent, "-1"}, "1", ""},
		{Position{maximum, "4096 mb, 6 vcores"}, "3072 mb, 5 vcores", "5120 mb, 8 vcores"},
		{Position{maximum, "100%"}, "99%", ""},
	} {
		d, _ := tc.from.Dial()
		for direction, want := range map[int]string{-1: tc.down, 1: tc.up} {
			got := ""
			if d.Stops(direction) > 0 {
				got = d.Value(d.Stop(direction, 1))
			}
			if got != want {
				t.Errorf("one stop %+d from %s: got %q, want %q", direction, tc.from.Value, got, want)
			}
		}
	}
}

func TestSpan(t *testing.T) {
	wait := Position{Knob{Key: setting.PreemptionPrefix + "max_wait_before_kill"}, "15000"}
	percent := Position{Knob{Key: setting.MaximumAMPercent.Key}, "0.1"}
	for _, tc := range []struct {
		position Position
		from, to string
		want     []string
	}{
		{percent, "", "", []string{"0", "0.33", "0.67", "1"}},
		{percent, "0.1", "0.103", []string{"0.1", "0.101", "0.102", "0.103"}},
		{Position{Knob{Key: "pending", Queue: "root.queueA"}, ""}, "0", "60", []string{"0", "20", "40", "60"}},
		{wait, "30s", "0", []string{"30000", "20000", "10000", "0"}},
		{Position{Knob{Key: "YARN-3885"}, "true"}, "", "", []string{"false", "true"}},
	} {
		got, err := tc.position.Span(tc.from, tc.to, 4)
		if diff := cmp.Diff(tc.want, got); err != nil || diff != "" {
			t.Errorf("%s from %q to %q: %v\n%s", tc.position.Name(), tc.from, tc.to, err, diff)
		}
	}
	for _, bad := range []string{"lots", "NaN", "1e400", "Inf"} {
		if _, err := percent.Span(bad, "", 4); err == nil {
			t.Errorf("a range from %s was accepted", bad)
		}
	}
}

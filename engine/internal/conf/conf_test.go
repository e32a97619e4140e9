package conf

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func written(p *setting.Property, value string, args ...string) []scenario.Property {
	return []scenario.Property{{Key: p.Name(args...), Value: value, ValueAt: report.Position{Line: 7, Column: 3}}}
}

func TestNumbersAreReadAsJavaReadsThem(t *testing.T) {
	for text, want := range map[string]float32{"0.5": 0.5, ".25f": 0.25, "1D": 1, "2e-1": 0.2} {
		problems := &problem.List{}
		c := New(&scenario.Scenario{Conf: written(setting.MaximumAMPercent, " "+text+"\n")}, problems)
		if got := c.Get(setting.MaximumAMPercent).Float32(); got != want || problems.Err() != nil {
			t.Errorf("%q gives %v, %v; want %v", text, got, problems.Err(), want)
		}
	}
	c := New(&scenario.Scenario{Conf: written(setting.MinimumAllocationMB, "0x200")}, &problem.List{})
	if got := c.Get(setting.MinimumAllocationMB).Int(); got != 512 {
		t.Errorf("0x200 gives %d", got)
	}
}

func TestABadNumberIsRefusedAtItsPlace(t *testing.T) {
	for _, text := range []string{"10%", "NaN", "Infinity", "1e300", "1_0", "0,5"} {
		problems := &problem.List{}
		c := New(&scenario.Scenario{Conf: written(setting.MaximumAMPercent, text)}, problems)
		got := c.Get(setting.MaximumAMPercent).Float32()
		if refusals := problems.Refusals(); got != 0.1 || len(refusals) != 1 || refusals[0].Line != 7 {
			t.Errorf("%q gives %v and %v", text, got, refusals)
		}
	}
}

func TestAnInheritedValueNamesItsSource(t *testing.T) {
	own := setting.QueueMaximumAMPercent
	c := New(&scenario.Scenario{Conf: written(own, "0.3", "root.a")}, &problem.List{})
	got := *c.Get(own, "root.a.b.c").Or(c.Get(own, "root.a.b").Or(c.Get(own, "root.a"))).Setting
	want := report.Setting{
		Key: own.Name("root.a.b.c"), Queue: "root.a.b.c", Value: "0.3", Origin: report.Inherited, From: "root.a",
		At: report.Position{Line: 7, Column: 3},
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestConfOutlastsAReplacedFile(t *testing.T) {
	s := &scenario.Scenario{Conf: written(setting.MaximumAMPercent, "0.5"), TestDefaults: true}
	s.Queues.Properties = written(setting.MinimumAllocationMB, "256")
	c := New(s, &problem.List{}).After(&scenario.Event{Queues: &scenario.QueueFile{Properties: written(setting.MaximumAMPercent, "0.9")}})
	if share, minimum := c.Get(setting.MaximumAMPercent).Value, c.Get(setting.MinimumAllocationMB).Value; share != "0.5" || minimum != "1" {
		t.Errorf("AM share %s, minimum %s; want the conf's 0.5 and the tests' 1", share, minimum)
	}
}

func TestAReleaseSuppliesWhatTheScenarioLeavesUnset(t *testing.T) {
	older := &setting.Patch{Name: "YARN-1", Since: setting.Hadoop336}
	newer := &setting.Patch{Name: "YARN-2", Since: setting.Hadoop342}
	switched := &setting.Patch{Name: "YARN-3", Since: setting.Hadoop350}
	changed := &setting.Property{Key: "changed", Default: "new", ChangedBy: newer, OtherDefault: "old"}
	known := &setting.Property{Key: "known", AddedBy: older}
	unknown := &setting.Property{Key: "unknown", Default: "unset", AddedBy: newer}
	c := New(&scenario.Scenario{
		Hadoop:  setting.Hadoop336,
		Conf:    append(written(known, "set"), written(unknown, "set")...),
		Patches: []scenario.Patch{{Name: switched.Name, On: true}},
	}, &problem.List{})
	for name, tc := range map[string]struct {
		got  Value
		want string
	}{
		"the release's default":       {c.Get(changed), "old"},
		"a property that it knows":    {c.Get(known), "set"},
		"a property that came later":  {c.Get(unknown), "unset"},
		"a patch that it has":         {c.Patch(older), "true"},
		"a patch that it lacks":       {c.Patch(newer), "false"},
		"a patch that is switched on": {c.Patch(switched), "true"},
	} {
		if tc.got.Value != tc.want {
			t.Errorf("%s is %s, want %s", name, tc.got.Value, tc.want)
		}
	}
}

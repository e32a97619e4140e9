package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
)

// queueB holds the whole cluster, and queueA wants 10 of its 50 back.
const borrowed = "yarnlab: 1\ndefaults: tests\nuntil: 45s\nqdata: |\n  100 50 50\n  100 100 100\n  100 0 100\n  10 10 0\n  0 0 0\n  2 1 1\n  -1 1 1\n  2 0 0\n"

var wait = knob.Knob{Key: setting.PreemptionPrefix + "max_wait_before_kill"}

func runWith(t *testing.T, k knob.Knob, value string) *report.Report {
	t.Helper()
	text, err := k.Set(borrowed, value)
	if err != nil {
		t.Fatal(err)
	}
	r, err := engine.Run(t.Context(), parse(t, text), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func rows(all []Difference) (lines []string) {
	for _, d := range all {
		before, after, change := d.Words()
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s: %s, %s %s", d.Of, d.Label, before, after, change)))
	}
	return lines
}

func TestDiff(t *testing.T) {
	quick := runWith(t, wait, "6000")
	c := Diff(quick, runWith(t, wait, "15000")).At(9000)
	if c.DivergesAtMs != 6000 || !slices.Contains(rows(c.Outcomes), "Time to reach the guarantee: 9 s, 18 s +9 s") ||
		!slices.Contains(rows(c.Figures), "appA containers: 10, 0 −10") {
		t.Errorf("first at %d ms: %q, %q", c.DivergesAtMs, rows(c.Outcomes), rows(c.Figures))
	}
	observed := runWith(t, knob.Knob{Key: setting.PreemptionPrefix + "observe_only"}, "true")
	if got, want := Diff(observed, quick).Text, "Against the baseline, appB has 10 containers killed; appA gains 10 containers."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRunsOfOtherStepsCompareByTime(t *testing.T) {
	interval := knob.Knob{Key: setting.PreemptionPrefix + "monitoring_interval"}
	if c := Diff(runWith(t, interval, "3000"), runWith(t, interval, "5000")); c.DivergesAtMs != 10_000 {
		t.Errorf("the first difference is at %d ms, not at the earlier kill", c.DivergesAtMs)
	}
}

func TestARunDoesNotDifferFromItself(t *testing.T) {
	if c := Diff(runWith(t, wait, "6000"), runWith(t, wait, "6000")).At(9000); c.DivergesAtMs != Never || len(c.Outcomes)+len(c.Figures) > 0 {
		t.Errorf("got %+v", c)
	}
}

func TestSweep(t *testing.T) {
	plan := Plan{Text: borrowed, Knob: wait, Values: []string{"3000", "30000", "60000", "soon"}, Workers: 3}
	sweep, err := plan.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range sweep.Points {
		got = append(got, fmt.Sprint(p.Outcomes["killed"], p.Outcomes["guaranteeMs"], p.Refused != ""))
	}
	if diff := cmp.Diff([]string{"10 6000 false", "10 33000 false", "0 -1 false", "0 0 true"}, got); diff != "" {
		t.Error(diff)
	}
	plan.Values = make([]string, MaxPoints+1)
	if _, err := plan.Run(t.Context()); err == nil {
		t.Error("a sweep past the limit was accepted")
	}
}

func TestLines(t *testing.T) {
	removed, added := Lines("a: 1\r\n# old\r\nb: 2\r\nc: 3\r\n", "a: 1\n\n  b: 2\nc: 4\nd: 5\n")
	if diff := cmp.Diff([][]Line{{{4, "c: 3"}}, {{4, "c: 4"}, {5, "d: 5"}}}, [][]Line{removed, added}); diff != "" {
		t.Error(diff)
	}
	long := strings.Repeat("é", 300)
	if removed, _ := Lines(long+"1", long+"2"); removed[0].Text != "…"+strings.Repeat("é", 50)+"1" {
		t.Errorf("got %q", removed[0].Text)
	}
}

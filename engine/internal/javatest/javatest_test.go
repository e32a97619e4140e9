package javatest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine/setting"
)

const twoQueues = `int[][] qData = {{9,4,5},{9,9,9},{9,9,0},{5,0,5},{0,0,0},{2,1,1},{-1,1,1},{2,0,0}};`

// summary lists what the tests of a text set and expect, one line each.
func summary(t *testing.T, text string) (lines []string) {
	t.Helper()
	tests, err := Read(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		line := test.Name + ":"
		for _, s := range test.Conf {
			line += " " + s.Name[strings.LastIndex(s.Name, ".")+1:] + "=" + s.Value
		}
		for _, e := range test.Expect {
			line += fmt.Sprintf(" %d.%s=%d..%d", e.App, e.Field, e.Min, e.Max)
		}
		lines = append(lines, line+strings.Repeat(" note", len(test.Notes)))
	}
	return lines
}

func verified(mode, app string) string {
	return "verify(mDisp" + mode + ").handle(argThat(new IsPreemptionRequestFor(" + app + ")));"
}

func TestStatements(t *testing.T) {
	const round = "policy = buildPolicy(qData); policy.editSchedule();"
	for name, tc := range map[string]struct {
		body string
		want []string
	}{
		"constants and arithmetic": {
			`final long wait = 60 * 1000L; conf.setLong(WAIT_TIME_BEFORE_KILL, wait / 7);
			conf.set(CapacitySchedulerConfiguration.PREFIX + ROOT + ".a.ordering-policy", "fair"); conf.setFloat(UNKNOWN, 1f);`,
			[]string{"test: max_wait_before_kill=8571 ordering-policy=fair note"},
		},
		"modes and events": {
			round + verified("", "appA") + verified(", atMost(3)", "appB") + verified(", times(2)", "appA, KILL_CONTAINER"),
			[]string{"test: 0.marked=1..1 1.marked=-1..3 0.killed=2..2"},
		},
		"appF is appE": {round + verified(", never()", "appF"), []string{"test: 4.marked=0..0 note"}},
		"setup starts afresh": {
			`conf.setPreemptionDisabled("root.queueA", true);` + round + verified(", never()", "appA") + "setup();" + round + verified(", times(5)", "appA"),
			[]string{"test: disable_preemption=true 0.marked=0..0", "test#2: 0.marked=5..5"},
		},
		"without setup the apps count on": {round + round + verified(", times(5)", "appC"), []string{"test:", "test#2: 0.marked=5..5"}},
		"a later round is left out":       {round + "policy.editSchedule();" + verified(", times(5)", "appA"), []string{"test: note"}},
		"a loop is left out":              {round + "for (int i = 0; i < 2; i++) {" + verified("", "appA") + "}", []string{"test: note"}},
	} {
		if diff := cmp.Diff(tc.want, summary(t, "@Test public void test() {"+twoQueues+tc.body+"}")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAClassGivesItsSetupAndFields(t *testing.T) {
	got := summary(t, "class T { static final "+strings.Replace(twoQueues, "qData", "Q", 1)+`
		@Before public void setup() { super.setup(); conf.setBoolean(INTRAQUEUE_PREEMPTION_ENABLED, true); mocks.prepare(); }
		@Test public void testOne() { buildPolicy(Q).editSchedule(); }
		@Test public void testOther() { sort(containers); } }`)
	if diff := cmp.Diff([]string{"testOne: enabled=true"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestStringCellsHaveNoVcoresUnlessGiven(t *testing.T) {
	tests, err := Read(`int[][] qData = {{9, 9}, {1, 1}, {1, 0}};
		String[][] resData = {{"9:9", "9:9"}, {"4", "4"}, {"0", "0"}, {"0", "0"}, {"-1", "1:2"}};
		buildPolicy(qData, resData, true);`)
	if err != nil {
		t.Fatal(err)
	}
	var leaf []string
	for _, row := range tests[0].Matrix {
		leaf = append(leaf, row[1].Text)
	}
	if got := strings.Join(leaf, " "); got != "9:9 9 4:0 0 0 1 1:2 0" || tests[0].Conf[0].Value != setting.DominantCalculator {
		t.Errorf("the leaf's column is %s, with %v", got, tests[0].Conf)
	}
}

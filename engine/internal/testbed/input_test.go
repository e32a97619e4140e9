package testbed_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// A mock whose strings are on lines 4 to 7, each from column 11.
func mockOf(changes ...string) string {
	return withTestDefaults(strings.NewReplacer(changes...).Replace(`mock:
		  labels: =100,true
		  nodes:  n1= res=100
		  queues: root(=[100 100 100 50]);-a(=[50 100 100 0]);-b(=[50 100 0 50])
		  apps:   a(1,1,n1,,100,false);`))
}

func TestFaultsInAMockHaveTheirPlace(t *testing.T) {
	for _, tc := range []struct{ old, typed, want string }{
		{"=100,true", "=100", `4:15: expected "," and then whether the label is exclusive, found the end of labels`},
		{"=100,true", "=100,yes", `4:16: whether the label is exclusive must be true or false, not "yes"`},
		{"n1= res", "n1=gpu res", `5:14: the label "gpu" is not in labels`},
		{"res=100", "res=100;n1=", `5:23: the node "n1" is listed twice`},
		{"root(", "top(", "6:11: the first queue must be root"},
		{"-a(", "--a(", `6:35: "a" has 2 dashes, but the queue before it has only 0`},
		{"-b(", "-a(", `6:55: the queue "root.a" is listed twice`},
		{"[50 100 0 50]", "[50 100 -1 50]", `6:67: the used amount must be a whole number from 0 to 2147483647, not "-1"`},
		{"[50 100 0 50]", "[50 100 0]", `6:68: expected the pending amount, found "]"`},
		{"100 0 50])", "100 0 50]){weight=2}", `6:74: a queue's braces take priority and disable_preemption, not "weight"`},
		{"a(1,", "z(1,", `7:11: the queue "z" is not in queues`},
		{"a(1,", "root(1,", `7:11: "root" is a parent queue`},
		{",n1,", ",n9,", `7:17: the host "n9" is not in nodes`},
		{"false);", "false) 0;", "7:32: the user limit percent must be a whole number from 1 to 100"},
		{"(1,1,n1,,100", "(1,2000000000,n1,,2000000000", "7:11: 2000000000 containers of 2000000000 are more than one group may hold"},
	} {
		if _, err := run(t, mockOf(tc.old, tc.typed)); err == nil || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("with %s: got %v, want %s", tc.typed, err, tc.want)
		}
	}
}

func TestAMockAsPeopleTypeIt(t *testing.T) {
	for name, changes := range map[string][]string{
		"as Hadoop has it":      {"a(1,1,n1,,100,false);", `"a\t(1,1,n1,,100,false)\t100;"`},
		"a tab left as escape":  {"a(1", `root.a\t(1`},
		"spaces, capitals":      {"(1,1,n1,,100,false)", " ( 1, 1:1, n1, , 100, FALSE )"},
		"lines, not semicolons": {"queues: ", "queues: |\n    // the tree\n    ", ");-", ")  # next\n    - "},
	} {
		r := mustRun(t, mockOf(changes...))
		if got := perApp(r.Steps[0], marked); !slices.Equal(got, []int{50}) || len(r.Warnings) > 0 {
			t.Errorf("%s: marked = %v, want [50]; warnings %v", name, got, r.Warnings)
		}
	}
}

func TestFiguresThatDoNotAddUpStillRun(t *testing.T) {
	for want, text := range map[string]string{
		"root.a's apps hold 60; the policy goes by the written 100":          mockOf(",100,false", ",60,false"),
		"root.a uses 100, more than its maximum of 80":                       mockOf("[50 100 100 0]", "[50 80 100 0]"),
		"root is guaranteed 100, but its children's guarantees add up to 90": mockOf("[50 100 0 50]", "[40 100 0 50]"),
		"looks at memory alone, so yarn.io/gpu plays no part":                mockOf("=100,true", "=100:1:4,true"),
		"root uses 12, more than the 10 that there is":                       withTestDefaults(qdata("10 10 / 10 10 / 12 12 / 0 0 / 0 0 / 1 1 / -1 1 / 1 0")),
		"root uses 9, but its children's usage adds up to 8":                 withTestDefaults(qdata("10 10 / 10 10 / 9 8 / 0 0 / 0 0 / 1 1 / -1 1 / 1 0")),
		"root.queueA reserves 5, more than the 2 that it uses":               withTestDefaults(qdata("10 10 / 10 10 / 2 2 / 0 0 / 5 5 / 1 1 / -1 1 / 1 0")),
		"root.queueA uses 2 but has no apps":                                 withTestDefaults(qdata("10 10 / 10 10 / 2 2 / 0 0 / 0 0 / 0 0 / -1 1 / 1 0")),
		"root.queueA's apps hold 12 in whole containers":                     withTestDefaults(qdata("10 10 / 10 10 / 10 10 / 0 0 / 0 0 / 1 1 / -1 3 / 1 0")),
		`there is no queue "root.x.queueC", so this setting does nothing; did you mean root.queueC?`: withTestDefaults(
			starved + "conf: {C.root.x.queueC.disable_preemption: true}"),
	} {
		var got []string
		for _, warning := range mustRun(t, text).Warnings {
			got = append(got, warning.Message)
		}
		if !strings.Contains(strings.Join(got, "\n"), want) {
			t.Errorf("no warning says %q: %q", want, got)
		}
	}
}

func TestSettingsThatHadoopRefuses(t *testing.T) {
	for _, conf := range []string{
		"P.intra-queue-preemption.preemption-order-policy: fifo", "C.resource-calculator: Mine", "P.monitoring_interval: 0",
	} {
		if _, err := run(t, withTestDefaults(starved+"conf:\n  "+conf)); err == nil || !strings.HasPrefix(err.Error(), "5:") {
			t.Errorf("%s: got %v, want a refusal on line 5", conf, err)
		}
	}
}

func FuzzMock(f *testing.F) {
	f.Add("=100,true;x=50:5,false", "n1= res=100;n2=x", "root(=[100 100 100 50]);-a(=[50 100 100 0],x=[1 2 3 4 5]){priority=1};-b(=[50 100 0 50])",
		"a(1,1,n1,,100,false,5,u)(2,3:1,n2,,2,true) 50;b(1,1,n1,,0,false,50)")
	selectors := []*setting.Property{
		setting.IntraQueuePreemption, setting.SelectForReservations, setting.PriorityPreemption,
		setting.PriorityPreemptionMoves, setting.Balance, setting.PreemptEvenly,
	}
	f.Fuzz(func(t *testing.T, labels, nodes, queues, apps string) {
		conf := map[string]bool{}
		for bit, selector := range selectors {
			conf[selector.Key] = len(apps)>>bit&1 == 1
		}
		text, err := json.Marshal(map[string]any{
			"yarnlab": 1, "defaults": "tests", "until": "18s", "conf": conf,
			"mock": map[string]string{"labels": labels, "nodes": nodes, "queues": queues, "apps": apps},
		})
		if err != nil {
			t.Fatal(err)
		}
		r, err := run(t, string(text))
		if err != nil {
			return
		}
		for _, step := range r.Steps {
			for _, d := range step.Decisions {
				if err := d.Verify(); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

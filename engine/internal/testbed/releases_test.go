package testbed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

const byDominantShare = "C.resource-calculator: " + setting.DominantCalculator

// The marks are those of Hadoop's own policy: of the last release without the change, and of the first with it.
var releaseCases = map[string]struct {
	patch         *setting.Patch
	scenario      string
	without, with []int
}{
	"a quarter of 10 is rounded down, then to the nearest": {
		setting.TerminationRounding, starved + "conf: {P.natural_termination_factor: 0.25}", []int{0, 0, 2}, []int{0, 0, 3},
	},
	"nothing was taken while no vcores were wanted": {
		setting.PreemptionByEachResource,
		qdata("100:100 50:50 50:50 / 100:100 100:100 100:100 / 100:50 0:0 100:50 / 50:0 50:0 0:0 / 0 0 0 / 2 1 1 / -1 2:1 2:1 / 2 0 0") +
			"conf: {" + byDominantShare + "}",
		[]int{0, 0}, []int{0, 25},
	},
	"natural termination applied where reservations count": {
		setting.PreemptionByEachResource,
		starved + "conf: {P.natural_termination_factor: 0.5, P.additional_res_balance_based_on_reserved_containers: true}",
		[]int{0, 0, 5}, []int{0, 0, 10},
	},
	"balancing was unknown": {
		setting.QueueBalancing,
		qdata("100 30 30 40 / 100 100 100 100 / 100 30 70 0 / 40 40 0 0 / 0 0 0 0 / 2 1 1 0 / -1 1 1 1 / 3 0 0 0") +
			"conf: {P.preemption-to-balance-queue-after-satisfied.enabled: true}",
		[]int{0, 0}, []int{0, 20},
	},
	"conservative DRF was unknown": {
		setting.ConservativeDRFSettings,
		qdata("100:100 50:50 50:50 / 100:100 100:100 100:100 / 100:60 0:0 100:60 / 50:50 50:50 0:0 / 0 0 0 / 2 1 1 / -1 5:3 5:3 / 2 0 0") +
			"conf: {P.conservative-drf: true, " + byDominantShare + "}",
		[]int{0, 10}, []int{0, 4},
	},
	"the newest app paid in a fair leaf, not the largest": {
		setting.FairIntraQueue, `mock:
		  labels: =100,true
		  nodes: n1=
		  queues: root(=[100 100 100 30]);-a(=[100 100 100 30])
		  apps: a(1,1,n1,,60,false,0,ann); a(1,1,n1,,40,false,0,ann); a(1,1,n1,,0,false,30,bob)
		conf: {P.intra-queue-preemption.enabled: true, C.root.a.ordering-policy: fair}`,
		[]int{0, 20, 0}, []int{20, 0, 0},
	},
	"leaves went by the hashes of their names, not of their paths": {
		setting.FullQueuePaths, `mock:
		  labels: =100,true
		  nodes: n1=
		  queues: root(=[100 100 100 50]);-etl(=[25 100 50 0]);-adhoc(=[25 100 50 0]);-prod(=[50 100 0 50])
		  apps: etl(1,10,n1,,5,false); adhoc(1,10,n1,,5,false)
		conf: {P.total_preemption_per_round: 0.11}`,
		[]int{1, 0}, []int{0, 1},
	},
	"a queue without a guaranteed vcore lost everything on an idle cluster": {
		setting.TinyQueueShares,
		qdata("100:10 1:0 99:10 / 100:10 100:10 100:10 / 5:5 5:5 0:0 / 0 0 0 / 0 0 0 / 1 1 0 / -1 1:1 1:1 / 2 0 0") +
			"conf: {" + byDominantShare + "}",
		[]int{5}, []int{0},
	},
}

func TestEachSwitchAloneAccountsForItsDifference(t *testing.T) {
	for name, c := range releaseCases {
		t.Run(name, func(t *testing.T) {
			releases := setting.Releases()
			before := releases[slices.Index(releases, c.patch.Since)-1]
			for header, want := range map[string][]int{
				fmt.Sprintf("hadoop: %s", before):                                            c.without,
				fmt.Sprintf("hadoop: %s", c.patch.Since):                                     c.with,
				fmt.Sprintf("hadoop: %s\npatches: {%s: false}", c.patch.Since, c.patch.Name): c.without,
			} {
				r := mustRun(t, withTestDefaults(header+"\n"+c.scenario))
				if got := perApp(r.Steps[0], marked); !slices.Equal(got, want) {
					t.Errorf("with %q the marks are %v, want %v", header, got, want)
				}
			}
		})
	}
}

func TestAReleaseWarnsOfAPropertyThatItLacks(t *testing.T) {
	r := mustRun(t, withTestDefaults("hadoop: 3.1.0\n"+releaseCases["balancing was unknown"].scenario))
	namesChange := func(w *report.Problem) bool { return strings.Contains(w.Message, "YARN-8379") }
	if !slices.ContainsFunc(r.Warnings, namesChange) {
		t.Errorf("no warning names YARN-8379: %v", r.Warnings)
	}
}

func TestTwoQueuesOfOneNameNeedFullPaths(t *testing.T) {
	const twins = `mock:
	  labels: =100,true
	  nodes: n1=
	  queues: root(=[100 100 0 0]);-a(=[50 100 0 0]);--x(=[50 100 0 0]);-b(=[50 100 0 0]);--x(=[50 100 0 0])
	  apps: root.a.x(1,1,n1,,0,false)`
	mustRun(t, withTestDefaults("hadoop: 3.3.6\n"+twins))
	_, err := run(t, withTestDefaults("hadoop: 3.1.0\n"+twins))
	if err == nil || !strings.Contains(err.Error(), "Hadoop 3.1.0 (before YARN-9879)") {
		t.Errorf("3.1.0 gives %v, want a refusal in its terms", err)
	}
}

package testbed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// twoBorrowers wants 11 MB from queueB and 9 MB from queueC at an allowance of 0.2, in containers of 2 MB.
const twoBorrowers = `{"yarnlab": 1, "defaults": "tests", "conf": {%q: %g}, "qdata":
  "100 50 30 20\n100 100 100 100\n100 10 52 38\n40 40 0 0\n0 0 0 0\n3 1 1 1\n-1 2 2 2\n3 0 0 0"}`

func TestTheOrderOfNamesIsToldOnlyWhenItDecides(t *testing.T) {
	for _, c := range []struct {
		allowance float64
		marked    []int
		told      []string
	}{
		{0.2, []int{0, 5, 5}, []string{"spared-by-name-order root.queueB", "first-by-name-order root.queueC"}},
		{1, []int{0, 11, 9}, nil},
	} {
		r := mustRun(t, fmt.Sprintf(twoBorrowers, setting.PreemptionPerRound.Key, c.allowance))
		var told []string
		for _, d := range r.Steps[0].Decisions {
			if strings.HasSuffix(d.Reason, "name-order") {
				told = append(told, d.Reason+" "+d.Queue)
			}
		}
		if got := perApp(r.Steps[0], marked); !slices.Equal(got, c.marked) || !slices.Equal(told, c.told) || warnsOfTie(r) {
			t.Errorf("allowance %g: marked %v, told %v, warned %v", c.allowance, got, told, r.Warnings)
		}
	}
}

func TestATieThatPicksOtherContainersIsNoted(t *testing.T) {
	// queueB and queueC are alike, and only one of them can keep the 1 MB that queueA leaves.
	r := mustRun(t, `{"yarnlab": 1, "defaults": "tests", "qdata":
  "100 40 30 30\n100 100 100 100\n100 0 50 50\n39 39 0 0\n0 0 0 0\n3 1 1 1\n-1 1 1 1\n3 0 0 0"}`)
	if !warnsOfTie(r) {
		t.Errorf("marked %v, and warned only of %v", perApp(r.Steps[0], marked), r.Warnings)
	}
}

func warnsOfTie(r *report.Report) bool {
	return slices.ContainsFunc(r.Warnings, func(p *report.Problem) bool { return strings.Contains(p.Message, "a cluster may choose") })
}

package compare

import (
	"slices"
	"strings"
	"testing"
)

// A deep branch has borrowed what queueH asks for. Only YARN-3885 lets the policy see that.
const deepBranch = `defaults: tests
qdata: |
  128  64  48  24  24  16  64  16  48
  128 128 128 128 128 128 128 128 128
  128  80  64  40  24  16  48  48   0
   16   0   0   0   0   0  16   0  16
    0   0   0   0   0   0   0   0   0
    5   3   2   1   1   1   2   1   1
   -1  -1  -1   1   1   1  -1   1   1
    2   2   2   0   0   0   2   0   0
`

func causesOf(t *testing.T, baseline, text string) *Causes {
	t.Helper()
	c, err := FindCauses(t.Context(), parse(t, baseline), parse(t, text), func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestOnlyTheSwitchThatMattersIsACause(t *testing.T) {
	c := causesOf(t, deepBranch+"patches: {YARN-3849: false, YARN-3885: false, YARN-7813: false}", deepBranch)
	if len(c.Switches) != 1 || c.Switches[0].Words() != "YARN-3885 on" || c.Candidates != 3 {
		t.Errorf("%+v", c)
	}
}

func TestTwoChangesThatEachMoveAFigureAreBothCauses(t *testing.T) {
	const text = `
allocations: <allocations><queue name="a"><maxContainerAllocation>1024 mb, 1 vcores</maxContainerAllocation></queue></allocations>
nodes: [{memory: 8g}]
apps: [{name: job, queue: a, am: {memory: 2g}}]
`
	c := causesOf(t, "hadoop: 3.1.0"+text, "hadoop: 3.4.2"+text)
	var names []string
	for _, s := range c.Switches {
		names = append(names, s.Name)
	}
	slices.Sort(names)
	if !slices.Equal(names, []string{"YARN-7769", "YARN-8468"}) {
		t.Errorf("%+v", c)
	}
}

func TestSwitchesAreNotBlamedForAnotherEdit(t *testing.T) {
	edited := strings.Replace(deepBranch, "16   0   0   0   0   0  16   0  16", "8 0 0 0 0 0 8 0 8", 1)
	c := causesOf(t, deepBranch+"patches: {YARN-3885: false}", edited)
	if len(c.Switches) != 0 || !strings.Contains(c.Text, "does not account") {
		t.Errorf("%+v", c)
	}
}

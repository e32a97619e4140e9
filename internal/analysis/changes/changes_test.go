package changes

import (
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

func TestAppsAreThoseThatAreNewOrChanged(t *testing.T) {
	same, added := &report.App{Name: "a"}, &report.App{Name: "b"}
	old, changed := &report.App{Name: "c"}, &report.App{Name: "c", Killed: 1}
	got := slices.Collect(Apps([]*report.App{same, old}, []*report.App{same, added, changed}))
	if !slices.Equal(got, []*report.App{added, changed}) {
		t.Errorf("got %v", got)
	}
}

func TestARepeatedStepAddsNoDecisionsAndAHeartbeatIsNoCause(t *testing.T) {
	starting := &report.Decision{Reason: reason.AMStarting, App: "a"}
	full := &report.Decision{Reason: reason.NodesFull, App: "b"}
	step := &report.Step{
		Apps:      []*report.App{{Name: "a", BlockedBy: report.Heartbeat}, {Name: "b", BlockedBy: report.NoRoom}},
		Decisions: []*report.Decision{starting, full},
	}
	steps := []*report.Step{step, step}
	if got := slices.Collect(Decisions(steps)); !slices.Equal(got, step.Decisions) {
		t.Errorf("the decisions are %v", got)
	}
	if got := slices.Collect(Causes(steps)); !slices.Equal(got, []*report.Decision{full}) {
		t.Errorf("the causes are %v", got)
	}
}

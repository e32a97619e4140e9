package capacity_test

import (
	"testing"

	"github.com/yarnlab/yarnlab/engine/report/reason"
)

func TestRoomIsJustFreedOnlyInTheStepOfTheKill(t *testing.T) {
	// The room that the kills free is too little for large, which keeps it from small behind it.
	r := play(t, scenarioOf(halves+"root.b.user-limit-factor=2 maximum-am-resource-percent=1", `
		conf: {yarn.resourcemanager.scheduler.monitor.enable: true, yarn.scheduler.maximum-allocation-mb: 102400}
		pace: instant
		nodes: [{memory: 100g, vcores: 200}]
		apps:
		  - {name: holder, queue: b, am: {memory: 1g}, tasks: [{count: 99, memory: 1g}]}
		  - {name: large, queue: a, submit: 3s, am: {memory: 40g}}
		  - {name: small, queue: a, submit: 3s, am: {memory: 1g}}
		until: 27s`))
	killSteps, quietSteps := 0, 0
	for i, step := range r.Steps[1:] {
		killed := step.Apps[0].Killed
		want := reason.BehindOthers
		switch {
		case killed == 0:
			continue
		case killed > r.Steps[i].Apps[0].Killed:
			want = reason.RoomJustFreed
			killSteps++
		default:
			quietSteps++
		}
		if decisionOn(step, "small", reason.ForAM(want)) == nil {
			t.Errorf("at %d ms, small does not wait for the reason %s", step.TimeMs, want)
		}
	}
	if killSteps == 0 || quietSteps == 0 {
		t.Errorf("the run has %d steps with kills and %d quiet ones after them", killSteps, quietSteps)
	}
}

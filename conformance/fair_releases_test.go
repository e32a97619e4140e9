package conformance

import (
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// fairTimelineWithSwitches is a timeline that every release loads, with a third of Hadoop's changes undone. No jars
// have such a mixture, but the search for the change that parts two releases runs them.
func fairTimelineWithSwitches(index int) generate.Scenario {
	source := generate.Seeded(6, index)
	source.Hadoop = setting.Hadoop310
	s := generate.FairPreemption(source)
	s.Patches = map[string]bool{}
	for _, p := range setting.Patches() {
		if p.Scope&setting.Fair != 0 && !p.IsProposal() {
			s.Patches[p.Name] = !source.Chance(33)
		}
	}
	s.Patches[setting.FairPlacementRules.Name] = false
	return s
}

func TestFairInvariantsHoldUnderAnySwitches(t *testing.T) {
	for index := range 150 {
		text := fairTimelineWithSwitches(index).JSON()
		for _, step := range playFair(t, text).Steps {
			for _, check := range []func(*report.Step) error{fairTotalsAgree, fairWaitsHaveReasons} {
				if err := check(step); err != nil {
					t.Fatalf("at %d ms: %v\n%s", step.TimeMs, err, text)
				}
			}
		}
	}
}

func TestShortcutsChangeNoFairReportUnderAnySwitches(t *testing.T) {
	for index := range 100 {
		s := fairTimelineWithSwitches(index)
		// Without this change a small run takes no shortcut, and a large one may differ.
		s.Patches[setting.FairFreshOrder.Name] = true
		compareFairShortcuts(t, s.JSON())
	}
}

func TestShortcutsMayBeginInTheMiddleOfAFairRun(t *testing.T) {
	compared := 0
	for index := range 80 {
		s := fairTimelineWithSwitches(index)
		hasConsistentOrder := !strings.Contains(s.Allocations, "<weight>0<") && s.Conf[setting.MinimumAllocationMB.Key] != 0
		if !hasConsistentOrder || len(s.Events) > 0 {
			continue
		}
		s.Patches = map[string]bool{setting.FairFreshOrder.Name: false, setting.FairPlacementRules.Name: false}
		// Apps that never arrive make the scenario large enough to need the shortcuts after some steps.
		s.Apps = append(s.Apps, generate.App{Name: "never", Count: 1500, Submit: "1h"})
		compareFairShortcuts(t, s.JSON())
		compared++
	}
	if compared < 10 {
		t.Errorf("only %d scenarios were compared, which tests little", compared)
	}
}

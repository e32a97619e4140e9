package conformance

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/generate"
)

func TestShortcutsChangeNoReportOfAMatrixOrMock(t *testing.T) {
	const scenarios = 200
	accepted, withKills := 0, 0
	for index := range scenarios {
		s := testbedScenario(index)
		s.Until = "36s"
		// Once nothing is chosen again, marks lapse without any other change to their apps.
		if index%5 == 0 {
			s.Events = []generate.Event{{At: "6s", Conf: map[string]any{setting.PreemptionPerRound.Key: 0}}}
		}
		quick, err := runTestbed(t, s, engine.Options{})
		plain, plainErr := runTestbed(t, s, engine.Options{NoShortcuts: true})
		if !reflect.DeepEqual(err, plainErr) {
			t.Fatalf("refused with shortcuts: %v; without: %v\n%s", err, plainErr, s.JSON())
		}
		if err != nil {
			continue
		}
		if !reflect.DeepEqual(plain, quick) {
			t.Fatalf("-without shortcuts +with them:\n%s\n%s", cmp.Diff(plain, quick), s.JSON())
		}
		accepted++
		for _, a := range quick.Steps[len(quick.Steps)-1].Apps {
			if a.Killed > 0 {
				withKills++
				break
			}
		}
	}
	if accepted < scenarios*9/10 || withKills < scenarios/5 {
		t.Errorf("of %d scenarios %d were accepted and %d had a kill, which tests little", scenarios, accepted, withKills)
	}
}

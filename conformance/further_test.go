package conformance

import (
	"reflect"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
)

func TestFurtherResourcesNeedNoShortcutAndExplainThemselves(t *testing.T) {
	const scenarios = 80
	accepted := 0
	for index := range scenarios {
		text := generate.FurtherResources(generate.Seeded(3, index)).JSON()
		s, err := engine.Parse(text)
		if err != nil {
			continue
		}
		quick, err := engine.Run(t.Context(), s, engine.Options{})
		plain, plainErr := engine.Run(t.Context(), s, engine.Options{NoShortcuts: true})
		if !reflect.DeepEqual(err, plainErr) || !reflect.DeepEqual(quick, plain) {
			t.Fatalf("the shortcuts change scenario %d:\n%s", index, text)
		}
		if err == nil {
			accepted++
			verifyDecisions(t, index, quick)
		}
	}
	if accepted < scenarios*8/10 {
		t.Errorf("only %d of %d scenarios were accepted", accepted, scenarios)
	}
}

func verifyDecisions(t *testing.T, index int, r *report.Report) {
	t.Helper()
	verified := map[*report.Decision]bool{}
	for _, step := range r.Steps {
		for _, d := range step.Decisions {
			if verified[d] {
				continue
			}
			verified[d] = true
			if err := d.Verify(); err != nil {
				t.Errorf("scenario %d, at %d ms: %v", index, step.TimeMs, err)
				return
			}
		}
	}
}

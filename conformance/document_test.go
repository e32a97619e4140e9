package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/generate"
)

// The forms show a document's queues and settings beside a run's figures, so the two readings must agree.
func TestADocumentAgreesWithTheSchedulers(t *testing.T) {
	inherited := 0
	for _, family := range generate.Families() {
		for i := range 40 {
			text := family.Make(generate.Seeded(1, i)).JSON()
			step := firstStep(t, text)
			document := scenario.Read(text)
			// An event may change the configuration at once, and a template gives values that no queue has written.
			if step == nil || document.Get("events").Given() || strings.Contains(text, "template") {
				continue
			}
			for _, path := range document.QueuePaths() {
				made := slices.ContainsFunc(step.Queues, func(q *report.Queue) bool { return q.Path == path })
				// The Fair Scheduler skips a declared queue whose policy its parent's does not allow.
				if !made && document.Source() != scenario.Allocations {
					t.Errorf("%s %d: the run has no queue %s", family.Name, i, path)
				}
			}
			for _, decision := range step.Decisions {
				for _, want := range decision.Settings {
					p, owner := propertyOf(want)
					inMockString := document.Source() == scenario.Mock && want.Queue != ""
					if p == nil || p == setting.FairPlacementPolicy || inMockString {
						continue
					}
					got := document.Setting(p, owner)
					sameValue := got.Origin == report.Default || got.Value == want.Value
					if got.Origin != want.Origin || got.From != want.From || !sameValue {
						t.Errorf("%s %d: the document has %+v, and the run %+v", family.Name, i, got, *want)
					}
					if got.Origin == report.Inherited {
						inherited++
					}
				}
			}
		}
	}
	if inherited < 100 {
		t.Errorf("only %d inherited settings were compared", inherited)
	}
}

// firstStep is nil for a scenario that is refused.
func firstStep(t *testing.T, text string) *report.Step {
	t.Helper()
	parsed, err := engine.Parse(text)
	if err != nil {
		return nil
	}
	r, err := engine.Run(t.Context(), parsed, engine.Options{})
	if err != nil {
		return nil
	}
	return r.Steps[0]
}

// propertyOf finds the table's entry behind a decision's setting, if it has one with at most one owner.
func propertyOf(s *report.Setting) (p *setting.Property, owner string) {
	if !strings.Contains(s.Key, ".") {
		switch {
		case s.User != "":
			return setting.Element(setting.InUser, s.Key), s.User
		case s.Queue != "":
			return setting.Element(setting.InQueue, s.Key), s.Queue
		}
		return setting.Element(setting.InAllocations, s.Key), ""
	}
	p, args := setting.Find(s.Key)
	if len(args) > 1 {
		return nil, ""
	}
	return p, strings.Join(args, "")
}

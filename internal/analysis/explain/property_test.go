package explain

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/generate"
)

var scenarioCount = flag.Int("scenarios", 25, "how many scenarios of each family to generate")

// seen counts what a property was checked on, so that a generator which stops making any is noticed.
type seen struct{ waiting, rejected, marked int }

func TestEveryWaitAndEveryMarkHasAReason(t *testing.T) {
	var total seen
	for _, family := range generate.Families() {
		for i := range *scenarioCount {
			text := family.Make(generate.Seeded(7, i)).JSON()
			scenario, err := engine.Parse(text)
			if err != nil {
				continue
			}
			r, err := engine.Run(t.Context(), scenario, engine.Options{})
			if err != nil {
				continue
			}
			for index := range r.Steps {
				if err := total.check(r, index); err != nil {
					t.Errorf("%s %d at %d ms: %v\n%s", family.Name, i, r.Steps[index].TimeMs, err, text)
					break
				}
			}
		}
	}
	t.Logf("%+v", total)
	if total.waiting == 0 || total.marked == 0 {
		t.Errorf("the generators made too little to check: %+v", total)
	}
}

func (s *seen) check(r *report.Report, index int) error {
	step := r.Steps[index]
	for _, d := range step.Decisions {
		if err := d.Verify(); err != nil {
			return err
		}
		if !slices.ContainsFunc(capacityPhases, func(p phaseSpec) bool { return p.name == reason.Lookup(d.Reason).Phase }) {
			return fmt.Errorf("%s belongs to no phase", d.Reason)
		}
	}
	for _, app := range step.Apps {
		if err := s.checkWait(r, index, app); err != nil {
			return err
		}
		if err := s.checkMarks(r, index, app); err != nil {
			return err
		}
	}
	for _, q := range step.Queues {
		about := subject.Subject{Kind: subject.Queue, Name: q.Name()}
		for name := range figuresOf(q) {
			if _, err := Why(r, index, about.With(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func because(r *report.Report, index int, about subject.Subject, want reason.Kind) error {
	answer, err := Why(r, index, about)
	if err == nil && (answer.Because == nil || answer.Because.Kind() != want) {
		err = fmt.Errorf("%s has no decision of the kind %s; the answer is %q", about, want, answer.Text)
	}
	return err
}

func (s *seen) checkWait(r *report.Report, index int, app *report.App) error {
	about := subject.Subject{Kind: subject.App, Name: app.Name, Figure: "state"}
	switch {
	case app.State == report.Rejected:
		s.rejected++
		return because(r, index, about, reason.Rejected)
	case app.State == report.Accepted || app.Waiting > 0:
		s.waiting++
		return because(r, index, about, reason.Blocked)
	}
	return nil
}

// checkMarks finds the containers that a step newly marks, and asks about each.
func (s *seen) checkMarks(r *report.Report, index int, app *report.App) error {
	fresh := app.Marked
	if index > 0 {
		if before := appIn(r.Steps[index-1], app.Name); before != nil {
			fresh -= before.Marked
		}
	}
	ids := map[int]bool{}
	for _, e := range newInquiry(r, index).now(ofApp(app.Name).and(ofKind(reason.Selected, reason.Marked))) {
		for id := e.Containers.First; id < e.Containers.First+e.Containers.Count && fresh > 0; id++ {
			ids[id] = true
		}
	}
	if len(ids) < fresh {
		return fmt.Errorf("%s has %d new marks, and decisions name %d containers", app.Name, fresh, len(ids))
	}
	s.marked += fresh
	for id := range ids {
		if err := because(r, index, subject.Subject{Kind: subject.Container, Name: fmt.Sprint(app.Name, "/", id)}, reason.Selected); err != nil {
			return err
		}
	}
	return nil
}

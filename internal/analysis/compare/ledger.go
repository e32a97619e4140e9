package compare

import "github.com/yarnlab/yarnlab/engine/report"

// Ledger is the observer that follows each app's career, for a run whose steps are not kept.
type Ledger struct {
	byName map[string]*Career
	order  []*Career
}

// Observe takes in the next step.
func (l *Ledger) Observe(step *report.Step) error {
	if l.byName == nil {
		l.byName = map[string]*Career{}
	}
	for _, app := range step.Apps {
		c := l.byName[app.Name]
		if c == nil {
			c = &Career{SubmitMs: step.TimeMs, StartMs: Never, FinishMs: Never}
			l.byName[app.Name] = c
			l.order = append(l.order, c)
		}
		if c.App != app {
			c.note(app, step.TimeMs)
		}
	}
	return nil
}

// Careers lists the apps as they stand now, in the order of their submission. Later steps do not change the list.
func (l *Ledger) Careers() []*Career {
	careers := make([]*Career, len(l.order))
	for i, c := range l.order {
		careers[i] = new(*c)
	}
	return careers
}

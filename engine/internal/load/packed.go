package load

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/packed"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// readPacked adds the apps of a trace that the text holds.
func (l *loader) readPacked(word value) {
	if !l.workload(word).Given() {
		return
	}
	apps, err := packed.Decode(l.text(word), word.At())
	if err != nil {
		l.refuse(word.At(), "%v", err)
	}
	AddTraced(l.scenario, apps, l.problems)
}

// AddTraced adds the apps of a trace after a scenario's own.
func AddTraced(s *scenario.Scenario, traced []scenario.App, problems *problem.List) {
	if len(s.Apps) == 0 {
		s.Apps = traced
		return
	}
	own := make(map[string]*scenario.App, len(s.Apps))
	for i := range s.Apps {
		own[s.Apps[i].Name] = &s.Apps[i]
	}
	for i := range traced {
		if namesake := own[traced[i].Name]; namesake != nil {
			problems.Refuse(namesake.At, "the trace has an app named %s too", phrase.Quote(namesake.Name))
			return
		}
	}
	s.Apps = slices.Concat(s.Apps, traced)
}

package fair

import (
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// reportMarks lists the containers that carry a mark. A brief step needs none.
func (s *Scheduler) reportMarks() (marks []report.Mark) {
	if s.env.Brief {
		return nil
	}
	for _, present := range s.cluster.Present {
		if present.Doomed == 0 {
			continue
		}
		for _, id := range slices.Sorted(maps.Keys(s.attemptOf(present).markedIDs)) {
			last := len(marks) - 1
			continues := last >= 0 && marks[last].App == present.Name && marks[last].First+marks[last].Count == id
			if continues {
				marks[last].Count++
			} else {
				marks = append(marks, report.Mark{App: present.Name, Containers: report.Containers{First: id, Count: 1}})
			}
		}
	}
	return marks
}

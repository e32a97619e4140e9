package capacity

import "github.com/yarnlab/yarnlab/engine/report"

// marks lists the containers that carry a mark. A brief step needs none.
func (r *reporter) marks() (marks []report.Mark) {
	if r.env.Brief {
		return nil
	}
	for _, present := range r.cluster.Present {
		if present.Doomed == 0 {
			continue
		}
		for _, m := range r.policy.Marks(r.apps[present.Index].id) {
			marks = append(marks, report.Mark{App: present.Name, Containers: report.Containers{First: m.FirstID, Count: m.Count}})
		}
	}
	return marks
}

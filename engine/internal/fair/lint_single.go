package fair

import "github.com/yarnlab/yarnlab/engine/resource"

// lintSingleContainer warns of a leaf whose maximum holds an AM and nothing beside it.
func (s *Scheduler) lintSingleContainer(q *queue, smallest, most resource.Amount) {
	if q.leaf && !smallest.Times(2).FitsIn(most) {
		s.surprise(q.conf.Max.Source.At, "the maximum of %s holds only one container, so an AM there never gets a task", q.path)
	}
}

package fair

import "github.com/yarnlab/yarnlab/engine/internal/cluster"

// Recover takes over a container that already runs. Hadoop: recoverContainersOnNode.
func (s *Scheduler) Recover(running *cluster.App, group *cluster.Group, on *cluster.Node) bool {
	if !group.Size.FitsIn(on.Free()) {
		return false
	}
	a := s.attemptOf(running)
	if !a.runnable {
		// The app runs, so maxRunningApps must have been higher when it began.
		s.held = s.without(s.held, a)
		a.count(0, -1)
		a.run()
	}
	if a.asking {
		s.update()
	}
	s.start(a, group, s.nodes[on.Index], a.NextID())
	s.recount = true
	return true
}

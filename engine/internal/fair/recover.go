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
		s.runningApps.admit(a)
	}
	if a.asking {
		s.update()
	}
	s.startContainer(a, group, s.nodeOf(on), a.NextID())
	// The container may be one that no request covers, so the demands are worked out again.
	s.limitsDue = true
	return true
}

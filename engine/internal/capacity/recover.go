package capacity

import (
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
)

// Recover takes over a container that already runs. Hadoop: recoverContainersOnNode.
func (s *Scheduler) Recover(running *cluster.App, group *cluster.Group, on *cluster.Node) bool {
	a := s.apps[running.Index]
	n := s.nodes[on.Index]
	request := a.askOf(group)
	borrows := request.partition == 0 && s.partitions[n.partition].shared && group.Spec.Node != ""
	if request.partition != n.partition && !borrows || !s.calc.Fits(group.Size, n.Free()) {
		return false
	}
	s.activateRunning(a)
	s.askForTasks()
	s.start(a, request, n, a.NextID())
	s.charge(a, n.partition, group.Size)
	return true
}

// activateRunning activates an app that the limits would hold. It runs, so they must have been wider when it began.
func (s *Scheduler) activateRunning(a *app) {
	if a.stage == held {
		s.unhold(a)
		s.letRun(a)
	}
	if a.stage != inactive {
		return
	}
	q := a.queue
	u := q.user(a.User)
	q.inactive = remove(q.inactive, a, byPriority)
	q.amPass.refused = 0
	a.stage = active
	q.active = insert(q.active, a, q.appOrder())
	a.noteAsking()
	q.countApps(u, -1, 1)
	s.chargeAM(a, u, 1)
}

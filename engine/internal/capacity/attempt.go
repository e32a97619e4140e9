package capacity

import (
	"cmp"
	"maps"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/placement"
	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/report"
)

// This file follows an app from its submission, through its attempts, to its end.

// Submit takes an app through the ResourceManager's checks in their order, and starts its first attempt.
func (s *Scheduler) Submit(submitted *cluster.App) {
	s.skip.catchUpOnShares()
	s.changes.note()
	s.env.Budget.Spend(len(s.partitions) + len(s.config.Rules))
	a := &app{App: submitted, amSize: s.minimum, usage: make([]appUsage, len(s.partitions))}
	a.Queue = cmp.Or(a.Spec.Queue, placement.Default)
	s.apps[a.Index] = a
	rejection := s.submission.accept(a)
	if rejection != nil {
		a.State = report.Rejected
		a.notes = append(a.notes, rejection)
		return
	}
	s.startAttempt(a)
}

// Released gives back containers one by one, because the user limit depends on the rounding of each.
func (s *Scheduler) Released(run cluster.Run) {
	s.env.Budget.Spend(run.Count)
	a := s.apps[run.App.Index]
	p := s.nodes[run.Node.Index].partition
	a.usage[p].used = a.usage[p].used.Sub(run.Size())
	s.policy.Forget(a.id, run.FirstID, run.Count)
	a.queue.ranksWillChangeOften(p)
	for range run.Count {
		s.charge(a, p, run.Group.Size.Times(-1))
		// Hadoop restores the request for a container that its AM has not collected.
		if s.cluster.NowMs < run.CollectedMs {
			request := a.askOf(run.Group)
			s.setAsk(a, request, request.count+1)
		}
	}
	s.askLater(a)
}

// AttemptLost starts an app over, behind the apps that were waiting for its AM's share.
func (s *Scheduler) AttemptLost(lost *cluster.App) {
	a := s.apps[lost.Index]
	s.endAttempt(a)
	a.amSize = a.AM.Size
	a.amPartition = a.askOf(a.AM).partition
	s.startAttempt(a)
}

// Finished takes an app out of its queue.
func (s *Scheduler) Finished(ended *cluster.App) {
	a := s.apps[ended.Index]
	s.endAttempt(a)
	a.queue.deregister(a)
	a.Doomed = 0
	a.AMDoomed = false
	// A long run has many more apps than are alive at once, so nothing is kept of one that has finished.
	s.apps[a.Index] = nil
	s.byID[a.id-1] = nil
	for q := a.queue; q != nil; q = q.parent {
		q.apps--
		if q.apps == 0 && q.state == draining {
			q.state = config.Stopped
		}
	}
}

// Hadoop: addApplicationAttempt.
func (s *Scheduler) startAttempt(a *app) {
	s.attempts++
	a.attempt = s.attempts
	a.fair = fairPlace{seniority: a.attempt}
	if !s.has.FairOrderByStart.On {
		a.fair.seniority = a.id
	}
	a.queue.user(a.User)
	s.parallel.add(a)
	if a.AM != nil {
		s.setAsk(a, a.askOf(a.AM), 1)
	} else {
		a.State = report.Running
		s.askLater(a)
	}
}

// Hadoop: doneApplicationAttempt.
func (s *Scheduler) endAttempt(a *app) {
	for _, id := range slices.Sorted(maps.Keys(a.reserved)) {
		s.reservations.drop(a.reserved[id])
	}
	for i := range a.asks {
		s.setAsk(a, &a.asks[i], 0)
		a.asks[i].missedOffers = 0
	}
	wasHeld := a.stage == held
	if wasHeld {
		s.parallel.unhold(a)
	}
	s.ams.remove(a)
	if !wasHeld {
		s.parallel.remove(a)
	}
}

// Recover takes over a container that already runs. Hadoop: recoverContainersOnNode.
func (s *Scheduler) Recover(running *cluster.App, group *cluster.Group, on *cluster.Node) bool {
	a := s.apps[running.Index]
	n := s.nodes[on.Index]
	request := a.askOf(group)
	borrows := request.partition == 0 && s.partitions[n.partition].nonExclusive && group.Spec.Node != ""
	mayUseNode := request.partition == n.partition || borrows
	if !mayUseNode || !s.calc.Fits(group.Size, n.Free()) {
		return false
	}
	// The app runs, so any limit that would hold it now must have been wider when it began.
	if a.stage == held {
		s.parallel.unhold(a)
		s.parallel.letRun(a)
	}
	if a.stage == inactive {
		s.ams.activateRegardless(a)
	}
	s.askForTasks()
	s.startContainer(a, request, n, a.NextID())
	s.charge(a, n.partition, group.Size)
	return true
}

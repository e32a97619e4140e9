package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/cluster"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// app is what the scheduler knows of an application: its attempt while it is active, or why it was rejected.
type app struct {
	attempt   *attempt
	rejection *report.Decision
}

// attempt is one life of an app's AM. Hadoop: FSAppAttempt.
type attempt struct {
	schedulable
	*cluster.App
	owner *user
	// runnable says that maxRunningApps lets the attempt run.
	runnable bool
	stopped  bool
	// requests are as of the last update, and asking says that they have changed since.
	requests      []*cluster.Group
	asking        bool
	reservedNodes []*node
	// staleNames are the lost nodes that its local requests still name.
	staleNames []staleName
	// validated says that the AM has asked for tasks, and refusal says why Hadoop refused them, if it did.
	validated bool
	refusal   *report.Decision

	// markedIDs holds the containers that are to be preempted.
	markedIDs map[int]bool
	// rank orders victims under the priority options: the lowest goes first.
	rank int
	// considered is what the search of one node for victims has taken from the attempt so far.
	considered resource.Amount

	appClocks
	appDecisions
}

// attemptOf returns an app's current attempt, or nil if it has none.
func (s *Scheduler) attemptOf(a *cluster.App) *attempt { return s.apps[a.Index].attempt }

func (s *Scheduler) startAttempt(of *cluster.App, leaf *queue) {
	s.attempts++
	a := &attempt{
		App:          of,
		owner:        s.runningApps.user(of.User, s.file),
		appClocks:    appClocks{atShareMs: s.nowMs(), searchedMs: -1},
		appDecisions: appDecisions{whyShare: s.newByKind()},
	}
	a.schedulable = schedulable{parent: leaf, attempt: a, startOrder: s.attempts}
	s.apps[of.Index].attempt = a
	s.requestsChanged(a)
	s.runningApps.add(a)
}

// Released takes note of containers that ended.
func (s *Scheduler) Released(run cluster.Run) {
	a := s.attemptOf(run.App)
	// The marked containers of a run are its newest.
	for id := run.FirstID + run.Count - 1; id >= run.FirstID && a.markedIDs[id]; id-- {
		a.unmark(id, run.Group)
	}
	a.addContainers(run.Group, -run.Count)
	s.requestsChanged(a)
}

// AttemptLost starts a new attempt, which queues up behind the apps that already wait.
func (s *Scheduler) AttemptLost(of *cluster.App) {
	lost := s.attemptOf(of)
	s.endAttempt(lost)
	s.startAttempt(of, lost.parent)
}

// Finished ends an app's attempt.
func (s *Scheduler) Finished(of *cluster.App) {
	a := s.attemptOf(of)
	s.endAttempt(a)
	s.warnOfLeftoverQueue(a)
}

func (s *Scheduler) endAttempt(a *attempt) {
	for _, n := range slices.Clone(a.reservedNodes) {
		s.unreserve(n)
	}
	a.stopped = true
	s.apps[a.Index].attempt = nil
	a.FairShare = resource.Amount{}
	a.Starvation = report.Starvation{}
	a.setDemand(resource.Amount{})
	s.runningApps.remove(a)
	s.requestsChanged(a)
}

// addContainers adds count containers of a group to the attempt and its queues. A negative count takes them away.
func (a *attempt) addContainers(group *cluster.Group, count int) {
	size := group.Size.Times(count)
	a.used = a.used.Add(size)
	for q := a.parent; q != nil; q = q.parent {
		q.used = q.used.Add(size)
		if group.IsAM() {
			q.amUsed = q.amUsed.Add(size)
		}
	}
}

// wantsMore reports whether the attempt's demand, as of the last update, is unmet.
func (a *attempt) wantsMore() bool { return a.demand != a.used }

func (a *attempt) needsAM() bool { return a.AM != nil && !a.AMRunning }

// firstRequest returns the first request that wants a container, or nil.
func (a *attempt) firstRequest() *cluster.Group {
	for _, group := range a.requests {
		if group.Wanted() > 0 {
			return group
		}
	}
	return nil
}

// firstRequestWithin returns the first request that wants a container of no more than this size, or nil.
func (a *attempt) firstRequestWithin(largest resource.Amount) *cluster.Group {
	for _, group := range a.requests {
		if group.Wanted() > 0 && group.Size.FitsIn(largest) {
			return group
		}
	}
	return nil
}

// groupsOf lists an app's AM, if it has one, and its tasks.
func groupsOf(a *cluster.App) []*cluster.Group {
	if a.AM == nil {
		return a.Tasks
	}
	return append([]*cluster.Group{a.AM}, a.Tasks...)
}

package fair

import (
	"math"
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
	member
	*cluster.App
	owner *user
	// runnable says that maxRunningApps lets the attempt run.
	runnable, stopped bool
	// asks are the requests as of the last update, and asking says that they are out of date.
	asks     []*cluster.Group
	asking   bool
	reserved []*node
	// vetted says that the AM has asked for tasks, and refusal why Hadoop refused them, if it did.
	vetted  bool
	refusal *report.Decision
	// doomed holds the ids of marked containers.
	doomed map[int]bool
	// rank orders victims under the priority options: the lowest goes first.
	rank int
	// eyed is what the search of one node has taken from the attempt so far.
	eyed resource.Amount

	appClocks
	appRecord
}

func (s *Scheduler) attemptOf(a *cluster.App) *attempt { return s.apps[a.Index].attempt }

func (s *Scheduler) startAttempt(of *cluster.App, leaf *queue) {
	s.attempts++
	a := &attempt{App: of, owner: s.user(of.User)}
	a.member = member{parent: leaf, attempt: a, start: s.attempts}
	a.atShareMs, a.searchedMs = s.nowMs(), -1
	s.apps[of.Index].attempt = a
	s.ask(a)
	s.admit(a)
}

// Released takes note of containers that ended.
func (s *Scheduler) Released(run cluster.Run) {
	a := s.attemptOf(run.App)
	for id := run.FirstID + run.Count - 1; id >= run.FirstID && a.doomed[id]; id-- {
		a.unmark(id, run.Group)
	}
	a.hold(run.Group, -run.Count)
	s.ask(a)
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
	s.warnOfLeftover(a)
}

func (s *Scheduler) endAttempt(a *attempt) {
	for _, n := range slices.Clone(a.reserved) {
		s.unreserve(n)
	}
	a.stopped, s.apps[a.Index].attempt = true, nil
	a.FairShare, a.Starvation = resource.Amount{}, report.Starvation{}
	a.setDemand(resource.Amount{})
	s.dismiss(a)
	s.stirred = true
}

// hold adds count containers of a group to the attempt and its queues; a negative count takes them away.
func (a *attempt) hold(group *cluster.Group, count int) {
	size := group.Size.Times(count)
	a.used = a.used.Add(size)
	for q := a.parent; q != nil; q = q.parent {
		q.used = q.used.Add(size)
		if group.IsAM() {
			q.amUsed = q.amUsed.Add(size)
		}
	}
}

// ask has the next update read the attempt's requests again.
func (s *Scheduler) ask(a *attempt) {
	s.stirred = true
	if !a.asking {
		a.asking, s.asking = true, append(s.asking, a)
	}
}

// refresh reads an attempt's requests, and with them its demand and weight.
func (s *Scheduler) refresh(a *attempt) {
	s.vetFirstAsk(a)
	weight, demand := s.weightOf(a), a.Used.Add(a.Pending)
	if weight != a.weight || demand != a.demand && a.parent.dividesByDemand() {
		a.parent.redivide = true
	}
	a.asks, a.asking, a.weight = a.Requests(), false, weight
	if a.refusal != nil {
		a.asks = nil
	}
	a.setDemand(demand)
	s.lineUp(a)
	a.parent.reconsider()
}

func (s *Scheduler) weightOf(a *attempt) float32 {
	weight := float32(1)
	if s.sizeBasedWeight.Is {
		weight = float32(math.Log1p(float64(a.Used.Memory+a.Pending.Memory)) / math.Ln2)
	}
	if s.priorityWeight.Is {
		weight *= 1 + float32(max(a.Priority, 0))
	}
	return weight
}

// setDemand passes a change of demand up the tree, where each queue's maximum cuts it.
func (a *attempt) setDemand(demand resource.Amount) {
	change := demand.Sub(a.demand)
	a.demand = demand
	for q := a.parent; q != nil && !change.IsZero(); q = q.parent {
		before := q.demand
		q.wanted = q.wanted.Add(change)
		q.demand = q.wanted.MinEach(q.max)
		change = q.demand.Sub(before)
	}
}

// wantsMore reports whether the attempt's demand, as of the last update, is unmet.
func (a *attempt) wantsMore() bool { return a.demand != a.used }

func (a *attempt) needsAM() bool { return a.AM != nil && !a.AMRunning }

// nextAsk returns the first request that wants a container, or nil.
func (a *attempt) nextAsk() *cluster.Group {
	for _, group := range a.asks {
		if group.Wanted() > 0 {
			return group
		}
	}
	return nil
}

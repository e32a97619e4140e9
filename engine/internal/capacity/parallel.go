package capacity

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
)

// parallelism is one user's standing against max-parallel-apps, in all queues together.
type parallelism struct {
	limit    config.Int
	config   *config.Config // where limit was read
	runnable int
	held     []*app
}

func (s *Scheduler) parallelismOf(user string) *parallelism {
	p := s.parallelism[user]
	if p == nil {
		p = &parallelism{}
		s.parallelism[user] = p
	}
	if p.config != s.config {
		p.config, p.limit = s.config, s.config.UserMaxParallelApps(user)
	}
	return p
}

// parallelLimit returns the max-parallel-apps that an app would exceed, or nil. Hadoop: CSMaxRunningAppsEnforcer.
func (s *Scheduler) parallelLimit(a *app) *config.Int {
	if p := s.parallelismOf(a.User); p.runnable >= p.limit.N {
		return &p.limit
	}
	if q := a.queue.fullAncestor(); q != nil {
		return &q.MaxParallelApps
	}
	return nil
}

func (q *queue) fullAncestor() *queue {
	for q != nil && q.runnable < q.MaxParallelApps.N {
		q = q.parent
	}
	return q
}

func byAttempt(a, b *app) int { return cmp.Compare(a.attempt, b.attempt) }

func (s *Scheduler) hold(a *app) {
	p := s.parallelismOf(a.User)
	a.stage, a.queue.held, p.held = held, append(a.queue.held, a), append(p.held, a)
}

func (s *Scheduler) unhold(a *app) {
	p := s.parallelismOf(a.User)
	a.queue.held, p.held = remove(a.queue.held, a, byAttempt), remove(p.held, a, byAttempt)
}

func (s *Scheduler) countRunnable(a *app, change int) {
	s.parallelismOf(a.User).runnable += change
	for q := a.queue; q != nil; q = q.parent {
		q.runnable += change
	}
}

// letRun passes an app on to the AM limits.
func (s *Scheduler) letRun(a *app) {
	q := a.queue
	s.countRunnable(a, 1)
	q.countApps(q.user(a.User), 1, 0)
	a.stage, a.refusal, q.inactive = inactive, amRefusal{}, insert(q.inactive, a, byPriority)
	if q.inactive[len(q.inactive)-1] != a {
		q.amPass.refused = 0
	}
	if s.total.Memory > 0 {
		s.activate(q)
	}
}

// stopRunning offers an ended app's place to the apps that its limits held, at most one from each list of them.
func (s *Scheduler) stopRunning(a *app) {
	s.countRunnable(a, -1)
	var highest *queue
	for q := a.queue; q != nil; q = q.parent {
		if q.runnable == q.MaxParallelApps.N-1 {
			highest = q
		}
	}
	var lists [][]*app
	if highest != nil {
		lists = s.heldUnder(highest, nil)
	}
	if p := s.parallelismOf(a.User); p.runnable == p.limit.N-1 {
		lists = append(lists, p.held)
	}
	s.releaseHeld(lists, len(lists))
}

func (s *Scheduler) heldUnder(q *queue, lists [][]*app) [][]*app {
	s.env.Budget.Spend(1)
	if q.runnable >= q.MaxParallelApps.N {
		return lists
	}
	if q.Leaf {
		return append(lists, q.held)
	}
	for _, child := range q.children {
		lists = s.heldUnder(child, lists)
	}
	return lists
}

// releaseHeld lets the oldest held apps run that now may.
func (s *Scheduler) releaseHeld(lists [][]*app, most int) {
	candidates := slices.Concat(lists...)
	s.env.Budget.Spend(len(candidates))
	slices.SortFunc(candidates, byAttempt)
	for _, a := range candidates {
		if most > 0 && a.stage == held && s.parallelLimit(a) == nil {
			s.unhold(a)
			s.letRun(a)
			most--
		}
	}
}

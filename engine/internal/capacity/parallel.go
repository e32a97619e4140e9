package capacity

import (
	"math"
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/config"
)

// parallelApps holds apps back for max-parallel-apps. Hadoop: CSMaxRunningAppsEnforcer.
type parallelApps struct {
	*state
	ams    *amAdmission
	byUser map[string]*userApps
}

// userApps is one user's standing against max-parallel-apps, in all queues together.
type userApps struct {
	limit    config.Int
	config   *config.Config // where limit was read
	runnable int
	held     []*app
}

func (u *userApps) full() bool { return u.runnable >= u.limit.N }

func (q *queue) full() bool { return q.runnable >= q.MaxParallelApps.N }

// fullAncestor is the nearest queue, from this one up, that runs as many apps as it may, or nil.
func (q *queue) fullAncestor() *queue {
	for q != nil && !q.full() {
		q = q.parent
	}
	return q
}

func (pa *parallelApps) of(user string) *userApps {
	u := pa.byUser[user]
	if u == nil {
		u = &userApps{}
		pa.byUser[user] = u
	}
	if u.config != pa.config {
		u.config = pa.config
		u.limit = pa.config.UserMaxParallelApps(user)
	}
	return u
}

func (pa *parallelApps) mayRun(a *app) bool {
	return !pa.of(a.User).full() && a.queue.fullAncestor() == nil
}

// add lets a new attempt run, or holds it.
func (pa *parallelApps) add(a *app) {
	if pa.mayRun(a) {
		pa.letRun(a)
		return
	}
	u := pa.of(a.User)
	a.stage = held
	a.queue.held = append(a.queue.held, a)
	u.held = append(u.held, a)
}

func (pa *parallelApps) unhold(a *app) {
	u := pa.of(a.User)
	a.queue.held = remove(a.queue.held, a, byAttempt)
	u.held = remove(u.held, a, byAttempt)
}

// letRun passes an app on to the AM limits.
func (pa *parallelApps) letRun(a *app) {
	pa.countRunnable(a, 1)
	pa.ams.add(a)
}

func (pa *parallelApps) countRunnable(a *app, change int) {
	pa.of(a.User).runnable += change
	for q := a.queue; q != nil; q = q.parent {
		q.runnable += change
	}
}

// remove offers an ended app's place to the apps that its limits held, at most one for each list of them.
func (pa *parallelApps) remove(a *app) {
	pa.countRunnable(a, -1)
	var highestFreed *queue
	for q := a.queue; q != nil; q = q.parent {
		if q.runnable == q.MaxParallelApps.N-1 {
			highestFreed = q
		}
	}
	var lists [][]*app
	if highestFreed != nil {
		lists = pa.appendHeldUnder(lists, highestFreed)
	}
	if u := pa.of(a.User); u.runnable == u.limit.N-1 {
		lists = append(lists, u.held)
	}
	pa.release(lists, len(lists))
}

// recheck lets every held app run that a new configuration allows.
func (pa *parallelApps) recheck() {
	pa.release(pa.appendHeldUnder(nil, pa.root), math.MaxInt)
}

// appendHeldUnder adds the held apps of each leaf that has no full queue between it and q.
func (pa *parallelApps) appendHeldUnder(lists [][]*app, q *queue) [][]*app {
	pa.env.Budget.Spend(1)
	if q.full() {
		return lists
	}
	if q.Leaf {
		return append(lists, q.held)
	}
	for _, child := range q.children {
		lists = pa.appendHeldUnder(lists, child)
	}
	return lists
}

// release lets the oldest held apps run that now may.
func (pa *parallelApps) release(lists [][]*app, most int) {
	candidates := slices.Concat(lists...)
	pa.env.Budget.Spend(len(candidates))
	slices.SortFunc(candidates, byAttempt)
	for _, a := range candidates {
		if most == 0 {
			return
		}
		// An app may be in both its queue's list and its user's.
		if a.stage == held && pa.mayRun(a) {
			pa.unhold(a)
			pa.letRun(a)
			most--
		}
	}
}

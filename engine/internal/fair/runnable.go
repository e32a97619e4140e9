package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/report"
)

// admission applies maxRunningApps. Hadoop: MaxRunningAppsEnforcer.
type admission struct {
	users map[string]*user
	// held lists the attempts that may not run yet, oldest first.
	held     []*attempt
	attempts int
}

type user struct {
	limit    alloc.Value[int64]
	runnable int
}

func (u *user) full() bool { return int64(u.runnable) >= u.limit.Is }

func (q *queue) full() bool { return int64(q.runnable) >= q.conf.MaxApps.Is }

// fullAncestor returns the first of q and its ancestors that runs as many apps as it may, or nil.
func (q *queue) fullAncestor() *queue {
	for q != nil && !q.full() {
		q = q.parent
	}
	return q
}

func (a *attempt) mayRun() bool { return !a.owner.full() && a.parent.fullAncestor() == nil }

func (s *Scheduler) user(name string) *user {
	if s.users[name] == nil {
		s.users[name] = &user{limit: s.file.UserMaxApps(name)}
	}
	return s.users[name]
}

// admit lets a new attempt run, or holds it.
func (s *Scheduler) admit(a *attempt) {
	if a.mayRun() {
		a.run()
		return
	}
	s.held = append(s.held, a)
	a.count(0, 1)
}

func (a *attempt) run() {
	a.runnable, a.parent.apps = true, append(a.parent.apps, a)
	a.count(1, 0)
	if a.AM == nil {
		a.State = report.Running
	}
}

// count changes the numbers of runnable and held attempts of the attempt's user and queues.
func (a *attempt) count(runnable, held int) {
	a.owner.runnable += runnable
	a.parent.redivide = true
	for q := a.parent; q != nil; q = q.parent {
		wasActive := q.runnable > 0
		q.runnable, q.held = q.runnable+runnable, q.held+held
		if q.parent != nil && wasActive != (q.runnable > 0) {
			q.parent.redivide = true
		}
	}
}

// dismiss forgets an attempt that ended, and passes its place on.
func (s *Scheduler) dismiss(a *attempt) {
	if !a.runnable {
		s.held = s.without(s.held, a)
		a.count(0, -1)
		return
	}
	var highestFull *queue
	for q := a.parent; q != nil; q = q.parent {
		if q.full() {
			highestFull = q
		}
	}
	userFull := a.owner.full()
	a.parent.apps = s.without(a.parent.apps, a)
	a.count(-1, 0)
	s.release(func() bool { return userFull && !a.owner.full() || highestFull != nil && !highestFull.full() })
}

func (s *Scheduler) without(attempts []*attempt, a *attempt) []*attempt {
	i := slices.Index(attempts, a)
	s.spend(1 + i/8)
	return removeAt(attempts, i)
}

// release lets held attempts run, oldest first, while there is a place that one of them might take.
func (s *Scheduler) release(placeLeft func() bool) {
	for i := 0; i < len(s.held) && placeLeft() && s.spend(1); {
		if a := s.held[i]; a.mayRun() {
			s.held = removeAt(s.held, i)
			a.count(0, -1)
			a.run()
		} else {
			i++
		}
	}
}

// removeAt closes the gap from the front, so that its cost follows i and not the length.
func removeAt[T any](list []*T, i int) []*T {
	copy(list[1:], list[:i])
	return list[1:]
}

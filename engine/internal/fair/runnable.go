package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/fair/alloc"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
)

// runningAppsEnforcer applies the maxRunningApps of users and queues. Hadoop: MaxRunningAppsEnforcer.
type runningAppsEnforcer struct {
	budget *sim.Budget
	users  map[string]*user
	// nonRunnable lists the attempts that may not run yet, oldest first.
	nonRunnable []*attempt
}

type user struct {
	maxApps  alloc.Value[int64]
	runnable int
}

func (u *user) atMaxApps() bool { return int64(u.runnable) >= u.maxApps.Is }

func (q *queue) atMaxApps() bool { return int64(q.runnable) >= q.conf.MaxApps.Is }

// lowestAtMaxApps returns the first of q and its ancestors that runs as many apps as it may, or nil.
func (q *queue) lowestAtMaxApps() *queue {
	for q != nil && !q.atMaxApps() {
		q = q.parent
	}
	return q
}

// highestAtMaxApps returns the last of them, or nil.
func (q *queue) highestAtMaxApps() (highest *queue) {
	for ; q != nil; q = q.parent {
		if q.atMaxApps() {
			highest = q
		}
	}
	return highest
}

func (a *attempt) canBeRunnable() bool {
	return !a.owner.atMaxApps() && a.parent.lowestAtMaxApps() == nil
}

func (e *runningAppsEnforcer) user(name string, file *alloc.File) *user {
	if e.users[name] == nil {
		e.users[name] = &user{maxApps: file.UserMaxApps(name)}
	}
	return e.users[name]
}

// add lets a new attempt run, or has it wait.
func (e *runningAppsEnforcer) add(a *attempt) {
	if a.canBeRunnable() {
		a.makeRunnable()
		return
	}
	e.nonRunnable = append(e.nonRunnable, a)
	a.countNonRunnable(1)
}

// remove forgets an attempt that ended, and passes its place on. Hadoop: updateRunnabilityOnAppRemoval.
func (e *runningAppsEnforcer) remove(a *attempt) {
	if !a.runnable {
		e.stopWaiting(a)
		return
	}
	// Only a limit that was reached can have held another app back.
	userWasFull := a.owner.atMaxApps()
	fullQueue := a.parent.highestAtMaxApps()
	a.parent.apps = e.without(a.parent.apps, a)
	a.countRunnable(-1)
	e.admitWhile(func() bool {
		userHasPlace := userWasFull && !a.owner.atMaxApps()
		queueHasPlace := fullQueue != nil && !fullQueue.atMaxApps()
		return userHasPlace || queueHasPlace
	})
}

// reload applies the limits of a new file. Apps that already run go on.
func (e *runningAppsEnforcer) reload(file *alloc.File) {
	for name, u := range e.users {
		u.maxApps = file.UserMaxApps(name)
	}
	e.admitWhile(func() bool { return true })
}

// admitWhile lets waiting attempts run, oldest first, while there is a place that one of them might take.
func (e *runningAppsEnforcer) admitWhile(placeLeft func() bool) {
	i := 0
	for i < len(e.nonRunnable) && placeLeft() && e.budget.Spend(1) {
		a := e.nonRunnable[i]
		if !a.canBeRunnable() {
			i++
			continue
		}
		e.admit(a)
	}
}

// admit lets a waiting attempt run, whatever the limits.
func (e *runningAppsEnforcer) admit(a *attempt) {
	e.stopWaiting(a)
	a.makeRunnable()
}

func (e *runningAppsEnforcer) stopWaiting(a *attempt) {
	e.nonRunnable = e.without(e.nonRunnable, a)
	a.countNonRunnable(-1)
}

func (e *runningAppsEnforcer) without(attempts []*attempt, a *attempt) []*attempt {
	i := slices.Index(attempts, a)
	e.budget.Spend(1 + i/8)
	return removeAt(attempts, i)
}

func (a *attempt) makeRunnable() {
	a.runnable = true
	a.parent.apps = append(a.parent.apps, a)
	a.countRunnable(1)
	if a.AM == nil {
		a.State = report.Running
	}
}

func (a *attempt) countRunnable(change int) {
	a.owner.runnable += change
	for q := a.parent; q != nil; q = q.parent {
		q.runnable += change
	}
}

func (a *attempt) countNonRunnable(change int) {
	for q := a.parent; q != nil; q = q.parent {
		q.nonRunnable += change
	}
}

// removeAt closes the gap from the front, so that its cost follows i and not the length.
func removeAt[T any](list []*T, i int) []*T {
	copy(list[1:], list[:i])
	return list[1:]
}

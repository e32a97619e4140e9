package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// What is in this file only skips work. With Env.NoShortcuts it is off, and the report is the same.

// changes tracks which apps' entries may be out of date, so that a step describes only those again.
type changes struct {
	apps []*app
	// obstacles has one entry for each need that an app has had. The list gives the map a fixed order.
	obstacles    map[need]*sharedObstacle
	obstacleList []*sharedObstacle
}

// appChanges is an app's part of that.
type appChanges struct {
	listed   bool
	obstacle *sharedObstacle
}

// sharedObstacle is looked for once a step, however many apps have its need.
type sharedObstacle struct {
	need     need
	obstacle obstacle
	// apps holds at least those that wait for it.
	apps []*app
}

// add is told of each app whose containers, asks or marks change.
func (c *changes) add(a *app) {
	if !a.changes.listed {
		a.changes.listed = true
		c.apps = append(c.apps, a)
	}
}

// forEachChangedApp visits the apps that have changed since the last call, or whose obstacle has.
func (w *world) forEachChangedApp(free []resource.Amount, visit func(*app)) {
	if w.env.NoShortcuts {
		for _, a := range w.apps {
			visit(a)
		}
		return
	}
	w.reviewObstacles(free)
	changed := w.changes.apps
	w.changes.apps = changed[:0] // The list is refilled no faster than it is read.
	for _, a := range changed {
		visit(a)
		a.changes.listed = false
		// A mark lapses without any action.
		if len(w.policy.Marks(a.ID)) > 0 {
			w.changes.add(a)
		}
	}
}

func (w *world) reviewObstacles(free []resource.Amount) {
	w.env.Budget.Spend(len(w.changes.obstacleList))
	for _, shared := range w.changes.obstacleList {
		now := w.findObstacle(shared.need, free[shared.need.label])
		if now == shared.obstacle {
			continue
		}
		shared.obstacle = now
		for _, a := range shared.apps {
			w.changes.add(a)
		}
	}
}

// obstacleTo is findObstacle for an app's first need.
func (w *world) obstacleTo(a *app, free []resource.Amount) obstacle {
	n := a.firstNeed()
	if w.env.NoShortcuts {
		return w.findObstacle(n, free[n.label])
	}
	shared := a.changes.obstacle
	if shared == nil || shared.need != n {
		shared = w.sharedObstacleTo(n, free[n.label])
		shared.apps = append(shared.apps, a)
		a.changes.obstacle = shared
	}
	return shared.obstacle
}

func (w *world) sharedObstacleTo(n need, free resource.Amount) *sharedObstacle {
	c := &w.changes
	if c.obstacles == nil {
		c.obstacles = map[need]*sharedObstacle{}
	}
	shared := c.obstacles[n]
	if shared == nil {
		shared = &sharedObstacle{need: n, obstacle: w.findObstacle(n, free)}
		c.obstacles[n] = shared
		c.obstacleList = append(c.obstacleList, shared)
	}
	return shared
}

// findReservationsAgain is findReservations for as long as there are any. A run never makes a new one.
func (w *world) findReservationsAgain() {
	isReserved := func(n preempt.Node) bool { return n.Reserved }
	if w.env.NoShortcuts || slices.ContainsFunc(w.Nodes, isReserved) {
		w.findReservations()
	}
}

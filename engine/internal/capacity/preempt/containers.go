package preempt

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// app is an App during a round.
type app struct {
	*App
	// queue is its leaf, and place its index among that leaf's apps.
	queue, place int
	runs         []run // in the order in which they are taken; nil until needed
	picks        []pick
	isVictim     bool
}

// run is a Run during a round. Selectors pick from its ends, so what is free stays in one piece.
type run struct {
	*Run
	app *app
	// low and high count the picks at each end, and dropped the reservations dropped from the low one.
	low, high, dropped int
}

// pick is containers that one selector chose.
type pick struct {
	run     *run
	ids     report.Containers
	wait    *delay
	forWhom string
}

// end is the end of a run that a selector picks from.
type end bool

const (
	oldest end = false
	newest end = true
)

func (c *run) free() int { return c.Count - c.low - c.high }

// isTask reports whether the run holds live containers that any selector may take.
func (c *run) isTask() bool { return !c.Reserved && !c.AM }

// countApps returns how many apps a leaf has, and fetches them if the round has not yet.
func (r *round) countApps(queue int) int {
	if r.leaves[queue] == nil {
		if r.given[queue] == nil {
			r.given[queue] = r.Workload.Apps(queue)
		}
		r.env.Budget.Spend(len(r.given[queue]))
		r.leaves[queue] = make([]*app, len(r.given[queue]))
	}
	return len(r.leaves[queue])
}

// appAt returns the app at a place in a leaf's preemption order, which is below countApps. Most are never asked for.
func (r *round) appAt(queue, place int) *app {
	if r.leaves[queue][place] == nil {
		r.leaves[queue][place] = &app{App: &r.given[queue][place], queue: queue, place: place}
	}
	return r.leaves[queue][place]
}

// runsOf returns an app's reservations, then its live containers by request priority and newest first.
func (r *round) runsOf(a *app) []run {
	if a.runs != nil {
		return a.runs
	}
	r.env.Budget.Spend(len(a.Runs))
	a.runs = make([]run, len(a.Runs))
	for i := range a.Runs {
		a.runs[len(a.Runs)-1-i] = run{Run: &a.Runs[i], app: a}
	}
	slices.SortFunc(a.runs, func(x, y run) int {
		switch {
		case x.Reserved && y.Reserved:
			return cmp.Compare(x.FirstID, y.FirstID)
		case x.Reserved:
			return -1
		case y.Reserved:
			return 1
		}
		return cmp.Or(cmp.Compare(y.Priority, x.Priority), cmp.Compare(y.FirstID, x.FirstID))
	})
	return a.runs
}

// byID orders runs as their containers' ids: by app, then by number.
func byID(x, y *run) int {
	return cmp.Or(cmp.Compare(x.app.ID, y.app.ID), cmp.Compare(x.FirstID, y.FirstID))
}

// queueOf is a run's leaf in the partition of its node.
func (r *round) queueOf(c *run) *queue { return &r.trees[r.Nodes[c.Node].Partition][c.app.queue] }

// claim sets aside n free containers at one end of a run and returns their ids.
func (c *run) claim(from end, n int) report.Containers {
	if from == newest {
		c.high += n
		return report.Containers{First: c.FirstID + c.Count - c.high, Count: n}
	}
	c.low += n
	return report.Containers{First: c.FirstID + c.low - n, Count: n}
}

// choose adds a pick to the round's selection and returns it as the subject of a decision.
func (r *round) choose(p pick) about {
	a := p.run.app
	r.addVictim(a)
	a.picks = append(a.picks, p)
	return r.aboutPick(p, p.ids)
}

func (r *round) addVictim(a *app) {
	if !a.isVictim {
		a.isVictim = true
		r.victims = append(r.victims, a)
	}
}

func (r *round) aboutPick(p pick, ids report.Containers) about {
	return about{app: p.run.app.Name, node: r.Nodes[p.run.Node].Name, ids: ids, forWhom: p.forWhom}
}

// eachRun visits a leaf's runs in preemption order.
func (r *round) eachRun(queue int, visit func(*run)) {
	for place := range r.countApps(queue) {
		runs := r.runsOf(r.appAt(queue, place))
		for j := range runs {
			visit(&runs[j])
		}
	}
}

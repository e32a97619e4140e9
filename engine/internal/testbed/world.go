// Package testbed plays the states that Hadoop's preemption tests describe: a qdata matrix or a mock.
//
// The first step is one round of the policy on the figures as written. Hadoop's tests stop there; later steps use a
// small allocator of our own, so that marks can be seen to turn into kills and the cluster to settle.
package testbed

import (
	"cmp"
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

const (
	// longAgo is when the written containers started: before any delay that a setting can name.
	longAgo = -limit.Millis
	// maxHeld bounds what one run of containers adds up to, so that no sum of runs overflows.
	maxHeld = 1 << 40
)

// world holds its state in the policy's own snapshot, and beside it what only later steps and the report need.
type world struct {
	preempt.Snapshot
	env        *sim.Env
	policy     *preempt.Policy
	calculator calc.Calculator
	intervalMs int64
	events     []scenario.Event

	queues []queue
	nodes  []node
	// reservations counts the containers that are reserved.
	reservations int
	apps         []*app // by ID, which is file order
	// reservedInUsed says that the written usage includes reservations, as a mock's does and a matrix's does not.
	reservedInUsed bool
	// usersPerQueue is how many users share a leaf's guarantee; 0 means as many as have apps there.
	usersPerQueue int64
	namesUsers    bool
	// bounds are the standing decisions that trace each guarantee and maximum to where it is written.
	bounds []*report.Decision

	shownApps
	obstacles obstacles

	// drops are the last round's dropped reservations. They take effect in the next step.
	drops   []preempt.Action
	settled bool
}

type queue struct {
	at       report.Position
	children []int
	// apps is in FIFO order. standIn asks for what a leaf without apps has pending.
	apps    []*app
	standIn *app
	// listed holds the apps' own figures, in the order in which the policy takes from them.
	listed []preempt.App
	amUsed []resource.Amount            // by partition
	users  map[string][]resource.Amount // usage by partition
	// What a mock has in braces, if anything.
	priority int
	disabled *report.Setting

	shown []shownQueue // by partition
}

type node struct {
	// total is zero for a node that limits nothing.
	total resource.Amount
	// holder is the app that has a reservation here.
	holder *app
	shown  *report.Node
}

type app struct {
	*preempt.App
	leaf   int
	hasAM  bool // it has, or is to get, an AM container
	nextID int
	asks   []ask

	marked, killed, dropped int
	lostMs                  int64
	obstacle                *obstacle
	isStale                 bool
}

// ask is like containers that an app waits for.
type ask struct {
	label, priority, count int
	size                   resource.Amount
}

// New builds the world of a qdata or mock scenario.
func New(env *sim.Env) sim.Simulation {
	policy := preempt.New(env)
	w := &world{env: env, policy: policy, calculator: policy.Calculator(), intervalMs: policy.IntervalMs(), events: env.Scenario.Events}
	w.Workload = w
	w.StartedAtZero = true
	if env.Scenario.Source == scenario.QData {
		w.readMatrix()
	} else {
		w.readMock()
	}
	if env.Problems.Err() != nil {
		return w
	}
	for i := range w.queues {
		w.queues[i].orderApps()
	}
	w.sumUp()
	w.configure()
	w.findReservations()
	w.entries, w.waits, w.obstacles.byNeed = make([]*report.App, len(w.apps)), make([]*report.Decision, len(w.apps)), map[need]*obstacle{}
	w.showApps(w.freeRoom()) // The apps as written; a step describes again only those that change.
	return w
}

func (w *world) IntervalMs() int64 { return w.intervalMs }

func (w *world) Settled() bool { return w.settled }

func (w *world) Step(nowMs int64) *report.Step {
	w.NowMs = nowMs
	w.env.Budget.Spend(len(w.Queues)*len(w.Partitions) + len(w.apps) + len(w.nodes))
	w.applyEvents()
	var given []*report.Decision
	if nowMs > 0 {
		w.dropReservations()
		given = w.allocate()
	}
	w.refresh()
	free := w.freeRoom() // What the kills of this step free is not there to be had until the next.
	outcome := w.policy.Round(&w.Snapshot)
	w.apply(outcome.Actions)

	step := &report.Step{TimeMs: nowMs, Cluster: w.showCluster(), Queues: w.showQueues(outcome.Figures), Nodes: w.showNodes()}
	w.showApps(free)
	step.Apps, step.Decisions = slices.Clone(w.entries), w.decisions(given, outcome.Decisions)
	w.settled = len(outcome.Actions) == 0 && !w.policy.Waiting() && len(w.events) == 0 && (nowMs > 0 || !w.couldAllocate())
	return step
}

func (w *world) applyEvents() {
	for len(w.events) > 0 && w.events[0].AtMs <= w.NowMs {
		w.env.Conf, w.events = w.env.Conf.After(&w.events[0]), w.events[1:]
		w.policy.Configure()
		w.calculator = w.policy.Calculator()
		w.configure()
	}
}

// refresh recomputes what the snapshot derives from usage.
func (w *world) refresh() {
	for i := range w.Queues {
		for partition := range w.Partitions {
			share := &w.Queues[i].Shares[partition]
			share.UsedCapacity = w.calculator.Divide(w.Partitions[partition].Total, share.Used, share.Guaranteed)
			// A mock's figure may be negative, as in Hadoop's tests.
			if share.PendingLessReserved = share.Pending.Sub(share.Reserved); !w.reservedInUsed {
				share.PendingLessReserved = share.PendingLessReserved.NonNegative()
			}
		}
	}
}

func (w *world) findReservations() {
	for i := range w.nodes {
		w.nodes[i].holder, w.Nodes[i].Reserved = nil, false
	}
	if w.reservations == 0 {
		return
	}
	for _, a := range w.apps {
		w.env.Budget.Spend(len(a.Runs))
		for i := range a.Runs {
			if run := &a.Runs[i]; run.Reserved {
				w.nodes[run.Node].holder, w.Nodes[run.Node].Reserved = a, true
			}
		}
	}
}

// Apps lists a leaf's apps for the policy: the lowest priority first, then the newest, whatever the ordering policy.
func (w *world) Apps(leaf int) []preempt.App {
	if w.Queues[leaf].Fair {
		for rank, a := range slices.SortedFunc(slices.Values(w.queues[leaf].apps), byFairness) {
			a.FairRank = rank
		}
	}
	return w.queues[leaf].listed
}

func (q *queue) orderApps() {
	slices.SortStableFunc(q.apps, func(a, b *app) int { return cmp.Compare(b.Priority, a.Priority) })
	q.listed = make([]preempt.App, len(q.apps))
	for i, a := range q.apps {
		place := &q.listed[len(q.apps)-1-i]
		*place, a.App = *a.App, place
	}
}

// byFairness is the fair ordering policy: the app with less memory first, and one that wants none last.
func byFairness(a, b *app) int {
	standing := func(a *app) (used int64, idle int) {
		var pending int64
		for _, usage := range a.Usage {
			used, pending = used+usage.Used.Memory, pending+usage.Pending.Memory
		}
		if used+pending == 0 {
			idle = 1
		}
		return used, idle
	}
	aUsed, aIdle := standing(a)
	bUsed, bIdle := standing(b)
	return cmp.Or(cmp.Compare(aUsed, bUsed), cmp.Compare(aIdle, bIdle), cmp.Compare(a.ID, b.ID))
}

// User gives a user's usage and limit, which is an equal part of the leaf's guarantee.
func (w *world) User(leaf, partition int, name string) (used, limit resource.Amount) {
	users := w.queues[leaf].users
	parts := cmp.Or(w.usersPerQueue, int64(len(users)))
	return users[name][partition], w.calculator.DivideUp(w.Queues[leaf].Shares[partition].Guaranteed, parts)
}

// unitsToCover is the fewest containers of a size that are together no less than an amount.
func (w *world) unitsToCover(amount, size resource.Amount) (units int, possible bool) {
	units = sort.Search(limit.Amount+1, func(n int) bool { return w.calculator.Compare(w.Cluster, size.Times(n), amount) >= 0 })
	return units, units <= limit.Amount && withinBounds(size, units)
}

func withinBounds(size resource.Amount, count int) bool {
	return size.Times(count).FitsIn(resource.Of(maxHeld, maxHeld))
}

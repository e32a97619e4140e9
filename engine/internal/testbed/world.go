// Package testbed plays the states that Hadoop's preemption tests describe: a qdata matrix or a mock.
//
// The first step is one round of the policy on the figures as written. Hadoop's tests stop there; later steps use a
// small allocator of our own, so that marks can be seen to turn into kills and the cluster to settle.
package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// longAgo is when the written containers started: before any delay that a setting can name.
const longAgo = -limit.Millis

// world holds its state in the policy's own snapshot, and beside it what only later steps and the report need.
type world struct {
	preempt.Snapshot
	env        *sim.Env
	policy     *preempt.Policy
	calculator calc.Calculator
	intervalMs int64
	// events are those that are still to come.
	events []scenario.Event

	// queues and nodes have the same indexes as the snapshot's. apps is by ID, which is file order.
	queues []queue
	nodes  []node
	apps   []*app
	// reservedInUsed says that the written usage includes reservations, as a mock's does and a matrix's does not.
	reservedInUsed bool
	// usersPerQueue is how many users share a leaf's guarantee; 0 means as many as have apps there.
	usersPerQueue int64
	// namesUsers says that some app belongs to another user than the default one.
	namesUsers bool

	// drops are the last round's dropped reservations. They take effect in the next step.
	drops   []preempt.Action
	settled bool

	recorder record.Recorder
	// bounds are the standing decisions that trace each guarantee and maximum to where it is written.
	bounds []*report.Decision
	// shownApps and waits are the apps' last entries and why they wait, by ID. An app that asks for nothing has no decision.
	shownApps []*report.App
	waits     []*report.Decision
	changes   changes
	// contents is what was last shown on each node or in each pool, and runsChanged says that it is out of date.
	contents    []*report.Contents
	runsChanged bool
}

type queue struct {
	at       report.Position
	children []int
	// apps is in FIFO order. standIn asks for what a leaf without apps has pending.
	apps    []*app
	standIn *app
	// inPreemptionOrder holds the apps' own figures, in the order in which the policy takes from them.
	inPreemptionOrder []preempt.App
	amUsed            []resource.Amount            // by partition
	users             map[string][]resource.Amount // each user's usage, by partition
	// priority and disabled are what a mock has in braces, if anything.
	priority int
	disabled *report.Setting

	shown []shownQueue // by partition
}

type node struct {
	// total is zero for a node that limits nothing.
	total       resource.Amount
	reservedFor *app
	shown       *report.Node
}

type app struct {
	*preempt.App
	leaf   int
	hasAM  bool // it has, or is to get, an AM container
	nextID int
	asks   []ask

	marked, killed, dropped int
	lostMs                  int64
	changes                 appChanges
	shownRuns               []*report.Run
}

// ask is a number of like containers that an app waits for.
type ask struct {
	label, priority, count int
	size                   resource.Amount
}

// New builds the world of a qdata or mock scenario.
func New(env *sim.Env) sim.Simulation {
	policy := preempt.New(env)
	w := &world{
		env: env, policy: policy, calculator: policy.Calculator(), intervalMs: policy.IntervalMs(),
		events: env.Scenario.Events,
	}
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
	w.sumParents()
	w.configure()
	w.findReservations()
	w.shownApps = make([]*report.App, len(w.apps))
	w.waits = make([]*report.Decision, len(w.apps))
	w.showApps(w.freeRoom())
	return w
}

func (w *world) IntervalMs() int64 { return w.intervalMs }

func (w *world) Settled() bool { return w.settled }

// Step gives out free room, except in the first step, and then runs one round of the policy.
func (w *world) Step(nowMs int64) *report.Step {
	w.NowMs = nowMs
	w.env.Budget.Spend(len(w.Queues)*len(w.Partitions) + len(w.apps) + len(w.nodes))
	w.applyEvents()
	if nowMs > 0 {
		w.dropReservations()
		w.allocate()
	}
	w.refreshShares()
	free := w.freeRoom() // What the kills of this step free is not there to be had until the next.
	outcome := w.policy.Round(&w.Snapshot)
	w.apply(outcome.Actions)
	w.showApps(free)
	w.showContents()

	step := &report.Step{
		TimeMs:    nowMs,
		Cluster:   w.showCluster(),
		Queues:    w.showQueues(outcome.Figures),
		Nodes:     w.showNodes(),
		Pools:     w.showPools(),
		Marks:     w.showMarks(),
		Apps:      slices.Clone(w.shownApps),
		Decisions: w.listDecisions(outcome.Decisions),
	}
	quiet := len(outcome.Actions) == 0 && !w.policy.Waiting() && len(w.events) == 0
	w.settled = quiet && (nowMs > 0 || !w.couldAllocate())
	return step
}

// listDecisions lists what was given out, why apps wait, the queues' bounds, and what the policy decided.
func (w *world) listDecisions(byPolicy []*report.Decision) []*report.Decision {
	all := slices.Concat(w.recorder.Take(), w.waits, w.bounds, byPolicy)
	return slices.DeleteFunc(all, func(d *report.Decision) bool { return d == nil })
}

func (w *world) applyEvents() {
	for len(w.events) > 0 && w.events[0].AtMs <= w.NowMs {
		w.env.Conf = w.env.Conf.After(&w.events[0])
		w.events = w.events[1:]
		w.policy.Configure()
		w.calculator = w.policy.Calculator()
		w.configure()
	}
}

// refreshShares recomputes what the snapshot derives from usage.
func (w *world) refreshShares() {
	for i := range w.Queues {
		for partition := range w.Partitions {
			share := &w.Queues[i].Shares[partition]
			share.UsedCapacity = w.calculator.Divide(w.Partitions[partition].Total, share.Used, share.Guaranteed)
			share.PendingLessReserved = share.Pending.Sub(share.Reserved)
			// Only a mock's figure may be negative, as in Hadoop's tests.
			if !w.reservedInUsed {
				share.PendingLessReserved = share.PendingLessReserved.NonNegative()
			}
		}
	}
}

package preempt

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Hadoop leaves two orders to chance: that of sibling queues, which it hashes by identity, and that of a round's picks,
// whose ids hold the ResourceManager's start time. The policy fixes both. A round in which either may have mattered
// is tried again in other orders, and the run is told once if one of them picks other containers.

const (
	// otherOrders and the policy's own are all the orders of three items. A tree larger than smallTree gets one.
	otherOrders = 5
	// trialWork bounds the trials of a whole run. They have a budget of their own, so that they never stop it.
	trialWork = 2_000_000
)

// trials is what the policy keeps between rounds for trying other orders.
type trials struct {
	policy *Policy
	warned bool
}

// inChanceOrder returns items in the order that this round gives to a table that Hadoop lists by chance. The real
// round leaves them as they are; trials reverse and rotate them.
func inChanceOrder[T any](r *round, items []T) []T {
	if r.trial == 0 || len(items) == 0 {
		return items
	}
	start := r.trial / 2 % len(items)
	other := slices.Concat(items[start:], items[:start])
	if r.trial%2 == 1 {
		slices.Reverse(other)
	}
	return other
}

// tryOtherOrders warns if chance decides which containers this round picks.
func (r *round) tryOtherOrders() {
	if r.trials.warned || !r.chanceMayMatter() {
		return
	}
	if r.trials.policy == nil {
		// This Env always takes shortcuts, so that the trials' budget lasts as long without them.
		r.trials.policy = &Policy{env: sim.NewEnv(r.env.Scenario, trialWork), leafOrder: r.leafOrder}
	}
	policy := r.trials.policy
	policy.config = r.config
	policy.everUnderServed = r.everUnderServed
	count := otherOrders
	if len(r.Queues) > smallTree {
		count = 1
	}
	for trial := 1; trial <= count; trial++ {
		if !policy.env.Budget.Spend(len(r.Queues) * len(r.Partitions)) {
			return
		}
		other := &round{Policy: policy, Snapshot: r.Snapshot, trial: trial, real: r, given: r.given}
		other.cloneQueues()
		other.selectContainers()
		if !policy.env.Budget.Overdrawn() && !r.picksAsMany(other) {
			r.trials.warned = true
			r.env.Problems.Warn(report.Note, r.env.Scenario.SourceAt,
				"at %s a cluster may choose other containers to preempt: "+
					"Hadoop settles a tie here in an order that changes from run to run, and this is one of its answers", phrase.Time(r.NowMs))
			return
		}
	}
}

// chanceMayMatter says which rounds are tried. It is part of the rule, since the trials of a run are limited.
func (r *round) chanceMayMatter() bool {
	competeForAllowance := r.sharedLeaves > 1 && r.tiedInNeed
	canTake := r.pastDeadZone || r.sharedLeaves > 0
	sharesMayDiffer := r.tieMattered && canTake
	return r.unlikePicks || competeForAllowance || sharesMayDiffer
}

// picksAsMany reports whether another round picked as many containers as this one from each run.
func (r *round) picksAsMany(other *round) bool {
	if len(r.victims) != len(other.victims) {
		return false
	}
	samePicks := func(x, y run) bool { return x.free() == y.free() }
	for _, a := range r.victims {
		apps := other.leaves[a.queue]
		reached := apps != nil && apps[a.place] != nil
		if !reached || !slices.EqualFunc(a.runs, apps[a.place].runs, samePicks) {
			return false
		}
	}
	return true
}

// watchTies looks at one round of offers, whose parts of the pool add up to parts.
func (d *distribution) watchTies(w *weights, parts, pool resource.Amount) {
	isTie := len(d.tied) > 1
	sumsFloats := w.capacities != 0 // A float32 sum depends on its order.
	d.tiedInNeed = d.tiedInNeed || isTie
	d.tieMattered = d.tieMattered || sumsFloats
	tooLittleForAll := isTie && !d.calculator.Fits(parts, pool)
	if sumsFloats || tooLittleForAll {
		d.parent.asParent.orderCounts = true
	}
}

// chance is what a round has seen that lets chance into it.
type chance struct {
	// tiedInNeed says that siblings were equally in need, and tieMattered that their shares may show which came first.
	tiedInNeed, tieMattered bool
	// unlikePicks says that picks of several sizes were counted against one queue's amount.
	unlikePicks bool
	// Only a leaf past its dead zone, or one that is shared out among its apps, loses anything by its share.
	pastDeadZone bool
	// sharedLeaves counts the leaves that were shared out among their apps.
	sharedLeaves int
}

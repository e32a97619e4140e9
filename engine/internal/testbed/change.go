package testbed

import (
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// hold gives an app new containers; those that start one by one in a step join into a run.
// Queues' figures are the caller's to change, since the first ones are as written.
func (w *world) hold(a *app, run preempt.Run) {
	if run.Count == 0 {
		return
	}
	run.FirstID, a.nextID = a.nextID, a.nextID+run.Count
	w.account(a, &run, run.Count)
	if last := len(a.Runs) - 1; last >= 0 && run.CreatedMs != longAgo && continues(a.Runs[last], run) {
		a.Runs[last].Count += run.Count
		return
	}
	a.Runs = append(a.Runs, run)
}

func continues(run, next preempt.Run) bool {
	run.FirstID, run.Count = run.FirstID+run.Count, next.Count
	return run == next
}

// account adds n of a run's containers, or takes away -n, in the figures that are not written down.
func (w *world) account(a *app, run *preempt.Run, n int) {
	node, amount := &w.Nodes[run.Node], run.Size.Times(n)
	usage, byUser := &a.Usage[node.Partition], &w.queues[a.leaf].users[a.User][node.Partition]
	usage.Used, *byUser = usage.Used.Add(amount), byUser.Add(amount)
	if run.AM {
		usage.AMUsed = usage.AMUsed.Add(amount)
		for i := a.leaf; i >= 0; i = w.Queues[i].Parent {
			w.queues[i].amUsed[node.Partition] = w.queues[i].amUsed[node.Partition].Add(amount)
		}
	}
	if run.Reserved {
		w.reservations += n
	} else {
		node.Free = node.Free.Sub(amount)
	}
	w.outdate(a)
}

// runWith is the index of the run that holds a container.
func (a *app) runWith(id int) int {
	return sort.Search(len(a.Runs), func(i int) bool { return a.Runs[i].FirstID+a.Runs[i].Count > id })
}

// carve makes consecutive containers a run of their own, and returns its index.
func (a *app) carve(firstID, count int) int {
	at := a.runWith(firstID)
	before, middle, after := a.Runs[at], a.Runs[at], a.Runs[at]
	before.Count = firstID - before.FirstID
	middle.FirstID, middle.Count = firstID, count
	after.FirstID, after.Count = firstID+count, after.Count-before.Count-count
	parts := slices.DeleteFunc([]preempt.Run{before, middle, after}, func(r preempt.Run) bool { return r.Count == 0 })
	a.Runs = slices.Replace(a.Runs, at, at+1, parts...)
	return at + min(before.Count, 1)
}

// release takes containers from an app and returns them.
func (w *world) release(a *app, firstID, count int) preempt.Run {
	w.env.Budget.Spend(len(a.Runs))
	at := a.carve(firstID, count)
	run := a.Runs[at]
	a.Runs = slices.Delete(a.Runs, at, at+1)
	w.account(a, &run, -count)
	w.policy.Forget(a.ID, firstID, count)
	return run
}

// delta is a change to a leaf's figures.
type delta struct{ used, pending, reserved resource.Amount }

// shift changes a leaf's figures and its ancestors'. None goes below zero, though what was written may be too little.
func (w *world) shift(leaf, partition int, d delta) {
	var none resource.Amount
	share := &w.Queues[leaf].Shares[partition]
	d = delta{d.used.MaxEach(none.Sub(share.Used)), d.pending.MaxEach(none.Sub(share.Pending)), d.reserved.MaxEach(none.Sub(share.Reserved))}
	for i := leaf; i >= 0; i = w.Queues[i].Parent {
		share = &w.Queues[i].Shares[partition]
		share.Used = share.Used.Add(d.used).NonNegative()
		share.Pending, share.Reserved = share.Pending.Add(d.pending), share.Reserved.Add(d.reserved)
	}
}

// apply carries out a round's actions.
func (w *world) apply(actions []preempt.Action) {
	for _, action := range actions {
		a := w.apps[action.App]
		w.outdate(a)
		switch action.Verb {
		case preempt.Mark:
			a.marked += action.Count
		case preempt.DropReservation:
			a.dropped += action.Count
			w.drops = append(w.drops, action)
		case preempt.MoveReservation:
			run := &a.Runs[a.carve(action.FirstID, action.Count)]
			run.Node, run.Moved = action.Node, true
		case preempt.Kill:
			a.killed += action.Count
			w.eachStretch(a, action, w.kill)
		}
	}
	if len(actions) > 0 {
		w.findReservations()
	}
}

// eachStretch splits an action's containers by run, as a move may have cut theirs in two.
func (w *world) eachStretch(a *app, action preempt.Action, do func(a *app, firstID, count int)) {
	for id, end := action.FirstID, action.FirstID+action.Count; id < end; {
		at := a.runWith(id)
		if at == len(a.Runs) || a.Runs[at].FirstID >= end {
			return
		}
		first, last := max(id, a.Runs[at].FirstID), min(end, a.Runs[at].FirstID+a.Runs[at].Count)
		do(a, first, last-first)
		id = last
	}
}

// kill frees containers, and their app asks for them again.
func (w *world) kill(a *app, firstID, count int) {
	if a.Runs[a.runWith(firstID)].Reserved {
		w.unreserve(a, firstID, count)
		return
	}
	run := w.release(a, firstID, count)
	amount := run.Size.Times(count)
	a.lostMs += int64(count) * (w.NowMs - max(run.CreatedMs, 0))
	w.shift(a.leaf, w.Nodes[run.Node].Partition, delta{used: resource.Amount{}.Sub(amount)})
	w.shift(a.leaf, run.Label, delta{pending: amount})
	a.Usage[run.Label].Pending = a.Usage[run.Label].Pending.Add(amount)

	again := ask{run.Label, run.Priority, count, run.Size}
	like := slices.IndexFunc(a.asks, func(k ask) bool { k.count = count; return k == again })
	switch {
	case run.AM:
		a.asks = slices.Insert(a.asks, 0, again)
	case like >= 0:
		a.asks[like].count += count
	default:
		a.asks = append(a.asks, again)
	}
}

func (w *world) dropReservations() {
	for _, drop := range w.drops {
		w.eachStretch(w.apps[drop.App], drop, w.unreserve)
	}
	w.drops = nil
}

func (w *world) unreserve(a *app, firstID, count int) {
	run := w.release(a, firstID, count)
	d := delta{reserved: run.Size.Times(-count)}
	if w.reservedInUsed {
		d.used = d.reserved
	}
	w.shift(a.leaf, w.Nodes[run.Node].Partition, d)
}

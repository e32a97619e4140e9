package testbed

import (
	"slices"
	"sort"

	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// addRun gives an app new containers; those that start one by one in a step join into one run.
// Queues' figures are the caller's to change, since the first ones are as written.
func (w *world) addRun(a *app, run preempt.Run) {
	if run.Count == 0 {
		return
	}
	run.FirstID = a.nextID
	a.nextID += run.Count
	w.account(a, &run, run.Count)
	last := len(a.Runs) - 1
	isWritten := run.CreatedMs == longAgo
	if !isWritten && last >= 0 && continues(a.Runs[last], run) {
		a.Runs[last].Count += run.Count
		return
	}
	a.Runs = append(a.Runs, run)
}

// addRunWithAM is addRun where the first of the containers is the app's AM.
func (w *world) addRunWithAM(a *app, run preempt.Run) {
	am := run
	am.Count = 1
	am.AM = true
	w.addRun(a, am)
	run.Count--
	w.addRun(a, run)
}

// continues reports whether next has the ids that follow run's, and is like it in all else.
func continues(run, next preempt.Run) bool {
	run.FirstID += run.Count
	run.Count = next.Count
	return run == next
}

// account adds n of a run's containers, or takes away -n, in the figures that are not written down.
func (w *world) account(a *app, run *preempt.Run, n int) {
	amount := run.Size.Times(n)
	node := &w.Nodes[run.Node]
	partition := node.Partition
	usage := &a.Usage[partition]
	usage.Used = usage.Used.Add(amount)
	byUser := w.queues[a.leaf].users[a.User]
	byUser[partition] = byUser[partition].Add(amount)
	if run.AM {
		usage.AMUsed = usage.AMUsed.Add(amount)
		for i := a.leaf; i >= 0; i = w.Queues[i].Parent {
			amUsed := w.queues[i].amUsed
			amUsed[partition] = amUsed[partition].Add(amount)
		}
	}
	if !run.Reserved {
		node.Free = node.Free.Sub(amount)
	}
	w.changes.add(a)
	w.runsChanged = true
}

// runWith is the index of the run that holds a container, or else of the first run after it.
func (a *app) runWith(id int) int {
	return sort.Search(len(a.Runs), func(i int) bool { return a.Runs[i].FirstID+a.Runs[i].Count > id })
}

// splitOff makes consecutive containers of one run a run of their own, and returns its index.
func (a *app) splitOff(firstID, count int) int {
	at := a.runWith(firstID)
	whole := a.Runs[at]
	var parts []preempt.Run
	addPart := func(first, end int) {
		if first < end {
			part := whole
			part.FirstID = first
			part.Count = end - first
			parts = append(parts, part)
		}
	}
	addPart(whole.FirstID, firstID)
	partsBefore := len(parts)
	addPart(firstID, firstID+count)
	addPart(firstID+count, whole.FirstID+whole.Count)
	a.Runs = slices.Replace(a.Runs, at, at+1, parts...)
	return at + partsBefore
}

// release takes containers from an app and returns them.
func (w *world) release(a *app, firstID, count int) preempt.Run {
	w.env.Budget.Spend(len(a.Runs))
	at := a.splitOff(firstID, count)
	run := a.Runs[at]
	a.Runs = slices.Delete(a.Runs, at, at+1)
	w.account(a, &run, -count)
	w.policy.Forget(a.ID, firstID, count)
	return run
}

// delta is a change to a leaf's figures.
type delta struct{ used, pending, reserved resource.Amount }

// adjust changes a leaf's figures and its ancestors'. None goes below zero, though what was written may be too little.
func (w *world) adjust(leaf, partition int, d delta) {
	own := &w.Queues[leaf].Shares[partition]
	d.used = d.used.MaxEach(own.Used.Times(-1))
	d.pending = d.pending.MaxEach(own.Pending.Times(-1))
	d.reserved = d.reserved.MaxEach(own.Reserved.Times(-1))
	for i := leaf; i >= 0; i = w.Queues[i].Parent {
		share := &w.Queues[i].Shares[partition]
		share.Used = share.Used.Add(d.used).NonNegative()
		share.Pending = share.Pending.Add(d.pending)
		share.Reserved = share.Reserved.Add(d.reserved)
	}
}

// findReservations tells each node whether it is reserved, and for whom.
func (w *world) findReservations() {
	for i := range w.nodes {
		w.nodes[i].reservedFor = nil
		w.Nodes[i].Reserved = false
	}
	for _, a := range w.apps {
		w.env.Budget.Spend(len(a.Runs))
		for i := range a.Runs {
			if run := &a.Runs[i]; run.Reserved {
				w.nodes[run.Node].reservedFor = a
				w.Nodes[run.Node].Reserved = true
			}
		}
	}
}

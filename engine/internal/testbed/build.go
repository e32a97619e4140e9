package testbed

import (
	"sort"
	"strconv"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/internal/capacity/preempt"
	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// largestRun bounds what one run of containers adds up to, so that no sum of runs overflows.
const largestRun = 1 << 40

// ofEach is an amount with n of every resource.
func (w *world) ofEach(n int64) resource.Amount { return w.env.Conf.Types().Fill(resource.Of(n, n), n) }

func (w *world) fitsOneRun(size resource.Amount, count int) bool {
	return size.Times(count).FitsIn(w.ofEach(largestRun))
}

// addQueue appends a queue, whose parent must already be there.
func (w *world) addQueue(path string, parent int, at report.Position, shares []preempt.Share) {
	index := len(w.queues)
	w.Queues = append(w.Queues, preempt.Queue{Path: path, Parent: parent, Leaf: true, Shares: shares})
	w.queues = append(w.queues, queue{
		at: at, amUsed: make([]resource.Amount, len(shares)), shown: make([]shownQueue, len(shares)),
	})
	if parent >= 0 {
		w.Queues[parent].Leaf = false
		w.queues[parent].children = append(w.queues[parent].children, index)
	}
}

// addApp appends an app that has no containers yet.
func (w *world) addApp(leaf int, name, user string, firstID int) *app {
	a := &app{leaf: leaf, nextID: firstID}
	a.App = &preempt.App{ID: len(w.apps), Name: name, User: user, Usage: make([]preempt.Usage, len(w.Partitions))}
	q := &w.queues[leaf]
	if q.users == nil {
		q.users = map[string][]resource.Amount{}
	}
	if q.users[user] == nil {
		q.users[user] = make([]resource.Amount, len(w.Partitions))
	}
	w.apps = append(w.apps, a)
	q.apps = append(q.apps, a)
	w.changes.add(a)
	return a
}

// standInFor returns the stand-in of a leaf without apps.
func (w *world) standInFor(leaf int) *app {
	q := &w.queues[leaf]
	if q.standIn == nil {
		q.standIn = &app{App: &preempt.App{}, leaf: leaf}
	}
	return q.standIn
}

// askFor makes an app wait for an amount in containers of a size, or of the least size if that could never cover it.
func (w *world) askFor(a *app, label, priority int, amount, size resource.Amount) {
	if !w.calculator.AnyPositive(amount) {
		return
	}
	count, possible := w.containersToCover(amount, size)
	isRealSize := size == size.NonNegative() && w.calculator.AnyPositive(size)
	if !possible || !isRealSize {
		oneOfEach := amount.Map(func(n int64) int64 { return min(n, 1) }).MaxEach(calc.Unit)
		size = w.minAllocation().MaxEach(oneOfEach).MinEach(w.ofEach(limit.Amount))
		count, _ = w.containersToCover(amount, size)
	}
	if count > 0 {
		a.asks = append(a.asks, ask{label: label, priority: priority, count: count, size: size})
	}
}

// containersToCover is the fewest containers of a size that are together no less than an amount.
func (w *world) containersToCover(amount, size resource.Amount) (count int, possible bool) {
	covers := func(n int) bool { return w.calculator.Compare(w.Cluster, size.Times(n), amount) >= 0 }
	count = sort.Search(limit.Amount+1, covers)
	return count, count <= limit.Amount && w.fitsOneRun(size, count)
}

// sumParents replaces what is written for a parent's pending and reserved with its children's sums.
func (w *world) sumParents() {
	for i := len(w.Queues) - 1; i >= 0; i-- {
		if w.Queues[i].Leaf {
			continue
		}
		for partition := range w.Partitions {
			children := w.sumChildren(i, partition)
			share := &w.Queues[i].Shares[partition]
			share.Pending = children.Pending
			share.Reserved = children.Reserved
		}
	}
}

// sumChildren adds up the written figures of a parent's children.
func (w *world) sumChildren(parent, partition int) (sum preempt.Share) {
	for _, child := range w.queues[parent].children {
		share := &w.Queues[child].Shares[partition]
		sum.Guaranteed = sum.Guaranteed.Add(share.Guaranteed)
		sum.Used = sum.Used.Add(share.Used)
		sum.Pending = sum.Pending.Add(share.Pending)
		sum.Reserved = sum.Reserved.Add(share.Reserved)
	}
	return sum
}

// asSetting makes a figure of the matrix or the mock into a setting that a decision can name.
func (w *world) asSetting(key, path string, a resource.Amount, at report.Position) *report.Setting {
	return &report.Setting{Key: key, Queue: path, Value: w.literal(a), Origin: report.Written, At: at}
}

// spell writes an amount for a message, with vcores only where they count.
func (w *world) spell(a resource.Amount) string {
	if !w.calculator.IsDominant() {
		return strconv.FormatInt(a.Memory, 10)
	}
	return w.literal(a)
}

// literal writes an amount as the scenario's source would: memory:vcores:gpus, or memory alone if that implies the rest.
func (w *world) literal(a resource.Amount) string {
	impliedVCores := a.Memory
	if w.env.Scenario.Source == scenario.Mock {
		impliedVCores = min(a.Memory, 1)
	}
	memory := strconv.FormatInt(a.Memory, 10)
	if a == resource.Of(a.Memory, impliedVCores) {
		return memory
	}
	text := memory + ":" + strconv.FormatInt(a.VCores, 10)
	for _, kind := range w.env.Conf.Types().Further {
		text += ":" + strconv.FormatInt(a.Get(kind), 10)
	}
	return text
}

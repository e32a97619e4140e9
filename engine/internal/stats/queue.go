package stats

import (
	"cmp"
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// tree holds every queue that any step has listed.
type tree struct {
	// cluster stands above the root.
	cluster *queue
	// queues are in the order in which steps first listed them.
	queues []*queue
	byPath map[string]*queue
	// rows has the queue of each entry of the last step. A queue has an entry for each partition.
	rows          []*queue
	useIntervalMs int64
	// leavesBelow counts the leaves that are below their guarantee now.
	leavesBelow          int
	longestUnderservedMs int64
}

// queue follows one queue, or the cluster.
type queue struct {
	path     string
	leaf     bool
	parent   *queue
	children []*queue

	// now has held since sinceMs, and the totals cover the time before that.
	now, next standing
	sinceMs   int64
	use       []useTotal
	belowMs   int64

	// blockedApps counts the apps in and below the queue that wait for more than a heartbeat.
	blockedApps int
	// wantedSizes counts the leaf's apps that wait for room, by the memory of their containers, the smallest first.
	wantedSizes []wantedSize
	// underservedMs is since when the leaf has been underserved, or Never.
	underservedMs int64
}

type wantedSize struct {
	memory int64
	apps   int
}

// standing is how a queue stands in one step, in all partitions together.
type standing struct {
	report.Use
	below, underserved bool
}

func newTree() tree {
	return tree{cluster: &queue{}, useIntervalMs: firstUseIntervalMs}
}

func (t *tree) findQueues(entries []*report.Queue) {
	if t.byPath == nil {
		t.byPath = make(map[string]*queue, len(entries))
	}
	for i, entry := range entries {
		if i == len(t.rows) {
			t.rows = append(t.rows, nil)
		}
		if t.rows[i] == nil || t.rows[i].path != entry.Path {
			t.rows[i] = t.queueAt(entry.Path)
		}
		t.rows[i].leaf = entry.Leaf
	}
}

// queueAt returns the queue with that path, which it adds if it is new. A step lists a parent before its children.
func (t *tree) queueAt(path string) *queue {
	if q := t.byPath[path]; q != nil {
		return q
	}
	q := &queue{path: path, parent: t.byPath[scenario.ParentPath(path)], underservedMs: report.Never}
	if q.parent == nil {
		q.parent = t.cluster
	}
	q.parent.children = append(q.parent.children, q)
	t.byPath[path] = q
	t.queues = append(t.queues, q)
	return q
}

// nearestQueue is where an app is counted. One that was rejected may name a queue that does not exist.
func (t *tree) nearestQueue(path string) *queue {
	for ; path != ""; path = scenario.ParentPath(path) {
		if q := t.byPath[path]; q != nil {
			return q
		}
	}
	return t.byPath["root"]
}

func (q *queue) countWantedSize(memory int64, sign int) {
	i, found := slices.BinarySearchFunc(q.wantedSizes, memory, func(size wantedSize, memory int64) int {
		return cmp.Compare(size.memory, memory)
	})
	if !found {
		q.wantedSizes = slices.Insert(q.wantedSizes, i, wantedSize{memory: memory})
	}
	q.wantedSizes[i].apps += sign
	if q.wantedSizes[i].apps == 0 {
		q.wantedSizes = slices.Delete(q.wantedSizes, i, i+1)
	}
}

func (t *tree) followQueues(step *report.Step) {
	for i, entry := range step.Queues {
		t.rows[i].addPartition(entry, step.Cluster.CountsVCores)
	}
	t.leavesBelow = 0
	for _, q := range t.queues {
		if q.next.below && q.leaf {
			t.leavesBelow++
		}
		t.followUnderserved(q, step.TimeMs)
		q.change(q.next, step.TimeMs, t.useIntervalMs)
		q.next = standing{}
	}
}

// addPartition adds one of the queue's entries to its next standing.
func (q *queue) addPartition(entry *report.Queue, countsVCores bool) {
	var guaranteed, defended resource.Amount
	if entry.Preemption != nil {
		guaranteed = entry.Guaranteed
		defended = entry.Guaranteed
	}
	if entry.Fair != nil {
		guaranteed = entry.SteadyFairShare
		defended = entry.FairShare
	}
	next := &q.next
	next.Used = next.Used.Add(entry.Used)
	next.Pending = next.Pending.Add(entry.Pending)
	next.Guaranteed = next.Guaranteed.Add(guaranteed)
	if q.blockedApps > 0 && !entry.Pending.IsZero() {
		hasItsVCores := countsVCores && guaranteed.VCores > 0 && entry.Used.VCores >= guaranteed.VCores
		hasItsShare := hasItsVCores || hasAllOfAFurtherResource(entry.Used, guaranteed)
		next.below = next.below || entry.Used.Memory < guaranteed.Memory && !hasItsShare
	}
	if entry.Partition == "" && len(q.wantedSizes) > 0 {
		next.underserved = next.underserved || entry.Used.Memory+q.wantedSizes[0].memory <= defended.Memory
	}
}

func hasAllOfAFurtherResource(used, guaranteed resource.Amount) bool {
	for kind, n := range guaranteed.Resources.All() {
		if used.Get(kind) >= n {
			return true
		}
	}
	return false
}

func (t *tree) followUnderserved(q *queue, nowMs int64) {
	switch {
	case q.next.underserved && !q.now.underserved:
		q.underservedMs = nowMs
	case !q.next.underserved && q.now.underserved:
		t.longestUnderservedMs = max(t.longestUnderservedMs, nowMs-q.underservedMs)
		q.underservedMs = report.Never
	}
}

func (t *tree) followCluster(step *report.Step) {
	next := standing{Use: report.Use{Used: step.Cluster.Used, Guaranteed: step.Cluster.Total}, below: t.leavesBelow > 0}
	for _, root := range t.cluster.children {
		next.Pending = root.now.Pending
	}
	t.cluster.change(next, step.TimeMs, t.useIntervalMs)
}

func (q *queue) change(next standing, nowMs, useIntervalMs int64) {
	if next != q.now {
		q.countUpTo(nowMs, useIntervalMs)
		q.now = next
	}
}

// countUpTo adds the present standing to the totals.
func (q *queue) countUpTo(nowMs, useIntervalMs int64) {
	if q.now.below {
		q.belowMs += nowMs - q.sinceMs
	}
	q.use = addUse(q.use, q.now.Use, q.sinceMs, nowMs, useIntervalMs)
	q.sinceMs = nowMs
}

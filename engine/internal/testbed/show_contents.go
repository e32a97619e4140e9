package testbed

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/sim"
	"github.com/yarnlab/yarnlab/engine/report"
)

// hasNodes reports whether the scenario names nodes worth listing. A matrix has one that stands for the cluster.
func (w *world) hasNodes() bool { return len(w.nodes) > 1 }

// hasSizedNodes reports whether nodes limit what lies on them. Otherwise each partition is one pool of room.
func (w *world) hasSizedNodes() bool {
	return w.hasNodes() && !slices.ContainsFunc(w.nodes, func(n node) bool { return n.total.IsZero() })
}

// showContents brings up to date what lies on each node, or else in each partition's pool.
func (w *world) showContents() {
	if w.contents != nil && !w.runsChanged {
		return
	}
	w.runsChanged = false
	byNode := w.hasSizedNodes()
	places := len(w.Partitions)
	if byNode {
		places = len(w.nodes)
	}
	isFirst := w.contents == nil
	if isFirst {
		w.makeFirstRuns()
		w.contents = make([]*report.Contents, places)
	}
	runs := make([][]*report.Run, places)
	if places == 1 {
		runs[0] = make([]*report.Run, 0, w.countRuns())
	}
	for _, a := range w.apps {
		for i := range a.Runs {
			place := a.Runs[i].Node
			if !byNode {
				place = w.Nodes[place].Partition
			}
			if !isFirst {
				w.showRun(a, i)
			}
			runs[place] = append(runs[place], a.shownRuns[i])
		}
	}
	for place, last := range w.contents {
		if last == nil || !slices.Equal(last.Runs, runs[place]) {
			w.contents[place] = &report.Contents{Runs: runs[place]}
		}
	}
}

func (w *world) countRuns() (count int) {
	for _, a := range w.apps {
		count += len(a.Runs)
	}
	return count
}

// makeFirstRuns cuts the first entries of all runs from one block, since a large matrix has many thousands.
func (w *world) makeFirstRuns() {
	count := w.countRuns()
	entries := make([]report.Run, 0, count)
	shown := make([]*report.Run, count)
	for _, a := range w.apps {
		a.shownRuns = slices.Clip(shown[len(entries):][:len(a.Runs)])
		for i := range a.Runs {
			entries = append(entries, w.describeRun(a, i))
			a.shownRuns[i] = &entries[len(entries)-1]
		}
	}
}

func (w *world) showRun(a *app, i int) {
	if i == len(a.shownRuns) {
		a.shownRuns = append(a.shownRuns, nil)
	}
	sim.Reuse(&a.shownRuns[i], w.describeRun(a, i))
}

func (w *world) describeRun(a *app, i int) report.Run {
	run := &a.Runs[i]
	return report.Run{
		App: a.Name, Queue: w.Queues[a.leaf].Path, Containers: report.Containers{First: run.FirstID, Count: run.Count},
		Size: run.Size, AM: run.AM, Reserved: run.Reserved,
	}
}

// showPools lists each partition as one node, unless there are nodes with sizes.
func (w *world) showPools() (pools []*report.Node) {
	if w.hasSizedNodes() {
		return nil
	}
	for i, partition := range w.Partitions {
		pools = append(pools, &report.Node{
			Label: partition.Name, Total: partition.Total, Used: w.Queues[0].Shares[i].Used, Contents: w.contents[i],
		})
	}
	return pools
}

func (w *world) showMarks() (marks []report.Mark) {
	for i, entry := range w.shownApps {
		if entry.Doomed == 0 {
			continue
		}
		for _, m := range w.policy.Marks(w.apps[i].ID) {
			marks = append(marks, report.Mark{App: entry.Name, Containers: report.Containers{First: m.FirstID, Count: m.Count}})
		}
	}
	return marks
}

// nextRequest is the first of the app's asks. An AM that it lacks comes before the rest.
func (w *world) nextRequest(a *app, waitsForAM bool) report.Request {
	if len(a.asks) == 0 {
		return report.Request{}
	}
	k := a.asks[0]
	next := report.Request{Count: k.count, Size: k.size, Label: w.Partitions[k.label].Name, AM: waitsForAM}
	if waitsForAM {
		next.Count = 1
	}
	return next
}

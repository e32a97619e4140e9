// Package view draws a report: as HTML for the page, as text for a terminal or a ticket, and as a standalone SVG.
// Every function is pure, and users' text is only ever written as text.
package view

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// charts are in their usual order. A new chart is a file with a method that returns s.frame(chart{...}),
// listed here and in setting.Charts.
var charts = []struct {
	name string
	draw func(*scene) g.Node
}{
	{"cluster", (*scene).clusterChart},
	{"queues", (*scene).queuesChart},
	{"apps", (*scene).appsChart},
	{"am", (*scene).amChart},
	{"users", (*scene).usersChart},
}

// Charts draws one step: the charts that o.Lead names, then the others that the scenario has anything for.
func Charts(r *report.Report, o Options) g.Node {
	s := newScene(r, o)
	leading := make(g.Group, len(o.Lead))
	var others g.Group
	for _, c := range charts {
		if place := slices.Index(o.Lead, c.name); place >= 0 {
			leading[place] = c.draw(s)
		} else {
			others = append(others, c.draw(s))
		}
	}
	return append(leading, others...)
}

// scene is one step of a report, seen through the options.
type scene struct {
	Options
	report *report.Report
	step   *report.Step
	// base is the baseline at the same time, or nil.
	base *report.Step
	unit unit
	// typed is the search as the reader wrote it.
	typed string
	// queues is the tree in the chosen partition.
	queues []*report.Queue
	// intraQueueOn says that the queues' intra-queue flags are worth showing.
	intraQueueOn bool
}

func newScene(r *report.Report, o Options) *scene {
	s := &scene{Options: o, report: r, step: &report.Step{}}
	if len(r.Steps) > 0 {
		s.Step = min(max(o.Step, 0), len(r.Steps)-1)
		s.step = r.Steps[s.Step]
	}
	s.base = stepAt(o.Baseline, s.step.TimeMs)
	s.queues = inPartition(s.step, s.Partition)
	if len(s.queues) == 0 {
		s.Partition = ""
		s.queues = inPartition(s.step, "")
	}
	s.intraQueueOn = usesIntraQueue(s.queues)
	s.typed = o.Search
	s.Search = strings.ToLower(strings.TrimSpace(o.Search))
	s.unit = chooseUnit(o.Resource, s.step.Cluster, r.Steps)
	return s
}

// stepAt is the state of a run at a time. A run that has ended stays as it was.
func stepAt(r *report.Report, timeMs int64) *report.Step {
	if r == nil || len(r.Steps) == 0 {
		return nil
	}
	return r.Steps[min(timeMs/max(r.IntervalMs, 1), int64(len(r.Steps)-1))]
}

func inPartition(step *report.Step, partition string) []*report.Queue {
	var queues []*report.Queue
	for _, q := range step.Queues {
		if q.Partition == partition {
			queues = append(queues, q)
		}
	}
	return queues
}

// found reports whether any of the names holds the text searched for.
func (s *scene) found(names ...string) bool {
	return s.Search == "" || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(name), s.Search) })
}

func queueSubject(q *report.Queue) subject.Subject {
	return subject.Subject{Kind: subject.Queue, Name: q.Name()}
}

func appSubject(name string) subject.Subject { return subject.Subject{Kind: subject.App, Name: name} }

// belowRoot is a queue's path without the "root." that they all share.
func belowRoot(path string) string { return strings.TrimPrefix(path, "root.") }

func depth(q *report.Queue) int { return strings.Count(q.Path, ".") }

// foremost keeps at most n items, those of the lowest ranks, in their original order.
func foremost[T any](items []*T, n int, rank func(*T) int) []*T {
	if len(items) <= n {
		return items
	}
	order := byRank(items, rank)
	slices.SortFunc(order[:n], func(a, b [2]int) int { return a[1] - b[1] })
	kept := make([]*T, n)
	for i := range kept {
		kept[i] = items[order[i][1]]
	}
	return kept
}

// ranked returns the items from the lowest rank up. Those of one rank keep their order.
func ranked[T any](items []*T, rank func(*T) int) []*T {
	sorted := make([]*T, len(items))
	for i, entry := range byRank(items, rank) {
		sorted[i] = items[entry[1]]
	}
	return sorted
}

// byRank sorts the items' ranks, each with its index. One sort for every type keeps the WebAssembly module small.
func byRank[T any](items []*T, rank func(*T) int) [][2]int {
	order := make([][2]int, len(items))
	for i, item := range items {
		order[i] = [2]int{rank(item), i}
	}
	slices.SortFunc(order, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	return order
}

// firstTrue ranks something by the first test that it passes.
func firstTrue(tests ...bool) int { return slices.Index(append(tests, true), true) }

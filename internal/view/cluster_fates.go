package view

import (
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// fates is what preemption does to a step's containers, by app.
type fates struct {
	marked, killed map[string][]report.Containers
	// timed holds the decisions that say when a mark falls due. The Capacity Scheduler makes none for a mark whose
	// container this round did not choose again, and that container is not on its way to a kill.
	timed map[string][]*report.Decision
	// markedFor and killedFor count containers by the app or queue that they make room for.
	markedFor, killedFor map[string]int
}

func fatesOf(step *report.Step) *fates {
	f := &fates{
		marked: map[string][]report.Containers{}, killed: map[string][]report.Containers{},
		timed: map[string][]*report.Decision{}, markedFor: map[string]int{}, killedFor: map[string]int{},
	}
	for _, m := range step.Marks {
		f.marked[m.App] = append(f.marked[m.App], m.Containers)
	}
	for _, d := range step.Decisions {
		if d.Containers.Count == 0 {
			continue
		}
		switch d.Reason {
		case reason.MarkLapsed, reason.FairMarkLapsed, reason.ReservationDropped:
			continue
		}
		switch reason.Lookup(d.Reason).Kind {
		case reason.Marked:
			f.timed[d.App] = append(f.timed[d.App], d)
			f.markedFor[d.For] += d.Containers.Count
		case reason.Killed:
			f.killed[d.App] = append(f.killed[d.App], d.Containers)
			f.killedFor[d.For] += d.Containers.Count
		}
	}
	return f
}

// shared counts the containers that are in both ranges.
func shared(a, b report.Containers) int {
	return max(min(a.First+a.Count, b.First+b.Count)-max(a.First, b.First), 0)
}

// among counts those of the containers that lie in any of the ranges.
func among(ids report.Containers, ranges []report.Containers) (count int) {
	for _, r := range ranges {
		count += shared(ids, r)
	}
	return count
}

// countdown is the time that a marked container has left, out of its whole wait. The zero value is none.
type countdown struct {
	runs           bool
	leftMs, waitMs int64
}

// sooner is whichever of two countdowns ends first.
func (c countdown) sooner(other countdown) countdown {
	if !c.runs || other.runs && other.leftMs < c.leftMs {
		return other
	}
	return c
}

// countdown is that of the first of an app's containers to fall due.
func (f *fates) countdown(app string, ids report.Containers, nowMs int64) (first countdown) {
	for _, d := range f.timed[app] {
		due, known := d.Operand("due")
		if known && shared(ids, d.Containers) > 0 {
			wait, _ := d.Operand("wait")
			first = first.sooner(countdown{true, max(int64(due.Number)-nowMs, 0), int64(wait.Number)})
		}
	}
	return first
}

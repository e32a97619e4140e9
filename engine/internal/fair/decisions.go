package fair

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/operand"
	"github.com/yarnlab/yarnlab/engine/internal/record"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// decisions gathers what a step reports as its reasons.
type decisions struct {
	// state records why the shares, the limits and the waiting apps are as they are. standing is its latest list.
	state    record.Recorder
	standing []*report.Decision
	// events records what happens in this step alone: placements, and all that preemption decides.
	events record.Recorder
	// lastContainers is this step's latest decision about containers, which the next one may extend.
	lastContainers *report.Decision

	whyRoot, whyClusterAM, whyNoPreemption *report.Decision
}

// byKind holds a decision, or nil, for each kind of resource, in the order of the dominant calculator's.
type byKind []*report.Decision

// ofMemory is the place of memory in a byKind.
const ofMemory = 0

func (s *Scheduler) newByKind() byKind { return make(byKind, len(s.dominant.Sees())) }

// queueDecisions holds a queue's latest decisions, so that steps share those that stay the same.
type queueDecisions struct {
	// whyShare is by type of share. lastShare also keeps the decisions that have ceased to stand.
	whyShare, lastShare                                   [2]byKind
	whyAMLimit, whyMin, whyFair, whyDeficit, whyProtected *report.Decision
}

func (s *Scheduler) newQueueDecisions() queueDecisions {
	return queueDecisions{
		whyShare:  [2]byKind{s.newByKind(), s.newByKind()},
		lastShare: [2]byKind{s.newByKind(), s.newByKind()},
	}
}

// appDecisions holds an attempt's latest decisions.
type appDecisions struct {
	whyShare                       byKind
	whyBlocked, whyStarved, whyMin *report.Decision
	// whyUnmet says why the last search for victims left requests unmet.
	whyUnmet []*report.Decision
}

func (q *queue) about(code string) record.About {
	return record.About{Reason: code, Queue: q.path}
}

func (q *queue) aboutBy(code string, measure report.Measure) record.About {
	return record.About{Reason: code, Queue: q.path, Measure: measure}
}

func (a *attempt) about(code string) record.About {
	return record.About{Reason: code, Queue: a.Queue, App: a.Name}
}

func (a *attempt) aboutBy(code string, measure report.Measure) record.About {
	return record.About{Reason: code, Queue: a.Queue, App: a.Name, Measure: measure}
}

// measure names the resources that the queue's policy compares.
func (q *queue) measure() report.Measure { return operand.Fitting(q.calculator()) }

// unitOf is the operand of a decision whose numbers are all of one resource.
func unitOf(kind resource.Kind) report.Operand {
	if kind == resource.Memory {
		return operand.Text("unit", "MB")
	}
	return operand.Text("unit", string(kind))
}

// firstExceeded returns the place of the first resource of which need has more than limit. There must be one.
func (s *Scheduler) firstExceeded(need, limit resource.Amount) int {
	exceeds := func(kind resource.Kind) bool { return need.Get(kind) > limit.Get(kind) }
	return slices.IndexFunc(s.dominant.Sees(), exceeds)
}

// noteContainer records a decision about one container. Victims go newest first, so if the last such decision says the
// same of the next higher id, it is extended instead, and takes the new numbers.
func (d *decisions) noteContainer(about record.About, cite record.Cite, operands ...report.Operand) {
	if last := d.lastContainers; last != nil {
		extension := record.AboutOf(last)
		extension.Containers = report.Containers{First: last.Containers.First - 1, Count: 1}
		if about == extension {
			last.Containers.First--
			last.Containers.Count++
			copy(last.Operands, operands)
			return
		}
	}
	d.lastContainers = d.events.Make(nil, about, cite, operands...)
	d.events.List(d.lastContainers)
}

// takeDecisions ends a step's list.
func (d *decisions) takeDecisions() []*report.Decision {
	d.lastContainers = nil
	return slices.Concat(d.standing, d.events.Take())
}

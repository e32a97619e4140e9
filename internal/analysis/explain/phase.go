package explain

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Phase is one part of a step, with the decisions made in it.
type Phase struct {
	Name reason.Phase `json:"phase"`
	// Text says what the phase is for.
	Text string `json:"text"`
	Section
}

type phaseSpec struct {
	name        reason.Phase
	title, text string
}

var capacityPhases = []phaseSpec{
	{reason.Allocation, "Allocation", "Free room goes to pending requests, as far as the limits allow."},
	{reason.Snapshot, "Snapshot", "The policy copies each queue's guarantee, maximum, usage and demand."},
	{reason.Extras, "Extras", "What a queue holds above its guarantee is split into what may be preempted and what may not."},
	{reason.Shares, "Ideal shares", "Each parent's room is offered to its children in rounds, the neediest first, until none wants more."},
	{reason.Amount, "Amount to take", "Usage above the ideal is cut down by the round's cap, the dead zone and the termination factor."},
	{reason.Selection, "Selection", "Containers are chosen until that amount is reached: reservations first, AMs last."},
	{reason.Mark, "Mark", "Each chosen container's AM is asked to give it up, and a clock starts."},
	{reason.Kill, "Kill", "A container that is chosen again after its wait is over is killed."},
}

var fairPhases = []phaseSpec{
	{reason.Shares, "Fair shares", "Each parent's share is divided among its active children by weight, within their minimums and maximums."},
	{reason.Allocation, "Allocation", "Free room goes to pending requests, as far as the limits allow."},
	{reason.Snapshot, "Utilisation", "Preemption runs only if it is switched on and the cluster is full enough."},
	{reason.Amount, "Starvation", "A queue or an app that has been below its share for longer than its timeout is owed room."},
	{reason.Selection, "Selection", "Containers are chosen from apps that hold more than their share."},
	{reason.Mark, "Mark", "Each chosen container's AM is asked to give it up, and a clock starts."},
	{reason.Kill, "Kill", "A marked container is killed once its wait is over."},
}

func inPhase(phase reason.Phase) filter {
	return func(d *report.Decision) bool { return reason.Lookup(d.Reason).Phase == phase }
}

// Phases walks one step in the order of its work.
func Phases(r *report.Report, index int) []Phase {
	specs := capacityPhases
	if r.Source == "allocations" {
		specs = fairPhases
	}
	var phases []Phase
	for _, spec := range specs {
		q := newInquiry(r, index)
		// In allocation, what happened matters more than the standing limits.
		events := q.now(inPhase(spec.name).and(func(d *report.Decision) bool { return spec.name == reason.Allocation && kindOf(d) != reason.Computed }))
		q.add(spec.title, events, q.now(inPhase(spec.name)))
		q.Sections = append(q.Sections, Section{Title: spec.title, Entries: []Entry{}})
		phases = append(phases, Phase{spec.name, spec.text, q.Sections[0]})
	}
	// The first step of a matrix or a mock is the policy alone.
	return slices.DeleteFunc(phases, func(p Phase) bool {
		return p.Name == reason.Allocation && index == 0 && (r.Source == "qdata" || r.Source == "mock")
	})
}

// Package reason is the one table of decision codes and their wording. The engine records codes and operands;
// every sentence comes from here.
//
// A template names a part of the subject ({queue}, {queue:path}, {partition}, {app}, {user}, {node}, {for},
// {containers}) or an operand ({limit}), which may carry a style:
//
//	amount  {a} as the decision's measure sees it, {a:memory}, {a:vcores}, {a:both}, {a:hadoop} as in Hadoop's logs
//	number  {n}, {n:%} as a percentage, {n:unit} in the MB or vcores of the operand "unit",
//	        {n:app} counted with any noun that takes a plain s
//	either  {named or queue} is the operand if the decision has it, and else the second; {named or nothing} may be empty
package reason

import (
	"maps"
	"slices"
)

// Kind says which question a decision answers.
type Kind string

// The kinds of decision.
const (
	// Computed shows how a figure came about.
	Computed Kind = "computed"
	// Admitted says why an app, AM or container could start, or where it was placed.
	Admitted Kind = "admitted"
	// Blocked says why an app waits.
	Blocked Kind = "blocked"
	// Rejected says why an app was turned away.
	Rejected Kind = "rejected"
	// Starved says that a queue or an app is owed room.
	Starved Kind = "starved"
	// Spared says why something was not preempted.
	Spared Kind = "spared"
	// Selected says why these containers were chosen.
	Selected Kind = "selected"
	// Marked records a preemption request, or a mark that waits or lapses.
	Marked Kind = "marked"
	// Killed records a kill or a dropped reservation.
	Killed Kind = "killed"
)

// Phase is a part of one step.
type Phase string

// The phases of a step, in their order.
const (
	Allocation Phase = "allocation"
	Snapshot   Phase = "snapshot"
	Extras     Phase = "extras"
	Shares     Phase = "shares"
	Amount     Phase = "amount"
	Selection  Phase = "selection"
	Mark       Phase = "mark"
	Kill       Phase = "kill"
)

// Spec is the meaning and wording of one code.
type Spec struct {
	Kind  Kind
	Phase Phase
	// Figures are the report fields of the subject that the decision explains, such as "ideal" or "amLimit".
	Figures []string
	// Text is the template of one plain sentence, and Arithmetic those of the working, a line each.
	Text       string
	Arithmetic []string
	// Comparison is "left OP right": operand names, or 0 on the right, around one of < <= = >= >.
	Comparison string
	// Diagnostic is the template of what the ResourceManager shows.
	Diagnostic string
}

var table = merge(preemption, capacity, fair, pace)

func merge(parts ...map[string]Spec) map[string]Spec {
	all := map[string]Spec{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

// Lookup returns the spec of a code, or the zero spec.
func Lookup(code string) Spec { return table[code] }

// Codes lists every code in alphabetical order.
func Codes() []string { return slices.Sorted(maps.Keys(table)) }

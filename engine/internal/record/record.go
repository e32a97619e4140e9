// Package record is how every scheduler and policy writes down its decisions.
//
// A decision that says the same as in the step before is the same pointer, so steps share it. The caller keeps each
// standing decision in a field of its own, and hands that field back with the next one.
package record

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/report"
)

// About is a decision without its numbers and settings.
type About struct {
	Reason                            string
	Queue, Partition, App, User, Node string
	Containers                        report.Containers
	// For names the app or queue that a preemption makes room for.
	For     string
	Measure report.Measure
}

// AboutOf returns what a decision is about.
func AboutOf(d *report.Decision) About {
	return About{
		Reason: d.Reason, Queue: d.Queue, Partition: d.Partition, App: d.App, User: d.User, Node: d.Node,
		Containers: d.Containers, For: d.For, Measure: d.Measure,
	}
}

func (a *About) matches(d *report.Decision) bool {
	return a.Reason == d.Reason && a.Queue == d.Queue && a.Partition == d.Partition && a.App == d.App &&
		a.User == d.User && a.Node == d.Node && a.Containers == d.Containers && a.For == d.For && a.Measure == d.Measure
}

// Cite lists the settings behind a decision, the responsible one first. Nil entries and repeats are left out.
type Cite []*report.Setting

// appendTo adds the settings that count to an empty list.
func (c Cite) appendTo(list []*report.Setting) []*report.Setting {
	for _, setting := range c {
		if setting != nil && !slices.Contains(list, setting) {
			list = append(list, setting)
		}
	}
	return list
}

// Recorder makes decisions, and gathers those of one step. The zero value is ready for use.
type Recorder struct {
	// Brief leaves out the standing decisions that are about no container. Whoever clears it must make them again.
	Brief bool

	listed []*report.Decision

	// New decisions are cut from blocks, since a large step makes many thousands.
	made      int
	decisions []report.Decision
	operands  []report.Operand
	settings  []*report.Setting
}

// Make returns a decision without listing it. If last is not nil, the decision is kept there, and is the one that was
// already there if that says the same.
func (r *Recorder) Make(last **report.Decision, about About, cite Cite, operands ...report.Operand) *report.Decision {
	if r.Brief && last != nil && about.Containers.Count == 0 {
		*last = nil
		return nil
	}
	var room [8]*report.Setting
	settings := cite.appendTo(room[:0])
	if last != nil && *last != nil {
		old := *last
		if about.matches(old) && sameOperands(old.Operands, operands) && slices.Equal(old.Settings, settings) {
			return old
		}
	}

	r.made++
	blockSize := min(max(r.made/2, smallestBlock), largestBlock)
	d := &cut(&r.decisions, 1, blockSize)[0]
	*d = report.Decision{
		Reason: about.Reason, Queue: about.Queue, Partition: about.Partition, App: about.App, User: about.User,
		Node: about.Node, Containers: about.Containers, For: about.For, Measure: about.Measure,
		Operands: cut(&r.operands, len(operands), 4*blockSize),
		Settings: cut(&r.settings, len(settings), 2*blockSize),
	}
	copy(d.Operands, operands)
	copy(d.Settings, settings)
	if last != nil {
		*last = d
	}
	return d
}

// sameOperands looks first at the numbers, which are what changes, and copies no operand.
func sameOperands(old, next []report.Operand) bool {
	if len(old) != len(next) {
		return false
	}
	for i := range old {
		a, b := &old[i], &next[i]
		if a.Amount != b.Amount || a.Number != b.Number || a.Kind != b.Kind || a.Name != b.Name || a.Text != b.Text {
			return false
		}
	}
	return true
}

// Note makes a decision as Make does, and lists it.
func (r *Recorder) Note(last **report.Decision, about About, cite Cite, operands ...report.Operand) {
	r.List(r.Make(last, about, cite, operands...))
}

// List lists decisions that were made earlier and still stand. Nil ones are left out.
func (r *Recorder) List(decisions ...*report.Decision) {
	for _, d := range decisions {
		if d != nil {
			r.listed = append(r.listed, d)
		}
	}
}

// Take returns the decisions listed since the last call.
func (r *Recorder) Take() []*report.Decision {
	taken := r.listed
	r.listed = make([]*report.Decision, 0, len(taken))
	return taken
}

// One standing decision keeps its whole block in memory, so blocks stay small.
const (
	smallestBlock = 4
	largestBlock  = 128
)

// cut takes n items from the front of a block, and starts a new block of the given size when it is too short.
func cut[T any](block *[]T, n, size int) []T {
	if n == 0 {
		return nil
	}
	if len(*block) < n {
		*block = make([]T, max(n, size))
	}
	part := (*block)[:n:n]
	*block = (*block)[n:]
	return part
}

package report

import "github.com/yarnlab/yarnlab/engine/resource"

// Decision is one thing that a scheduler or policy worked out, recorded where it did so.
type Decision struct {
	// Reason is a stable code. Package reason has a constant for each, and docs/reasons.md lists them.
	Reason string `json:"reason"`
	// The subject: whichever of these the decision is about.
	Queue      string     `json:"queue,omitempty"`
	Partition  string     `json:"partition,omitempty"`
	App        string     `json:"app,omitempty"`
	User       string     `json:"user,omitempty"`
	Node       string     `json:"node,omitempty"`
	Containers Containers `json:"containers,omitzero"`
	// For names the app or queue that a preemption makes room for.
	For string `json:"for,omitempty"`
	// Operands are an object by name in JSON, so a decoded decision has them in the order of their names.
	Operands []Operand `json:"-"`
	// Measure is how the decision compared amounts.
	Measure Measure `json:"measure,omitempty"`
	// Settings took part in the decision; the first is the one responsible.
	Settings []*Setting `json:"settings,omitempty"`
}

// Containers is a range of one app's containers, by the number that ends their ids.
type Containers struct {
	First int `json:"first"`
	Count int `json:"count"`
}

// Measure is a way to compare two amounts.
type Measure string

// The measures.
const (
	// ByMemory looks at memory alone. So does a decision that states no measure.
	ByMemory Measure = "memory"
	// ByEach holds one amount within another if every component is, and above it if any is.
	ByEach Measure = "each"
	// ByDominant compares shares of the operand named "whole": the largest, then the next largest, and so on.
	ByDominant Measure = "dominant"
)

// OperandKind says which field of an Operand holds its value.
type OperandKind uint8

// The kinds of operand.
const (
	AmountOperand OperandKind = iota
	NumberOperand
	MillisOperand
	TextOperand
)

// Operand is a named value that a decision used or produced.
type Operand struct {
	Name   string
	Kind   OperandKind
	Amount resource.Amount
	Number float64
	Text   string
}

// Origin says where a setting's value comes from.
type Origin string

// The origins of a value.
const (
	Written   Origin = "written"
	Inherited Origin = "inherited"
	Default   Origin = "default"
)

// Setting is a value in effect, and where it comes from.
type Setting struct {
	// Key is what one would set to change the value: a full property name, an element of the allocation file,
	// a row of the matrix or a patch.
	Key string `json:"key"`
	// Queue or User is whose value it is; for an element or a row that says where it belongs.
	Queue  string `json:"queue,omitempty"`
	User   string `json:"user,omitempty"`
	Value  string `json:"value"`
	Origin Origin `json:"origin"`
	// From is the ancestor queue or the general key that an inherited value comes from.
	From string `json:"from,omitempty"`
	// At is where the value is written; it is zero for a default.
	At Position `json:"at,omitzero"`
}

// Operand returns the operand of that name.
func (d *Decision) Operand(name string) (Operand, bool) {
	for _, o := range d.Operands {
		if o.Name == name {
			return o, true
		}
	}
	return Operand{}, false
}

package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Verify checks a decision against itself: its reason is known, it has every operand that its wording names, those
// operands meet the stated comparison, and its times have names by which JSON can be read back.
func (d *Decision) Verify() error {
	spec := reason.Lookup(d.Reason)
	if spec.Text == "" {
		return fmt.Errorf("reason %q has no wording", d.Reason)
	}
	for _, template := range append([]string{spec.Text, spec.Diagnostic}, spec.Arithmetic...) {
		for _, rest := range strings.Split(template, "{")[1:] {
			placeholder, _, _ := strings.Cut(rest, "}")
			if d.word(placeholder) == "{"+placeholder+"}" {
				return fmt.Errorf("%s lacks the operand %q", d.Reason, placeholder)
			}
		}
	}
	for _, o := range d.Operands {
		isNumeric := o.Kind == NumberOperand || o.Kind == MillisOperand
		if isNumeric && o.Kind != numberKind(o.Name) {
			return fmt.Errorf("%s: the name of the operand %q does not tell whether it is a time", d.Reason, o.Name)
		}
	}
	if spec.Comparison != "" && !d.meets(strings.Fields(spec.Comparison)) {
		return fmt.Errorf("%s: %s does not hold for %v", d.Reason, spec.Comparison, d.Operands)
	}
	return nil
}

// meets reports whether a comparison holds, given as its left operand, its operator and its right operand.
func (d *Decision) meets(terms []string) bool {
	left, hasLeft := d.Operand(terms[0])
	operator := terms[1]
	right, hasRight := d.Operand(terms[2])
	againstZero := terms[2] == "0"
	if !hasLeft || (!hasRight && !againstZero) {
		return false
	}
	order := cmp.Compare(left.Number, right.Number)
	if left.Kind == AmountOperand {
		order = d.order(left.Amount, right.Amount, operator == "<" || operator == ">=")
	}
	switch {
	case order < 0:
		return operator == "<" || operator == "<="
	case order > 0:
		return operator == ">" || operator == ">="
	}
	return operator == "=" || operator == "<=" || operator == ">="
}

// order compares two amounts. Where their components disagree under ByEach, a counts as above b unless the
// question is whether it falls short.
func (d *Decision) order(a, b resource.Amount, askingShort bool) int {
	switch d.Measure {
	case ByDominant:
		whole, _ := d.Operand("whole")
		return calc.Dominant.Compare(whole.Amount, a, b)
	case ByEach:
		switch {
		case a == b:
			return 0
		case a.FitsIn(b), askingShort && !b.FitsIn(a):
			return -1
		}
		return 1
	default:
		return cmp.Compare(a.Memory, b.Memory)
	}
}

// Package operand builds the named values of a decision.
package operand

import (
	"github.com/yarnlab/yarnlab/engine/internal/calc"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
)

// Amount is an operand of memory and vcores.
func Amount(name string, a resource.Amount) report.Operand {
	return report.Operand{Name: name, Kind: report.AmountOperand, Amount: a}
}

// Number is a count, a factor or a share.
func Number[N int | int64 | float32 | float64](name string, n N) report.Operand {
	return report.Operand{Name: name, Kind: report.NumberOperand, Number: float64(n)}
}

// Millis is a time or a duration.
func Millis(name string, ms int64) report.Operand {
	return report.Operand{Name: name, Kind: report.MillisOperand, Number: float64(ms)}
}

// Text is a name or a phrase.
func Text(name, text string) report.Operand {
	return report.Operand{Name: name, Kind: report.TextOperand, Text: text}
}

// Ordering is the measure of c.Compare. A dominant decision that compares needs an operand named "whole".
func Ordering(c calc.Calculator) report.Measure {
	if c.IsDominant() {
		return report.ByDominant
	}
	return report.ByMemory
}

// Fitting is the measure of c.Fits.
func Fitting(c calc.Calculator) report.Measure {
	if c.IsDominant() {
		return report.ByEach
	}
	return report.ByMemory
}

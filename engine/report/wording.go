package report

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report/reason"
)

// Text is the decision as one plain sentence.
func (d *Decision) Text() string { return d.fill(reason.Lookup(d.Reason).Text) }

// Diagnostic is what the ResourceManager would show for the decision, if anything.
func (d *Decision) Diagnostic() string { return d.fill(reason.Lookup(d.Reason).Diagnostic) }

// Comparison states the test that the operands met, such as "need > limit". It is empty where nothing was compared.
func (d *Decision) Comparison() string { return reason.Lookup(d.Reason).Comparison }

// Arithmetic is the working behind the decision, with its real numbers, a line for each step.
func (d *Decision) Arithmetic() []string {
	templates := reason.Lookup(d.Reason).Arithmetic
	lines := make([]string, len(templates))
	for i, template := range templates {
		lines[i] = d.fill(template)
	}
	return lines
}

// fill replaces a template's placeholders in one pass, so braces in users' names stay text.
func (d *Decision) fill(template string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var placeholder string
		placeholder, template, _ = strings.Cut(rest, "}")
		out.WriteString(d.word(placeholder))
	}
}

// word is the text of one placeholder, such as "limit:both". An unknown one stays as it is, in its braces.
func (d *Decision) word(placeholder string) string {
	if optional, otherwise, hasFallback := strings.Cut(placeholder, " or "); hasFallback {
		placeholder = otherwise
		if _, given := d.Operand(optional); given {
			placeholder = optional
		}
	}
	name, style, _ := strings.Cut(placeholder, ":")
	if o, ok := d.Operand(name); ok {
		if style == "unit" {
			return d.inUnit(o.Number)
		}
		return o.format(style, d.Measure)
	}
	switch name {
	case "nothing":
		return ""
	case "queue":
		return d.queueName(style)
	case "partition":
		return d.Partition
	case "app":
		return d.App
	case "user":
		return d.User
	case "node":
		return d.Node
	case "for":
		return d.For
	case "containers":
		return phrase.NumberOf(float64(d.Containers.Count), "container")
	}
	return "{" + placeholder + "}"
}

// inUnit words a number of the resource that the operand "unit" names.
func (d *Decision) inUnit(n float64) string {
	if unit, _ := d.Operand("unit"); unit.Text == "vcores" {
		return phrase.NumberOf(n, "vcore")
	}
	return phrase.FractionalMegabytes(n)
}

func (d *Decision) queueName(style string) string {
	if style == "path" {
		return d.Queue
	}
	return QueueName(d.Queue, d.Partition)
}

func (o Operand) format(style string, measure Measure) string {
	switch {
	case o.Kind == TextOperand:
		return o.Text
	case o.Kind == MillisOperand:
		return phrase.Seconds(o.Number)
	case o.Kind == AmountOperand:
		return o.formatAmount(style, measure)
	case style == "%":
		return phrase.Percent(o.Number)
	case style != "":
		return phrase.NumberOf(o.Number, style)
	}
	return phrase.Number(o.Number)
}

func (o Operand) formatAmount(style string, measure Measure) string {
	memory := phrase.Megabytes(o.Amount.Memory)
	vcores := phrase.NumberOf(float64(o.Amount.VCores), "vcore")
	switch {
	case style == "hadoop":
		return o.Amount.String()
	case style == "vcores":
		return vcores
	case style == "both", style == "" && (measure == ByEach || measure == ByDominant):
		return memory + " / " + vcores
	}
	return memory
}

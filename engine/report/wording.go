package report

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/engine/resource"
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
		return d.format(o, style)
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
	if unit, isNamed := d.Operand("unit"); isNamed && unit.Text != "MB" {
		return phrase.Resource(n, resource.Kind(unit.Text))
	}
	return phrase.FractionalMegabytes(n)
}

func (d *Decision) queueName(style string) string {
	if style == "path" {
		return d.Queue
	}
	return QueueName(d.Queue, d.Partition)
}

func (d *Decision) format(o Operand, style string) string {
	switch {
	case o.Kind == TextOperand:
		return o.Text
	case o.Kind == MillisOperand:
		return phrase.Seconds(o.Number)
	case o.Kind == AmountOperand:
		return d.formatAmount(o.Amount, style)
	case style == "%":
		return phrase.Percent(o.Number)
	case style != "":
		return phrase.NumberOf(o.Number, style)
	}
	return phrase.Number(o.Number)
}

func (d *Decision) formatAmount(a resource.Amount, style string) string {
	memory := phrase.Megabytes(a.Memory)
	vcores := phrase.NumberOf(float64(a.VCores), "vcore")
	switch {
	case style == "hadoop":
		return a.String()
	case style == "vcores":
		return vcores
	case style == "both", style == "" && (d.Measure == ByEach || d.Measure == ByDominant):
		return memory + " / " + vcores + d.formatFurther(a)
	}
	return memory
}

// A further resource that nothing limits is at Java's largest number, less what is in use.
const unlimited = 1 << 53

// formatFurther words each further resource that the decision deals in, since to have none of one may be its point.
func (d *Decision) formatFurther(a resource.Amount) (text string) {
	var dealtIn resource.Amount
	for _, o := range d.Operands {
		for kind, n := range o.Amount.Resources.All() {
			if n < unlimited {
				dealtIn = dealtIn.With(kind, 1)
			}
		}
	}
	for kind := range dealtIn.Resources.All() {
		if n := a.Get(kind); n < unlimited {
			text += " / " + phrase.Resource(float64(n), kind)
		} else {
			text += " / any " + phrase.ResourceName(kind)
		}
	}
	return text
}

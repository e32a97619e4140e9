package view

import (
	g "maragu.dev/gomponents"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// unit is the one resource that a chart measures, and how it writes it.
type unit struct {
	kind       resource.Kind
	key, label string
}

var (
	megabytes = unit{resource.Memory, "mb", "MB"}
	gigabytes = unit{resource.Memory, "gb", "GB"}
	vcores    = unit{resource.VCores, "vcores", "vcores"}
)

// countedUnits lists the whole unit of each resource that bears on the cluster's scheduling, memory first.
func countedUnits(c report.Cluster) []unit {
	units := []unit{megabytes}
	if c.CountsVCores {
		units = append(units, vcores)
	}
	return append(units, furtherUnits(c.Total)...)
}

// furtherUnits has one for each resource of an amount besides memory and vcores.
func furtherUnits(a resource.Amount) (units []unit) {
	for kind := range a.Resources.All() {
		units = append(units, wholeUnit(kind))
	}
	return units
}

// unitsOf lists the units worth offering for a cluster, the one that suits it best first.
func unitsOf(c report.Cluster) []unit {
	var units []unit
	if c.Total.Memory >= 8*1024 {
		units = []unit{gigabytes}
	}
	return append(units, countedUnits(c)...)
}

// chooseUnit is the unit that the key names, or else the one that suits the run.
func chooseUnit(key string, c report.Cluster, steps []*report.Step) unit {
	for _, u := range append([]unit{gigabytes, megabytes, vcores}, furtherUnits(c.Total)...) {
		if u.key == key {
			return u
		}
	}
	// Where a further resource is scarcer than memory, it is the one that tells why queues wait and give way.
	scarcest := unitsOf(c)[0]
	for _, u := range furtherUnits(c.Total) {
		if u.peakShare(steps) > scarcest.peakShare(steps) {
			scarcest = u
		}
	}
	return scarcest
}

// peakShare is the largest part of the cluster's resource that is ever in use.
func (u unit) peakShare(steps []*report.Step) (peak float64) {
	for _, step := range steps {
		if total := u.of(step.Cluster.Total); total > 0 {
			peak = max(peak, float64(u.of(step.Cluster.Used))/float64(total))
		}
	}
	return peak
}

func (u unit) isMemory() bool { return u.kind == resource.Memory }

func (u unit) of(a resource.Amount) int64 { return a.Get(u.kind) }

// figure writes a value for a column, whose heading has the unit.
func (u unit) figure(value int64) string {
	if u == gigabytes {
		return phrase.InGigabytes(value)
	}
	return phrase.Count(value)
}

// exact writes a value in full, with its unit.
func (u unit) exact(value int64) string {
	if u.isMemory() {
		return phrase.Memory(value)
	}
	return phrase.Resource(float64(value), u.kind)
}

func (u unit) cell(of subject.Subject, a resource.Amount) figure {
	return figure{of: of, text: u.figure(u.of(a)), exact: u.exact(u.of(a))}
}

// axis labels a scale at its ends and its middle.
func (u unit) axis(scale int64) g.Node {
	values := []int64{0, scale}
	if scale%2 == 0 && scale > 0 {
		values = append(values, scale/2)
	}
	return axis(scale, values, func(v int64) string { return u.figure(v) + when(v == scale, " "+u.label) })
}

// amountText words an amount exactly, in each resource that counts.
func amountText(a resource.Amount, c report.Cluster) string {
	text := ""
	for _, u := range countedUnits(c) {
		text = joined(", ", text, u.exact(u.of(a)))
	}
	return text
}

// wholeUnit is the unit in which the report counts a resource.
func wholeUnit(kind resource.Kind) unit {
	if kind == resource.Memory {
		return megabytes
	}
	return unit{kind, string(kind), phrase.ResourceName(kind)}
}

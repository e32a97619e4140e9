package view

import (
	"maps"

	"github.com/yarnlab/yarnlab/engine/report"
)

// Options says what to draw. The zero value draws the first step plainly.
type Options struct {
	// These come from the page's own state, and are not kept with the rest.
	Step     int            `json:"-"`
	Selected string         `json:"-"` // a subject
	Phase    string         `json:"-"` // a reason.Phase, whose part of each chart is lit
	Lead     []string       `json:"-"` // the names of the charts to draw first
	Baseline *report.Report `json:"-"`
	Compact  bool           `json:"-"` // leaves the controls out, for a quiet embed

	Resource  string `json:"resource,omitempty"` // mb, gb, vcores or a name such as yarn.io/gpu; empty picks one that suits the cluster
	Partition string `json:"partition,omitempty"`
	Search    string `json:"search,omitempty"`
	// Node is the one that is opened beside a heat map.
	Node string `json:"node,omitempty"`
	// Flipped holds the parents that the reader has folded or unfolded, against their default.
	Flipped map[string]bool `json:"flipped,omitempty"`
	// Tables holds the charts that are shown as tables.
	Tables map[string]bool `json:"tables,omitempty"`
	// More counts how often each chart was asked for more rows.
	More map[string]int `json:"more,omitempty"`
}

// Apply gives the options after one of the charts' own controls was used.
func (o Options) Apply(action, value string) Options {
	switch action {
	case "view.resource":
		o.Resource = value
	case "view.partition":
		o.Partition = value
	case "view.search":
		o.Search = value
		o.More = nil
	case "view.node":
		o.Node = value
	case "view.fold":
		o.Flipped = toggled(o.Flipped, value)
	case "view.table":
		o.Tables = toggled(o.Tables, value)
	case "view.more":
		more := map[string]int{}
		maps.Copy(more, o.More)
		more[value]++
		o.More = more
	}
	return o
}

func toggled(set map[string]bool, key string) map[string]bool {
	next := map[string]bool{key: true}
	maps.Copy(next, set)
	if set[key] {
		delete(next, key)
	}
	return next
}

// mostPages bounds the markup of a chart, whatever a link asks for. Search reaches the other rows.
const mostPages = 10

// rows is how many rows the named chart may draw, at so many a page.
func (o Options) rows(chart string, page int) int {
	return page * (1 + min(max(o.More[chart], 0), mostPages-1))
}

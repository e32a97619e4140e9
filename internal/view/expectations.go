package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostChecks bounds the list of expectations; failures come first.
const mostChecks = 100

// Expectations lists the scenario's expect beside what the run gave. It is nil where there is none.
func Expectations(r *report.Report, o Options) g.Node {
	if len(r.Checks) == 0 {
		return nil
	}
	var failed, passed []report.Check
	for _, c := range r.Checks {
		if c.Passed {
			passed = append(passed, c)
		} else {
			failed = append(failed, c)
		}
	}
	summary := phrase.Count(int64(len(passed))) + " of " + phrase.Count(int64(len(r.Checks))) + " hold"
	shown := slices.Concat(failed, passed)[:min(len(r.Checks), mostChecks)]
	return o.frame(chart{
		name: "expect", title: "Expectations", note: g.Text(summary + when(len(shown) < len(r.Checks), "; the first "+phrase.Count(mostChecks)+" are listed")),
		drawing: func() g.Node {
			return widget.Table("yl-table", "Expectations", widget.Heads("Result", "At", "Figure", "Expected", "Got", "Source"),
				h.TBody(g.Map(shown, func(c report.Check) g.Node { return checkRow(c, r.IntervalMs) })))
		},
	})
}

func checkRow(c report.Check, intervalMs int64) g.Node {
	verdict := tag("error", "✗ fails")
	if c.Passed {
		verdict = tag("ok", "✓ holds")
	}
	at := h.Button(h.Type("button"), h.Class("yl-subject"), seek(int(c.AtMs/max(intervalMs, 1))), g.Text(phrase.Time(c.AtMs)))
	if c.WholeRun {
		at = g.Text("whole run")
	}
	return h.Tr(h.Td(verdict), h.Td(at),
		h.Td(g.Text(c.Field)), h.Td(g.Text(c.Want)), h.Td(g.Text(c.Got)), h.Td(lineLink(c.Position, "line "+strconv.Itoa(c.Line))))
}

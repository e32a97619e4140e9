package inspect

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// SweepForm chooses the setting and its range. from and to are empty for a switch or a choice.
func SweepForm(knobs []knob.Position, chosen knob.Position, from, to string) g.Node {
	// A huge tree names thousands. The others are reached from the Why panel, which makes one the chosen.
	const most = 200
	if len(knobs) > most {
		knobs = slices.Clip(knobs[:most])
		if !slices.Contains(knobs, chosen) {
			knobs = append(knobs, chosen)
		}
	}
	field := func(label, name, value string) g.Node {
		return h.Label(g.Text(label), h.Input(h.Name(name), h.Value(value), h.Type("text"), g.Attr("inputmode", "decimal"), h.AutoComplete("off")))
	}
	return h.Form(h.Class("ex-form"), h.Data("action", "sweep.run"),
		h.Label(h.Class("ex-wide"), g.Text("Setting"), h.Select(h.Data("action", "sweep.setting"), g.Map(knobs, func(p knob.Position) g.Node {
			return h.Option(h.Value(p.Name()), g.If(p.Knob == chosen.Knob, h.Selected()), g.Text(p.Name()))
		}))),
		g.If(from != "", g.Group{field("From", "from", from), field("To", "to", to)}),
		h.Button(h.Type("submit"), h.Class("small primary"), g.Text("Sweep")))
}

// Sweep plots one outcome against the setting, whose present value is marked. Without a name it takes the first
// outcome that varies.
func Sweep(s *compare.Sweep, outcomeName, present string) g.Node {
	outcome := s.Outcome(outcomeName)
	hint := "Choose a column to use its value."
	if !s.Varies(outcome) {
		hint = "This outcome is the same for every value; choose a column to see its run."
	}
	return g.Group{
		plot(s, outcome, present),
		h.P(h.Class("ex-axis"), h.B(g.Text(outcome.Label)), g.Text(" by "), h.Code(g.Text(s.Setting.Name())), g.Text(". "+hint)),
		refusal(s),
		h.Div(h.Class("ex-chips"), h.Role("group"), h.Aria("label", "Outcome"), g.Map(compare.Outcomes, func(o compare.Outcome) g.Node {
			class := "ex-chip"
			if !s.Varies(o) {
				class += " is-idle"
			}
			return widget.Button(class, "set", "sweep.outcome", o.Name, widget.Pressed(o.Name == outcome.Name), h.Title(o.Label), g.Text(o.Short))
		})),
		h.Details(h.Class("ex-more"), h.Summary(g.Text("All outcomes as a table")), sweepTable(s)),
	}
}

// refusal gives the cause for the first value that is refused. The others have theirs as tooltips.
func refusal(s *compare.Sweep) g.Node {
	for _, p := range s.Points {
		if p.Refused != "" {
			return Note(p.Value + " is refused: " + p.Refused + ".")
		}
	}
	return nil
}

func plot(s *compare.Sweep, o compare.Outcome, present string) g.Node {
	top := s.Highest(o)
	return h.Div(h.Class("ex-plot"), h.Role("group"), h.Aria("label", o.Label+" for each value"), g.Map(s.Points, func(p compare.Point) g.Node {
		n := p.Outcomes[o.Name]
		figure := o.Unit.Format(n)
		class := "ex-column"
		height := 100 * float64(n) / float64(top)
		switch {
		case p.Refused != "":
			figure = "refused"
			class += " is-refused"
		case o.Unit == compare.Millis && n == compare.Never:
			class += " is-never"
			height = 100
		}
		if len(figure) > len("1,000") {
			class += " is-wordy"
		}
		return widget.Button(class, "sweep.use", "", p.Value, widget.Pressed(knob.Same(p.Value, present)), h.Title(p.Value+": "+p.Finding+p.Refused),
			column(height, figure), h.Span(h.Class("ex-value"), g.Text(knob.Brief(p.Value))))
	}))
}

// column is a bar with its figure on top. Heights are attributes, since a strict host page drops inline styles.
func column(height float64, figure string) g.Node {
	percent := func(n float64) string { return strconv.FormatFloat(n, 'f', 1, 64) + "%" }
	return h.SVG(
		g.El("rect", g.Attr("x", "15%"), g.Attr("width", "70%"), g.Attr("y", percent(100-height)), g.Attr("height", percent(height))),
		g.El("text", g.Attr("x", "50%"), g.Attr("y", percent(100-height)), g.Attr("dy", "-5"), g.Text(figure)))
}

func sweepTable(s *compare.Sweep) g.Node {
	t := SweepTable(s)
	return widget.Table("ex-table", "All outcomes",
		widget.Heads(t.Titles()...),
		h.TBody(g.Map(t.Rows, func(row []string) g.Node {
			return h.Tr(h.Th(h.Scope("row"), g.Text(row[0])), g.Map(row[1:], func(cell string) g.Node { return h.Td(g.Text(cell)) }))
		})))
}

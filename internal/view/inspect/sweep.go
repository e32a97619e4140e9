package inspect

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/internal/analysis/compare"
	"github.com/yarnlab/yarnlab/internal/analysis/knob"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// SweepForm chooses the setting, its range and a goal. from and to are empty for a switch or a choice.
func SweepForm(knobs []knob.Position, chosen knob.Position, from, to, goal string) g.Node {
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
		h.Label(h.Class("ex-wide"), g.Text("Goal, if any"),
			h.Input(h.Name("goal"), h.Value(goal), h.Type("text"), h.Placeholder("waitMs.p95 < 2m"), widget.Verbatim())),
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
	measure := ""
	if s.Queue != "" && outcome.IsOfQueues() {
		measure = " in " + s.Queue
	}
	if unit := scaleFor(outcome.Unit, s.Highest(outcome)).name; unit != "" {
		measure += ", in " + unit + ","
	}
	rejected := rejections(s)
	return g.Group{
		g.If(s.Answer != "", lede(s.Answer)),
		plot(s, outcome, present),
		h.P(h.Class("ex-axis"), h.B(g.Text(outcome.Label)), g.Text(measure+" by "), h.Code(g.Text(s.Setting.Name())), g.Text(". "+hint)),
		refusal(s),
		g.If(rejected != "", Note(rejected)),
		h.Div(h.Class("ex-chips"), h.Role("group"), h.Aria("label", "Outcome"), queueChoice(s, outcome), g.Map(compare.Outcomes, func(o compare.Outcome) g.Node {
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

// scale is the unit in which a plot gives all its figures, so that each is a short number.
type scale struct {
	size int64
	name string
}

func scaleFor(unit compare.Unit, top int64) scale {
	const second, minute, hour = 1000, 60_000, 3_600_000
	switch {
	case unit == compare.Count && top >= 100_000:
		return scale{1000, "thousands"}
	case unit == compare.Count:
		return scale{size: 1}
	case unit == compare.Gigabytes && top >= 10_000*1024:
		return scale{1024 * 1024, "TB"}
	case unit == compare.Gigabytes:
		return scale{1024, "GB"}
	case top >= 10*hour:
		return scale{hour, "hours"}
	case top >= 10*minute:
		return scale{minute, "minutes"}
	}
	return scale{second, "seconds"}
}

func (s scale) format(n int64) string {
	switch {
	case n%s.size == 0, n >= 10*s.size:
		return phrase.Count((n + s.size/2) / s.size)
	case 20*n < s.size:
		return "<0.1"
	}
	return strconv.FormatFloat(float64(n)/float64(s.size), 'f', 1, 64)
}

func plot(s *compare.Sweep, o compare.Outcome, present string) g.Node {
	top := s.Highest(o)
	in := scaleFor(o.Unit, top)
	return h.Div(h.Class("ex-plot"), h.Role("group"), h.Aria("label", o.Label+" for each value"), g.Map(s.Points, func(p compare.Point) g.Node {
		n := p.Outcomes[o.Name]
		figure := in.format(n)
		class := "ex-column"
		height := 100 * float64(n) / float64(top)
		switch {
		case p.Refused != "":
			figure = "refused"
			class += " is-refused"
		case o.Unit.IsNever(n):
			figure = "never"
			class += " is-never"
			height = 100
		}
		label := knob.Brief(p.Value)
		if p.MeetsGoals() {
			class += " is-met"
			label = "✓" + label
		}
		return widget.Button(class, "sweep.use", "", p.Value, widget.Pressed(knob.Same(p.Value, present)), h.Title(p.Value+": "+p.Finding+p.Refused),
			column(height, figure), h.Span(h.Class("ex-value"), g.Text(label)))
	}))
}

// queueChoice picks whose outcome is plotted, where there is a choice.
func queueChoice(s *compare.Sweep, o compare.Outcome) g.Node {
	paths := slices.DeleteFunc(s.QueuePaths(), func(path string) bool { return path == "root" })
	if len(paths) < 2 || !o.IsOfQueues() {
		return nil
	}
	return h.Select(h.Class("ex-chip"), widget.Action("set", "sweep.queue", ""), h.Aria("label", "Whose outcome"),
		h.Option(h.Value(""), g.Text("whole cluster")),
		g.Map(paths, func(path string) g.Node {
			return h.Option(h.Value(path), g.If(path == s.Queue, h.Selected()), g.Text(path))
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
	t := SweepTable(s, compare.Outcomes)
	return widget.Table("ex-table", "All outcomes",
		widget.Heads(t.Titles()...),
		h.TBody(g.Map(t.Rows, func(row []string) g.Node {
			return h.Tr(h.Th(h.Scope("row"), g.Text(row[0])), g.Map(row[1:], func(cell string) g.Node { return h.Td(g.Text(cell)) }))
		})))
}

package view

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report/reason"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
	"github.com/yarnlab/yarnlab/internal/view/table"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// chart is the frame that every chart shares: a heading, controls, and a table behind it.
type chart struct {
	name, title string
	note        g.Node
	tools       g.Node
	drawing     func() g.Node
	table       func() table.Table
	footer      g.Node
}

func (o Options) frame(c chart) g.Node {
	tabular := o.Tables[c.name] && c.table != nil
	body := c.drawing
	if tabular {
		body = func() g.Node { return htmlTable(c.title, c.table()) }
	}
	toggle := tool("view.table", c.name, "Table", widget.Pressed(tabular), h.Aria("label", "Table: "+c.title))
	return h.Section(classes("yl-chart yl-"+c.name, when(o.Phase != "", "has-phase")), id(c.name, ""),
		h.Div(h.Class("yl-head"),
			h.H2(g.Text(c.title)),
			h.Span(h.Class("yl-sub"), c.note),
			g.If(!o.Compact, h.Div(h.Class("yl-tools"), c.tools, g.If(c.table != nil, toggle)))),
		body(),
		c.footer,
	)
}

// id is a stable id for a user's name, so that a redraw moves the element rather than replacing it.
func id(kind, name string) g.Node { return h.ID(idText(kind, name)) }

func idText(kind, name string) string {
	var id strings.Builder
	id.WriteString("yl-" + kind)
	if name != "" {
		id.WriteByte('-')
	}
	for _, r := range name {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' {
			id.WriteRune(r)
		} else {
			id.WriteString("_" + strconv.FormatInt(int64(r), 16) + "_")
		}
	}
	return id.String()
}

func (o Options) selects(s subject.Subject) bool {
	selected, ok := subject.Parse(o.Selected)
	return ok && selected.Whole() == s
}

// subjectButton opens the explanation of s.
func (o Options) subjectButton(s subject.Subject, children ...g.Node) g.Node {
	text := s.String()
	return h.Button(h.Type("button"), h.Class("yl-subject"), h.Data("subject", text), widget.Pressed(o.Selected == text), g.Group(children))
}

// row is one line of a chart, which lights up with everything else that shows s.
func (o Options) row(chart string, s subject.Subject, class string, cells ...g.Node) g.Node {
	return h.Div(classes("yl-row", class, when(o.selects(s), "is-selected")), h.Role("row"),
		id(chart, s.String()), h.Data("link", s.String()), g.Group(cells))
}

func (o Options) nameCell(s subject.Subject, label string, before, after g.Node) g.Node {
	return h.Span(h.Class("yl-name"), h.Role("rowheader"), before, o.subjectButton(s, h.Title(s.Name), g.El("bdi", g.Text(label))), after)
}

// figure is one number in a row, and the baseline's where that differs.
type figure struct {
	of               subject.Subject
	text, exact, was string
	// before is the figure ahead of the step's kills.
	before string
	width  string
	taken  bool
	phase  reason.Phase
}

func (o Options) figureCell(f figure) g.Node {
	zero := f.text == "0"
	return h.Span(h.Role("cell"),
		classes("yl-figure", when(zero, "is-zero"), when(f.taken && !zero, "is-taken"), f.width, o.lit(f.phase)),
		o.subjectButton(f.of, g.If(f.exact != "", h.Title(f.exact)), g.Text(f.text)),
		g.If(f.before != "", h.Span(h.Class("yl-was"), g.Text("from "+f.before))),
		g.If(f.was != "" && f.was != f.text, h.Span(h.Class("yl-was"), g.Text("was "+f.was))))
}

func (o Options) lit(phase reason.Phase) string {
	return when(phase != "" && string(phase) == o.Phase, "is-lit")
}

func plotCell(children ...g.Node) g.Node {
	return h.Div(h.Class("yl-plot"), h.Role("cell"), g.Group(children))
}

func noteCell(notes g.Group) g.Node {
	return g.If(len(notes) > 0, h.Div(h.Class("yl-note"), h.Role("cell"), notes))
}

// rows holds a chart's rows under their headings. To a screen reader it is a table.
func rows(label, class, first string, plot g.Node, heads []g.Node, body g.Node) g.Node {
	return h.Div(classes("yl-rows", class), h.Role("table"), h.Aria("label", label),
		h.Div(h.Class("yl-row yl-heads"), h.Role("row"),
			h.Span(h.Class("yl-name"), h.Role("columnheader"), g.Text(first)),
			h.Div(h.Class("yl-plot"), h.Role("columnheader"), hidden("Chart"), plot),
			g.Group(heads)),
		body)
}

func (o Options) head(title string, phase reason.Phase) g.Node {
	return headAs(Term(title), o.lit(phase))
}

func headAs(label g.Node, class string) g.Node {
	return h.Span(classes("yl-figure", class), h.Role("columnheader"), label)
}

func (o Options) heads(titles ...string) []g.Node {
	return g.Map(titles, func(title string) g.Node { return o.head(title, "") })
}

// namesClass widens the first column when the longest name needs it.
func namesClass(longest int) string { return when(longest > 13, "has-long-names") }

// more says how many rows were left out, and offers them while the chart may still grow.
func (o Options) more(chart string, shown, total int, noun string) g.Node {
	if shown >= total {
		return nil
	}
	offer := tool("view.more", chart, "Show more")
	if o.More[chart] >= mostPages-1 {
		offer = g.Text("Search to find the others.")
	}
	return h.P(h.Class("yl-more"), g.Text(phrase.Count(int64(shown))+" of "+phrase.Plural(total, noun)+"."), offer)
}

func tool(action, value, label string, attrs ...g.Node) g.Node {
	return widget.Button("yl-tool", action, "", value, g.Group(attrs), g.Text(label))
}

// seek makes an element show a step when it is chosen.
func seek(step int) g.Node { return widget.Action("step", "", strconv.Itoa(step)) }

type option struct{ value, label string }

func choice(label, action, current string, options []option) g.Node {
	if len(options) < 2 {
		return nil
	}
	return h.Div(h.Class("yl-choice"), h.Role("group"), h.Aria("label", label),
		g.Map(options, func(c option) g.Node { return tool(action, c.value, c.label, widget.Pressed(c.value == current)) }))
}

func htmlTable(label string, t table.Table) g.Node {
	line := func(cells []string, isHead bool) g.Node {
		nodes := make(g.Group, len(cells))
		for i, text := range cells {
			class := g.If(t.Columns[i].Figures, h.Class("is-figure"))
			switch {
			case isHead:
				nodes[i] = h.Th(h.Scope("col"), class, g.Text(text))
			case i == 0:
				nodes[i] = h.Th(h.Scope("row"), class, g.Text(text))
			default:
				nodes[i] = h.Td(class, g.Text(text))
			}
		}
		return h.Tr(nodes)
	}
	return widget.Table("yl-table", label, h.THead(line(t.Titles(), true)), h.TBody(g.Map(t.Rows, func(cells []string) g.Node { return line(cells, false) })))
}

func legend(keys ...g.Node) g.Node {
	return h.Ul(h.Class("yl-legend"), h.Aria("label", "Key"), g.Group(keys))
}

func key(sample, label g.Node) g.Node { return h.Li(sample, h.Span(label)) }

// tag is a small label. Its tone is ok, warn, error or empty.
func tag(tone, text string) g.Node { return tagged(tone, g.Text(text)) }

func tagged(tone string, label g.Node) g.Node {
	return h.Span(classes("yl-tag", when(tone != "", "is-"+tone)), label)
}

func empty(text string) g.Node { return h.P(h.Class("yl-empty"), g.Text(text)) }

func hidden(text string) g.Node { return h.Span(h.Class("sr-only"), g.Text(text)) }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func classes(names ...string) g.Node { return h.Class(joined(" ", names...)) }

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	var out string
	for _, part := range parts {
		out += when(out != "" && part != "", separator) + part
	}
	return out
}

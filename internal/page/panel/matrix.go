package panel

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostColumns bounds the grid. Search reaches the other queues.
const mostColumns = 40

var rowWords = [scenario.Rows]struct{ label, help string }{
	{"Guaranteed", "What the queue is promised. The root's figure is the size of the cluster."},
	{"Maximum", "The most that the queue may hold, however idle the others are."},
	{"Used", "What its apps hold now."},
	{"Pending", "What its apps have asked for and not yet got."},
	{"Reserved", "The part of used that is only held on a node for a container that does not fit yet."},
	{"Apps", "How many apps share the queue's figures equally."},
	{"Container size", "The size of each container. A parent has none, and says -1."},
	{"Children", "How many queues lie directly below. They follow in the next columns."},
}

func setCell(f *frame, e page.Event) error {
	var c cell
	if _, err := fmt.Sscan(e.Arg, &c.row, &c.column); err != nil {
		return err
	}
	return f.change(c.id(), func(document *scenario.Document) (string, error) {
		return document.SetCell(c.row, c.column, strings.TrimSpace(e.Value))
	})
}

// addColumn also goes to the new column, which is the parent's last child.
func addColumn(f *frame, e page.Event) error {
	if err := f.reshape(e, f.document().AddColumn); err != nil {
		return err
	}
	parent, _ := strconv.Atoi(e.Arg) // reshape has read it.
	children := f.document().Queues()[parent].Children
	added := cell{scenario.AbsRow, children[len(children)-1]}
	f.keepInSight(formEntry, strconv.Itoa(added.column))
	f.focus(added.id())
	return nil
}

func removeColumn(f *frame, e page.Event) error { return f.reshape(e, f.document().RemoveColumn) }

// reshape adds or removes a queue. The others' names follow their columns, so the selection no longer holds.
func (f *frame) reshape(e page.Event, change func(column int) (string, error)) error {
	column, err := strconv.Atoi(e.Arg)
	if err != nil {
		return err
	}
	f.Text, err = change(column)
	f.Selection = ""
	delete(f.Vars, formEntry)
	return err
}

type cell struct {
	row    scenario.Row
	column int
}

func (c cell) id() string   { return "cell-" + strconv.Itoa(int(c.row)) + "-" + strconv.Itoa(c.column) }
func (c cell) name() string { return rowWords[c.row].label + " of " + scenario.ColumnName(c.column) }

// grid draws a matrix whose tree may be broken, in which case it has no queues.
type grid struct {
	document *scenario.Document
	queues   []scenario.Queue
	columns  []int
	faulty   map[cell]bool
}

func matrixForm(f *frame) g.Node {
	document := f.document()
	m := grid{document: document, queues: document.Queues(), faulty: map[cell]bool{}}
	total := document.Width()
	for column := range total {
		if strconv.Itoa(column) == f.Vars[formEntry] || len(m.columns) < mostColumns && f.searched(m.queue(column).Path, m.queue(column).Header) {
			m.columns = append(m.columns, column)
		}
	}
	for _, p := range f.problems() {
		if !refuses(p) {
			break
		}
		if c, ok := f.outline().cellAt(p.Position); ok {
			m.faulty[c] = true
		}
	}
	rows := make(g.Group, scenario.Rows)
	for row := range scenario.Rows {
		rows[row] = m.row(row)
	}
	return g.Group{
		f.finder("Find a queue", "queues", len(m.columns), total, mostColumns),
		h.Div(h.ID("matrix"), h.Class("sheet"), h.Table(h.Aria("label", "The matrix"),
			h.THead(h.Tr(h.Td(), g.Map(m.columns, m.head))),
			h.TBody(rows),
			g.If(m.queues != nil, h.TFoot(h.Tr(h.Td(), g.Map(m.columns, m.tools)))))),
		h.P(h.Class("hint"), g.Text("Figures are in MB; write 10:4 for memory and vcores, or 10:4:1 with GPUs. Parents' sums follow as you type.")),
	}
}

func (m grid) queue(column int) scenario.Queue {
	if m.queues == nil {
		return scenario.Queue{Name: scenario.ColumnName(column), Path: scenario.ColumnName(column)}
	}
	return m.queues[column]
}

func (m grid) head(column int) g.Node {
	q := m.queue(column)
	note := ""
	if q.Depth > 1 {
		note = "in " + scenario.ColumnName(q.Parent)
	}
	return h.Th(h.Scope("col"), h.Data("link", "queue:"+q.Path), h.Title(q.Path),
		g.Text(q.Name), g.If(note != "", h.Small(g.Text(note))))
}

func (m grid) row(row scenario.Row) g.Node {
	words := rowWords[row]
	return h.Tr(
		h.Th(h.Scope("row"),
			h.Span(h.Class("yl-term"), h.TabIndex("0"), h.Data("tip", words.help),
				h.Aria("description", words.help), g.Text(words.label)),
			h.Small(g.Text(row.String()))),
		g.Map(m.columns, func(column int) g.Node {
			c := cell{row, column}
			q := m.queue(column)
			text := m.document.CellText(row, column)
			return h.Td(h.Data("link", "queue:"+q.Path), g.If(!q.IsLeaf(), h.Class("is-parent")),
				h.Input(h.ID(c.id()), h.Value(text), h.Aria("label", c.name()), widget.Verbatim(),
					g.Attr("size", strconv.Itoa(min(max(len(text), 3), 16))),
					widget.Action("matrix.cell", fmt.Sprint(int(row), column), ""), g.If(m.faulty[c], h.Aria("invalid", "true"))))
		}))
}

func (m grid) tools(column int) g.Node {
	name := m.queue(column).Name
	arg := strconv.Itoa(column)
	return h.Td(
		widget.Button("quiet icon small", "matrix.add", arg, "", widget.Named("Add a queue under "+name), widget.Icon("plus")),
		g.If(column > 0,
			widget.Button("quiet icon small", "matrix.remove", arg, "", widget.Named("Remove "+name), widget.Icon("close"))))
}

package panel

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario/edit"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
	"github.com/yarnlab/yarnlab/engine/setting"
	"github.com/yarnlab/yarnlab/internal/page"
	"github.com/yarnlab/yarnlab/internal/view/widget"
)

// mostColumns bounds the grid. Search reaches the other queues.
const mostColumns = 40

var rowWords = [matrix.Rows]struct{ label, help string }{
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
	qdata, err := matrix.SetCell(f.outline().scalar("qdata"), c.row, c.column, strings.TrimSpace(e.Value))
	if err == nil {
		f.Text, err = edit.Set(f.Text, qdata, "qdata")
	}
	return err
}

func reshape(change func(qdata string, column int) (matrix.Reshaped, error)) handler {
	return func(f *frame, e page.Event) error {
		column, err := strconv.Atoi(e.Arg)
		if err != nil {
			return err
		}
		o := f.outline()
		reshaped, err := change(o.scalar("qdata"), column)
		if err != nil {
			return err
		}
		if f.Text, err = edit.Set(f.Text, reshaped.Text, "qdata"); err == nil {
			f.Text, err = renameQueues(f.Text, o, reshaped.Renamed)
		}
		f.Selection = ""
		return err
	}
}

// renameQueues moves per-queue settings along with their queues, whose names follow their columns.
func renameQueues(text string, o *outline, renamed map[string]string) (_ string, err error) {
	var moved edit.Map
	for _, key := range keysOf(child(o.root, "conf")) {
		known, args := setting.Find(key)
		if known == nil || !strings.Contains(known.Key, "<queue>") {
			continue
		}
		path, changes := renamed[args[0]]
		if !changes {
			continue
		}
		if text, err = edit.Remove(text, "conf", key); err != nil {
			return "", err
		}
		if args[0] = path; path != "" {
			moved = append(moved, edit.Field{Key: known.Name(args...), Value: typedValue(o.scalar("conf", key))})
		}
	}
	for _, field := range moved {
		if text, err = edit.Set(text, field.Value, "conf", field.Key); err != nil {
			return "", err
		}
	}
	return text, nil
}

type cell struct {
	row    matrix.Row
	column int
}

func (c cell) id() string   { return "cell-" + strconv.Itoa(int(c.row)) + "-" + strconv.Itoa(c.column) }
func (c cell) name() string { return rowWords[c.row].label + " of " + matrix.QueueName(c.column) }

// matrix is nil unless the text holds eight even rows. Their cells may be faulty.
func (o *outline) matrix() *matrix.Matrix {
	if o.grid == nil && o.source == "qdata" {
		o.grid, _ = matrix.Parse(o.scalar("qdata"))
	}
	return o.grid
}

func (o *outline) cellAt(at report.Position) (cell, bool) {
	at, inside := o.block.inner(at)
	if m := o.matrix(); m != nil && inside {
		for row, cells := range m.Cells {
			for column, c := range cells {
				if c.Line == at.Line && c.Column == at.Column {
					return cell{matrix.Row(row), column}, true
				}
			}
		}
	}
	return cell{}, false
}

// grid draws a matrix whose tree may be broken, in which case Queues is nil.
type grid struct {
	*matrix.Matrix
	columns []int
	faulty  map[cell]bool
}

func matrixForm(f *frame) g.Node {
	m := grid{Matrix: f.outline().matrix(), faulty: map[cell]bool{}}
	total := len(m.Cells[0])
	for column := range total {
		if len(m.columns) < mostColumns && f.searched(m.queue(column).Path, m.queue(column).Header) {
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
	rows := make(g.Group, matrix.Rows)
	for row := range matrix.Rows {
		rows[row] = m.row(row)
	}
	return g.Group{
		g.If(total > mostColumns, h.Div(h.Class("row"), searchBox(f, "Find a queue"),
			h.Span(h.Class("muted"), g.Textf("%d of %d queues", len(m.columns), total)))),
		h.Div(h.ID("matrix"), h.Class("sheet"), h.Table(h.Aria("label", "The matrix"),
			h.THead(h.Tr(h.Td(), g.Map(m.columns, m.head))),
			h.TBody(rows),
			g.If(m.Queues != nil, h.TFoot(h.Tr(h.Td(), g.Map(m.columns, m.tools)))))),
		h.P(h.Class("hint"), g.Text("Figures are in MB; write 10:4 for memory and vcores. Parents' sums follow as you type.")),
	}
}

func (m grid) queue(column int) matrix.Queue {
	if m.Queues == nil {
		return matrix.Queue{Name: matrix.QueueName(column), Path: matrix.QueueName(column)}
	}
	return m.Queues[column]
}

func (m grid) head(column int) g.Node {
	q, note := m.queue(column), ""
	if q.Depth > 1 {
		note = "in " + matrix.QueueName(q.Parent)
	}
	return h.Th(h.Scope("col"), h.Data("link", "queue:"+q.Path), h.Title(q.Path), g.Text(q.Name), g.If(note != "", h.Small(g.Text(note))))
}

func (m grid) row(row matrix.Row) g.Node {
	words := rowWords[row]
	return h.Tr(
		h.Th(h.Scope("row"),
			h.Span(h.Class("yl-term"), h.TabIndex("0"), h.Data("tip", words.help), h.Aria("description", words.help), g.Text(words.label)),
			h.Small(g.Text(row.String()))),
		g.Map(m.columns, func(column int) g.Node {
			c, q := cell{row, column}, m.queue(column)
			return h.Td(h.Data("link", "queue:"+q.Path), g.If(!q.Leaf(), h.Class("is-parent")),
				h.Input(h.ID(c.id()), h.Value(m.Cells[row][column].Text), h.Aria("label", c.name()), widget.Verbatim(),
					g.Attr("size", strconv.Itoa(min(max(len(m.Cells[row][column].Text), 3), 16))),
					widget.Action("matrix.cell", fmt.Sprint(int(row), column), ""), g.If(m.faulty[c], h.Aria("invalid", "true"))))
		}))
}

func (m grid) tools(column int) g.Node {
	name, arg := m.queue(column).Name, strconv.Itoa(column)
	return h.Td(
		widget.Button("quiet icon small", "matrix.add", arg, "", widget.Named("Add a queue under "+name), widget.Icon("plus")),
		g.If(column > 0, widget.Button("quiet icon small", "matrix.remove", arg, "", widget.Named("Remove "+name), widget.Icon("close"))))
}

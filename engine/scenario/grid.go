package scenario

import (
	"errors"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/matrix"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/resource"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Row is one of the eight rows of the matrix. Its String is its label in Hadoop's tests.
type Row = matrix.Row

// The rows, in Hadoop's order.
const (
	AbsRow         = matrix.Abs
	MaxCapRow      = matrix.MaxCap
	UsedRow        = matrix.Used
	PendingRow     = matrix.Pending
	ReservedRow    = matrix.Reserved
	AppsRow        = matrix.Apps
	GranularityRow = matrix.Granularity
	SubqueuesRow   = matrix.Subqueues
	// Rows is their number.
	Rows = matrix.Rows
)

// ColumnName is the name of the queue in a column of the matrix: root, queueA, ... queueZ, queueAA.
func ColumnName(column int) string { return matrix.QueueName(column) }

// Width is the number of columns in the matrix, or 0 unless it has eight rows of one length.
func (d *Document) Width() int {
	m, _ := d.qdata()
	if m == nil {
		return 0
	}
	return len(m.Cells[AbsRow])
}

// CellText is a cell of the matrix as written, valid or not. It is "" for a cell that the matrix lacks.
func (d *Document) CellText(row Row, column int) string {
	if row < 0 || row >= Rows || column < 0 || column >= d.Width() {
		return ""
	}
	return d.matrix.Cells[row][column].Text
}

// CellAt finds the cell of the matrix that starts at a place in the scenario.
func (d *Document) CellAt(at report.Position) (row Row, column int, found bool) {
	at, inside := d.inSource(at)
	if !inside || d.Width() == 0 {
		return 0, 0, false
	}
	for row := range Rows {
		for column, cell := range d.matrix.Cells[row] {
			if cell.Line == at.Line && cell.Column == at.Column {
				return row, column, true
			}
		}
	}
	return 0, 0, false
}

// Columns gives the matrix's figures, or its first fault.
func (d *Document) Columns() ([]Column, *report.Problem) {
	m, err := d.qdata()
	locate := d.matrixLocator()
	if fault, ok := errors.AsType[*matrix.Error](err); ok {
		return nil, &report.Problem{Kind: report.Refused, Position: locate(fault.Line, fault.Column), Message: fault.Message}
	}
	kinds := d.figureKinds()
	for row := range Rows {
		for _, cell := range m.Cells[row] {
			if len(cell.Further) > len(kinds) {
				message := phrase.Quote(cell.Text) + " has more figures than there are resources; list them in " + setting.ResourceTypes.Key
				return nil, &report.Problem{Kind: report.Refused, Position: locate(cell.Line, cell.Column), Message: message}
			}
		}
	}
	columns := make([]Column, len(m.Queues))
	for i, q := range m.Queues {
		cell := func(row Row) Cell {
			written := m.Cells[row][i]
			amount := resource.Of(written.Memory, written.Vcores)
			for place, n := range written.Further {
				amount = amount.With(kinds[place], n)
			}
			return Cell{Amount: amount, At: locate(written.Line, written.Column)}
		}
		apps := cell(AppsRow)
		columns[i] = Column{
			Path: q.Path, Parent: q.Parent, Subqueues: len(q.Children),
			Abs: cell(AbsRow), MaxCap: cell(MaxCapRow),
			Used: cell(UsedRow), Pending: cell(PendingRow), Reserved: cell(ReservedRow), Granularity: cell(GranularityRow),
			Apps: int(apps.Memory), AppsAt: apps.At,
		}
	}
	return columns, nil
}

func (d *Document) figureKinds() []resource.Kind {
	listed := d.Get("conf", setting.ResourceTypes.Key)
	if !listed.IsList() {
		return FigureKinds(listed.Text())
	}
	var names []string
	for _, item := range listed.Items() {
		names = append(names, item.Text())
	}
	return FigureKinds(strings.Join(names, ","))
}

// matrixQueues is empty where the subqueues row does not form a tree.
func (d *Document) matrixQueues() []Queue {
	m, _ := d.qdata()
	if m == nil {
		return nil
	}
	locate := d.matrixLocator()
	var queues []Queue
	for column, q := range m.Queues {
		top := m.Cells[AbsRow][column]
		queues = append(queues, Queue{
			Name: q.Name, Path: q.Path, Header: q.Header,
			Parent: q.Parent, Depth: q.Depth, Children: q.Children, At: locate(top.Line, top.Column),
		})
	}
	return queues
}

// matrixLocator turns a line and column of the matrix into a place in the input.
func (d *Document) matrixLocator() func(line, column int) report.Position {
	text := d.Get(string(QData)).Traced()
	index := place.NewIndex("", text.Value)
	return func(line, column int) report.Position { return text.Locate(index.Offset(line, column)) }
}

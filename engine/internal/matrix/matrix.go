// Package matrix reads and edits the eight-row qData matrix of Hadoop's preemption tests.
package matrix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
)

// Row is one of the eight rows.
type Row int

// The rows, in Hadoop's order.
const (
	Abs Row = iota
	MaxCap
	Used
	Pending
	Reserved
	Apps
	Granularity
	Subqueues
	Rows // their number
)

// String is the row's label in Hadoop's tests.
func (r Row) String() string {
	return [Rows]string{"abs", "maxCap", "used", "pending", "reserved", "apps", "req granularity", "subqueues"}[r]
}

// Cell is one figure and its place in the text.
type Cell struct {
	Text           string  // as written, without quotes
	Memory, Vcores int64   // a bare number counts for both
	Further        []int64 // the figures after memory:vcores, such as GPUs
	Pair           bool    // written as memory:vcores
	Line, Column   int     // from 1; columns count characters

	start, end int // bytes, quotes included
}

// Queue is one column's place in the tree.
type Queue struct {
	Name, Path string
	Header     string // its name in the text's header row, if there is one
	Parent     int    // a column; -1 for the root
	Depth      int
	Children   []int
	Apps       int // 0 for a parent, whatever its cell says
}

// Leaf reports whether the queue has no children.
func (q Queue) Leaf() bool { return len(q.Children) == 0 }

// Matrix is a matrix and the text that it came from.
type Matrix struct {
	Cells  [Rows][]Cell // by row, then column
	Queues []Queue      // by column; nil where the subqueues row does not form a tree

	text    string
	header  []Cell // a row of queue names, or nil
	legends []span // comment lines that only name columns, such as "// / A B C"
}

// Error is a fault in a matrix.
type Error struct {
	Line, Column int // in the matrix's text, from 1
	Row          Row // with Queue, the cell at fault; -1 where the fault is not in one
	Queue        int
	Message      string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// QueueName is the name of the queue in a column: root, queueA, ... queueZ, queueAA.
func QueueName(column int) string {
	if column == 0 {
		return "root"
	}
	return "queue" + letters(column-1)
}

// AppName is the name of the app with an index from 0: appA, appB, ...
func AppName(index int) string { return "app" + letters(index) }

func letters(index int) string {
	name := ""
	for ; index >= 0; index = index/26 - 1 {
		name = string(rune('A'+index%26)) + name
	}
	return name
}

// Parse reads a matrix. An error is an *Error. Where the text holds eight rows of one length the matrix is
// returned even with an error, so that a grid can show the faulty cell.
func Parse(text string) (*Matrix, error) {
	m, err := layOut(text)
	if err != nil {
		return nil, err
	}
	treeErr := m.readRow(Subqueues)
	if treeErr == nil {
		treeErr = m.growTree()
	}
	for row := range Subqueues {
		if rowErr := m.readRow(row); err == nil {
			err = rowErr
		}
	}
	if err == nil {
		err = treeErr
	}
	if err == nil {
		err = m.countApps()
	}
	return m, err
}

func (m *Matrix) fault(row Row, column int, format string, args ...any) error {
	c := m.Cells[row][column]
	message := fmt.Sprintf("%s of %s: ", row, QueueName(column)) + fmt.Sprintf(format, args...)
	return &Error{c.Line, c.Column, row, column, message}
}

// readRow gives every cell of a row its value and returns the first fault.
func (m *Matrix) readRow(row Row) (first error) {
	for column := range m.Cells[row] {
		if err := m.Cells[row][column].read(row); err != nil && first == nil {
			first = m.fault(row, column, "%v", err)
		}
	}
	return first
}

func (c *Cell) read(row Row) (err error) {
	memory, vcores, pair := strings.Cut(c.Text, ":")
	switch {
	case strings.TrimSpace(c.Text) == "":
		return errEmpty
	case row == Apps || row == Subqueues:
		c.Memory, err = phrase.ParseWhole(c.Text)
		c.Vcores = c.Memory
	case pair:
		c.Pair = true
		c.Memory, err = phrase.ParseMegabytes(memory)
		if err == nil {
			err = c.readCounts(vcores)
		}
	default:
		c.Memory, err = phrase.ParseMegabytes(memory)
		c.Vcores = c.Memory
	}
	// Hadoop's tests write -1 for a granularity that is not used.
	lowest := min(c.Memory, c.Vcores)
	for _, n := range c.Further {
		lowest = min(lowest, n)
	}
	isUnused := row == Granularity && lowest == -1
	if err == nil && lowest < 0 && !isUnused {
		return fmt.Errorf("%s is negative", c.Text)
	}
	return err
}

// readCounts reads what follows the memory: the vcores, and any further resources.
func (c *Cell) readCounts(text string) (err error) {
	vcores, further, hasFurther := strings.Cut(text, ":")
	c.Vcores, err = phrase.ParseWhole(vcores)
	c.Further = nil
	if err != nil || !hasFurther {
		return err
	}
	for figure := range strings.SplitSeq(further, ":") {
		n, err := phrase.ParseWhole(figure)
		if err != nil {
			return err
		}
		c.Further = append(c.Further, n)
	}
	return nil
}

// equals reports whether two cells give the same of every resource.
func (c Cell) equals(d Cell) bool {
	same := c.Memory == d.Memory && c.Vcores == d.Vcores
	for place := range max(len(c.Further), len(d.Further)) {
		same = same && c.further(place) == d.further(place)
	}
	return same
}

func (c Cell) further(place int) int64 {
	if place < len(c.Further) {
		return c.Further[place]
	}
	return 0
}

// growTree reads the subqueues row, which lists each queue's number of children in pre-order.
func (m *Matrix) growTree() error {
	counts := m.Cells[Subqueues]
	if counts[0].Memory == 0 {
		return m.fault(Subqueues, 0, "the root needs at least one subqueue")
	}
	queues := make([]Queue, len(counts))
	queues[0] = Queue{Name: "root", Path: "root", Parent: -1}
	full := func(column int) bool { return int64(len(queues[column].Children)) == counts[column].Memory }
	open := 0 // the queue that takes the next column as its child
	for column := 1; column < len(counts); column++ {
		if open < 0 {
			return m.fault(Subqueues, column,
				"the row does not form a tree: the counts to the left leave this queue without a parent")
		}
		parent := &queues[open]
		name := QueueName(column)
		if parent.Depth == limit.QueueDepth {
			return m.fault(Subqueues, column, "the tree is deeper than the limit of %d levels", limit.QueueDepth)
		}
		parent.Children = append(parent.Children, column)
		queues[column] = Queue{Name: name, Path: parent.Path + "." + name, Parent: open, Depth: parent.Depth + 1}
		open = column
		for open >= 0 && full(open) {
			open = queues[open].Parent
		}
	}
	if open >= 0 {
		return m.fault(Subqueues, open,
			"the row does not form a tree: this queue should have %d subqueues, but the columns give it %d",
			counts[open].Memory, len(queues[open].Children))
	}
	for column, name := range m.header {
		queues[column].Header = name.Text
	}
	m.Queues = queues
	return nil
}

// countApps gives each leaf its number of apps, and checks the size of their containers.
func (m *Matrix) countApps() error {
	total := 0
	for column := range m.Queues {
		q := &m.Queues[column]
		if !q.Leaf() {
			continue
		}
		if m.Cells[Apps][column].Memory > int64(limit.Apps-total) {
			return m.fault(Apps, column, "the matrix has more than the limit of %d apps", limit.Apps)
		}
		q.Apps = int(m.Cells[Apps][column].Memory)
		total += q.Apps
		size := m.Cells[Granularity][column]
		holds := m.Cells[Used][column].Memory + m.Cells[Reserved][column].Memory
		if q.Apps > 0 && holds > 0 && (size.Memory <= 0 || size.Vcores < 0 || slices.Contains(size.Further, -1)) {
			return m.fault(Granularity, column,
				"%s cannot be the size of the containers that this queue's apps hold; it must be at least 1", size.Text)
		}
	}
	return nil
}

package matrix

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Reshaped is a matrix's text after a queue was added or removed.
type Reshaped struct {
	Text string
	// Renamed maps the old path of each queue whose name moved with its column to the new one, or to "" if it is gone.
	Renamed map[string]string
}

// summed are the rows in which a parent holds the sum of its children.
var summed = []Row{Abs, Used, Pending, Reserved, Apps}

var errNoCell = errors.New("the matrix has no such cell")

// SetCell returns text with one cell changed and its ancestors' sums redone. Layout and comments stay. Any value
// is written, valid or not, and faulty cells elsewhere do no harm: only a text without eight even rows is refused.
func SetCell(text string, row Row, column int, value string) (string, error) {
	m, err := Parse(text)
	if m == nil {
		return text, err
	}
	if row < 0 || row >= Rows || column < 0 || column >= len(m.Cells[row]) {
		return text, errNoCell
	}
	d := m.draft()
	// A quote or a line break would end the cell early.
	words := strings.FieldsFunc(value, func(c rune) bool { return c <= ' ' || strings.ContainsRune(quotes, c) })
	d.cells[row][column] = Cell{Text: strings.Join(words, " ")}
	fault := d.cells[row][column].read(row)
	if fault == nil && m.Queues != nil && slices.Contains(summed, row) {
		d.sumUp(m.Queues, row, m.Queues[column].Parent)
		d.followCluster()
	}
	return d.write(), nil
}

// AddQueue gives the queue in a column one more child, after its others. The first child of a leaf takes over
// the leaf's figures; any other starts empty, with one app.
func AddQueue(text string, parent int) (Reshaped, error) {
	m, err := Parse(text)
	if m == nil || m.Queues == nil {
		return Reshaped{Text: text}, err
	}
	if parent < 0 || parent >= len(m.Queues) {
		return Reshaped{Text: text}, errNoCell
	}
	d := m.draft()
	at := m.subtreeEnd(parent)
	child := [Rows]Cell{
		Abs: number(0), MaxCap: m.Cells[MaxCap][parent], Used: number(0), Pending: number(0), Reserved: number(0),
		Apps: number(1), Granularity: number(1), Subqueues: number(0),
	}
	if m.Queues[parent].Leaf() {
		for row := range Subqueues {
			child[row] = m.Cells[row][parent]
		}
		d.cells[Granularity][parent] = number(-1)
	} else if size := m.Cells[Granularity][at-1]; size.Memory > 0 {
		child[Granularity] = size
	}
	d.cells[Subqueues][parent] = number(int64(len(m.Queues[parent].Children)) + 1)
	for row := range Rows {
		d.cells[row] = slices.Insert(d.cells[row], at, child[row])
	}
	d.origin = slices.Insert(d.origin, at, -1)
	return d.reshape(text, parent)
}

// RemoveQueue removes the queue in a column, and the queues below it. A parent that loses its only child becomes
// a leaf and keeps its figures.
func RemoveQueue(text string, column int) (Reshaped, error) {
	m, err := Parse(text)
	if m == nil || m.Queues == nil {
		return Reshaped{Text: text}, err
	}
	if column < 0 || column >= len(m.Queues) {
		return Reshaped{Text: text}, errNoCell
	}
	d := m.draft()
	end := m.subtreeEnd(column)
	parent := m.Queues[column].Parent
	if column <= 1 && end == len(m.Queues) {
		return Reshaped{Text: text}, errors.New("a matrix needs the root and at least one queue below it")
	}
	siblings := len(m.Queues[parent].Children) - 1
	d.cells[Subqueues][parent] = number(int64(siblings))
	if siblings == 0 {
		d.cells[Granularity][parent] = number(1)
		if size := m.Cells[Granularity][end-1]; size.Memory > 0 {
			d.cells[Granularity][parent] = size
		}
	}
	for row := range Rows {
		d.cells[row] = slices.Delete(d.cells[row], column, end)
	}
	d.origin = slices.Delete(d.origin, column, end)
	return d.reshape(text, parent)
}

// subtreeEnd is the first column to the right of a queue's descendants.
func (m *Matrix) subtreeEnd(column int) int {
	for !m.Queues[column].Leaf() {
		children := m.Queues[column].Children
		column = children[len(children)-1]
	}
	return column + 1
}

func number(n int64) Cell { return Cell{Text: strconv.FormatInt(n, 10), Memory: n, Vcores: n} }

// draft is a matrix being changed.
type draft struct {
	from   *Matrix
	cells  [Rows][]Cell
	origin []int // each column's place in from, or -1 if it is new
}

func (m *Matrix) draft() *draft {
	d := &draft{from: m, origin: make([]int, len(m.Cells[Abs]))}
	for row := range Rows {
		d.cells[row] = slices.Clone(m.Cells[row])
	}
	for column := range d.origin {
		d.origin[column] = column
	}
	return d
}

// sumUp redoes one row's sums from a queue up to the root.
func (d *draft) sumUp(queues []Queue, row Row, column int) {
	for ; column >= 0; column = queues[column].Parent {
		if queues[column].Leaf() {
			continue
		}
		var sum Cell
		for _, child := range queues[column].Children {
			c := d.cells[row][child]
			sum.Memory += c.Memory
			sum.Vcores += c.Vcores
			sum.Pair = sum.Pair || c.Pair
			for place, n := range c.Further {
				if place == len(sum.Further) {
					sum.Further = append(sum.Further, 0)
				}
				sum.Further[place] += n
			}
		}
		old := d.cells[row][column]
		if sum.equals(old) {
			continue
		}
		sum.Text = strconv.FormatInt(sum.Memory, 10)
		if sum.Pair {
			sum.Text += ":" + strconv.FormatInt(sum.Vcores, 10)
		}
		for _, n := range sum.Further {
			sum.Text += ":" + strconv.FormatInt(n, 10)
		}
		d.cells[row][column] = sum
	}
}

// followCluster gives the cluster's new size to each maximum that was the whole cluster, which is how a matrix says
// "no limit".
func (d *draft) followCluster() {
	old, now := d.from.Cells[Abs][0], d.cells[Abs][0]
	if old.equals(now) {
		return
	}
	for column, maximum := range d.cells[MaxCap] {
		isRoots := column == 0 && maximum.Memory == old.Memory
		if isRoots || old.Memory > 0 && maximum.equals(old) {
			d.cells[MaxCap][column] = now
		}
	}
}

func (d *draft) reshape(text string, parent int) (Reshaped, error) {
	after := &Matrix{Cells: d.cells}
	if err := after.growTree(); err != nil {
		return Reshaped{Text: text}, err
	}
	for _, row := range summed {
		d.sumUp(after.Queues, row, parent)
	}
	d.followCluster()
	renamed := map[string]string{}
	for _, q := range d.from.Queues {
		renamed[q.Path] = ""
	}
	for column, origin := range d.origin {
		if origin < 0 {
			continue
		}
		old := d.from.Queues[origin].Path
		renamed[old] = after.Queues[column].Path
		if renamed[old] == old {
			delete(renamed, old)
		}
	}
	return Reshaped{d.write(), renamed}, nil
}

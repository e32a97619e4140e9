package matrix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
)

var errEmpty = errors.New("the cell is empty")

const rowList = "abs, maxCap, used, pending, reserved, apps, req granularity, subqueues"

// noRow stands for a label that is missing or unknown.
const noRow Row = -1

const maxLabelWords = 3

// line is a record of figures, parted from its label.
type line struct {
	cells []Cell
	label Row  // noRow without a known label
	prose bool // words that are no known label stand among the figures
	index int  // of its record
}

// layOut finds the eight rows among titles, headers, labels and notes.
func layOut(text string) (*Matrix, error) {
	if len(text) > limit.Bytes {
		return nil, textFault(Cell{Line: 1, Column: 1}, "the matrix is larger than the limit of %d MiB", limit.Bytes>>20)
	}
	m, err := arrange(scan(text, false))
	if err != nil && strings.Contains(text, ",") {
		// A spreadsheet may write 1,024 between its tabs or semicolons.
		if grouped, groupedErr := arrange(scan(text, true)); groupedErr == nil && len(grouped.Cells[Abs]) > 1 {
			return grouped, nil
		}
	}
	return m, err
}

func textFault(at Cell, format string, args ...any) error {
	return &Error{at.Line, at.Column, -1, -1, fmt.Sprintf(format, args...)}
}

func arrange(s *scanner) (*Matrix, error) {
	lines := figureLines(s.records)
	switch {
	case s.count > maxTokens:
		return nil, textFault(Cell{Line: s.line, Column: s.column},
			"the matrix has more cells than fit the limit of %d queues", limit.Queues)
	case len(lines) == 0:
		return nil, textFault(Cell{Line: 1, Column: 1}, "the matrix has no figures; it needs eight rows: %s", rowList)
	case len(lines) > int(Rows):
		return nil, textFault(lines[Rows].cells[0], "the matrix has %d rows; it needs eight: %s", len(lines), rowList)
	case len(lines) < int(Rows):
		return nil, textFault(lines[len(lines)-1].cells[0], "the matrix has only %d of its eight rows: %s", len(lines), rowList)
	}
	dropOwnLabels(lines)
	dropNotes(lines)
	m := &Matrix{text: s.text, legends: s.legends}
	if err := m.assignRows(lines); err != nil {
		return nil, err
	}
	if err := m.checkWidths(); err != nil {
		return nil, err
	}
	m.header = findHeader(s.records[:lines[0].index], len(m.Cells[Abs]))
	return m, nil
}

// figureLines keeps the records that hold figures, less a title above and notes below that happen to hold one.
func figureLines(records []record) []line {
	var lines []line
	for index, r := range records {
		if !slices.ContainsFunc(r.tokens, Cell.isFigure) {
			continue
		}
		label, cells := cutLabel(r.tokens)
		cells = trimMarks(cells, r.braced)
		readsAsText := len(cells) == 1 || slices.ContainsFunc(cells, func(c Cell) bool { return !c.isFigure() || isDate(c.Text) })
		lines = append(lines, line{cells: cells, label: label, prose: !r.braced && label == noRow && readsAsText, index: index})
	}
	for len(lines) > int(Rows) && lines[0].prose {
		lines = lines[1:]
	}
	for len(lines) > int(Rows) && lines[len(lines)-1].prose {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// cutLabel parts a row's label, before or after its figures, from its cells. The tokens hold at least one figure.
func cutLabel(tokens []Cell) (Row, []Cell) {
	first := slices.IndexFunc(tokens, Cell.isFigure)
	// The longest label wins, so that a faulty cell beside it stays a cell.
	for words := min(first, maxLabelWords); words > 0; words-- {
		if label := rowLabel(tokens[:words]); label != noRow {
			return label, tokens[words:]
		}
	}
	end := len(tokens)
	for !tokens[end-1].isFigure() {
		end--
	}
	if label := rowLabel(tokens[end:]); label != noRow {
		return label, tokens[:end]
	}
	return noRow, tokens
}

func (c Cell) isFigure() bool { return isFigure(c.Text) }

func isDate(text string) bool {
	return strings.Count(text, "-") == 2 || strings.Count(text, "/") == 2 || strings.Count(text, ".") == 2
}

// trimMarks drops the marks that a patch or a quoted reply puts before a row.
func trimMarks(cells []Cell, braced bool) []Cell {
	for !braced && len(cells) > 1 && (cells[0].Text == "+" || cells[0].Text == ">") {
		cells = cells[1:]
	}
	return cells
}

func rowLabel(words []Cell) Row {
	if len(words) > maxLabelWords {
		return noRow
	}
	var name strings.Builder
	for _, word := range words {
		for _, c := range strings.ToLower(word.Text) {
			if c >= 'a' && c <= 'z' {
				name.WriteRune(c)
			}
		}
	}
	switch strings.TrimSuffix(name.String(), "mb") {
	case "abs", "absolute", "abscap", "abscapacity", "absolutecapacity", "capacity", "guarantee", "guaranteed":
		return Abs
	case "maxcap", "max", "maximum", "maxcapacity", "maximumcapacity":
		return MaxCap
	case "used", "usage":
		return Used
	case "pending":
		return Pending
	case "reserved":
		return Reserved
	case "apps", "applications":
		return Apps
	case "reqgranularity", "granularity", "requestgranularity", "gran", "containersize":
		return Granularity
	case "subqueues", "children":
		return Subqueues
	}
	return noRow
}

// dropOwnLabels removes labels in the user's own words, which are told from faulty cells by every row having one.
func dropOwnLabels(lines []line) {
	if slices.ContainsFunc(lines, func(l line) bool { return l.label == noRow && isFigure(l.cells[0].Text) }) {
		return
	}
	for i, l := range lines {
		if l.label == noRow {
			lines[i].cells = l.cells[slices.IndexFunc(l.cells, Cell.isFigure):]
		}
	}
}

// dropNotes removes the words after the figures, where that leaves every row the same length.
func dropNotes(lines []line) {
	figures := func(l line) int {
		if n := slices.IndexFunc(l.cells, func(c Cell) bool { return !isFigure(c.Text) }); n >= 0 {
			return n
		}
		return len(l.cells)
	}
	width := figures(lines[0])
	if width > 1 && !slices.ContainsFunc(lines, func(l line) bool { return figures(l) != width }) {
		for i := range lines {
			lines[i].cells = lines[i].cells[:width]
		}
	}
}

// assignRows follows the labels where every row has one, and the order otherwise.
func (m *Matrix) assignRows(lines []line) error {
	labelled := !slices.ContainsFunc(lines, func(l line) bool { return l.label == noRow })
	for i, l := range lines {
		row := Row(i)
		switch {
		case labelled && m.Cells[l.label] != nil:
			return textFault(l.cells[0], "the matrix has two rows labelled %s", l.label)
		case labelled:
			row = l.label
		case l.label != noRow && l.label != row:
			return textFault(l.cells[0],
				"the row labelled %s stands where %s belongs; label every row, or keep the order %s", l.label, row, rowList)
		}
		m.Cells[row] = l.cells
	}
	return nil
}

// checkWidths blames the row that differs from most others.
func (m *Matrix) checkWidths() error {
	widths := make([]int, Rows)
	for row, cells := range m.Cells {
		widths[row] = len(cells)
	}
	slices.Sort(widths)
	width := widths[Rows/2]
	if width > limit.Queues {
		return textFault(m.Cells[Abs][0], "the matrix has more than the limit of %d queues", limit.Queues)
	}
	for row, cells := range m.Cells {
		if len(cells) != width {
			at := cells[min(width, len(cells)-1)]
			message := fmt.Sprintf("the matrix is ragged: the %s row has %d cells where other rows have %d",
				Row(row), len(cells), width)
			return &Error{at.Line, at.Column, Row(row), -1, message}
		}
	}
	return nil
}

// findHeader looks above the figures for a row with one name per column, and perhaps one for labels and one for notes.
func findHeader(above []record, width int) []Cell {
	for i := len(above) - 1; i >= 0; i-- {
		r := above[i]
		if strings.Trim(r.tokens[0].Text, "-:=+") == "" && r.tokens[0].Text != "" {
			continue // the rule under a Markdown header
		}
		root := slices.IndexFunc(r.tokens, func(c Cell) bool { return c.Text == "/" || strings.EqualFold(c.Text, "root") })
		spare := len(r.tokens) - root - width
		if (root == 0 || root == 1) && (spare == 0 || spare == 1) {
			return r.tokens[root : root+width]
		}
		break
	}
	return nil
}

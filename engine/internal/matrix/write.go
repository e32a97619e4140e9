package matrix

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// slot is a cell as it will be written: what parts it from the cell before, its padding, and its text.
type slot struct {
	gap, text string
	pad       int
}

type replacement struct {
	span
	text string
}

// write puts the draft's cells into the original text. Columns that lined up still do.
func (d *draft) write() string {
	m := d.from
	rows := slices.Clone(m.Cells[:])
	slots := make([][]slot, Rows, Rows+1)
	for row := range Rows {
		slots[row] = d.slots(m.Cells[row], d.cells[row])
	}
	if m.header != nil {
		rows = append(rows, m.header)
		slots = append(slots, d.slots(m.header, d.header()))
	}
	moved := len(d.origin) != len(m.Cells[Abs])
	if m.aligned() {
		widened := d.align(rows, slots)
		moved = moved || widened
	}
	var changes []*replacement
	for i, cells := range rows {
		var text strings.Builder
		for _, s := range slots[i] {
			text.WriteString(s.gap + strings.Repeat(" ", s.pad) + s.text)
		}
		row := span{start: cells[0].start - m.slotOf(cells, 0).pad, end: cells[len(cells)-1].end}
		changes = append(changes, &replacement{row, text.String()})
	}
	if moved {
		changes = append(changes, d.legend(slots[Abs])...)
	}
	return apply(m.text, changes)
}

// apply takes pointers because each other type that is sorted adds a copy of the sort to the WebAssembly module.
func apply(text string, changes []*replacement) string {
	slices.SortFunc(changes, func(a, b *replacement) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	at := 0
	for _, c := range changes {
		if c.start >= at { // a legend inside a wrapped row stays as it is
			out.WriteString(text[at:c.start] + c.text)
			at = c.end
		}
	}
	return out.String() + text[at:]
}

func (m *Matrix) slotOf(cells []Cell, column int) slot {
	c := cells[column]
	from := 0
	if column > 0 {
		from = cells[column-1].end
	}
	gap := strings.TrimRight(m.text[from:c.start], " ")
	s := slot{gap: gap, pad: c.start - from - len(gap), text: m.text[c.start:c.end]}
	if column == 0 {
		s.gap = ""
	}
	return s
}

func (d *draft) slots(before, after []Cell) []slot {
	slots := make([]slot, len(after))
	for column, origin := range d.origin {
		if origin >= 0 {
			slots[column] = d.from.slotOf(before, origin)
		} else {
			slots[column] = d.from.slotOf(before, len(before)-1)
		}
		if text := after[column].Text; origin < 0 || text != before[origin].Text {
			slots[column].text = Literal(text)
		}
	}
	return slots
}

// Literal is a cell's text as it stands in a row: bare if it is a plain number or name, otherwise quoted.
func Literal(text string) string {
	needsQuotes := func(c rune) bool {
		return (c < '0' || c > '9') && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && c != '-' && c != '.'
	}
	if text != "" && !strings.ContainsFunc(text, needsQuotes) {
		return text
	}
	return `"` + text + `"`
}

// header names the draft's columns: the user's own names stay with their queues, and ours move on.
func (d *draft) header() []Cell {
	names := make([]Cell, len(d.origin))
	for column, origin := range d.origin {
		switch {
		case origin == 0:
			names[column] = d.from.header[0]
		case origin < 0 && d.from.header[1].Text == "A", origin > 0 && d.from.header[origin].Text == letters(origin-1):
			names[column].Text = letters(column - 1)
		case origin < 0, d.from.header[origin].Text == QueueName(origin):
			names[column].Text = QueueName(column)
		default:
			names[column] = d.from.header[origin]
		}
	}
	return names
}

// aligned reports whether each column's cells end one above the other.
func (m *Matrix) aligned() bool {
	end := func(c Cell) int { return c.Column + utf8.RuneCountInString(m.text[c.start:c.end]) }
	for _, cells := range m.Cells[1:] {
		for column, c := range cells {
			if end(c) != end(m.Cells[Abs][column]) {
				return false
			}
		}
	}
	return true
}

// align pads the slots to their former widths, widens a column where a cell outgrew it, and reports whether one did.
func (d *draft) align(rows [][]Cell, slots [][]slot) (widened bool) {
	for column, origin := range d.origin {
		if origin < 0 {
			origin = len(rows[0]) - 1
		}
		grow := 0
		for i, cells := range rows {
			old := d.from.slotOf(cells, origin)
			s := &slots[i][column]
			s.pad = old.pad + len(old.text) - len(s.text)
			grow = max(grow, min(old.pad, 1)-s.pad)
		}
		for i := range rows {
			slots[i][column].pad += grow
		}
		widened = widened || grow > 0
	}
	return widened
}

// legend replaces the comments that name columns, now out of date, with one that names them as they stand.
func (d *draft) legend(top []slot) (changes []*replacement) {
	m := d.from
	first := m.Cells[Abs][0]
	for i, at := range m.legends {
		lineStart := len(strings.TrimRight(m.text[:at.start], " \t"))
		if i > 0 || at.start > first.start {
			rest := strings.TrimPrefix(strings.TrimPrefix(m.text[at.end:], "\r"), "\n")
			changes = append(changes, &replacement{span{lineStart, len(m.text) - len(rest)}, ""})
			continue
		}
		text := []byte("//")
		if m.text[at.start] == '#' {
			text = []byte("#")
		}
		long := strings.Contains(m.text[at.start:at.end], "queueA")
		end := first.Column - 1 - m.slotOf(m.Cells[Abs], 0).pad - (at.start - lineStart)
		for column, s := range top {
			name := QueueName(column)
			if !long {
				name = strings.Replace(strings.TrimPrefix(name, "queue"), "root", "/", 1)
			}
			end += len(s.gap) + s.pad + len(s.text)
			text = append(text, strings.Repeat(" ", max(1, end-len(text)-len(name)))+name...)
		}
		changes = append(changes, &replacement{at, string(text)})
	}
	return changes
}

// Format writes rows as Hadoop's tests do: in braces, aligned, with the columns' letters above and labels beside.
// The rows need not make a valid matrix.
func Format(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for column, text := range row {
			if column == len(widths) {
				widths = append(widths, 3)
			}
			widths[column] = min(max(widths[column], len(Literal(text))), 24)
		}
	}
	var out strings.Builder
	write := func(before string, column int, text string) {
		out.WriteString(before + strings.Repeat(" ", max(0, widths[column]-len(text))) + text)
	}
	for column := range widths {
		if column == 0 {
			write("//", column, "/")
		} else {
			write("  ", column, letters(column-1))
		}
	}
	for i, row := range rows {
		before := "\n{ "
		for column, text := range row {
			write(before, column, Literal(text))
			before = ", "
		}
		out.WriteString(" },")
		if len(rows) == int(Rows) {
			out.WriteString(" // " + Row(i).String())
		}
	}
	return out.String() + "\n"
}

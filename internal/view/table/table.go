// Package table writes rows of text for a terminal, a spreadsheet, Markdown and JIRA.
// In each form a cell stays text: it cannot become a formula, markup or a control sequence.
package table

import (
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/resource"
)

// Column heads one column. Figures line up on the right.
type Column struct {
	Title   string
	Figures bool
}

// Table is a header and rows of the same length.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Titles is the header as a row.
func (t Table) Titles() []string {
	titles := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		titles[i] = c.Title
	}
	return titles
}

// widestAligned keeps one very long name from padding every other row.
const widestAligned = 48

// Text lines the columns up with spaces.
func (t Table) Text() string {
	rows := t.escaped(Printable)
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(max(widths[i], utf8.RuneCountInString(cell)), widestAligned)
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			pad := strings.Repeat(" ", max(0, widths[i]-utf8.RuneCountInString(cell)))
			if t.Columns[i].Figures {
				row[i] = pad + cell
			} else {
				row[i] = cell + pad
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
	return out.String()
}

// Markdown is a table in GitHub's dialect.
func (t Table) Markdown() string {
	var out strings.Builder
	for i, row := range t.escaped(MarkdownText) {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i > 0 {
			continue
		}
		for _, c := range t.Columns {
			if c.Figures {
				out.WriteString("| --: ")
			} else {
				out.WriteString("| --- ")
			}
		}
		out.WriteString("|\n")
	}
	return out.String()
}

// JIRA is a table in JIRA's wiki markup.
func (t Table) JIRA() string {
	var out strings.Builder
	for i, row := range t.escaped(JIRAText) {
		bar := "|"
		if i == 0 {
			bar = "||"
		}
		// The spaces keep an empty cell from reading as a header's double bar.
		out.WriteString(bar + " " + strings.Join(row, " "+bar+" ") + " " + bar + "\n")
	}
	return out.String()
}

// WriteCSVRow writes one record. A cell that a spreadsheet would take for a formula gets a leading
// apostrophe; negative figures stay numbers.
func WriteCSVRow(w *csv.Writer, row []string) error {
	safe := make([]string, len(row))
	for i, cell := range row {
		safe[i] = Printable(cell)
		if first := strings.TrimSpace(safe[i]); first != "" && strings.ContainsRune("=+-@", rune(first[0])) && !isInteger(cell) {
			safe[i] = "'" + safe[i]
		}
	}
	return w.Write(safe)
}

func (t Table) escaped(escape func(string) string) [][]string {
	rows := make([][]string, 0, len(t.Rows)+1)
	for _, row := range append([][]string{t.Titles()}, t.Rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = escape(cell)
		}
		rows = append(rows, cells)
	}
	return rows
}

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

// Printable replaces line breaks and other control characters, which could drive a terminal or
// break an XML document, with spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}

// MarkdownText makes text read literally inside a line of Markdown.
func MarkdownText(text string) string {
	return escapeEach(text, "\\`*_[]<>|~&$#", func(r rune) string { return `\` + string(r) })
}

// JIRAText makes text read literally in JIRA's wiki markup. It uses character references because
// two backslashes there mean a line break.
func JIRAText(text string) string {
	special := `\|*_[]{}!^~+?&<>#`
	if strings.HasPrefix(text, "-") && !isInteger(text) || strings.Contains(text, " -") {
		special += "-"
	}
	return escapeEach(text, special, func(r rune) string { return "&#" + strconv.Itoa(int(r)) + ";" })
}

func escapeEach(text, special string, escape func(rune) string) string {
	var out strings.Builder
	for _, r := range Printable(text) {
		if strings.ContainsRune(special, r) {
			out.WriteString(escape(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// FieldOf is the way to a resource within an amount of the JSON report, by which a CSV names its column.
func FieldOf(kind resource.Kind) string {
	switch kind {
	case resource.Memory:
		return "memory"
	case resource.VCores:
		return "vcores"
	}
	return "resources." + string(kind)
}

package importer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/javatest"
	"github.com/yarnlab/yarnlab/engine/internal/matrix"
)

// isMatrix accepts a faulty matrix too, so that its fault is what gets reported.
func isMatrix(in *input) bool {
	if in.parsed().syntax != plainText {
		return false
	}
	m, err := matrix.Parse(in.text)
	if err != nil && containsAny(in.text, "root.queues", "&lt;", "schedulerInfo", "rootQueue") {
		return false // It is another file, mangled.
	}
	return m != nil || isMostlyFigures(in.text) && !hasKeyLine(in.text, "title", "conf", "nodes", "until", "expect")
}

func isMostlyFigures(text string) bool {
	isSeparator := func(c rune) bool { return strings.ContainsRune(" \t\n,;|{}[]\"-/", c) }
	var figures, words int
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if field[0] >= '0' && field[0] <= '9' {
			figures++
		} else {
			words++
		}
	}
	return figures >= 4 && figures >= words/2
}

func writeMatrix(j *job, in *input) {
	m, err := matrix.Parse(in.text)
	if fault, ok := errors.AsType[*matrix.Error](err); ok {
		in.refuse(in.index.Offset(fault.Line, fault.Column), "%s", fault.Message)
		return
	}
	j.header("")
	j.printf("defaults: tests\n")
	var renamed []string
	for _, q := range m.Queues[1:] {
		isSameName := strings.EqualFold(q.Header, q.Name) || "queue"+strings.ToUpper(q.Header) == q.Name
		if q.Header != "" && !isSameName {
			renamed = append(renamed, fmt.Sprintf("%.60s is %s", q.Header, q.Name))
		}
	}
	if len(renamed) > 0 {
		j.note(in.at(0), "a matrix names its queues by column: %s", someOf(renamed, 26))
	}
	rows := make([][]javatest.Piece, matrix.Rows)
	for i, cells := range m.Cells {
		for _, c := range cells {
			rows[i] = append(rows[i], javatest.Piece{Text: c.Text, At: in.index.Offset(c.Line, c.Column)})
		}
	}
	j.matrix(in, rows)
}

func someOf(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// matrix writes qdata, and returns it parsed if it is valid.
func (j *job) matrix(in *input, rows [][]javatest.Piece) *matrix.Matrix {
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			words := strings.Fields(strings.ReplaceAll(printable(cell.Text), `"`, " "))
			texts[i] = append(texts[i], strings.Join(words, " "))
		}
	}
	text := matrix.Format(texts)
	lines := strings.Split(text, "\n")
	j.point(in.at(rows[0][0].At))
	j.printf("qdata: |\n  %s\n", lines[0])
	for i, row := range rows {
		rest := "  " + lines[i+1]
		for column, cell := range row {
			literal := matrix.Literal(texts[i][column])
			before, after, _ := strings.Cut(rest, literal)
			j.printf("%s", before)
			j.point(in.at(cell.At))
			j.printf("%s", literal)
			rest = after
		}
		j.printf("%s\n", rest)
	}
	if m, err := matrix.Parse(text); err == nil {
		return m
	}
	return nil
}

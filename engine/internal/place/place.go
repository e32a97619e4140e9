// Package place converts between byte offsets and lines and columns.
package place

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yarnlab/yarnlab/engine/report"
)

// Marks every so many bytes keep a look-up short even in a file of one line.
const stride = 128

// Index finds places in a text whose lines end in \n. Columns count characters.
type Index struct {
	file, text string
	marks      []mark
}

type mark struct{ offset, line, column int }

// NewIndex indexes a text. The file's name may be empty.
func NewIndex(file, text string) *Index {
	x := &Index{file: file, text: text, marks: make([]mark, 0, len(text)/stride+1)}
	at := mark{0, 1, 1}
	for offset := 0; offset <= len(text); offset += stride {
		at = x.advance(at, offset)
		x.marks = append(x.marks, at)
	}
	return x
}

// advance moves to the first character that does not start before offset.
func (x *Index) advance(at mark, offset int) mark {
	for offset < len(x.text) && !utf8.RuneStart(x.text[offset]) {
		offset++
	}
	passed := x.text[at.offset:offset]
	if lineEnd := strings.LastIndexByte(passed, '\n'); lineEnd >= 0 {
		at.line += strings.Count(passed, "\n")
		at.column = 1
		passed = passed[lineEnd+1:]
	}
	return mark{offset, at.line, at.column + utf8.RuneCountInString(passed)}
}

func (x *Index) next(at mark) mark {
	if x.text[at.offset] == '\n' {
		return mark{at.offset + 1, at.line + 1, 1}
	}
	_, size := utf8.DecodeRuneInString(x.text[at.offset:])
	return mark{at.offset + size, at.line, at.column + 1}
}

func isPlain(c byte) bool { return c < utf8.RuneSelf && c != '\n' }

// Position is the place of a byte offset, or of the nearer end of the text if it lies outside.
func (x *Index) Position(offset int) report.Position {
	offset = min(max(offset, 0), len(x.text))
	at := x.advance(x.marks[offset/stride], offset)
	return report.Position{File: x.file, Line: at.line, Column: at.column}
}

// Offset is the first byte that is not before a line and column.
func (x *Index) Offset(line, column int) int {
	order := func(at, want mark) int { return cmp.Or(at.line-want.line, at.column-want.column) }
	want := mark{0, line, column}
	after, _ := slices.BinarySearchFunc(x.marks, want, order)
	at := x.marks[max(after-1, 0)]
	// Whole lines are passed at once, and so is a stretch of ASCII within the line.
	for at.line < line {
		length := strings.IndexByte(x.text[at.offset:], '\n')
		if length < 0 {
			return len(x.text)
		}
		at = mark{at.offset + length + 1, at.line + 1, 1}
	}
	for at.line == line && at.column < column && at.offset < len(x.text) && isPlain(x.text[at.offset]) {
		at.offset++
		at.column++
	}
	for at.offset < len(x.text) && order(at, want) < 0 {
		at = x.next(at)
	}
	return at.offset
}

package load

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// shift says that the value from an offset on stands at another offset of the source.
type shift struct{ value, source int }

// block reads a string that is parsed further, so that its parts can be traced.
func (l *loader) block(e entry) scenario.Text {
	n := e.value
	if n.Kind != yaml.ScalarNode {
		l.refuse(n, "%s must be a block of text: write \"%s: |\" and indent the lines below it", e.name, e.name)
		return scenario.Text{Locate: func(int) report.Position { return report.Position{} }}
	}
	value, style := l.str(e), n.Style
	source, start, locate := l.text, l.index.Offset(n.Line, n.Column), l.locate
	shifts := sync.OnceValue(func() []shift { return align(value, source, start, style) })
	return scenario.Text{Value: value, Locate: func(offset int) report.Position { return locate(shifted(shifts(), offset)) }}
}

// shifted finds the source offset of a value offset.
func shifted(shifts []shift, offset int) int {
	after, _ := slices.BinarySearchFunc(shifts, offset+1, func(s shift, offset int) int { return s.value - offset })
	s := shifts[max(after-1, 0)]
	return s.source + max(offset-s.value, 0)
}

// align pairs the characters of a scalar's value with those of its source. Every style of scalar keeps the
// characters other than white space, in order.
func align(value, source string, at int, style yaml.Style) []shift {
	shifts := []shift{{0, at}}
	at = contentStart(source, at, style)
	for offset, c := range value {
		if isBlank(c) {
			continue
		}
		size := 0
		for found := ' '; isBlank(found) && at+size < len(source); {
			at += size
			found, size = sourceCharacter(source[at:], style)
		}
		if last := shifts[len(shifts)-1]; last.source-last.value != at-offset {
			shifts = append(shifts, shift{offset, at})
		}
		at += size
	}
	return shifts
}

func isBlank(c rune) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// contentStart passes over a scalar's anchor and tag, and its opening quote or its block's header line.
func contentStart(source string, at int, style yaml.Style) int {
	rest := source[at:]
	for strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "!") {
		rest = strings.TrimLeftFunc(strings.TrimLeftFunc(rest, func(c rune) bool { return !isBlank(c) }), isBlank)
	}
	switch {
	case style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		_, rest, _ = strings.Cut(rest, "\n")
	case style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && rest != "":
		rest = rest[1:]
	}
	return len(source) - len(rest)
}

func sourceCharacter(source string, style yaml.Style) (c rune, size int) {
	switch {
	case style&yaml.SingleQuotedStyle != 0 && strings.HasPrefix(source, "''"):
		return '\'', 2
	case style&yaml.DoubleQuotedStyle != 0 && source[0] == '\\' && len(source) > 1:
		if c, _, tail, err := strconv.UnquoteChar(source, '"'); err == nil {
			return c, len(source) - len(tail)
		}
		return rune(source[1]), 2
	}
	return utf8.DecodeRuneInString(source)
}

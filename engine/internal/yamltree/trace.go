package yamltree

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Trace leads from the offsets of a decoded text back to those of its source.
type Trace []shift

// shift says that the value from an offset on stands at another offset of the source.
type shift struct{ value, source int }

// Source finds the source's offset for an offset of the value.
func (t Trace) Source(offset int) int {
	after, _ := slices.BinarySearchFunc(t, offset+1, func(s shift, offset int) int { return s.value - offset })
	s := t[max(after-1, 0)]
	return s.source + max(offset-s.value, 0)
}

// TraceScalar pairs the characters of a scalar's value with those of the source, in which it starts at an offset.
// Every style of scalar keeps the characters other than white space, in order.
func TraceScalar(value string, style yaml.Style, source string, start int) Trace {
	trace := Trace{{0, start}}
	at := contentStart(source, start, style)
	for offset, c := range value {
		if isBlank(c) {
			continue
		}
		size := 0
		for found := ' '; isBlank(found) && at+size < len(source); {
			at += size
			found, size = sourceCharacter(source[at:], style)
		}
		if last := trace[len(trace)-1]; last.source-last.value != at-offset {
			trace = append(trace, shift{offset, at})
		}
		at += size
	}
	return trace
}

func isBlank(c rune) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// contentStart passes over a scalar's anchor and tag, and its opening quote or its block's header line.
func contentStart(source string, at int, style yaml.Style) int {
	rest := source[at:]
	for strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "!") {
		rest = strings.TrimLeftFunc(rest, func(c rune) bool { return !isBlank(c) })
		rest = strings.TrimLeftFunc(rest, isBlank)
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

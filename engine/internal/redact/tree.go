package redact

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

// tree is a YAML value to be written, with its key if it has one.
type tree struct {
	name, text, comment string
	isList, isMap       bool
	// isBare says that a scalar was written without quotes, and so may be a number or a truth value.
	isBare  bool
	entries []*tree
}

func (t *tree) isScalar() bool { return !t.isList && !t.isMap }

// fitsOnALine holds for a scalar, and for a few of them together.
func (t *tree) fitsOnALine() bool {
	const mostOnALine = 8
	needsOwnLine := func(e *tree) bool {
		return !e.isScalar() || strings.Contains(e.name, ".") || strings.Contains(e.text, "\n")
	}
	return len(t.entries) <= mostOnALine && !slices.ContainsFunc(t.entries, needsOwnLine)
}

func writeBlock(out *strings.Builder, entries []*tree, indent string) {
	for _, e := range entries {
		out.WriteString(indent + scalar(e.name, false) + ":")
		writeValue(out, e, indent+"  ")
	}
}

// writeValue writes what follows a key's colon, or an item's dash.
func writeValue(out *strings.Builder, t *tree, indent string) {
	switch {
	case isLiteral(t.text):
		out.WriteString(" |\n")
		for line := range strings.Lines(t.text) {
			out.WriteString(indent + line)
		}
	case t.fitsOnALine():
		out.WriteString(" " + t.onALine() + t.comment + "\n")
	case t.isMap:
		out.WriteString("\n")
		writeBlock(out, t.entries, indent)
	default:
		out.WriteString("\n")
		for _, item := range t.entries {
			var value strings.Builder
			writeValue(&value, item, indent+"  ")
			out.WriteString(indent + "- " + strings.TrimLeft(value.String(), " \n"))
		}
	}
}

// isLiteral reports whether a text is lines that a literal block keeps as they are.
func isLiteral(text string) bool {
	isOdd := func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }
	isLines := strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\n\n")
	return isLines && text[0] > ' ' && !strings.ContainsFunc(text, isOdd)
}

func (t *tree) onALine() string {
	if t.isScalar() {
		return scalar(t.text, t.isBare)
	}
	parts := make([]string, len(t.entries))
	for i, e := range t.entries {
		parts[i] = e.onALine()
		if t.isMap {
			parts[i] = scalar(e.name, false) + ": " + parts[i]
		}
	}
	if t.isMap {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func scalar(text string, wasBare bool) string {
	if text == "" && wasBare {
		return "null"
	}
	isSpecial := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("._-/ ", r)
	}
	if strings.ContainsFunc(text, isSpecial) || !yamltree.IsPlain(text) {
		return yamltree.Quote(text)
	}
	return text
}

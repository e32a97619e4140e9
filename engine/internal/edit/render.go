package edit

import (
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

// Map is a mapping whose keys keep their order.
type Map []Field

// Field is one entry of a Map.
type Field struct {
	Key   string
	Value any
}

// List is a sequence of values.
type List []any

// verbatim is YAML that is written as it stands.
type verbatim string

const (
	indentStep         = "  "
	maxIndentIndicator = 9
)

func valueOf(n *yaml.Node) any {
	switch n.Kind {
	case yaml.AliasNode:
		return verbatim("*" + n.Value + " ")
	case yaml.MappingNode:
		fields := Map{}
		for i := 0; i < len(n.Content); i += 2 {
			fields = append(fields, Field{n.Content[i].Value, valueOf(n.Content[i+1])})
		}
		return fields
	case yaml.SequenceNode:
		items := List{}
		for _, item := range n.Content {
			items = append(items, valueOf(item))
		}
		return items
	default:
		return n.Value
	}
}

func isScalar(value any) bool {
	switch value.(type) {
	case Map, List:
		return false
	}
	return true
}

// inline writes a value on one line, in flow style.
func (d *document) inline(value any) string {
	var parts []string
	switch value := value.(type) {
	case verbatim:
		return string(value)
	case Map:
		for _, field := range value {
			key := d.inline(field.Key)
			if d.json {
				key = yamltree.Quote(field.Key)
			}
			parts = append(parts, key+": "+d.inline(field.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case List:
		for _, item := range value {
			parts = append(parts, d.inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	text := fmt.Sprint(value)
	if yamltree.IsPlain(text) && (!d.json || json.Valid([]byte(text))) {
		return text
	}
	return yamltree.Quote(text)
}

// block writes what follows the colon of a key that stands at indent. Only the first level is in block style.
func (d *document) block(value any, indent string) string {
	var lines strings.Builder
	inner := "\n" + indent + indentStep
	switch value := value.(type) {
	case Map:
		for _, field := range value {
			lines.WriteString(inner + d.inline(field.Key) + ": " + d.inline(field.Value))
		}
	case List:
		for _, item := range value {
			lines.WriteString(inner + "- " + d.inline(item))
		}
	case string:
		if wantsLiteral(value) {
			header, body := literal(value, indent, indent+indentStep)
			return " " + header + body
		}
	}
	if lines.Len() == 0 {
		return " " + d.inline(value)
	}
	return lines.String()
}

func wantsLiteral(text string) bool { return strings.Contains(text, "\n") && fitsLiteral(text) }

// fitsLiteral reports whether a literal block can hold text exactly. Blank lines at its end would need the keep
// indicator, which would also swallow the blank lines that follow in the file.
func fitsLiteral(text string) bool {
	lastLine := strings.TrimSuffix(text, "\n")
	lastLine = lastLine[strings.LastIndex(lastLine, "\n")+1:]
	return strings.TrimSpace(lastLine) != "" && !strings.ContainsFunc(text, func(r rune) bool { return !savedform.FitsYAML(r) })
}

// literal writes text as a literal block at indent, under a key that stands at outer.
func literal(text, outer, indent string) (header, lines string) {
	header = "|"
	if first := strings.TrimLeft(text, "\n"); first[0] == ' ' || first[0] == '\t' {
		header += fmt.Sprint(len(indent) - len(outer))
	}
	if !strings.HasSuffix(text, "\n") {
		header += "-"
	}
	var out strings.Builder
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		out.WriteString("\n")
		if line != "" {
			out.WriteString(indent + line)
		}
	}
	return header, out.String()
}

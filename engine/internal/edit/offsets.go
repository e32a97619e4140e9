package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// start is the offset at which n begins, its anchor and tag included.
func (d *document) start(n *yaml.Node) int {
	if n.Line > len(d.lineStarts) {
		return len(d.text)
	}
	offset := d.lineStarts[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[offset:])
		offset += size
	}
	return offset
}

// body is the offset at which n's own text begins, after any anchor and tag.
func (d *document) body(n *yaml.Node) int {
	offset := d.start(n)
	for offset < len(d.text) && (d.text[offset] == '&' || d.text[offset] == '!') {
		if d.text[offset] == '&' {
			// A colon may follow an anchor's name directly, while a tag may contain one.
			offset = min(offset+len("&")+len(n.Anchor), len(d.text))
		} else {
			offset = d.skipUntil(offset, " \t\r\n,]}")
		}
		if isNull(n) && n.Value == "" {
			break
		}
		offset = d.skipGap(offset)
	}
	return offset
}

// end is the offset just after n's last character.
func (d *document) end(n *yaml.Node) int {
	for isBlockCollection(n) {
		n = n.Content[len(n.Content)-1]
	}
	from := d.body(n)
	switch {
	case n.Kind == yaml.AliasNode:
		return from + len("*") + len(n.Value)
	case n.Kind != yaml.ScalarNode:
		return d.flowEnd(n, from)
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return d.quotedEnd(from)
	case isBlockScalar(n):
		return d.lineEnd(d.skipValue(d.lineEnd(from), n.Value))
	}
	return d.skipValue(from, n.Value)
}

func (d *document) flowEnd(n *yaml.Node, from int) int {
	if len(n.Content) == 0 {
		return min(d.skipGap(from+1)+1, len(d.text))
	}
	last := d.end(n.Content[len(n.Content)-1])
	// A single pair in a flow list, [a: 1], has no braces.
	if n.Kind == yaml.MappingNode && d.start(n.Content[0]) <= from {
		return last
	}
	return min(d.skipGap(d.skipComma(last))+1, len(d.text))
}

func (d *document) quotedEnd(from int) int {
	quote := d.text[from]
	for i := from + 1; i < len(d.text); i++ {
		switch rest := d.text[i:]; {
		case quote == '"' && rest[0] == '\\', quote == '\'' && strings.HasPrefix(rest, "''"):
			i++
		case rest[0] == quote:
			return i + 1
		}
	}
	return len(d.text)
}

// skipValue passes over an unquoted scalar. Folding and indentation change only its white space, so the text holds
// exactly as many other characters as the value does.
func (d *document) skipValue(offset int, value string) int {
	for _, r := range value {
		if !unicode.IsSpace(r) {
			rest := strings.TrimLeftFunc(d.text[offset:], unicode.IsSpace)
			offset = min(len(d.text)-len(rest)+utf8.RuneLen(r), len(d.text))
		}
	}
	return offset
}

func (d *document) skipUntil(offset int, stops string) int {
	if i := strings.IndexAny(d.text[offset:], stops); i >= 0 {
		return offset + i
	}
	return len(d.text)
}

func (d *document) skipWhile(offset int, these string) int {
	return len(d.text) - len(strings.TrimLeft(d.text[offset:], these))
}

// skipGap passes over white space and comments.
func (d *document) skipGap(offset int) int {
	for {
		offset = d.skipWhile(offset, " \t\r\n")
		if !strings.HasPrefix(d.text[offset:], "#") {
			return offset
		}
		offset = d.lineEnd(offset)
	}
}

// skipComma passes over the comma that follows a flow entry, if one does.
func (d *document) skipComma(offset int) int {
	if next := d.skipGap(offset); strings.HasPrefix(d.text[next:], ",") {
		return next + 1
	}
	return offset
}

func (d *document) lineStart(offset int) int {
	return max(strings.LastIndexAny(d.text[:offset], "\r\n")+1, d.lineStarts[0])
}

func (d *document) lineEnd(offset int) int { return d.skipUntil(offset, "\r\n") }

func (d *document) nextLine(offset int) int {
	offset = d.lineEnd(offset)
	if strings.HasPrefix(d.text[offset:], "\r\n") {
		return offset + 2
	}
	return min(offset+1, len(d.text))
}

// opensLine reports whether only white space stands before offset on its line.
func (d *document) opensLine(offset int) bool {
	return d.skipWhile(d.lineStart(offset), " \t") == offset
}

// indentTo is the white space that puts a new line's text in the same column as offset.
func (d *document) indentTo(offset int) string {
	if d.opensLine(offset) {
		return d.text[d.lineStart(offset):offset]
	}
	return strings.Repeat(" ", offset-d.lineStart(offset))
}

// entryStart is the offset of an entry's key, or of a block list item's dash.
func (d *document) entryStart(p place) int {
	if p.key() != nil || p.inFlow() {
		return d.start(p.head())
	}
	if p.index == 0 {
		return d.body(p.parent.node)
	}
	return d.skipGap(d.end(p.parent.node.Content[p.index-1]))
}

// splice replaces the text from one offset to another. The new text's line breaks become the document's.
func (d *document) splice(from, to int, with string) string {
	return d.text[:from] + strings.ReplaceAll(with, "\n", d.newline) + d.text[to:]
}

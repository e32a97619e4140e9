package importer

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

// parseJSON reads one or more values, and finds the replies among them. It reports whether the text is meant as JSON.
func (in *input) parseJSON() bool {
	start := jsonStart(in.text)
	if start < 0 {
		return false
	}
	in.start = start
	found := in.contents
	found.tree = in.jsonTree()
	if found.tree == nil {
		return true
	}
	for _, top := range found.tree.Children {
		found.replies = append(found.replies, repliesIn(top)...)
	}
	return true
}

// jsonStart finds the first line that opens an object with a quoted key, or -1.
func jsonStart(text string) int {
	// A title or a shell's prompt may start with a bracket, but not line after line.
	const maxFalseStarts = 8
	var offset, falseStarts int
	for line := range strings.Lines(text) {
		if strings.IndexAny(strings.TrimSpace(line), "{[") == 0 {
			key, quoted := strings.CutPrefix(strings.TrimLeft(text[offset:], "{[ \t\n"), `"`)
			_, afterKey, _ := strings.Cut(key, `"`)
			if quoted && strings.HasPrefix(strings.TrimSpace(afterKey), ":") {
				return offset
			}
			falseStarts++
		}
		if falseStarts > maxFalseStarts {
			break
		}
		offset += len(line)
	}
	return -1
}

// jsonTree reads JSON into the shape that the same data has in XML, so that one reader serves both: a member is an
// element, and a list repeats its member's element. The result's children are the text's top-level values. Prose
// between and below them, such as the commands that fetched them, is passed over.
func (in *input) jsonTree() *xmltree.Element {
	const maxParts = 9
	if at, over := yamltree.TooManyItems(in.text); over {
		in.refuse(at, "the JSON has more than the limit of %d keys and list entries", limit.Items)
		return nil
	}
	document := &xmltree.Element{}
	start := in.start
	for range maxParts {
		end := in.appendJSON(document, start)
		if in.refused {
			return nil
		}
		prose := jsonStart(in.text[end:])
		if prose < 0 {
			break
		}
		start = end + prose
	}
	return document
}

// openBracket is an object or a list whose end is still to come.
type openBracket struct {
	parent *xmltree.Element // of the elements inside
	name   string           // of the next element inside
	isList bool
}

// appendJSON adds the values that follow each other from an offset on to a document, and returns where they end.
func (in *input) appendJSON(document *xmltree.Element, start int) (end int) {
	const noKey = -1
	decoder := json.NewDecoder(strings.NewReader(in.text[start:]))
	decoder.UseNumber()
	open := []openBracket{{parent: document, isList: true}}
	keyAt := noKey // the place of a key whose value is still to come
	for !in.refused {
		rest := strings.TrimLeft(in.text[start+int(decoder.InputOffset()):], " \t\n,:")
		at := len(in.text) - len(rest)
		if len(open) == 1 && !opensValue(rest) {
			return at
		}
		inner := &open[len(open)-1]
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			in.refuse(at, "broken JSON: the text ends before its brackets close")
		case err != nil:
			in.refuse(at, "broken JSON: %v", err)
		case len(open) > limit.Nesting:
			in.refuse(at, "the JSON nests deeper than the limit of %d", limit.Nesting)
		case token == json.Delim('}'), token == json.Delim(']'):
			open = open[:len(open)-1]
		case !inner.isList && keyAt == noKey:
			inner.name = scalarText(token)
			keyAt = at
		case token == json.Delim('['):
			open = append(open, openBracket{parent: inner.parent, name: inner.name, isList: true})
			keyAt = noKey
		default:
			e := &xmltree.Element{Name: inner.name, Text: scalarText(token), Start: at, InnerStart: at}
			if keyAt != noKey {
				e.Start = keyAt
				keyAt = noKey
			}
			inner.parent.Children = append(inner.parent.Children, e)
			if token == json.Delim('{') {
				open = append(open, openBracket{parent: e})
			}
		}
	}
	return len(in.text)
}

// opensValue tells a further object or list from a prompt such as "[yarn@rm ~]$".
func opensValue(text string) bool {
	inside := strings.TrimLeft(text, "{[ \t\n")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && (inside == "" || strings.ContainsAny(inside[:1], `"]}`))
}

func scalarText(token json.Token) string {
	switch token := token.(type) {
	case string:
		return token
	case json.Number:
		return token.String()
	case bool:
		return strconv.FormatBool(token)
	}
	return ""
}

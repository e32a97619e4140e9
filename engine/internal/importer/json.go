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
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// readJSON reads one or more replies, or any JSON that holds YARN's properties: EMR's, Ambari's or the ResourceManager's.
func (in *input) readJSON() bool {
	start := jsonStart(in.text)
	if start < 0 {
		return false
	}
	document := in.jsonTree(start)
	if document == nil {
		return true
	}
	var replies []*xmltree.Element
	var properties []scenario.Property
	document.Walk(func(e *xmltree.Element) {
		key, value := e.Name, e
		if name := child(e, "name"); e.Name == "property" && name != nil && child(e, "value") != nil {
			key, value = name.Text, child(e, "value")
		}
		if strings.HasPrefix(key, "yarn.") && value.Text != "" {
			properties = append(properties, scenario.Property{Key: key, Value: value.Text, KeyAt: in.at(e.Start), ValueAt: in.at(value.InnerStart)})
		}
	})
	for _, top := range document.Children {
		for _, name := range []string{"scheduler", "apps", "nodes"} {
			replies = append(replies, children(top, name)...)
		}
	}
	switch in.start = start; {
	case len(replies) > 0:
		in.keepReplies(replies, 0)
	case len(properties) > 0:
		in.keepProperties(properties, Properties)
		in.overrides = strings.Contains(strings.ToLower(in.text), `"classification"`)
	default:
		in.refuse(start, "this JSON is no scenario, has no yarn.* properties, and is no reply of /ws/v1/cluster/scheduler")
	}
	return true
}

// jsonStart finds the first line that opens an object with a quoted key, or -1.
func jsonStart(text string) int {
	offset, tries := 0, 0
	for line := range strings.Lines(text) {
		if strings.IndexAny(strings.TrimSpace(line), "{[") == 0 {
			rest, quoted := strings.CutPrefix(strings.TrimLeft(text[offset:], "{[ \t\n"), `"`)
			if _, rest, _ = strings.Cut(rest, `"`); quoted && strings.HasPrefix(strings.TrimSpace(rest), ":") {
				return offset
			}
			// A title or a shell's prompt may start with a bracket, but not line after line.
			if tries++; tries > 8 {
				break
			}
		}
		offset += len(line)
	}
	return -1
}

// jsonTree reads JSON into the shape that the same data has in XML, so that one reader serves both: a member is an
// element, and a list repeats its member's element. The result's children are the text's top-level values.
func (in *input) jsonTree(start int) *xmltree.Element {
	if at, over := yamltree.TooManyItems(in.text); over {
		in.refuse(at, "the JSON has more than the limit of %d keys and list entries", limit.Items)
		return nil
	}
	type frame struct {
		parent *xmltree.Element
		name   string
		list   bool
	}
	decoder, document := json.NewDecoder(strings.NewReader(in.text[start:])), &xmltree.Element{}
	decoder.UseNumber()
	open, keyAt := []frame{{parent: document, list: true}}, -1
	for {
		rest := strings.TrimLeft(in.text[start+int(decoder.InputOffset()):], " \t\n,:")
		at, top := len(in.text)-len(rest), &open[len(open)-1]
		if len(open) == 1 && !opensValue(rest) {
			return in.moreJSON(document, at)
		}
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			in.refuse(at, "broken JSON: the text ends before its brackets close")
			return nil
		case err != nil:
			in.refuse(at, "broken JSON: %v", err)
			return nil
		case len(open) > limit.Nesting:
			in.refuse(at, "the JSON nests deeper than the limit of %d", limit.Nesting)
			return nil
		case token == json.Delim('}'), token == json.Delim(']'):
			open = open[:len(open)-1]
		case !top.list && keyAt < 0:
			top.name, keyAt = scalarText(token), at
		case token == json.Delim('['):
			open, keyAt = append(open, frame{top.parent, top.name, true}), -1
		default:
			e := &xmltree.Element{Name: top.name, Text: scalarText(token), Start: at, InnerStart: at}
			if keyAt >= 0 {
				e.Start, keyAt = keyAt, -1
			}
			if top.parent.Children = append(top.parent.Children, e); token == json.Delim('{') {
				open = append(open, frame{parent: e})
			}
		}
	}
}

// opensValue tells a further object or list from a prompt such as "[yarn@rm ~]$".
func opensValue(text string) bool {
	inside := strings.TrimLeft(text, "{[ \t\n")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && (inside == "" || strings.ContainsAny(inside[:1], `"]}`))
}

// moreJSON passes over the prose between and below pasted replies, such as the commands that fetched them.
func (in *input) moreJSON(document *xmltree.Element, at int) *xmltree.Element {
	const maxReplies = 8
	if next := jsonStart(in.text[at:]); next >= 0 && in.jsonParts < maxReplies {
		in.jsonParts++
		more := in.jsonTree(at + next)
		if more == nil {
			return nil
		}
		document.Children = append(document.Children, more.Children...)
	}
	return document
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

package edit

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

const byteOrderMark = "\ufeff"

// ErrNoScenario refuses an edit of a text that is not a map of keys.
var ErrNoScenario = errors.New("the text is not a scenario")

// document is a scenario's text with its parsed tree. The parser gives where each node starts; offsets.go finds
// where it ends.
type document struct {
	text       string
	root       *yaml.Node
	lineStarts []int
	newline    string
	json       bool
}

func parse(text string) (*document, error) {
	root, err := yamltree.Parse(text)
	if err != nil && json.Valid([]byte(strings.TrimPrefix(text, byteOrderMark))) {
		text, _ = yamltree.FromJSON(text)
		root, err = yamltree.Parse(text)
	}
	if err != nil {
		return nil, err
	}
	if root == nil || root.Kind != yaml.MappingNode {
		return nil, ErrNoScenario
	}
	doc := &document{text: text, root: root, lineStarts: lineStarts(text), newline: newlineOf(text)}
	doc.json = isFlow(root) && (len(root.Content) == 0 || root.Content[0].Style == yaml.DoubleQuotedStyle)
	return doc, nil
}

// lineStarts counts lines as the YAML parser does.
func lineStarts(text string) []int {
	starts := []int{len(text) - len(strings.TrimPrefix(text, byteOrderMark))}
	for i, r := range text {
		loneReturn := r == '\r' && !strings.HasPrefix(text[i:], "\r\n")
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || loneReturn {
			starts = append(starts, i+utf8.RuneLen(r))
		}
	}
	return starts
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// place is a node with its surroundings: index is its position in its parent's Content.
type place struct {
	node   *yaml.Node
	parent *place
	index  int
}

// key is the key of which this place is the value, or nil.
func (p place) key() *yaml.Node {
	if p.parent == nil || p.parent.node.Kind != yaml.MappingNode {
		return nil
	}
	return p.parent.node.Content[p.index-1]
}

// head is the first node of this place's entry: its key, or the list item itself.
func (p place) head() *yaml.Node {
	if key := p.key(); key != nil {
		return key
	}
	return p.node
}

// stride is how many nodes of the parent's Content one entry takes.
func (p place) stride() int {
	if p.key() != nil {
		return 2
	}
	return 1
}

func (p place) isOnlyChild() bool {
	return p.parent != nil && len(p.parent.node.Content) == p.stride()
}

func (p place) inFlow() bool { return p.parent != nil && isFlow(p.parent.node) }

func (p place) at(index int) place { return place{p.node.Content[index], &p, index} }

func (p place) last() place { return p.at(len(p.node.Content) - 1) }

func (p place) child(step any) (place, bool) {
	switch step := step.(type) {
	case int:
		if p.node.Kind == yaml.SequenceNode && step >= 0 && step < len(p.node.Content) {
			return p.at(step), true
		}
	case string:
		if p.node.Kind != yaml.MappingNode {
			break
		}
		for i := len(p.node.Content) - 2; i >= 0; i -= 2 {
			if yamltree.SameKey(p.node.Content[i].Value, step) {
				return p.at(i + 1), true
			}
		}
	}
	return p, false
}

// walk follows path as far as it exists, and returns the steps that are left.
func (d *document) walk(path []any) (place, []any) {
	at := place{node: d.root}
	for ; len(path) > 0; path = path[1:] {
		next, ok := at.child(path[0])
		if !ok {
			break
		}
		at = next
	}
	return at, path
}

// holds reports whether the scalar at path reads as value.
func (d *document) holds(value string, path []any) bool {
	at, rest := d.walk(path)
	n := yamltree.Resolve(at.node)
	return len(rest) == 0 && n.Kind == yaml.ScalarNode && n.Value == value
}

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func isBlockScalar(n *yaml.Node) bool { return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

func isBlockCollection(n *yaml.Node) bool { return len(n.Content) > 0 && !isFlow(n) }

package panel

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
	"github.com/yarnlab/yarnlab/engine/scenario/xmltree"
	"github.com/yarnlab/yarnlab/engine/scenario/yamltree"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// outline is the scenario's YAML as written. The forms are drawn from it, and
// not from the engine's reading, so that they can show a value that is refused.
type outline struct {
	text string
	// root is nil while the text is not YAML.
	root *yaml.Node
	// source is the key that describes the queues, in the last text that had one.
	source string
	block  block
	// These are the source, parsed when first asked for.
	properties map[string]string
	grid       *matrix.Matrix
	xml        *xmltree.Element
}

func (o *outline) read(text string) {
	if text == o.text {
		return
	}
	*o = outline{text: text, source: o.source}
	root, _ := yamltree.Parse(text) // The run reports a fault.
	for _, key := range setting.Sources {
		if child(root, key) != nil {
			o.root, o.source, o.block = root, key, blockOf(text, child(root, key))
		}
	}
}

// child follows mapping keys down from n, and returns nil if one is missing.
func child(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		if n == nil || n.Kind != yaml.MappingNode {
			return nil
		}
		pairs := n.Content
		n = nil
		for i := 0; i+1 < len(pairs); i += 2 {
			if strings.EqualFold(pairs[i].Value, key) {
				n = resolved(pairs[i+1])
			}
		}
	}
	return n
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

func scalar(n *yaml.Node, keys ...string) string {
	if n = child(n, keys...); n == nil || n.Kind != yaml.ScalarNode {
		return ""
	}
	return n.Value
}

func items(n *yaml.Node, key string) []*yaml.Node {
	if n = child(n, key); n == nil || n.Kind != yaml.SequenceNode {
		return nil
	}
	return n.Content
}

func keysOf(n *yaml.Node) []string {
	var keys []string
	for i := 0; n != nil && n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		keys = append(keys, n.Content[i].Value)
	}
	return keys
}

func (o *outline) scalar(keys ...string) string { return scalar(o.root, keys...) }

// block is where the source's text lies in the scenario, if it is a literal block.
type block struct{ above, lines, indent int }

func blockOf(text string, n *yaml.Node) block {
	if n.Style&yaml.LiteralStyle == 0 {
		return block{}
	}
	b := block{above: n.Line, lines: strings.Count(n.Value, "\n") + 1}
	if strings.HasSuffix(n.Value, "\n") {
		b.lines--
	}
	outer := strings.SplitN(text, "\n", n.Line+1)
	b.indent = indentOf(outer[len(outer)-1]) - indentOf(n.Value)
	return b
}

// indentOf is the indentation of the first line that is not blank.
func indentOf(text string) int {
	lead := text[:len(text)-len(strings.TrimLeft(text, " \r\n"))]
	return len(lead) - strings.LastIndexAny(lead, "\r\n") - 1
}

// inner turns a position in the scenario into one in the block, if it lies there.
func (b block) inner(at report.Position) (report.Position, bool) {
	line := at.Line - b.above
	return report.Position{Line: line, Column: max(at.Column-b.indent, 1)}, line >= 1 && line <= b.lines
}

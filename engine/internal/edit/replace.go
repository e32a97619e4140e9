package edit

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
)

// Replacement gives the scalar at a path a new text of one line, or with IsKey gives the entry there a new key.
type Replacement struct {
	Path  []any
	Text  string
	IsKey bool
}

// Replace makes many replacements at the cost of one edit. It passes over a path that leads through an alias, whose
// anchor is replaced by its own path.
func Replace(text string, replacements []Replacement) (string, error) {
	if len(replacements) == 0 {
		return text, nil
	}
	doc, err := parse(text)
	if err != nil {
		return "", err
	}
	type span struct {
		end  int
		with string
	}
	spans := map[int]span{}
	for _, r := range replacements {
		at, rest := doc.walk(r.Path)
		node := at.node
		with := doc.inline(r.Text)
		if r.IsKey {
			node = at.key()
		}
		if r.IsKey && doc.json {
			with = yamltree.Quote(r.Text)
		}
		if len(rest) == 0 && node != nil && node.Kind == yaml.ScalarNode {
			spans[doc.body(node)] = span{doc.end(node), with}
		}
	}
	var edited []byte
	done := 0
	for _, start := range slices.Sorted(maps.Keys(spans)) {
		edited = append(edited, doc.text[done:start]...)
		edited = append(edited, spans[start].with...)
		done = spans[start].end
	}
	return textOf(parse(string(edited) + doc.text[done:]))
}

package scenario

import (
	"fmt"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Value is one value of a Document: a scalar, a list or a map. Aliases are followed. The zero Value is one that is
// left out, and every method works on it.
type Value struct {
	// Name is the value's key as written. An item of a list has none.
	Name string

	document  *Document
	key, node *yaml.Node
}

// Exists reports whether the value's key is written, even with nothing after it.
func (v Value) Exists() bool { return v.node != nil }

// Given reports whether the value exists and is not null.
func (v Value) Given() bool { return v.Exists() && (!v.IsScalar() || v.node.ShortTag() != "!!null") }

// IsScalar reports whether the value is a single string, number, truth value or null.
func (v Value) IsScalar() bool { return v.node != nil && v.node.Kind == yaml.ScalarNode }

// IsBare reports whether the value is a scalar that is written without quotes, a tag or a block's header.
func (v Value) IsBare() bool { return v.IsScalar() && v.node.Style == 0 }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.node != nil && v.node.Kind == yaml.SequenceNode }

// IsMap reports whether the value is a map.
func (v Value) IsMap() bool { return v.node != nil && v.node.Kind == yaml.MappingNode }

// Text is a scalar as written, without its quotes. It is "" for any other value.
func (v Value) Text() string {
	if !v.IsScalar() {
		return ""
	}
	return v.node.Value
}

// At is the place of the value.
func (v Value) At() report.Position { return v.document.at(v.node) }

// KeyAt is the place of the value's key, or of the item itself in a list.
func (v Value) KeyAt() report.Position { return v.document.at(v.key) }

// Traced is Text for a scalar that is parsed further, with the place of each of its bytes.
func (v Value) Traced() Text {
	if !v.IsScalar() {
		return Text{Locate: func(int) report.Position { return report.Position{} }}
	}
	// The result outlives the document, so it keeps no node.
	origin := v.document.origin
	start := origin.index.Offset(v.node.Line, v.node.Column)
	text := v.node.Value
	style := v.node.Style
	trace := sync.OnceValue(func() yamltree.Trace { return yamltree.TraceScalar(text, style, origin.yaml, start) })
	return Text{Value: text, Locate: func(offset int) report.Position { return origin.locate(trace().Source(offset)) }}
}

// Get follows a path of keys (string) and list indexes (int). A key without a dot matches in any letter case.
func (v Value) Get(path ...any) Value {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			v = v.entry(step)
		case int:
			v = v.item(step)
		default:
			return Value{}
		}
	}
	return v
}

// entry finds the last entry of a name. It lists the entries only if the map merges others in.
func (v Value) entry(name string) Value {
	if !v.IsMap() {
		return Value{}
	}
	merges := false
	for i := len(v.node.Content) - 2; i >= 0; i -= 2 {
		key := yamltree.Resolve(v.node.Content[i])
		if yamltree.SameKey(key.Value, name) {
			return Value{key.Value, v.document, key, yamltree.Resolve(v.node.Content[i+1])}
		}
		merges = merges || key.Tag == mergeTag
	}
	if merges {
		for _, e := range v.Entries() {
			if yamltree.SameKey(e.Name, name) {
				return e
			}
		}
	}
	return Value{}
}

func (v Value) item(index int) Value {
	if !v.IsList() || index < 0 || index >= len(v.node.Content) {
		return Value{}
	}
	written := v.node.Content[index]
	return Value{document: v.document, key: written, node: yamltree.Resolve(written)}
}

// Items lists the items of a list, and nothing for any other value.
func (v Value) Items() []Value {
	if !v.IsList() {
		return nil
	}
	items := make([]Value, len(v.node.Content))
	for i := range items {
		items[i] = v.item(i)
	}
	return items
}

const mergeTag = "!!merge"

// Entries lists a map's entries as written, then those that it merges in with << and does not have itself.
// It is nil for any other value.
func (v Value) Entries() []Value {
	return v.CheckedEntries(func(report.Position, string) {})
}

// CheckedEntries is Entries, and calls refuse for each entry that it has to leave out.
func (v Value) CheckedEntries(refuse func(at report.Position, message string)) []Value {
	if !v.IsMap() {
		return nil
	}
	entries := make([]Value, 0, len(v.node.Content)/2)
	var taken map[string]bool // the names in earlier maps, which hide those in later ones
	maps := []*yaml.Node{v.node}
	for i := 0; i < len(maps); i++ {
		earlier := len(entries)
		pairs := maps[i].Content
		for j := 0; j+1 < len(pairs); j += 2 {
			key := yamltree.Resolve(pairs[j])
			entry := Value{key.Value, v.document, key, yamltree.Resolve(pairs[j+1])}
			switch {
			case key.Kind != yaml.ScalarNode || len(key.Value) > limit.Name:
				refuse(entry.KeyAt(), fmt.Sprintf("a key must be a name of at most %d characters", limit.Name))
			case key.Tag == mergeTag:
				maps = append(maps, entry.merged(refuse)...)
			case !taken[key.Value]:
				entries = append(entries, entry)
			}
		}
		if len(maps) == 1 {
			break
		}
		if taken == nil {
			taken = map[string]bool{}
		}
		for _, entry := range entries[earlier:] {
			taken[entry.Name] = true
		}
	}
	return entries
}

// merged lists the maps that the value of a << key names.
func (v Value) merged(refuse func(at report.Position, message string)) []*yaml.Node {
	sources := []Value{v}
	if v.IsList() {
		sources = v.Items()
	}
	var maps []*yaml.Node
	for _, source := range sources {
		if source.IsMap() {
			maps = append(maps, source.node)
		} else {
			refuse(source.At(), "<< takes a map")
		}
	}
	return maps
}

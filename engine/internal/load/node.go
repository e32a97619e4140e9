package load

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// entry is a value and the key that names it in messages. The zero entry is one that is left out.
type entry struct {
	name       string
	key, value *yaml.Node
}

// given is false for a key that is left out or has nothing after it.
func (e entry) given() bool {
	return e.value != nil && (e.value.Kind != yaml.ScalarNode || e.value.ShortTag() != "!!null")
}

func (l *loader) at(n *yaml.Node) report.Position { return l.locate(l.index.Offset(n.Line, n.Column)) }

// Past so many refusals, wording more only delays the answer.
const maxRefusals = 200

func (l *loader) refuse(n *yaml.Node, format string, args ...any) {
	if l.refusals++; l.refusals <= maxRefusals {
		l.problems.Refuse(l.at(n), format, args...)
	}
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// entries lists a map's entries as written, then those that it merges in with << and does not have itself.
func (l *loader) entries(e entry) []entry {
	if !e.given() {
		return nil
	}
	if e.value.Kind != yaml.MappingNode {
		l.refuse(e.value, "%s must be a map of \"key: value\" entries, with a space after each colon", e.name)
		return nil
	}
	all := make([]entry, 0, len(e.value.Content)/2)
	var owner map[string]*yaml.Node
	for maps := []*yaml.Node{e.value}; len(maps) > 0; maps = maps[1:] {
		for pair := range slices.Chunk(maps[0].Content, 2) {
			key, value := resolve(pair[0]), resolve(pair[1])
			switch {
			case key.Kind != yaml.ScalarNode || len(key.Value) > limit.Name:
				l.refuse(key, "a key must be a name of at most %d characters", limit.Name)
			case key.Tag == "!!merge":
				maps = append(maps, l.merged(value)...)
			case owner[key.Value] == nil || owner[key.Value] == maps[0]:
				all = append(all, entry{key.Value, key, value})
			}
		}
		if len(maps) > 1 && owner == nil {
			owner = map[string]*yaml.Node{}
		}
		for i := len(all) - 1; owner != nil && i >= 0 && owner[all[i].name] == nil; i-- {
			owner[all[i].name] = maps[0]
		}
	}
	return all
}

func (l *loader) merged(value *yaml.Node) (maps []*yaml.Node) {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	for _, source := range sources {
		if source = resolve(source); source.Kind == yaml.MappingNode {
			maps = append(maps, source)
		} else {
			l.refuse(source, "<< takes a map")
		}
	}
	return maps
}

// fields reads a map with fixed keys, in any letter case. It is nil if the map is not one.
func (l *loader) fields(e entry, known ...string) map[string]entry {
	all := l.entries(e)
	if all == nil && e.given() {
		return nil
	}
	fields := make(map[string]entry, min(len(all), len(known)))
	for _, f := range all {
		name, ok := l.known(f, e.name, known)
		if first, again := fields[name]; again {
			l.refuse(f.key, "%s is given twice; the first is on line %d", name, l.at(first.key).Line)
		} else if ok {
			fields[name] = entry{name, f.key, f.value}
		}
	}
	return fields
}

// known finds an entry's key among the known ones, or refuses it with the nearest.
func (l *loader) known(e entry, within string, known []string) (string, bool) {
	if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, e.name) }); i >= 0 {
		return known[i], true
	}
	if l.refusals > maxRefusals {
		return "", false
	}
	if key, value, glued := strings.Cut(e.name, ":"); glued && !e.given() {
		l.refuse(e.key, "%s needs a space after its colon: %s: %s", phrase.Quote(e.name), key, value)
	} else if likely, ok := phrase.Likely(e.name, known); ok {
		l.refuse(e.key, "unknown key %s in %s; did you mean %s?", phrase.Quote(e.name), within, likely)
	} else {
		closest, _ := phrase.Nearest(e.name, known)
		l.refuse(e.key, "unknown key %s in %s; the nearest is %s, among %s", phrase.Quote(e.name), within, closest, strings.Join(known, ", "))
	}
	return "", false
}

// items reads a list, whose entries are called name. A lone entry stands for a list of one.
func (l *loader) items(e entry, name string) []entry {
	if !e.given() {
		return nil
	}
	if e.value.Kind != yaml.SequenceNode {
		return []entry{{name, e.key, e.value}}
	}
	items := make([]entry, 0, len(e.value.Content))
	for _, n := range e.value.Content {
		if item := (entry{name, n, resolve(n)}); item.given() {
			items = append(items, item)
		}
	}
	return items
}

func (l *loader) str(e entry) string {
	if !e.given() {
		return ""
	}
	if e.value.Kind != yaml.ScalarNode {
		l.refuse(e.value, "%s must be a single value; put it in quotes if it holds brackets", e.name)
		return ""
	}
	return e.value.Value
}

func (l *loader) name(e entry) string {
	name := strings.TrimSpace(l.str(e))
	if len(name) > limit.Name || strings.ContainsFunc(name, func(c rune) bool { return c < ' ' || c >= 0x7f && c < 0xa0 }) {
		l.refuse(e.value, "%s must be one line of at most %d characters", e.name, limit.Name)
		return ""
	}
	return name
}

func (l *loader) boolean(e entry, otherwise bool) bool {
	switch text := l.str(e); strings.ToLower(text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	case "":
	default:
		l.refuse(e.value, "%s must be true or false, not %s", e.name, phrase.Quote(text))
	}
	return otherwise
}

// signed reads a number with one of the readers of package units.
func (l *loader) signed(e entry, read func(string) (int64, error), otherwise int64) int64 {
	if !e.given() {
		return otherwise
	}
	n, err := read(l.str(e))
	if err != nil && e.value.Kind == yaml.ScalarNode {
		l.refuse(e.value, "%s: %v", e.name, err)
	}
	return n
}

func (l *loader) number(e entry, read func(string) (int64, error), otherwise int64) int64 {
	n := l.signed(e, read, otherwise)
	if n < 0 && e.given() {
		l.refuse(e.value, "%s cannot be negative", e.name)
		return 0
	}
	return n
}

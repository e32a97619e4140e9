// Package reference presents the table of settings: as the editor's hints, a JSON Schema and the manual's page.
package reference

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Hints is what the editor completes and explains. web/editor/types.d.ts is its other half.
type Hints struct {
	Schema     *Schema `json:"schema"`
	Properties []Hint  `json:"properties"`
	Elements   []Hint  `json:"elements"`
}

// Hint describes one property, or one element in one place.
type Hint struct {
	Name    string   `json:"name"`
	Help    string   `json:"help"`
	Default string   `json:"default,omitempty"`
	Values  []string `json:"values,omitempty"`
	// Pattern matches the keys that set a property.
	Pattern string `json:"pattern,omitempty"`
	// Sources are the source keys that a property applies to.
	Sources []string `json:"sources,omitempty"`
	// Parent is the element that holds an element.
	Parent     string   `json:"parent,omitempty"`
	Attributes []string `json:"attributes,omitempty"`
}

var parents = map[setting.Place]string{setting.InAllocations: "allocations", setting.InQueue: "queue", setting.InUser: "user"}

// structure holds the allocation file's elements that contain settings and are none themselves.
var structure = []Hint{
	{Name: "queue", Parent: "allocations", Attributes: []string{"name", "type"}, Help: "A queue under root, or root itself."},
	{Name: "queue", Parent: "queue", Attributes: []string{"name", "type"}, Help: "A child queue."},
	{Name: "user", Parent: "allocations", Attributes: []string{"name"}, Help: "The limits of one user."},
	{Name: "rule", Parent: "queuePlacementPolicy", Attributes: []string{"name", "create", "queue"},
		Help: "One way to choose an app's queue. The first rule that gives a queue wins."},
}

// EditorHints returns the editor's data.
func EditorHints() Hints {
	hints := Hints{Schema: scenarioSchema(), Elements: slices.Clone(structure)}
	for _, p := range sorted() {
		hint := Hint{Name: p.Key, Help: help(p), Default: defaultOf(p), Values: values(p), Parent: parents[p.Place]}
		switch {
		case p.Place == setting.InConf:
			hint.Pattern = pattern(p.Key)
			hint.Sources = sourcesOf(p.Scope)
			hints.Properties = append(hints.Properties, hint)
		case !isStructure(hint):
			hints.Elements = append(hints.Elements, hint)
		}
	}
	return hints
}

func isStructure(hint Hint) bool {
	return slices.ContainsFunc(structure, func(h Hint) bool { return h.Name == hint.Name && h.Parent == hint.Parent })
}

func sorted() []*setting.Property {
	return slices.SortedStableFunc(slices.Values(setting.All()), func(a, b *setting.Property) int {
		return cmp.Compare(a.Key, b.Key)
	})
}

func sourcesOf(scope setting.Scope) []string {
	return slices.DeleteFunc(slices.Clone(setting.Sources), func(source string) bool {
		return scope&setting.ScopeOf(source) == 0
	})
}

func help(p *setting.Property) string {
	text := p.Help
	if p.Proposal {
		text += " A proposal: no Hadoop release has it."
	}
	if p.Unmodelled {
		text += " Not simulated."
	}
	return strings.TrimSpace(text)
}

func defaultOf(p *setting.Property) string {
	text := cmp.Or(p.DefaultNote, p.Default)
	if p.TestDefault != "" {
		text += " (tests: " + p.TestDefault + ")"
	}
	return strings.TrimSpace(text)
}

func values(p *setting.Property) []string {
	if p.Kind == setting.Bool {
		return []string{"true", "false"}
	}
	return p.Choices
}

var placeholder = regexp.MustCompile(`<\w+>`)

// pattern is a regular expression that means the same in Go, JavaScript and JSON Schema.
func pattern(key string) string {
	quoted := strings.ReplaceAll(regexp.QuoteMeta(key), "<queue>", `root(\..+)?`)
	return "^" + placeholder.ReplaceAllLiteralString(quoted, ".+") + "$"
}

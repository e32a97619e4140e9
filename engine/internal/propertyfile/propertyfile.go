// Package propertyfile reads the properties of a file such as capacity-scheduler.xml as Hadoop's Configuration class
// does. The loader, the document and the edits all find a property through it.
package propertyfile

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Property is one <property> of the file. Hadoop takes one with an empty value as not set.
type Property struct {
	Key, Value string
	// KeyOffset and ValueOffset are where the two start in the file's text.
	KeyOffset, ValueOffset int
	// ValueElement is nil if the value is an attribute or is left out.
	ValueElement *xmltree.Element
	// Final keeps a file that is read later from overriding the value.
	Final bool
}

// Read lists the properties below root, which was parsed from text, and records what Hadoop would ignore or refuse.
func Read(text string, root *xmltree.Element, locate func(offset int) report.Position, problems *problem.List) []Property {
	r := reader{text: text, locate: locate, problems: problems, finalOn: map[string]int{}}
	r.visit(root, true)
	return r.found
}

// ByKey gives the property that counts for each key: the last one that has a value, or else the last one.
// It passes over faults, which the loader reports.
func ByKey(text string, root *xmltree.Element) map[string]Property {
	nowhere := func(int) report.Position { return report.Position{} }
	byKey := map[string]Property{}
	for _, p := range Read(text, root, nowhere, &problem.List{}) {
		if p.Value != "" || byKey[p.Key].Value == "" {
			byKey[p.Key] = p
		}
	}
	return byKey
}

type reader struct {
	text     string
	locate   func(offset int) report.Position
	problems *problem.List
	finalOn  map[string]int // the line that made each key final
	found    []Property
	valued   int // how many of found have a value
}

func (r *reader) ignored(e *xmltree.Element, format string, args ...any) {
	r.problems.Warn(report.Ignored, r.locate(e.Start), format, args...)
}

// visit takes every property below e: Hadoop does not mind what encloses one.
func (r *reader) visit(e *xmltree.Element, isRoot bool) {
	switch e.Name {
	case "property":
		r.property(e)
	case "include":
		href, _ := e.Attr("href")
		r.problems.Warn(report.Unmodelled, r.locate(e.Start),
			"the included file %s is not read; paste its properties here", phrase.Quote(href))
	default:
		before := r.valued
		for _, child := range e.Children {
			r.visit(child, false)
		}
		mayBeEmpty := isRoot || e.Name == "configuration" || e.Name == "description"
		if r.valued == before && !mayBeEmpty {
			r.ignored(e, "Hadoop ignores <%s> here; a setting is a <property> with a <name> and a <value>, in lower case", e.Name)
		}
	}
}

func (r *reader) property(e *xmltree.Element) {
	key, keyOffset := r.part(e, "name")
	value, valueOffset := r.part(e, "value")
	final, _ := r.part(e, "final")
	r.checkChildren(e)
	key = strings.TrimSpace(key)
	switch finalLine, isFinal := r.finalOn[key]; {
	case key == "":
		r.ignored(e, "Hadoop ignores a property that has no <name>")
	case len(key) > limit.Name:
		r.problems.Refuse(r.locate(keyOffset), "the name is longer than the limit of %d characters", limit.Name)
	case isFinal:
		r.ignored(e, "Hadoop ignores this %s, because line %d made it final", key, finalLine)
	default:
		r.found = append(r.found, Property{key, value, keyOffset, valueOffset, e.Child("value"), final == "true"})
		if value != "" {
			r.valued++
		}
		if final == "true" {
			r.finalOn[key] = r.locate(keyOffset).Line
		}
	}
}

func (r *reader) checkChildren(property *xmltree.Element) {
	for _, child := range property.Children {
		switch child.Name {
		case "name", "value", "final", "source", "tag", "description":
		case "property":
			r.problems.Refuse(r.locate(child.Start), "this <property> stands inside another; a </property> is out of place")
		default:
			hint := phrase.Hint(child.Name, []string{"name", "value", "description", "final"})
			r.ignored(child, "Hadoop ignores <%s> in a property%s", child.Name, hint)
		}
	}
}

// part reads a property's last element of a name, or else its attribute.
func (r *reader) part(property *xmltree.Element, name string) (text string, offset int) {
	text, _ = property.Attr(name)
	offset = property.Start
	seen := false
	for _, e := range property.Children {
		if e.Name != name {
			continue
		}
		if seen {
			r.ignored(e, "this property has a second <%s>, so Hadoop ignores the first", name)
		}
		seen = true
		if len(e.Children) > 0 {
			inner := e.Children[0]
			r.ignored(inner,
				"<%s> is a placeholder that was never filled in; Hadoop reads it as empty, so the default applies", inner.Name)
		}
		if e.Text != "" {
			text = e.Text
			offset = e.InnerEnd - len(strings.TrimLeft(r.text[e.InnerStart:e.InnerEnd], " \t\r\n"))
		}
	}
	return text, offset
}

package load

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/scenario/xmltree"
	"github.com/yarnlab/yarnlab/engine/setting"
)

func (l *loader) conf(e entry) []scenario.Property {
	var properties []scenario.Property
	for _, written := range l.entries(e) {
		if written.value.Kind == yaml.MappingNode {
			l.refuse(written.key, "conf is flat: write each property's whole name on one line, such as yarn.scheduler.fair.preemption: true")
		} else if written.given() {
			key := strings.TrimSpace(written.name)
			properties = append(properties, scenario.Property{Key: key, Value: l.confValue(key, written), KeyAt: l.at(written.key), ValueAt: l.at(written.value)})
		} else if key, value, glued := strings.Cut(written.name, "="); glued {
			l.refuse(written.key, "write this as %s: %s", key, value)
		}
	}
	return l.keys.check(properties)
}

// confValue gives a value as Hadoop would have it: a list joined, and a size or a time as a plain number.
func (l *loader) confValue(key string, e entry) string {
	p, _ := setting.Find(key)
	if e.value.Kind == yaml.SequenceNode {
		var items []string
		for _, item := range l.items(e, "an entry of "+key) {
			items = append(items, l.str(item))
		}
		// YAML takes Hadoop's [memory=1024,vcores=2] for a list.
		if text := strings.Join(items, ","); len(items) == 0 || !strings.Contains(items[0], "=") {
			return text
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	text := l.str(e)
	if _, err := strconv.ParseInt(strings.TrimSpace(text), 0, 64); p == nil || err == nil || text == "" {
		return text
	}
	switch p.Kind {
	case setting.Megabytes:
		return strconv.FormatInt(l.signed(e, phrase.ParseMegabytes, 0), 10)
	case setting.Millis:
		return strconv.FormatInt(l.signed(e, phrase.ParseMillis, 0), 10)
	case setting.Bool:
		if word := strings.ToLower(text); slices.Contains([]string{"yes", "no", "on", "off"}, word) && e.value.Style == 0 {
			return strconv.FormatBool(l.boolean(e, false))
		}
	default:
	}
	return text
}

// XML parses a file, or refuses it and returns nil.
func XML(file scenario.Text, problems *problem.List) *xmltree.Element {
	root, err := xmltree.Parse(file.Value)
	if fault, ok := errors.AsType[*xmltree.Error](err); ok {
		problems.Refuse(file.Locate(fault.Offset), "%s", fault.Message)
	}
	return root
}

// Properties reads one of Hadoop's configuration files as its Configuration class does.
func Properties(file scenario.Text, problems *problem.List) []scenario.Property {
	root := XML(file, problems)
	if root == nil {
		return nil
	}
	if root.Name == "allocations" {
		problems.Refuse(file.Locate(root.Start), "this is the Fair Scheduler's file; it belongs under allocations")
		return nil
	}
	r := propertyReader{file: file, problems: problems, final: map[string]int{}}
	r.visit(root, true)
	return r.found
}

type propertyReader struct {
	file     scenario.Text
	problems *problem.List
	final    map[string]int // the line that made each key final
	found    []scenario.Property
}

func (r *propertyReader) ignored(e *xmltree.Element, format string, args ...any) {
	r.problems.Warn(report.Ignored, r.file.Locate(e.Start), format, args...)
}

// visit takes every property below e: Hadoop does not mind what encloses one.
func (r *propertyReader) visit(e *xmltree.Element, root bool) {
	switch e.Name {
	case "property":
		r.property(e)
	case "include":
		href, _ := e.Attr("href")
		r.problems.Warn(report.Unmodelled, r.file.Locate(e.Start), "the included file %s is not read; paste its properties here", phrase.Quote(href))
	default:
		before := len(r.found)
		for _, child := range e.Children {
			r.visit(child, false)
		}
		if !root && len(r.found) == before && e.Name != "configuration" && e.Name != "description" {
			r.ignored(e, "Hadoop ignores <%s> here; a setting is a <property> with a <name> and a <value>, in lower case", e.Name)
		}
	}
}

func (r *propertyReader) property(e *xmltree.Element) {
	key, keyAt := r.part(e, "name")
	value, valueAt := r.part(e, "value")
	final, _ := r.part(e, "final")
	for _, child := range e.Children {
		switch child.Name {
		case "name", "value", "final", "source", "tag", "description":
		case "property":
			r.problems.Refuse(r.file.Locate(child.Start), "this <property> stands inside another; a </property> is out of place")
		default:
			r.ignored(child, "Hadoop ignores <%s> in a property%s", child.Name, phrase.Hint(child.Name, []string{"name", "value", "description", "final"}))
		}
	}
	key = strings.TrimSpace(key)
	switch line, fixed := r.final[key]; {
	case key == "":
		r.ignored(e, "Hadoop ignores a property that has no <name>")
	case len(key) > limit.Name:
		r.problems.Refuse(keyAt, "the name is longer than the limit of %d characters", limit.Name)
	case fixed:
		r.ignored(e, "Hadoop ignores this %s, because line %d made it final", key, line)
	default:
		if value != "" {
			r.found = append(r.found, scenario.Property{Key: key, Value: value, KeyAt: keyAt, ValueAt: valueAt})
		}
		if final == "true" {
			r.final[key] = keyAt.Line
		}
	}
}

// part reads a property's last element of a name, or else its attribute.
func (r *propertyReader) part(property *xmltree.Element, name string) (string, report.Position) {
	text, _ := property.Attr(name)
	at, seen := property.Start, false
	for _, e := range property.Children {
		if e.Name != name {
			continue
		}
		if seen {
			r.ignored(e, "this property has a second <%s>, so Hadoop ignores the first", name)
		}
		if seen = true; len(e.Children) > 0 {
			r.ignored(e.Children[0], "<%s> is a placeholder that was never filled in; Hadoop reads it as empty, so the default applies", e.Children[0].Name)
		}
		if inner := r.file.Value[e.InnerStart:e.InnerEnd]; e.Text != "" {
			text, at = e.Text, e.InnerEnd-len(strings.TrimLeftFunc(inner, isBlank))
		}
	}
	return text, r.file.Locate(at)
}

// ExpandVariables replaces ${name} with that property's value, as Hadoop does on reading one.
func ExpandVariables(properties []scenario.Property, problems *problem.List) []scenario.Property {
	const maxSubstitutions = 20 // Hadoop's
	values := make(map[string]string, len(properties))
	for _, p := range properties {
		values[p.Key] = p.Value
	}
	budget := limit.AliasBytes
	for i := range properties {
		p := &properties[i]
		for round := 0; ; round++ {
			before, rest, _ := strings.Cut(p.Value, "${")
			name, after, closed := strings.Cut(rest, "}")
			value, known := values[name]
			if !closed || !known || name == p.Key {
				break
			}
			if budget -= len(p.Value) + len(value); round == maxSubstitutions || budget < 0 {
				problems.Refuse(p.ValueAt, "the ${...} in %s do not end within the limits of %d substitutions and %d MiB", p.Key, maxSubstitutions, limit.AliasBytes>>20)
				return nil
			}
			p.Value = before + value + after
		}
	}
	return properties
}

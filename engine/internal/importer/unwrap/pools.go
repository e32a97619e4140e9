package unwrap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/report"
)

// Cloudera Manager keeps the allocation file as JSON, in yarn_fs_scheduled_allocations. Its members have the names of
// the file's elements, but for a few.

// poolMark is a member that every pool has.
const poolMark = "schedulablePropertiesList"

func isPools(e *xmltree.Element) bool {
	root := member(e, "queues")
	return root != nil && member(root, poolMark) != nil
}

// poolWriter writes the allocation file, one element to a line.
type poolWriter struct {
	search  *search
	json    Excerpt
	out     strings.Builder
	starts  []int // of the lines
	sources []int // of the lines, in the JSON
}

func (s *search) allocationsOf(json Excerpt, pools *xmltree.Element) Excerpt {
	w := &poolWriter{search: s, json: json}
	w.line(pools, 0, "<allocations>")
	w.members(pools, 1)
	w.placement(pools, "queuePlacementRules", "<queuePlacementPolicy>", "</queuePlacementPolicy>", 1)
	w.line(pools, 0, "</allocations>")
	return Excerpt{w.out.String(), func(offset int) int {
		after, _ := slices.BinarySearch(w.starts, offset+1)
		return json.Source(w.sources[max(after-1, 0)])
	}}
}

func (w *poolWriter) line(from *xmltree.Element, depth int, format string, args ...any) {
	w.starts = append(w.starts, w.out.Len())
	w.sources = append(w.sources, from.Start)
	fmt.Fprintf(&w.out, strings.Repeat("  ", depth)+format+"\n", args...)
}

func (w *poolWriter) members(e *xmltree.Element, depth int) {
	for _, c := range e.Children {
		isAttribute := c.Name == "name" || c.Name == "type" || c.Name == "scheduleName"
		isOpenToAll := strings.HasPrefix(c.Name, "acl") && c.Text == "*"
		isNull := c.Text == "" && len(c.Children) == 0
		switch {
		case isAttribute, isOpenToAll, isNull, c.Name == "queuePlacementRules", strings.HasPrefix(c.Name, "impala"):
		case c.Name == "queues", c.Name == "users":
			name := strings.TrimSuffix(c.Name, "s")
			w.line(c, depth, "<%s%s>", name, attributes(c, "name", "type"))
			w.members(c, depth+1)
			w.line(c, depth, "</%s>", name)
		case c.Name == poolMark:
			w.schedule(c, depth)
		case len(c.Children) > 0:
			w.element(c, depth, resourcesOf(c))
		default:
			w.element(c, depth, c.Text)
		}
	}
}

func (w *poolWriter) element(e *xmltree.Element, depth int, value string) {
	isName := e.Name != "" && len(letters(e.Name)) == len(e.Name)
	if isName && value != "" {
		w.line(e, depth, "<%s>%s</%[1]s>", e.Name, xmltree.Escape(value))
	}
}

// schedule writes the figures of the default configuration set. The others hold at set times of the day or the week.
func (w *poolWriter) schedule(e *xmltree.Element, depth int) {
	name := member(e, "scheduleName")
	if name == nil || name.Text == "default" || name.Text == "" {
		w.members(e, depth)
		return
	}
	w.search.remark(report.Unmodelled, w.json.Source(name.Start),
		"Cloudera Manager's configuration set %q is left out; the pools have their default figures", name.Text)
}

func (w *poolWriter) placement(e *xmltree.Element, list, opening, closing string, depth int) (hasRules bool) {
	isRule := func(c *xmltree.Element) bool { return c.Name == list && len(c.Children) > 0 }
	if !slices.ContainsFunc(e.Children, isRule) {
		return false
	}
	w.line(e, depth, "%s", opening)
	for _, c := range e.Children {
		if !isRule(c) {
			continue
		}
		rule := "<rule" + attributes(c, "name", "create", "queue")
		if !w.placement(c, "rules", rule+">", "</rule>", depth+1) {
			w.line(c, depth+1, "%s/>", rule)
		}
	}
	w.line(e, depth, "%s", closing)
	return true
}

func attributes(e *xmltree.Element, names ...string) string {
	var out strings.Builder
	for _, name := range names {
		if c := member(e, name); c != nil && c.Text != "" {
			fmt.Fprintf(&out, ` %s="%s"`, name, xmltree.Escape(c.Text))
		}
	}
	return out.String()
}

// resourcesOf writes {"memory": 1024, "vcores": 2}, or the same in percent, as the allocation file takes it.
// Every release reads units, which need both figures. Only later ones read resources by name.
func resourcesOf(e *xmltree.Element) string {
	var withUnits, byName []string
	for _, form := range []struct{ member, withUnit, byName string }{
		{"memory", "%s mb", "memory-mb=%s"}, {"vcores", "%s vcores", "vcores=%s"},
		{"memoryPercent", "%s%% memory", "memory-mb=%s%%"}, {"cpuPercent", "%s%% cpu", "vcores=%s%%"},
	} {
		if c := member(e, form.member); c != nil && c.Text != "" {
			figure := strings.TrimSuffix(c.Text, ".0")
			withUnits = append(withUnits, fmt.Sprintf(form.withUnit, figure))
			byName = append(byName, fmt.Sprintf(form.byName, figure))
		}
	}
	if len(withUnits) == 2 {
		return strings.Join(withUnits, ", ")
	}
	return strings.Join(byName, ", ")
}

package redact

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

var (
	placeholder = regexp.MustCompile(`<\w+>`)
	jsonRule    = regexp.MustCompile(`\{[^{}]*\}`)
	jsonMember  = regexp.MustCompile(`"(\w+)"\s*:\s*"([^"]*)"`)
	groupRule   = regexp.MustCompile(`(?i)"type"\s*:\s*"group"`)
	appRule     = regexp.MustCompile(`(?i)"type"\s*:\s*"application"`)
)

// property anonymises one of Hadoop's properties. It reports false for one that a run does not read.
func (n *names) property(key, value string) (newKey, newValue string, isRead bool) {
	known, args := setting.Find(key)
	if known == nil || known.Unmodelled {
		return key, value, key == load.SchedulerClass
	}
	parent := ""
	for i, kind := range placeholder.FindAllString(known.Key, len(args)) {
		switch kind {
		case "<queue>":
			parent = scenario.ShortName(args[i])
			args[i] = n.queue(args[i])
		case "<user>":
			args[i] = n.user(args[i])
		}
	}
	switch known {
	case setting.Queues:
		value = mapList(value, func(name string) string { return n.queueIn(parent, name) })
	case setting.QueueMappings:
		value = mapList(value, n.mapping)
	case setting.AppNameMappings:
		value = mapList(value, n.appMapping)
	case setting.MappingJSON:
		value = jsonRule.ReplaceAllStringFunc(value, n.jsonMapping)
	}
	return known.Name(args...), value, true
}

func mapList(list string, replace func(string) string) string {
	items := setting.Split(list)
	for i, item := range items {
		items[i] = replace(item)
	}
	return strings.Join(items, ",")
}

// mapping rewrites u:USER:QUEUE or g:GROUP:QUEUE.
func (n *names) mapping(rule string) string {
	kind, rest, _ := strings.Cut(rule, ":")
	who, queue, _ := strings.Cut(rest, ":")
	kind = strings.TrimSpace(kind)
	replace := n.user
	if kind == "g" {
		replace = n.group
	}
	return kind + ":" + replace(strings.TrimSpace(who)) + ":" + n.queue(strings.TrimSpace(queue))
}

// appMapping rewrites APP:QUEUE.
func (n *names) appMapping(rule string) string {
	app, queue, _ := strings.Cut(rule, ":")
	return n.app(strings.TrimSpace(app)) + ":" + n.queue(strings.TrimSpace(queue))
}

func (n *names) jsonMapping(rule string) string {
	matches := n.user
	if groupRule.MatchString(rule) {
		matches = n.group
	} else if appRule.MatchString(rule) {
		matches = n.app
	}
	return jsonMember.ReplaceAllStringFunc(rule, func(member string) string {
		parts := jsonMember.FindStringSubmatch(member)
		name, value := parts[1], parts[2]
		switch name {
		case "matches":
			value = matches(value)
		case "parentQueue", "customPlacement", "value":
			value = n.queue(value)
		}
		return `"` + name + `": "` + value + `"`
	})
}

// propertyFile writes a configuration anew, with only the properties that a run reads.
func (n *names) propertyFile(properties []scenario.Property) string {
	var out strings.Builder
	out.WriteString("<configuration>\n")
	for _, p := range properties {
		if key, value, isRead := n.property(p.Key, p.Value); isRead {
			fmt.Fprintf(&out, "  <property><name>%s</name><value>%s</value></property>\n", xmltree.Escape(key), xmltree.Escape(value))
		}
	}
	out.WriteString("</configuration>\n")
	return out.String()
}

// allocations writes an element of the allocation file anew, without comments and what a run does not read.
func (n *names) allocations(out *strings.Builder, e *xmltree.Element, parent, indent string) {
	name, _ := e.Attr("name")
	name = strings.TrimSpace(name)
	out.WriteString(indent + "<" + e.Name)
	for _, attribute := range e.Attrs {
		value := attribute.Value
		switch key := attribute.Name.Local; {
		case key == "name" && e.Name == "user":
			value = n.user(name)
		case key == "name" && (e.Name == "queue" || e.Name == "pool"):
			value = n.queueIn(parent, name)
		case key == "queue":
			value = n.queue(value)
		case key != "name" && key != "type" && key != "create":
			continue
		}
		fmt.Fprintf(out, ` %s="%s"`, attribute.Name.Local, xmltree.Escape(value))
	}
	children := slices.DeleteFunc(slices.Clone(e.Children), func(child *xmltree.Element) bool { return !isReadElement(child.Name) })
	text := strings.TrimSpace(e.Text)
	switch {
	case len(children) > 0:
		out.WriteString(">\n")
		for _, child := range children {
			n.allocations(out, child, name, indent+"  ")
		}
		out.WriteString(indent + "</" + e.Name + ">\n")
	case text != "" && isSetting(e.Name):
		out.WriteString(">" + xmltree.Escape(text) + "</" + e.Name + ">\n")
	default:
		out.WriteString("/>\n")
	}
}

func isReadElement(name string) bool {
	return isSetting(name) || slices.Contains([]string{"queue", "pool", "user", "rule", "reservation"}, strings.ToLower(name))
}

func isSetting(name string) bool {
	return slices.ContainsFunc([]setting.Place{setting.InAllocations, setting.InQueue, setting.InUser}, func(place setting.Place) bool {
		known := setting.Element(place, name)
		return known != nil && !known.Unmodelled
	})
}

package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// An edit of several elements goes from the file's end to its start, which keeps the offsets of those still to come.

// PropertyChange gives a property's new key and value. An empty key removes the property.
type PropertyChange func(key, value string) (newKey, newValue string)

// WithProperties puts every property of a configuration file through change, those that others override too.
func (m Markup) WithProperties(change PropertyChange) string {
	for _, property := range slices.Backward(m.named("property")) {
		key, value := part(property, "name"), part(property, "value")
		newKey, newValue := change(key, value)
		if newKey == "" && key != "" {
			m.text = m.without(property)
			continue
		}
		changed := map[string]string{}
		if newKey != key {
			changed["name"] = newKey
		}
		if newValue != value {
			changed["value"] = newValue
		}
		m.text = m.withParts(property, changed)
	}
	return m.text
}

// WithRuleQueues puts the queue that each placement rule names through rename.
func (m Markup) WithRuleQueues(rename func(queue string) string) string {
	for _, rule := range slices.Backward(m.named("rule")) {
		if queue, names := rule.Attr("queue"); names && rename(queue) != queue {
			m.text = m.withAttribute(rule, "queue", rename(queue))
		}
	}
	return m.text
}

// named lists the elements of a name, in the order of the text. One that stands inside another is left out.
func (m Markup) named(name string) (found []*xmltree.Element) {
	m.root.Walk(func(e *xmltree.Element) {
		if e.Name != name {
			return
		}
		// Rules nest, and an edit of one touches only its opening tag.
		isInner := name != "rule" && len(found) > 0 && e.Start < found[len(found)-1].End
		if !isInner {
			found = append(found, e)
		}
	})
	return found
}

// part is a property's name or value, which may be an element or an attribute.
func part(property *xmltree.Element, name string) string {
	text, _ := property.Attr(name)
	if e := property.Child(name); e != nil {
		text = e.Text
	}
	return strings.TrimSpace(text)
}

func (m Markup) withParts(property *xmltree.Element, parts map[string]string) string {
	for _, e := range slices.Backward(property.Children) {
		if text, changes := parts[e.Name]; changes {
			m.text = m.withText(e, text)
			delete(parts, e.Name)
		}
	}
	for _, name := range []string{"name", "value"} {
		if text, changes := parts[name]; changes {
			m.text = m.withAttribute(property, name, text)
		}
	}
	return m.text
}

var attribute = regexp.MustCompile(`^[^\s>]*\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)

// withAttribute changes an attribute that the element has, and keeps its kind of quotes.
func (m Markup) withAttribute(e *xmltree.Element, name, value string) string {
	for from := e.Start; ; {
		at := attribute.FindStringSubmatchIndex(m.text[from:])
		if at == nil {
			return m.text
		}
		if m.text[from+at[2]:from+at[3]] == name {
			escaped := strings.ReplaceAll(escapeXML(value), "'", "&apos;")
			return m.text[:from+at[4]+1] + escaped + m.text[from+at[5]-1:]
		}
		from += at[1]
	}
}

// without removes an element with the line that it stood on. Comments around it stay.
func (m Markup) without(e *xmltree.Element) string { return m.withoutSpan(e.Start, e.End) }

func (m Markup) withoutSpan(start, end int) string {
	space := m.spaceBefore(start)
	after := strings.TrimLeft(m.text[end:], " \t")
	if strings.Contains(space, "\n") && strings.HasPrefix(after, "<!--") {
		return m.text[:start] + after
	}
	return m.text[:start-len(space)] + m.text[end:]
}

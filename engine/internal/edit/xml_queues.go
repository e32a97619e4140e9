package edit

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

// Declarations lists the elements that declare a queue, which Hadoop merges. The empty path is the file's top level.
func (m Markup) Declarations(path string) []*xmltree.Element {
	found := []*xmltree.Element{m.root}
	for _, name := range m.queueNames(path) {
		var below []*xmltree.Element
		for _, holder := range found {
			for _, e := range holder.Children {
				if written, _ := e.Attr("name"); IsQueue(e) && strings.TrimSpace(written) == name {
					below = append(below, e)
				}
			}
		}
		found = below
	}
	return found
}

// IsSetting reports whether an element gives the setting of a name. schedulingMode is an older word.
func IsSetting(e *xmltree.Element, name string) bool {
	return e.Name == name || e.Name == "schedulingMode" && name == "schedulingPolicy"
}

// WithoutQueueElement removes a setting from a queue, or from the file's top level if the path is empty. A queue that
// is left with nothing between its tags is written as <queue/>, as it was before it had a setting.
func (m Markup) WithoutQueueElement(path, name string) string {
	for _, holder := range slices.Backward(m.Declarations(path)) {
		length := len(m.text)
		for _, e := range slices.Backward(holder.Children) {
			if IsSetting(e, name) {
				m.text = m.without(e)
			}
		}
		removed := length - len(m.text)
		if removed > 0 && removed == holder.InnerEnd-holder.InnerStart {
			m.text = m.text[:holder.InnerStart-len(">")] + "/>" + m.text[holder.End-removed:]
		}
	}
	return m.text
}

// WithQueue declares a new queue, after the other children of its parent.
func (m Markup) WithQueue(parent, name string) string {
	return m.withDeclaration(parent, `<queue name="`+escapeXML(name)+`"/>`)
}

// WithQueueName renames a queue where it stands.
func (m Markup) WithQueueName(path, name string) string {
	for _, e := range slices.Backward(m.Declarations(path)) {
		m.text = m.withAttribute(e, "name", name)
	}
	return m.text
}

// WithoutQueue removes a queue and all that is in it.
func (m Markup) WithoutQueue(path string) string {
	return m.withoutQueue(path, func(e *xmltree.Element) int { return e.Start })
}

// WithQueueMoved puts a queue under another parent with a new name. The comment right above it goes along.
func (m Markup) WithQueueMoved(path, parent, name string) (string, error) {
	text := m.withoutQueue(path, m.commentAbove)
	for _, e := range m.Declarations(path) {
		root, err := xmltree.Parse(text)
		if err != nil {
			return "", err
		}
		start := m.commentAbove(e)
		renamed := m.withAttribute(e, "name", name)
		declaration := renamed[start : e.End+len(renamed)-len(m.text)]
		if space := m.spaceBefore(start); strings.Contains(space, "\n") {
			declaration = strings.ReplaceAll(declaration, space, "\n")
		}
		text = NewMarkup(text, root).withDeclaration(parent, declaration)
	}
	return text, nil
}

// withoutQueue removes each declaration from where start says that it begins. A parent that held only that is closed.
func (m Markup) withoutQueue(path string, start func(*xmltree.Element) int) string {
	declarations := m.Declarations(path)
	parent := m.Queue(path[:max(strings.LastIndex(path, "."), 0)])
	if len(declarations) == 1 && parent != nil {
		e := declarations[0]
		isOnlyChild := len(parent.Children) == 1 && parent.Children[0] == e
		if isOnlyChild && strings.TrimSpace(m.text[parent.InnerStart:start(e)]+m.text[e.End:parent.InnerEnd]) == "" {
			return m.text[:parent.InnerStart-len(">")] + "/>" + m.text[parent.End:]
		}
	}
	for _, e := range slices.Backward(declarations) {
		m.text = m.withoutSpan(start(e), e.End)
	}
	return m.text
}

// commentAbove is the start of a comment that has the lines right above an element to itself, or else the element's.
func (m Markup) commentAbove(e *xmltree.Element) int {
	before := strings.TrimRight(m.text[:e.Start-len(m.spaceBefore(e.Start))], " \t")
	if !strings.HasSuffix(before, "-->") {
		return e.Start
	}
	start := strings.LastIndex(before, "<!--")
	if start < 0 || !strings.Contains(m.spaceBefore(start), "\n") {
		return e.Start
	}
	return start
}

// withDeclaration adds a queue's text, which is not indented, to a parent that is declared or is the root.
func (m Markup) withDeclaration(parent, declaration string) string {
	holder := m.Queue(parent)
	if holder == nil {
		holder = m.root
	}
	outer := m.spaceBefore(holder.Start)
	if holder == m.root {
		outer = "\n"
	}
	inner := outer + indentStep
	if !strings.Contains(outer, "\n") {
		outer, inner = "", ""
	}
	if len(holder.Children) > 0 {
		last := holder.Children[len(holder.Children)-1]
		if space := m.spaceBefore(last.Start); strings.Contains(space, "\n") {
			at := m.afterComment(last.End)
			return m.text[:at] + space + reindented(declaration, space) + m.text[at:]
		}
	}
	if holder.InnerStart == holder.End {
		return m.withInside(holder, inner+reindented(declaration, inner)+outer)
	}
	at := len(strings.TrimRight(m.text[:holder.InnerEnd], " \t\r\n"))
	return m.text[:at] + inner + reindented(declaration, inner) + outer + m.text[holder.InnerEnd:]
}

// reindented starts each further line of text with space, which begins with its line break. Blank lines stay blank.
func reindented(text, space string) string {
	if space == "" {
		return text
	}
	text = strings.ReplaceAll(text, "\n", space)
	return strings.ReplaceAll(text, space+space, "\n"+space)
}

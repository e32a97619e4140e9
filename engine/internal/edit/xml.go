package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
)

var escapeXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace

// Markup is the text of a scheduler's XML file with its parsed tree. Its edits return the file's new text, and need
// no scenario around it.
type Markup struct {
	text string
	root *xmltree.Element
}

// NewMarkup pairs a file's text with the tree that was parsed from it.
func NewMarkup(text string, root *xmltree.Element) Markup { return Markup{text, root} }

// WithProperty sets a property of a configuration file. A new one is laid out like the last one there.
func (m Markup) WithProperty(key, value string) string {
	if e := propertyfile.ByKey(m.text, m.root)[key].ValueElement; e != nil {
		return m.withText(e, value)
	}
	var beforeName, beforeValue, beforeEnd string
	if like := m.root.Child("property"); like != nil && len(like.Children) > 0 {
		beforeName = m.spaceBefore(like.Children[0].Start)
		beforeValue = m.spaceBefore(like.Children[len(like.Children)-1].Start)
		beforeEnd = m.spaceBefore(like.InnerEnd)
	}
	inside := beforeName + element("name", key) + beforeValue + element("value", value) + beforeEnd
	return m.withChild(m.root, "<property>"+inside+"</property>")
}

// WithQueueElement sets an element of a queue in an allocation file, or of the file's top level if the path is empty.
// It declares the queue if need be.
func (m Markup) WithQueueElement(path, name, value string) string {
	names := m.queueNames(path)
	if path == "root" && namedChild(m.root, "queue", "root") == nil {
		return m.withRoot(element(name, value))
	}
	return m.withElement("queue", names, name, value)
}

// WithUserElement sets an element of a user in an allocation file. It declares the user if need be.
func (m Markup) WithUserElement(user, name, value string) string {
	return m.withElement("user", []string{user}, name, value)
}

// Queue finds the element that an edit of a queue would change, or nil. The empty path is the file's top level.
func (m Markup) Queue(path string) *xmltree.Element {
	return m.find("queue", m.queueNames(path))
}

// User finds the element that an edit of a user would change, or nil.
func (m Markup) User(name string) *xmltree.Element { return m.find("user", []string{name}) }

// queueNames lists the names of the elements that lead to a queue. A file may leave the root queue out.
func (m Markup) queueNames(path string) []string {
	names := strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
	if len(names) > 1 && namedChild(m.root, "queue", "root") == nil {
		return names[1:]
	}
	return names
}

func (m Markup) find(tag string, names []string) *xmltree.Element {
	holder, missing := m.descend(tag, names)
	if len(missing) > 0 {
		return nil
	}
	return holder
}

// descend follows named elements as far as the file has them, and returns the names that are left.
func (m Markup) descend(tag string, names []string) (holder *xmltree.Element, missing []string) {
	holder = m.root
	for i, name := range names {
		next := namedChild(holder, tag, name)
		if next == nil {
			return holder, names[i:]
		}
		holder = next
	}
	return holder, nil
}

func (m Markup) withElement(tag string, names []string, name, value string) string {
	holder, missing := m.descend(tag, names)
	if e := holder.Child(name); e != nil && len(missing) == 0 {
		return m.withText(e, value)
	}
	added := element(name, value)
	for i := len(missing) - 1; i >= 0; i-- {
		added = fmt.Sprintf(`<%s name="%s">%s</%[1]s>`, tag, escapeXML(missing[i]), added)
	}
	return m.withChild(holder, added)
}

// withRoot declares the root queue. Hadoop allows no queue beside it, so the top-level ones move inside.
func (m Markup) withRoot(child string) string {
	const open = `<queue name="root">`
	first := slices.IndexFunc(m.root.Children, IsQueue)
	if first < 0 {
		return m.withChild(m.root, open+child+"</queue>")
	}
	var queues strings.Builder
	for _, e := range m.root.Children {
		if IsQueue(e) {
			queues.WriteString(indented(m.spaceBefore(e.Start) + m.text[e.Start:e.End]))
		}
	}
	// Going backward keeps the offsets of the queues that are still to be moved.
	text := m.text
	for i := len(m.root.Children) - 1; i >= first; i-- {
		e := m.root.Children[i]
		space := m.spaceBefore(e.Start)
		if i == first {
			root := open + indented(space) + child + queues.String() + space + "</queue>"
			text = text[:e.Start] + root + text[e.End:]
		} else if IsQueue(e) {
			text = text[:e.Start-len(space)] + text[e.End:]
		}
	}
	return text
}

func indented(text string) string { return strings.ReplaceAll(text, "\n", "\n"+indentStep) }

// IsQueue reports whether an element of an allocation file declares a queue. "pool" is the older word.
func IsQueue(e *xmltree.Element) bool { return e.Name == "queue" || e.Name == "pool" }

// namedChild finds the last queue or user of that name, since a later one overrides an earlier one.
func namedChild(parent *xmltree.Element, tag, name string) *xmltree.Element {
	for i := len(parent.Children) - 1; i >= 0; i-- {
		e := parent.Children[i]
		hasTag := e.Name == tag || tag == "queue" && IsQueue(e)
		if written, _ := e.Attr("name"); hasTag && strings.TrimSpace(written) == name {
			return e
		}
	}
	return nil
}

func element(name, text string) string { return "<" + name + ">" + escapeXML(text) + "</" + name + ">" }

// withText replaces an element's text, and keeps the space around it.
func (m Markup) withText(e *xmltree.Element, text string) string {
	if e.InnerStart == e.End {
		return m.withInside(e, escapeXML(text))
	}
	inner := m.text[e.InnerStart:e.InnerEnd]
	old := strings.TrimSpace(e.Text)
	// The old value is looked for from the end that no comment stands at.
	at := strings.Index(inner, old)
	if strings.HasPrefix(strings.TrimSpace(inner), "<!--") {
		at = strings.LastIndex(inner, old)
	}
	if at < 0 || strings.Contains(inner, "<![CDATA[") {
		at = 0
		old = inner
	}
	return m.text[:e.InnerStart+at] + escapeXML(text) + m.text[e.InnerStart+at+len(old):]
}

// withInside opens up an element that was written as <name/>.
func (m Markup) withInside(e *xmltree.Element, inside string) string {
	open := strings.TrimRight(m.text[:e.End], "/> \t")
	return open + ">" + inside + "</" + e.Name + ">" + m.text[e.End:]
}

// withChild adds a child, spaced like its siblings. A setting goes before the queues that it stands among.
func (m Markup) withChild(parent *xmltree.Element, child string) string {
	if parent.InnerStart == parent.End {
		return m.withInside(parent, child)
	}
	siblings := parent.Children
	isSetting := !strings.HasPrefix(child, "<queue ") && !strings.HasPrefix(child, "<user ")
	if firstQueue := slices.IndexFunc(siblings, IsQueue); isSetting && firstQueue >= 0 {
		siblings = siblings[:firstQueue]
	}
	at := parent.InnerStart
	space := m.spaceBefore(parent.InnerEnd)
	switch {
	case len(siblings) > 0:
		last := siblings[len(siblings)-1]
		at = m.afterComment(last.End)
		space = m.spaceBefore(last.Start)
	case len(parent.Children) > 0:
		at = m.afterComment(at)
		space = m.spaceBefore(parent.Children[0].Start)
	case strings.Contains(space, "\n"):
		space += indentStep
	}
	return m.text[:at] + space + child + m.text[at:]
}

// afterComment passes over a comment that follows on the same line.
func (m Markup) afterComment(offset int) int {
	line, _, _ := strings.Cut(m.text[offset:], "\n")
	if end := strings.Index(line, "-->"); end >= 0 && strings.HasPrefix(strings.TrimSpace(line), "<!--") {
		return offset + end + len("-->")
	}
	return offset
}

// spaceBefore is the white space before an offset, back to and with the nearest line break.
func (m Markup) spaceBefore(offset int) string {
	before := strings.TrimRight(m.text[:offset], " \t")
	before = strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")
	return m.text[len(before):offset]
}

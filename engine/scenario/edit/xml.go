package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/scenario/xmltree"
)

var escapeXML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace

// markup is the text of a scheduler's XML file with its parsed tree.
type markup struct {
	text string
	root *xmltree.Element
}

func parseMarkup(text string) (markup, error) {
	root, err := xmltree.Parse(text)
	return markup{text, root}, err
}

// lastChild finds the child that counts: in both schedulers' files a later one overrides an earlier one.
func lastChild(parent *xmltree.Element, matches func(*xmltree.Element) bool) *xmltree.Element {
	for _, child := range slices.Backward(parent.Children) {
		if matches(child) {
			return child
		}
	}
	return nil
}

func childNamed(parent *xmltree.Element, name string) *xmltree.Element {
	return lastChild(parent, func(e *xmltree.Element) bool { return e.Name == name })
}

// propertyValues finds the <value> of each property in a Hadoop configuration file.
func (m markup) propertyValues() map[string]*xmltree.Element {
	values := map[string]*xmltree.Element{}
	for _, e := range m.root.Children {
		if name := childNamed(e, "name"); e.Name == "property" && name != nil {
			values[strings.TrimSpace(name.Text)] = childNamed(e, "value")
		}
	}
	return values
}

func (m markup) withProperty(key, value string) string {
	if e := m.propertyValues()[key]; e != nil {
		return m.withText(e, value)
	}
	lead, inner, tail := "", "", ""
	if like := childNamed(m.root, "property"); like != nil && len(like.Children) > 0 {
		lead = m.spaceBefore(like.Children[0].Start)
		inner, tail = m.spaceBefore(like.Children[len(like.Children)-1].Start), m.spaceBefore(like.InnerEnd)
	}
	return m.withChild(m.root, "<property>"+lead+element("name", key)+inner+element("value", value)+tail+"</property>")
}

// withElement sets an element of the allocation file's top level, or of a queue or user, whom it declares if need be.
func (m markup) withElement(tag string, names []string, name, value string) string {
	holder := m.root
	if tag == "queue" {
		holder, names = m.topOfTree(names)
	}
	for ; len(names) > 0; names = names[1:] {
		next := namedChild(holder, tag, names[0])
		if next == nil {
			break
		}
		holder = next
	}
	if e := childNamed(holder, name); e != nil && len(names) == 0 {
		return m.withText(e, value)
	}
	added := element(name, value)
	for _, missing := range slices.Backward(names) {
		added = fmt.Sprintf(`<%s name="%s">%s</%[1]s>`, tag, escapeXML(missing), added)
	}
	if len(names) == 1 && tag == "queue" && names[0] == "root" {
		return m.withRoot(element(name, value))
	}
	return m.withChild(holder, added)
}

// topOfTree returns where a path of queue names starts: a file may leave the root queue out.
func (m markup) topOfTree(names []string) (*xmltree.Element, []string) {
	if len(names) > 1 && namedChild(m.root, "queue", "root") == nil {
		return m.root, names[1:]
	}
	return m.root, names
}

// withRoot declares the root queue. Hadoop allows no queue beside it, so the top-level ones move inside.
func (m markup) withRoot(child string) string {
	var queues strings.Builder
	rest := m.text
	for _, e := range m.root.Children {
		if isTagged(e, "queue") {
			queues.WriteString(strings.ReplaceAll(m.spaceBefore(e.Start)+m.text[e.Start:e.End], "\n", "\n"+indentStep))
		}
	}
	first := slices.IndexFunc(m.root.Children, func(e *xmltree.Element) bool { return isTagged(e, "queue") })
	if first < 0 {
		return m.withChild(m.root, `<queue name="root">`+child+"</queue>")
	}
	for i, e := range slices.Backward(m.root.Children) {
		space := m.spaceBefore(e.Start)
		if i == first {
			inner := strings.ReplaceAll(space, "\n", "\n"+indentStep)
			rest = rest[:e.Start] + `<queue name="root">` + inner + child + queues.String() + space + "</queue>" + rest[e.End:]
		} else if isTagged(e, "queue") {
			rest = rest[:e.Start-len(space)] + rest[e.End:]
		}
	}
	return rest
}

func isTagged(e *xmltree.Element, tag string) bool {
	return e.Name == tag || tag == "queue" && e.Name == "pool"
}

func namedChild(parent *xmltree.Element, tag, name string) *xmltree.Element {
	return lastChild(parent, func(e *xmltree.Element) bool {
		written, _ := e.Attr("name")
		return isTagged(e, tag) && strings.TrimSpace(written) == name
	})
}

func queuesBelow(parent *xmltree.Element, path string) (paths []string) {
	for _, e := range parent.Children {
		if name, _ := e.Attr("name"); isTagged(e, "queue") && len(path) < limit.Name {
			below := path + "." + strings.TrimSpace(name)
			paths = append(append(paths, below), queuesBelow(e, below)...)
		}
	}
	return paths
}

func element(name, text string) string { return "<" + name + ">" + escapeXML(text) + "</" + name + ">" }

// withText replaces an element's text, and keeps the space around it.
func (m markup) withText(e *xmltree.Element, text string) string {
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
		at, old = 0, inner
	}
	return m.text[:e.InnerStart+at] + escapeXML(text) + m.text[e.InnerStart+at+len(old):]
}

// withInside opens up an element that was written as <name/>.
func (m markup) withInside(e *xmltree.Element, inside string) string {
	open := strings.TrimRight(m.text[:e.End], "/> \t")
	return open + ">" + inside + "</" + e.Name + ">" + m.text[e.End:]
}

// withChild adds a child, spaced like its siblings. A setting goes before the queues that it stands among.
func (m markup) withChild(parent *xmltree.Element, child string) string {
	if parent.InnerStart == parent.End {
		return m.withInside(parent, child)
	}
	queue := slices.IndexFunc(parent.Children, func(e *xmltree.Element) bool { return isTagged(e, "queue") })
	siblings := parent.Children
	if queue >= 0 && !strings.HasPrefix(child, "<queue ") && !strings.HasPrefix(child, "<user ") {
		siblings = siblings[:queue]
	}
	at, space := parent.InnerStart, m.spaceBefore(parent.InnerEnd)
	switch {
	case len(siblings) > 0:
		last := siblings[len(siblings)-1]
		at, space = m.afterComment(last.End), m.spaceBefore(last.Start)
	case len(parent.Children) > 0:
		at, space = m.afterComment(at), m.spaceBefore(parent.Children[0].Start)
	case strings.Contains(space, "\n"):
		space += indentStep
	}
	return m.text[:at] + space + child + m.text[at:]
}

// afterComment passes over a comment that follows on the same line.
func (m markup) afterComment(offset int) int {
	line, _, _ := strings.Cut(m.text[offset:], "\n")
	if end := strings.Index(line, "-->"); end >= 0 && strings.HasPrefix(strings.TrimSpace(line), "<!--") {
		return offset + end + len("-->")
	}
	return offset
}

// spaceBefore is the white space before an offset, back to and with the nearest line break.
func (m markup) spaceBefore(offset int) string {
	before := strings.TrimRight(m.text[:offset], " \t")
	before = strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")
	return m.text[len(before):offset]
}

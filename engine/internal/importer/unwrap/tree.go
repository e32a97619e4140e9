package unwrap

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
	"github.com/yarnlab/yarnlab/engine/report"
)

// YAML and JSON are searched in the shape that XML has: a member is an element, and a list repeats its member's element.

// tree searches the members of a map.
func (s *search) tree(text Excerpt, e *xmltree.Element, file Name) {
	if isPools(e) {
		s.isWrapped = true
		s.document(s.allocationsOf(text, e), Fair)
		return
	}
	if name := member(e, "name", "key", "ConfigKey"); name != nil && s.pair(text, e, name, file) {
		return
	}
	// The file may be named beside its properties, and not above them.
	if label := member(e, "Classification", "type", "FileName", "dest", "path", "name"); label != nil {
		file = cmp.Or(fileNamed(label.Text), file)
		s.overlays = s.overlays || strings.EqualFold(label.Name, "Classification")
	}
	for rest := e.Children; len(rest) > 0; {
		c := rest[0]
		list := rest[:listLength(rest)]
		rest = rest[len(list):]
		name := Excerpt{c.Name, func(int) int { return text.Source(c.Start) }}
		switch {
		case c.Name == "properties_attributes":
			// Ambari repeats keys there, to say which are final.
		case len(c.Children) > 0:
			s.tree(text, c, cmp.Or(fileNamed(c.Name), file))
		case len(list) > 1:
			s.entry(name, joined(text, list), file)
		default:
			s.entry(name, scalar(text, c), file)
		}
	}
}

// pair reads a map that is one setting, with a name and a value, and reports whether it is one.
func (s *search) pair(text Excerpt, e, name *xmltree.Element, file Name) bool {
	value := member(e, "value", "ConfigValue")
	if value != nil && len(value.Children) == 0 {
		if source := member(e, "resource", "FileName"); source != nil {
			file = cmp.Or(fileNamed(source.Text), file)
		}
		s.entry(scalar(text, name), scalar(text, value), file)
		return true
	}
	elsewhere := member(e, "valueFrom", "variable")
	if elsewhere == nil {
		return false
	}
	if key, _ := s.decode(name.Text, file); key != "" || isSchedulers(fileNamed(name.Text)) {
		s.remark(report.Ignored, text.Source(elsewhere.Start), "%s takes its value from a %s, which is not followed", name.Text, elsewhere.Name)
	}
	return true
}

// listLength counts the values that are listed under one of YARN's keys, as in "queues: [a, b]".
func listLength(elements []*xmltree.Element) int {
	first := elements[0]
	length := 1
	for strings.HasPrefix(first.Name, "yarn.") && length < len(elements) {
		next := elements[length]
		isListed := next.Name == first.Name && next.Start == next.InnerStart
		if !isListed {
			break
		}
		length++
	}
	return length
}

func joined(text Excerpt, list []*xmltree.Element) Excerpt {
	values := make([]string, len(list))
	for i, e := range list {
		values[i] = e.Text
	}
	return Excerpt{strings.Join(values, ","), func(int) int { return text.Source(list[0].InnerStart) }}
}

// member finds the member with the first of some names that is there, in any letter case.
func member(e *xmltree.Element, names ...string) *xmltree.Element {
	for _, name := range names {
		for _, c := range e.Children {
			if strings.EqualFold(c.Name, name) {
				return c
			}
		}
	}
	return nil
}

// scalar is an element's text. Few are ever looked into, so it is traced to its source only then.
func scalar(text Excerpt, e *xmltree.Element) Excerpt {
	trace := sync.OnceValue(func() yamltree.Trace {
		return yamltree.TraceScalar(e.Text, styleAt(text.Text[e.InnerStart:]), text.Text, e.InnerStart)
	})
	return Excerpt{e.Text, func(offset int) int {
		if offset == 0 && !strings.HasPrefix(e.Text, "<") {
			return text.Source(e.InnerStart)
		}
		return text.Source(trace().Source(offset))
	}}
}

func styleAt(source string) yaml.Style {
	switch {
	case strings.HasPrefix(source, `"`):
		return yaml.DoubleQuotedStyle
	case strings.HasPrefix(source, "'"):
		return yaml.SingleQuotedStyle
	case strings.HasPrefix(source, "|"), strings.HasPrefix(source, ">"):
		return yaml.LiteralStyle
	}
	return 0
}

// yaml searches each document of a text. If one is broken, the text is left to the other syntaxes.
func (s *search) yaml(text Excerpt) {
	text.Text = withoutProse(text.Text)
	start := 0
	end := 0
	isValid := true
	margin := indentation(text.Text)
	for line := range strings.Lines(text.Text) {
		end += len(line)
		if isSeparator(line) && indentation(line) <= margin {
			isValid = s.yamlDocument(text.slice(start, end-len(line)), unnamed) && isValid
			start = end
		}
	}
	isValid = s.yamlDocument(text.from(start), unnamed) && isValid
	s.isWrapped = s.isWrapped && isValid
	if at := tabbedKey(text.Text); !isValid && at >= 0 && mayHoldSettings(text.Text) {
		s.refuse(text.Source(at), "YAML is indented with spaces, and this line has a tab")
	}
}

// tabbedKey finds a key that opens a map and is indented with a tab, or gives -1.
func tabbedKey(text string) int {
	offset := 0
	for line := range strings.Lines(text) {
		key := strings.TrimSpace(line)
		if line[0] == '\t' && strings.HasSuffix(key, ":") && !strings.ContainsAny(key, blank) {
			return offset
		}
		offset += len(line)
	}
	return -1
}

func isSeparator(line string) bool {
	mark, _, _ := strings.Cut(line, "#")
	return strings.TrimSpace(mark) == "---"
}

// indentation is that of the first line that is not blank.
func indentation(text string) int {
	above := text[:len(text)-len(strings.TrimLeft(text, blank))]
	return len(above) - strings.LastIndex(above, "\n") - 1
}

// withoutProse blanks the titles and a shell's prompts above and below YAML.
func withoutProse(text string) string {
	lines := strings.SplitAfter(text, "\n")
	first := slices.IndexFunc(lines, startsEntry)
	if first < 0 {
		return ""
	}
	last := len(lines) - 1
	margin := indentation(lines[first])
	for ; last > first; last-- {
		line := lines[last]
		isInside := indentation(line) > margin || startsWithAny(strings.TrimSpace(line), "]}")
		if strings.TrimSpace(line) != "" && (isInside || startsEntry(line)) {
			break
		}
	}
	for i, line := range lines {
		if i < first || i > last {
			content := strings.TrimSuffix(line, "\n")
			lines[i] = strings.Repeat(" ", len(content)) + line[len(content):]
		}
	}
	return strings.Join(lines, "")
}

func startsEntry(line string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return word == "-" || strings.HasSuffix(word, ":") && !strings.HasPrefix(word, "#")
}

// yamlDocument searches one document of YAML or JSON, and reports whether it is valid.
func (s *search) yamlDocument(text Excerpt, file Name) bool {
	if startsWithAny(strings.TrimSpace(text.Text), "{[") {
		plain, trace := yamltree.FromJSON(text.Text)
		escaped := text
		text = Excerpt{plain, func(offset int) int { return escaped.Source(trace.Source(offset)) }}
	}
	root, err := yamltree.Parse(text.Text)
	if err != nil && strings.Contains(text.Text, poolMark) && s.depth > 0 {
		s.refuse(text.Source(0), "the JSON of Cloudera Manager's pools is broken: %v", err)
	}
	if root == nil {
		return err == nil
	}
	if culprit, message := yamltree.CheckAliases(root); culprit != nil {
		s.refuse(text.Source(0), "%s", message)
		return true
	}
	top := &xmltree.Element{}
	index := place.NewIndex("", text.Text)
	appendNode(top, index, nil, root)
	for _, e := range top.Children {
		before := len(s.settings)
		s.tree(text, e, file)
		isFlat := !slices.ContainsFunc(e.Children, func(c *xmltree.Element) bool { return len(c.Children) > 0 })
		s.isWrapped = s.isWrapped || len(s.settings) > before && (!isFlat || member(e, "value") != nil)
	}
	return true
}

// appendNode adds the elements of a value, under its key if it has one.
func appendNode(parent *xmltree.Element, index *place.Index, key, value *yaml.Node) {
	value = yamltree.Resolve(value)
	if value.Kind == yaml.SequenceNode {
		for _, entry := range value.Content {
			first := len(parent.Children)
			appendNode(parent, index, key, entry)
			if first < len(parent.Children) {
				parent.Children[first].Start = parent.Children[first].InnerStart
			}
		}
		return
	}
	at := index.Offset(value.Line, value.Column)
	e := &xmltree.Element{Start: at, InnerStart: at}
	if key != nil {
		e.Name = key.Value
		e.Start = index.Offset(key.Line, key.Column)
	}
	if value.ShortTag() != "!!null" {
		e.Text = value.Value
	}
	for i := 0; i+1 < len(value.Content); i += 2 {
		appendNode(e, index, value.Content[i], value.Content[i+1])
	}
	parent.Children = append(parent.Children, e)
}

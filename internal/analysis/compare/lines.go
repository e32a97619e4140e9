package compare

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// Line is a line that only one of two texts has.
type Line struct {
	Number int    `json:"line"`
	Text   string `json:"text"`
}

// Lines lists the lines that only the first text has, and those that only the second has. Blank lines, comments and
// indentation do not count. A line that means little alone begins with the property, queue or app that it is of.
func Lines(before, after string) (removed, added []Line) {
	a, b := meaningful(before), meaningful(after)
	for len(a) > 0 && len(b) > 0 && a[0].Text == b[0].Text {
		a = a[1:]
		b = b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].Text == b[len(b)-1].Text {
		a = a[:len(a)-1]
		b = b[:len(b)-1]
	}
	removed = without(a, b)
	added = without(b, a)
	if len(removed)+len(added) == 0 {
		return moved(a, b)
	}
	if len(removed) == 1 && len(added) == 1 {
		removed[0].Text, added[0].Text = fromDifference(removed[0].Text, added[0].Text)
	}
	return removed, added
}

// moved lists the lines that stand elsewhere, in two texts that have the same lines.
func moved(a, b []Line) (removed, added []Line) {
	for i := range a {
		if a[i].Text != b[i].Text {
			removed = append(removed, a[i])
			added = append(added, b[i])
		}
	}
	return removed, added
}

func meaningful(text string) (lines []Line) {
	var at owners
	for i, line := range strings.Split(text, "\n") {
		trimmed := strings.TrimSpace(line)
		if trimmed != "" && trimmed[0] != '#' {
			lines = append(lines, Line{i + 1, at.label(trimmed, line[0] == ' ')})
		}
	}
	return lines
}

var (
	propertyName = regexp.MustCompile(`^(?:<property>\s*)?<name>\s*([^<\s]*)`)
	ownerTag     = regexp.MustCompile(`<(?:queue|pool|user)\s[^>]*?name=["']([^"']*)[^>]*>|</(?:queue|pool|user)>`)
	itemName     = regexp.MustCompile(`^- name:\s*(\S+)`)
)

// owners follows what the lines of a scenario are of.
type owners struct {
	property, item string
	// open holds the names of the allocation file's open queues or user.
	open []string
}

// label takes in the next line, and puts its owner before it.
func (o *owners) label(line string, indented bool) string {
	owner := ""
	switch {
	case line[0] == '<':
		owner = o.ofXML(line)
	case line[0] == '-' && strings.HasPrefix(line, "- name:"):
		if match := itemName.FindStringSubmatch(line); match != nil {
			o.item = match[1]
		}
	case !indented, strings.HasPrefix(line, "- {name:"):
		*o = owners{}
	default:
		owner = o.item
	}
	if owner == "" {
		return line
	}
	return owner + ": " + line
}

func (o *owners) ofXML(line string) (owner string) {
	if match := propertyName.FindStringSubmatch(line); match != nil {
		o.property = match[1]
		return ""
	}
	if strings.HasPrefix(line, "<value") {
		return o.property
	}
	tags := ownerTag.FindAllStringSubmatch(line, -1)
	if tags == nil {
		return strings.Join(o.open, ".")
	}
	for _, tag := range tags {
		closes := strings.HasPrefix(tag[0], "</")
		if closes && len(o.open) > 0 {
			o.open = o.open[:len(o.open)-1]
		} else if !closes && !strings.HasSuffix(tag[0], "/>") {
			o.open = append(o.open, tag[1])
		}
	}
	return ""
}

func without(lines, others []Line) []Line {
	left := map[string]int{}
	for _, line := range others {
		left[line.Text]++
	}
	kept := []Line{}
	for _, line := range lines {
		left[line.Text]--
		if left[line.Text] < 0 {
			kept = append(kept, line)
		}
	}
	return kept
}

// fromDifference cuts off a long common start, so that the change in a one-line document shows.
func fromDifference(a, b string) (string, string) {
	const context = 100
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	cut := same - context
	for cut > 0 && !utf8.RuneStart(a[cut]) {
		cut--
	}
	if cut <= 0 {
		return a, b
	}
	return "…" + a[cut:], "…" + b[cut:]
}

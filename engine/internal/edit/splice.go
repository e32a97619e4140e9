package edit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// replace rewrites the value at a place.
func (d *document) replace(at place, value any) string {
	from, to := d.body(at.node), d.end(at.node)
	text, isText := value.(string)
	if isText && at.node.Kind == yaml.ScalarNode && at.node.Value == text && !isNull(at.node) {
		return d.text
	}
	if at.inFlow() {
		return d.splice(from, to, d.lead(at, from)+d.inline(value))
	}
	if isText && isBlockScalar(at.node) && fitsLiteral(text) {
		return d.replaceLiteral(at, text)
	}
	entry := d.entryStart(at)
	staysScalar := isScalar(value) && at.node.Kind == yaml.ScalarNode && !wantsLiteral(text)
	staysFlow := isFlow(at.node) && len(at.node.Content) > 0 && !wantsLiteral(text)
	if staysScalar || staysFlow {
		return d.splice(from, to, d.lead(at, from)+d.inline(value))
	}
	// A block value goes below its key, and a comment on the key's line stays on that line.
	head, below, _ := strings.Cut(d.block(value, d.indentTo(entry)), "\n")
	if below != "" {
		below = "\n" + below
	}
	from = entry + len("-")
	if key := at.key(); key != nil {
		from = min(d.skipUntil(d.end(key), ":")+1, len(d.text))
	}
	if at.node.Anchor != "" {
		head = " &" + at.node.Anchor + head
	}
	to = max(to, from)
	return d.spliceLines(from, d.lineEnd(to), head+d.text[to:d.lineEnd(to)]+below)
}

// lead is what must precede a value that takes the place of an empty one.
func (d *document) lead(at place, from int) string {
	if isNull(at.node) && at.node.Value == "" && d.text[from-1] != ' ' {
		return " "
	}
	return ""
}

// replaceLiteral rewrites a block scalar at its own indentation, and keeps the comment in its header.
func (d *document) replaceLiteral(at place, text string) string {
	from, to := d.body(at.node), d.end(at.node)
	outer := d.indentTo(d.entryStart(at))
	indent := outer + indentStep
	if to > d.lineEnd(from) {
		first := d.skipWhile(d.lineEnd(from), " \r\n")
		own := strings.TrimLeft(at.node.Value, "\n")
		width := first - d.lineStart(first) - (len(own) - len(strings.TrimLeft(own, " ")))
		if width > len(outer) && width <= len(outer)+maxIndentIndicator {
			indent = strings.Repeat(" ", width)
		}
	}
	header, lines := literal(text, outer, indent)
	comment := d.text[d.skipWhile(from, "|>+-0123456789"):d.lineEnd(from)]
	return d.spliceLines(from, to, header+comment+lines)
}

// spliceLines is splice for whole lines: the last one gets a line break, which a literal block needs.
func (d *document) spliceLines(from, to int, with string) string {
	if to == len(d.text) {
		with += "\n"
	}
	return d.splice(from, to, with)
}

// expand replaces an alias with a copy of what it stands for. Aliases inside the copy stay aliases.
func (d *document) expand(at place) string {
	return d.splice(d.start(at.node), d.end(at.node), d.inline(valueOf(at.node.Alias)))
}

func (d *document) addField(at place, field Field) string {
	key := d.inline(field.Key)
	if isFlow(at.node) {
		return d.addToFlow(at, key+": "+d.inline(field.Value))
	}
	indent := d.indentTo(d.start(at.node.Content[0]))
	entry := key + ":" + d.block(field.Value, indent)
	if next, ok := followingKey(at, field.Key); ok {
		offset := d.aboveComments(d.start(next))
		return d.splice(offset, offset, indent+entry+"\n")
	}
	offset := d.lineEnd(d.end(at.node))
	return d.spliceLines(offset, offset, "\n"+indent+entry)
}

// followingKey finds the top-level key before which key belongs, where a reader would look for it.
func followingKey(at place, key string) (*yaml.Node, bool) {
	index := slices.Index(setting.ScenarioKeys, key)
	if index < 0 || at.parent != nil {
		return nil, false
	}
	for _, name := range setting.ScenarioKeys[index+1:] {
		if next, ok := at.child(name); ok {
			return next.key(), true
		}
	}
	return nil, false
}

// aboveComments is the start of a top-level key's line, or of the comment lines that introduce it.
func (d *document) aboveComments(offset int) int {
	offset = d.lineStart(offset)
	for offset > d.lineStarts[0] {
		above := d.lineStart(max(offset-len(d.newline), 0))
		if d.text[above] != '#' || above == d.lineStarts[0] {
			break
		}
		offset = above
	}
	return offset
}

func (d *document) addItem(at place, value any) string {
	if len(at.node.Content) == 0 && !at.inFlow() {
		return d.replace(at, List{value})
	}
	if isFlow(at.node) {
		return d.addToFlow(at, d.inline(value))
	}
	last := at.last()
	indent := d.indentTo(d.entryStart(last))
	entry := "- " + d.inline(value)
	if fields, ok := value.(Map); ok && len(fields) > 0 && isBlockCollection(last.node) {
		entry = "- " + strings.TrimLeft(d.block(fields, indent), "\n ")
	}
	offset := d.lineEnd(d.end(at.node))
	return d.splice(offset, offset, "\n"+indent+entry)
}

// addToFlow adds an entry to a flow collection, on a line of its own if the last entry has one.
func (d *document) addToFlow(at place, entry string) string {
	if len(at.node.Content) == 0 {
		offset := d.body(at.node) + 1
		return d.splice(offset, offset, entry)
	}
	last := at.last()
	from, to := d.entryStart(last), d.end(last.node)
	if !d.opensLine(from) {
		return d.splice(to, to, ", "+entry)
	}
	line := "\n" + d.indentTo(from) + entry
	rest := d.text[to:d.lineEnd(to)]
	switch after := strings.TrimSpace(rest); {
	case strings.HasPrefix(after, "#"):
		return d.splice(to, d.lineEnd(to), ","+rest+line)
	case strings.HasPrefix(after, ",") && d.skipGap(d.skipComma(to)) >= d.lineEnd(to):
		return d.splice(d.lineEnd(to), d.lineEnd(to), line+",")
	}
	return d.splice(to, to, ","+line)
}

func (d *document) remove(at place) string {
	if at.inFlow() {
		return d.removeFromFlow(at)
	}
	from, to := d.entryStart(at), d.end(at.node)
	switch {
	case at.isOnlyChild() && at.parent.parent == nil:
		return d.splice(from, to, "{}")
	case at.isOnlyChild() && at.key() != nil:
		return d.replace(*at.parent, Map{})
	case at.isOnlyChild():
		return d.replace(*at.parent, List{})
	case !d.opensLine(from):
		// The entry shares its line with a list item's dash, so the next entry moves up.
		return d.splice(from, d.skipGap(to), "")
	}
	return d.splice(d.lineStart(from), d.nextLine(to), "")
}

func (d *document) removeFromFlow(at place) string {
	siblings := at.parent.node.Content
	from, to := d.entryStart(at), d.end(at.node)
	afterComma := d.skipComma(to)
	hasOwnLine := afterComma > to && d.opensLine(from) && d.skipGap(afterComma) > d.lineEnd(afterComma)
	switch {
	case at.isOnlyChild():
		return d.splice(d.body(at.parent.node)+1, d.end(at.parent.node)-1, "")
	case hasOwnLine:
		return d.splice(d.lineStart(from), d.nextLine(afterComma), "")
	case at.index < len(siblings)-1:
		return d.splice(from, d.skipWhile(afterComma, " \t"), "")
	}
	before := d.end(siblings[at.index-at.stride()])
	comma := d.skipComma(before)
	// The last entry takes the comma before it along, but not a comment that follows that comma.
	comment := d.text[comma:min(d.lineEnd(comma), from)]
	endsItsLine := d.skipGap(to) > d.lineEnd(to)
	if strings.Contains(comment, "#") && endsItsLine {
		return d.splice(before, d.lineEnd(to), comment)
	}
	return d.splice(before, to, "")
}

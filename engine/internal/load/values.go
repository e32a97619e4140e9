package load

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// value is a value of the document. Messages call it by its Name.
type value = scenario.Value

// fields are the values of a map with fixed keys, under the usual spelling of those keys.
type fields map[string]value

// called gives a value another name for messages.
func called(name string, v value) value {
	v.Name = name
	return v
}

// Past so many refusals, wording more only delays the answer.
const maxRefusals = 200

// A message lists the keys that it knows only up to so many. The patch switches are more.
const maxListed = 30

func (l *loader) refuse(at report.Position, format string, args ...any) {
	l.refusals++
	if l.refusals <= maxRefusals {
		l.problems.Refuse(at, format, args...)
	}
}

// entries reads a map whose keys are free. It is nil if the value is left out or is no map.
func (l *loader) entries(v value) []value {
	if v.Given() && !v.IsMap() {
		l.refuse(v.At(), "%s must be a map of \"key: value\" entries, with a space after each colon", v.Name)
	}
	return v.CheckedEntries(func(at report.Position, message string) { l.refuse(at, "%s", message) })
}

// fields reads a map with fixed keys, in any letter case. It is nil if the value is given and is no map.
func (l *loader) fields(v value, known ...string) fields {
	entries := l.entries(v)
	if entries == nil && v.Given() {
		return nil
	}
	found := make(fields, min(len(entries), len(known)))
	for _, entry := range entries {
		name, ok := l.known(entry, v.Name, known)
		if first, again := found[name]; again {
			l.refuse(entry.KeyAt(), "%s is given twice; the first is on line %d", name, first.KeyAt().Line)
		} else if ok {
			found[name] = called(name, entry)
		}
	}
	return found
}

// known finds an entry's key among the known ones, or refuses it with the nearest.
func (l *loader) known(entry value, within string, known []string) (string, bool) {
	if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, entry.Name) }); i >= 0 {
		return known[i], true
	}
	if l.refusals > maxRefusals {
		return "", false
	}
	at := entry.KeyAt()
	quoted := phrase.Quote(entry.Name)
	if key, rest, hasColon := strings.Cut(entry.Name, ":"); hasColon && !entry.Given() {
		l.refuse(at, "%s needs a space after its colon: %s: %s", quoted, key, rest)
	} else if likely, ok := phrase.Likely(entry.Name, known); ok {
		l.refuse(at, "unknown key %s in %s; did you mean %s?", quoted, within, likely)
	} else if len(known) > maxListed {
		l.refuse(at, "unknown key %s in %s; the manual's page on settings lists them", quoted, within)
	} else {
		nearest, _ := phrase.Nearest(entry.Name, known)
		l.refuse(at, "unknown key %s in %s; the nearest is %s, among %s", quoted, within, nearest, strings.Join(known, ", "))
	}
	return "", false
}

// items reads a list, and gives its items a name for messages. A lone value stands for a list of one.
func items(list value, name string) []value {
	if !list.Given() {
		return nil
	}
	if !list.IsList() {
		return []value{called(name, list)}
	}
	all := list.Items()
	given := all[:0]
	for _, item := range all {
		if item.Given() {
			given = append(given, called(name, item))
		}
	}
	return given
}

// text reads a scalar. It is "" if the value is left out.
func (l *loader) text(v value) string {
	if !v.Given() {
		return ""
	}
	if !v.IsScalar() {
		l.refuse(v.At(), "%s must be a single value; put it in quotes if it holds brackets", v.Name)
	}
	return v.Text()
}

// isBlock reports whether a value can be parsed further, and refuses it if not.
func (l *loader) isBlock(v value) bool {
	if !v.IsScalar() {
		l.refuse(v.At(), "%s must be a block of text: write \"%s: |\" and indent the lines below it", v.Name, v.Name)
	}
	return v.IsScalar()
}

// block reads a string that is parsed further, so that its parts can be traced.
func (l *loader) block(v value) scenario.Text {
	if !l.isBlock(v) {
		return value{}.Traced()
	}
	text := v.Traced()
	if !v.Given() {
		text.Value = "" // A null may be spelled out.
	}
	return text
}

// name reads the name of a queue, an app, a node or the like.
func (l *loader) name(v value) string {
	name := strings.TrimSpace(l.text(v))
	isControl := func(c rune) bool { return c < ' ' || c >= 0x7f && c < 0xa0 }
	if len(name) > limit.Name || strings.ContainsFunc(name, isControl) {
		l.refuse(v.At(), "%s must be one line of at most %d characters", v.Name, limit.Name)
		return ""
	}
	return name
}

func (l *loader) boolean(v value, otherwise bool) bool {
	switch text := l.text(v); strings.ToLower(text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	case "":
	default:
		l.refuse(v.At(), "%s must be true or false, not %s", v.Name, phrase.Quote(text))
	}
	return otherwise
}

// signed reads a number with one of the parsers of package phrase.
func (l *loader) signed(v value, parse func(string) (int64, error), otherwise int64) int64 {
	if !v.Given() {
		return otherwise
	}
	n, err := parse(l.text(v))
	if err != nil && v.IsScalar() {
		l.refuse(v.At(), "%s: %v", v.Name, err)
	}
	return n
}

// number is signed for a value that cannot be negative.
func (l *loader) number(v value, parse func(string) (int64, error), otherwise int64) int64 {
	n := l.signed(v, parse, otherwise)
	if n < 0 && v.Given() {
		l.refuse(v.At(), "%s cannot be negative", v.Name)
		return 0
	}
	return n
}

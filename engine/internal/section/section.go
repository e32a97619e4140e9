// Package section cuts a scenario's text at its top-level keys, without parsing it, so that a part can be taken from
// one scenario into another with its comments and layout.
package section

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/setting"
)

// Section is a top-level key with its value.
type Section struct {
	// Key is spelt as in setting.ScenarioKeys.
	Key string
	// Comments are the lines above the key, and Body its own line and those below.
	Comments, Body string
}

// List is a scenario's sections, in the order of its text.
type List []Section

// Split cuts a text in block style. What stands above its first key counts as that key's comments.
func Split(text string) List {
	var list List
	start, bodyStart, bodyEnd := 0, 0, 0 // of the section being read
	offset := 0
	finish := func(end int) {
		if len(list) > 0 {
			list[len(list)-1].Comments = text[start:bodyStart]
			list[len(list)-1].Body = text[bodyStart:end]
			start = end
		}
	}
	for line := range strings.Lines(text) {
		if key := keyOf(line); key != "" {
			finish(bodyEnd)
			list = append(list, Section{Key: key})
			bodyStart = offset
		}
		offset += len(line)
		if line[0] != '#' && strings.TrimSpace(line) != "" {
			bodyEnd = offset
		}
	}
	finish(len(text))
	return list
}

func keyOf(line string) string {
	name, _, hasColon := strings.Cut(line, ":")
	if !hasColon || line[0] == ' ' {
		return ""
	}
	name = strings.Trim(name, "\ufeff\"' ")
	for _, key := range setting.ScenarioKeys {
		if strings.EqualFold(key, name) {
			return key
		}
	}
	return ""
}

func (l List) index(key string) int {
	return slices.IndexFunc(l, func(s Section) bool { return s.Key == key })
}

// Find returns the section of a key, and whether there is one.
func (l List) Find(key string) (Section, bool) {
	if i := l.index(key); i >= 0 {
		return l[i], true
	}
	return Section{}, false
}

// Without returns the list without a key.
func (l List) Without(key string) List {
	return slices.DeleteFunc(slices.Clone(l), func(s Section) bool { return s.Key == key })
}

// With returns the list with a section in place of the one of its key, or else where a reader would look for it.
func (l List) With(s Section) List {
	if i := l.index(s.Key); i >= 0 {
		return slices.Concat(l[:i], List{s}, l[i+1:])
	}
	later := setting.ScenarioKeys[slices.Index(setting.ScenarioKeys, s.Key)+1:]
	i := slices.IndexFunc(l, func(other Section) bool { return slices.Contains(later, other.Key) })
	if i < 0 {
		i = len(l)
	}
	return slices.Concat(l[:i], List{s}, l[i:])
}

// Text joins the sections.
func (l List) Text() string {
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.Comments)
		text.WriteString(s.Body)
		if !strings.HasSuffix(s.Body, "\n") {
			text.WriteString("\n")
		}
	}
	return text.String()
}

// Checksum tells whether the value has been edited. White space does not count.
func (s Section) Checksum() string {
	hash := fnv.New32a()
	for word := range strings.FieldsSeq(s.Body) {
		hash.Write([]byte(word))
	}
	// A letter goes first, so that no reader of YAML takes it for a number.
	return "c" + strconv.FormatUint(uint64(hash.Sum32()), 36)
}

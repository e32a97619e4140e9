// Package held reads and writes a scenario's key "imported": the files that it was made from, how each was saved, and
// which of its parts are still as the import wrote them. No figure of a run depends on it.
package held

import (
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/internal/section"
	"github.com/yarnlab/yarnlab/engine/internal/yamltree"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Key is the scenario's key.
const Key = "imported"

// Record is the value of that key.
type Record struct {
	Files []File
	// Starters are the top-level keys whose values were made up.
	Starters []string
	// Checksums are those of the top-level keys as they were imported.
	Checksums map[string]string
}

// File is one of the files that were opened.
type File struct {
	// Name is empty for a text that was pasted.
	Name, Kind string
	// Key is the scenario's key that holds the file's XML. Form and Encoding say how that was saved.
	Key      string
	Form     savedform.Form
	Encoding string
	// Text is a copy of a file that no key holds, if one is kept.
	Text string
}

var lineEnds = map[string]string{"crlf": "\r\n", "cr": "\r"}

// Read passes over whatever it does not understand, since a person may have edited it.
func Read(document *scenario.Document) Record {
	r := Record{Checksums: map[string]string{}}
	for _, item := range document.Get(Key, "files").Items() {
		text := func(name string) string { return item.Get(name).Text() }
		f := File{Name: text("name"), Kind: text("kind"), Key: text("key"), Encoding: text("encoding"), Text: text("text")}
		f.Form = savedform.Form{
			HasMark: text("bom") == "true", LineEnd: lineEnds[text("lineEnds")], Before: text("before"), AsWritten: text("asWritten"),
		}
		if item.Get("after").Given() {
			f.Form.After = new(text("after"))
		}
		r.Files = append(r.Files, f)
	}
	for _, item := range document.Get(Key, "starters").Items() {
		r.Starters = append(r.Starters, item.Text())
	}
	for _, entry := range document.Get(Key, "checksums").Entries() {
		r.Checksums[entry.Name] = entry.Text()
	}
	return r
}

// FileIn finds the file that a key holds, and reports whether there is one.
func (r Record) FileIn(key string) (File, bool) {
	if i := slices.IndexFunc(r.Files, func(f File) bool { return f.Key == key }); i >= 0 {
		return r.Files[i], true
	}
	return File{}, false
}

// Section writes the record as YAML.
func (r Record) Section() section.Section {
	var body strings.Builder
	body.WriteString(Key + ":\n")
	if len(r.Files) > 0 {
		body.WriteString("  files:\n")
	}
	for _, f := range r.Files {
		body.WriteString("    - {" + strings.Join(f.fields(), ", ") + "}\n")
	}
	if len(r.Starters) > 0 {
		body.WriteString("  starters: [" + strings.Join(r.Starters, ", ") + "]\n")
	}
	var checksums []string
	for _, key := range slices.Sorted(maps.Keys(r.Checksums)) {
		checksums = append(checksums, key+": "+r.Checksums[key])
	}
	body.WriteString("  checksums: {" + strings.Join(checksums, ", ") + "}\n")
	const comment = "# Where this came from, so that each file is given back as it was saved, and what is still made up.\n"
	return section.Section{Key: Key, Comments: comment, Body: body.String()}
}

func (f File) fields() (fields []string) {
	add := func(name, value string) {
		switch {
		case yamltree.IsPlain(value):
			fields = append(fields, name+": "+value)
		case value != "":
			fields = append(fields, name+": "+yamltree.Quote(value))
		}
	}
	add("name", f.Name)
	add("kind", f.Kind)
	add("key", f.Key)
	add("encoding", f.Encoding)
	if f.Form.HasMark {
		add("bom", "true")
	}
	for name, lineEnd := range lineEnds {
		if lineEnd == f.Form.LineEnd {
			add("lineEnds", name)
		}
	}
	add("before", f.Form.Before)
	if f.Form.After != nil {
		fields = append(fields, "after: "+yamltree.Quote(*f.Form.After))
	}
	add("asWritten", f.Form.AsWritten)
	add("text", f.Text)
	return fields
}

package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
	"github.com/yarnlab/yarnlab/engine/internal/savedform"
	"github.com/yarnlab/yarnlab/engine/internal/section"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// YarnSite is the key that holds a whole yarn-site.xml, as CapacityScheduler and Allocations hold the queue files.
const YarnSite = "yarnSite"

// imported is the key that says where a scenario came from.
const imported = "imported"

// File is one of the files that a scenario was made from.
type File struct {
	// Name is empty for a text that was pasted. Kind says in words what the file is.
	Name, Kind string
	// Key is the scenario's key that holds the file. It is empty for a file that was rewritten, such as a reply.
	Key string
	// Copy is the text of a file that was rewritten, if that was kept.
	Copy string
	// Encoding is set where the text itself does not tell it.
	Encoding string
	// Edited says that the file would not be given back as it came.
	Edited bool
}

// Files lists the files that the scenario was made from.
func (d *Document) Files() []File {
	var files []File
	for _, item := range d.Get(imported, "files").Items() {
		text := func(name string) string { return item.Get(name).Text() }
		f := File{Name: text("name"), Kind: text("kind"), Key: text("key"), Copy: text("text"), Encoding: text("encoding")}
		if f.Key == "" || d.Get(f.Key).Given() {
			f.Edited = f.Key != "" && (d.IsEdited(f.Key) || d.confFor(f.Key) != "")
			files = append(files, f)
		}
	}
	return files
}

// FileName is the name of the file under a key: the one that it was opened by, or else Hadoop's.
func (d *Document) FileName(key string) string {
	opened := ""
	for _, item := range d.Get(imported, "files").Items() {
		if item.Get("key").Text() == key {
			opened = item.Get("name").Text()
		}
	}
	switch key {
	case YarnSite:
		return cmp.Or(opened, "yarn-site.xml")
	case string(Allocations):
		return cmp.Or(opened, "fair-scheduler.xml")
	}
	return cmp.Or(opened, "capacity-scheduler.xml")
}

// IsEdited reports whether a top-level key differs from what an import wrote, or was not written by one.
func (d *Document) IsEdited(key string) bool {
	if d.sections == nil {
		d.sections = section.Split(d.text)
	}
	part, _ := d.sections.Find(key)
	return part.Checksum() != d.Get(imported, "checksums", key).Text()
}

// IsStarter reports whether a top-level key, such as nodes or apps, is still what an import made up for it.
func (d *Document) IsStarter(key string) bool {
	wasMadeUp := slices.ContainsFunc(d.Get(imported, "starters").Items(), func(item Value) bool { return item.Text() == key })
	return wasMadeUp && !d.IsEdited(key)
}

// ChangedFiles lists the keys of Hadoop's files that differ in an edited document: its Source, YarnSite or both. A
// change in conf counts for the file that the property belongs in, whether or not the scenario holds that file.
func (d *Document) ChangedFiles(edited *Document) (keys []string) {
	if d.source != CapacityScheduler && d.source != Allocations {
		return nil
	}
	for _, key := range []string{string(d.source), YarnSite} {
		if d.Get(key).Text() != edited.Get(key).Text() || d.confFor(key) != edited.confFor(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// confFor lists, one to a line, the properties of conf that belong in the file under a key.
func (d *Document) confFor(key string) string {
	var lines strings.Builder
	for _, entry := range d.Get("conf").Entries() {
		home := YarnSite
		if d.source == CapacityScheduler && strings.HasPrefix(entry.Name, setting.CapacityPrefix) {
			home = string(CapacityScheduler)
		}
		if home == key && !isProposal(entry.Name) {
			lines.WriteString(entry.Name + "=" + entry.Text() + "\n")
		}
	}
	return lines.String()
}

// isProposal finds the properties that no release of Hadoop has, and that so belong in none of its files.
func isProposal(key string) bool {
	known, _ := setting.Find(key)
	return known != nil && known.Proposal
}

// SetFile replaces the XML under a key. Characters that come with a paste and that a block of YAML cannot hold are
// read as an import reads them, so that the file keeps lines of its own.
func (d *Document) SetFile(key, xml string) (string, error) {
	return d.Set(strings.TrimRight(savedform.Plain(xml), " \t\n")+"\n", key)
}

// SetEncoding notes the encoding in which the file that was opened by a name is to be given back.
func (d *Document) SetEncoding(name, encoding string) (string, error) {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if name == "-" {
		name = "" // Standard input has none.
	}
	for i, item := range d.Get(imported, "files").Items() {
		if item.Get("name").Text() == name {
			return d.Set(encoding, imported, "files", i, "encoding")
		}
	}
	return d.text, nil
}

// WithoutCopies returns the text without the raw input that it keeps only to give files back byte for byte. The run
// stays the same.
func (d *Document) WithoutCopies() (text string, err error) {
	text = d.text
	for i, item := range d.Get(imported, "files").Items() {
		for _, field := range []string{"text", "asWritten", "before", "after"} {
			if strings.TrimSpace(item.Get(field).Text()) == "" {
				continue
			}
			text, err = edit.Remove(text, imported, "files", i, field)
			if err != nil {
				return "", err
			}
		}
	}
	return text, nil
}

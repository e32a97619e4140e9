package scenario

import (
	"slices"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
)

// RemoveProperty removes a property from conf and from both files, so that it is inherited or has its default. What
// an import assumed stays.
func (d *Document) RemoveProperty(key string) (string, error) {
	e := &edits{Document: d}
	e.rewriteProperties(func(written, value string) (string, string) {
		if written == key {
			return "", ""
		}
		return written, value
	})
	return e.result()
}

// RemoveQueueElement undoes SetQueueElement.
func (d *Document) RemoveQueueElement(path, name string) (string, error) {
	file, err := d.allocationFile()
	if err != nil {
		return "", err
	}
	return d.Set(file.WithoutQueueElement(path, name), string(Allocations))
}

// edits makes one edit after another. Its Document is the result so far; after an error it stays as it is.
type edits struct {
	*Document
	err error
}

// take goes on from the outcome of an edit.
func (e *edits) take(text string, err error) {
	switch {
	case e.err != nil:
	case err != nil:
		e.err = err
	case text != e.text:
		e.Document = Read(text)
	}
}

func (e *edits) result() (string, error) {
	if e.err != nil {
		return "", e.err
	}
	return e.text, nil
}

// setText is Set for a file, which costs nothing if the file is as it was.
func (e *edits) setText(key, text string) {
	if text != e.Get(key).Text() {
		e.take(e.Set(text, key))
	}
}

// rewriteProperties puts every property of the two files and of conf through change.
func (e *edits) rewriteProperties(change edit.PropertyChange) {
	if root, err := e.queueFile(CapacityScheduler); err == nil {
		e.setText(string(CapacityScheduler), edit.NewMarkup(e.SourceText(), root).WithProperties(change))
	}
	if site := e.yarnSite(); site.root != nil {
		e.setText(YarnSite, edit.NewMarkup(site.text.Value, site.root).WithProperties(change))
	}
	e.rewriteConf(change, "conf")
}

// rewriteConf puts the entries of the map at a path through change.
func (e *edits) rewriteConf(change edit.PropertyChange, path ...any) {
	var replacements []edit.Replacement
	for _, entry := range e.Get(path...).Entries() {
		at := append(slices.Clone(path), entry.Name)
		key, value := change(entry.Name, entry.Text())
		if key == "" {
			e.take(e.Remove(at...))
			continue
		}
		if key != entry.Name {
			replacements = append(replacements, edit.Replacement{Path: at, Text: key, IsKey: true})
		}
		if value != entry.Text() {
			replacements = append(replacements, edit.Replacement{Path: at, Text: value})
		}
	}
	e.take(edit.Replace(e.text, replacements))
}

package engine

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/export"
	"github.com/yarnlab/yarnlab/engine/internal/importer"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Opened is the outcome of Open.
type Opened struct {
	Imported
	// Joined says that YAML is the scenario given, with the files added. Otherwise it is a new one.
	Joined bool
	// Replaced names the older files that have given way.
	Replaced []string
}

// Open is Import for files that come one after another, in any order. Files that go with the scenario in text join it:
// each replaces the older file of its kind, and the user's edits of all other parts stay. Any other files, or an empty
// text, make a new scenario. It keeps a copy of each reply, so that it can be read again with the files that follow.
func Open(text string, files []File) (*Opened, error) {
	// A text that is no YAML takes no file, which the importer sees for itself.
	text, _ = export.YAML(strings.ReplaceAll(text, "\r\n", "\n"))
	problems := &problem.List{}
	r := importer.Open(text, inputs(files), problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	imported := Imported{YAML: r.YAML.Value, Kind: string(r.Kind), Tests: r.Tests, Test: r.Test, Notes: problems.Warnings()}
	return &Opened{Imported: imported, Joined: r.Joined, Replaced: r.Replaced}, nil
}

// File gives back the file under one of the scenario's keys, which is its source or [scenario.YarnSite], with nothing
// changed but the edits. Unlike Export it leaves the XML's declaration alone, so save it in the encoding that that
// names. It is empty for a key that holds no XML.
func (s *Scenario) File(key string) string {
	document := scenario.ReadText(s.source)
	switch {
	case s.model.Queues.XML.Value == "", !document.Get(key).Given():
		return ""
	case key == scenario.YarnSite:
		return export.Site(s.model, document)
	case key == string(s.model.Source):
		return export.QueueFile(s.model, document)
	}
	return ""
}

// Package catalog reads the lists of examples and lessons. It holds no files, so the page can use it.
package catalog

import (
	"encoding/json"
	"io/fs"
	"path"
)

// The lists, by their paths in the site. The first example is the one that a first visit shows.
const (
	Examples = "scenarios/index.json"
	Lessons  = "scenarios/lessons/index.json"
)

// Entry is one example, one issue of the gallery, or one lesson.
type Entry struct {
	// Name is the file's name without ".yaml". For an issue it is the scenario that shows the problem.
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Group   string `json:"group,omitempty"`
	// After names the same scenario with the change that Change describes.
	After     string `json:"after,omitempty"`
	Change    string `json:"change,omitempty"`
	Scheduler string `json:"scheduler,omitempty"`
	JIRA      string `json:"jira,omitempty"`
	// Step is the index of the step that shows the point, before and after. A cluster takes some heartbeats to fill.
	Step int `json:"step,omitempty"`
	// Proposal marks a change that no Hadoop release has.
	Proposal bool `json:"proposal,omitempty"`
	// Keywords are further words that people search for, such as symptoms, property names and diagnostics.
	Keywords string `json:"keywords,omitempty"`
}

// Parse reads a list.
func Parse(text string) ([]Entry, error) {
	var entries []Entry
	err := json.Unmarshal([]byte(text), &entries)
	return entries, err
}

// ExamplesIn reads the list in the folder of the examples. Without a sound list there are none.
func ExamplesIn(folder fs.FS) []Entry {
	text, _ := fs.ReadFile(folder, path.Base(Examples))
	entries, _ := Parse(string(text))
	return entries
}

// OpeningStep is the index of the step at which an example opens.
func OpeningStep(examples []Entry, name string) int {
	for _, e := range examples {
		if e.Name == name || e.After == name {
			return e.Step
		}
	}
	return 0
}

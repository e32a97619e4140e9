// Package subject names the things that a reader can select and ask about.
//
// A subject is written KIND[.FIGURE]:NAME, as in "queue:root.a" or "app.killed:etl-1". The name comes
// last, so it may hold any character. Share links keep this form.
package subject

import "strings"

// Kind is the sort of thing that a subject names.
type Kind string

// The kinds of subject, with the form of their names.
const (
	Cluster   Kind = "cluster"   // empty
	Queue     Kind = "queue"     // PATH or PATH@PARTITION
	App       Kind = "app"       // NAME
	Container Kind = "container" // APP/ID
	User      Kind = "user"      // QUEUE/USER
	Node      Kind = "node"      // NAME
)

// Subject is a queue, app or other thing, or one of its figures.
type Subject struct {
	Kind Kind
	Name string
	// Figure is the name of a field in the JSON report, or empty for the thing as a whole.
	Figure string
}

// Parse reads what String wrote.
func Parse(text string) (Subject, bool) {
	head, name, found := strings.Cut(text, ":")
	kind, figure, _ := strings.Cut(head, ".")
	switch Kind(kind) {
	case Cluster, Queue, App, Container, User, Node:
		if found {
			return Subject{Kind: Kind(kind), Name: name, Figure: figure}, true
		}
	}
	return Subject{}, false
}

func (s Subject) String() string {
	if s.Figure == "" {
		return string(s.Kind) + ":" + s.Name
	}
	return string(s.Kind) + "." + s.Figure + ":" + s.Name
}

// Whole is the thing that a figure belongs to.
func (s Subject) Whole() Subject { return s.With("") }

// With is one figure of the same thing.
func (s Subject) With(figure string) Subject {
	s.Figure = figure
	return s
}

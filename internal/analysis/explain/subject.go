package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// Resolve reads a subject as people type it: in full, or as an app, APP/ID, a queue's path or unique last name, a
// node or "cluster", any of them followed by .FIGURE.
func Resolve(r *report.Report, text string) (subject.Subject, error) {
	if about, ok := subject.Parse(text); ok {
		return about, nil
	}
	known := names(r.Last())
	name, figure := text, ""
	if dot := strings.LastIndex(text, "."); len(known[text]) == 0 && dot > 0 {
		name, figure = text[:dot], text[dot+1:]
	}
	switch found := known[name]; {
	case len(found) > 0 && (len(found) == 1 || found[0].Kind == subject.App):
		return found[0].With(figure), nil
	case len(found) > 1:
		return subject.Subject{}, fmt.Errorf("%q could be %s or %s", name, found[0].Name, found[1].Name)
	}
	if app, _, ok := strings.Cut(text, "/"); ok && len(known[app]) > 0 {
		owner := known[app][0]
		if kind, ok := partOf[owner.Kind]; ok {
			return subject.Subject{Kind: kind, Name: owner.Name + text[len(app):]}, nil
		}
	}
	all := slices.Sorted(maps.Keys(known))
	if likely, ok := phrase.Likely(name, all); ok {
		return subject.Subject{}, fmt.Errorf("the run has no %q; did you mean %s?", text, likely)
	}
	return subject.Subject{}, fmt.Errorf("the run has no app, queue or node %q; it has %s", text, phrase.List(all))
}

// partOf says what a name after a slash is, by what stands before it.
var partOf = map[subject.Kind]subject.Kind{subject.App: subject.Container, subject.Queue: subject.User}

func names(step *report.Step) map[string][]subject.Subject {
	known := map[string][]subject.Subject{"cluster": {{Kind: subject.Cluster}}}
	add := func(name string, kind subject.Kind, full string) {
		known[name] = append(known[name], subject.Subject{Kind: kind, Name: full})
	}
	for _, app := range step.Apps {
		add(app.Name, subject.App, app.Name)
	}
	for _, q := range step.Queues {
		full := q.Name()
		add(full, subject.Queue, full)
		if parent := parentOf(q.Path); parent != "" {
			add(full[len(parent)+1:], subject.Queue, full)
		}
	}
	for _, node := range step.Nodes {
		add(node.Name, subject.Node, node.Name)
	}
	return known
}

// Provenance says where a setting's value comes from, short of its line.
func Provenance(s *report.Setting) string {
	switch {
	case s.Origin == report.Inherited && s.At.Line == 0:
		return "default, inherited from " + s.From
	case s.Origin == report.Inherited:
		return "inherited from " + s.From
	case s.Origin == report.Default:
		return "default"
	}
	return ""
}

package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/internal/analysis/subject"
)

// Resolve reads a subject as people type it: in full, or as an app, APP/ID, a queue's path or its unique ending, a
// node or "cluster", any of them followed by .FIGURE.
func Resolve(r *report.Report, text string) (subject.Subject, error) {
	if about, ok := subject.Parse(text); ok {
		return about, nil
	}
	step := r.Last()
	name := text
	figure := ""
	if dot := strings.LastIndex(text, "."); dot > 0 && len(called(step, text)) == 0 {
		name = text[:dot]
		figure = text[dot+1:]
	}
	switch found := called(step, name); {
	case len(found) > 0 && (len(found) == 1 || found[0].Kind == subject.App):
		return found[0].With(figure), nil
	case len(found) > 1:
		return subject.Subject{}, fmt.Errorf("%q could be %s or %s", name, found[0].Name, found[1].Name)
	}
	whole, _, isPart := strings.Cut(text, "/")
	if owners := called(step, whole); isPart && len(owners) > 0 {
		owner := owners[0]
		if kind, ok := partOf[owner.Kind]; ok {
			return subject.Subject{Kind: kind, Name: owner.Name + text[len(whole):]}, nil
		}
	}
	all := names(step)
	if likely, ok := phrase.Likely(name, all); ok {
		return subject.Subject{}, fmt.Errorf("the run has no %q; did you mean %s?", text, likely)
	}
	return subject.Subject{}, fmt.Errorf("the run has no app, queue or node %q; it has %s", text, phrase.List(all))
}

// partOf says what a name after a slash is, by what stands before it.
var partOf = map[subject.Kind]subject.Kind{subject.App: subject.Container, subject.Queue: subject.User}

// called lists what a name may stand for: the cluster, apps, queues and nodes, in that order.
func called(step *report.Step, name string) []subject.Subject {
	var found []subject.Subject
	if name == "cluster" {
		found = append(found, subject.Subject{Kind: subject.Cluster})
	}
	for _, app := range step.Apps {
		if app.Name == name {
			found = append(found, subject.Subject{Kind: subject.App, Name: name})
		}
	}
	for _, queue := range scenario.MatchQueues(queueNames(step), name) {
		found = append(found, subject.Subject{Kind: subject.Queue, Name: queue})
	}
	for _, node := range step.Nodes {
		if node.Name == name {
			found = append(found, subject.Subject{Kind: subject.Node, Name: name})
		}
	}
	return found
}

func queueNames(step *report.Step) []string {
	names := make([]string, len(step.Queues))
	for i, q := range step.Queues {
		names[i] = q.Name()
	}
	return names
}

// names lists the names to suggest for one that is unknown, sorted.
func names(step *report.Step) []string {
	all := []string{"cluster"}
	for _, app := range step.Apps {
		all = append(all, app.Name)
	}
	for _, queue := range queueNames(step) {
		all = append(all, queue, scenario.ShortName(queue))
	}
	for _, node := range step.Nodes {
		all = append(all, node.Name)
	}
	slices.Sort(all)
	return slices.Compact(all)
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

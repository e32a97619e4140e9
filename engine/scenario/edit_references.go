package scenario

import (
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/edit"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// renameKeys changes the queue's path in every property that has one, those of events too. A path of "" removes the
// property.
func (e *edits) renameKeys(rename func(path string) string) {
	change := func(key, value string) (string, string) {
		for _, prefix := range []string{setting.CapacityPrefix, setting.FairAMPreemption.Key + "."} {
			rest, hasPrefix := strings.CutPrefix(key, prefix)
			if !hasPrefix {
				continue
			}
			// A key of the Capacity Scheduler ends in a word that is never part of its path.
			last := ""
			if prefix == setting.CapacityPrefix {
				last = "." + ShortName(rest)
				rest = ParentPath(rest)
			}
			renamed := rename(rest)
			if rest != "" && renamed == "" {
				return "", ""
			}
			if renamed != rest {
				return prefix + renamed + last, value
			}
		}
		return key, value
	}
	e.rewriteProperties(change)
	for i := range e.Get("events").Items() {
		e.rewriteConf(change, "events", i, "conf")
	}
}

func (e *edits) renameExpectations(rename func(path string) string) {
	var replacements []edit.Replacement
	for i, expected := range e.Get("expect").Items() {
		for _, queue := range expected.Get("queues").Entries() {
			path, _, _ := strings.Cut(queue.Name, "@")
			if renamed := rename(path); renamed != path {
				at := []any{"expect", i, "queues", queue.Name}
				replacements = append(replacements, edit.Replacement{Path: at, Text: renamed + queue.Name[len(path):], IsKey: true})
			}
		}
	}
	e.take(edit.Replace(e.text, replacements))
}

// redirect makes the apps and the placement rules name the queues that rename gives for those that they named before.
func (e *edits) redirect(before *Document, rename func(path string) string) {
	n := &renaming{isFair: e.source == Allocations, before: before.QueuePaths(), after: e.QueuePaths(), rename: rename, known: map[string]string{}}
	var replacements []edit.Replacement
	for i := range e.Get("apps").Items() {
		for _, at := range [][]any{{"apps", i, "queue"}, {"apps", i, "child", "queue"}} {
			if written := e.Get(at...).Text(); n.name(written) != written {
				replacements = append(replacements, edit.Replacement{Path: at, Text: n.name(written)})
			}
		}
	}
	e.take(edit.Replace(e.text, replacements))
	if file, err := e.allocationFile(); err == nil {
		e.setText(string(Allocations), file.WithRuleQueues(n.name))
		return
	}
	e.rewriteProperties(func(key, value string) (string, string) {
		if key == setting.QueueMappings.Key || key == setting.AppNameMappings.Key {
			return key, n.mappings(value)
		}
		return key, value
	})
}

// renaming turns a queue's name as people write it, often without its path, into the name to write after an edit.
type renaming struct {
	isFair        bool
	before, after []string
	rename        func(path string) string
	known         map[string]string
}

func (n *renaming) name(written string) string {
	if _, isKnown := n.known[written]; !isKnown {
		n.known[written] = n.shortest(written)
	}
	return n.known[written]
}

// shortest keeps a name that still leads to its queue, and otherwise gives one of the same style if there is one.
func (n *renaming) shortest(written string) string {
	path := n.resolve(n.before, written)
	if path == "" {
		return written
	}
	path = n.rename(path)
	if isWithin(written, "root") {
		return path
	}
	parts := strings.Split(path, ".")
	asLong := strings.Join(parts[max(len(parts)-1-strings.Count(written, "."), 1):], ".")
	for _, name := range []string{written, asLong, strings.TrimPrefix(path, "root.")} {
		if n.resolve(n.after, name) == path {
			return name
		}
	}
	return path
}

// resolve gives the path that a scheduler takes a name for, or "" if there is none or more than one. The Fair Scheduler
// starts from the root. The Capacity Scheduler looks for the name's first part anywhere in the tree.
func (n *renaming) resolve(paths []string, name string) string {
	switch {
	case name == "" || isWithin(name, "root"):
		return name
	case n.isFair:
		return "root." + name
	}
	first, _, _ := strings.Cut(name, ".")
	if matches := MatchQueues(paths, first); len(matches) == 1 {
		return matches[0] + name[len(first):]
	}
	return ""
}

// mappings renames the queues in a list of rules such as "u:alice:etl, g:analysts:adhoc".
func (n *renaming) mappings(list string) string {
	rules := strings.Split(list, ",")
	for i, rule := range rules {
		queueAt := strings.LastIndex(rule, ":") + 1
		queue := strings.TrimSpace(rule[queueAt:])
		rules[i] = rule[:queueAt] + strings.Replace(rule[queueAt:], queue, n.name(queue), 1)
	}
	return strings.Join(rules, ",")
}

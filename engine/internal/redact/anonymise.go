package redact

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/load"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/stats"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/scenario"
)

// Anonymise writes scenarios anew with other names for their users, groups, apps and hosts, the same in each. Whatever
// else could name someone is left out: comments, the title, and what a run does not read. An empty text stays empty.
func Anonymise(texts []string) ([]string, error) {
	n := newNames(texts)
	results := make([]string, len(texts))
	// A queue may be named after a user who appears further on, so the first round only learns the names.
	for range 2 {
		for i, text := range texts {
			if text == "" {
				continue
			}
			a := &anonymiser{names: n, document: scenario.Read(text), lines: strings.Split(text, "\n")}
			results[i] = a.scenario()
			if a.err != nil {
				return nil, a.err
			}
		}
	}
	return results, nil
}

// anonymiser works on one scenario.
type anonymiser struct {
	*names
	document *scenario.Document
	lines    []string
	err      error
}

// The importer's comments that are worth keeping, and cannot name anyone.
const estimateComment = " # an estimate"

var versionComment = regexp.MustCompile(`(?m)^# The ResourceManager is Hadoop \d+(\.\d+)*`)

func (a *anonymiser) scenario() string {
	if fault := a.document.Fault(); fault != nil {
		a.err = fault
		return ""
	}
	source := a.document.Source()
	if source == "" {
		a.err = errors.New("only a scenario can be anonymised, and this text has no queues")
		return ""
	}
	a.keep = source == scenario.QData || source == scenario.Mock
	// Entries with a count are named before anything that refers to their members.
	for _, node := range entriesOf(a.document.Get("nodes")) {
		a.host(node.Get("name").Text())
	}
	for _, event := range entriesOf(a.document.Get("events")) {
		for _, node := range entriesOf(event.Get("addNodes")) {
			a.host(node.Get("name").Text())
		}
	}
	for _, app := range entriesOf(a.document.Get("apps")) {
		a.app(app.Get("name").Text())
	}

	var out strings.Builder
	if version := versionComment.FindString(a.document.Text()); version != "" {
		out.WriteString(version + ".\n")
	}
	writeBlock(&out, a.value(a.document.Get(), "", "").entries, "")
	return out.String()
}

// entriesOf allows for a list of one that is written without its brackets.
func entriesOf(list scenario.Value) []scenario.Value {
	if list.IsMap() {
		return []scenario.Value{list}
	}
	return list.Items()
}

// value anonymises a value by its key, and by the key of the map or list that holds it. Both are in lower case.
func (a *anonymiser) value(v scenario.Value, holder, key string) *tree {
	t := &tree{isList: v.IsList(), isMap: v.IsMap(), isBare: v.IsBare()}
	switch {
	case v.IsList():
		for _, item := range v.Items() {
			t.entries = append(t.entries, a.value(item, holder, key))
		}
	case v.IsMap():
		for _, entry := range v.Entries() {
			if kept := a.entry(entry, holder, key); kept != nil {
				t.entries = append(t.entries, kept)
			}
		}
	case v.Given():
		t.text = a.scalar(v, holder, key)
	}
	return t
}

// entry anonymises one entry of the map at a key. It is nil for one that is left out.
func (a *anonymiser) entry(entry scenario.Value, holder, key string) *tree {
	name := entry.Name
	own := strings.ToLower(name)
	switch {
	case key == "" && slices.Contains([]string{"about", "notes", "imported", "lesson"}, own):
		return nil
	case key == "" && own == "title":
		return &tree{name: name, text: "An anonymised scenario"}
	case key == "conf", key == "assumed":
		name, value, isRead := a.property(name, confValue(entry))
		if !isRead || !entry.Given() {
			return nil
		}
		return &tree{name: name, text: value, isBare: entry.IsBare()}
	case holder == "expect" && key == "apps":
		name = a.app(name)
		own = "app"
	case holder == "expect" && key == "queues":
		path, partition, _ := strings.Cut(name, "@")
		name = strings.TrimSuffix(a.queue(path)+"@"+partition, "@")
		own = "figures"
	case key == "users":
		name = a.user(name)
		own = "figures"
	}
	t := a.value(entry, key, own)
	t.name = name
	if line := entry.At().Line; own == "am" && line > 0 && line <= len(a.lines) && strings.HasSuffix(a.lines[line-1], estimateComment) {
		t.comment = estimateComment
	}
	return t
}

// confValue joins a value that is written as a list. YAML takes Hadoop's [memory=1024,vcores=2] for one too.
func confValue(v scenario.Value) string {
	if !v.IsList() {
		return v.Text()
	}
	var parts []string
	for _, item := range v.Items() {
		parts = append(parts, item.Text())
	}
	joined := strings.Join(parts, ",")
	if strings.Contains(joined, "=") {
		return "[" + joined + "]"
	}
	return joined
}

func (a *anonymiser) scalar(v scenario.Value, holder, key string) string {
	text := v.Text()
	switch key {
	case "user":
		return a.user(text)
	case "groups":
		return a.group(text)
	case "queue", "path":
		return a.queue(text)
	case "packedapps":
		return a.packedApps(v)
	case "expect":
		if goal, err := stats.ParseGoal(text); err == nil && goal.Queue != "" {
			return strings.Replace(text, goal.Queue, a.queue(goal.Queue), 1)
		}
	case "waitsfor":
		return a.app(text)
	case "node", "removenodes":
		return a.host(text)
	case "name":
		if holder == "nodes" || holder == "addnodes" {
			return a.host(text)
		}
		return a.app(text)
	case "capacityscheduler", "yarnsite":
		return a.propertyFile(a.properties(v))
	case "allocations":
		root, err := xmltree.Parse(text)
		if err != nil {
			a.err = err
			return ""
		}
		var out strings.Builder
		a.allocations(&out, root, "", "")
		return out.String()
	}
	return text
}

// properties reads a file with its variables filled in, since those that define them are about to be left out.
func (a *anonymiser) properties(file scenario.Value) []scenario.Property {
	problems := &problem.List{}
	var all []scenario.Property
	if site := a.document.Get("yarnSite"); site.Given() {
		all = load.Properties(site.Traced(), problems)
	}
	for _, entry := range a.document.Get("conf").Entries() {
		all = append(all, scenario.Property{Key: entry.Name, Value: entry.Text()})
	}
	others := len(all)
	all = load.ExpandVariables(append(all, load.Properties(file.Traced(), problems)...), problems)
	if err := problems.Err(); err != nil {
		a.err = err
		return nil
	}
	return all[others:]
}

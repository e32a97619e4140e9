package lesson

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario/matrix"
	"github.com/yarnlab/yarnlab/engine/scenario/xmltree"
)

// Verdict is how an attempt at a challenge stands.
type Verdict struct {
	// Forbidden names something that was changed against the rules. The goals are then not tried.
	Forbidden string
	// Unmet holds, for each goal, the first figure that falls short, or nil.
	Unmet []*report.Check
}

// Met reports whether the goal at an index is achieved.
func (v Verdict) Met(goal int) bool { return v.Forbidden == "" && v.Unmet[goal] == nil }

// Solved reports whether every goal is met within the rules.
func (v Verdict) Solved() bool {
	return v.Forbidden == "" && !slices.ContainsFunc(v.Unmet, func(c *report.Check) bool { return c != nil })
}

// Judge runs the learner's scenario against the challenge.
func (l *Lesson) Judge(attempt string) (Verdict, error) {
	start, err := edited(l.Scenario, l.Challenge.Edit)
	if err != nil {
		return Verdict{}, err
	}
	var facts [2]facts
	for i, text := range []string{start, attempt} {
		if facts[i], err = factsOf(text); err != nil {
			return Verdict{}, err
		}
	}
	verdict := Verdict{Forbidden: forbidden(facts[0], facts[1], l.Challenge.MayChange)}
	if verdict.Forbidden != "" {
		return verdict, nil
	}
	for _, goal := range l.Challenge.Goals {
		check, err := unmet(attempt, goal.Expect)
		if err != nil {
			return Verdict{}, err
		}
		verdict.Unmet = append(verdict.Unmet, check)
	}
	return verdict, nil
}

// facts is what a scenario says, whatever its layout and comments: each value under its path, such as
// "apps.etl.priority" or "allocations.etl.maxAMShare".
type facts map[string]string

func forbidden(before, after facts, mayChange []string) string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		allows := func(name string) bool {
			return strings.Contains(strings.ToLower("."+path+"."), strings.ToLower("."+name+"."))
		}
		if before[path] != after[path] && !slices.ContainsFunc(mayChange, allows) {
			return path
		}
	}
	return ""
}

func factsOf(text string) (facts, error) {
	// The engine's limits on nesting and aliases make the walk below safe.
	if _, err := engine.Parse(text); err != nil {
		return nil, err
	}
	var top map[string]any
	if err := yaml.Unmarshal([]byte(text), &top); err != nil {
		return nil, err
	}
	f := facts{}
	for key, value := range top {
		source, _ := value.(string)
		switch key {
		case "title", "about", "until", "expect":
		case "qdata":
			f.addMatrix(source)
		case "allocations", "capacityScheduler":
			if root, err := xmltree.Parse(source); err == nil {
				f.addXML(key, root)
			} else {
				f[key] = source
			}
		default:
			f.addYAML(key, value)
		}
	}
	return f, nil
}

func (f facts) addYAML(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			f.addYAML(path+"."+key, item)
		}
	case []any:
		for i, item := range value {
			fields, _ := item.(map[string]any)
			name, _ := fields["name"].(string)
			f.addYAML(path+"."+cmp.Or(name, strconv.Itoa(i+1)), item)
		}
	default:
		f[path] += fmt.Sprintln(value)
	}
}

func (f facts) addXML(path string, parent *xmltree.Element) {
	for _, e := range parent.Children {
		name, named := e.Attr("name")
		switch {
		case e.Name == "property":
			parts := map[string]string{}
			for _, part := range e.Children {
				parts[part.Name] = strings.TrimSpace(part.Text)
			}
			f[parts["name"]] += parts["value"] + "\n"
		case named:
			f[path+"."+name] += e.Name + "\n"
			f.addXML(path+"."+name, e)
		default:
			f[path+"."+e.Name] += strings.TrimSpace(e.Text) + "\n"
			f.addXML(path+"."+e.Name, e)
		}
	}
}

func (f facts) addMatrix(text string) {
	m, err := matrix.Parse(text)
	if err != nil {
		f["qdata"] = text
		return
	}
	for row, cells := range m.Cells {
		for column, cell := range cells {
			// A parent's cells follow from its children's when the grid is edited.
			if m.Queues[column].Leaf() {
				f["qdata."+matrix.QueueName(column)+"."+matrix.Row(row).String()] = cell.Text
			}
		}
	}
}

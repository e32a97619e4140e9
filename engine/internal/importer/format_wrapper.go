package importer

import (
	"slices"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/importer/unwrap"
	"github.com/yarnlab/yarnlab/engine/internal/place"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// A wrapper is a ConfigMap, an env file or any other container of Hadoop's files. It gives way to those, which are then
// imported as if they had been given by themselves. Each syntax has two rows in the table of formats: the first searches
// the text and takes a wrapper with queues, and the second takes any other.

func wrapsQueuesInText(in *input) bool {
	return !isJSON(in.text) && in.takeWrapped(unwrap.FromText(in.text))
}

func wrapsQueuesInJSON(in *input) bool {
	found := in.parsed()
	return found.syntax == jsonSyntax && found.tree != nil && in.takeWrapped(unwrap.FromJSON(in.text, found.tree))
}

func wrapsSite(in *input) bool { return in.wrapped != nil }

// isHelmValues finds YAML that has a scenario's key for queues, such as capacityScheduler, only inside another key.
func isHelmValues(text string) bool {
	margin := -1
	for line := range strings.Lines(text) {
		unindented := strings.TrimLeft(line, " ")
		key, _, hasColon := strings.Cut(unindented, ":")
		if !hasColon || strings.ContainsAny(key, ` #{"`) {
			continue
		}
		indent := len(line) - len(unindented)
		isSource := slices.ContainsFunc(setting.Sources, func(source string) bool { return strings.EqualFold(key, source) })
		if isSource {
			return margin >= 0 && indent > margin && !hasKeyLine(text, "yarnlab")
		}
		isScenarios := slices.Contains(setting.ScenarioKeys, key)
		if margin < 0 && isScenarios {
			return false
		}
		if margin < 0 {
			margin = indent
		}
	}
	return false
}

// isJSON is false where the JSON is a value in YAML or a word of a command.
func isJSON(text string) bool {
	start := jsonStart(text)
	if start < 0 {
		return false
	}
	above := strings.TrimSpace(text[:start])
	opensValue := func(ending string) bool { return strings.HasSuffix(above, ending) }
	return !slices.ContainsFunc([]string{": |", ": |-", ": >", ": >-", "'[", " '", "='", `\`}, opensValue)
}

// takeWrapped keeps what was found in an input, and reports whether that has queues.
func (in *input) takeWrapped(found *unwrap.Contents) (hasQueues bool) {
	if found == nil {
		return false
	}
	in.wrapped = found
	for _, r := range found.Remarks {
		in.problems.Add(problem.New(r.Kind, in.at(r.Offset), "%s", r.Message))
		in.refused = in.refused || r.Kind == report.Refused
	}
	return slices.ContainsFunc(found.Files, func(f unwrap.File) bool { return f.Name != unwrap.Site })
}

func collectWrapper(j *job, in *input) {
	j.inputs = slices.DeleteFunc(j.inputs, func(other *input) bool { return other == in })
	j.addWrapped(in)
}

func (j *job) addWrapped(outer *input) {
	if outer.wrapped == nil || outer.refused {
		return
	}
	for _, f := range outer.wrapped.Files {
		in := outer.inner(f)
		j.inputs = append(j.inputs, in)
		if in.collect != nil {
			in.collect(j, in)
		}
	}
}

// inner makes an input of a file inside this one. Its format follows from its name, and its places are this one's.
func (in *input) inner(f unwrap.File) *input {
	inner := &input{name: string(f.Name), outer: in, problems: in.problems}
	kind := Kind(f.Name)
	if f.XML.Text != "" {
		inner.text = f.XML.Text + "\n"
		inner.raw = inner.text
		inner.end = len(inner.text)
		inner.source = f.XML.Source
	} else {
		inner.name = in.name
		inner.raw = asLines(f.Properties)
		inner.source = func(int) int { return f.Offset() }
		inner.contents = &contents{syntax: lineSyntax, isConfiguration: true, properties: in.placed(f.Properties)}
		if f.Name == unwrap.Capacity {
			kind = capacityProperties
		}
	}
	inner.index = place.NewIndex(inner.name, inner.text)
	inner.parsed()
	all := formats()
	inner.format = all[slices.IndexFunc(all, func(f format) bool { return f.kind == kind })]
	return inner
}

func (in *input) placed(found []unwrap.Property) []scenario.Property {
	properties := make([]scenario.Property, len(found))
	for i, p := range found {
		properties[i] = scenario.Property{Key: p.Key, Value: keepBlank(p.Value), KeyAt: in.at(p.KeyOffset), ValueAt: in.at(p.ValueOffset)}
	}
	return properties
}

// asLines is the text in which a scenario keeps the properties, to read them again when another file joins it.
func asLines(properties []unwrap.Property) string {
	var out strings.Builder
	for _, p := range properties {
		out.WriteString(p.Key + "=" + strings.ReplaceAll(p.Value, "\n", " ") + "\n")
	}
	return out.String()
}

package load

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/internal/propertyfile"
	"github.com/yarnlab/yarnlab/engine/internal/xmltree"
	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// conf reads the properties that an event sets.
func (l *loader) conf(conf value) []scenario.Property {
	return l.keys.check(l.expand(l.confEntries(conf)))
}

func (l *loader) confEntries(conf value) []scenario.Property {
	var properties []scenario.Property
	for _, v := range l.entries(conf) {
		switch key := strings.TrimSpace(v.Name); {
		case v.IsMap():
			l.refuse(v.KeyAt(),
				"conf is flat: write each property's whole name on one line, such as yarn.scheduler.fair.preemption: true")
		case v.Given():
			properties = append(properties, scenario.Property{Key: key, Value: l.confValue(key, v), KeyAt: v.KeyAt(), ValueAt: v.At()})
		case strings.Contains(key, "="):
			l.refuse(v.KeyAt(), "write this as %s", strings.Replace(v.Name, "=", ": ", 1))
		}
	}
	return properties
}

// confValue gives a value as Hadoop would have it: a list joined, and a size or a time as a plain number.
func (l *loader) confValue(key string, v value) string {
	if v.IsList() {
		return l.confList(key, v)
	}
	text := l.text(v)
	known, _ := setting.Find(key)
	_, err := strconv.ParseInt(strings.TrimSpace(text), 0, 64)
	if known == nil || err == nil || text == "" || strings.Contains(text, "${") {
		return text
	}
	isYAMLTruth := v.IsBare() && slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(text))
	switch {
	case known.Kind == setting.Megabytes:
		return strconv.FormatInt(l.signed(v, phrase.ParseMegabytes, 0), 10)
	case known.Kind == setting.Millis:
		return strconv.FormatInt(l.signed(v, phrase.ParseMillis, 0), 10)
	case known.Kind == setting.Bool && isYAMLTruth:
		return strconv.FormatBool(l.boolean(v, false))
	}
	return text
}

func (l *loader) confList(key string, list value) string {
	var parts []string
	for _, item := range items(list, "an entry of "+key) {
		parts = append(parts, l.text(item))
	}
	joined := strings.Join(parts, ",")
	// YAML takes Hadoop's [memory=1024,vcores=2] for a list.
	if len(parts) > 0 && strings.Contains(parts[0], "=") {
		return "[" + joined + "]"
	}
	return joined
}

// XML parses a file, or refuses it and returns nil.
func XML(file scenario.Text, problems *problem.List) *xmltree.Element {
	root, err := xmltree.Parse(file.Value)
	if fault, ok := errors.AsType[*xmltree.Error](err); ok {
		problems.Refuse(file.Locate(fault.Offset), "%s", fault.Message)
	}
	return root
}

// Properties reads one of Hadoop's configuration files as its Configuration class does.
func Properties(file scenario.Text, problems *problem.List) []scenario.Property {
	properties, _ := readProperties(file, problems)
	return properties
}

// readProperties also gives the keys that the file makes final.
func readProperties(file scenario.Text, problems *problem.List) (properties []scenario.Property, final map[string]bool) {
	root := XML(file, problems)
	if root == nil {
		return nil, nil
	}
	if root.Name == "allocations" {
		problems.Refuse(file.Locate(root.Start), "this is the Fair Scheduler's file; it belongs under allocations")
		return nil, nil
	}
	final = map[string]bool{}
	for _, p := range propertyfile.Read(file.Value, root, file.Locate, problems) {
		final[p.Key] = p.Final
		if p.Value != "" {
			properties = append(properties, scenario.Property{
				Key: p.Key, Value: p.Value, KeyAt: file.Locate(p.KeyOffset), ValueAt: file.Locate(p.ValueOffset),
			})
		}
	}
	return properties, final
}

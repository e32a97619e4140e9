package load

import (
	"maps"
	"strings"

	"github.com/yarnlab/yarnlab/engine/internal/limit"
	"github.com/yarnlab/yarnlab/engine/internal/problem"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// valuesOf gives the last value of each key.
func valuesOf(properties []scenario.Property) map[string]string {
	values := make(map[string]string, len(properties))
	for _, p := range properties {
		values[p.Key] = p.Value
	}
	return values
}

// layOver makes the variables those of a queue file on top of yarn-site.xml, as the Capacity Scheduler has them.
func (l *loader) layOver(file []scenario.Property) {
	l.variables = valuesOf(file)
	for key, value := range l.siteVariables {
		if _, inFile := l.variables[key]; !inFile {
			l.variables[key] = value
		}
	}
	maps.Copy(l.variables, l.overrides)
	l.keys.noteVariables(file)
}

// expand fills in the variables of a scenario's properties. What the ResourceManager reads for itself never sees the
// queue file.
func (l *loader) expand(properties []scenario.Property) []scenario.Property {
	return expand(properties, l.problems, func(key string) map[string]string {
		if setting.SiteOnly(key) {
			return l.siteVariables
		}
		return l.variables
	})
}

// ExpandVariables replaces ${name} with the value of that property in the same list, as Hadoop does on reading one.
// A name that the list lacks stays, since another file may have it.
func ExpandVariables(properties []scenario.Property, problems *problem.List) []scenario.Property {
	values := valuesOf(properties)
	return expand(properties, problems, func(string) map[string]string { return values })
}

// expand changes properties in place. variablesOf gives the values that a key's ${...} may name.
func expand(properties []scenario.Property, problems *problem.List, variablesOf func(key string) map[string]string) []scenario.Property {
	const maxSubstitutions = 20 // Hadoop's
	budget := limit.AliasBytes
	for i := range properties {
		p := &properties[i]
		for round := 0; ; round++ {
			before, name, after := firstVariable(p.Value)
			if name == "" || name == p.Key {
				break
			}
			value, isKnown := variablesOf(p.Key)[name]
			if !isKnown {
				break
			}
			budget -= len(p.Value) + len(value)
			if round == maxSubstitutions || budget < 0 {
				problems.Refuse(p.ValueAt, "the ${...} in %s do not end within the limits of %d substitutions and %d MiB",
					p.Key, maxSubstitutions, limit.AliasBytes>>20)
				return nil
			}
			p.Value = before + value + after
		}
	}
	return properties
}

// firstVariable cuts a value around its first ${name}. A name has no space and no $, so of nested ones the inner is
// first. The name is empty if there is none.
func firstVariable(value string) (before, name, after string) {
	rest := value
	for {
		_, inside, isOpened := strings.Cut(rest, "${")
		end := strings.IndexAny(inside, "} $")
		if !isOpened || end < 0 {
			return value, "", ""
		}
		if end > 0 && inside[end] == '}' {
			return value[:len(value)-len(inside)-len("${")], inside[:end], inside[end+1:]
		}
		rest = inside[end:]
	}
}

// VariablesIn lists the names that the values of properties refer to.
func VariablesIn(properties []scenario.Property) map[string]bool {
	names := map[string]bool{}
	for _, p := range properties {
		for _, name, rest := firstVariable(p.Value); name != ""; _, name, rest = firstVariable(rest) {
			names[name] = true
		}
	}
	return names
}

// noteVariables keeps the keys that properties refer to from being called unknown.
func (c *keyChecker) noteVariables(properties []scenario.Property) {
	if c.variables == nil {
		c.variables = map[string]bool{}
	}
	maps.Copy(c.variables, VariablesIn(properties))
}

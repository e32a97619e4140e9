package knob

import (
	"fmt"
	"strings"

	"github.com/yarnlab/yarnlab/engine/phrase"
	"github.com/yarnlab/yarnlab/engine/scenario"
	"github.com/yarnlab/yarnlab/engine/setting"
)

// Parse reads a knob's name for the scenario in text. It takes what Name gives, and a property's full name.
func Parse(text, name string) (Knob, error) {
	document := scenario.Read(text)
	source := document.Source()
	for _, k := range readings(name) {
		if !k.appliesTo(source) {
			continue
		}
		if source == scenario.Allocations && k.Queue != "" {
			var err error
			k.Queue, err = fairQueue(document, strings.TrimSuffix(name, "."+k.Key))
			return k, err
		}
		if k.Key == setting.CapacityPrefix+"root."+name {
			return k.inCapacityQueue(document)
		}
		return k, nil
	}
	if strings.HasPrefix(name, "yarn.") {
		return Knob{Key: name}, nil // The run warns of it, as it would in conf.
	}
	return Knob{}, unknown(name, source)
}

// ParsePatch reads the name of a patch that applies to the scenario in text, in any letter case.
func ParsePatch(text, name string) (Knob, error) {
	source := scenario.Read(text).Source()
	scope := setting.ScopeOf(string(source))
	var names []string
	for _, patch := range setting.Patches() {
		isNamed := strings.EqualFold(patch.Name, name)
		applies := patch.Scope&scope != 0
		switch {
		case isNamed && applies:
			return Knob{Key: patch.Name}, nil
		case isNamed:
			return Knob{}, fmt.Errorf("%s has no effect on a scenario with %s", patch.Name, source)
		case applies:
			names = append(names, patch.Name)
		}
	}
	if likely, ok := phrase.Likely(name, names); ok {
		return Knob{}, fmt.Errorf("there is no patch %q; did you mean %s?", name, likely)
	}
	return Knob{}, fmt.Errorf("there is no patch %q; the manual's page on settings lists them", name)
}

// readings lists the knobs that a name could stand for, the most literal first.
func readings(name string) []Knob {
	found := []Knob{{Key: name}}
	for _, prefix := range prefixes {
		found = append(found, Knob{Key: prefix + name})
	}
	if dot := strings.LastIndex(name, "."); dot > 0 {
		owner := name[:dot]
		key := name[dot+1:]
		if user, ok := strings.CutPrefix(owner, "user."); ok {
			found = append(found, Knob{Key: key, User: user})
		}
		if owner != "root" && !strings.HasPrefix(owner, "root.") {
			owner = "root." + owner
		}
		found = append(found, Knob{Key: key, Queue: owner}, Knob{Key: setting.CapacityPrefix + owner + "." + key})
	}
	return found
}

func unknown(name string, source scenario.Source) error {
	var keys []string
	for _, p := range setting.All() {
		if p.Scope&setting.ScopeOf(string(source)) != 0 {
			keys = append(keys, strings.TrimPrefix(Knob{Key: p.Key}.Name(), "<queue>."))
		}
	}
	last := name[strings.LastIndex(name, ".")+1:]
	switch likely, ok := phrase.Likely(last, keys); {
	case ok && likely == name:
		return fmt.Errorf("%s belongs to a queue or a user: write root.QUEUE.%[1]s", name)
	case ok && likely != last:
		return fmt.Errorf("there is no setting %q; did you mean %s?", name, strings.TrimSuffix(name, last)+likely)
	}
	return fmt.Errorf("there is no setting %q for a scenario with %s", name, source)
}

func (k Knob) appliesTo(source scenario.Source) bool {
	if _, isRow := k.row(); isRow {
		return source == scenario.QData
	}
	p := k.Property()
	return p != nil && p.Scope&setting.ScopeOf(string(source)) != 0
}

// Package setting is the one table of Hadoop's properties, the allocation file's elements, the patch switches and the
// releases. It feeds parsing, completion, the settings form, the JSON Schema and the reference page.
package setting

import "strings"

// ScenarioKeys are a scenario's top-level keys, in their usual order.
var ScenarioKeys = []string{
	"yarnlab", "title", "about", "charts", "hadoop", "pace", "patches", "defaults", "conf", "assumed", "qdata", "amContainers",
	"mock", "capacityScheduler", "allocations", "yarnSite", "nodes", "apps", "events", "until", "notes", "expect", "imported", "packedApps",
}

// Charts are the names by which a scenario or a lesson says which charts come first.
var Charts = []string{"cluster", "queues", "apps", "am", "users"}

// Sources are the keys that describe a scenario's queues. It has one of them.
var Sources = []string{"qdata", "mock", "capacityScheduler", "allocations"}

// Scope is a set of scenario sources.
type Scope uint8

// The scopes.
const (
	// Testbed is the qdata and mock sources.
	Testbed Scope = 1 << iota
	// CapacityXML is the capacityScheduler source.
	CapacityXML
	// Fair is the allocations source.
	Fair

	Capacity = Testbed | CapacityXML
	Any      = Capacity | Fair
)

// ScopeOf returns the scope of a scenario's source key.
func ScopeOf(source string) Scope {
	switch source {
	case "allocations":
		return Fair
	case "capacityScheduler":
		return CapacityXML
	}
	return Testbed
}

// Kind is the type of a value.
type Kind string

// The kinds of value.
const (
	Bool      Kind = "boolean"
	Integer   Kind = "integer"
	Number    Kind = "number"
	Millis    Kind = "milliseconds"
	Seconds   Kind = "seconds"
	Megabytes Kind = "megabytes"
	Choice    Kind = "choice"
	List      Kind = "list"
	Resources Kind = "resources"
	Text      Kind = "text"
)

// Place is where a setting is written.
type Place uint8

// The places.
const (
	InConf Place = iota
	InAllocations
	InQueue
	InUser
)

// Property describes one of Hadoop's properties, or one element of the allocation file.
type Property struct {
	// Key may hold the placeholders <queue> (a full path), <label>, <user> and <name>.
	Key   string
	Place Place
	Scope Scope
	Kind  Kind
	// Default is that of the reference release; TestDefault replaces it under "defaults: tests".
	Default, TestDefault string
	// AddedBy is the change that brought the property. While that switch is off, the key is ignored.
	AddedBy *Patch
	// OtherDefault replaces Default while the switch ChangedBy is not as in the reference release.
	ChangedBy    *Patch
	OtherDefault string
	// DefaultNote describes a default that is no fixed value, such as "the parent's".
	DefaultNote string
	Choices     []string
	// Min, Max and Step are the range worth exploring in a form, a sweep or a search; they refuse nothing.
	Min, Max, Step float64
	// Label is a short name for forms. A property that has one is among the main settings.
	Label string
	Help  string
	// Proposal marks what no Hadoop release has.
	Proposal bool
	// Unmodelled marks what affects a real cluster's scheduling and not the simulation.
	Unmodelled bool
}

var properties []*Property

// define adds a property to the table.
func define(p Property) *Property {
	properties = append(properties, &p)
	return &p
}

// All returns the table.
func All() []*Property { return properties }

// DefaultUnder returns the default of a Hadoop that has the switches for which has is true.
func (p *Property) DefaultUnder(has func(*Patch) bool) string {
	if p.ChangedBy != nil && has(p.ChangedBy) != Reference.Has(p.ChangedBy) {
		return p.OtherDefault
	}
	return p.Default
}

// Name fills the key's placeholders from left to right.
func (p *Property) Name(args ...string) string {
	name := ""
	rest := p.Key
	for _, arg := range args {
		before, after, _ := strings.Cut(rest, "<")
		_, rest, _ = strings.Cut(after, ">")
		name += before + arg
	}
	return name + rest
}

// Find returns the property that a key in conf sets, and what fills its placeholders. The most specific one wins.
func Find(key string) (found *Property, args []string) {
	if key == "" {
		return nil, nil
	}
	longest := -1
	for _, p := range properties {
		// Few keys end alike, and that is quicker to see than a match.
		last := p.Key[len(p.Key)-1]
		mayMatch := last == '>' || last == key[len(key)-1]
		if p.Place != InConf || !mayMatch {
			continue
		}
		filled, ok := match(p.Key, key)
		if !ok {
			continue
		}
		if fixedLength := len(key) - len(strings.Join(filled, "")); fixedLength > longest {
			found = p
			args = filled
			longest = fixedLength
		}
	}
	return found, args
}

// match gives each placeholder the text up to the next fixed part of the pattern.
func match(pattern, key string) (args []string, ok bool) {
	fixed, pattern, more := strings.Cut(pattern, "<")
	key, ok = strings.CutPrefix(key, fixed)
	if !ok {
		return nil, false
	}
	for more {
		var placeholder, arg string
		placeholder, pattern, _ = strings.Cut(pattern, ">")
		fixed, pattern, more = strings.Cut(pattern, "<")
		if more {
			arg, key, ok = strings.Cut(key, fixed)
		} else {
			arg, ok = strings.CutSuffix(key, fixed)
			key = ""
		}
		isPath := arg == "root" || strings.HasPrefix(arg, "root.")
		if !ok || arg == "" || placeholder == "queue" && !isPath {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, key == ""
}

// Element returns the element of the allocation file that has this name in this place, or nil.
func Element(place Place, name string) *Property {
	for _, p := range properties {
		if p.Place == place && p.Key == name {
			return p
		}
	}
	return nil
}

// Split reads the value of a List: names between commas, trimmed, without the empty ones.
func Split(value string) []string {
	var items []string
	for item := range strings.SplitSeq(value, ",") {
		if name := strings.TrimSpace(item); name != "" {
			items = append(items, name)
		}
	}
	return items
}

package placement

import (
	"strings"
	"testing"
)

type fakeTree []Queue

func (t fakeTree) named(name string) (found []Queue) {
	for _, q := range t {
		if q.Path == name || strings.HasSuffix(q.Path, "."+name) && !strings.Contains(name, ".") {
			found = append(found, q)
		}
	}
	return found
}

func (t fakeTree) Find(name string) (Queue, bool) {
	if found := t.named(name); len(found) == 1 {
		return found[0], true
	}
	return Queue{}, false
}

func (t fakeTree) Ambiguous(name string) bool { return len(t.named(name)) > 1 }

var tree = fakeTree{
	{Path: "root"},
	{Path: "root.default", Leaf: true},
	{Path: "root.etl", Leaf: true},
	{Path: "root.users", Managed: true},
	{Path: "root.teams", Flexible: true},
	{Path: "root.teams.etl", Leaf: true},
	{Path: "root.teams.ops", Leaf: true},
}

func TestPlace(t *testing.T) {
	app := App{Name: "nightly", User: "a.lee", Queue: Default, Groups: []string{"staff", "dev", "ops"}}
	for rules, want := range map[string]string{
		"u:bob:ops":                           "",
		"u:bob:default,g:dev:ops":             "root.teams.ops",
		"u:%user:users.%user":                 "root.users.a_dot_lee",
		"u:%user:teams.%primary_group.%user":  "root.teams.staff.a_dot_lee",
		"u:%user:root.teams.%secondary_group": "root.teams.ops",
		"u:%user:%primary_group":              "root.default",

		`{"rules": [{"type": "application", "matches": "nightly", "policy": "reject"}]}`: "rejected",
		`{"rules": [{"type": "user", "matches": "*", "policy": "user", "parentQueue": "root.users", "create": false},
			{"type": "user", "matches": "*", "policy": "setDefaultQueue", "value": "root.etl"},
			{"type": "user", "matches": "*", "policy": "defaultQueue"}]}`: "root.etl",
	} {
		parse := ParseMappings
		if rules[0] == '{' {
			parse = ParseJSON
		}
		parsed, err := parse(rules)
		if err != nil {
			t.Fatalf("%s: %v", rules, err)
		}
		result := Place(parsed, tree, app)
		got := result.Path
		if result.Rejected {
			got = "rejected"
		}
		if got != want {
			t.Errorf("%s placed the app in %q, want %q", rules, got, want)
		}
	}
}

func TestCheckRefusesTargetsThatCannotBeLeaves(t *testing.T) {
	for mapping, want := range map[string]string{
		"u:bob:etl":               "several queues are named etl",
		"u:bob:nowhere":           "no queue is named nowhere",
		"u:bob:teams":             "root.teams is not a leaf",
		"u:bob:root.missing":      "its parent creates no queues",
		"u:%user:default.%user":   "root.default is a leaf",
		"u:%user:root.gone.%user": "cannot be created",
	} {
		rules, err := ParseMappings(mapping)
		if err == nil {
			err = rules[0].Check(tree)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", mapping, err, want)
		}
	}
}

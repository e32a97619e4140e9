package setting

import (
	"slices"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for key, want := range map[string]struct {
		property *Property
		args     []string
	}{
		"maximum-am-resource-percent":          {MaximumAMPercent, nil},
		"root.a.b.maximum-am-resource-percent": {QueueMaximumAMPercent, []string{"root.a.b"}},
		"a.maximum-am-resource-percent":        {},
		"maximum-am-resource-percentage":       {},
	} {
		if property, args := Find(CapacityPrefix + key); property != want.property || !slices.Equal(args, want.args) {
			t.Errorf("Find(%s) = %v, %q", key, property, args)
		}
	}
}

func TestEveryPropertyIsDescribedAndFoundByItsOwnName(t *testing.T) {
	for _, p := range All() {
		if p.Help == "" || p.Kind == "" || p.Scope == 0 {
			t.Errorf("%s lacks help, a kind or a scope", p.Key)
		}
		args := slices.Repeat([]string{"root"}, strings.Count(p.Key, "<"))
		if found, _ := Find(p.Name(args...)); p.Place == InConf && found != p {
			t.Errorf("%s is found as %v", p.Key, found)
		}
	}
}

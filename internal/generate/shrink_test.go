package generate

import (
	"reflect"
	"slices"
	"testing"
)

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	family := Family{Make: func(s *Source) (scenario Scenario) {
		for range s.Between(0, 20) {
			scenario.Nodes = append(scenario.Nodes, Node{Memory: s.Between(0, 100)})
		}
		return scenario
	}}
	small := family.Shrink([]int{6, 30, 5, 99, 70, 12, 8}, "", 1000, func(s Scenario) bool {
		return slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.Memory >= 90 })
	})
	if want := []Node{{Memory: 90}}; !reflect.DeepEqual(small.Nodes, want) {
		t.Errorf("shrunk to %+v, want %+v", small.Nodes, want)
	}
}

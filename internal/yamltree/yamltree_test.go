package yamltree

import "testing"

func TestOnlyTheSameTextSharesItsTree(t *testing.T) {
	first, _ := Parse("a: 1")
	if again, _ := Parse("a: 1"); again != first {
		t.Error("the same text was parsed twice")
	}
	if other, err := Parse("a: 2"); err != nil || other.Content[1].Value != "2" {
		t.Errorf("another text gave %v, %v", other, err)
	}
}

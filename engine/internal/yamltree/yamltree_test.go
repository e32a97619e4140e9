package yamltree

import (
	"errors"
	"strings"
	"testing"
)

func TestOnlyTheSameTextSharesItsTree(t *testing.T) {
	first, _ := Parse("a: 1")
	if again, _ := Parse("a: 1"); again != first {
		t.Error("the same text was parsed twice")
	}
	if other, err := Parse("a: 2"); err != nil || other.Content[1].Value != "2" {
		t.Errorf("another text gave %v, %v", other, err)
	}
}

func TestAFaultIsPlacedInATextOfAnyLength(t *testing.T) {
	const entry = "  - name: app\n    queue: etl\n"
	for _, fault := range []string{"   user: x\n", "\tuser: x\n", "    user: x: y\n", "    user: @x\n", "    user: [a}\n"} {
		for entries, slack := range map[int]int{1: 0, 1000: 0, 10_000: 1} {
			text := "apps:\n" + strings.Repeat(entry, entries) + fault + strings.Repeat(entry, 20)
			_, err := Parse(text)
			placed, ok := errors.AsType[*Error](err)
			if !ok {
				t.Fatalf("%q: got %v", fault, err)
			}
			if line := strings.Count(text[:placed.Offset], "\n") + 1; line < 2*entries+2 || line > 2*entries+2+slack {
				t.Errorf("%q after %d entries: line %d, %v", fault, entries, line, err)
			}
		}
	}
}

package deepcopy

import (
	"reflect"
	"testing"
)

type item struct {
	name  string
	count int
	owner *world
}

type constant struct{ value int }

type world struct {
	// count points at a field of an element of front.
	count       *int
	front, back []item
	byItem      map[*item]any
	fixed       *constant
}

func newWorld() *world {
	items := make([]item, 4)
	w := &world{count: &items[2].count, front: items[:1:3], back: items[2:], fixed: &constant{1}}
	items[3] = item{name: "last", owner: w}
	w.byItem = map[*item]any{&items[3]: w}
	return w
}

func isConstant(t reflect.Type) bool { return t == reflect.TypeFor[*constant]() }

func TestACopyIsJoinedUpAsTheOriginalIs(t *testing.T) {
	copied := Of(newWorld(), isConstant)
	*copied.count = 7
	if copied.back[0].count != 7 || copied.front[:3][2].count != 7 {
		t.Error("a pointer to a field, and two slices of its array, no longer meet")
	}
	last := &copied.back[1]
	if last.name != "last" || last.owner != copied || copied.byItem[last] != any(copied) {
		t.Errorf("the ways back to the root do not lead to the copy: %+v", copied)
	}
}

func TestACopySharesOnlyWhatItIsToldTo(t *testing.T) {
	original := newWorld()
	copied := Of(original, isConstant)
	*copied.count = 7
	clear(copied.byItem)
	if *original.count != 0 || len(original.byItem) != 1 {
		t.Errorf("changing the copy changed the original: %+v", original)
	}
	if copied.fixed != original.fixed {
		t.Error("the constant was copied")
	}
}

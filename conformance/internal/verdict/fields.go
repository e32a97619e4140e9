package verdict

import (
	"maps"
	"math"
	"slices"
)

// compare checks every value in want against got. Entries of lists are matched by name; if the lists are
// complete, an entry that only yarnlab has is a difference too.
func (v *Verdict) compare(where string, want, got any, complete bool) {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		if !ok {
			v.differ("%s: only Hadoop has it", where)
			return
		}
		for _, key := range slices.Sorted(maps.Keys(want)) {
			v.compare(where+" "+key, want[key], object[key], complete)
		}
	case []any:
		wanted, listed := byName(want), byName(got)
		v.compare(where, wanted, listed, complete)
		for _, name := range slices.Sorted(maps.Keys(listed)) {
			if complete && wanted[name] == nil {
				v.differ("%s %s: only yarnlab has it", where, name)
			}
		}
	default:
		v.Fields++
		if want != got && !sameFraction(want, got) {
			v.differ("%s: Hadoop %v, yarnlab %v", where, want, got)
		}
	}
}

// sameFraction reports whether two numbers spell one float32: where two spellings are equally near, Go and the judge
// may each take another.
func sameFraction(a, b any) bool {
	x, _ := a.(float64)
	y, _ := b.(float64)
	return x != math.Trunc(x) && float32(x) == float32(y)
}

func byName(list any) map[string]any {
	entries, _ := list.([]any)
	named := make(map[string]any, len(entries))
	for _, entry := range entries {
		object, _ := entry.(map[string]any)
		name := ""
		for _, key := range []string{"name", "path", "partition"} {
			if part, _ := object[key].(string); part != "" && key == "partition" {
				name += "@" + part
			} else {
				name += part
			}
		}
		if name == "" {
			name, _ = object["user"].(string) // A queue's AM shares are named by their user.
		}
		named[name] = entry
	}
	return named
}

package resource

import (
	"encoding/json"
	"fmt"
	"iter"
	"unique"

	"github.com/yarnlab/yarnlab/engine/internal/hashorder"
)

// Counts is how much an amount has of resources other than memory and vcores. The zero value has none.
//
// In JSON it is an object such as {"yarn.io/gpu": 4}, which leaves out each resource that is at 0.
type Counts struct {
	// The counts are a list in the order of their names, without zeros. Equal lists are one list in memory. So an
	// Amount stays comparable, and is only one word larger, which lets Go keep it in registers.
	first unique.Handle[count]
}

type count struct {
	kind Kind
	n    int64
	rest Counts
}

func prepend(kind Kind, n int64, rest Counts) Counts {
	if n == 0 {
		return rest
	}
	return Counts{unique.Make(count{kind, n, rest})}
}

// IsZero reports whether there is none of any resource.
func (c Counts) IsZero() bool { return c == Counts{} }

// Equal is ==, for libraries that would otherwise look at unexported fields.
func (c Counts) Equal(d Counts) bool { return c == d }

// All yields each resource that is not at 0, in the order of their names.
func (c Counts) All() iter.Seq2[Kind, int64] {
	return func(yield func(Kind, int64) bool) {
		for rest := c; !rest.IsZero(); {
			next := rest.first.Value()
			if !yield(next.kind, next.n) {
				return
			}
			rest = next.rest
		}
	}
}

// MarshalJSON writes the counts by name.
func (c Counts) MarshalJSON() ([]byte, error) {
	byName := map[Kind]int64{}
	for kind, n := range c.All() {
		byName[kind] = n
	}
	return json.Marshal(byName)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Counts) UnmarshalJSON(data []byte) error {
	var byName map[Kind]int64
	if err := json.Unmarshal(data, &byName); err != nil {
		return err
	}
	*c = Counts{}
	for kind, n := range byName {
		if kind == Memory || kind == VCores {
			return fmt.Errorf("%s has a field of its own, and cannot be among an amount's resources", kind)
		}
		*c = c.with(kind, n)
	}
	return nil
}

// inHadoopsOrder lists the resources as the HashMap does in which Hadoop keeps their types.
func (c Counts) inHadoopsOrder() (kinds []Kind) {
	for kind := range c.All() {
		kinds = append(kinds, kind)
	}
	hashorder.Sort(kinds, func(kind Kind) string { return string(kind) })
	return kinds
}

func (c Counts) get(kind Kind) int64 {
	for held, n := range c.All() {
		if held == kind {
			return n
		}
	}
	return 0
}

func (c Counts) with(kind Kind, n int64) Counts {
	if c.IsZero() {
		return prepend(kind, n, c)
	}
	first := c.first.Value()
	switch {
	case kind < first.kind:
		return prepend(kind, n, c)
	case kind == first.kind:
		return prepend(kind, n, first.rest)
	}
	return prepend(first.kind, first.n, first.rest.with(kind, n))
}

func (c Counts) each(f func(n int64) int64) Counts {
	if c.IsZero() {
		return c
	}
	first := c.first.Value()
	return prepend(first.kind, f(first.n), first.rest.each(f))
}

// take splits off the count of a kind, before which the list must have no other.
func (c Counts) take(kind Kind) (n int64, rest Counts) {
	if c.IsZero() {
		return 0, c
	}
	if first := c.first.Value(); first.kind == kind {
		return first.n, first.rest
	}
	return 0, c
}

// firstKind is the first name in two lists, of which one may be empty.
func firstKind(c, d Counts) Kind {
	switch {
	case c.IsZero():
		return d.first.Value().kind
	case d.IsZero():
		return c.first.Value().kind
	}
	return min(c.first.Value().kind, d.first.Value().kind)
}

func (c Counts) zip(d Counts, f func(m, n int64) int64) Counts {
	if c.IsZero() && d.IsZero() {
		return c
	}
	kind := firstKind(c, d)
	m, restOfC := c.take(kind)
	n, restOfD := d.take(kind)
	return prepend(kind, f(m, n), restOfC.zip(restOfD, f))
}

func sum(c, d Counts) Counts        { return c.zip(d, func(m, n int64) int64 { return m + n }) }
func difference(c, d Counts) Counts { return c.zip(d, func(m, n int64) int64 { return m - n }) }
func least(c, d Counts) Counts      { return c.zip(d, func(m, n int64) int64 { return min(m, n) }) }
func most(c, d Counts) Counts       { return c.zip(d, func(m, n int64) int64 { return max(m, n) }) }

func multiple(c Counts, times int) Counts {
	return c.each(func(n int64) int64 { return n * int64(times) })
}

func fits(c, room Counts) bool {
	for c != room {
		kind := firstKind(c, room)
		var need, have int64
		need, c = c.take(kind)
		have, room = room.take(kind)
		if need > have {
			return false
		}
	}
	return true
}

// The next four call f only where there is something to work out. They take it as a parameter because Go then still
// inlines Amount's arithmetic, which a call by name would make too costly for that.

func (c Counts) combine(d Counts, f func(c, d Counts) Counts) Counts {
	if d == (Counts{}) {
		return c
	}
	return f(c, d)
}

func (c Counts) choose(d Counts, f func(c, d Counts) Counts) Counts {
	if c == d {
		return c
	}
	return f(c, d)
}

func (c Counts) scale(times int, f func(c Counts, times int) Counts) Counts {
	if c == (Counts{}) {
		return c
	}
	return f(c, times)
}

func (c Counts) equalOr(d Counts, f func(c, d Counts) bool) bool { return c == d || f(c, d) }

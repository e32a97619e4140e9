// Package deepcopy copies a running simulation, whatever its types, so that no scheduler needs code of its own for it.
//
// The usual libraries will not do: a scheduler keeps pointers to fields and to the elements of slices, and slices that
// share an array. So a copy takes two passes. The first finds every stretch of memory that can be reached, and joins
// those that overlap. The second copies each stretch, and points every reference at the same place in the copy.
//
// Functions are not copied, so the value must hold no closure over itself.
package deepcopy

import (
	"reflect"
	"sort"
	"unsafe"
)

// Of returns a copy of all that root leads to. A pointer or slice whose type isShared accepts is kept as it is, which
// suits what never changes.
func Of[T any](root *T, isShared func(reflect.Type) bool) *T {
	c := &copier{
		layouts: layouts{isShared: isShared, known: map[reflect.Type]*layout{}},
		seen:    map[stretch]bool{},
		maps:    map[unsafe.Pointer]reflect.Value{},
	}
	c.add(unsafe.Pointer(root), c.of(reflect.TypeFor[T]()), 1)
	// The list grows as it is read.
	for i := 0; i < len(c.stretches); i++ {
		c.stretches[i].visit(c.find)
	}
	c.joinOverlaps()
	c.copies = make([]unsafe.Pointer, len(c.stretches))
	for i, s := range c.stretches {
		c.copies[i] = s.clone()
	}
	for i, s := range c.stretches {
		s.start = c.copies[i]
		s.visit(c.redirect)
	}
	return (*T)(c.inCopy(unsafe.Pointer(root)))
}

type copier struct {
	layouts
	stretches []stretch
	seen      map[stretch]bool
	// copies holds where the copy of each stretch starts.
	copies []unsafe.Pointer
	// maps holds each map that was found, and its copy once that is made.
	maps map[unsafe.Pointer]reflect.Value
}

// stretch is so many values of one type, side by side.
type stretch struct {
	start  unsafe.Pointer
	layout *layout
	count  int
}

func (s stretch) end() uintptr { return uintptr(s.start) + uintptr(s.count)*s.layout.size }

// visit calls action with the place of each reference in the stretch.
func (s stretch) visit(action func(unsafe.Pointer, *reference)) {
	for r := range s.layout.references {
		ref := &s.layout.references[r]
		for i := range uintptr(s.count) {
			action(unsafe.Add(s.start, i*s.layout.size+ref.offset), ref)
		}
	}
}

// clone copies the stretch, without following its references.
func (s stretch) clone() unsafe.Pointer {
	if s.count == 1 {
		return addressOf(reflect.NewAt(s.layout.of, s.start).Elem())
	}
	original := reflect.SliceAt(s.layout.of, s.start, s.count)
	cloned := reflect.MakeSlice(original.Type(), s.count, s.count)
	reflect.Copy(cloned, original)
	return cloned.UnsafePointer()
}

// addressOf puts a value in new memory.
func addressOf(value reflect.Value) unsafe.Pointer {
	holder := reflect.New(value.Type())
	holder.Elem().Set(value)
	return holder.UnsafePointer()
}

// target is what the pointer or slice at a place refers to. A slice counts up to its capacity, which may be used again.
func (c *copier) target(place unsafe.Pointer, ref *reference) stretch {
	found := stretch{start: *(*unsafe.Pointer)(place), layout: c.elementOf(ref), count: 1}
	if ref.of.Kind() == reflect.Slice {
		found.count = cap(*(*[]byte)(place)) // Every slice has the same header.
	}
	return found
}

func (s stretch) isEmpty() bool { return s.start == nil || s.count == 0 || s.layout.size == 0 }

func (c *copier) add(start unsafe.Pointer, of *layout, count int) {
	found := stretch{start, of, count}
	if !found.isEmpty() && !c.seen[found] {
		c.seen[found] = true
		c.stretches = append(c.stretches, found)
	}
}

// find notes what the reference at a place leads to.
func (c *copier) find(place unsafe.Pointer, ref *reference) {
	if ref.isDirect() {
		found := c.target(place, ref)
		c.add(found.start, found.layout, found.count)
		return
	}
	value := reflect.NewAt(ref.of, place).Elem()
	if value.IsNil() {
		return
	}
	if value.Kind() == reflect.Interface {
		c.through(value.Elem(), c.find)
		return
	}
	if _, known := c.maps[value.UnsafePointer()]; known {
		return
	}
	c.maps[value.UnsafePointer()] = reflect.Value{}
	for entry := value.MapRange(); entry.Next(); {
		c.through(entry.Key(), c.find)
		c.through(entry.Value(), c.find)
	}
}

// redirect points the reference at a place to the copy.
func (c *copier) redirect(place unsafe.Pointer, ref *reference) {
	if ref.isDirect() {
		if found := c.target(place, ref); !found.isEmpty() {
			*(*unsafe.Pointer)(place) = c.inCopy(found.start)
		}
		return
	}
	value := reflect.NewAt(ref.of, place).Elem()
	switch {
	case value.IsNil():
	case value.Kind() == reflect.Interface:
		value.Set(c.through(value.Elem(), c.redirect))
	default:
		value.Set(c.copyOfMap(value))
	}
}

func (c *copier) copyOfMap(original reflect.Value) reflect.Value {
	if copied := c.maps[original.UnsafePointer()]; copied.IsValid() {
		return copied
	}
	copied := reflect.MakeMapWithSize(original.Type(), original.Len())
	c.maps[original.UnsafePointer()] = copied
	for entry := original.MapRange(); entry.Next(); {
		copied.SetMapIndex(c.through(entry.Key(), c.redirect), c.through(entry.Value(), c.redirect))
	}
	return copied
}

// through applies an action to a value that has no address, being in a map or an interface, and returns the result.
func (c *copier) through(value reflect.Value, action func(unsafe.Pointer, *reference)) reflect.Value {
	of := c.of(value.Type())
	if len(of.references) == 0 {
		return value
	}
	held := stretch{addressOf(value), of, 1}
	held.visit(action)
	return reflect.NewAt(of.of, held.start).Elem()
}

// joinOverlaps leaves the stretches apart and in the order of their addresses. One that is not inside the one before
// can overlap it only as another slice of the same array.
func (c *copier) joinOverlaps() {
	all := c.stretches
	sort.Slice(all, func(i, j int) bool {
		if all[i].start == all[j].start {
			return all[i].end() > all[j].end()
		}
		return uintptr(all[i].start) < uintptr(all[j].start)
	})
	joined := all[:1]
	for _, next := range all[1:] {
		last := &joined[len(joined)-1]
		switch {
		case uintptr(next.start) >= last.end():
			joined = append(joined, next)
		case next.end() > last.end():
			last.count += int((next.end() - last.end()) / last.layout.size)
		}
	}
	c.stretches = joined
}

// inCopy is the place in the copy of a place that was found in the original.
func (c *copier) inCopy(place unsafe.Pointer) unsafe.Pointer {
	i := sort.Search(len(c.stretches), func(i int) bool { return c.stretches[i].end() > uintptr(place) })
	return unsafe.Add(c.copies[i], uintptr(place)-uintptr(c.stretches[i].start))
}

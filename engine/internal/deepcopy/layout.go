package deepcopy

import "reflect"

// layout says where a type holds the references that a copy must follow.
type layout struct {
	of         reflect.Type
	size       uintptr
	references []reference
}

// reference is a pointer, slice, map or interface within a value.
type reference struct {
	offset uintptr
	of     reflect.Type
	// element is the layout of what a pointer or a slice refers to, once that has been needed.
	element *layout
}

// isDirect reports whether the reference begins with the address of what it refers to.
func (r *reference) isDirect() bool {
	return r.of.Kind() == reflect.Pointer || r.of.Kind() == reflect.Slice
}

// layouts works each type out once.
type layouts struct {
	isShared func(reflect.Type) bool
	known    map[reflect.Type]*layout
}

func (l *layouts) of(t reflect.Type) *layout {
	if l.known[t] == nil {
		l.known[t] = &layout{of: t, size: t.Size(), references: l.appendReferences(nil, t, 0)}
	}
	return l.known[t]
}

func (l *layouts) elementOf(r *reference) *layout {
	if r.element == nil {
		r.element = l.of(r.of.Elem())
	}
	return r.element
}

func (l *layouts) appendReferences(found []reference, t reflect.Type, offset uintptr) []reference {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		if !l.isShared(t) {
			found = append(found, reference{offset: offset, of: t})
		}
	case reflect.Map, reflect.Interface:
		found = append(found, reference{offset: offset, of: t})
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			found = l.appendReferences(found, field.Type, offset+field.Offset)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			found = l.appendReferences(found, t.Elem(), offset+i*t.Elem().Size())
		}
	default:
		// Numbers and strings are copied with what holds them.
	}
	return found
}

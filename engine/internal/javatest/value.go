package javatest

import (
	"math"
	"slices"
	"strconv"
)

type valueKind uint8

const (
	opaque valueKind = iota // what could not be read
	numberValue
	textValue
	boolValue
	listValue
	symbol // a name, field or call that stands for itself: on.text(items...)
)

// value is an expression with its constants folded. What cannot be folded stays as symbols, to be matched by shape.
type value struct {
	kind   valueKind
	at     int
	text   string
	number float64
	whole  bool    // a number of an integer type
	pieces []Piece // of a text
	on     *value
	items  []value // a list's elements or a call's arguments
}

// known reports whether the value is a number, a text or a boolean.
func (v value) known() bool { return v.kind >= numberValue && v.kind <= boolValue }

// named reports whether the value is a name, a field or a call with one of these names.
func (v value) named(names ...string) bool { return v.kind == symbol && slices.Contains(names, v.text) }

// receiver is what a field or call belongs to.
func (v value) receiver() value {
	if v.on == nil {
		return value{}
	}
	return *v.on
}

// item is an element or an argument, and opaque if there are too few.
func (v value) item(i int) value {
	if i < 0 || i >= len(v.items) {
		return value{}
	}
	return v.items[i]
}

// numberAt is opaque for a number that a float64 may not hold exactly.
func numberAt(at int, n float64, whole bool) value {
	if math.IsNaN(n) || math.Abs(n) > 1<<53 {
		return value{at: at}
	}
	return value{kind: numberValue, at: at, number: n, whole: whole, text: strconv.FormatFloat(n, 'f', -1, 64)}
}

func textAt(at int, text string) value {
	return value{kind: textValue, at: at, text: text, pieces: []Piece{{text, at}}}
}

func (v value) asPieces() []Piece {
	if v.kind == textValue {
		return v.pieces
	}
	return []Piece{{v.text, v.at}}
}

package place

import (
	"strings"
	"testing"
)

func TestOffsetUndoesPosition(t *testing.T) {
	text := strings.Repeat("größe: 8 €\n\n"+strings.Repeat("é long line ", 30)+"\n", 5)
	index := NewIndex("", text)
	for offset := range text {
		at := index.Position(offset)
		if got := index.Offset(at.Line, at.Column); got != offset {
			t.Fatalf("%d:%d is at %d, want %d", at.Line, at.Column, got, offset)
		}
	}
}

func TestAPlacePastALinesEndIsTheNextLinesStart(t *testing.T) {
	index := NewIndex("", "ab\ncd")
	if next, end := index.Offset(1, 9), index.Offset(7, 1); next != 3 || end != 5 {
		t.Errorf("got %d and %d, want 3 and 5", next, end)
	}
}

package site

import (
	"bytes"
	"errors"
	"testing"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

func TestNearSegmentsAreJoinedWithZeros(t *testing.T) {
	const custom = "\x00\x02\x01x"
	// "c" at 4, "ab" at 0, and "d" far away at 100, whose address needs a byte for its sign.
	const apart = "\x0b\x15\x03" + "\x00\x41\x04\x0b\x01c" + "\x00\x41\x00\x0b\x02ab" + "\x00\x41\xe4\x00\x0b\x01d"
	const together = "\x0b\x12\x02" + "\x00\x41\x00\x0b\x05ab\x00\x00c" + "\x00\x41\xe4\x00\x0b\x01d"
	got, err := joinDataSegments([]byte(wasmHeader + custom + apart + custom))
	if want := []byte(wasmHeader + custom + together + custom); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAModuleOfAnotherLayoutStopsTheBuild(t *testing.T) {
	for name, sections := range map[string]string{
		"a passive segment":   "\x0b\x04\x01\x01\x01a",
		"a section cut short": "\x0b\x15\x03",
	} {
		if _, err := joinDataSegments([]byte(wasmHeader + sections)); !errors.Is(err, errNotFromGo) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

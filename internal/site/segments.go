package site

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of WebAssembly's binary format that joinDataSegments meets.
const (
	wasmHeaderBytes = 8
	dataSectionID   = 11
	// A segment opens with memory 0, and then has its address as an i32.const and an end.
	firstMemory = 0x00
	i32Const    = 0x41
	endOfConst  = 0x0b
)

// longestJoinedGap is the most zeros that are written out to spare a segment.
const longestJoinedGap = 64

var errNotFromGo = errors.New("the module is not laid out as Go's linker writes one")

// segment is data that a module copies to an address when it starts.
type segment struct {
	address int
	data    []byte
}

func (s segment) end() int { return s.address + len(s.data) }

// joinDataSegments returns a module that starts with the same memory and compresses better. Go's linker leaves out
// each run of zeros, and so writes up to 100,000 segments, whose addresses cost more to download than the zeros.
func joinDataSegments(module []byte) ([]byte, error) {
	in := &wasmReader{rest: module}
	out := slices.Clone(in.bytes(wasmHeaderBytes))
	for len(in.rest) > 0 && !in.failed {
		id := byte(in.number())
		content := in.bytes(in.number())
		if id == dataSectionID {
			segments, err := readSegments(content)
			if err != nil {
				return nil, err
			}
			content = writeSegments(joined(segments))
		}
		out = appendSized(append(out, id), content)
	}
	if in.failed {
		return nil, errNotFromGo
	}
	return out, nil
}

func readSegments(section []byte) (segments []segment, err error) {
	in := &wasmReader{rest: section}
	for count := in.number(); count > 0 && !in.failed; count-- {
		in.expect(firstMemory, i32Const)
		address := in.number()
		in.expect(endOfConst)
		segments = append(segments, segment{address, in.bytes(in.number())})
	}
	if in.failed {
		return nil, errNotFromGo
	}
	return segments, nil
}

// joined relies on the linker's segments not overlapping.
func joined(segments []segment) (result []segment) {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	for _, next := range segments {
		if len(result) == 0 || next.address-result[len(result)-1].end() > longestJoinedGap {
			result = append(result, segment{address: next.address})
		}
		last := &result[len(result)-1]
		zeros := make([]byte, next.address-last.end())
		last.data = append(append(last.data, zeros...), next.data...)
	}
	return result
}

func writeSegments(segments []segment) []byte {
	section := appendNumber(nil, len(segments))
	for _, s := range segments {
		section = append(section, firstMemory, i32Const)
		section = appendAddress(section, s.address)
		section = append(section, endOfConst)
		section = appendSized(section, s.data)
	}
	return section
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) } //nolint:gosec // Never negative.

func appendSized(out, data []byte) []byte { return append(appendNumber(out, len(data)), data...) }

// appendAddress writes a signed number, which needs one more byte where its top bit would read as a minus sign.
func appendAddress(out []byte, address int) []byte {
	const signBit, moreBit = 0x40, 0x80
	out = appendNumber(out, address)
	if last := len(out) - 1; out[last]&signBit != 0 {
		out[last] |= moreBit
		out = append(out, 0)
	}
	return out
}

// wasmReader remembers its first failure, so that callers check once.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) bytes(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.failed = true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *wasmReader) number() int {
	n, length := binary.Uvarint(r.rest)
	if length <= 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[length:]
	return int(n) //nolint:gosec // The format's numbers have 32 bits.
}

func (r *wasmReader) expect(want ...byte) {
	if !slices.Equal(r.bytes(len(want)), want) {
		r.failed = true
	}
}

package shrink

import (
	"encoding/binary"
	"slices"
)

// The opcodes that this package meets, from https://webassembly.github.io/spec/core/binary/instructions.html.
const (
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opLastNumeric  = 0xc4
	opExtended     = 0xfc

	extendedLastTruncation = 7
	extendedMemoryCopy     = 10
	extendedMemoryFill     = 11

	// noResult is the type of a block that leaves no value.
	noResult = 0x40
)

// instruction is one instruction of a function.
type instruction struct {
	op byte
	// operand is the label, the variable or the constant, if that is not negative.
	operand int
	// labels are those of a br_table.
	labels  []int
	encoded []byte
}

func (i instruction) is(op byte, operand int) bool { return i.op == op && i.operand == operand }

func (i instruction) opensBlock() bool { return i.op == opBlock || i.op == opLoop || i.op == opIf }

// reader remembers its first failure, so that callers check once.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) more() bool { return len(r.rest) > 0 && r.err == nil }

func (r *reader) bytes(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.err = errNotFromGo
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte {
	taken := r.bytes(1)
	if taken == nil {
		return 0
	}
	return taken[0]
}

// number reads a number in LEB128. A negative one is passed over, and has no meaning.
func (r *reader) number() int {
	const valueBits, moreBit = 7, 0x80
	n := 0
	for shift := 0; ; shift += valueBits {
		b := r.byte()
		n |= int(b&^moreBit) << shift
		if b&moreBit == 0 {
			return n
		}
	}
}

func (r *reader) expect(want ...byte) {
	if !slices.Equal(r.bytes(len(want)), want) {
		r.err = errNotFromGo
	}
}

// instruction reads one of the instructions that Go's assembler can write, and fails on any other.
func (r *reader) instruction() instruction {
	start := r.rest
	i := instruction{op: r.byte()}
	switch op := i.op; {
	case i.opensBlock(), op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet,
		op == opMemorySize, op == opMemoryGrow, op == opI32Const, op == opI64Const:
		i.operand = r.number()
	case op == opBrTable:
		for left := r.number(); left >= 0 && r.more(); left-- {
			i.labels = append(i.labels, r.number())
		}
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		r.number()
		r.number()
	case op == opF32Const:
		r.bytes(4)
	case op == opF64Const:
		r.bytes(8)
	case op == opExtended:
		r.skipExtended()
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect,
		op >= opFirstNumeric && op <= opLastNumeric:
		// These have no operand.
	default:
		r.err = errNotFromGo
	}
	i.encoded = start[:len(start)-len(r.rest)]
	return i
}

func (r *reader) skipExtended() {
	switch op := r.number(); {
	case op == extendedMemoryCopy:
		r.expect(0, 0)
	case op == extendedMemoryFill:
		r.expect(0)
	case op > extendedLastTruncation:
		r.err = errNotFromGo
	}
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, data []byte) []byte { return append(appendNumber(out, len(data)), data...) }

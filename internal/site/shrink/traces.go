package shrink

import (
	"bytes"
	"encoding/binary"
)

// Go's runtime has a record for each function, which points into a table of names and a table of values by program
// counter. The collector, stack growth, defer and recover need some of that. The rest is read only to print or
// profile a stack, and each reader takes an offset of 0 as "none": see pcvalue and funcline1 in runtime/symtab.go,
// and printArgs in runtime/traceback.go. Unsafe points are for preemption by signal, which WebAssembly does not have.

// tablesMagic opens the runtime's pcHeader on this target. Go changes it whenever it changes the layout.
const tablesMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// The offsets of the fields of pcHeader, in runtime/symtab.go.
const (
	headerFunctions = 8
	headerNames     = 32
	headerUnits     = 40
	headerValues    = 56
	headerIndex     = 64
)

// The offsets of the fields of _func, in runtime/runtime2.go.
const (
	funcName      = 4
	funcSP        = 16
	funcFile      = 20
	funcLine      = 24
	funcNPCData   = 28
	funcUnit      = 32
	funcStartLine = 36
	funcNFuncData = 43
	funcPCData    = 44
)

// The indexes of a function's further tables, in internal/abi/symtab.go.
const (
	pcDataUnsafePoint  = 0
	pcDataArgLiveIndex = 3
	// funcDataArgInfo is followed by ArgLiveInfo and WrapInfo, which also serve only traces.
	funcDataArgInfo = 5
	funcDataKinds   = 8
)

// anonymous replaces the names. runtime.panicwrap parses its caller's name, and ends the program unless it is a method's.
const anonymous = "go.(*unnamed).function\x00"

// dropTraceTables clears, in a module's memory, what only stack traces need. Nothing else moves.
func dropTraceTables(memory []byte) error {
	start := bytes.Index(memory, []byte(tablesMagic))
	if start < 0 || bytes.Count(memory, []byte(tablesMagic)) > 1 {
		return errNotFromGo
	}
	tables := memory[start:]
	header := func(field int) int { return word(tables, field) }
	index := tables[header(headerIndex):]
	values := newValueTables(tables[header(headerValues):header(headerIndex)])
	names := tables[header(headerNames):header(headerUnits)]
	anonymousAt := dropNames(names)

	for n := range header(headerFunctions) {
		// An entry of the index is a function's address, and then the offset of its record.
		record := index[word(index, 8*n+4):]
		if int(record[funcNFuncData]) > funcDataKinds {
			return errNotFromGo
		}
		if names[word(record, funcName)] == 0 {
			setWord(record, funcName, anonymousAt)
		}
		dropFromRecord(record, values)
	}
	copy(names[anonymousAt:], anonymous)
	clear(tables[header(headerUnits):header(headerIndex)])
	copy(tables[header(headerValues):], values.kept)
	return nil
}

// dropNames clears the names by which the runtime decides nothing, and returns an offset with room for anonymous.
// It tells its own goroutines by "runtime." (isSystemGoroutine), and two stubs of reflect by name (argMapInternal).
func dropNames(names []byte) (room int) {
	offset := 0
	for name := range bytes.SplitSeq(names, []byte{0}) {
		needed := bytes.HasPrefix(name, []byte("runtime.")) || bytes.HasPrefix(name, []byte("reflect."))
		if !needed {
			clear(name)
		}
		if !needed && len(name) >= len(anonymous) {
			room = offset
		}
		offset += len(name) + 1
	}
	return room
}

func dropFromRecord(record []byte, values *valueTables) {
	for _, field := range []int{funcFile, funcLine, funcUnit, funcStartLine} {
		setWord(record, field, 0)
	}
	setWord(record, funcSP, values.keep(word(record, funcSP)))

	pcData := word(record, funcNPCData)
	for kind := range pcData {
		field := funcPCData + 4*kind
		if kind == pcDataUnsafePoint || kind == pcDataArgLiveIndex {
			setWord(record, field, 0)
		} else {
			setWord(record, field, values.keep(word(record, field)))
		}
	}

	// The list of funcdata ends the record, so it can be cut short.
	funcData := record[funcPCData+4*pcData:]
	for kind := funcDataArgInfo; kind < int(record[funcNFuncData]); kind++ {
		setWord(funcData, 4*kind, 0)
	}
	record[funcNFuncData] = min(record[funcNFuncData], funcDataArgInfo)
}

// valueTables gathers the tables of values by program counter that are still needed.
type valueTables struct {
	all, kept []byte
	// moved maps an offset in all to one in kept.
	moved map[int]int
}

func newValueTables(all []byte) *valueTables {
	// Offset 0 means that there is no table.
	return &valueTables{all: all, kept: []byte{0}, moved: map[int]int{0: 0}}
}

// keep returns the new offset of a table.
func (v *valueTables) keep(offset int) int {
	if moved, ok := v.moved[offset]; ok {
		return moved
	}
	// A table is pairs of a change of value and a distance. It ends at a change of 0, unless that is the first.
	in := &reader{rest: v.all[offset:]}
	in.number()
	in.number()
	for in.number() != 0 {
		in.number()
	}
	v.moved[offset] = len(v.kept)
	v.kept = append(v.kept, v.all[offset:len(v.all)-len(in.rest)]...)
	return v.moved[offset]
}

func word(data []byte, offset int) int { return int(binary.LittleEndian.Uint32(data[offset:])) }

func setWord(data []byte, offset, value int) {
	binary.LittleEndian.PutUint32(data[offset:], uint32(value))
}

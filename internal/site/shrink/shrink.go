// Package shrink rewrites a WebAssembly module from Go's linker, so that it does the same and compresses better.
// It rests on what Go's jumps and tables mean, which a general optimizer cannot know.
package shrink

import (
	"errors"
	"slices"
)

const (
	headerBytes   = 8
	codeSectionID = 10
	dataSectionID = 11
)

var errNotFromGo = errors.New("the module is not laid out as Go's linker writes one")

// Options says what a module may lose.
type Options struct {
	// Anonymous drops the names, files and lines that a stack trace shows. A panic still has its message.
	Anonymous bool
}

// Module returns the rewritten module.
func Module(module []byte, o Options) ([]byte, error) {
	in := &reader{rest: module}
	out := slices.Clone(in.bytes(headerBytes))
	for in.more() {
		id := in.byte()
		content := in.bytes(in.number())
		var err error
		switch id {
		case codeSectionID:
			content, err = rewriteCode(content)
		case dataSectionID:
			content, err = rewriteData(content, o)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, id), content)
	}
	return out, in.err
}

// rewriteData writes the module's memory as one segment. Go's linker leaves out each run of zeros, and so writes up
// to 100,000 segments, whose addresses cost more to download than the zeros.
func rewriteData(section []byte, o Options) ([]byte, error) {
	const firstMemory = 0
	in := &reader{rest: section}
	var memory []byte
	for count := in.number(); count > 0 && in.more(); count-- {
		in.expect(firstMemory, opI32Const)
		address := in.number()
		in.expect(opEnd)
		data := in.bytes(in.number())
		missing := max(0, address+len(data)-len(memory))
		memory = append(memory, make([]byte, missing)...)
		copy(memory[address:], data)
	}
	if in.err != nil {
		return nil, in.err
	}
	if o.Anonymous {
		if err := dropTraceTables(memory); err != nil {
			return nil, err
		}
	}
	oneSegmentAtZero := []byte{1, firstMemory, opI32Const, 0, opEnd}
	return appendSized(oneSegmentAtZero, memory), nil
}

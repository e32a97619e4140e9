package shrink

// Go's assembler (cmd/internal/obj/wasm) lays out a function so that a goroutine can resume anywhere in it:
//
//	block                    the exit, if the function calls another
//	  loop                   the dispatch, if the function jumps
//	    block block block    one for each place
//	      br_table           to the place that the local variable PC_B names
//	    end  PLACE 0  end  PLACE 1  end  PLACE 2
//	  end
//	end  i32.const 1         tells the caller that the goroutine is being suspended
//
// Each jump sets PC_B and branches to the dispatch, and each call is followed by a br_if to the exit. A branch counts
// the blocks that it leaves, so these differ from place to place, and compress badly. Two rewrites make them alike:
//
//   - A jump forward branches straight to its place, which is also faster.
//   - A br_if to the exit returns 1 where it stands.

const (
	localPCB = 0
	// absent is the level of a block that a function does not have.
	absent = -1
)

// function is a function while it is rewritten. The level of a block is the number of blocks around it.
type function struct {
	exit, dispatch int
	// places gives, for each value of PC_B, the level of the block that ends at that place.
	places []int
	// depth is the number of open blocks. The first ahead of them have been open since the br_table.
	depth, ahead int
	out          []byte
}

func rewriteCode(section []byte) ([]byte, error) {
	in := &reader{rest: section}
	count := in.number()
	out := appendNumber(nil, count)
	var code []instruction
	for ; count > 0 && in.more(); count-- {
		body := &reader{rest: in.bytes(in.number())}
		locals := readLocals(body)
		code = code[:0]
		for body.more() {
			code = append(code, body.instruction())
		}
		if body.err != nil {
			return nil, body.err
		}
		f := &function{out: locals}
		f.rewrite(code)
		out = appendSized(out, f.out)
	}
	return out, in.err
}

// readLocals returns a copy of the declarations with which a function's body starts.
func readLocals(body *reader) []byte {
	count := body.number()
	locals := appendNumber(nil, count)
	for ; count > 0 && body.more(); count-- {
		locals = appendNumber(locals, body.number())
		locals = append(locals, body.byte())
	}
	return locals
}

func (f *function) rewrite(code []instruction) {
	opening := f.readOpening(code)
	f.keep(code[:opening])
	for rest := code[opening:]; len(rest) > 0; {
		rest = rest[f.rewriteNext(rest):]
	}
}

// readOpening learns the function's blocks, and returns the number of instructions up to and with the br_table.
// A function of another shape is all opening, and so stays as it is.
func (f *function) readOpening(code []instruction) int {
	// The stack pointer is first copied to a local variable.
	const firstBlock = 2
	if !startsWith(code, opGlobalGet, opLocalSet) {
		return len(code)
	}
	blocks := code[firstBlock:]
	for startsWith(blocks[f.depth:], opBlock) || startsWith(blocks[f.depth:], opLoop) {
		f.depth++
	}
	rest := blocks[f.depth:]
	dispatches := startsWith(rest, opLocalGet, opBrTable) && rest[0].operand == localPCB
	if !dispatches {
		return len(code)
	}
	f.ahead = f.depth
	for _, label := range rest[1].labels {
		f.places = append(f.places, f.level(label))
	}
	f.exit, f.dispatch = absent, absent
	lastPlace := f.places[len(f.places)-1]
	for level, block := range blocks[:lastPlace] {
		if block.op == opLoop {
			f.dispatch = level
		} else {
			f.exit = level
		}
	}
	return firstBlock + f.depth + 2
}

// rewriteNext writes what code starts with, and returns the number of instructions that it took.
func (f *function) rewriteNext(code []instruction) int {
	next := code[0]
	if startsWith(code, opIf, opI32Const, opLocalSet, opBr, opEnd) {
		if level, ok := f.forwardJump(code[1:], f.depth+1); ok {
			f.branch(opBrIf, level)
			return 5
		}
	}
	if level, ok := f.forwardJump(code, f.depth); ok {
		f.branch(opBr, level)
		return 3
	}
	switch {
	case next.op == opBrIf && f.exit != absent && f.level(next.operand) == f.exit:
		f.out = append(f.out, opIf, noResult, opI32Const, 1, opReturn, opEnd)
		return 1
	case next.opensBlock():
		f.depth++
	case next.op == opEnd:
		f.depth--
		f.ahead = min(f.ahead, f.depth)
	}
	f.keep(code[:1])
	return 1
}

// forwardJump reports whether code, inside depth blocks, starts with a jump to a later place, and that place's level.
func (f *function) forwardJump(code []instruction, depth int) (level int, ok bool) {
	if f.dispatch == absent || !startsWith(code, opI32Const, opLocalSet, opBr) {
		return 0, false
	}
	place := code[0].operand
	isJump := code[1].is(opLocalSet, localPCB) && code[2].is(opBr, depth-1-f.dispatch) && place < len(f.places)
	if !isJump {
		return 0, false
	}
	return f.places[place], f.places[place] < f.ahead
}

// level is that of the block to which a branch with this label goes.
func (f *function) level(label int) int { return f.depth - 1 - label }

func (f *function) branch(op byte, level int) {
	f.out = appendNumber(append(f.out, op), f.depth-1-level)
}

func (f *function) keep(code []instruction) {
	for _, i := range code {
		f.out = append(f.out, i.encoded...)
	}
}

func startsWith(code []instruction, ops ...byte) bool {
	if len(code) < len(ops) {
		return false
	}
	for n, op := range ops {
		if code[n].op != op {
			return false
		}
	}
	return true
}

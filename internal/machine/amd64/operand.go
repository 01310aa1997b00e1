package amd64

import "github.com/fastjvm/fastjvm/internal/machine/regalloc"

type register = regalloc.Register

// The integer registers have the numbers that instructions give them. The XMM registers follow.
const (
	rax register = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
	xmm0
	none = regalloc.NoRegister
)

// The registers that hold no value of the program's.
const (
	// frameEnd is where the frame ends, and a callee's starts.
	frameEnd     = rbp
	thread       = r14
	heapBase     = r15
	scratch      = r11
	floatScratch = xmm0 + 15
)

// An operand is a register, a place in memory or a number. Two that are equal are the same place.
type operand struct {
	kind        operandKind
	base, index register
	// shift is the logarithm of the index's scale.
	shift uint8
	// value is the displacement, the number or the label.
	value int32
}

type operandKind uint8

const (
	inRegister operandKind = iota
	inMemory
	inInstruction
	// atLabel is memory in the code itself.
	atLabel
)

func direct(r register) operand { return operand{kind: inRegister, base: r} }

func immediate(n int32) operand { return operand{kind: inInstruction, value: n} }

func at(base register, displacement int32) operand { return indexed(base, none, 0, displacement) }

// indexed is the memory at base + index<<shift + displacement. Either register may be none.
func indexed(base, index register, shift uint8, displacement int32) operand {
	return operand{inMemory, base, index, shift, displacement}
}

func (l label) memory() operand { return operand{kind: atLabel, value: int32(l)} }

func (o operand) plus(displacement int32) operand {
	o.value += displacement
	return o
}

func (o operand) is(r register) bool { return o == direct(r) }

func (o operand) isRegister() bool { return o.kind == inRegister }

func (o operand) isImmediate() bool { return o.kind == inInstruction }

func (o operand) isXMM() bool { return o.isRegister() && o.base >= xmm0 }

// A size is that of an instruction's operands.
type size uint8

const (
	bits8 size = iota
	bits16
	bits32
	bits64
	// These are only for a VEX prefix.
	bits128
	bits256
)

func fitsIn8(n int32) bool { return n == int32(int8(n)) }

func fitsIn32(n int64) bool { return n == int64(int32(n)) }

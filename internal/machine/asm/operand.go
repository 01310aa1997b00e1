package asm

import (
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A Register is named by its role. A processor may have more than these, with higher numbers of either kind.
type Register = regalloc.Register

// The registers, by x86-64's numbers. One with an int or a reference has zeros above 32 bits.
const (
	Result Register = iota
	Arg2
	Arg1
	// Temp0 is kept by C, as are FrameEnd, Thread and HeapBase.
	Temp0
	// Stack stays where Go has left it.
	Stack
	// FrameEnd is where the frame on the Java stack ends, and a callee's starts.
	FrameEnd
	Arg0
	Arg5
	Arg3
	Arg4
	Temp1
	// Scratch and FloatScratch hold something only within the code for one value. At a call, Scratch has the loader.Method.
	Scratch
	Temp2
	Temp3
	// Thread is the rt.Thread.
	Thread
	HeapBase

	// Float0 has a result or the first argument.
	Float0       Register = regalloc.RegisterCount / 2
	FloatScratch          = Float0 + 15
	None                  = regalloc.NoRegister
)

// Methods are passed their arguments in these registers, and then in the callee's frame. They keep no register.
var (
	IntegerArguments = []Register{Arg0, Arg1, Arg2, Arg3, Arg4, Arg5}
	FloatArguments   = []Register{Float0, Float0 + 1, Float0 + 2, Float0 + 3, Float0 + 4, Float0 + 5, Float0 + 6, Float0 + 7}
)

// An Operand is a register, a place in memory or a number. Two that are equal are the same place.
type Operand struct {
	Kind        OperandKind
	Base, Index Register
	// Scale is the logarithm of what the index is multiplied by.
	Scale uint8
	// Value is the displacement, the number or the label.
	Value int32
}

// An OperandKind says where an operand is.
type OperandKind uint8

// The kinds. AtLabel is memory in the code itself.
const (
	InRegister OperandKind = iota
	InMemory
	InInstruction
	AtLabel
)

// Direct is a register itself.
func Direct(r Register) Operand { return Operand{Kind: InRegister, Base: r} }

// Immediate is a number. In 64 bits it keeps its sign.
func Immediate(n int32) Operand { return Operand{Kind: InInstruction, Value: n} }

// At is the memory at base + displacement.
func At(base Register, displacement int32) Operand { return Indexed(base, None, 0, displacement) }

// Indexed is the memory at base + index<<scale + displacement. Either register may be None.
func Indexed(base, index Register, scale uint8, displacement int32) Operand {
	return Operand{InMemory, base, index, scale, displacement}
}

// Memory is that at a label.
func (l Label) Memory() Operand { return Operand{Kind: AtLabel, Value: int32(l)} }

// Plus is the memory that much further on. It is not for a label's.
func (o Operand) Plus(displacement int32) Operand {
	o.Value += displacement
	return o
}

// Is reports whether the operand is that register.
func (o Operand) Is(r Register) bool { return o == Direct(r) }

// IsRegister reports whether it is one of either kind.
func (o Operand) IsRegister() bool { return o.Kind == InRegister }

// IsImmediate reports whether it is a number.
func (o Operand) IsImmediate() bool { return o.Kind == InInstruction }

// IsFloat reports whether it is a register for floats.
func (o Operand) IsFloat() bool { return o.IsRegister() && o.Base >= Float0 }

// A Size is the logarithm of the bytes of an instruction's operands.
type Size uint8

// The sizes. The last two are only for vectors.
const (
	Bits8 Size = iota
	Bits16
	Bits32
	Bits64
	Bits128
	Bits256
)

// SizeOf returns that of a value.
func SizeOf(t ssa.Type) Size {
	if t.IsWide() {
		return Bits64
	}
	return Bits32
}

// FitsIn32 reports whether a number can be an Immediate.
func FitsIn32(n int64) bool { return n == int64(int32(n)) }

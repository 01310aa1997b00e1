// Package asm is the instruction set in which code for every processor is written: registers by their roles, operands, and
// an Assembler that each back end implements. It is close to x86-64, where nearly every method is one instruction.
// Elsewhere an assembler loads operands into registers of its own.
//
// Its names are a small language, so those who write code import them with a dot.
package asm

import (
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Assembler writes instructions. A result of 32 bits has zeros above those, and at most one operand of a method is memory.
type Assembler interface {
	Layout
	Moves
	Integers
	Jumps
	Ordering
	Vectors
	Floats
}

// Layout places code and data. A Buffer has the first of its methods.
type Layout interface {
	Reset()
	Bytes() []byte
	Offset() int32
	NewLabel() Label
	Bind(l Label)
	Here() Label
	OffsetOf(l Label) int32
	Number(n int64, bytes int)
	Distance(to Label, from int32)

	// Align pads the code to a multiple of a power of two, with instructions that do nothing.
	Align(to int)
	Trap()
	// Link fills in the distances to labels, and reports false if the code is too long for that.
	Link() bool
	// Relocate fills in those of CallFar and JumpFar, once the code's address is known.
	Relocate(address uintptr)
}

// Moves leave the flags alone, but for Move.
type Moves interface {
	// Move copies a value between any two places. It fills a whole slot, and may overwrite FloatScratch.
	Move(to, from Operand, t ssa.Type)
	// LoadValue also takes bits from one kind of register to the other.
	LoadValue(to Register, from Operand, t ssa.Type)
	LoadNumber(to Register, n int64)
	// LoadAddress takes the address of memory.
	LoadAddress(s Size, to Register, of Operand)
	// Load and Store are for unsigned integers, and LoadAs and StoreAs for any type of Java's.
	Load(s Size, to Register, from Operand)
	Store(s Size, to, from Operand)
	LoadAs(t classfile.Type, to Register, from Operand)
	StoreAs(t classfile.Type, to, from Operand)
	// SignExtend makes a long of an int.
	SignExtend(to Register, from Operand)
	Prefetch(place Operand)
	// Set gives 1 if the flag is set, and else 0.
	Set(f Flag, to Register)
	// Choose may overwrite Scratch if a choice is a number.
	Choose(f Flag, s Size, to Register, ifSet, otherwise Operand)
}

// Integers leave the flags undefined, unless they say otherwise.
type Integers interface {
	// Arithmetic combines from into to. Sub sets the flags as Compare does, and And as Test does. Add sets the carry and Equal.
	Arithmetic(op Operation, s Size, to, from Operand)
	// Compare sets the flags. Bits8 is only for memory and a number below 128.
	Compare(s Size, x, y Operand)
	// Test sets Equal and Negative by the bits that both have. Negative needs a mask in a register.
	Test(s Size, x, mask Operand)
	Negate(s Size, r Register)
	// Multiply needs x to be the register to, unless y is a number.
	Multiply(s Size, to Register, x, y Operand)
	// MultiplyWide multiplies low by another register, without signs. Either high and low are Arg1 and Result, or by is Arg1.
	MultiplyWide(high, low, by Register)
	Shift(op Shift, s Size, to Register, x, count Operand)
	// TrailingZeros replaces a long that is not zero by their number.
	TrailingZeros(r Register)
}

// Jumps go to a label, to the address in an operand, or to an address anywhere in the code cache.
type Jumps interface {
	Jump(f Flag, to Label)
	// Hop is Jump for a label that is within 127 bytes on x86-64.
	Hop(f Flag, to Label)
	JumpTo(address Operand)
	JumpFar(address uintptr)
	Call(to Label)
	CallTo(address Operand)
	CallFar(address uintptr)
	// Nest writes code that has calls, in a routine without a frame that has all registers to itself.
	Nest(write func())
	Return()
	LoadReturnAddress(to Register)
}

// Ordering is the accesses whose order other processors see.
type Ordering interface {
	// LoadAcquire comes before all later accesses, and after any earlier StoreInOrder that is volatile.
	LoadAcquire(t classfile.Type, to Register, from Operand)
	// StoreInOrder comes after all earlier accesses, unless the order is plain. It may change the flags.
	StoreInOrder(order ssa.Order, t classfile.Type, to, from Operand)
	// Fence keeps later accesses after earlier loads; for Release also later stores after all; for Volatile all after all.
	// Only the last may change the flags.
	Fence(order ssa.Order)

	// These are volatile, and take a value in Result. CompareAndSwap expects that, overwrites it, and sets Equal if it has swapped.
	// The others replace it by what was in the place. ExchangeAndAdd may overwrite Scratch.
	CompareAndSwap(s Size, place Operand, replacement Register)
	Exchange(s Size, place Operand)
	ExchangeAndAdd(s Size, place Operand)
}

// Floats are what shared code needs of those.
type Floats interface {
	// CompareFloats returns the flag that says whether a condition holds. It may overwrite both scratch registers.
	CompareFloats(c ssa.Cond, x, y Register, t ssa.Type) Flag
	// Formula is one step that gives a double, up to formula.FromSigned. A fused one has its result in its first or last argument.
	Formula(op formula.Op, to Register, args [3]Operand)
}

// Vectors are in the registers for floats. A width is in bytes.
type Vectors interface {
	LoadVector(width int32, to Register, from Operand)
	StoreVector(width int32, to Operand, from Register)
	// LeaveVectors must follow the last use of vectors of a width. It keeps the lowest 64 bits of each.
	LeaveVectors(width int32)

	// Broadcast repeats the bits in an integer register.
	Broadcast(l Lanes, to, from Register)
	// LoadLanes loads an element of a type into each lane, which may be wider.
	LoadLanes(l Lanes, of classfile.Type, to Register, from Operand)
	// Combine ignores x for Sqrt and Abs.
	Combine(op ssa.Op, l Lanes, to, x, y Register)
	ShiftLanes(op ssa.Op, l Lanes, to, x Register, count int32)
	// ConvertLanes takes ints or floats.
	ConvertLanes(l Lanes, from ssa.Type, to, x Register)
	// UpperHalf moves down the upper half of the first bytes of a vector.
	UpperHalf(width int32, to, from Register)

	// Scan leaves the offset of the first hit in Result, or else the count. It overwrites Temp1, Temp2 and four registers from Float0.
	Scan(s Search)
	// Widen makes chars of eight bytes, from memory or from an integer register. It overwrites two registers from Float0.
	Widen(to, from Operand)
	// Narrow makes bytes of eight chars, or jumps to stop if they have any of the bits in a vector. It overwrites the same.
	Narrow(to, from, forbidden Operand, stop Label)
}

// Lanes describe a vector.
type Lanes struct {
	Type ssa.Type
	// Size is that of each, which for an Int may be narrower.
	Size  Size
	Count int32
}

// Width returns the bytes that the lanes take.
func (l Lanes) Width() int32 { return l.Count << l.Size }

// A Search looks among the bytes of arrays. It may read the 32 bytes before their end, or the 16 if there are no more than that.
type Search struct {
	For Hit
	// X has the address of the bytes, and Count their number. Y has that of as many more, for Difference and Ends.
	X, Y, Count Register
	// First is a register for a Char of a Size. For Ends, First and Last are bytes in memory.
	First, Last Operand
	Size        Size
}

// A Hit is what a Search is for.
type Hit uint8

// The hits.
const (
	Difference   Hit = iota // X and Y differ
	NegativeByte            // in X
	Char                    // X has First
	Ends                    // X has First, and Y has Last
)

// An Operation is one that combines two integers. The numbers are x86-64's.
type Operation uint8

// The operations.
const (
	Add          Operation = 0
	Or           Operation = 1
	AddWithCarry Operation = 2
	And          Operation = 4
	Sub          Operation = 5
	Xor          Operation = 6
)

// A Shift is a shift or a rotation. The numbers are x86-64's.
type Shift uint8

// The shifts. Sar keeps the sign.
const (
	Rol Shift = 0
	Shl Shift = 4
	Shr Shift = 5
	Sar Shift = 7
)

// A Flag is a condition on the processor's flags. The numbers are x86-64's.
type Flag uint8

// The flags. Below and Above are unsigned, and Always is for jumps only.
const (
	Overflow Flag = iota
	NoOverflow
	Below
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Negative
	NotNegative
	_
	_
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
	Always
)

// Negated returns the opposite.
func (f Flag) Negated() Flag { return f ^ 1 }

package emit

import (
	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// This file has the stubs for the products of BigInteger's magnitudes, which are arrays of ints with the most significant first.
// They work on limbs of two ints, from the end. An odd int at the start is paired with the zeros that end the array's header.

// The registers of a product: each array, and how many of its ints count.
const factorX, lengthX, factorY, lengthY, product, productLength = Arg0, Arg1, Temp2, Temp3, Temp1, Arg4

// squareToLen is BigInteger.implSquareToLen(x, length, product, its length).
func (n natives) squareToLen(shared Label) {
	n.LoadAddress(Bits32, Result, Indexed(lengthX, lengthX, 0, 0))
	n.Compare(Bits32, Direct(Result), Direct(Arg3))
	n.Jump(NotEqual, n.inGo)
	n.Compare(Bits32, Direct(Result), field(Arg2, heap.LengthOffset))
	n.Jump(NotEqual, n.inGo)
	n.LoadValue(product, Direct(Arg2), ssa.Ref)
	n.LoadValue(factorY, Direct(factorX), ssa.Ref)
	n.LoadValue(lengthY, Direct(lengthX), ssa.Int)
	n.Jump(Always, shared)
}

// multiplyToLen is BigInteger.implMultiplyToLen(x, its length, y, its length, product), and returns the label of what a square shares.
// It leaves long factors to Go, whose loop is quicker.
func (n natives) multiplyToLen() (shared Label) {
	const maxLength = 48
	n.LoadValue(factorY, Direct(Arg2), ssa.Ref)
	n.LoadValue(lengthY, Direct(Arg3), ssa.Int)
	n.LoadValue(product, Direct(Arg4), ssa.Ref)
	shared = n.Here()
	for _, factor := range [...]struct{ array, length Register }{{factorX, lengthX}, {factorY, lengthY}} {
		n.LoadAddress(Bits32, Result, At(factor.length, -1))
		n.Compare(Bits32, Direct(Result), field(factor.array, heap.LengthOffset))
		n.Jump(AboveOrEqual, n.inGo)
		n.Compare(Bits32, Direct(factor.array), Direct(product))
		n.Jump(Equal, n.inGo)
	}
	n.LoadValue(Result, Direct(lengthX), ssa.Long)
	n.Multiply(Bits64, Result, Direct(Result), Direct(lengthY))
	n.Compare(Bits64, Direct(Result), Immediate(maxLength*maxLength))
	n.Jump(Above, n.inGo)
	hasRoom := n.NewLabel()
	n.LoadAddress(Bits32, Arg5, Indexed(lengthX, lengthY, 0, 0))
	n.Compare(Bits32, Direct(Arg5), field(product, heap.LengthOffset))
	n.Hop(BelowOrEqual, hasRoom)
	n.Load(Bits64, product, At(Thread, rt.BufferTopOffset))
	n.LoadAddress(Bits64, Temp0, Indexed(product, Arg5, 2, heap.ArrayBase+heap.Alignment-1))
	n.Arithmetic(And, Bits64, Direct(Temp0), Immediate(-heap.Alignment))
	n.Load(Bits32, Result, field(factorX, 0))
	n.claim(Result, product, Temp0)
	n.Store(Bits32, Indexed(HeapBase, product, 0, heap.LengthOffset), Direct(Arg5))
	n.shiftBy(Shr, Bits64, product, refShift)
	n.Bind(hasRoom)
	n.LoadValue(productLength, Direct(Arg5), ssa.Int)
	n.multiplyLimbs()
	return shared
}

// multiplyLimbs adds a row to the product for each limb of y, and returns the product.
func (n natives) multiplyLimbs() {
	const multiplier, low, high, carry, temp = Arg1, Result, Temp0, Arg3, Scratch
	// offset runs from 0 down to minusSizeX, from the last limb of x and from that of the row.
	const lastX, row, offset, minusSizeX = factorX, productLength, Arg2, Arg5
	lastLimb := func(to, array, ints Register) {
		n.LoadAddress(Bits64, temp, field(array, heap.ArrayBase-8))
		n.LoadAddress(Bits64, to, Indexed(temp, ints, 2, 0))
	}
	loadLimb := func(to Register, from Operand) { n.Shift(Rol, Bits64, to, from, Immediate(32)) }
	n.Multiply(Bits64, minusSizeX, Direct(lengthX), Immediate(-4))
	lastLimb(lastX, factorX, lengthX)
	lastLimb(factorY, factorY, lengthY)
	lastLimb(row, product, productLength)
	n.LoadNumber(offset, 0)
	// nextLimb ends a loop over the limbs of a row.
	nextLimb := func(again Label) {
		n.Arithmetic(Sub, Bits64, Direct(offset), Immediate(8))
		n.Compare(Bits64, Direct(offset), Direct(minusSizeX))
		n.Hop(Greater, again)
	}
	sum := Indexed(row, offset, 0, 0)
	clearing := n.Here()
	n.Store(Bits64, sum, Immediate(0))
	nextLimb(clearing)

	nextRow := n.Here()
	loadLimb(multiplier, At(factorY, 0))
	n.LoadNumber(offset, 0)
	n.LoadNumber(carry, 0)
	again := n.Here()
	loadLimb(low, Indexed(lastX, offset, 0, 0))
	n.MultiplyWide(high, low, multiplier)
	loadLimb(temp, sum)
	for _, addend := range [...]Register{temp, carry} {
		n.Arithmetic(Add, Bits64, Direct(low), Direct(addend))
		n.Arithmetic(AddWithCarry, Bits64, Direct(high), Immediate(0))
	}
	n.LoadValue(carry, Direct(high), ssa.Long)
	n.shiftBy(Rol, Bits64, low, 32)
	n.Store(Bits64, sum, Direct(low))
	nextLimb(again)
	// If both lengths are odd, the last row's carry is zero, and its place is in the header.
	done := n.NewLabel()
	n.LoadAddress(Bits64, low, sum)
	n.LoadAddress(Bits64, high, field(product, heap.LengthOffset))
	n.Compare(Bits64, Direct(low), Direct(high))
	n.Hop(Equal, done)
	n.shiftBy(Rol, Bits64, carry, 32)
	n.Store(Bits64, sum, Direct(carry))
	n.Arithmetic(Sub, Bits64, Direct(row), Immediate(8))
	n.Arithmetic(Sub, Bits64, Direct(factorY), Immediate(8))
	n.Arithmetic(Sub, Bits32, Direct(lengthY), Immediate(2))
	n.Jump(Greater, nextRow)
	n.Bind(done)
	n.LoadValue(Result, Direct(product), ssa.Ref)
	n.Return()
}

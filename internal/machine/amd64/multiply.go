package amd64

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// This file has the stubs for the products of BigInteger's magnitudes, which are arrays of ints with the most significant first.
// They work on limbs of two ints, from the end. An odd int at the start is paired with the zeros that end the array's header.

// The registers of a product: each array, and how many of its ints count.
const factorX, lengthX, factorY, lengthY, product, productLength = rsi, rdx, r12, r13, r10, r9

// squareToLen is BigInteger.implSquareToLen(x, length, product, its length).
func (n natives) squareToLen(shared label) {
	n.op(lea, bits32, rax, indexed(lengthX, lengthX, 0, 0))
	n.arithmetic(cmp, bits32, direct(rax), direct(r8))
	n.jump(notEqual, n.inGo)
	n.arithmetic(cmp, bits32, direct(rax), field(rcx, heap.LengthOffset))
	n.jump(notEqual, n.inGo)
	n.load(product, direct(rcx), ssa.Ref)
	n.load(factorY, direct(factorX), ssa.Ref)
	n.load(lengthY, direct(lengthX), ssa.Int)
	n.jump(always, shared)
}

// multiplyToLen is BigInteger.implMultiplyToLen(x, its length, y, its length, product), and returns the label of what a square shares.
// It leaves long factors to Go, whose loop is quicker.
func (n natives) multiplyToLen() (shared label) {
	const maxLength = 48
	n.load(factorY, direct(rcx), ssa.Ref)
	n.load(lengthY, direct(r8), ssa.Int)
	n.load(product, direct(r9), ssa.Ref)
	shared = n.here()
	for _, factor := range [...]struct{ array, length register }{{factorX, lengthX}, {factorY, lengthY}} {
		n.op(lea, bits32, rax, at(factor.length, -1))
		n.arithmetic(cmp, bits32, direct(rax), field(factor.array, heap.LengthOffset))
		n.jump(aboveOrEqual, n.inGo)
		n.arithmetic(cmp, bits32, direct(factor.array), direct(product))
		n.jump(equal, n.inGo)
	}
	n.load(rax, direct(lengthX), ssa.Long)
	n.op(multiply, bits64, rax, direct(lengthY))
	n.arithmetic(cmp, bits64, direct(rax), immediate(maxLength*maxLength))
	n.jump(above, n.inGo)
	hasRoom := n.newLabel()
	n.op(lea, bits32, rdi, indexed(lengthX, lengthY, 0, 0))
	n.arithmetic(cmp, bits32, direct(rdi), field(product, heap.LengthOffset))
	n.hop(belowOrEqual, hasRoom)
	n.op(load, bits64, product, at(thread, rt.BufferTopOffset))
	n.op(lea, bits64, rbx, indexed(product, rdi, 2, heap.ArrayBase+heap.Alignment-1))
	n.arithmetic(and, bits64, direct(rbx), immediate(-heap.Alignment))
	n.op(load, bits32, rax, field(factorX, 0))
	n.claim(rax, product, rbx)
	n.op(store, bits32, rdi, indexed(heapBase, product, 0, heap.LengthOffset))
	n.shiftBy(shr, bits64, product, refShift)
	n.bind(hasRoom)
	n.load(productLength, direct(rdi), ssa.Int)
	n.multiplyLimbs()
	return shared
}

// multiplyLimbs adds a row to the product for each limb of y, and returns the product. It needs BMI.
func (n natives) multiplyLimbs() {
	const multiplier, low, high, carry, temp = rdx, rax, rbx, r8, scratch
	// offset runs from 0 down to minusSizeX, from the last limb of x and from that of the row.
	const lastX, row, offset, minusSizeX = factorX, productLength, rcx, rdi
	lastLimb := func(to, array, ints register) {
		n.op(lea, bits64, temp, field(array, heap.ArrayBase-8))
		n.op(lea, bits64, to, indexed(temp, ints, 2, 0))
	}
	loadLimb := func(to register, from operand) {
		n.vex(rorx, bits64, to, unused, from)
		n.bytes(32)
	}
	n.multiplyBy(bits64, minusSizeX, direct(lengthX), -4)
	lastLimb(lastX, factorX, lengthX)
	lastLimb(factorY, factorY, lengthY)
	lastLimb(row, product, productLength)
	n.loadNumber(offset, 0)
	// nextLimb ends a loop over the limbs of a row.
	nextLimb := func(again label) {
		n.arithmetic(sub, bits64, direct(offset), immediate(8))
		n.arithmetic(cmp, bits64, direct(offset), direct(minusSizeX))
		n.hop(greater, again)
	}
	sum := indexed(row, offset, 0, 0)
	clearing := n.here()
	n.storeNumber(bits64, sum, 0)
	nextLimb(clearing)

	nextRow := n.here()
	loadLimb(multiplier, at(factorY, 0))
	n.loadNumber(offset, 0)
	n.loadNumber(carry, 0)
	again := n.here()
	loadLimb(low, indexed(lastX, offset, 0, 0))
	n.vex(mulx, bits64, high, low, direct(low))
	loadLimb(temp, sum)
	for _, addend := range [...]register{temp, carry} {
		n.arithmetic(add, bits64, direct(low), direct(addend))
		n.arithmetic(addWithCarry, bits64, direct(high), immediate(0))
	}
	n.load(carry, direct(high), ssa.Long)
	n.shiftBy(rol, bits64, low, 32)
	n.op(store, bits64, low, sum)
	nextLimb(again)
	// If both lengths are odd, the last row's carry is zero, and its place is in the header.
	done := n.newLabel()
	n.op(lea, bits64, low, sum)
	n.op(lea, bits64, high, field(product, heap.LengthOffset))
	n.arithmetic(cmp, bits64, direct(low), direct(high))
	n.hop(equal, done)
	n.shiftBy(rol, bits64, carry, 32)
	n.op(store, bits64, carry, sum)
	n.arithmetic(sub, bits64, direct(row), immediate(8))
	n.arithmetic(sub, bits64, direct(factorY), immediate(8))
	n.arithmetic(sub, bits32, direct(lengthY), immediate(2))
	n.jump(greater, nextRow)
	n.bind(done)
	n.load(rax, direct(product), ssa.Ref)
	n.raw(ret)
}

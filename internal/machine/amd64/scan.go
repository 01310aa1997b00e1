package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// This file has the stubs that search or compare arrays. They need AVX2 and BMI.

// A scan looks for the first hit among the bytes of arrays.
type scan struct {
	// count has the number of bytes.
	count register
	// prepare, unless it is nil, readies the registers that find needs for vectors of a size.
	prepare func(s size)
	// find sets a bit in EAX for each hit in the vector at an offset.
	find func(s size, offset register)
}

// The vector registers of a scan.
const (
	hits = xmm0 + iota
	moreHits
	pattern
	otherPattern
)

// scan leaves the offset of the hit in RAX, or else the count. It overwrites R10 and R12.
// The last vector ends where the bytes do. It may start before them, but no earlier than the array's header.
func (a *assembler) scan(s scan) {
	const offset, last = r10, r12
	long, found, done := a.newLabel(), a.newLabel(), a.newLabel()
	prepare := func(width size) {
		if s.prepare != nil {
			s.prepare(width)
		}
	}
	// findInLast drops the bits that come before the offset, and sets one for the end.
	findInLast := func(width size) {
		s.find(width, last)
		a.arithmetic(sub, bits32, direct(last), direct(offset))
		a.unary(negate, bits32, direct(last))
		a.vex(shrx, bits32, rax, last, direct(rax))
		a.load(last, direct(s.count), ssa.Int)
		a.arithmetic(sub, bits32, direct(last), direct(offset))
		a.op(setBit, bits64, last, direct(rax))
	}
	a.arithmetic(xor, bits32, direct(offset), direct(offset))
	a.arithmetic(cmp, bits64, direct(s.count), immediate(vectorSize))
	a.hop(above, long)
	prepare(bits128)
	a.op(lea, bits64, last, at(s.count, -vectorSize))
	findInLast(bits128)
	a.op(tzcnt, bits32, rax, direct(rax))
	a.jump(always, done)

	a.bind(long)
	prepare(bits256)
	a.op(lea, bits64, last, at(s.count, -wideVectorSize))
	isAtLast := a.newLabel()
	a.op(test, bits64, last, direct(last))
	a.hop(lessOrEqual, isAtLast)
	again := a.here()
	s.find(bits256, offset)
	a.op(test, bits32, rax, direct(rax))
	a.hop(notEqual, found)
	a.arithmetic(add, bits64, direct(offset), immediate(wideVectorSize))
	a.arithmetic(cmp, bits64, direct(offset), direct(last))
	a.hop(less, again)
	a.bind(isAtLast)
	findInLast(bits256)
	a.bind(found)
	a.op(tzcnt, bits64, rax, direct(rax))
	a.arithmetic(add, bits64, direct(rax), direct(offset))
	a.raw(vzeroupper)
	a.bind(done)
}

// scanForDifference compares the bytes at two addresses.
func (a *assembler) scanForDifference(x, y, count register) {
	a.scan(scan{count: count, find: func(s size, offset register) {
		a.vex(loadVector, s, hits, unused, indexed(x, offset, 0, 0))
		a.vex(equalBytes, s, hits, hits, indexed(y, offset, 0, 0))
		a.vex(signsOfBytes, s, rax, unused, direct(hits))
		a.unary(not, bits32, direct(rax))
	}})
}

// elementsOf replaces a reference to an array by the address of its elements.
func (a *assembler) elementsOf(array register) {
	a.op(lea, bits64, array, field(array, heap.ArrayBase))
}

// elementShift loads the logarithm of the size of an array's elements.
func (a *assembler) elementShift(to, array register) {
	a.op(load, bits32, to, field(array, 0))
	a.op(zeroExtend8, bits32, to, metadata(to, heap.ElementShiftOffset))
}

// returnIf returns 1 if a flag is set, and else 0.
func (a *assembler) returnIf(f flag) {
	a.set(f, rax)
	a.op(zeroExtend8, bits32, rax, direct(rax))
	a.raw(ret)
}

// returnHit returns the index of what a scan has found, or -1. The scan began at the element start.
func (a *assembler) returnHit(count, start register, shift int32) {
	absent := a.newLabel()
	a.arithmetic(cmp, bits64, direct(rax), direct(count))
	a.hop(equal, absent)
	if shift != 0 {
		a.shiftBy(shr, bits64, rax, shift)
	}
	a.arithmetic(add, bits32, direct(rax), direct(start))
	a.raw(ret)
	a.bind(absent)
	a.returnNumber(math.MaxUint32)
}

func (n natives) arraysEqual() {
	const x, y, count, shift = rsi, rdx, rcx, rax
	differ := n.newLabel()
	n.requireObjects(x, y)
	n.op(load, bits32, count, field(x, heap.LengthOffset))
	n.arithmetic(cmp, bits32, direct(count), field(y, heap.LengthOffset))
	n.jump(notEqual, differ)
	n.elementShift(shift, x)
	n.vex(shlx, bits64, count, shift, direct(count))
	n.elementsOf(x)
	n.elementsOf(y)
	n.scanForDifference(x, y, count)
	n.arithmetic(cmp, bits64, direct(rax), direct(count))
	n.returnIf(equal)
	n.bind(differ)
	n.returnNumber(0)
}

// mismatch leaves memory outside the heap to Go, since that may fault. Like the bytecode, it trusts the range.
func (n natives) mismatch() {
	const x, xOffset, y, yOffset, count, shift = rsi, rdx, rcx, r8, r9, rdi
	n.requireObjects(x, y)
	n.op(test, bits32, count, direct(count))
	n.jump(negative, n.inGo)
	n.op(lea, bits64, x, field(x, 0))
	n.op(lea, bits64, y, field(y, 0))
	n.arithmetic(add, bits64, direct(x), direct(xOffset))
	n.arithmetic(add, bits64, direct(y), direct(yOffset))
	n.vex(shlx, bits64, count, shift, direct(count))
	n.scanForDifference(x, y, count)
	n.arithmetic(cmp, bits64, direct(rax), direct(count))
	n.vex(shrx, bits64, rax, shift, direct(rax))
	n.moveIf(equal, bits32, rax, n.constant(math.MaxUint32)) // no element is left to the caller
	n.raw(ret)
}

// countPositives is hasNegatives too, which says whether that count falls short.
func (n natives) countPositives(asHasNegatives bool) {
	const array, start, count = rsi, rdx, rcx
	n.requireObjects(array)
	n.requireRange(array, start, count, rax, rdi, n.inGo)
	n.elementsOf(array)
	n.arithmetic(add, bits64, direct(array), direct(start))
	n.scan(scan{count: count, find: func(s size, offset register) {
		n.vex(loadVector, s, hits, unused, indexed(array, offset, 0, 0))
		n.vex(signsOfBytes, s, rax, unused, direct(hits))
	}})
	if asHasNegatives {
		n.arithmetic(cmp, bits32, direct(rax), direct(count))
		n.returnIf(notEqual)
	} else {
		n.raw(ret)
	}
}

// indexOfChar searches a range of a byte array that has chars of 1<<shift bytes.
func (n natives) indexOfChar(shift uint8) {
	const array, char, from, end, count = rsi, rdx, rcx, r8, r9
	n.arithmetic(cmp, bits32, direct(char), immediate(1<<(8<<shift)))
	n.jump(aboveOrEqual, n.inGo)
	n.lengthInChars(rax, array, shift)
	n.arithmetic(cmp, bits32, direct(end), direct(rax))
	n.jump(above, n.inGo)
	n.load(count, direct(end), ssa.Int)
	n.arithmetic(sub, bits32, direct(count), direct(from))
	n.jump(below, n.inGo)
	n.op(lea, bits64, count, indexed(none, count, shift, 0))
	n.elementsOf(array)
	n.op(lea, bits64, array, indexed(array, from, shift, 0))
	n.load(pattern, direct(char), ssa.Int)
	n.scan(scan{
		count:   count,
		prepare: func(s size) { n.vex(broadcasts[shift], s, pattern, unused, direct(pattern)) },
		find: func(s size, offset register) {
			n.vex([...]opcode{equalBytes, equalChars}[shift], s, hits, pattern, indexed(array, offset, 0, 0))
			n.vex(signsOfBytes, s, rax, unused, direct(hits))
		},
	})
	n.returnHit(count, from, int32(shift))
}

func (a *assembler) lengthInChars(to, array register, shift uint8) {
	a.op(load, bits32, to, field(array, heap.LengthOffset))
	if shift != 0 {
		a.shiftBy(shr, bits32, to, int32(shift))
	}
}

package amd64

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

func (a *assembler) returnNumber(n int64) {
	a.loadNumber(rax, n)
	a.raw(ret)
}

// sameBytes compares whole words, from the last: an array is padded with zeros.
func (a *assembler) sameBytes() {
	const x, y, rest = rsi, rdx, rcx
	differ, same := a.newLabel(), a.newLabel()
	a.op(load, bits32, rest, field(x, heap.LengthOffset))
	a.arithmetic(cmp, bits32, direct(rest), field(y, heap.LengthOffset))
	a.hop(notEqual, differ)
	a.op(lea, bits64, x, field(x, heap.ArrayBase-8))
	a.op(lea, bits64, y, field(y, heap.ArrayBase-8))
	a.arithmetic(add, bits32, direct(rest), immediate(7))
	a.arithmetic(and, bits32, direct(rest), immediate(-8))
	a.hop(equal, same)
	next := a.here()
	a.op(load, bits64, rax, indexed(x, rest, 0, 0))
	a.arithmetic(cmp, bits64, direct(rax), indexed(y, rest, 0, 0))
	a.hop(notEqual, differ)
	a.arithmetic(sub, bits32, direct(rest), immediate(8))
	a.hop(notEqual, next)
	a.bind(same)
	a.returnNumber(1)
	a.bind(differ)
	a.returnNumber(0)
}

// requireArray jumps unless a heap.Kind is that of an array.
func (a *assembler) requireArray(kind, temp register, otherwise label) {
	a.op(lea, bits32, temp, at(kind, -int32(heap.PrimitiveArray)))
	a.arithmetic(cmp, bits32, direct(temp), immediate(int32(heap.RefArray-heap.PrimitiveArray)))
	a.jump(above, otherwise)
}

// requireRange jumps unless an array has that many elements from an index on. In 64 bits, a negative number is beyond any length.
func (a *assembler) requireRange(array, index, count, end, length register, otherwise label) {
	a.op(lea, bits64, end, indexed(index, count, 0, 0))
	a.op(load, bits32, length, field(array, heap.LengthOffset))
	a.arithmetic(cmp, bits64, direct(end), direct(length))
	a.jump(above, otherwise)
}

// arrayCopy is the stub for ssa.ArrayCopy. It returns the label of its moveMemory, to RDI from RSI with the count in R9.
func (a *assembler) arrayCopy() label {
	const source, sourceIndex, target, targetIndex, count = rsi, rdx, rcx, r8, r9
	const class, targetClass, kind = rax, rdi, r10
	refuse, differing, compatible, done := a.newLabel(), a.newLabel(), a.newLabel(), a.newLabel()
	a.op(load, bits32, class, field(source, 0))
	a.op(load, bits32, targetClass, field(target, 0))
	a.op(zeroExtend8, bits32, kind, metadata(class, heap.KindOffset))
	a.arithmetic(cmp, bits32, direct(class), direct(targetClass))
	a.jump(notEqual, differing)
	a.requireArray(kind, scratch, refuse)

	a.bind(compatible)
	a.requireRange(source, sourceIndex, count, scratch, rdi, refuse)
	a.requireRange(target, targetIndex, count, scratch, rdi, refuse)
	a.op(lea, bits64, rsi, field(source, heap.ArrayBase))
	a.op(lea, bits64, rdi, field(target, heap.ArrayBase))
	a.op(zeroExtend8, bits32, rcx, metadata(class, heap.ElementShiftOffset))
	for _, r := range [...]register{sourceIndex, targetIndex, count} {
		a.shiftByCL(shl, bits64, r)
	}
	a.arithmetic(add, bits64, direct(rsi), direct(sourceIndex))
	a.arithmetic(add, bits64, direct(rdi), direct(targetIndex))
	a.arithmetic(cmp, bits32, direct(kind), immediate(int32(heap.RefArray)))
	a.jump(notEqual, done)
	a.dirtyRange(rdi, count)
	a.bind(done)
	a.moveMemory(rdi, rsi, count)

	// Arrays of references are compatible too if the display shows that.
	a.bind(differing)
	a.arithmetic(cmp, bits32, direct(kind), immediate(int32(heap.RefArray)))
	a.hop(notEqual, refuse)
	a.arithmetic(cmp, bits8, metadata(targetClass, heap.KindOffset), immediate(int32(heap.RefArray)))
	a.hop(notEqual, refuse)
	a.op(load, bits32, targetClass, metadata(targetClass, heap.ElementOffset))
	a.op(zeroExtend8, bits32, scratch, metadata(targetClass, heap.DepthOffset))
	a.shiftBy(shl, bits32, scratch, 2)
	a.arithmetic(add, bits32, direct(scratch), metadata(class, heap.ElementOffset))
	a.arithmetic(cmp, bits32, metadata(scratch, heap.SupersOffset), direct(targetClass))
	a.jump(equal, compatible)
	a.bind(refuse)
	a.returnNumber(0)
	return done
}

// dirtyRange is heap.Memory.DirtyRange. It uses RAX and RCX.
func (a *assembler) dirtyRange(start, size register) {
	const number, last = rax, rcx
	a.load(number, direct(start), ssa.Long)
	a.arithmetic(sub, bits64, direct(number), direct(heapBase))
	a.op(lea, bits64, last, indexed(number, size, 0, -1))
	a.shiftBy(shr, bits64, number, heap.CardShift)
	a.shiftBy(shr, bits64, last, heap.CardShift)
	next, isDirty, done := a.here(), a.newLabel(), a.newLabel()
	a.arithmetic(cmp, bits32, direct(number), direct(last))
	a.hop(above, done)
	a.load(scratch, direct(number), ssa.Int)
	a.arithmetic(cmp, bits8, card, immediate(0))
	a.hop(notEqual, isDirty)
	a.dirtyCard()
	a.bind(isDirty)
	a.arithmetic(add, bits32, direct(number), immediate(1))
	a.hop(always, next)
	a.bind(done)
}

const (
	vectorSize = 16
	// chunkSize is how much a long copy moves at a time.
	chunkSize = 2 * vectorSize
)

// moveMemory copies bytes that may overlap, and returns 1. It splits no aligned element between two accesses.
func (a *assembler) moveMemory(to, from, count register) {
	long := a.newLabel()
	a.arithmetic(cmp, bits64, direct(count), immediate(chunkSize))
	a.jump(above, long)
	// A short run is its first and its last piece, which may overlap.
	for shift := 4; shift >= 0; shift-- {
		piece, shorter := int32(1)<<shift, a.newLabel()
		a.arithmetic(cmp, bits32, direct(count), immediate(piece))
		a.hop(below, shorter)
		reads, writes, s, head, tail := load, store, size(shift), rax, rcx
		switch piece {
		case vectorSize:
			reads, writes, s, head, tail = loadVector, storeVector, bits32, floatScratch, floatScratch-1
		case 1:
			reads, writes = zeroExtend8, storeByte
		}
		a.op(reads, s, head, at(from, 0))
		a.op(reads, s, tail, indexed(from, count, 0, -piece))
		a.op(writes, s, head, at(to, 0))
		a.op(writes, s, tail, indexed(to, count, 0, -piece))
		a.returnNumber(1)
		a.bind(shorter)
	}
	a.returnNumber(1)

	a.bind(long)
	const position, kept, moving = rax, floatScratch - 3, floatScratch - 1
	chunk := func(op opcode, pair register, place operand) {
		a.op(op, bits32, pair, place)
		a.op(op, bits32, pair+1, place.plus(vectorSize))
	}
	step := func(by arithmetic) label {
		start := a.here()
		chunk(loadVector, moving, indexed(from, position, 0, 0))
		chunk(storeVector, moving, indexed(to, position, 0, 0))
		a.arithmetic(by, bits64, direct(position), immediate(chunkSize))
		return start
	}
	backwards := a.newLabel()
	a.load(position, direct(to), ssa.Long)
	a.arithmetic(sub, bits64, direct(position), direct(from))
	a.arithmetic(cmp, bits64, direct(position), direct(count))
	a.op(lea, bits64, count, at(count, -chunkSize))
	a.hop(below, backwards)
	// The chunk at the far end is read first and written last.
	chunk(loadVector, kept, indexed(from, count, 0, 0))
	a.loadNumber(position, 0)
	again := step(add)
	a.arithmetic(cmp, bits64, direct(position), direct(count))
	a.hop(below, again)
	chunk(storeVector, kept, indexed(to, count, 0, 0))
	a.returnNumber(1)

	a.bind(backwards)
	chunk(loadVector, kept, at(from, 0))
	a.load(position, direct(count), ssa.Long)
	a.hop(greater, step(sub))
	chunk(storeVector, kept, at(to, 0))
	a.returnNumber(1)
}

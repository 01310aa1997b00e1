package amd64

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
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

// arrayCopy is the stub for ssa.ArrayCopy. It returns the label of its copyMemory, to RDI from RSI with the count in R9.
func (a *assembler) arrayCopy(widest int32) label {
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
	a.copyMemory(rdi, rsi, count, widest, func() { a.returnNumber(1) })

	// Arrays of references are compatible too if the display shows that.
	a.bind(differing)
	a.arithmetic(cmp, bits32, direct(kind), immediate(int32(heap.RefArray)))
	a.jump(notEqual, refuse)
	a.arithmetic(cmp, bits8, metadata(targetClass, heap.KindOffset), immediate(int32(heap.RefArray)))
	a.jump(notEqual, refuse)
	a.op(load, bits32, targetClass, metadata(targetClass, heap.ElementOffset))
	a.op(zeroExtend8, bits32, scratch, metadata(targetClass, heap.DepthOffset))
	a.shiftBy(shl, bits32, scratch, 2)
	a.arithmetic(add, bits32, direct(scratch), metadata(class, heap.ElementOffset))
	a.arithmetic(cmp, bits32, metadata(scratch, heap.SupersOffset), direct(targetClass))
	a.jump(equal, compatible)
	a.copyChecked(targetClass, refuse)
	a.bind(refuse)
	a.returnNumber(0)
	return done
}

// copyChecked is the end of arrayCopy for references that each need a check. The arrays differ, so they do not overlap.
// If the display does not show that an element fits, it refuses, and the native method copies the same elements again.
func (a *assembler) copyChecked(wanted register, refuse label) {
	const element, class, depth = rax, rcx, rdx
	a.requireRange(copySource, copySourceIndex, copyCount, scratch, rax, refuse)
	a.requireRange(copyTarget, copyTargetIndex, copyCount, scratch, rax, refuse)
	const from, to, size = copySource, copyTargetIndex, copyCount
	a.elementsOf(copySource)
	a.elementsOf(copyTarget)
	a.op(lea, bits64, from, indexed(copySource, copySourceIndex, 2, 0))
	a.op(lea, bits64, to, indexed(copyTarget, copyTargetIndex, 2, 0))
	a.shiftBy(shl, bits64, size, 2)
	a.dirtyRange(to, size)
	a.op(zeroExtend8, bits32, depth, metadata(wanted, heap.DepthOffset))
	a.op(lea, bits64, depth, indexed(heapBase, depth, 2, heap.MetadataOffset+heap.SupersOffset))
	const offset = r10
	fits, next := a.newLabel(), a.newLabel()
	a.loadNumber(offset, 0)
	a.hop(always, next)
	again := a.here()
	a.op(load, bits32, element, indexed(from, offset, 0, 0))
	a.op(test, bits32, element, direct(element))
	a.hop(equal, fits)
	a.op(load, bits32, class, field(element, 0))
	a.arithmetic(cmp, bits32, indexed(depth, class, 0, 0), direct(wanted))
	a.hop(notEqual, refuse)
	a.bind(fits)
	a.op(store, bits32, element, indexed(to, offset, 0, 0))
	a.arithmetic(add, bits64, direct(offset), immediate(4))
	a.bind(next)
	a.arithmetic(cmp, bits64, direct(offset), direct(size))
	a.hop(below, again)
	a.returnNumber(1)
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

const vectorSize, wideVectorSize = 16, 32

// byLargestPiece writes a case for each power of two, for a count that is at most twice the first and no less than the
// case's own. Such a run of bytes is its first and its last piece, which may overlap. Each case ends with exit.
func (a *assembler) byLargestPiece(count register, largest int32, exit func(), write func(piece int32)) {
	for piece := largest; piece > 0; piece /= 2 {
		shorter := a.newLabel()
		a.arithmetic(cmp, bits32, direct(count), immediate(piece))
		a.hop(below, shorter)
		write(piece)
		exit()
		a.bind(shorter)
	}
	exit()
}

var typesBySize = [...]classfile.Type{1: classfile.Boolean, 2: classfile.Char, 4: classfile.Int, 8: classfile.Long}

// loadPiece loads some bytes into one of two registers, by their number.
func (a *assembler) loadPiece(piece int32, from operand, integer, vector register) {
	if piece < vectorSize {
		a.loadAs(typesBySize[piece], integer, from)
	} else {
		a.moveVector(loadVector, piece, vector, from)
	}
}

func (a *assembler) storePiece(piece int32, to operand, integer, vector register) {
	if piece < vectorSize {
		a.storeAs(typesBySize[piece], to, direct(integer))
	} else {
		a.moveVector(storeVector, piece, vector, to)
	}
}

func (a *assembler) moveVector(op opcode, width int32, vector register, place operand) {
	if width == wideVectorSize {
		a.vex(op, bits256, vector, unused, place)
	} else {
		a.op(op, bits32, vector, place)
	}
}

// copyMemory copies bytes that may overlap, in vectors of up to a width, and ends with exit.
// It splits no aligned element between two accesses, and overwrites RAX and RCX.
func (a *assembler) copyMemory(to, from, count register, widest int32, exit func()) {
	const position, kept, moving = rax, floatScratch - 3, floatScratch - 1
	// A long copy moves a chunk at a time.
	chunkSize, long := 2*widest, a.newLabel()
	leaveVectors := func(width int32) {
		if width == wideVectorSize {
			a.raw(vzeroupper)
		}
	}
	a.arithmetic(cmp, bits64, direct(count), immediate(chunkSize))
	a.jump(above, long)
	a.byLargestPiece(count, widest, exit, func(piece int32) {
		a.loadPiece(piece, at(from, 0), rax, moving)
		a.loadPiece(piece, indexed(from, count, 0, -piece), rcx, moving+1)
		a.storePiece(piece, at(to, 0), rax, moving)
		a.storePiece(piece, indexed(to, count, 0, -piece), rcx, moving+1)
		leaveVectors(piece)
	})

	a.bind(long)
	chunk := func(op opcode, pair register, place operand) {
		a.moveVector(op, widest, pair, place)
		a.moveVector(op, widest, pair+1, place.plus(widest))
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
	leaveVectors(widest)
	exit()

	a.bind(backwards)
	chunk(loadVector, kept, at(from, 0))
	a.load(position, direct(count), ssa.Long)
	a.hop(greater, step(sub))
	chunk(storeVector, kept, at(to, 0))
	leaveVectors(widest)
	exit()
}

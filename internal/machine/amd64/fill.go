package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The registers of fillPart, beside the array in RSI, and of setMemory. None is an argument's.
const fillFrom, fillEnd, filling = r12, r13, rbx

// fillAll is Arrays.fill for a whole array, with the value in a register.
func (n natives) fillAll(value register, fillPart label) {
	n.load(filling, direct(value), ssa.Long)
	n.loadNumber(fillFrom, 0)
	n.op(load, bits32, fillEnd, field(rsi, heap.LengthOffset))
	n.jump(always, fillPart)
}

func (n natives) fillRange(value register, fillPart label) {
	n.load(filling, direct(value), ssa.Long)
	n.load(fillFrom, direct(rdx), ssa.Int)
	n.load(fillEnd, direct(rcx), ssa.Int)
	n.jump(always, fillPart)
}

// fillPart needs AVX2 and BMI. It leaves to Go a reference whose type the display does not show to fit.
func (n natives) fillPart() {
	const array, class, element, count, to, shift = rsi, rax, r10, fillEnd, rdi, r8
	n.requireObjects(array)
	n.arithmetic(cmp, bits32, direct(fillEnd), field(array, heap.LengthOffset))
	n.jump(above, n.inGo)
	n.arithmetic(sub, bits32, direct(count), direct(fillFrom))
	n.jump(below, n.inGo)
	fits, isClean := n.newLabel(), n.newLabel()
	// ifNothingToTrace jumps unless the filling is an object.
	ifNothingToTrace := func(target label) {
		n.op(load, bits32, class, field(array, 0))
		n.arithmetic(cmp, bits8, metadata(class, heap.KindOffset), immediate(int32(heap.RefArray)))
		n.hop(notEqual, target)
		n.op(test, bits32, filling, direct(filling))
		n.hop(equal, target)
	}
	ifNothingToTrace(fits)
	n.op(load, bits32, element, metadata(class, heap.ElementOffset))
	n.op(load, bits32, class, field(filling, 0))
	n.searchDisplay(element, class, rdi)
	n.jump(notEqual, n.inGo)
	n.bind(fits)
	n.elementShift(shift, array)
	n.vex(shlx, bits64, count, shift, direct(count))
	n.vex(shlx, bits64, fillFrom, shift, direct(fillFrom))
	n.op(lea, bits64, to, field(array, heap.ArrayBase))
	n.arithmetic(add, bits64, direct(to), direct(fillFrom))
	ifNothingToTrace(isClean)
	n.dirtyRange(to, count)
	n.bind(isClean)

	// For each size of element there is its mask, and then the factor that repeats it in a word.
	n.op(lea, bits64, rax, n.constant(math.MaxUint8, math.MaxUint16, math.MaxUint32, math.MaxUint64,
		everyByte, math.MaxUint64/math.MaxUint16, math.MaxUint64/math.MaxUint32, 1))
	n.arithmetic(and, bits64, direct(filling), indexed(rax, shift, 3, 0))
	n.op(multiply, bits64, filling, indexed(rax, shift, 3, 4*8))
	n.setMemory(to, count, func() { n.raw(ret) })
}

// everyByte, times a byte, repeats that in a word.
const everyByte = math.MaxUint64 / math.MaxUint8

// setMemory repeats the word in filling, and ends with exit. It needs AVX2, and overwrites RAX.
func (a *assembler) setMemory(to, count register, exit func()) {
	const vector, position = xmm0, rax
	a.load(vector, direct(filling), ssa.Long)
	long := a.newLabel()
	a.arithmetic(cmp, bits64, direct(count), immediate(wideVectorSize))
	a.jump(above, long)
	a.byLargestPiece(count, vectorSize, exit, func(piece int32) {
		if piece == vectorSize {
			a.vex(broadcasts[3], bits128, vector, unused, direct(vector))
		}
		a.storePiece(piece, at(to, 0), filling, vector)
		a.storePiece(piece, indexed(to, count, 0, -piece), filling, vector)
	})

	a.bind(long)
	a.vex(broadcasts[3], bits256, vector, unused, direct(vector))
	a.op(lea, bits64, count, indexed(to, count, 0, -wideVectorSize))
	a.vex(storeVector, bits256, vector, unused, at(to, 0))
	// The stores between the first and the last are aligned.
	a.load(position, direct(to), ssa.Long)
	a.arithmetic(and, bits64, direct(position), immediate(-wideVectorSize))
	next := a.newLabel()
	a.hop(always, next)
	a.align(wideVectorSize)
	again := a.here()
	a.vex(storeVector, bits256, vector, unused, at(position, 0))
	a.bind(next)
	a.arithmetic(add, bits64, direct(position), immediate(wideVectorSize))
	a.arithmetic(cmp, bits64, direct(position), direct(count))
	a.hop(below, again)
	a.vex(storeVector, bits256, vector, unused, at(count, 0))
	a.raw(vzeroupper)
	exit()
}

package amd64

import (
	"math"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The fields of a loader.Recipe and of a loader.Piece. A slice starts with its address and its length.
const (
	recipePieces     = int32(unsafe.Offsetof(loader.Recipe{}.Pieces))
	recipeString     = int32(unsafe.Offsetof(loader.Recipe{}.String))
	recipeBytes      = int32(unsafe.Offsetof(loader.Recipe{}.Bytes))
	recipeStringSize = int32(unsafe.Offsetof(loader.Recipe{}.StringSize))

	pieceSize      = int32(unsafe.Sizeof(loader.Piece{}))
	pieceOf        = int32(unsafe.Offsetof(loader.Piece{}.Of))
	pieceCoder     = int32(unsafe.Offsetof(loader.Piece{}.Coder))
	pieceText      = int32(unsafe.Offsetof(loader.Piece{}.Text))
	pieceSlot      = int32(unsafe.Offsetof(loader.Piece{}.Slot))
	pieceBoxOffset = int32(unsafe.Offsetof(loader.Piece{}.BoxOffset))

	sliceLength = 8
)

// The registers of a concatenation. cursor and limit are addresses in the allocation buffer.
const recipe, piece, piecesLeft, cursor, limit = rsi, r8, r9, rdi, r13

// A joiner writes the code that follows a recipe, for a result with one coder.
//
// It writes the text straight into the free part of the allocation buffer, where the array will be, and allocates at the end.
// It stores whole words, whose bytes beyond the text are zeros, as that part of the buffer must be.
type joiner struct {
	natives
	coder int32
	// giveUp leaves the work to Go, and needsUTF16 starts it again. Both clear what has been written.
	giveUp, needsUTF16 label
}

// concatenate writes StubConcatenate.
func (n natives) concatenate(callGo label) {
	giveUp, needsUTF16 := n.newLabel(), n.newLabel()
	joiner{n, rt.Latin1, giveUp, needsUTF16}.join()
	n.bind(needsUTF16)
	n.clearText()
	joiner{n, rt.UTF16, giveUp, needsUTF16}.join()
	n.bind(giveUp)
	n.clearText()
	n.jump(always, callGo)
}

// startOfText returns where the elements will be: the String comes first, and then its array.
func (a *assembler) startOfText(to register) {
	a.op(load, bits32, to, at(recipe, recipeStringSize))
	a.arithmetic(add, bits64, direct(to), at(thread, rt.BufferTopOffset))
	a.op(lea, bits64, to, indexed(heapBase, to, 0, heap.ArrayBase))
}

func (a *assembler) clearText() {
	a.startOfText(rax)
	again, done := a.here(), a.newLabel()
	a.arithmetic(cmp, bits64, direct(rax), direct(cursor))
	a.hop(aboveOrEqual, done)
	a.storeNumber(bits64, at(rax, 0), 0)
	a.arithmetic(add, bits64, direct(rax), immediate(8))
	a.hop(always, again)
	a.bind(done)
}

func (j joiner) join() {
	// The margin is for any primitive in UTF-16, or for the last word of a text.
	const margin = 64
	const value, kind = rax, rcx
	j.startOfText(cursor)
	j.op(load, bits64, limit, at(thread, rt.BufferEndOffset))
	j.op(lea, bits64, limit, indexed(heapBase, limit, 0, -margin))
	j.op(load, bits64, piece, at(recipe, recipePieces))
	j.op(load, bits32, piecesLeft, at(recipe, recipePieces+sliceLength))
	isArgument, isPrimitive, isText, next := j.newLabel(), j.newLabel(), j.newLabel(), j.newLabel()

	again := j.here()
	j.arithmetic(cmp, bits64, direct(cursor), direct(limit))
	j.jump(above, j.giveUp)
	j.loadAs(classfile.Boolean, kind, at(piece, pieceOf))
	j.arithmetic(cmp, bits32, direct(kind), immediate(int32(classfile.Void)))
	j.hop(notEqual, isArgument)
	j.loadAs(classfile.Byte, textCoder, at(piece, pieceCoder))
	j.op(load, bits64, textStart, at(piece, pieceText))
	j.op(load, bits32, textSize, at(piece, pieceText+sliceLength))
	j.hop(always, isText)

	j.bind(isArgument)
	j.op(load, bits32, value, at(piece, pieceSlot))
	j.op(load, bits64, value, indexed(frameEnd, value, 3, 0))
	j.arithmetic(cmp, bits32, direct(kind), immediate(int32(classfile.Reference)))
	j.jump(notEqual, isPrimitive)
	isNull := j.newLabel()
	j.requireRef(value, isNull)
	j.knownField(textCoder, value, rt.StringCoderOffset, classfile.Byte)
	j.knownField(textStart, value, rt.StringValueOffset, classfile.Reference)
	j.op(load, bits32, textSize, field(textStart, heap.LengthOffset))
	j.elementsOf(textStart)
	j.bind(isText)
	j.text()

	j.bind(next)
	j.arithmetic(add, bits64, direct(piece), immediate(pieceSize))
	j.arithmetic(sub, bits32, direct(piecesLeft), immediate(1))
	j.jump(notEqual, again)
	j.finish()

	j.bind(isNull)
	j.literal("null", next)
	j.bind(isPrimitive)
	j.primitive(isNull, next)
}

// The registers that describe a text.
const textStart, textSize, textCoder = rbx, rdx, rcx

// text appends one that is padded to whole words. A long one is left to Go, which copies faster.
func (j joiner) text() {
	const maxSize, offset = 256, r10
	j.arithmetic(cmp, bits32, direct(textSize), immediate(maxSize))
	j.jump(above, j.giveUp)
	j.op(lea, bits64, rax, indexed(cursor, textSize, uint8(j.coder), 0))
	j.arithmetic(cmp, bits64, direct(rax), direct(limit))
	j.jump(above, j.giveUp)
	done := j.newLabel()
	j.op(test, bits32, textSize, direct(textSize))
	j.hop(equal, done)
	// copyWords copies bytes that each become 1<<widening.
	copyWords := func(widening int32) {
		again := j.here()
		j.op(load, bits64, rax, indexed(textStart, offset, 0, 0))
		j.storeWord(indexed(cursor, offset, uint8(widening), 0), widening)
		j.arithmetic(add, bits32, direct(offset), immediate(8))
		j.arithmetic(cmp, bits32, direct(offset), direct(textSize))
		j.hop(below, again)
		j.op(lea, bits64, cursor, indexed(cursor, textSize, uint8(widening), 0))
	}
	j.loadNumber(offset, 0)
	j.op(test, bits32, textCoder, direct(textCoder))
	if j.coder == rt.Latin1 {
		j.jump(notEqual, j.needsUTF16)
	} else {
		isLatin1 := j.newLabel()
		j.hop(equal, isLatin1)
		copyWords(0)
		j.hop(always, done)
		j.bind(isLatin1)
	}
	copyWords(j.coder)
	j.bind(done)
}

// storeWord stores the bytes in RAX, as chars if widening is 1.
func (a *assembler) storeWord(to operand, widening int32) {
	const chars, zero = xmm0, xmm0 + 1
	if widening == 0 {
		a.op(store, bits64, rax, to)
		return
	}
	a.load(chars, direct(rax), ssa.Long)
	a.op(xorVector, bits32, zero, direct(zero))
	a.op(interleaveBytes, bits32, chars, direct(zero))
	a.op(storeVector, bits32, chars, to)
}

// appendWord appends the first bytes of RAX.
func (j joiner) appendWord(count int32) {
	j.storeWord(at(cursor, 0), j.coder)
	j.arithmetic(add, bits64, direct(cursor), immediate(count<<j.coder))
}

func (j joiner) appendLiteral(text string) {
	word := int64(0)
	for i, c := range []byte(text) {
		word |= int64(c) << (8 * i)
	}
	j.loadNumber(rax, word)
	j.appendWord(int32(len(text)))
}

func (j joiner) literal(text string, next label) {
	j.appendLiteral(text)
	j.jump(always, next)
}

// primitive appends the value in RAX, or that of its wrapper. The type is in RCX.
func (j joiner) primitive(isNull, next label) {
	const value, kind, number = rax, rcx, rbx
	isUnboxed, isNumber, isChar, isBoolean := j.newLabel(), j.newLabel(), j.newLabel(), j.newLabel()
	ifKind := func(t classfile.Type, to label) {
		j.arithmetic(cmp, bits32, direct(kind), immediate(int32(t)))
		j.jump(equal, to)
	}
	j.op(load, bits32, rdx, at(piece, pieceBoxOffset))
	j.op(test, bits32, rdx, direct(rdx))
	j.jump(equal, isUnboxed)
	j.requireRef(value, isNull)
	j.op(lea, bits64, value, field(value, 0))
	for _, t := range [...]classfile.Type{classfile.Int, classfile.Long, classfile.Char} {
		other := j.newLabel()
		j.arithmetic(cmp, bits32, direct(kind), immediate(int32(t)))
		j.hop(notEqual, other)
		j.loadAs(t, value, indexed(value, rdx, 0, 0))
		j.hop(always, isUnboxed)
		j.bind(other)
	}
	j.jump(always, j.giveUp)

	j.bind(isUnboxed)
	j.load(number, direct(value), ssa.Long)
	ifKind(classfile.Long, isNumber)
	ifKind(classfile.Char, isChar)
	ifKind(classfile.Boolean, isBoolean)
	j.op(signExtend32, bits64, number, direct(value))
	j.bind(isNumber)
	j.decimal(number, next)

	j.bind(isChar)
	j.op(zeroExtend16, bits32, value, direct(value))
	if j.coder == rt.Latin1 {
		j.arithmetic(cmp, bits32, direct(value), immediate(math.MaxUint8))
		j.jump(above, j.needsUTF16)
	}
	j.op(store, bits32, value, at(cursor, 0))
	j.arithmetic(add, bits64, direct(cursor), immediate(1<<j.coder))
	j.jump(always, next)

	j.bind(isBoolean)
	isFalse := j.newLabel()
	j.op(test, bits32, value, direct(value))
	j.hop(equal, isFalse)
	j.literal("true", next)
	j.bind(isFalse)
	j.literal("false", next)
}

// decimal appends a long, in groups of eight digits. The later groups wait in one register, below a bit that marks their end.
func (j joiner) decimal(number register, next label) {
	const group, groupBits, waiting, zeros = 100_000_000, 27, r12, rcx
	// The high half of a number times groupReciprocal, shifted, is the number over group.
	const groupReciprocal, groupShift = 0xABCC77118461CEFD, 26
	isPositive, isShort := j.newLabel(), j.newLabel()
	j.arithmetic(cmp, bits64, direct(number), immediate(0))
	j.hop(greaterOrEqual, isPositive)
	j.appendLiteral("-")
	j.unary(negate, bits64, direct(number))
	j.bind(isPositive)
	j.loadNumber(waiting, 1)
	split := j.here()
	j.arithmetic(cmp, bits64, direct(number), immediate(group))
	j.hop(below, isShort)
	j.load(rax, j.constant(groupReciprocal), ssa.Long)
	j.unary(multiplyUnsigned, bits64, direct(number))
	j.shiftBy(shr, bits64, rdx, groupShift)
	j.multiplyBy(bits64, rax, direct(rdx), -group)
	j.shiftBy(shl, bits64, waiting, groupBits)
	j.arithmetic(add, bits64, direct(waiting), direct(number))
	j.arithmetic(add, bits64, direct(waiting), direct(rax))
	j.load(number, direct(rdx), ssa.Long)
	j.hop(always, split)

	// The first group loses its leading zeros, except the last digit.
	j.bind(isShort)
	j.eightDigits(number)
	j.load(zeros, j.constant(1<<56), ssa.Long)
	j.arithmetic(or, bits64, direct(zeros), direct(rax))
	j.op(lowestBit, bits64, zeros, direct(zeros))
	j.arithmetic(and, bits32, direct(zeros), immediate(-8))
	j.arithmetic(or, bits64, direct(rax), j.constant('0'*everyByte))
	j.shiftByCL(shr, bits64, rax)
	j.appendWord(8)
	j.shiftBy(shr, bits32, zeros, 3-j.coder)
	j.arithmetic(sub, bits64, direct(cursor), direct(zeros))

	again := j.here()
	j.arithmetic(cmp, bits64, direct(waiting), immediate(1))
	j.jump(equal, next)
	j.load(number, direct(waiting), ssa.Int)
	j.arithmetic(and, bits32, direct(number), immediate(1<<groupBits-1))
	j.shiftBy(shr, bits64, waiting, groupBits)
	j.eightDigits(number)
	j.arithmetic(or, bits64, direct(rax), j.constant('0'*everyByte))
	j.appendWord(8)
	j.jump(always, again)
}

// eightDigits puts those of a number into the bytes of RAX, with the first in the lowest. It overwrites RDX.
// Each step halves the lanes: a quotient stays in the lower half, and the remainder goes to the upper.
func (n natives) eightDigits(number register) {
	const lanes, quotients = rax, rdx
	n.load(lanes, direct(number), ssa.Int)
	for _, step := range [...]struct {
		divisor, precision, halfBits int32
		mask                         uint64
	}{{10_000, 40, 32, math.MaxUint32}, {100, 20, 16, 0x7F_0000007F}, {10, 10, 8, 0x000F_000F_000F_000F}} {
		n.multiplyBy(bits64, quotients, direct(lanes), int32(1<<step.precision/int64(step.divisor)+1))
		n.shiftBy(shr, bits64, quotients, step.precision)
		n.arithmetic(and, bits64, direct(quotients), n.constant(step.mask))
		n.shiftBy(shl, bits64, lanes, step.halfBits)
		n.op(multiply, bits64, quotients, n.constant(1-uint64(step.divisor)<<step.halfBits))
		n.arithmetic(add, bits64, direct(lanes), direct(quotients))
	}
}

// finish allocates the String and its array, and returns it.
func (j joiner) finish() {
	const s, array, temp, known = rax, rbx, rcx, rdx
	j.op(load, bits64, s, at(thread, rt.BufferTopOffset))
	j.op(load, bits32, array, at(recipe, recipeStringSize))
	j.arithmetic(add, bits64, direct(array), direct(s))
	j.arithmetic(sub, bits64, direct(cursor), direct(heapBase))
	j.op(lea, bits64, temp, at(cursor, heap.Alignment-1))
	j.arithmetic(and, bits64, direct(temp), immediate(-heap.Alignment))
	j.op(store, bits64, temp, at(thread, rt.BufferTopOffset))
	j.arithmetic(sub, bits64, direct(cursor), direct(array))
	j.arithmetic(sub, bits32, direct(cursor), immediate(heap.ArrayBase))
	j.op(store, bits32, cursor, indexed(heapBase, array, 0, heap.LengthOffset))
	for _, object := range [...]struct {
		at    register
		class int32
	}{{array, recipeBytes}, {s, recipeString}} {
		j.op(load, bits32, temp, at(recipe, object.class))
		j.op(store, bits32, temp, indexed(heapBase, object.at, 0, 0))
		j.shiftBy(shr, bits64, object.at, refShift)
	}
	j.op(store, bits32, array, j.knownPlace(known, s, rt.StringValueOffset))
	if j.coder != rt.Latin1 {
		j.storeNumber(bits8, j.knownPlace(known, s, rt.StringCoderOffset), j.coder)
	}
	j.raw(ret)
}

// requireRef clears what a slot has above a reference, and jumps if that is null.
func (a *assembler) requireRef(value register, isNull label) {
	a.arithmetic(and, bits32, direct(value), direct(value))
	a.jump(equal, isNull)
}

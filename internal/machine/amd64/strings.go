package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// compareStrings is String.compareTo for two with the same coder.
func (n natives) compareStrings() {
	const x, y, coder, common, longer, other = r8, r9, rdi, rcx, rbx, r13
	byLength := n.newLabel()
	n.requireObjects(rdx)
	n.knownField(coder, rsi, rt.StringCoderOffset, classfile.Byte)
	n.knownField(other, rdx, rt.StringCoderOffset, classfile.Byte)
	n.arithmetic(cmp, bits32, direct(coder), direct(other))
	n.jump(notEqual, n.inGo)
	n.knownField(x, rsi, rt.StringValueOffset, classfile.Reference)
	n.knownField(y, rdx, rt.StringValueOffset, classfile.Reference)
	n.op(load, bits32, longer, field(x, heap.LengthOffset))
	n.op(load, bits32, common, field(y, heap.LengthOffset))
	n.arithmetic(sub, bits32, direct(longer), direct(common))
	n.moveIf(less, bits32, common, field(x, heap.LengthOffset))
	n.elementsOf(x)
	n.elementsOf(y)
	n.scanForDifference(x, y, common)
	n.arithmetic(cmp, bits32, direct(rax), direct(common))
	n.hop(equal, byLength)
	subtract := func(char classfile.Type) {
		n.loadAs(char, other, indexed(y, rax, 0, 0))
		n.loadAs(char, rax, indexed(x, rax, 0, 0))
		n.arithmetic(sub, bits32, direct(rax), direct(other))
		n.raw(ret)
	}
	isWide := n.newLabel()
	n.op(test, bits32, coder, direct(coder))
	n.hop(notEqual, isWide)
	subtract(classfile.Boolean)
	n.bind(isWide)
	n.arithmetic(and, bits32, direct(rax), immediate(-2))
	subtract(classfile.Char)
	n.bind(byLength)
	n.vex(sarx, bits32, rax, coder, direct(longer))
	n.raw(ret)
}

// latin1Of loads the array of a String, and leaves to Go one that is null, empty or in UTF-16.
func (n natives) latin1Of(to, s register) {
	n.requireObjects(s)
	n.knownField(to, s, rt.StringCoderOffset, classfile.Byte)
	n.op(test, bits32, to, direct(to))
	n.jump(notEqual, n.inGo)
	n.knownField(to, s, rt.StringValueOffset, classfile.Reference)
	n.arithmetic(cmp, bits32, field(to, heap.LengthOffset), immediate(0))
	n.jump(equal, n.inGo)
}

// The registers of a search for a String in Latin-1: the arrays of both, and the range of the text.
const searchText, searchPart, searchFrom, searchEnd = rsi, rdi, r9, rcx

// indexOfString is String.indexOf(String).
func (n natives) indexOfString(search label) {
	n.latin1Of(searchPart, rdx)
	n.latin1Of(rax, rsi)
	n.load(searchText, direct(rax), ssa.Ref)
	n.op(load, bits32, searchEnd, field(searchText, heap.LengthOffset))
	n.loadNumber(searchFrom, 0)
	n.jump(always, search)
}

// indexInValue is String.indexOf(byte[], byte, int, String, int). It returns the label of the search.
// That scans for the part's first and last bytes together, and then compares those between.
func (n natives) indexInValue() (search label) {
	const coder, part = rdx, r8
	n.op(test, bits32, coder, direct(coder))
	n.jump(notEqual, n.inGo)
	n.arithmetic(cmp, bits32, direct(searchEnd), field(searchText, heap.LengthOffset))
	n.jump(above, n.inGo)
	n.arithmetic(cmp, bits32, direct(searchFrom), direct(searchEnd))
	n.jump(aboveOrEqual, n.inGo)
	n.latin1Of(searchPart, part)

	const lastIndex, firsts, lasts, count, index = r8, rbx, r13, rdx, r10
	search = n.here()
	absent, found := n.newLabel(), n.newLabel()
	n.op(load, bits32, lastIndex, field(searchPart, heap.LengthOffset))
	n.arithmetic(sub, bits32, direct(lastIndex), immediate(1))
	n.arithmetic(sub, bits32, direct(searchEnd), direct(lastIndex))
	n.elementsOf(searchText)
	n.elementsOf(searchPart)
	again := n.here()
	n.load(count, direct(searchEnd), ssa.Int)
	n.arithmetic(sub, bits32, direct(count), direct(searchFrom))
	n.jump(lessOrEqual, absent)
	n.op(lea, bits64, firsts, indexed(searchText, searchFrom, 0, 0))
	n.op(lea, bits64, lasts, indexed(firsts, lastIndex, 0, 0))
	n.scan(scan{
		count: count,
		prepare: func(s size) {
			n.vex(broadcasts[0], s, pattern, unused, at(searchPart, 0))
			n.vex(broadcasts[0], s, otherPattern, unused, indexed(searchPart, lastIndex, 0, 0))
		},
		find: func(s size, offset register) {
			n.vex(equalBytes, s, hits, pattern, indexed(firsts, offset, 0, 0))
			n.vex(equalBytes, s, moreHits, otherPattern, indexed(lasts, offset, 0, 0))
			n.vex(andVector, s, hits, hits, direct(moreHits))
			n.vex(signsOfBytes, s, rax, unused, direct(hits))
		},
	})
	n.arithmetic(cmp, bits32, direct(rax), direct(count))
	n.hop(equal, absent)
	n.arithmetic(add, bits64, direct(firsts), direct(rax))
	n.op(lea, bits32, searchFrom, indexed(searchFrom, rax, 0, 1))
	n.load(index, direct(lastIndex), ssa.Int)
	next := n.here()
	n.arithmetic(sub, bits32, direct(index), immediate(1))
	n.hop(lessOrEqual, found)
	n.loadAs(classfile.Boolean, rax, indexed(firsts, index, 0, 0))
	n.loadAs(classfile.Boolean, lasts, indexed(searchPart, index, 0, 0))
	n.arithmetic(cmp, bits32, direct(rax), direct(lasts))
	n.hop(equal, next)
	n.jump(always, again)
	n.bind(found)
	n.op(lea, bits32, rax, at(searchFrom, -1))
	n.raw(ret)
	n.bind(absent)
	n.returnNumber(math.MaxUint32)
	return search
}

// requireChars is requireRange for the chars in an array of bytes or of chars. It overwrites RAX, RBX and RDI.
func (n natives) requireChars(array, index, count register) {
	const size, end = rax, rbx
	n.elementShift(rdi, array)
	n.op(load, bits32, size, field(array, heap.LengthOffset))
	n.vex(shlx, bits64, size, rdi, direct(size))
	n.op(lea, bits64, end, indexed(index, count, 0, 0))
	n.arithmetic(add, bits64, direct(end), direct(end))
	n.arithmetic(cmp, bits64, direct(end), direct(size))
	n.jump(above, n.inGo)
}

// The arguments of the methods that copy between bytes and chars.
const copySource, copySourceIndex, copyTarget, copyTargetIndex, copyCount = rsi, rdx, rcx, r8, r9

// charsAtOnce are in a vector.
const charsAtOnce = vectorSize / 2

// startCopy checks the ranges, and replaces each array by the address of the first element that is copied.
func (n natives) startCopy(bytes, byteIndex, chars, charIndex register) {
	n.requireObjects(bytes, chars)
	n.requireRange(bytes, byteIndex, copyCount, rax, rdi, n.inGo)
	n.requireChars(chars, charIndex, copyCount)
	n.elementsOf(bytes)
	n.elementsOf(chars)
	n.arithmetic(add, bits64, direct(bytes), direct(byteIndex))
	n.op(lea, bits64, chars, indexed(chars, charIndex, 1, 0))
}

// copyInVectors runs vector for each offset in RAX, and returns the count. The last vector may overlap the one before.
// If there are too few chars, or from where vector jumps to its label, it goes on with single.
func (n natives) copyInVectors(vector, single func(stop label)) {
	const last = rbx
	singly, done := n.newLabel(), n.newLabel()
	n.loadNumber(rax, 0)
	n.load(last, direct(copyCount), ssa.Int)
	n.arithmetic(sub, bits32, direct(last), immediate(charsAtOnce))
	n.hop(below, singly)
	again := n.here()
	vector(singly)
	n.arithmetic(add, bits32, direct(rax), immediate(charsAtOnce))
	n.arithmetic(cmp, bits32, direct(rax), direct(last))
	n.hop(below, again)
	n.load(rax, direct(last), ssa.Int)
	vector(singly)
	n.load(rax, direct(copyCount), ssa.Int)
	n.raw(ret)
	n.bind(singly)
	n.arithmetic(cmp, bits32, direct(rax), direct(copyCount))
	n.hop(aboveOrEqual, done)
	single(done)
	n.arithmetic(add, bits32, direct(rax), immediate(1))
	n.hop(always, singly)
	n.bind(done)
	n.raw(ret)
}

func (n natives) inflate() {
	n.startCopy(copySource, copySourceIndex, copyTarget, copyTargetIndex)
	from, to := indexed(copySource, rax, 0, 0), indexed(copyTarget, rax, 1, 0)
	n.copyInVectors(func(label) {
		n.vex(bytesToChars, bits128, xmm0, unused, from)
		n.vex(storeVector, bits128, xmm0, unused, to)
	}, func(label) {
		n.loadAs(classfile.Boolean, rdi, from)
		n.storeAs(classfile.Char, to, direct(rdi))
	})
}

// narrow is vector.Narrow.
func (n natives) narrow(highest uint16) {
	const chars, forbidden = xmm0, xmm0 + 1
	n.startCopy(copyTarget, copyTargetIndex, copySource, copySourceIndex)
	from, to := indexed(copySource, rax, 1, 0), indexed(copyTarget, rax, 0, 0)
	n.vex(broadcasts[1], bits128, forbidden, unused, n.constant(uint64(^highest)))
	n.copyInVectors(func(stop label) {
		n.vex(loadVector, bits128, chars, unused, from)
		n.vex(testVector, bits128, chars, unused, direct(forbidden))
		n.hop(notEqual, stop)
		n.vex(charsToBytes, bits128, chars, chars, direct(chars))
		n.storeAs(classfile.Double, to, direct(chars))
	}, func(stop label) {
		n.loadAs(classfile.Char, rdi, from)
		n.arithmetic(cmp, bits32, direct(rdi), immediate(int32(highest)))
		n.hop(above, stop)
		n.storeAs(classfile.Byte, to, direct(rdi))
	})
}

// getChars is StringUTF16.getChars(byte[], int, int, char[], int).
func (n natives) getChars() {
	const source, from, end, target, targetIndex, count = rsi, rdx, rcx, r8, r9, r10
	n.load(count, direct(end), ssa.Int)
	n.arithmetic(sub, bits32, direct(count), direct(from))
	n.jump(belowOrEqual, n.inGo)
	n.requireChars(source, from, count)
	n.requireRange(target, targetIndex, count, rax, rdi, n.inGo)
	n.elementsOf(source)
	n.elementsOf(target)
	n.op(lea, bits64, rsi, indexed(source, from, 1, 0))
	n.op(lea, bits64, rdi, indexed(target, targetIndex, 1, 0))
	n.op(lea, bits64, r9, indexed(count, count, 0, 0))
	n.jump(always, n.moveMemory)
}

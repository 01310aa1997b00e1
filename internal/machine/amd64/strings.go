package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// latin1Hash leaves a long text to Go, which uses vectors.
func (n natives) latin1Hash() {
	const short, next, end = 48, rbx, rcx
	n.op(load, bits32, end, field(rsi, heap.LengthOffset))
	n.op(lea, bits32, rax, at(end, -1))
	n.arithmetic(cmp, bits32, direct(rax), immediate(short))
	n.jump(aboveOrEqual, n.inGo)
	n.op(lea, bits64, next, field(rsi, heap.ArrayBase))
	n.arithmetic(add, bits64, direct(end), direct(next))
	n.loadNumber(rax, 0)
	again := n.here()
	n.loadAs(classfile.Boolean, rdx, at(next, 0))
	n.arithmetic(sub, bits32, direct(rdx), direct(rax))
	n.shiftBy(shl, bits32, rax, 5)
	n.arithmetic(add, bits32, direct(rax), direct(rdx))
	n.arithmetic(add, bits64, direct(next), immediate(1))
	n.arithmetic(cmp, bits64, direct(next), direct(end))
	n.hop(below, again)
	n.raw(ret)
}

// compareStrings is String.compareTo for two in Latin-1. It reads whole words: an array is padded.
func (n natives) compareStrings() {
	const x, y, common, index, bits = r8, r9, r10, rcx, rbx
	byLength, differ := n.newLabel(), n.newLabel()
	n.op(test, bits32, rdx, direct(rdx))
	n.jump(equal, n.inGo)
	n.knownField(x, rsi, rt.StringCoderOffset, classfile.Byte)
	n.knownField(y, rdx, rt.StringCoderOffset, classfile.Byte)
	n.arithmetic(or, bits32, direct(x), direct(y))
	n.jump(notEqual, n.inGo)
	n.knownField(x, rsi, rt.StringValueOffset, classfile.Reference)
	n.knownField(y, rdx, rt.StringValueOffset, classfile.Reference)
	n.op(load, bits32, rax, field(x, heap.LengthOffset))
	n.op(load, bits32, common, field(y, heap.LengthOffset))
	n.arithmetic(sub, bits32, direct(rax), direct(common))
	n.moveIf(less, bits32, common, field(x, heap.LengthOffset))
	n.op(lea, bits64, x, field(x, heap.ArrayBase))
	n.op(lea, bits64, y, field(y, heap.ArrayBase))
	n.loadNumber(index, 0)
	again := n.here()
	n.arithmetic(cmp, bits32, direct(index), direct(common))
	n.hop(aboveOrEqual, byLength)
	n.op(load, bits64, bits, indexed(x, index, 0, 0))
	n.arithmetic(xor, bits64, direct(bits), indexed(y, index, 0, 0))
	n.hop(notEqual, differ)
	n.arithmetic(add, bits32, direct(index), immediate(8))
	n.hop(always, again)
	n.bind(differ)
	n.op(lowestBit, bits64, bits, direct(bits))
	n.shiftBy(shr, bits32, bits, 3)
	n.arithmetic(add, bits32, direct(index), direct(bits))
	n.arithmetic(cmp, bits32, direct(index), direct(common))
	n.hop(aboveOrEqual, byLength)
	n.loadAs(classfile.Boolean, rax, indexed(x, index, 0, 0))
	n.loadAs(classfile.Boolean, bits, indexed(y, index, 0, 0))
	n.arithmetic(sub, bits32, direct(rax), direct(bits))
	n.bind(byLength)
	n.raw(ret)
}

// latin1IndexOf reads aligned vectors, which never reach into another page.
func (n natives) latin1IndexOf() {
	const array, char, from, end, start, next, matches = rsi, rdx, rcx, r8, r9, rdi, rax
	const pattern, bytes = xmm0, xmm0 + 1
	absent, found := n.newLabel(), n.newLabel()
	n.arithmetic(cmp, bits32, direct(char), immediate(math.MaxUint8))
	n.jump(above, n.inGo)
	n.arithmetic(cmp, bits32, direct(end), field(array, heap.LengthOffset))
	n.jump(above, n.inGo)
	n.arithmetic(cmp, bits32, direct(from), direct(end))
	n.jump(aboveOrEqual, n.inGo)
	n.multiplyBy(bits32, char, direct(char), 0x01010101)
	n.load(pattern, direct(char), ssa.Int)
	n.opWith(shuffleInts, bits32, pattern, direct(pattern), 0, 1)
	n.op(lea, bits64, start, field(array, heap.ArrayBase))
	n.arithmetic(add, bits64, direct(end), direct(start))
	n.arithmetic(add, bits64, direct(from), direct(start))
	n.load(next, direct(from), ssa.Long)
	n.arithmetic(and, bits64, direct(next), immediate(-vectorSize))
	n.arithmetic(and, bits32, direct(from), immediate(vectorSize-1))
	const wanted = rdx // the bytes of the vector that count
	n.loadNumber(wanted, -1)
	n.shiftByCL(shl, bits32, wanted)
	again := n.here()
	n.op(loadVector, bits32, bytes, at(next, 0))
	n.op(equalBytes, bits32, bytes, direct(pattern))
	n.op(signsOfBytes, bits32, matches, direct(bytes))
	n.arithmetic(and, bits32, direct(matches), direct(wanted))
	n.hop(notEqual, found)
	n.loadNumber(wanted, -1)
	n.arithmetic(add, bits64, direct(next), immediate(vectorSize))
	n.arithmetic(cmp, bits64, direct(next), direct(end))
	n.hop(below, again)
	n.bind(absent)
	n.returnNumber(math.MaxUint32)
	n.bind(found)
	n.op(lowestBit, bits32, rax, direct(matches))
	n.arithmetic(add, bits64, direct(rax), direct(next))
	n.arithmetic(cmp, bits64, direct(rax), direct(end))
	n.hop(aboveOrEqual, absent)
	n.arithmetic(sub, bits64, direct(rax), direct(start))
	n.raw(ret)
}

func (n natives) latin1Inflate() {
	const source, sourceIndex, target, targetIndex, count = rsi, rdx, rcx, r8, r9
	const zero, chars, atOnce = xmm0, xmm0 + 1, 8
	few, done := n.newLabel(), n.newLabel()
	n.op(test, bits32, count, direct(count))
	n.jump(equal, n.inGo) // an array may be null
	n.requireRange(source, sourceIndex, count, rax, rdi, n.inGo)
	n.requireRange(target, targetIndex, count, rax, rdi, n.inGo)
	n.op(lea, bits64, source, field(source, heap.ArrayBase))
	n.op(lea, bits64, target, field(target, heap.ArrayBase))
	n.arithmetic(add, bits64, direct(source), direct(sourceIndex))
	n.op(lea, bits64, target, indexed(target, targetIndex, 1, 0))
	n.op(xorVector, bits32, zero, direct(zero))
	many := n.here()
	n.arithmetic(cmp, bits32, direct(count), immediate(atOnce))
	n.hop(below, few)
	n.arithmetic(sub, bits32, direct(count), immediate(atOnce))
	n.load(chars, indexed(source, count, 0, 0), ssa.Double)
	n.op(interleaveBytes, bits32, chars, direct(zero))
	n.op(storeVector, bits32, chars, indexed(target, count, 1, 0))
	n.hop(always, many)
	n.bind(few)
	n.arithmetic(sub, bits32, direct(count), immediate(1))
	n.hop(below, done)
	n.loadAs(classfile.Boolean, rax, indexed(source, count, 0, 0))
	n.storeAs(classfile.Char, indexed(target, count, 1, 0), direct(rax))
	n.hop(always, few)
	n.bind(done)
	n.raw(ret)
}

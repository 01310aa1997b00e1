package amd64

import (
	"math"
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// natives writes the common cases of some methods that run in Go. Each is called as a method is, and needs no frame.
// For any other case it jumps to inGo, with the arguments and R11 as they came.
type natives struct {
	*assembler
	inGo, moveMemory label
	constants        *[]constant
}

// A constant is some words that follow the stubs.
type constant struct {
	words []uint64
	place label
}

func (n natives) constant(words ...uint64) operand {
	for _, c := range *n.constants {
		if slices.Equal(c.words, words) {
			return c.place.memory()
		}
	}
	place := n.newLabel()
	*n.constants = append(*n.constants, constant{slices.Clone(words), place})
	return place.memory()
}

func (n natives) writeConstants() {
	n.align(8)
	for _, c := range *n.constants {
		n.bind(c.place)
		for _, word := range c.words {
			n.number(int64(word), 8)
		}
	}
}

// requireObjects leaves null to Go.
func (n natives) requireObjects(objects ...register) {
	for _, object := range objects {
		n.op(test, bits32, object, direct(object))
		n.jump(equal, n.inGo)
	}
}

const flagsOffset = int32(unsafe.Offsetof(loader.Class{}.Flags))

// knownPlace returns a field whose offset is in rt.Known.
func (a *assembler) knownPlace(temp, object register, known int32) operand {
	a.op(load, bits64, temp, at(thread, rt.VMOffset))
	a.op(load, bits32, temp, at(temp, known))
	a.arithmetic(add, bits64, direct(temp), direct(heapBase))
	return indexed(temp, object, refShift, 0)
}

func (n natives) knownField(to, object register, known int32, t classfile.Type) {
	n.loadAs(t, to, n.knownPlace(to, object, known))
}

// hashIn is monitor.HashIn. It overwrites mark.
func (a *assembler) hashIn(result, mark register, missing label) {
	a.testBits(bits32, direct(mark), int32(heap.StateMask))
	a.jump(notEqual, missing)
	a.shiftBy(shr, bits32, mark, 32-heap.PayloadBits)
	a.jump(equal, missing)
	a.multiplyBy(bits32, result, direct(mark), monitor.HashMultiplier)
	a.arithmetic(and, bits32, direct(result), immediate(math.MaxInt32))
}

func (n natives) identityHash() {
	n.op(load, bits32, rax, field(rsi, heap.MarkOffset))
	n.hashIn(rax, rax, n.inGo)
	n.raw(ret)
}

func (n natives) superclass() {
	const class, depth = rax, rcx
	isShallowOrDeep := n.newLabel()
	n.knownField(class, rsi, rt.MirrorClassOffset, classfile.Int)
	n.op(zeroExtend8, bits32, depth, metadata(class, heap.DepthOffset))
	n.op(test, bits32, depth, direct(depth))
	n.hop(equal, isShallowOrDeep)
	n.op(lea, bits32, class, indexed(class, depth, 2, -4))
	for _, offset := range [...]int32{heap.SupersOffset, heap.MirrorOffset, 0} {
		n.op(load, bits32, rax, metadata(rax, offset))
	}
	n.op(test, bits32, rax, direct(rax))
	n.jump(equal, n.inGo)
	n.raw(ret)
	n.bind(isShallowOrDeep)
	n.arithmetic(cmp, bits32, metadata(class, heap.SupersOffset), direct(class))
	n.jump(notEqual, n.inGo)
	n.returnNumber(0) // Object has none
}

// The registers of copyPart, which are none of the arguments'.
const partStart, partEnd = r12, r13

func (n natives) clone(copyPart label) {
	const class, owner, size, top, end = rax, rbx, r9, rdi, rbx
	n.loadNumber(partStart, 0)
	n.op(load, bits32, class, field(rsi, 0))
	isInstance := n.newLabel()
	n.arithmetic(cmp, bits8, metadata(class, heap.KindOffset), immediate(int32(heap.Instance)))
	n.hop(equal, isInstance)
	n.op(load, bits32, partEnd, field(rsi, heap.LengthOffset))
	n.jump(always, copyPart)

	n.bind(isInstance)
	n.op(load, bits64, owner, metadata(class, heap.OwnerOffset))
	n.testBits(bits32, at(owner, loader.ClassTraitsOffset), int32(loader.Cloneable))
	n.jump(equal, n.inGo)
	n.arithmetic(cmp, bits8, at(owner, int32(unsafe.Offsetof(loader.Class{}.HasFinalizer))), immediate(0))
	n.jump(notEqual, n.inGo)
	n.op(load, bits32, size, metadata(class, int32(unsafe.Offsetof(heap.Shape{}.Size))))
	n.op(load, bits64, top, at(thread, rt.BufferTopOffset))
	n.op(lea, bits64, end, indexed(top, size, 0, 0))
	n.claim(class, top, end)
	n.arithmetic(sub, bits32, direct(size), immediate(heap.HeaderSize))
	n.op(lea, bits64, rsi, field(rsi, heap.HeaderSize))
	n.returnCopy(top, heap.HeaderSize)
}

// claim allocates the part of the buffer from its top to an end, and gives it a class.
func (n natives) claim(class, top, end register) {
	n.arithmetic(cmp, bits64, direct(end), at(thread, rt.BufferEndOffset))
	n.jump(above, n.inGo) // as does a negative end
	n.op(store, bits64, end, at(thread, rt.BufferTopOffset))
	n.op(store, bits32, class, indexed(heapBase, top, 0, 0))
}

// returnCopy copies R9 bytes from RSI to an offset in a new object, and returns that. It is young, so no card needs marking.
func (n natives) returnCopy(object register, offset int32) {
	const kept = rbx
	n.load(kept, direct(object), ssa.Long)
	n.op(lea, bits64, rdi, indexed(heapBase, object, 0, offset))
	n.call(n.moveMemory)
	n.shiftBy(shr, bits64, kept, refShift)
	n.load(rax, direct(kept), ssa.Ref)
	n.raw(ret)
}

// arrayLength is java.lang.reflect.Array.getLength.
func (n natives) arrayLength() {
	n.op(load, bits32, rax, field(rsi, 0))
	n.op(zeroExtend8, bits32, rax, metadata(rax, heap.KindOffset))
	n.requireArray(rax, rax, n.inGo)
	n.op(load, bits32, rax, field(rsi, heap.LengthOffset))
	n.raw(ret)
}

func (n natives) copyOf(copyPart label) {
	n.loadNumber(partStart, 0)
	n.load(partEnd, direct(rdx), ssa.Int)
	n.jump(always, copyPart)
}

// copyOfRange returns the label of copyPart: a new array like that in RSI, with its elements in a range or else zeros.
func (n natives) copyOfRange() (copyPart label) {
	const class, length, copied, top, end, shift = rax, partEnd, r8, rdi, rbx, r10
	n.load(partStart, direct(rdx), ssa.Int)
	n.load(partEnd, direct(rcx), ssa.Int)
	copyPart = n.here()
	n.op(load, bits32, class, field(rsi, 0))
	n.op(zeroExtend8, bits32, shift, metadata(class, heap.KindOffset))
	n.requireArray(shift, end, n.inGo)
	n.op(load, bits32, copied, field(rsi, heap.LengthOffset))
	n.arithmetic(sub, bits32, direct(copied), direct(partStart))
	n.jump(below, n.inGo)
	n.arithmetic(sub, bits32, direct(length), direct(partStart))
	n.jump(below, n.inGo)
	n.arithmetic(cmp, bits32, direct(length), direct(copied))
	n.moveIf(below, bits32, copied, direct(length))

	n.op(zeroExtend8, bits32, shift, metadata(class, heap.ElementShiftOffset))
	n.load(end, direct(length), ssa.Int)
	n.op(exchange, bits32, shift, direct(rcx))
	for _, r := range [...]register{end, copied, partStart} {
		n.shiftByCL(shl, bits64, r)
	}
	n.load(rcx, direct(shift), ssa.Int)
	n.op(load, bits64, top, at(thread, rt.BufferTopOffset))
	n.op(lea, bits64, end, indexed(top, end, 0, heap.ArrayBase+heap.Alignment-1))
	n.arithmetic(and, bits64, direct(end), immediate(-heap.Alignment))
	n.claim(class, top, end)
	n.op(store, bits32, length, indexed(heapBase, top, 0, heap.LengthOffset))
	n.elementsOf(rsi)
	n.arithmetic(add, bits64, direct(rsi), direct(partStart))
	n.load(r9, direct(copied), ssa.Long)
	n.returnCopy(top, heap.ArrayBase)
	return copyPart
}

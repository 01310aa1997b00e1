package emit

import (
	"math"
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// natives writes the common cases of some methods that run in Go. Each is called as a method is, and needs no frame.
// For any other case it jumps to inGo, with the arguments and Scratch as they came.
type natives struct {
	writer
	inGo, moveMemory Label
	constants        *[]constant
}

// A constant is some words that follow the stubs.
type constant struct {
	words []uint64
	place Label
}

func (n natives) constant(words ...uint64) Operand {
	for _, c := range *n.constants {
		if slices.Equal(c.words, words) {
			return c.place.Memory()
		}
	}
	place := n.NewLabel()
	*n.constants = append(*n.constants, constant{slices.Clone(words), place})
	return place.Memory()
}

func (n natives) writeConstants() {
	n.Align(8)
	for _, c := range *n.constants {
		n.Bind(c.place)
		for _, word := range c.words {
			n.Number(int64(word), 8)
		}
	}
}

// requireObjects leaves null to Go.
func (n natives) requireObjects(objects ...Register) {
	for _, object := range objects {
		n.Compare(Bits32, Direct(object), Immediate(0))
		n.Jump(Equal, n.inGo)
	}
}

// knownPlace returns a field whose offset is in rt.Known.
func (a writer) knownPlace(temp, object Register, known int32) Operand {
	a.Load(Bits64, temp, At(Thread, rt.VMOffset))
	a.Load(Bits32, temp, At(temp, known))
	a.Arithmetic(Add, Bits64, Direct(temp), Direct(HeapBase))
	return Indexed(temp, object, refShift, 0)
}

func (n natives) knownField(to, object Register, known int32, t classfile.Type) {
	n.LoadAs(t, to, n.knownPlace(to, object, known))
}

// hashIn is monitor.HashIn. It overwrites mark.
func (a writer) hashIn(result, mark Register, missing Label) {
	a.Test(Bits32, Direct(mark), Immediate(int32(heap.StateMask)))
	a.Jump(NotEqual, missing)
	a.shiftBy(Shr, Bits32, mark, 32-heap.PayloadBits)
	a.Compare(Bits32, Direct(mark), Immediate(0))
	a.Jump(Equal, missing)
	a.Multiply(Bits32, result, Direct(mark), Immediate(monitor.HashMultiplier))
	a.Arithmetic(And, Bits32, Direct(result), Immediate(math.MaxInt32))
}

func (n natives) identityHash() {
	n.Load(Bits32, Result, field(Arg0, heap.MarkOffset))
	n.hashIn(Result, Result, n.inGo)
	n.Return()
}

// The registers of copyPart, which are none of the arguments'.
const partStart, partEnd = Temp2, Temp3

func (n natives) clone(copyPart Label) {
	const class, owner, size, top, end = Result, Temp0, Arg4, Arg5, Temp0
	n.LoadNumber(partStart, 0)
	n.Load(Bits32, class, field(Arg0, 0))
	isInstance := n.NewLabel()
	n.Compare(Bits8, metadata(class, heap.KindOffset), Immediate(int32(heap.Instance)))
	n.Hop(Equal, isInstance)
	n.Load(Bits32, partEnd, field(Arg0, heap.LengthOffset))
	n.Jump(Always, copyPart)

	n.Bind(isInstance)
	n.Load(Bits64, owner, metadata(class, heap.OwnerOffset))
	n.Test(Bits32, At(owner, loader.ClassTraitsOffset), Immediate(int32(loader.Cloneable)))
	n.Jump(Equal, n.inGo)
	n.Compare(Bits8, At(owner, int32(unsafe.Offsetof(loader.Class{}.HasFinalizer))), Immediate(0))
	n.Jump(NotEqual, n.inGo)
	n.Load(Bits32, size, metadata(class, int32(unsafe.Offsetof(heap.Shape{}.Size))))
	n.Load(Bits64, top, At(Thread, rt.BufferTopOffset))
	n.LoadAddress(Bits64, end, Indexed(top, size, 0, 0))
	n.claim(class, top, end)
	n.Arithmetic(Sub, Bits32, Direct(size), Immediate(heap.HeaderSize))
	n.LoadAddress(Bits64, Arg0, field(Arg0, heap.HeaderSize))
	n.returnCopy(top, heap.HeaderSize)
}

// claim allocates the part of the buffer from its top to an end, and gives it a class.
func (n natives) claim(class, top, end Register) {
	n.Compare(Bits64, Direct(end), At(Thread, rt.BufferEndOffset))
	n.Jump(Above, n.inGo) // as does a negative end
	n.Store(Bits64, At(Thread, rt.BufferTopOffset), Direct(end))
	n.Store(Bits32, Indexed(HeapBase, top, 0, 0), Direct(class))
}

// claimArray is claim for an array. At first, end has the size of the elements.
func (n natives) claimArray(class, length, top, end Register) {
	n.Load(Bits64, top, At(Thread, rt.BufferTopOffset))
	n.LoadAddress(Bits64, end, Indexed(top, end, 0, heap.ArrayBase+heap.Alignment-1))
	n.Arithmetic(And, Bits64, Direct(end), Immediate(-heap.Alignment))
	n.claim(class, top, end)
	n.Store(Bits32, Indexed(HeapBase, top, 0, heap.LengthOffset), Direct(length))
}

// returnCopy copies Arg4 bytes from Arg0 to an offset in a new object, and returns that. It is young, so no card needs marking.
func (n natives) returnCopy(object Register, offset int32) {
	const kept = Temp0
	n.LoadValue(kept, Direct(object), ssa.Long)
	n.LoadAddress(Bits64, Arg5, Indexed(HeapBase, object, 0, offset))
	n.Nest(func() { n.Call(n.moveMemory) })
	n.shiftBy(Shr, Bits64, kept, refShift)
	n.LoadValue(Result, Direct(kept), ssa.Ref)
	n.Return()
}

// arrayLength is java.lang.reflect.Array.getLength.
func (n natives) arrayLength() {
	n.Load(Bits32, Result, field(Arg0, 0))
	n.Load(Bits8, Result, metadata(Result, heap.KindOffset))
	n.requireArray(Result, Result, n.inGo)
	n.Load(Bits32, Result, field(Arg0, heap.LengthOffset))
	n.Return()
}

func (n natives) copyOf(copyPart Label) {
	n.LoadNumber(partStart, 0)
	n.LoadValue(partEnd, Direct(Arg1), ssa.Int)
	n.Jump(Always, copyPart)
}

// copyOfRange returns the label of copyPart: a new array like that in Arg0, with its elements in a range or else zeros.
func (n natives) copyOfRange() (copyPart Label) {
	const class, length, copied, top, end, shift = Result, partEnd, Arg3, Arg5, Temp0, Temp1
	n.LoadValue(partStart, Direct(Arg1), ssa.Int)
	n.LoadValue(partEnd, Direct(Arg2), ssa.Int)
	copyPart = n.Here()
	n.Load(Bits32, class, field(Arg0, 0))
	n.Load(Bits8, shift, metadata(class, heap.KindOffset))
	n.requireArray(shift, end, n.inGo)
	n.Load(Bits32, copied, field(Arg0, heap.LengthOffset))
	n.Arithmetic(Sub, Bits32, Direct(copied), Direct(partStart))
	n.Jump(Below, n.inGo)
	n.Arithmetic(Sub, Bits32, Direct(length), Direct(partStart))
	n.Jump(Below, n.inGo)
	n.Compare(Bits32, Direct(length), Direct(copied))
	n.moveIf(Below, Bits32, copied, Direct(length))

	n.Load(Bits8, shift, metadata(class, heap.ElementShiftOffset))
	n.LoadValue(end, Direct(length), ssa.Int)
	for _, r := range [...]Register{end, copied, partStart} {
		n.Shift(Shl, Bits64, r, Direct(r), Direct(shift))
	}
	n.claimArray(class, length, top, end)
	n.elementsOf(Arg0)
	n.Arithmetic(Add, Bits64, Direct(Arg0), Direct(partStart))
	n.LoadValue(Arg4, Direct(copied), ssa.Long)
	n.returnCopy(top, heap.ArrayBase)
	return copyPart
}

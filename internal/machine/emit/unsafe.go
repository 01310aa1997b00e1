package emit

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// This file has the stubs for blocks of memory that may be outside the heap, and so may fault.

// beginFaulting makes the call the thread's top. It leaves to Go a call that does not name the method, and a large
// block, which is worth the way there and is charged to the method in a profile.
func (n natives) beginFaulting(size Register) {
	const maxSize, site, frame = 2048, Temp3, Result
	n.Compare(Bits64, Direct(size), Immediate(maxSize))
	n.Jump(Above, n.inGo)
	n.loadCallSite(site)
	n.Compare(Bits64, Direct(Scratch), At(site, machine.SiteCalleeOffset))
	n.Jump(NotEqual, n.inGo)
	n.SignExtend(frame, At(site, machine.SiteFrameSlotsOffset))
	n.Multiply(Bits64, frame, Direct(frame), Immediate(-rt.SlotSize))
	n.Arithmetic(Add, Bits64, Direct(frame), Direct(FrameEnd))
	n.Store(Bits64, At(Thread, rt.TopOffset+rt.HeaderSiteOffset), Direct(site))
	n.Store(Bits64, At(Thread, rt.TopOffset+rt.HeaderFrameOffset), Direct(frame))
	n.HoldReturnAddress()
}

// locate turns an offset into an address, which it is already if the object is null. It overwrites Result.
func (a writer) locate(object, offset Register) {
	a.LoadAddress(Bits64, Result, field(object, 0))
	a.Compare(Bits32, Direct(object), Immediate(0))
	a.moveIf(Equal, Bits64, Result, Direct(object))
	a.Arithmetic(Add, Bits64, Direct(offset), Direct(Result))
}

func (n natives) unsafeCopy() {
	const source, from, target, to, size = Arg1, Arg2, Arg3, Arg4, Arg5
	n.beginFaulting(size)
	n.locate(source, from)
	n.locate(target, to)
	n.LoadValue(Arg0, Direct(from), ssa.Long)
	n.copyMemory(to, Arg0, size, n.ReturnToHeld)
}

// mismatchOffHeap compares whole words, since a scan may read beyond the end. It leaves the last few elements to the caller.
func (n natives) mismatchOffHeap() {
	const xObject, x, yObject, y, count, shift = Arg0, Arg1, Arg2, Arg3, Arg4, Arg5
	const rest, position, wordSize = Temp0, Arg0, 8
	n.LoadValue(rest, Direct(count), ssa.Int)
	n.Shift(Shl, Bits64, rest, Direct(rest), Direct(shift))
	n.beginFaulting(rest)
	n.locate(xObject, x)
	n.locate(yObject, y)
	n.LoadNumber(position, 0)
	differs, ends := n.NewLabel(), n.NewLabel()
	next := n.Here()
	n.Compare(Bits32, Direct(rest), Immediate(wordSize))
	n.Hop(Below, ends)
	n.Load(Bits64, Result, Indexed(x, position, 0, 0))
	n.Arithmetic(Xor, Bits64, Direct(Result), Indexed(y, position, 0, 0))
	n.Compare(Bits64, Direct(Result), Immediate(0))
	n.Hop(NotEqual, differs)
	n.Arithmetic(Add, Bits32, Direct(position), Immediate(wordSize))
	n.Arithmetic(Sub, Bits32, Direct(rest), Immediate(wordSize))
	n.Hop(Always, next)

	n.Bind(ends)
	n.Shift(Shr, Bits32, Result, Direct(rest), Direct(shift))
	n.Arithmetic(Xor, Bits32, Direct(Result), Immediate(-1))
	n.ReturnToHeld()

	n.Bind(differs)
	n.TrailingZeros(Result)
	n.shiftBy(Shr, Bits32, Result, 3)
	n.Arithmetic(Add, Bits32, Direct(Result), Direct(position))
	n.Shift(Shr, Bits32, Result, Direct(Result), Direct(shift))
	n.ReturnToHeld()
}

func (n natives) unsafeSet() {
	const target, to, size, value = Arg1, Arg2, Arg3, Arg4
	n.beginFaulting(size)
	n.locate(target, to)
	n.Load(Bits8, filling, Direct(value))
	n.Multiply(Bits64, filling, Direct(filling), n.constant(everyByte))
	n.setMemory(to, size, n.ReturnToHeld)
}

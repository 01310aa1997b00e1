package emit

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// This file has the stubs that search or compare arrays.

// scanForDifference compares the bytes at two addresses.
func (a writer) scanForDifference(x, y, count Register) {
	a.Scan(Search{For: Difference, X: x, Y: y, Count: count})
}

// elementsOf replaces a reference to an array by the address of its elements.
func (a writer) elementsOf(array Register) {
	a.LoadAddress(Bits64, array, field(array, heap.ArrayBase))
}

// elementShift loads the logarithm of the size of an array's elements.
func (a writer) elementShift(to, array Register) {
	a.Load(Bits32, to, field(array, 0))
	a.Load(Bits8, to, metadata(to, heap.ElementShiftOffset))
}

// returnIf returns 1 if a flag is set, and else 0.
func (a writer) returnIf(f Flag) {
	a.Set(f, Result)
	a.Return()
}

// returnHit returns the index of what a scan has found, or -1. The scan began at the element start.
func (a writer) returnHit(count, start Register, shift int32) {
	absent := a.NewLabel()
	a.Compare(Bits64, Direct(Result), Direct(count))
	a.Hop(Equal, absent)
	if shift != 0 {
		a.shiftBy(Shr, Bits64, Result, shift)
	}
	a.Arithmetic(Add, Bits32, Direct(Result), Direct(start))
	a.Return()
	a.Bind(absent)
	a.returnNumber(math.MaxUint32)
}

func (n natives) arraysEqual() {
	const x, y, count, shift = Arg0, Arg1, Arg2, Result
	differ := n.NewLabel()
	n.requireObjects(x, y)
	n.Load(Bits32, count, field(x, heap.LengthOffset))
	n.Compare(Bits32, Direct(count), field(y, heap.LengthOffset))
	n.Jump(NotEqual, differ)
	n.elementShift(shift, x)
	n.Shift(Shl, Bits64, count, Direct(count), Direct(shift))
	n.elementsOf(x)
	n.elementsOf(y)
	n.scanForDifference(x, y, count)
	n.Compare(Bits64, Direct(Result), Direct(count))
	n.returnIf(Equal)
	n.Bind(differ)
	n.returnNumber(0)
}

// mismatch leaves memory outside the heap to Go, since that may fault. Like the bytecode, it trusts the range.
func (n natives) mismatch() {
	const x, xOffset, y, yOffset, count, shift = Arg0, Arg1, Arg2, Arg3, Arg4, Arg5
	offHeap := n.NewLabel()
	n.Compare(Bits32, Direct(count), Immediate(0))
	n.Jump(Negative, n.inGo)
	for _, object := range [...]Register{x, y} {
		n.Compare(Bits32, Direct(object), Immediate(0))
		n.Jump(Equal, offHeap)
	}
	n.LoadAddress(Bits64, x, field(x, 0))
	n.LoadAddress(Bits64, y, field(y, 0))
	n.Arithmetic(Add, Bits64, Direct(x), Direct(xOffset))
	n.Arithmetic(Add, Bits64, Direct(y), Direct(yOffset))
	n.Shift(Shl, Bits64, count, Direct(count), Direct(shift))
	n.scanForDifference(x, y, count)
	n.Compare(Bits64, Direct(Result), Direct(count))
	n.Shift(Shr, Bits64, Result, Direct(Result), Direct(shift))
	n.moveIf(Equal, Bits32, Result, n.constant(math.MaxUint32)) // no element is left to the caller
	n.Return()
	n.Bind(offHeap)
	n.mismatchOffHeap()
}

// countPositives is hasNegatives too, which says whether that count falls short.
func (n natives) countPositives(asHasNegatives bool) {
	const array, start, count = Arg0, Arg1, Arg2
	n.requireObjects(array)
	n.requireRange(array, start, count, Result, Arg5, n.inGo)
	n.elementsOf(array)
	n.Arithmetic(Add, Bits64, Direct(array), Direct(start))
	n.Scan(Search{For: NegativeByte, X: array, Count: count})
	if asHasNegatives {
		n.Compare(Bits32, Direct(Result), Direct(count))
		n.returnIf(NotEqual)
	} else {
		n.Return()
	}
}

// indexOfChar searches a range of a byte array that has chars of 1<<shift bytes.
func (n natives) indexOfChar(shift uint8) {
	const array, char, from, end, count = Arg0, Arg1, Arg2, Arg3, Arg4
	n.Compare(Bits32, Direct(char), Immediate(1<<(8<<shift)))
	n.Jump(AboveOrEqual, n.inGo)
	n.lengthInChars(Result, array, shift)
	n.Compare(Bits32, Direct(end), Direct(Result))
	n.Jump(Above, n.inGo)
	n.LoadValue(count, Direct(end), ssa.Int)
	n.Arithmetic(Sub, Bits32, Direct(count), Direct(from))
	n.Jump(Below, n.inGo)
	n.LoadAddress(Bits64, count, Indexed(None, count, shift, 0))
	n.elementsOf(array)
	n.LoadAddress(Bits64, array, Indexed(array, from, shift, 0))
	n.Scan(Search{For: Char, X: array, Count: count, First: Direct(char), Size: Size(shift)})
	n.returnHit(count, from, int32(shift))
}

func (a writer) lengthInChars(to, array Register, shift uint8) {
	a.Load(Bits32, to, field(array, heap.LengthOffset))
	if shift != 0 {
		a.shiftBy(Shr, Bits32, to, int32(shift))
	}
}

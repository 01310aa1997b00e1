package emit

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// compareStrings is String.compareTo for two with the same coder.
func (n natives) compareStrings() {
	const x, y, coder, common, longer, other = Arg3, Arg4, Arg5, Arg2, Temp0, Temp3
	byLength := n.NewLabel()
	n.requireObjects(Arg1)
	n.knownField(coder, Arg0, rt.StringCoderOffset, classfile.Byte)
	n.knownField(other, Arg1, rt.StringCoderOffset, classfile.Byte)
	n.Compare(Bits32, Direct(coder), Direct(other))
	n.Jump(NotEqual, n.inGo)
	n.knownField(x, Arg0, rt.StringValueOffset, classfile.Reference)
	n.knownField(y, Arg1, rt.StringValueOffset, classfile.Reference)
	n.Load(Bits32, longer, field(x, heap.LengthOffset))
	n.Load(Bits32, common, field(y, heap.LengthOffset))
	n.Arithmetic(Sub, Bits32, Direct(longer), Direct(common))
	n.moveIf(Less, Bits32, common, field(x, heap.LengthOffset))
	n.elementsOf(x)
	n.elementsOf(y)
	n.scanForDifference(x, y, common)
	n.Compare(Bits32, Direct(Result), Direct(common))
	n.Hop(Equal, byLength)
	subtract := func(char classfile.Type) {
		n.LoadAs(char, other, Indexed(y, Result, 0, 0))
		n.LoadAs(char, Result, Indexed(x, Result, 0, 0))
		n.Arithmetic(Sub, Bits32, Direct(Result), Direct(other))
		n.Return()
	}
	isWide := n.NewLabel()
	n.Compare(Bits32, Direct(coder), Immediate(0))
	n.Hop(NotEqual, isWide)
	subtract(classfile.Boolean)
	n.Bind(isWide)
	n.Arithmetic(And, Bits32, Direct(Result), Immediate(-2))
	subtract(classfile.Char)
	n.Bind(byLength)
	n.Shift(Sar, Bits32, Result, Direct(longer), Direct(coder))
	n.Return()
}

// latin1Of loads the array of a String, and leaves to Go one that is null, empty or in UTF-16.
func (n natives) latin1Of(to, s Register) {
	n.requireObjects(s)
	n.knownField(to, s, rt.StringCoderOffset, classfile.Byte)
	n.Compare(Bits32, Direct(to), Immediate(0))
	n.Jump(NotEqual, n.inGo)
	n.knownField(to, s, rt.StringValueOffset, classfile.Reference)
	n.Compare(Bits32, field(to, heap.LengthOffset), Immediate(0))
	n.Jump(Equal, n.inGo)
}

// The registers of a search for a String in Latin-1: the arrays of both, and the range of the text.
const searchText, searchPart, searchFrom, searchEnd = Arg0, Arg5, Arg4, Arg2

// indexOfString is String.indexOf(String).
func (n natives) indexOfString(search Label) {
	n.latin1Of(searchPart, Arg1)
	n.latin1Of(Result, Arg0)
	n.LoadValue(searchText, Direct(Result), ssa.Ref)
	n.Load(Bits32, searchEnd, field(searchText, heap.LengthOffset))
	n.LoadNumber(searchFrom, 0)
	n.Jump(Always, search)
}

// indexInValue is String.indexOf(byte[], byte, int, String, int). It returns the label of the search.
// That scans for the part's first and last bytes together, and then compares those between.
func (n natives) indexInValue() (search Label) {
	const coder, part = Arg1, Arg3
	n.Compare(Bits32, Direct(coder), Immediate(0))
	n.Jump(NotEqual, n.inGo)
	n.Compare(Bits32, Direct(searchEnd), field(searchText, heap.LengthOffset))
	n.Jump(Above, n.inGo)
	n.Compare(Bits32, Direct(searchFrom), Direct(searchEnd))
	n.Jump(AboveOrEqual, n.inGo)
	n.latin1Of(searchPart, part)

	const lastIndex, firsts, lasts, count, index = Arg3, Temp0, Temp3, Arg1, Temp1
	search = n.Here()
	absent, found := n.NewLabel(), n.NewLabel()
	n.Load(Bits32, lastIndex, field(searchPart, heap.LengthOffset))
	n.Arithmetic(Sub, Bits32, Direct(lastIndex), Immediate(1))
	n.Arithmetic(Sub, Bits32, Direct(searchEnd), Direct(lastIndex))
	n.elementsOf(searchText)
	n.elementsOf(searchPart)
	again := n.Here()
	n.LoadValue(count, Direct(searchEnd), ssa.Int)
	n.Arithmetic(Sub, Bits32, Direct(count), Direct(searchFrom))
	n.Jump(LessOrEqual, absent)
	n.LoadAddress(Bits64, firsts, Indexed(searchText, searchFrom, 0, 0))
	n.LoadAddress(Bits64, lasts, Indexed(firsts, lastIndex, 0, 0))
	n.Scan(Search{For: Ends, X: firsts, Y: lasts, Count: count, First: At(searchPart, 0), Last: Indexed(searchPart, lastIndex, 0, 0)})
	n.Compare(Bits32, Direct(Result), Direct(count))
	n.Hop(Equal, absent)
	n.Arithmetic(Add, Bits64, Direct(firsts), Direct(Result))
	n.LoadAddress(Bits32, searchFrom, Indexed(searchFrom, Result, 0, 1))
	n.LoadValue(index, Direct(lastIndex), ssa.Int)
	next := n.Here()
	n.Arithmetic(Sub, Bits32, Direct(index), Immediate(1))
	n.Hop(LessOrEqual, found)
	n.LoadAs(classfile.Boolean, Result, Indexed(firsts, index, 0, 0))
	n.LoadAs(classfile.Boolean, lasts, Indexed(searchPart, index, 0, 0))
	n.Compare(Bits32, Direct(Result), Direct(lasts))
	n.Hop(Equal, next)
	n.Jump(Always, again)
	n.Bind(found)
	n.LoadAddress(Bits32, Result, At(searchFrom, -1))
	n.Return()
	n.Bind(absent)
	n.returnNumber(math.MaxUint32)
	return search
}

// requireChars is requireRange for the chars in an array of bytes or of chars. It overwrites Result, Temp0 and Arg5.
func (n natives) requireChars(array, index, count Register) {
	const size, end = Result, Temp0
	n.elementShift(Arg5, array)
	n.Load(Bits32, size, field(array, heap.LengthOffset))
	n.Shift(Shl, Bits64, size, Direct(size), Direct(Arg5))
	n.LoadAddress(Bits64, end, Indexed(index, count, 0, 0))
	n.Arithmetic(Add, Bits64, Direct(end), Direct(end))
	n.Compare(Bits64, Direct(end), Direct(size))
	n.Jump(Above, n.inGo)
}

// The arguments of the methods that copy between bytes and chars.
const copySource, copySourceIndex, copyTarget, copyTargetIndex, copyCount = Arg0, Arg1, Arg2, Arg3, Arg4

// charsAtOnce are in a vector.
const charsAtOnce = vectorSize / 2

// startCopy checks the ranges, and replaces each array by the address of the first element that is copied.
func (n natives) startCopy(bytes, byteIndex, chars, charIndex Register) {
	n.requireObjects(bytes, chars)
	n.requireRange(bytes, byteIndex, copyCount, Result, Arg5, n.inGo)
	n.requireChars(chars, charIndex, copyCount)
	n.elementsOf(bytes)
	n.elementsOf(chars)
	n.Arithmetic(Add, Bits64, Direct(bytes), Direct(byteIndex))
	n.LoadAddress(Bits64, chars, Indexed(chars, charIndex, 1, 0))
}

// copyInVectors runs vector for each offset in Result, and returns the count. The last vector may overlap the one before.
// If there are too few chars, or from where vector jumps to its label, it goes on with single.
func (n natives) copyInVectors(vector, single func(stop Label)) {
	const last = Temp0
	singly, done := n.NewLabel(), n.NewLabel()
	n.LoadNumber(Result, 0)
	n.LoadValue(last, Direct(copyCount), ssa.Int)
	n.Arithmetic(Sub, Bits32, Direct(last), Immediate(charsAtOnce))
	n.Hop(Below, singly)
	again := n.Here()
	vector(singly)
	n.Arithmetic(Add, Bits32, Direct(Result), Immediate(charsAtOnce))
	n.Compare(Bits32, Direct(Result), Direct(last))
	n.Hop(Below, again)
	n.LoadValue(Result, Direct(last), ssa.Int)
	vector(singly)
	n.LoadValue(Result, Direct(copyCount), ssa.Int)
	n.Return()
	n.Bind(singly)
	n.Compare(Bits32, Direct(Result), Direct(copyCount))
	n.Hop(AboveOrEqual, done)
	single(done)
	n.Arithmetic(Add, Bits32, Direct(Result), Immediate(1))
	n.Hop(Always, singly)
	n.Bind(done)
	n.Return()
}

func (n natives) inflate() {
	n.startCopy(copySource, copySourceIndex, copyTarget, copyTargetIndex)
	from, to := Indexed(copySource, Result, 0, 0), Indexed(copyTarget, Result, 1, 0)
	n.copyInVectors(func(Label) { n.Widen(to, from) }, func(Label) {
		n.LoadAs(classfile.Boolean, Arg5, from)
		n.StoreAs(classfile.Char, to, Direct(Arg5))
	})
}

// narrow is vector.Narrow.
func (n natives) narrow(highest uint16) {
	n.startCopy(copyTarget, copyTargetIndex, copySource, copySourceIndex)
	from, to := Indexed(copySource, Result, 1, 0), Indexed(copyTarget, Result, 0, 0)
	forbidden := uint64(^highest) * (math.MaxUint64 / math.MaxUint16)
	n.copyInVectors(func(stop Label) { n.Narrow(to, from, n.constant(forbidden, forbidden), stop) }, func(stop Label) {
		n.LoadAs(classfile.Char, Arg5, from)
		n.Compare(Bits32, Direct(Arg5), Immediate(int32(highest)))
		n.Hop(Above, stop)
		n.StoreAs(classfile.Byte, to, Direct(Arg5))
	})
}

// getChars is StringUTF16.getChars(byte[], int, int, char[], int).
func (n natives) getChars() {
	const source, from, end, target, targetIndex, count = Arg0, Arg1, Arg2, Arg3, Arg4, Temp1
	n.LoadValue(count, Direct(end), ssa.Int)
	n.Arithmetic(Sub, Bits32, Direct(count), Direct(from))
	n.Jump(BelowOrEqual, n.inGo)
	n.requireChars(source, from, count)
	n.requireRange(target, targetIndex, count, Result, Arg5, n.inGo)
	n.elementsOf(source)
	n.elementsOf(target)
	n.LoadAddress(Bits64, Arg0, Indexed(source, from, 1, 0))
	n.LoadAddress(Bits64, Arg5, Indexed(target, targetIndex, 1, 0))
	n.LoadAddress(Bits64, Arg4, Indexed(count, count, 0, 0))
	n.Jump(Always, n.moveMemory)
}

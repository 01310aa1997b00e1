package emit

import (
	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func (a writer) returnNumber(n int64) {
	a.LoadNumber(Result, n)
	a.Return()
}

// sameBytes compares whole words, from the last: an array is padded with zeros.
func (a writer) sameBytes() {
	const x, y, rest = Arg0, Arg1, Arg2
	differ, same := a.NewLabel(), a.NewLabel()
	a.Load(Bits32, rest, field(x, heap.LengthOffset))
	a.Compare(Bits32, Direct(rest), field(y, heap.LengthOffset))
	a.Hop(NotEqual, differ)
	a.LoadAddress(Bits64, x, field(x, heap.ArrayBase-8))
	a.LoadAddress(Bits64, y, field(y, heap.ArrayBase-8))
	a.Arithmetic(Add, Bits32, Direct(rest), Immediate(7))
	a.Arithmetic(And, Bits32, Direct(rest), Immediate(-8))
	a.Hop(Equal, same)
	next := a.Here()
	a.Load(Bits64, Result, Indexed(x, rest, 0, 0))
	a.Compare(Bits64, Direct(Result), Indexed(y, rest, 0, 0))
	a.Hop(NotEqual, differ)
	a.Arithmetic(Sub, Bits32, Direct(rest), Immediate(8))
	a.Hop(NotEqual, next)
	a.Bind(same)
	a.returnNumber(1)
	a.Bind(differ)
	a.returnNumber(0)
}

// requireArray jumps unless a heap.Kind is that of an array.
func (a writer) requireArray(kind, temp Register, otherwise Label) {
	a.LoadAddress(Bits32, temp, At(kind, -int32(heap.PrimitiveArray)))
	a.Compare(Bits32, Direct(temp), Immediate(int32(heap.RefArray-heap.PrimitiveArray)))
	a.Jump(Above, otherwise)
}

// requireRange jumps unless an array has that many elements from an index on. In 64 bits, a negative number is beyond any length.
func (a writer) requireRange(array, index, count, end, length Register, otherwise Label) {
	a.LoadAddress(Bits64, end, Indexed(index, count, 0, 0))
	a.Load(Bits32, length, field(array, heap.LengthOffset))
	a.Compare(Bits64, Direct(end), Direct(length))
	a.Jump(Above, otherwise)
}

// arrayCopy is the stub for ssa.ArrayCopy. It returns the label of its copyMemory, to Arg5 from Arg0 with the count in Arg4.
func (a writer) arrayCopy() Label {
	const source, sourceIndex, target, targetIndex, count = Arg0, Arg1, Arg2, Arg3, Arg4
	const class, targetClass, kind = Result, Arg5, Temp1
	refuse, differing, compatible, done := a.NewLabel(), a.NewLabel(), a.NewLabel(), a.NewLabel()
	a.Compare(Bits32, Direct(count), Immediate(rt.PieceLength))
	a.Jump(Above, refuse)
	a.Load(Bits32, class, field(source, 0))
	a.Load(Bits32, targetClass, field(target, 0))
	a.Load(Bits8, kind, metadata(class, heap.KindOffset))
	a.Compare(Bits32, Direct(class), Direct(targetClass))
	a.Jump(NotEqual, differing)
	a.requireArray(kind, Scratch, refuse)

	a.Bind(compatible)
	a.requireRange(source, sourceIndex, count, Scratch, Arg5, refuse)
	a.requireRange(target, targetIndex, count, Scratch, Arg5, refuse)
	a.LoadAddress(Bits64, Arg0, field(source, heap.ArrayBase))
	a.LoadAddress(Bits64, Arg5, field(target, heap.ArrayBase))
	a.Load(Bits8, Arg2, metadata(class, heap.ElementShiftOffset))
	for _, r := range [...]Register{sourceIndex, targetIndex, count} {
		a.Shift(Shl, Bits64, r, Direct(r), Direct(Arg2))
	}
	a.Arithmetic(Add, Bits64, Direct(Arg0), Direct(sourceIndex))
	a.Arithmetic(Add, Bits64, Direct(Arg5), Direct(targetIndex))
	a.Compare(Bits32, Direct(kind), Immediate(int32(heap.RefArray)))
	a.Jump(NotEqual, done)
	a.dirtyRange(Arg5, count)
	a.Bind(done)
	a.copyMemory(Arg5, Arg0, count, func() { a.returnNumber(1) })

	// Arrays of references are compatible too if the display shows that.
	a.Bind(differing)
	a.Compare(Bits32, Direct(kind), Immediate(int32(heap.RefArray)))
	a.Jump(NotEqual, refuse)
	a.Compare(Bits8, metadata(targetClass, heap.KindOffset), Immediate(int32(heap.RefArray)))
	a.Jump(NotEqual, refuse)
	a.Load(Bits32, targetClass, metadata(targetClass, heap.ElementOffset))
	a.Load(Bits8, Scratch, metadata(targetClass, heap.DepthOffset))
	a.shiftBy(Shl, Bits32, Scratch, 2)
	a.Arithmetic(Add, Bits32, Direct(Scratch), metadata(class, heap.ElementOffset))
	a.Compare(Bits32, metadata(Scratch, heap.SupersOffset), Direct(targetClass))
	a.Jump(Equal, compatible)
	a.copyChecked(targetClass, refuse)
	a.Bind(refuse)
	a.returnNumber(0)
	return done
}

// copyChecked is the end of arrayCopy for references that each need a check. The arrays differ, so they do not overlap.
// If the display does not show that an element fits, it refuses, and the native method copies the same elements again.
func (a writer) copyChecked(wanted Register, refuse Label) {
	const element, class, depth = Result, Arg2, Arg1
	a.requireRange(copySource, copySourceIndex, copyCount, Scratch, Result, refuse)
	a.requireRange(copyTarget, copyTargetIndex, copyCount, Scratch, Result, refuse)
	const from, to, size = copySource, copyTargetIndex, copyCount
	a.elementsOf(copySource)
	a.elementsOf(copyTarget)
	a.LoadAddress(Bits64, from, Indexed(copySource, copySourceIndex, 2, 0))
	a.LoadAddress(Bits64, to, Indexed(copyTarget, copyTargetIndex, 2, 0))
	a.shiftBy(Shl, Bits64, size, 2)
	a.dirtyRange(to, size)
	a.Load(Bits8, depth, metadata(wanted, heap.DepthOffset))
	a.LoadAddress(Bits64, depth, Indexed(HeapBase, depth, 2, heap.MetadataOffset+heap.SupersOffset))
	const offset = Temp1
	fits, next := a.NewLabel(), a.NewLabel()
	a.LoadNumber(offset, 0)
	a.Hop(Always, next)
	again := a.Here()
	a.Load(Bits32, element, Indexed(from, offset, 0, 0))
	a.Compare(Bits32, Direct(element), Immediate(0))
	a.Hop(Equal, fits)
	a.Load(Bits32, class, field(element, 0))
	a.Compare(Bits32, Indexed(depth, class, 0, 0), Direct(wanted))
	a.Hop(NotEqual, refuse)
	a.Bind(fits)
	a.Store(Bits32, Indexed(to, offset, 0, 0), Direct(element))
	a.Arithmetic(Add, Bits64, Direct(offset), Immediate(4))
	a.Bind(next)
	a.Compare(Bits64, Direct(offset), Direct(size))
	a.Hop(Below, again)
	a.returnNumber(1)
}

// dirtyRange is heap.OrderStores and Memory.DirtyRange, before references are stored in bulk. It uses Result and Arg2.
func (a writer) dirtyRange(start, size Register) {
	const number, last = Result, Arg2
	a.Fence(ssa.Release)
	a.LoadValue(number, Direct(start), ssa.Long)
	a.Arithmetic(Sub, Bits64, Direct(number), Direct(HeapBase))
	a.LoadAddress(Bits64, last, Indexed(number, size, 0, -1))
	a.shiftBy(Shr, Bits64, number, heap.CardShift)
	a.shiftBy(Shr, Bits64, last, heap.CardShift)
	next, isDirty, done := a.Here(), a.NewLabel(), a.NewLabel()
	a.Compare(Bits32, Direct(number), Direct(last))
	a.Hop(Above, done)
	a.LoadValue(Scratch, Direct(number), ssa.Int)
	a.Compare(Bits8, card, Immediate(0))
	a.Hop(NotEqual, isDirty)
	a.dirtyCard()
	a.Bind(isDirty)
	a.Arithmetic(Add, Bits32, Direct(number), Immediate(1))
	a.Hop(Always, next)
	a.Bind(done)
}

// vectorSize is the width that every processor has.
const vectorSize = 16

// byLargestPiece writes a case for each power of two, for a count that is at most twice the first and no less than the
// case's own. Such a run of bytes is its first and its last piece, which may overlap. Each case ends with exit.
func (a writer) byLargestPiece(count Register, largest int32, exit func(), write func(piece int32)) {
	for piece := largest; piece > 0; piece /= 2 {
		shorter := a.NewLabel()
		a.Compare(Bits32, Direct(count), Immediate(piece))
		a.Hop(Below, shorter)
		write(piece)
		exit()
		a.Bind(shorter)
	}
	exit()
}

var typesBySize = [...]classfile.Type{1: classfile.Boolean, 2: classfile.Char, 4: classfile.Int, 8: classfile.Long}

// loadPiece loads some bytes into one of two registers, by their number.
func (a writer) loadPiece(piece int32, from Operand, integer, vector Register) {
	if piece < vectorSize {
		a.LoadAs(typesBySize[piece], integer, from)
	} else {
		a.LoadVector(piece, vector, from)
	}
}

func (a writer) storePiece(piece int32, to Operand, integer, vector Register) {
	if piece < vectorSize {
		a.StoreAs(typesBySize[piece], to, Direct(integer))
	} else {
		a.StoreVector(piece, to, vector)
	}
}

// copyMemory copies bytes that may overlap, and ends with exit.
// It splits no aligned element between two accesses, and overwrites Result and Arg2.
func (a writer) copyMemory(to, from, count Register, exit func()) {
	const position, kept, moving = Result, FloatScratch - 3, FloatScratch - 1
	// A long copy moves a chunk at a time.
	widest := a.traits.VectorWidth
	chunkSize, long := 2*widest, a.NewLabel()
	a.Compare(Bits64, Direct(count), Immediate(chunkSize))
	a.Jump(Above, long)
	a.byLargestPiece(count, widest, exit, func(piece int32) {
		a.loadPiece(piece, At(from, 0), Result, moving)
		a.loadPiece(piece, Indexed(from, count, 0, -piece), Arg2, moving+1)
		a.storePiece(piece, At(to, 0), Result, moving)
		a.storePiece(piece, Indexed(to, count, 0, -piece), Arg2, moving+1)
		a.LeaveVectors(piece)
	})

	a.Bind(long)
	loadChunk := func(pair Register, place Operand) {
		a.LoadVector(widest, pair, place)
		a.LoadVector(widest, pair+1, place.Plus(widest))
	}
	storeChunk := func(pair Register, place Operand) {
		a.StoreVector(widest, place, pair)
		a.StoreVector(widest, place.Plus(widest), pair+1)
	}
	step := func(by Operation) Label {
		start := a.Here()
		loadChunk(moving, Indexed(from, position, 0, 0))
		storeChunk(moving, Indexed(to, position, 0, 0))
		a.Arithmetic(by, Bits64, Direct(position), Immediate(chunkSize))
		return start
	}
	backwards := a.NewLabel()
	a.LoadValue(position, Direct(to), ssa.Long)
	a.Arithmetic(Sub, Bits64, Direct(position), Direct(from))
	a.Compare(Bits64, Direct(position), Direct(count))
	a.LoadAddress(Bits64, count, At(count, -chunkSize))
	a.Hop(Below, backwards)
	// The chunk at the far end is read first and written last.
	loadChunk(kept, Indexed(from, count, 0, 0))
	a.LoadNumber(position, 0)
	again := step(Add)
	a.Compare(Bits64, Direct(position), Direct(count))
	a.Hop(Below, again)
	storeChunk(kept, Indexed(to, count, 0, 0))
	a.LeaveVectors(widest)
	exit()

	a.Bind(backwards)
	loadChunk(kept, At(from, 0))
	a.LoadValue(position, Direct(count), ssa.Long)
	a.Hop(Greater, step(Sub))
	storeChunk(kept, At(to, 0))
	a.LeaveVectors(widest)
	exit()
}

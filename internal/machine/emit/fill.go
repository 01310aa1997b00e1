package emit

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The registers of fillPart, beside the array in Arg0, and of setMemory. None is an argument's.
const fillFrom, fillEnd, filling = Temp2, Temp3, Temp0

// fillAll is Arrays.fill for a whole array, with the value in a register.
func (n natives) fillAll(value Register, fillPart Label) {
	n.LoadValue(filling, Direct(value), ssa.Long)
	n.LoadNumber(fillFrom, 0)
	n.Load(Bits32, fillEnd, field(Arg0, heap.LengthOffset))
	n.Jump(Always, fillPart)
}

func (n natives) fillRange(value Register, fillPart Label) {
	n.LoadValue(filling, Direct(value), ssa.Long)
	n.LoadValue(fillFrom, Direct(Arg1), ssa.Int)
	n.LoadValue(fillEnd, Direct(Arg2), ssa.Int)
	n.Jump(Always, fillPart)
}

// fillPart leaves to Go a huge array, and a reference whose type the display does not show to fit.
func (n natives) fillPart() {
	const array, class, element, count, to, shift = Arg0, Result, Temp1, fillEnd, Arg5, Arg3
	n.requireObjects(array)
	n.Compare(Bits32, Direct(fillEnd), field(array, heap.LengthOffset))
	n.Jump(Above, n.inGo)
	n.Arithmetic(Sub, Bits32, Direct(count), Direct(fillFrom))
	n.Jump(Below, n.inGo)
	n.Compare(Bits32, Direct(count), Immediate(rt.PieceLength))
	n.Jump(Above, n.inGo)
	fits, isClean := n.NewLabel(), n.NewLabel()
	// ifNothingToTrace jumps unless the filling is an object.
	ifNothingToTrace := func(target Label) {
		n.Load(Bits32, class, field(array, 0))
		n.Compare(Bits8, metadata(class, heap.KindOffset), Immediate(int32(heap.RefArray)))
		n.Hop(NotEqual, target)
		n.Compare(Bits32, Direct(filling), Immediate(0))
		n.Hop(Equal, target)
	}
	ifNothingToTrace(fits)
	n.Load(Bits32, element, metadata(class, heap.ElementOffset))
	n.Load(Bits32, class, field(filling, 0))
	n.searchDisplay(element, class, Arg5)
	n.Jump(NotEqual, n.inGo)
	n.Bind(fits)
	n.elementShift(shift, array)
	n.Shift(Shl, Bits64, count, Direct(count), Direct(shift))
	n.Shift(Shl, Bits64, fillFrom, Direct(fillFrom), Direct(shift))
	n.LoadAddress(Bits64, to, field(array, heap.ArrayBase))
	n.Arithmetic(Add, Bits64, Direct(to), Direct(fillFrom))
	ifNothingToTrace(isClean)
	n.dirtyRange(to, count)
	n.Bind(isClean)

	// For each size of element there is its mask, and then the factor that repeats it in a word.
	n.LoadAddress(Bits64, Result, n.constant(math.MaxUint8, math.MaxUint16, math.MaxUint32, math.MaxUint64,
		everyByte, math.MaxUint64/math.MaxUint16, math.MaxUint64/math.MaxUint32, 1))
	n.Arithmetic(And, Bits64, Direct(filling), Indexed(Result, shift, 3, 0))
	n.Multiply(Bits64, filling, Direct(filling), Indexed(Result, shift, 3, 4*8))
	n.setMemory(to, count, func() { n.Return() })
}

// everyByte, times a byte, repeats that in a word.
const everyByte = math.MaxUint64 / math.MaxUint8

// setMemory repeats the word in filling, and ends with exit. It overwrites Result.
func (a writer) setMemory(to, count Register, exit func()) {
	const vector, position = Float0, Result
	widest, long := a.traits.VectorWidth, a.NewLabel()
	fillVector := func(width int32) { a.Broadcast(Lanes{Type: ssa.Long, Size: Bits64, Count: width / 8}, vector, filling) }
	a.Compare(Bits64, Direct(count), Immediate(widest))
	a.Jump(Above, long)
	a.byLargestPiece(count, widest/2, exit, func(piece int32) {
		if piece == vectorSize {
			fillVector(piece)
		}
		a.storePiece(piece, At(to, 0), filling, vector)
		a.storePiece(piece, Indexed(to, count, 0, -piece), filling, vector)
	})

	a.Bind(long)
	fillVector(widest)
	a.LoadAddress(Bits64, count, Indexed(to, count, 0, -widest))
	a.StoreVector(widest, At(to, 0), vector)
	// The stores between the first and the last are aligned.
	a.LoadValue(position, Direct(to), ssa.Long)
	a.Arithmetic(And, Bits64, Direct(position), Immediate(-widest))
	next := a.NewLabel()
	a.Hop(Always, next)
	a.Align(32)
	again := a.Here()
	a.StoreVector(widest, At(position, 0), vector)
	a.Bind(next)
	a.Arithmetic(Add, Bits64, Direct(position), Immediate(widest))
	a.Compare(Bits64, Direct(position), Direct(count))
	a.Hop(Below, again)
	a.StoreVector(widest, At(count, 0), vector)
	a.LeaveVectors(widest)
	exit()
}

package emit

import (
	"math"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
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
const recipe, piece, piecesLeft, cursor, limit = Arg0, Arg3, Arg4, Arg5, Temp3

// A joiner writes the code that follows a recipe, for a result with one coder.
//
// It writes the text straight into the free part of the allocation buffer, where the array will be, and allocates at the end.
// It stores whole words, whose bytes beyond the text are zeros, as that part of the buffer must be.
type joiner struct {
	natives
	coder int32
	// giveUp leaves the work to Go, and needsUTF16 starts it again. Both clear what has been written.
	giveUp, needsUTF16 Label
}

// concatenate writes StubConcatenate.
func (n natives) concatenate(callGo Label) {
	giveUp, needsUTF16 := n.NewLabel(), n.NewLabel()
	joiner{n, rt.Latin1, giveUp, needsUTF16}.join()
	n.Bind(needsUTF16)
	n.clearText()
	joiner{n, rt.UTF16, giveUp, needsUTF16}.join()
	n.Bind(giveUp)
	n.clearText()
	n.Jump(Always, callGo)
}

// startOfText returns where the elements will be: the String comes first, and then its array.
func (a writer) startOfText(to Register) {
	a.Load(Bits32, to, At(recipe, recipeStringSize))
	a.Arithmetic(Add, Bits64, Direct(to), At(Thread, rt.BufferTopOffset))
	a.LoadAddress(Bits64, to, Indexed(HeapBase, to, 0, heap.ArrayBase))
}

func (a writer) clearText() {
	a.startOfText(Result)
	again, done := a.Here(), a.NewLabel()
	a.Compare(Bits64, Direct(Result), Direct(cursor))
	a.Hop(AboveOrEqual, done)
	a.Store(Bits64, At(Result, 0), Immediate(0))
	a.Arithmetic(Add, Bits64, Direct(Result), Immediate(8))
	a.Hop(Always, again)
	a.Bind(done)
}

func (j joiner) join() {
	// The margin is for any primitive in UTF-16, or for the last word of a text.
	const margin = 64
	const value, kind = Result, Arg2
	j.startOfText(cursor)
	j.Load(Bits64, limit, At(Thread, rt.BufferEndOffset))
	j.LoadAddress(Bits64, limit, Indexed(HeapBase, limit, 0, -margin))
	j.Load(Bits64, piece, At(recipe, recipePieces))
	j.Load(Bits32, piecesLeft, At(recipe, recipePieces+sliceLength))
	isArgument, isPrimitive, isText, next := j.NewLabel(), j.NewLabel(), j.NewLabel(), j.NewLabel()

	again := j.Here()
	j.Compare(Bits64, Direct(cursor), Direct(limit))
	j.Jump(Above, j.giveUp)
	j.LoadAs(classfile.Boolean, kind, At(piece, pieceOf))
	j.Compare(Bits32, Direct(kind), Immediate(int32(classfile.Void)))
	j.Hop(NotEqual, isArgument)
	j.LoadAs(classfile.Byte, textCoder, At(piece, pieceCoder))
	j.Load(Bits64, textStart, At(piece, pieceText))
	j.Load(Bits32, textSize, At(piece, pieceText+sliceLength))
	j.Hop(Always, isText)

	j.Bind(isArgument)
	j.Load(Bits32, value, At(piece, pieceSlot))
	j.Load(Bits64, value, Indexed(FrameEnd, value, 3, 0))
	j.Compare(Bits32, Direct(kind), Immediate(int32(classfile.Reference)))
	j.Jump(NotEqual, isPrimitive)
	isNull := j.NewLabel()
	j.requireRef(value, isNull)
	j.knownField(textCoder, value, rt.StringCoderOffset, classfile.Byte)
	j.knownField(textStart, value, rt.StringValueOffset, classfile.Reference)
	j.Load(Bits32, textSize, field(textStart, heap.LengthOffset))
	j.elementsOf(textStart)
	j.Bind(isText)
	j.text()

	j.Bind(next)
	j.Arithmetic(Add, Bits64, Direct(piece), Immediate(pieceSize))
	j.Arithmetic(Sub, Bits32, Direct(piecesLeft), Immediate(1))
	j.Jump(NotEqual, again)
	j.finish()

	j.Bind(isNull)
	j.literal("null", next)
	j.Bind(isPrimitive)
	j.primitive(isNull, next)
}

// The registers that describe a text.
const textStart, textSize, textCoder = Temp0, Arg1, Arg2

// text appends one that is padded to whole words. A long one is left to Go, which copies faster.
func (j joiner) text() {
	const maxSize, offset = 256, Temp1
	j.Compare(Bits32, Direct(textSize), Immediate(maxSize))
	j.Jump(Above, j.giveUp)
	j.LoadAddress(Bits64, Result, Indexed(cursor, textSize, uint8(j.coder), 0))
	j.Compare(Bits64, Direct(Result), Direct(limit))
	j.Jump(Above, j.giveUp)
	done := j.NewLabel()
	j.Compare(Bits32, Direct(textSize), Immediate(0))
	j.Hop(Equal, done)
	// copyWords copies bytes that each become 1<<widening.
	copyWords := func(widening int32) {
		again := j.Here()
		j.Load(Bits64, Result, Indexed(textStart, offset, 0, 0))
		j.storeWord(Indexed(cursor, offset, uint8(widening), 0), widening)
		j.Arithmetic(Add, Bits32, Direct(offset), Immediate(8))
		j.Compare(Bits32, Direct(offset), Direct(textSize))
		j.Hop(Below, again)
		j.LoadAddress(Bits64, cursor, Indexed(cursor, textSize, uint8(widening), 0))
	}
	j.LoadNumber(offset, 0)
	j.Compare(Bits32, Direct(textCoder), Immediate(0))
	if j.coder == rt.Latin1 {
		j.Jump(NotEqual, j.needsUTF16)
	} else {
		isLatin1 := j.NewLabel()
		j.Hop(Equal, isLatin1)
		copyWords(0)
		j.Hop(Always, done)
		j.Bind(isLatin1)
	}
	copyWords(j.coder)
	j.Bind(done)
}

// storeWord stores the bytes in Result, as chars if widening is 1.
func (a writer) storeWord(to Operand, widening int32) {
	if widening == 0 {
		a.Store(Bits64, to, Direct(Result))
	} else {
		a.Widen(to, Direct(Result))
	}
}

// appendWord appends the first bytes of Result.
func (j joiner) appendWord(count int32) {
	j.storeWord(At(cursor, 0), j.coder)
	j.Arithmetic(Add, Bits64, Direct(cursor), Immediate(count<<j.coder))
}

func (j joiner) appendLiteral(text string) {
	word := int64(0)
	for i, c := range []byte(text) {
		word |= int64(c) << (8 * i)
	}
	j.LoadNumber(Result, word)
	j.appendWord(int32(len(text)))
}

func (j joiner) literal(text string, next Label) {
	j.appendLiteral(text)
	j.Jump(Always, next)
}

// primitive appends the value in Result, or that of its wrapper. The type is in Arg2.
func (j joiner) primitive(isNull, next Label) {
	const value, kind, number = Result, Arg2, Temp0
	isUnboxed, isNumber, isChar, isBoolean := j.NewLabel(), j.NewLabel(), j.NewLabel(), j.NewLabel()
	ifKind := func(t classfile.Type, to Label) {
		j.Compare(Bits32, Direct(kind), Immediate(int32(t)))
		j.Jump(Equal, to)
	}
	j.Load(Bits32, Arg1, At(piece, pieceBoxOffset))
	j.Compare(Bits32, Direct(Arg1), Immediate(0))
	j.Jump(Equal, isUnboxed)
	j.requireRef(value, isNull)
	j.LoadAddress(Bits64, value, field(value, 0))
	for _, t := range [...]classfile.Type{classfile.Int, classfile.Long, classfile.Char} {
		other := j.NewLabel()
		j.Compare(Bits32, Direct(kind), Immediate(int32(t)))
		j.Hop(NotEqual, other)
		j.LoadAs(t, value, Indexed(value, Arg1, 0, 0))
		j.Hop(Always, isUnboxed)
		j.Bind(other)
	}
	j.Jump(Always, j.giveUp)

	j.Bind(isUnboxed)
	j.LoadValue(number, Direct(value), ssa.Long)
	ifKind(classfile.Long, isNumber)
	ifKind(classfile.Char, isChar)
	ifKind(classfile.Boolean, isBoolean)
	j.SignExtend(number, Direct(value))
	j.Bind(isNumber)
	j.decimal(number, next)

	j.Bind(isChar)
	j.Load(Bits16, value, Direct(value))
	if j.coder == rt.Latin1 {
		j.Compare(Bits32, Direct(value), Immediate(math.MaxUint8))
		j.Jump(Above, j.needsUTF16)
	}
	j.Store(Bits32, At(cursor, 0), Direct(value))
	j.Arithmetic(Add, Bits64, Direct(cursor), Immediate(1<<j.coder))
	j.Jump(Always, next)

	j.Bind(isBoolean)
	isFalse := j.NewLabel()
	j.Compare(Bits32, Direct(value), Immediate(0))
	j.Hop(Equal, isFalse)
	j.literal("true", next)
	j.Bind(isFalse)
	j.literal("false", next)
}

// decimal appends a long, in groups of eight digits. The later groups wait in one register, below a bit that marks their end.
func (j joiner) decimal(number Register, next Label) {
	const group, groupBits, waiting, zeros = 100_000_000, 27, Temp2, Arg2
	// The high half of a number times groupReciprocal, shifted, is the number over group.
	const groupReciprocal, groupShift = 0xABCC77118461CEFD, 26
	isPositive, isShort := j.NewLabel(), j.NewLabel()
	j.Compare(Bits64, Direct(number), Immediate(0))
	j.Hop(GreaterOrEqual, isPositive)
	j.appendLiteral("-")
	j.Negate(Bits64, number)
	j.Bind(isPositive)
	j.LoadNumber(waiting, 1)
	split := j.Here()
	j.Compare(Bits64, Direct(number), Immediate(group))
	j.Hop(Below, isShort)
	j.LoadValue(Result, j.constant(groupReciprocal), ssa.Long)
	j.MultiplyWide(Arg1, Result, number)
	j.shiftBy(Shr, Bits64, Arg1, groupShift)
	j.Multiply(Bits64, Result, Direct(Arg1), Immediate(-group))
	j.shiftBy(Shl, Bits64, waiting, groupBits)
	j.Arithmetic(Add, Bits64, Direct(waiting), Direct(number))
	j.Arithmetic(Add, Bits64, Direct(waiting), Direct(Result))
	j.LoadValue(number, Direct(Arg1), ssa.Long)
	j.Hop(Always, split)

	// The first group loses its leading zeros, except the last digit.
	j.Bind(isShort)
	j.eightDigits(number)
	j.LoadValue(zeros, j.constant(1<<56), ssa.Long)
	j.Arithmetic(Or, Bits64, Direct(zeros), Direct(Result))
	j.TrailingZeros(zeros)
	j.Arithmetic(And, Bits32, Direct(zeros), Immediate(-8))
	j.Arithmetic(Or, Bits64, Direct(Result), j.constant('0'*everyByte))
	j.Shift(Shr, Bits64, Result, Direct(Result), Direct(zeros))
	j.appendWord(8)
	j.shiftBy(Shr, Bits32, zeros, 3-j.coder)
	j.Arithmetic(Sub, Bits64, Direct(cursor), Direct(zeros))

	again := j.Here()
	j.Compare(Bits64, Direct(waiting), Immediate(1))
	j.Jump(Equal, next)
	j.LoadValue(number, Direct(waiting), ssa.Int)
	j.Arithmetic(And, Bits32, Direct(number), Immediate(1<<groupBits-1))
	j.shiftBy(Shr, Bits64, waiting, groupBits)
	j.eightDigits(number)
	j.Arithmetic(Or, Bits64, Direct(Result), j.constant('0'*everyByte))
	j.appendWord(8)
	j.Jump(Always, again)
}

// eightDigits puts those of a number into the bytes of Result, with the first in the lowest. It overwrites Arg1.
// Each step halves the lanes: a quotient stays in the lower half, and the remainder goes to the upper.
func (n natives) eightDigits(number Register) {
	const lanes, quotients = Result, Arg1
	n.LoadValue(lanes, Direct(number), ssa.Int)
	for _, step := range [...]struct {
		divisor, precision, halfBits int32
		mask                         uint64
	}{{10_000, 40, 32, math.MaxUint32}, {100, 20, 16, 0x7F_0000007F}, {10, 10, 8, 0x000F_000F_000F_000F}} {
		n.Multiply(Bits64, quotients, Direct(lanes), Immediate(int32(1<<step.precision/int64(step.divisor)+1)))
		n.shiftBy(Shr, Bits64, quotients, step.precision)
		n.Arithmetic(And, Bits64, Direct(quotients), n.constant(step.mask))
		n.shiftBy(Shl, Bits64, lanes, step.halfBits)
		n.Multiply(Bits64, quotients, Direct(quotients), n.constant(1-uint64(step.divisor)<<step.halfBits))
		n.Arithmetic(Add, Bits64, Direct(lanes), Direct(quotients))
	}
}

// finish allocates the String and its array, and returns it.
func (j joiner) finish() {
	const s, array, temp, known = Result, Temp0, Arg2, Arg1
	j.Load(Bits64, s, At(Thread, rt.BufferTopOffset))
	j.Load(Bits32, array, At(recipe, recipeStringSize))
	j.Arithmetic(Add, Bits64, Direct(array), Direct(s))
	j.Arithmetic(Sub, Bits64, Direct(cursor), Direct(HeapBase))
	j.LoadAddress(Bits64, temp, At(cursor, heap.Alignment-1))
	j.Arithmetic(And, Bits64, Direct(temp), Immediate(-heap.Alignment))
	j.Store(Bits64, At(Thread, rt.BufferTopOffset), Direct(temp))
	j.Arithmetic(Sub, Bits64, Direct(cursor), Direct(array))
	j.Arithmetic(Sub, Bits32, Direct(cursor), Immediate(heap.ArrayBase))
	j.Store(Bits32, Indexed(HeapBase, array, 0, heap.LengthOffset), Direct(cursor))
	for _, object := range [...]struct {
		at    Register
		class int32
	}{{array, recipeBytes}, {s, recipeString}} {
		j.Load(Bits32, temp, At(recipe, object.class))
		j.Store(Bits32, Indexed(HeapBase, object.at, 0, 0), Direct(temp))
		j.shiftBy(Shr, Bits64, object.at, refShift)
	}
	j.Store(Bits32, j.knownPlace(known, s, rt.StringValueOffset), Direct(array))
	if j.coder != rt.Latin1 {
		j.Store(Bits8, j.knownPlace(known, s, rt.StringCoderOffset), Immediate(j.coder))
	}
	j.Return()
}

// requireRef clears what a slot has above a reference, and jumps if that is null.
func (a writer) requireRef(value Register, isNull Label) {
	a.Arithmetic(And, Bits32, Direct(value), Direct(value))
	a.Jump(Equal, isNull)
}

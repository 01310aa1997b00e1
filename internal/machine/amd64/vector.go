package amd64

import (
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const vectorSize, wideVectorSize = 16, 32

// The AVX2 instructions, by the logarithm of a lane's size where that matters.
var (
	broadcasts = [...]opcode{0x66_0F3878, 0x66_0F3879, 0x66_0F3858, 0x66_0F3859}

	integerLanes = map[ssa.Op][4]opcode{
		ssa.Add: {0x66_000FFC, 0x66_000FFD, 0x66_000FFE, 0x66_000FD4},
		ssa.Sub: {0x66_000FF8, 0x66_000FF9, 0x66_000FFA, 0x66_000FFB},
		ssa.And: {0x66_000FDB, 0x66_000FDB, 0x66_000FDB, 0x66_000FDB},
		ssa.Or:  {0x66_000FEB, 0x66_000FEB, 0x66_000FEB, 0x66_000FEB},
		ssa.Xor: {0x66_000FEF, 0x66_000FEF, 0x66_000FEF, 0x66_000FEF},
		ssa.Mul: {2: 0x66_0F3840},
		ssa.Min: {2: 0x66_0F3839},
		ssa.Max: {2: 0x66_0F383D},
		ssa.Abs: {2: 0x66_0F381E},
	}
	// extendingLoads give ints.
	extendingLoads = map[classfile.Type]opcode{
		classfile.Byte:    0x66_0F3821,
		classfile.Short:   0x66_0F3823,
		classfile.Boolean: 0x66_0F3831,
		classfile.Char:    0x66_0F3833,
	}
	fromInts    = map[ssa.Type]opcode{ssa.Long: 0x66_0F3825, ssa.Float: 0x0F5B, ssa.Double: 0xF3_000FE6}
	shiftDigits = map[ssa.Op]Register{ssa.Ushr: 2, ssa.Shr: 4, ssa.Shl: 6}
)

const (
	shiftInts, shiftLongs opcode = 0x66_000F72, 0x66_000F73
	extractHalf           opcode = 0x66_0F3A39
	vzeroupper                   = "\xC5\xF8\x77"
	// unused stands where a VEX prefix names no third register.
	unused Register = 0
)

func (a *assembler) LoadVector(width int32, to Register, from Operand) {
	a.moveVector(loadVector, width, to, from)
}

func (a *assembler) StoreVector(width int32, to Operand, from Register) {
	a.moveVector(storeVector, width, from, to)
}

func (a *assembler) moveVector(op opcode, width int32, vector Register, place Operand) {
	if a.has.AVX2 {
		a.vex(op, sizeOfVector(width), vector, unused, place)
	} else {
		a.op(op, Bits32, vector, place)
	}
}

func sizeOfVector(width int32) Size {
	if width == wideVectorSize {
		return Bits256
	}
	return Bits128
}

func (a *assembler) LeaveVectors(width int32) {
	if width == wideVectorSize {
		a.raw(vzeroupper)
	}
}

// onLanes writes an instruction. Ints that go with longs fill only half a register.
func (a *assembler) onLanes(code opcode, l Lanes, reg, third Register, rm Operand) {
	a.vex(code, sizeOfVector(l.Width()), reg, third, rm)
}

func (a *assembler) Broadcast(l Lanes, to, from Register) {
	a.vex(integerToXMM, Bits64, to, unused, Direct(from))
	a.onLanes(broadcasts[l.Size], l, to, unused, Direct(to))
}

func (a *assembler) LoadLanes(l Lanes, of classfile.Type, to Register, from Operand) {
	code := loadVector
	if Size(of.Shift()) < l.Size {
		code = extendingLoads[of]
	}
	a.onLanes(code, l, to, unused, from)
}

func (a *assembler) Combine(op ssa.Op, l Lanes, to, x, y Register) {
	code := integerLanes[op][l.Size]
	if l.Type.IsFloat() {
		code = scalars[op].packed(l.Type)
	}
	if op == ssa.Sqrt || op == ssa.Abs {
		x = unused
	}
	a.onLanes(code, l, to, x, Direct(y))
}

func (a *assembler) ShiftLanes(op ssa.Op, l Lanes, to, x Register, count int32) {
	code := shiftInts
	if l.Type == ssa.Long {
		code = shiftLongs
	}
	a.onLanes(code, l, shiftDigits[op], to, Direct(x))
	a.bytes(byte(count))
}

func (a *assembler) ConvertLanes(l Lanes, from ssa.Type, to, x Register) {
	code := fromInts[l.Type]
	if from == ssa.Float {
		code = otherPrecision.packed(ssa.Float)
	}
	a.onLanes(code, l, to, unused, Direct(x))
}

func (a *assembler) UpperHalf(width int32, to, from Register) {
	const swapPairs, swapNeighbours = 0b01_00_11_10, 0b10_11_00_01
	switch width {
	case wideVectorSize:
		a.vex(extractHalf, Bits256, from, unused, Direct(to))
		a.bytes(1)
	case vectorSize:
		a.vex(shuffleInts, Bits128, to, unused, Direct(from))
		a.bytes(swapPairs)
	default:
		a.vex(shuffleInts, Bits128, to, unused, Direct(from))
		a.bytes(swapNeighbours)
	}
}

func (a *assembler) Widen(to, from Operand) {
	const chars, zero = xmm0, xmm0 + 1
	if from.IsRegister() {
		a.LoadValue(chars, from, ssa.Long)
		a.op(xorVector, Bits32, zero, Direct(zero))
		a.op(interleaveBytes, Bits32, chars, Direct(zero))
	} else {
		a.vex(bytesToChars, Bits128, chars, unused, from)
	}
	a.StoreVector(vectorSize, to, chars)
}

func (a *assembler) Narrow(to, from, forbidden Operand, stop Label) {
	const chars = xmm0
	a.LoadVector(vectorSize, chars, from)
	a.vex(testVector, Bits128, chars, unused, forbidden)
	a.Hop(NotEqual, stop)
	a.vex(charsToBytes, Bits128, chars, chars, Direct(chars))
	a.StoreAs(classfile.Double, to, Direct(chars))
}

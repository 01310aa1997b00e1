package arm64

import (
	"math/bits"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file implements asm.Vectors with NEON. Operations take whole registers, even if only some lanes matter.

const vectorSize = 16

var (
	integerLanes = map[ssa.Op]opcode{ssa.Add: addLanes, ssa.Sub: subLanes, ssa.Mul: mulLanes, ssa.Min: sminLanes, ssa.Max: smaxLanes}
	bitwiseLanes = map[ssa.Op]opcode{ssa.And: andVector, ssa.Or: orrVector, ssa.Xor: eorVector}
	floatLanes   = map[ssa.Op]opcode{ssa.Add: faddLanes, ssa.Sub: fsubLanes, ssa.Mul: fmulLanes, ssa.Div: fdivLanes}
)

func sizeOfWidth(width int32) Size { return Size(bits.TrailingZeros32(uint32(width))) }

func (a *assembler) LoadVector(width int32, to Register, from Operand) {
	a.access(ldr, sizeOfWidth(width), to, from)
}

func (a *assembler) StoreVector(width int32, to Operand, from Register) {
	a.access(str, sizeOfWidth(width), from, to)
}

func (a *assembler) LeaveVectors(int32) {}

func (a *assembler) Broadcast(l Lanes, to, from Register) { a.two(dup|1<<l.Size<<16, to, from) }

func (a *assembler) LoadLanes(l Lanes, of classfile.Type, to Register, from Operand) {
	a.LoadVector(l.Count<<of.Shift(), to, from)
	for s := Size(of.Shift()); s < l.Size; s++ {
		a.widenLanes(isSigned(of), s, to, to)
	}
}

// widenLanes doubles the size of those in the lower half.
func (a *assembler) widenLanes(keepsSigns bool, from Size, to, x Register) {
	op := ushll
	if keepsSigns {
		op = sshll
	}
	a.two(op|8<<from<<16, to, x)
}

func (a *assembler) Combine(op ssa.Op, l Lanes, to, x, y Register) {
	switch {
	case op == ssa.Sqrt:
		a.two(fsqrtLanes.of(l.Size), to, y)
	case op == ssa.Abs:
		a.two(absLanes.onLanes(l.Size), to, y)
	case l.Type.IsFloat():
		a.three(floatLanes[op].of(l.Size), to, x, y)
	case bitwiseLanes[op] != 0:
		a.three(bitwiseLanes[op], to, x, y)
	default:
		a.three(integerLanes[op].onLanes(l.Size), to, x, y)
	}
}

func (a *assembler) ShiftLanes(op ssa.Op, l Lanes, to, x Register, count int32) {
	laneBits := opcode(8 << l.Size)
	switch {
	case op == ssa.Shl || count == 0: // which a right shift cannot hold
		a.two(shlLanes|(laneBits+opcode(count))<<16, to, x)
	case op == ssa.Shr:
		a.two(sshrLanes|(2*laneBits-opcode(count))<<16, to, x)
	default:
		a.two(ushrLanes|(2*laneBits-opcode(count))<<16, to, x)
	}
}

func (a *assembler) ConvertLanes(l Lanes, from ssa.Type, to, x Register) {
	if from == ssa.Float {
		a.two(fcvtl, to, x)
		return
	}
	if l.Size == Bits64 {
		a.widenLanes(true, Bits32, to, x)
		x = to
	}
	if l.Type.IsFloat() {
		a.two(scvtfLanes.of(l.Size), to, x)
	}
}

func (a *assembler) UpperHalf(width int32, to, from Register) {
	a.three(ext|opcode(width/2)<<11, to, from, from)
}

func (a *assembler) Widen(to, from Operand) {
	const chars = Float0
	a.LoadValue(chars, from, ssa.Long)
	a.widenLanes(false, Bits8, chars, chars)
	a.StoreVector(vectorSize, to, chars)
}

func (a *assembler) Narrow(to, from, forbidden Operand, stop Label) {
	const chars, found = Float0, Float0 + 1
	a.LoadVector(vectorSize, chars, from)
	a.LoadVector(vectorSize, found, forbidden)
	a.three(andVector, found, found, chars)
	a.three(umaxp, found, found, found)
	a.jumpOn(cbnz, Bits64, a.inRegister(Bits64, Direct(found), value), stop)
	a.two(xtn, chars, chars)
	a.StoreVector(vectorSize/2, to, chars)
}

package amd64

import (
	"math/bits"
	"slices"

	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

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
	shiftDigits = map[ssa.Op]register{ssa.Ushr: 2, ssa.Shr: 4, ssa.Shl: 6}
)

const (
	shiftInts, shiftLongs opcode = 0x66_000F72, 0x66_000F73
	extractHalf           opcode = 0x66_0F3A39
	vzeroupper                   = "\xC5\xF8\x77"
	// unused stands where a VEX prefix names no third register.
	unused register = 0
)

// vectorRegister returns the register for one of a kernel's vectors.
func vectorRegister(vector int) register { return floatScratch - 1 - register(vector) }

func (l vectorLoop) registerOf(step int) register { return vectorRegister(l.Steps[step].Register) }

func vectorNeeds(v *ssa.Value) regalloc.Needs {
	needs := regalloc.Needs{InRegisters: 2<<v.Kernel.Addresses - 1, Temps: 1}
	for vector := range v.Kernel.Registers {
		needs.Clobbers |= regalloc.SetOf(vectorRegister(vector))
	}
	return needs
}

// A vectorLoop writes one ssa.VectorLoop. The scratch vector has what the counter's lanes grow by, and at last half of the sum.
type vectorLoop struct {
	*emitter
	*ssa.Kernel
	in    *instruction
	index register
}

func (e *emitter) vectorLoop(in *instruction) {
	l := vectorLoop{e, in.Value.Kernel, in, in.Temps[0]}
	for i, s := range l.Steps {
		l.prepare(l.registerOf(i), s)
	}
	count, done := e.arg(in, 0), e.newLabel()
	e.loadNumber(l.index, 0)
	e.arithmetic(cmp, bits64, direct(l.index), count)
	e.jump(equal, done)
	e.align(32)
	again := e.here()
	for i, s := range l.Steps {
		l.step(l.registerOf(i), s)
	}
	if counter := slices.IndexFunc(l.Steps, func(s ssa.Step) bool { return s.Op == ssa.Phi }); counter >= 0 {
		l.combine(ssa.Add, ssa.Int, l.registerOf(counter), l.registerOf(counter), floatScratch)
	}
	e.arithmetic(add, bits64, direct(l.index), immediate(int32(l.Lanes)))
	e.arithmetic(cmp, bits64, direct(l.index), count)
	e.jump(below, again)
	e.bind(done)
	if total := slices.IndexFunc(l.Steps, func(s ssa.Step) bool { return s.Accumulates }); total >= 0 {
		l.sumUp(l.Steps[total])
	}
	e.raw(vzeroupper)
}

func (l vectorLoop) laneShift(t ssa.Type) int { return bits.TrailingZeros(uint(l.LaneSize(t))) }

// lanes writes an instruction on all the lanes of a type. Ints that go with longs fill only half a register.
func (l vectorLoop) lanes(code opcode, t ssa.Type, reg, third register, rm operand) {
	length := bits128
	if l.Lanes*l.LaneSize(t) == ssa.VectorSize {
		length = bits256
	}
	l.vex(code, length, reg, third, rm)
}

func (l vectorLoop) broadcast(to register, from operand, t ssa.Type) {
	integer := ssa.Int
	if t.IsWide() {
		integer = ssa.Long
	}
	l.load(scratch, from, integer)
	l.vex(integerToXMM, bits64, to, unused, direct(scratch))
	l.lanes(broadcasts[l.laneShift(t)], t, to, unused, direct(to))
}

func (l vectorLoop) prepare(r register, s ssa.Step) {
	if s.Op == ssa.Param || s.Op == ssa.Phi {
		l.broadcast(r, l.arg(l.in, s.Arg), s.Type)
	}
	if s.Op == ssa.Phi {
		l.lanes(extendingLoads[classfile.Boolean], ssa.Int, floatScratch, unused, l.pooled(0x0706050403020100))
		l.combine(ssa.Add, ssa.Int, r, r, floatScratch)
		l.broadcast(floatScratch, immediate(int32(l.Lanes)), ssa.Int)
	}
}

func (l vectorLoop) combine(op ssa.Op, t ssa.Type, to, x, y register) {
	code := integerLanes[op][l.laneShift(t)]
	if t.IsFloat() {
		code = scalars[op].packed(t)
	}
	l.lanes(code, t, to, x, direct(y))
}

func (l vectorLoop) step(to register, s ssa.Step) {
	x, y := l.registerOf(s.X), l.registerOf(s.Y)
	switch s.Op {
	case ssa.Param, ssa.Phi:
	case ssa.LoadElement, ssa.StoreElement:
		code, element := loadVector, indexed(l.in.Args[s.Arg].Register, l.index, s.Width.Shift(), int32(s.Count))
		if s.Op == ssa.StoreElement {
			code, to = storeVector, x
		} else if int(s.Width.Shift()) < l.laneShift(s.Type) {
			code = extendingLoads[s.Width]
		}
		l.lanes(code, s.Type, to, unused, element)
	case ssa.Shl, ssa.Shr, ssa.Ushr:
		code := shiftInts
		if s.Type == ssa.Long {
			code = shiftLongs
		}
		l.lanes(code, s.Type, shiftDigits[s.Op], to, direct(x))
		l.bytes(byte(s.Count))
	case ssa.Convert:
		code := fromInts[s.Type]
		if l.Steps[s.X].Type == ssa.Float {
			code = otherPrecision.packed(ssa.Float)
		}
		l.lanes(code, s.Type, to, unused, direct(x))
	case ssa.Sqrt, ssa.Abs:
		l.combine(s.Op, s.Type, to, unused, x)
	default:
		l.combine(s.Op, s.Type, to, x, y)
	}
}

// sumUp combines the accumulator's upper half with its lower, until one lane is left.
func (l vectorLoop) sumUp(total ssa.Step) {
	const swapPairs, swapNeighbours = 0b01_00_11_10, 0b10_11_00_01
	sum, t := l.registerOf(0), total.Type
	for size := l.Lanes * l.LaneSize(t); size > l.LaneSize(t); size /= 2 {
		switch size {
		case ssa.VectorSize:
			l.vex(extractHalf, bits256, sum, unused, direct(floatScratch))
			l.bytes(1)
		case ssa.VectorSize / 2:
			l.vex(shuffleInts, bits128, floatScratch, unused, direct(sum))
			l.bytes(swapPairs)
		default:
			l.vex(shuffleInts, bits128, floatScratch, unused, direct(sum))
			l.bytes(swapNeighbours)
		}
		l.combine(total.Op, t, sum, sum, floatScratch)
	}
	l.vex(xmmToInteger, sizeOf(t), sum, unused, direct(l.in.Result))
}

package emit

import (
	"math/bits"
	"slices"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// vectorRegister returns the register for one of a kernel's vectors.
func vectorRegister(vector int) Register { return FloatScratch - 1 - Register(vector) }

func vectorNeeds(v *ssa.Value) regalloc.Needs {
	needs := regalloc.Needs{InRegisters: 2<<v.Kernel.Addresses - 1, Temps: 1}
	for vector := range v.Kernel.Registers {
		needs.Clobbers |= regalloc.SetOf(vectorRegister(vector))
	}
	return needs
}

// A vectorLoop writes one ssa.VectorLoop. The scratch vector has what the counter's lanes grow by, and at last half of the sum.
type vectorLoop struct {
	*Emitter
	kernel *ssa.Kernel
	in     *Instruction
	index  Register
	// count is that of the lanes. Where vectors are narrower than the kernel's, its steps are repeated for each part.
	count int32
}

func (e *Emitter) vectorLoop(in *Instruction) {
	kernel := in.Value.Kernel
	l := vectorLoop{e, kernel, in, in.Temps[0], int32(kernel.Lanes) * e.traits.VectorWidth / ssa.VectorSize}
	for i, s := range kernel.Steps {
		l.prepare(l.registerOf(i), s)
	}
	count, done := e.Arg(in, 0), e.NewLabel()
	e.LoadNumber(l.index, 0)
	e.Compare(Bits64, Direct(l.index), count)
	e.Jump(Equal, done)
	e.Align(32)
	again := e.Here()
	for first := int32(0); first < int32(kernel.Lanes); first += l.count {
		l.part(first)
	}
	e.Arithmetic(Add, Bits64, Direct(l.index), Immediate(int32(kernel.Lanes)))
	e.Compare(Bits64, Direct(l.index), count)
	e.Jump(Below, again)
	e.Bind(done)
	total := slices.IndexFunc(kernel.Steps, func(s ssa.Step) bool { return s.Accumulates })
	if total >= 0 {
		l.sumUp(kernel.Steps[total])
	}
	e.LeaveVectors(e.traits.VectorWidth)
	if total >= 0 {
		e.LoadValue(in.Result, Direct(l.registerOf(0)), in.Value.Type)
	}
}

func (l vectorLoop) registerOf(step int) Register {
	return vectorRegister(l.kernel.Steps[step].Register)
}

func (l vectorLoop) lanes(t ssa.Type) Lanes {
	return Lanes{Type: t, Size: Size(bits.TrailingZeros(uint(l.kernel.LaneSize(t)))), Count: l.count}
}

func (l vectorLoop) repeat(to Register, from Operand, t ssa.Type) {
	integer := ssa.Int
	if t.IsWide() {
		integer = ssa.Long
	}
	l.LoadValue(Scratch, from, integer)
	l.Broadcast(l.lanes(t), to, Scratch)
}

func (l vectorLoop) prepare(r Register, s ssa.Step) {
	if s.Op == ssa.Param || s.Op == ssa.Phi {
		l.repeat(r, l.Arg(l.in, s.Arg), s.Type)
	}
	if s.Op == ssa.Phi {
		l.LoadLanes(l.lanes(ssa.Int), classfile.Boolean, FloatScratch, l.Pooled(0x0706050403020100))
		l.Combine(ssa.Add, l.lanes(ssa.Int), r, r, FloatScratch)
		l.repeat(FloatScratch, Immediate(l.count), ssa.Int)
	}
}

// part does the iterations of one vector, from the first of them on.
func (l vectorLoop) part(first int32) {
	for i, s := range l.kernel.Steps {
		l.step(l.registerOf(i), s, first)
	}
	if counter := slices.IndexFunc(l.kernel.Steps, func(s ssa.Step) bool { return s.Op == ssa.Phi }); counter >= 0 {
		l.Combine(ssa.Add, l.lanes(ssa.Int), l.registerOf(counter), l.registerOf(counter), FloatScratch)
	}
}

func (l vectorLoop) step(to Register, s ssa.Step, first int32) {
	x, y, lanes := l.registerOf(s.X), l.registerOf(s.Y), l.lanes(s.Type)
	element := func() Operand {
		return Indexed(l.in.Args[s.Arg].Register, l.index, s.Width.Shift(), int32(s.Count)+first<<s.Width.Shift())
	}
	switch s.Op {
	case ssa.Param, ssa.Phi:
	case ssa.LoadElement:
		l.LoadLanes(lanes, s.Width, to, element())
	case ssa.StoreElement:
		l.StoreVector(lanes.Width(), element(), x)
	case ssa.Shl, ssa.Shr, ssa.Ushr:
		l.ShiftLanes(s.Op, lanes, to, x, int32(s.Count))
	case ssa.Convert:
		l.ConvertLanes(lanes, l.kernel.Steps[s.X].Type, to, x)
	default:
		l.Combine(s.Op, lanes, to, x, y)
	}
}

// sumUp combines the accumulator's upper half with its lower, until one lane is left.
func (l vectorLoop) sumUp(total ssa.Step) {
	sum, lanes := l.registerOf(0), l.lanes(total.Type)
	for width := lanes.Width(); width > 1<<lanes.Size; width /= 2 {
		l.UpperHalf(width, FloatScratch, sum)
		l.Combine(total.Op, lanes, sum, sum, FloatScratch)
	}
}

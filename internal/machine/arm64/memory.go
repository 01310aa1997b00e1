package arm64

import (
	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// rebased gives memory far below the heap the pinned register that is nearest to it.
func rebased(m Operand) Operand {
	switch {
	case m.Base != HeapBase || m.Value > heap.MetadataOffset/2:
	case m.Value > (heap.MetadataOffset+heap.CardsOffset)/2:
		m.Base, m.Value = metadataBase, m.Value-heap.MetadataOffset
	default:
		m.Base, m.Value = cardsBase, m.Value-heap.CardsOffset
	}
	return m
}

func (a *assembler) LoadAddress(s Size, to Register, of Operand) {
	if of.Kind == AtLabel {
		a.refer(adr|numberOf(to), near, Label(of.Value))
		return
	}
	of = rebased(of)
	switch {
	case of.Index == None:
		a.addNumber(s, to, of.Base, of.Value)
		return
	case of.Base == None:
		a.shifted(add.in(s), to, zero, of.Index, of.Scale)
	default:
		a.shifted(add.in(s), to, of.Base, of.Index, of.Scale)
	}
	if of.Value != 0 {
		a.addNumber(s, to, to, of.Value)
	}
}

// offsetField returns the bits with which an access of a size holds a displacement.
func offsetField(s Size, displacement int32) (field opcode, fits bool) {
	const isScaled, scaledLimit, unscaledLimit = 1 << 24, 1 << 12, 1 << 8
	switch {
	case displacement >= 0 && displacement%(1<<s) == 0 && displacement>>s < scaledLimit:
		return isScaled | opcode(displacement>>s)<<10, true
	case displacement >= -unscaledLimit && displacement < unscaledLimit:
		return opcode(displacement) & (2*unscaledLimit - 1) << 12, true
	}
	return 0, false
}

// access writes a load, a store or a prefetch.
func (a *assembler) access(op opcode, s Size, r Register, m Operand) {
	const byRegister, isScaled = 0x206800, 1 << 12
	if r >= Float0 {
		op |= ofFloat
	}
	if m.Kind == AtLabel && s >= Bits32 {
		a.refer(literal|op&ofFloat|opcode(s-Bits32)<<30|numberOf(r), near, Label(m.Value))
		return
	}
	op, m = op.accessing(s), rebased(m)
	switch isBare := m.Kind == InMemory && m.Base != None && m.Value == 0; {
	case m.Kind == AtLabel:
		a.LoadAddress(Bits64, address, m)
		m = At(address, 0)
	case m.Index == None:
	case isBare && m.Scale == 0:
		a.three(op|byRegister, r, m.Base, m.Index)
		return
	case isBare && Size(m.Scale) == s:
		a.three(op|byRegister|isScaled, r, m.Base, m.Index)
		return
	default:
		a.LoadAddress(Bits64, address, m.Plus(-m.Value))
		m = At(address, m.Value)
	}
	field, fits := offsetField(s, m.Value)
	if !fits {
		rest := m.Value & (1<<12 - 1<<s)
		a.addNumber(Bits64, address, m.Base, m.Value-rest)
		m.Base = address
		field, _ = offsetField(s, rest)
	}
	a.two(op|field, r, m.Base)
}

// addressIn returns a register with the address of memory, for an instruction that can add nothing to that.
func (a *assembler) addressIn(m Operand) Register {
	if m == At(m.Base, 0) {
		return m.Base
	}
	a.LoadAddress(Bits64, address, m)
	return address
}

// inRegister returns the integer register that has an operand, which it may load into temp.
func (a *assembler) inRegister(s Size, o Operand, temp Register) Register {
	switch {
	case o.IsFloat():
		a.two(fmovOut.in(s).of(s), temp, o.Base)
	case o.IsRegister():
		return o.Base
	case o == Immediate(0):
		return zero
	default:
		a.Load(s, temp, o)
	}
	return temp
}

func (a *assembler) Load(s Size, to Register, from Operand) {
	switch {
	case from.IsImmediate() && s == Bits64:
		a.LoadNumber(to, int64(from.Value))
	case from.IsImmediate():
		a.LoadNumber(to, int64(uint32(from.Value)))
	case !from.IsRegister():
		a.access(ldr, s, to, from)
	case s < Bits32:
		a.bitField(ubfm, Bits32, to, from.Base, 0, 8<<s-1)
	default:
		a.three(orr.in(s), to, zero, from.Base)
	}
}

func (a *assembler) Store(s Size, to, from Operand) {
	if from.IsRegister() {
		a.access(str, s, from.Base, to)
	} else {
		a.access(str, s, a.inRegister(s, from, value), to)
	}
}

func (a *assembler) LoadValue(to Register, from Operand, t ssa.Type) {
	s := SizeOf(t)
	switch {
	case from.Is(to):
	case to < Float0 && from.IsFloat():
		a.inRegister(s, from, to)
	case to < Float0:
		a.Load(s, to, from)
	case from.IsFloat():
		a.three(orrVector, to, from.Base, from.Base)
	case from.IsRegister() || from.IsImmediate():
		a.two(fmovIn.in(s).of(s), to, a.inRegister(s, from, value))
	default:
		a.access(ldr, s, to, from)
	}
}

func (a *assembler) Move(to, from Operand, t ssa.Type) {
	switch {
	case to == from:
	case to.IsRegister():
		a.LoadValue(to.Base, from, t)
	case from.IsRegister():
		a.Store(Bits64, to, from)
	default:
		a.Store(Bits64, to, Direct(a.inRegister(SizeOf(t), from, value)))
	}
}

func isSigned(t classfile.Type) bool { return t == classfile.Byte || t == classfile.Short }

func (a *assembler) LoadAs(t classfile.Type, to Register, from Operand) {
	switch s := Size(t.Shift()); {
	case s >= Bits32:
		a.LoadValue(to, from, ssa.TypeOf(t))
	case !isSigned(t):
		a.Load(s, to, from)
	case from.IsRegister():
		a.bitField(sbfm, Bits32, to, from.Base, 0, 8<<s-1)
	default:
		a.access(ldrSigned, s, to, from)
	}
}

func (a *assembler) StoreAs(t classfile.Type, to, from Operand) { a.Store(Size(t.Shift()), to, from) }

func (a *assembler) SignExtend(to Register, from Operand) {
	if from.IsRegister() {
		a.bitField(sbfm, Bits64, to, from.Base, 0, 31)
	} else {
		a.access(ldrsw, Bits32, to, from)
	}
}

func (a *assembler) Prefetch(place Operand) {
	const forStoringToLevel1 = address // the hint has the place of a register, and this one's number
	a.access(prfm, Bits64, forStoringToLevel1, place)
}

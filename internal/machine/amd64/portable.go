package amd64

import (
	"encoding/binary"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file has the methods of asm.Assembler, but for vectors and floats, that are more than a form of encoding.

func (a *assembler) Move(to, from Operand, t ssa.Type) {
	switch {
	case to == from:
	case from == Immediate(0) && to.IsRegister():
		a.Arithmetic(Xor, Bits32, to, to)
	case to.IsRegister():
		a.LoadValue(to.Base, from, t)
	case from.IsFloat():
		a.op(storeScalar.of(ssa.Double), Bits32, from.Base, to)
	case from.IsImmediate() || from.IsRegister():
		a.Store(Bits64, to, from)
	default:
		a.LoadValue(FloatScratch, from, t)
		a.Move(to, Direct(FloatScratch), t)
	}
}

func (a *assembler) LoadValue(to Register, from Operand, t ssa.Type) {
	switch {
	case from.Is(to):
	case to >= xmm0 && from.IsFloat():
		a.op(copyVector, Bits32, to, from)
	case to >= xmm0 && from.IsRegister():
		a.op(integerToXMM, SizeOf(t), to, from)
	case to >= xmm0:
		a.op(loadScalar.of(t), Bits32, to, from)
	case from.IsFloat():
		a.op(xmmToInteger, SizeOf(t), from.Base, Direct(to))
	default:
		a.Load(SizeOf(t), to, from)
	}
}

func (a *assembler) Load(s Size, to Register, from Operand) {
	switch {
	case from.IsImmediate() && s == Bits64:
		a.LoadNumber(to, int64(from.Value))
	case from.IsImmediate():
		a.LoadNumber(to, int64(uint32(from.Value)))
	case s == Bits8:
		a.op(zeroExtend8, Bits8, to, from)
	case s == Bits16:
		a.op(zeroExtend16, Bits32, to, from)
	default:
		a.op(load, s, to, from)
	}
}

func (a *assembler) Store(s Size, to, from Operand) {
	switch {
	case from.IsImmediate():
		a.storeNumber(s, to, from.Value)
	case s == Bits8:
		a.op(storeByte, s, from.Base, to)
	default:
		a.op(store, s, from.Base, to)
	}
}

func (a *assembler) LoadAs(t classfile.Type, to Register, from Operand) {
	switch t {
	case classfile.Boolean, classfile.Char:
		a.Load(Size(t.Shift()), to, from)
	case classfile.Byte:
		a.op(signExtend8, Bits8, to, from)
	case classfile.Short:
		a.op(signExtend16, Bits32, to, from)
	default:
		a.LoadValue(to, from, ssa.TypeOf(t))
	}
}

func (a *assembler) StoreAs(t classfile.Type, to, from Operand) {
	if from.IsFloat() {
		a.op(storeScalar.of(ssa.TypeOf(t)), Bits32, from.Base, to)
	} else {
		a.Store(Size(t.Shift()), to, from)
	}
}

func (a *assembler) LoadAddress(s Size, to Register, of Operand) { a.op(lea, s, to, of) }

func (a *assembler) SignExtend(to Register, from Operand) { a.op(signExtend32, Bits64, to, from) }

func (a *assembler) Prefetch(place Operand) { a.op(prefetch, Bits32, intoEveryLevel, place) }

func (a *assembler) Set(f Flag, to Register) {
	a.set(f, to)
	a.Load(Bits8, to, Direct(to))
}

func (a *assembler) Choose(f Flag, s Size, to Register, ifSet, otherwise Operand) {
	if ifSet.Is(to) || ifSet.IsImmediate() && !otherwise.Is(to) {
		f, ifSet, otherwise = f.Negated(), otherwise, ifSet
	}
	a.copy(s, to, otherwise)
	a.moveIf(f, s, to, a.notImmediate(ifSet, s))
}

func (a *assembler) copy(s Size, to Register, from Operand) {
	if !from.Is(to) {
		a.Load(s, to, from)
	}
}

// notImmediate puts a number in the scratch register, for an instruction that cannot hold one.
func (a *assembler) notImmediate(o Operand, s Size) Operand {
	if !o.IsImmediate() {
		return o
	}
	a.Load(s, Scratch, o)
	return Direct(Scratch)
}

func (a *assembler) Compare(s Size, x, y Operand) {
	if x.IsRegister() && y == Immediate(0) {
		a.op(test, s, x.Base, x)
	} else {
		a.Arithmetic(cmp, s, x, y)
	}
}

func (a *assembler) Test(s Size, x, mask Operand) {
	if mask.IsImmediate() {
		a.testBits(s, x, mask.Value)
	} else {
		a.op(test, s, x.Base, mask)
	}
}

func (a *assembler) Negate(s Size, r Register) { a.unary(negate, s, Direct(r)) }

func (a *assembler) Multiply(s Size, to Register, x, y Operand) {
	if y.IsImmediate() {
		a.multiplyBy(s, to, x, y.Value)
	} else {
		a.op(multiply, s, to, y)
	}
}

func (a *assembler) MultiplyWide(high, low, by Register) {
	if by == rdx {
		a.vex(mulx, Bits64, high, low, Direct(low))
	} else {
		a.unary(multiplyUnsigned, Bits64, Direct(by))
	}
}

var freeShifts = map[Shift]opcode{Shl: shlx, Sar: sarx, Shr: shrx}

// Shift needs a count in a register other than RCX to be neither x nor to.
func (a *assembler) Shift(op Shift, s Size, to Register, x, count Operand) {
	switch {
	case count.IsImmediate() && op == Rol && a.has.BMI && x.Kind == InMemory:
		a.vex(rorx, s, to, unused, x)
		a.bytes(byte(8<<s - count.Value))
	case count.IsImmediate():
		a.copy(s, to, x)
		a.shiftBy(op, s, to, count.Value)
	case a.has.BMI && op != Rol:
		a.vex(freeShifts[op], s, to, count.Base, a.notImmediate(x, s))
	case count.Is(rcx):
		a.copy(s, to, x)
		a.shiftByCL(op, s, to)
	default:
		a.copy(s, to, x)
		a.op(exchange, Bits64, rcx, count)
		a.shiftByCL(op, s, to)
		a.op(exchange, Bits64, rcx, count)
	}
}

func (a *assembler) TrailingZeros(r Register) { a.op(lowestBit, Bits64, r, Direct(r)) }

func (a *assembler) JumpTo(address Operand) { a.unary(jumpIndirect, Bits32, address) }

func (a *assembler) CallTo(address Operand) { a.unary(callIndirect, Bits32, address) }

func (a *assembler) JumpFar(address uintptr) { a.far(jumpOpcode, address) }

func (a *assembler) CallFar(address uintptr) { a.far(callOpcode, address) }

func (a *assembler) far(opcode byte, address uintptr) {
	a.bytes(opcode, 0, 0, 0, 0)
	a.FarJumps = append(a.FarJumps, FarJump{End: a.Offset(), Address: address})
}

func (a *assembler) Relocate(address uintptr) {
	for _, j := range a.FarJumps {
		binary.LittleEndian.PutUint32(a.Code[j.End-4:], uint32(j.Address-address-uintptr(j.End)))
	}
}

func (a *assembler) Nest(write func()) { write() }

func (a *assembler) Return() { a.raw(ret) }

func (a *assembler) Trap() { a.raw(trap) }

func (a *assembler) LoadReturnAddress(to Register) { a.Load(Bits64, to, At(rsp, 0)) }

func (a *assembler) LoadAcquire(t classfile.Type, to Register, from Operand) { a.LoadAs(t, to, from) }

func (a *assembler) StoreInOrder(order ssa.Order, t classfile.Type, to, from Operand) {
	a.StoreAs(t, to, from)
	a.Fence(order)
}

// Fence has only to keep later loads from passing a store. A locked instruction does that sooner than mfence.
func (a *assembler) Fence(order ssa.Order) {
	const unusedStack = -32
	if order == ssa.Volatile {
		a.raw(lockPrefix)
		a.Arithmetic(Add, Bits32, At(rsp, unusedStack), Immediate(0))
	}
}

func (a *assembler) CompareAndSwap(s Size, place Operand, replacement Register) {
	a.raw(lockPrefix)
	a.op(compareAndSwap, s, replacement, place)
}

func (a *assembler) Exchange(s Size, place Operand) { a.op(exchange, s, rax, place) }

func (a *assembler) ExchangeAndAdd(s Size, place Operand) {
	a.raw(lockPrefix)
	a.op(exchangeAndAdd, s, rax, place)
}

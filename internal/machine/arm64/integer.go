package arm64

import (
	"math/bits"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

var (
	operations   = [...]opcode{Add: adds, Sub: subs, And: ands, Or: orr, Xor: eor}
	freeShifts   = [...]opcode{Shl: lslv, Shr: lsrv, Sar: asrv, Rol: rorv}
	basics       = map[ssa.Op]opcode{ssa.Add: add, ssa.Sub: sub, ssa.And: and, ssa.Or: orr, ssa.Xor: eor}
	divisions    = map[ssa.Op]opcode{ssa.Div: sdiv, ssa.Rem: sdiv, ssa.DivUnsigned: udiv, ssa.RemUnsigned: udiv}
	highProducts = map[ssa.Op][2]opcode{ssa.MultiplyHigh: {smull, smulh}, ssa.MultiplyHighUnsigned: {umull, umulh}}
)

// firstOperand returns the register that has one. It is never zero, whose number may mean the stack pointer there.
func (a *assembler) firstOperand(s Size, x Operand) Register {
	if x.IsRegister() {
		return x.Base
	}
	a.Load(s, value, x)
	return value
}

func (a *assembler) Arithmetic(op Operation, s Size, to, from Operand) {
	r := a.firstOperand(s, to)
	if op == AddWithCarry {
		a.three(adc.in(s), r, r, a.inRegister(s, from, spare))
	} else {
		a.operate(operations[op], s, r, r, from)
	}
	if !to.IsRegister() {
		a.Store(s, to, Direct(r))
	}
}

func (a *assembler) Compare(s Size, x, y Operand) {
	if x.Is(Stack) {
		a.three(subsExtended.in(s), zero, Stack, a.inRegister(s, y, spare))
	} else {
		a.operate(subs, s, zero, a.firstOperand(s, x), y)
	}
}

func (a *assembler) Test(s Size, x, mask Operand) {
	a.operate(ands, s, zero, a.firstOperand(s, x), mask)
}

func (a *assembler) Negate(s Size, r Register) { a.three(sub.in(s), r, zero, r) }

func (a *assembler) Multiply(s Size, to Register, x, y Operand) {
	r, n := a.firstOperand(s, x), uint32(y.Value)
	switch isLarge := y.IsImmediate() && y.Value > 2; {
	case isLarge && bits.OnesCount32(n-1) == 1:
		a.shifted(add.in(s), to, r, r, uint8(bits.TrailingZeros32(n-1)))
	case isLarge && bits.OnesCount32(n+1) == 1: // as in hash codes
		a.Shift(Shl, s, spare, Direct(r), Immediate(int32(bits.Len32(n))))
		a.three(sub.in(s), to, spare, r)
	default:
		a.three(mul.in(s), to, r, a.inRegister(s, y, spare))
	}
}

func (a *assembler) MultiplyWide(high, low, by Register) {
	a.three(umulh, value, low, by)
	a.three(mul.in(Bits64), low, low, by)
	a.Load(Bits64, high, Direct(value))
}

func (a *assembler) Shift(op Shift, s Size, to Register, x, count Operand) {
	r, highest := a.firstOperand(s, x), int32(8<<s-1)
	n := count.Value & highest
	switch {
	case !count.IsImmediate() && op == Rol:
		a.three(sub, spare, zero, count.Base)
		a.three(rorv.in(s), to, r, spare)
	case !count.IsImmediate():
		a.three(freeShifts[op].in(s), to, r, count.Base)
	case op == Rol:
		a.shifted(extr.in(s).of(s), to, r, r, uint8(-n&highest))
	case op == Shl:
		a.bitField(ubfm, s, to, r, -n&highest, highest-n)
	case op == Shr:
		a.bitField(ubfm, s, to, r, n, highest)
	default:
		a.bitField(sbfm, s, to, r, n, highest)
	}
}

func (a *assembler) TrailingZeros(r Register) { a.countTrailingZeros(Bits64, r, r) }

func (a *assembler) countTrailingZeros(s Size, to, x Register) {
	a.two(rbit.in(s), to, x)
	a.two(clz.in(s), to, to)
}

func (a *assembler) Set(f Flag, to Register) { a.three(csinc.when(f.Negated()), to, zero, zero) }

func (a *assembler) Choose(f Flag, s Size, to Register, ifSet, otherwise Operand) {
	first := a.inRegister(s, ifSet, value)
	a.three(csel.in(s).when(f), to, first, a.inRegister(s, otherwise, spare))
}

// negateIf gives x or its negative, by the flags.
func (a *assembler) negateIf(f Flag, s Size, to, x Register) {
	a.three(csneg.in(s).when(f.Negated()), to, x, x)
}

// giveOrder follows a comparison. It gives 0 for Equal, -1 for another flag, and else 1.
func (a *assembler) giveOrder(to Register, less Flag) {
	a.Set(NotEqual, to)
	a.negateIf(less, Bits32, to, to)
}

func (a *assembler) integerOperation(op ssa.Op, s Size, result, x Register, y Operand) {
	switch op {
	case ssa.Add, ssa.Sub, ssa.And, ssa.Or, ssa.Xor:
		a.operate(basics[op], s, result, x, y)
	case ssa.Mul:
		a.Multiply(s, result, Direct(x), y)
	case ssa.Div, ssa.DivUnsigned: // the least number over -1 gives itself, as in Java
		a.three(divisions[op].in(s), result, x, a.inRegister(s, y, spare))
	case ssa.Rem, ssa.RemUnsigned:
		a.remainder(divisions[op], s, result, x, a.inRegister(s, y, spare))
	case ssa.MultiplyHigh, ssa.MultiplyHighUnsigned:
		a.three(highProducts[op][s-Bits32], result, x, a.inRegister(s, y, spare))
		if s == Bits32 {
			a.Shift(Shr, Bits64, result, Direct(result), Immediate(32))
		}
	case ssa.Neg:
		a.three(sub.in(s), result, zero, x)
	case ssa.Shl, ssa.Shr, ssa.Ushr, ssa.RotateLeft:
		a.Shift(emit.ShiftFor(op), s, result, Direct(x), y)
	case ssa.Min:
		a.Compare(s, Direct(x), y)
		a.Choose(Less, s, result, Direct(x), y)
	case ssa.Max:
		a.Compare(s, Direct(x), y)
		a.Choose(Greater, s, result, Direct(x), y)
	case ssa.Abs:
		a.Compare(s, Direct(x), Immediate(0))
		a.negateIf(Less, s, result, x)
	case ssa.BitCount:
		a.two(fmovIn.in(s).of(s), floatValue, x)
		a.two(cnt, floatValue, floatValue)
		a.two(addv, floatValue, floatValue)
		a.two(fmovOut, result, floatValue)
	case ssa.LeadingZeros:
		a.two(clz.in(s), result, x)
	case ssa.TrailingZeros:
		a.countTrailingZeros(s, result, x)
	case ssa.ReverseBytes:
		a.two([...]opcode{Bits32: rev32, Bits64: rev64}[s], result, x)
	case ssa.Compare3:
		a.Compare(s, Direct(x), y)
		a.giveOrder(result, Less)
	default:
		panic("there is no code for " + op.String())
	}
}

func (a *assembler) remainder(divide opcode, s Size, to, x, y Register) {
	a.three(divide.in(s), value, x, y)
	a.four(msub.in(s), to, value, y, x)
}

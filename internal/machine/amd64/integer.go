package amd64

import (
	"math/bits"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

var (
	arithmetics = map[ssa.Op]Operation{ssa.Add: Add, ssa.Sub: Sub, ssa.And: And, ssa.Or: Or, ssa.Xor: Xor}
	counts      = map[ssa.Op]opcode{ssa.BitCount: popcnt, ssa.LeadingZeros: lzcnt, ssa.TrailingZeros: tzcnt}
)

func (e selector) integerOperation(in *instruction) {
	v, result := in.Value, in.Result
	if v.Op == ssa.Noise {
		e.raw(rdtsc)
		return
	}
	x, s := e.Arg(in, 0), SizeOf(v.Args[0].Type)
	switch v.Op {
	case ssa.Add, ssa.Sub, ssa.And, ssa.Or, ssa.Xor, ssa.Mul:
		e.binary(in)
	case ssa.Div, ssa.Rem:
		e.divide(in)
	case ssa.MultiplyHigh:
		e.LoadValue(rax, x, v.Type)
		e.unary(multiplyWide, s, e.Arg(in, 1))
	case ssa.DivUnsigned, ssa.RemUnsigned:
		e.LoadValue(rax, x, v.Type)
		e.LoadNumber(rdx, 0)
		e.unary(divideUnsigned, s, e.Arg(in, 1))
	case ssa.MultiplyHighUnsigned:
		e.LoadValue(rax, x, v.Type)
		e.unary(multiplyUnsigned, s, e.Arg(in, 1))
	case ssa.Neg:
		e.LoadValue(result, x, v.Type)
		e.unary(negate, s, Direct(result))
	case ssa.Shl, ssa.Shr, ssa.Ushr, ssa.RotateLeft:
		e.shift(in)
	case ssa.Min:
		e.Arithmetic(cmp, s, x, e.Arg(in, 1))
		e.Choose(Less, s, result, x, e.Arg(in, 1))
	case ssa.Max:
		e.Arithmetic(cmp, s, x, e.Arg(in, 1))
		e.Choose(Greater, s, result, x, e.Arg(in, 1))
	case ssa.Abs:
		e.LoadValue(Scratch, x, v.Type)
		e.unary(negate, s, Direct(Scratch))
		e.Choose(Negative, s, result, x, Direct(Scratch))
	case ssa.BitCount, ssa.LeadingZeros, ssa.TrailingZeros:
		e.op(counts[v.Op], s, result, x)
	case ssa.ReverseBytes:
		e.LoadValue(result, x, v.Type)
		e.swapBytes(s, result)
	case ssa.Compare3:
		e.Arithmetic(cmp, s, x, e.Arg(in, 1))
		e.difference(result, Greater, Less)
	default:
		panic("there is no code for " + v.Op.String())
	}
}

// difference gives 1 or -1 for whichever of two conditions holds, and else 0.
func (e selector) difference(result Register, plus, minus Flag) {
	e.set(plus, result)
	e.set(minus, Scratch)
	e.Arithmetic(Sub, Bits32, Direct(result), Direct(Scratch))
	e.op(signExtend8, Bits8, result, Direct(result))
}

// inPlace gives the result to an instruction that overwrites its first operand.
func (e selector) inPlace(in *instruction, spare Register, write func(x Register, y Operand)) {
	x, y, to := e.Arg(in, 0), e.Arg(in, 1), in.Result
	if y.Is(to) && in.Value.Op.Commutes() {
		x, y = y, x
	} else if y.Is(to) && x != y {
		to = spare
	}
	e.LoadValue(to, x, in.Value.Type)
	write(to, y)
	e.LoadValue(in.Result, Direct(to), in.Value.Type)
}

func (e selector) binary(in *instruction) {
	op, result, s := in.Value.Op, in.Result, SizeOf(in.Value.Type)
	x, y := e.Arg(in, 0), e.Arg(in, 1)
	keepsBoth := x.IsRegister() && !x.Is(result) && !y.Is(result)
	switch {
	case op == ssa.Add && keepsBoth && y.IsImmediate():
		e.op(lea, s, result, At(x.Base, y.Value))
	case op == ssa.Add && keepsBoth && y.IsRegister():
		e.op(lea, s, result, Indexed(x.Base, y.Base, 0, 0))
	case op == ssa.And && x.IsRegister() && y == Immediate(0xFF):
		e.LoadAs(classfile.Boolean, result, x)
	case op == ssa.And && x.IsRegister() && in.Value.Args[1].Is(1<<32-1):
		e.op(load, Bits32, result, x)
	case op == ssa.Mul && x.IsRegister() && (y == Immediate(3) || y == Immediate(5) || y == Immediate(9)):
		e.op(lea, s, result, Indexed(x.Base, x.Base, uint8(y.Value/4+1), 0))
	case op == ssa.Mul && x.IsRegister() && y.IsImmediate() && y.Value > 1 && y.Value&(y.Value+1) == 0: // as in hash codes
		e.LoadValue(Scratch, x, in.Value.Type)
		e.LoadValue(result, x, in.Value.Type)
		e.shiftBy(Shl, s, result, int32(bits.Len32(uint32(y.Value))))
		e.Arithmetic(Sub, s, Direct(result), Direct(Scratch))
	case op == ssa.Mul && y.IsImmediate():
		e.multiplyBy(s, result, x, y.Value)
	case op == ssa.Mul:
		e.inPlace(in, Scratch, func(x Register, y Operand) { e.op(multiply, s, x, y) })
	default:
		e.inPlace(in, Scratch, func(x Register, y Operand) { e.Arithmetic(arithmetics[op], s, Direct(x), y) })
	}
}

func (e selector) divide(in *instruction) {
	v, divisor, s := in.Value, e.Arg(in, 1), SizeOf(in.Value.Type)
	e.LoadValue(rax, e.Arg(in, 0), v.Type)
	done := e.NewLabel()
	if low, _ := v.Args[1].Bounds(); low < 0 { // the processor would trap on the least number over -1
		e.Arithmetic(cmp, s, divisor, Immediate(-1))
		e.Seldom(Equal, in, func() {
			e.unary(negate, s, Direct(rax))
			e.LoadNumber(rdx, 0)
			e.Jump(Always, done)
		})
	}
	if s == Bits64 {
		e.raw(cqo)
	} else {
		e.raw(cdq)
	}
	e.unary(divide, s, divisor)
	e.Bind(done)
}

func (e selector) shift(in *instruction) {
	v, op, s := in.Value, emit.ShiftFor(in.Value.Op), SizeOf(in.Value.Type)
	x, count := e.Arg(in, 0), e.Arg(in, 1)
	switch {
	case v.Op == ssa.Shl && v.Args[1].Is(1) && x.IsRegister():
		e.op(lea, s, in.Result, Indexed(x.Base, x.Base, 0, 0))
	case v.Args[1].Op == ssa.Const:
		e.Shift(op, s, in.Result, x, Immediate(int32(v.Args[1].Aux&(v.Type.Bits()-1))))
	case e.shiftsByCL(v):
		e.LoadValue(Scratch, x, v.Type)
		e.LoadValue(rcx, count, ssa.Int)
		e.shiftByCL(op, s, Scratch)
		e.LoadValue(in.Result, Direct(Scratch), v.Type)
	default:
		e.Shift(op, s, in.Result, x, count)
	}
}

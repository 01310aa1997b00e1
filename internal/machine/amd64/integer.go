package amd64

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

var (
	arithmetics = map[ssa.Op]arithmetic{ssa.Add: add, ssa.Sub: sub, ssa.And: and, ssa.Or: or, ssa.Xor: xor}
	counts      = map[ssa.Op]opcode{ssa.BitCount: popcnt, ssa.LeadingZeros: lzcnt, ssa.TrailingZeros: tzcnt}
	shifts      = map[ssa.Op]shift{ssa.Shl: shl, ssa.Shr: sar, ssa.Ushr: shr, ssa.RotateLeft: rol}
	freeShifts  = map[shift]opcode{shl: shlx, sar: sarx, shr: shrx}
)

func (e *emitter) integerOperation(in *instruction) {
	v, result := in.Value, in.Result
	if v.Op == ssa.Noise {
		e.raw(rdtsc)
		return
	}
	x, s := e.arg(in, 0), sizeOf(v.Args[0].Type)
	switch v.Op {
	case ssa.Add, ssa.Sub, ssa.And, ssa.Or, ssa.Xor, ssa.Mul:
		e.binary(in)
	case ssa.Div, ssa.Rem:
		e.divide(in)
	case ssa.MultiplyHigh:
		e.load(rax, x, v.Type)
		e.unary(multiplyWide, s, e.arg(in, 1))
	case ssa.DivUnsigned, ssa.RemUnsigned:
		e.load(rax, x, v.Type)
		e.loadNumber(rdx, 0)
		e.unary(divideUnsigned, s, e.arg(in, 1))
	case ssa.MultiplyHighUnsigned:
		e.load(rax, x, v.Type)
		e.unary(multiplyUnsigned, s, e.arg(in, 1))
	case ssa.Neg:
		e.load(result, x, v.Type)
		e.unary(negate, s, direct(result))
	case ssa.Shl, ssa.Shr, ssa.Ushr, ssa.RotateLeft:
		e.shift(in)
	case ssa.Min:
		e.arithmetic(cmp, s, x, e.arg(in, 1))
		e.choose(less, in, x, e.arg(in, 1))
	case ssa.Max:
		e.arithmetic(cmp, s, x, e.arg(in, 1))
		e.choose(greater, in, x, e.arg(in, 1))
	case ssa.Abs:
		e.load(scratch, x, v.Type)
		e.unary(negate, s, direct(scratch))
		e.choose(negative, in, x, direct(scratch))
	case ssa.BitCount, ssa.LeadingZeros, ssa.TrailingZeros:
		e.op(counts[v.Op], s, result, x)
	case ssa.ReverseBytes:
		e.load(result, x, v.Type)
		e.swapBytes(s, result)
	case ssa.Convert, ssa.ZeroExtend:
		e.resize(in)
	case ssa.Narrow:
		e.loadAs(v.Width, result, x)
	case ssa.Compare3:
		e.arithmetic(cmp, s, x, e.arg(in, 1))
		e.difference(result, greater, less)
	default:
		panic("there is no code for " + v.Op.String())
	}
}

// resize turns an int into a long, or back.
func (e *emitter) resize(in *instruction) {
	v, x := in.Value, e.arg(in, 0)
	low, _ := v.Args[0].Bounds()
	switch hasZerosAbove := low >= 0 || v.Op == ssa.ZeroExtend; {
	case !hasZerosAbove && v.Type == ssa.Long:
		e.op(signExtend32, bits64, in.Result, x)
	case !hasZerosAbove || !x.is(in.Result):
		e.op(load, bits32, in.Result, x)
	}
}

// difference gives 1 or -1 for whichever of two conditions holds, and else 0.
func (e *emitter) difference(result register, plus, minus flag) {
	e.set(plus, result)
	e.set(minus, scratch)
	e.arithmetic(sub, bits32, direct(result), direct(scratch))
	e.op(signExtend8, bits8, result, direct(result))
}

// inPlace gives the result to an instruction that overwrites its first operand.
func (e *emitter) inPlace(in *instruction, spare register, write func(x register, y operand)) {
	x, y, to := e.arg(in, 0), e.arg(in, 1), in.Result
	if y.is(to) && in.Value.Op.Commutes() {
		x, y = y, x
	} else if y.is(to) && x != y {
		to = spare
	}
	e.load(to, x, in.Value.Type)
	write(to, y)
	e.load(in.Result, direct(to), in.Value.Type)
}

func (e *emitter) binary(in *instruction) {
	op, result, s := in.Value.Op, in.Result, sizeOf(in.Value.Type)
	x, y := e.arg(in, 0), e.arg(in, 1)
	keepsBoth := x.isRegister() && !x.is(result) && !y.is(result)
	switch {
	case op == ssa.Add && keepsBoth && y.isImmediate():
		e.op(lea, s, result, at(x.base, y.value))
	case op == ssa.Add && keepsBoth && y.isRegister():
		e.op(lea, s, result, indexed(x.base, y.base, 0, 0))
	case op == ssa.And && x.isRegister() && y == immediate(0xFF):
		e.loadAs(classfile.Boolean, result, x)
	case op == ssa.And && x.isRegister() && in.Value.Args[1].Is(1<<32-1):
		e.op(load, bits32, result, x)
	case op == ssa.Mul && x.isRegister() && (y == immediate(3) || y == immediate(5) || y == immediate(9)):
		e.op(lea, s, result, indexed(x.base, x.base, uint8(y.value/4+1), 0))
	case op == ssa.Mul && x.isRegister() && y.isImmediate() && y.value > 1 && y.value&(y.value+1) == 0: // as in hash codes
		e.load(scratch, x, in.Value.Type)
		e.load(result, x, in.Value.Type)
		e.shiftBy(shl, s, result, int32(bits.Len32(uint32(y.value))))
		e.arithmetic(sub, s, direct(result), direct(scratch))
	case op == ssa.Mul && y.isImmediate():
		e.multiplyBy(s, result, x, y.value)
	case op == ssa.Mul:
		e.inPlace(in, scratch, func(x register, y operand) { e.op(multiply, s, x, y) })
	default:
		e.inPlace(in, scratch, func(x register, y operand) { e.arithmetic(arithmetics[op], s, direct(x), y) })
	}
}

func (e *emitter) divide(in *instruction) {
	v, divisor, s := in.Value, e.arg(in, 1), sizeOf(in.Value.Type)
	e.load(rax, e.arg(in, 0), v.Type)
	done := e.newLabel()
	if low, _ := v.Args[1].Bounds(); low < 0 { // the processor would trap on the least number over -1
		e.arithmetic(cmp, s, divisor, immediate(-1))
		e.seldom(equal, in, func() {
			e.unary(negate, s, direct(rax))
			e.loadNumber(rdx, 0)
			e.jump(always, done)
		})
	}
	if s == bits64 {
		e.raw(cqo)
	} else {
		e.raw(cdq)
	}
	e.unary(divide, s, divisor)
	e.bind(done)
}

func (e *emitter) shift(in *instruction) {
	v, op, s := in.Value, shifts[in.Value.Op], sizeOf(in.Value.Type)
	x, count := e.arg(in, 0), e.arg(in, 1)
	switch {
	case v.Op == ssa.Shl && v.Args[1].Is(1) && x.isRegister():
		e.op(lea, s, in.Result, indexed(x.base, x.base, 0, 0))
	case v.Args[1].Op == ssa.Const:
		e.load(in.Result, x, v.Type)
		e.shiftBy(op, s, in.Result, int32(v.Args[1].Aux&(v.Type.Bits()-1)))
	case e.shiftsByCL(v):
		e.load(scratch, x, v.Type)
		e.load(rcx, count, ssa.Int)
		e.shiftByCL(op, s, scratch)
		e.load(in.Result, direct(scratch), v.Type)
	default:
		e.vex(freeShifts[op], s, in.Result, count.base, e.notImmediate(x, v.Type))
	}
}

// notImmediate puts a number in the scratch register, for an instruction that cannot hold one.
func (e *emitter) notImmediate(o operand, t ssa.Type) operand {
	if !o.isImmediate() {
		return o
	}
	e.load(scratch, o, t)
	return direct(scratch)
}

// choose gives one of two integers or references by the flags.
func (e *emitter) choose(holds flag, in *instruction, ifTrue, ifFalse operand) {
	t := in.Value.Type
	if ifTrue.is(in.Result) || ifTrue.isImmediate() && !ifFalse.is(in.Result) {
		holds, ifTrue, ifFalse = holds.negated(), ifFalse, ifTrue
	}
	e.load(in.Result, ifFalse, t)
	e.moveIf(holds, sizeOf(t), in.Result, e.notImmediate(ifTrue, t))
}

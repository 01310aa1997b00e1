package arm64

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// StubRemainder takes two doubles in these, and its result replaces the first.
const dividend, divisor = FloatScratch, floatValue

var usedForRemainder = regalloc.SetOf(Result, Arg0, Arg1, Arg2, Arg3)

// remainderOf takes that of floats as one of doubles. It is exact, so nothing is rounded twice.
func (a *assembler) remainderOf(e *emit.Emitter, in *emit.Instruction) {
	t := in.Value.Type
	a.convert(dividend, in.Args[0].Register, ssa.Double, t)
	a.convert(divisor, in.Args[1].Register, ssa.Double, t)
	e.CallStub(machine.StubRemainder)
	a.convert(in.Result, dividend, t, ssa.Double)
}

// Remainder divides the significands as integers, and brings down 11 zeros at a time for the difference of the exponents.
func (a *assembler) Remainder() {
	const x, y, xExponent, yExponent, temp, sign = Result, Arg0, Arg1, Arg2, Arg3, Scratch
	const fractionBits, spareBits, infinity = 52, 11, 0x7FF << 52
	isInvalid, isDivided, done := a.NewLabel(), a.NewLabel(), a.NewLabel()
	a.LoadValue(x, Direct(dividend), ssa.Long)
	a.LoadValue(y, Direct(divisor), ssa.Long)
	a.withConstant(and, Bits64, sign, x, math.MinInt64)
	a.withConstant(and, Bits64, x, x, math.MaxInt64)
	a.withConstant(and, Bits64, y, y, math.MaxInt64)
	a.LoadNumber(temp, infinity)
	a.Compare(Bits64, Direct(x), Direct(temp))
	a.Jump(AboveOrEqual, isInvalid)
	a.addNumber(Bits64, yExponent, y, -1)
	a.Compare(Bits64, Direct(yExponent), Direct(temp))
	a.Jump(AboveOrEqual, isInvalid)
	a.Compare(Bits64, Direct(x), Direct(y))
	a.Jump(Below, done)

	// A number is then its significand times the least double, times two to the exponent.
	unpack := func(significand, exponent Register) {
		a.Shift(Shr, Bits64, exponent, Direct(significand), Immediate(fractionBits))
		a.Arithmetic(Sub, Bits64, Direct(exponent), Immediate(1))
		a.Choose(Below, Bits64, exponent, Immediate(0), Direct(exponent))
		a.shifted(sub.in(Bits64), significand, significand, exponent, fractionBits)
	}
	unpack(x, xExponent)
	unpack(y, yExponent)
	a.Arithmetic(Sub, Bits64, Direct(xExponent), Direct(yExponent))
	again := a.Here()
	a.remainder(udiv, Bits64, x, x, y)
	a.jumpOn(cbz, Bits64, xExponent, isDivided)
	a.integerOperation(ssa.Min, Bits64, temp, xExponent, Immediate(spareBits))
	a.Shift(Shl, Bits64, x, Direct(x), Direct(temp))
	a.Arithmetic(Sub, Bits64, Direct(xExponent), Direct(temp))
	a.Jump(Always, again)

	a.Bind(isDivided)
	const normal, subnormal = y, temp // two ways to write what a unit of the remainder is worth
	a.Shift(Shl, Bits64, subnormal, Immediate(1), Direct(yExponent))
	a.Arithmetic(Sub, Bits64, Direct(yExponent), Immediate(fractionBits-1))
	a.Shift(Shl, Bits64, normal, Direct(yExponent), Immediate(fractionBits))
	a.Choose(Greater, Bits64, temp, Direct(normal), Direct(subnormal))
	a.Arithmetic(Or, Bits64, Direct(temp), Direct(sign))
	a.LoadValue(divisor, Direct(temp), ssa.Long)
	a.convert(dividend, x, ssa.Double, ssa.Long)
	a.three(fmul.of(Bits64), dividend, dividend, divisor)
	a.Bind(done)
	a.Return()

	a.Bind(isInvalid) // the product is 0, infinite or NaN
	a.three(fmul.of(Bits64), dividend, dividend, divisor)
	a.three(fdiv.of(Bits64), dividend, dividend, dividend)
	a.Return()
}

package amd64

import (
	"math"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

var scalars = map[ssa.Op]scalar{
	ssa.Add:  addScalar,
	ssa.Sub:  subtractScalar,
	ssa.Mul:  multiplyScalar,
	ssa.Div:  divideScalar,
	ssa.Sqrt: squareRoot,
	ssa.Min:  minScalar,
	ssa.Max:  maxScalar,
}

// floatOperation writes a value that gives or takes a float or a double.
func (e selector) floatOperation(in *instruction) {
	v, result := in.Value, in.Result
	x, t := e.Arg(in, 0), v.Args[0].Type
	sign := int64(math.MinInt64) >> (64 - t.Bits())
	switch v.Op {
	case ssa.Add, ssa.Sub, ssa.Mul, ssa.Div:
		e.floatArithmetic(in)
	case ssa.Min, ssa.Max:
		e.extremum(in)
	case ssa.Rem:
		e.remainderOf(in)
	case ssa.Neg:
		e.mask(xorVector, in, sign)
	case ssa.Abs:
		e.mask(andVector, in, ^sign)
	case ssa.Sqrt:
		e.LoadValue(result, x, t) // in place, so that it does not wait for the register's old value
		e.op(squareRoot.of(t), Bits32, result, Direct(result))
	case ssa.Floor, ssa.Ceil:
		const down, up = 9, 10 // and without an exception for being inexact
		mode := int32(down)
		if v.Op == ssa.Ceil {
			mode = up
		}
		e.LoadValue(result, x, t)
		e.opWith(roundDouble, Bits32, result, Direct(result), mode, 1)
	case ssa.FusedMultiplyAdd:
		e.LoadValue(FloatScratch, x, t)
		e.vex(fusedMulAdd, SizeOf(t), FloatScratch, in.Args[1].Register, e.Arg(in, 2))
		e.LoadValue(result, Direct(FloatScratch), t)
	case ssa.Bitcast:
		e.LoadValue(result, e.notImmediate(x, SizeOf(t)), t)
	case ssa.Convert:
		e.convert(in)
	case ssa.Compare3: // NaN compares as below
		if v.Aux < 0 {
			e.op(compareUnordered(t), Bits32, x.Base, e.Arg(in, 1))
			e.difference(result, Above, Below)
		} else {
			e.op(compareUnordered(t), Bits32, in.Args[1].Register, x)
			e.difference(result, Below, Above)
		}
	default:
		panic("there is no code for " + v.Op.String() + " of a float")
	}
}

func (e selector) floatArithmetic(in *instruction) {
	code, x := scalars[in.Value.Op].of(in.Value.Type), e.Arg(in, 0)
	if e.has.AVX2 && x.IsFloat() {
		e.vex(code, Bits128, in.Result, x.Base, e.Arg(in, 1))
		return
	}
	e.inPlace(in, FloatScratch, func(x Register, y Operand) { e.op(code, Bits32, x, y) })
}

// extremum is Math.min or max. The processor's own give their second operand if there is a NaN, or two zeros.
func (e selector) extremum(in *instruction) {
	t, x, y, done := in.Value.Type, e.Arg(in, 0), e.Arg(in, 1), e.NewLabel()
	ofEqual := orVector
	if in.Value.Op == ssa.Max {
		ofEqual = andVector
	}
	e.op(compareUnordered(t), Bits32, x.Base, y)
	e.Seldom(parity, in, func() {
		e.LoadValue(FloatScratch, y, t)
		e.op(compareUnordered(t), Bits32, x.Base, x)
		isNumber := e.NewLabel()
		e.Hop(noParity, isNumber)
		e.LoadValue(FloatScratch, x, t)
		e.Bind(isNumber)
		e.LoadValue(in.Result, Direct(FloatScratch), t)
		e.Jump(Always, done)
	})
	// In both orders, they agree on all but two zeros.
	code := scalars[in.Value.Op].of(t)
	first, second := x, y
	if y.Is(in.Result) {
		first, second = y, x
	}
	e.LoadValue(FloatScratch, second, t)
	e.op(code, Bits32, FloatScratch, first)
	e.LoadValue(in.Result, first, t)
	e.op(code, Bits32, in.Result, second)
	e.op(ofEqual, Bits32, in.Result, Direct(FloatScratch))
	e.Bind(done)
}

func (e selector) mask(op opcode, in *instruction, bits int64) {
	e.LoadValue(in.Result, e.Arg(in, 0), in.Value.Type)
	e.LoadValue(FloatScratch, e.Pooled(bits), in.Value.Type)
	e.op(op, Bits32, in.Result, Direct(FloatScratch))
}

func (e selector) convert(in *instruction) {
	x, result, from, to := e.Arg(in, 0), in.Result, in.Value.Args[0].Type, in.Value.Type
	switch {
	case !from.IsFloat():
		e.op(xorVector, Bits32, result, Direct(result))
		e.op(fromInteger.of(to), SizeOf(from), result, x)
	case to.IsFloat():
		e.LoadValue(result, x, from)
		e.op(otherPrecision.of(from), Bits32, result, Direct(result))
	default:
		// The processor gives the least integer for whatever does not fit. Only that overflows when 1 is taken from it.
		done := e.NewLabel()
		e.op(truncate.of(from), SizeOf(to), result, x)
		e.Arithmetic(cmp, SizeOf(to), Direct(result), Immediate(1))
		e.Seldom(Overflow, in, func() {
			e.op(compareUnordered(from), Bits32, x.Base, e.Pooled(0))
			e.moveIf(Above, SizeOf(to), result, e.Pooled(math.MaxInt64>>(64-to.Bits())))
			e.moveIf(parity, SizeOf(to), result, e.Pooled(0))
			e.Jump(Always, done)
		})
		e.Bind(done)
	}
}

// floatFlags has what one flag can tell after ucomisd, for which NaN is both below and equal.
var floatFlags = map[ssa.Cond]Flag{
	ssa.Greater:                     Above,
	ssa.GreaterOrEqual:              AboveOrEqual,
	ssa.Less | ssa.Unordered:        Below,
	ssa.LessOrEqual | ssa.Unordered: BelowOrEqual,
	ssa.Equal | ssa.Unordered:       Equal,
	ssa.NotEqual:                    NotEqual,
	ssa.Unordered:                   parity,
	ssa.Ordered:                     noParity,
}

func (a *assembler) CompareFloats(c ssa.Cond, x, y Register, t ssa.Type) Flag {
	if f, isKnown := floatFlags[c]; isKnown {
		a.op(compareUnordered(t), Bits32, x, Direct(y))
		return f
	}
	if f, isKnown := floatFlags[c.Swapped()]; isKnown {
		a.op(compareUnordered(t), Bits32, y, Direct(x))
		return f
	}
	const whenEqual = 0
	a.LoadValue(FloatScratch, Direct(x), t)
	a.opWith(maskIf.of(t), Bits32, FloatScratch, Direct(y), whenEqual, 1)
	a.LoadValue(Scratch, Direct(FloatScratch), ssa.Int)
	a.op(test, Bits32, Scratch, Direct(Scratch))
	if c == ssa.Equal {
		return NotEqual
	}
	return Equal
}

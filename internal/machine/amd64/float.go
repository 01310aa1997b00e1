package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/machine"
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

// floatOperation writes a value that gives or takes a float or a double, and reports whether it was one.
func (e *emitter) floatOperation(in *instruction) bool {
	v, result := in.Value, in.Result
	if len(v.Args) == 0 || !v.Type.IsFloat() && !v.Args[0].Type.IsFloat() {
		return false
	}
	x, t := e.arg(in, 0), v.Args[0].Type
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
		e.load(result, x, t) // in place, so that it does not wait for the register's old value
		e.op(squareRoot.of(t), bits32, result, direct(result))
	case ssa.Floor, ssa.Ceil:
		const down, up = 9, 10 // and without an exception for being inexact
		mode := int32(down)
		if v.Op == ssa.Ceil {
			mode = up
		}
		e.load(result, x, t)
		e.opWith(roundDouble, bits32, result, direct(result), mode, 1)
	case ssa.FusedMultiplyAdd:
		e.load(floatScratch, x, t)
		e.vex(fusedMulAdd, sizeOf(t), floatScratch, in.Args[1].Register, e.arg(in, 2))
		e.load(result, direct(floatScratch), t)
	case ssa.Bitcast:
		e.load(result, e.notImmediate(x, t), t)
	case ssa.Convert:
		e.convert(in)
	case ssa.Compare3: // NaN compares as below
		if v.Aux < 0 {
			e.op(compareUnordered(t), bits32, x.base, e.arg(in, 1))
			e.difference(result, above, below)
		} else {
			e.op(compareUnordered(t), bits32, in.Args[1].Register, x)
			e.difference(result, below, above)
		}
	default:
		panic("there is no code for " + v.Op.String() + " of a float")
	}
	return true
}

func (e *emitter) floatArithmetic(in *instruction) {
	code, x := scalars[in.Value.Op].of(in.Value.Type), e.arg(in, 0)
	if e.AVX2 && x.isXMM() {
		e.vex(code, bits128, in.Result, x.base, e.arg(in, 1))
		return
	}
	e.inPlace(in, floatScratch, func(x register, y operand) { e.op(code, bits32, x, y) })
}

// extremum is Math.min or max. The processor's own give their second operand if there is a NaN, or two zeros.
func (e *emitter) extremum(in *instruction) {
	t, x, y, done := in.Value.Type, e.arg(in, 0), e.arg(in, 1), e.newLabel()
	ofEqual := orVector
	if in.Value.Op == ssa.Max {
		ofEqual = andVector
	}
	e.op(compareUnordered(t), bits32, x.base, y)
	e.seldom(parity, in, func() {
		e.load(floatScratch, y, t)
		e.op(compareUnordered(t), bits32, x.base, x)
		isNumber := e.newLabel()
		e.hop(noParity, isNumber)
		e.load(floatScratch, x, t)
		e.bind(isNumber)
		e.load(in.Result, direct(floatScratch), t)
		e.jump(always, done)
	})
	// In both orders, they agree on all but two zeros.
	code := scalars[in.Value.Op].of(t)
	first, second := x, y
	if y.is(in.Result) {
		first, second = y, x
	}
	e.load(floatScratch, second, t)
	e.op(code, bits32, floatScratch, first)
	e.load(in.Result, first, t)
	e.op(code, bits32, in.Result, second)
	e.op(ofEqual, bits32, in.Result, direct(floatScratch))
	e.bind(done)
}

func (e *emitter) mask(op opcode, in *instruction, bits int64) {
	e.load(in.Result, e.arg(in, 0), in.Value.Type)
	e.load(floatScratch, e.pooled(bits), in.Value.Type)
	e.op(op, bits32, in.Result, direct(floatScratch))
}

func (e *emitter) convert(in *instruction) {
	x, result, from, to := e.arg(in, 0), in.Result, in.Value.Args[0].Type, in.Value.Type
	switch {
	case !from.IsFloat():
		e.op(xorVector, bits32, result, direct(result))
		e.op(fromInteger.of(to), sizeOf(from), result, x)
	case to.IsFloat():
		e.load(result, x, from)
		e.op(otherPrecision.of(from), bits32, result, direct(result))
	default:
		// The processor gives the least integer for whatever does not fit. Only that overflows when 1 is taken from it.
		done := e.newLabel()
		e.op(truncate.of(from), sizeOf(to), result, x)
		e.arithmetic(cmp, sizeOf(to), direct(result), immediate(1))
		e.seldom(overflow, in, func() {
			e.op(compareUnordered(from), bits32, x.base, e.pooled(0))
			e.moveIf(above, sizeOf(to), result, e.pooled(math.MaxInt64>>(64-to.Bits())))
			e.moveIf(parity, sizeOf(to), result, e.pooled(0))
			e.jump(always, done)
		})
		e.bind(done)
	}
}

// remainderOf takes that of floats as one of doubles. It is exact, so nothing is rounded twice.
func (e *emitter) remainderOf(in *instruction) {
	t := in.Value.Type
	for i := range in.Args {
		e.load(floatScratch, e.arg(in, i), t)
		if t == ssa.Float {
			e.op(otherPrecision.of(t), bits32, floatScratch, direct(floatScratch))
		}
		e.move(remainderOperands[i], direct(floatScratch), ssa.Double)
	}
	e.callStub(machine.StubRemainder)
	e.load(in.Result, remainderOperands[0], ssa.Double)
	if t == ssa.Float {
		e.op(otherPrecision.of(ssa.Double), bits32, in.Result, direct(in.Result))
	}
}

// remainderOperands are where StubRemainder finds them. The result replaces the first.
var remainderOperands = [...]operand{at(frameEnd, 0), at(frameEnd, 8)}

// remainder uses the x87 unit, whose partial remainder is Java's. It overwrites RAX.
func (a *assembler) remainder() {
	const fprem, fnstswAX, dropSecond, isIncomplete = "\xD9\xF8", "\xDF\xE0", "\xDD\xD9", 1 << 10
	a.unary(pushX87, bits32, remainderOperands[1])
	a.unary(pushX87, bits32, remainderOperands[0])
	again := a.here()
	a.raw(fprem + fnstswAX)
	a.testBits(bits32, direct(rax), isIncomplete)
	a.hop(notEqual, again)
	a.raw(dropSecond)
	a.unary(popX87, bits32, remainderOperands[0])
	a.raw(ret)
}

// quickRemainder tries x - trunc(x/y) y with one rounding. That is the exact remainder if it has x's sign and is smaller than y.
// Otherwise it goes on with the code that follows. It overwrites RAX.
func (a *assembler) quickRemainder() {
	const towardsZero, result, quotient = 11, xmm0, floatScratch
	x, y, saved := remainderOperands[0], remainderOperands[1], at(frameEnd, 16)
	a.move(saved, direct(result), ssa.Double)
	a.load(result, x, ssa.Double)
	a.vex(divideScalar.of(ssa.Double), bits32, quotient, result, y)
	a.opWith(roundDouble, bits32, quotient, direct(quotient), towardsZero, 1)
	a.vex(fusedOpcodes[formula.SubtractProduct]+intoAddend, bits64, result, quotient, y)
	a.load(quotient, direct(result), ssa.Double)
	a.load(result, saved, ssa.Double)
	isWrong := a.newLabel()
	a.load(rax, direct(quotient), ssa.Long)
	a.load(scratch, x, ssa.Long)
	a.arithmetic(xor, bits64, direct(scratch), direct(rax))
	a.hop(negative, isWrong)
	a.load(scratch, y, ssa.Long)
	a.shiftBy(shl, bits64, rax, 1)
	a.shiftBy(shl, bits64, scratch, 1)
	a.arithmetic(cmp, bits64, direct(rax), direct(scratch))
	a.hop(aboveOrEqual, isWrong)
	a.move(x, direct(quotient), ssa.Double)
	a.raw(ret)
	a.bind(isWrong)
}

package arm64

import (
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

var (
	// Like Java's, fmin and fmax give NaN for NaN, and put -0 below 0.
	binaryFloats = map[ssa.Op]opcode{ssa.Add: fadd, ssa.Sub: fsub, ssa.Mul: fmul, ssa.Div: fdiv, ssa.Min: fmin, ssa.Max: fmax}
	unaryFloats  = map[ssa.Op]opcode{ssa.Neg: fneg, ssa.Abs: fabs, ssa.Sqrt: fsqrt, ssa.Floor: frintm, ssa.Ceil: frintp}

	formulaSteps = [...]opcode{
		formula.Add: fadd, formula.Subtract: fsub, formula.Multiply: fmul, formula.Divide: fdiv,
		formula.MultiplyAdd: fmadd, formula.MultiplySubtract: fnmsub, formula.SubtractProduct: fmsub,
	}

	// floatFlags has what one flag can tell after fcmp, which for NaN sets the carry and the overflow.
	floatFlags = map[ssa.Cond]Flag{
		ssa.Equal:                          Equal,
		ssa.NotEqual | ssa.Unordered:       NotEqual,
		ssa.Less:                           Below,
		ssa.Less | ssa.Unordered:           Less,
		ssa.LessOrEqual:                    BelowOrEqual,
		ssa.LessOrEqual | ssa.Unordered:    LessOrEqual,
		ssa.Greater:                        Greater,
		ssa.Greater | ssa.Unordered:        Above,
		ssa.GreaterOrEqual:                 GreaterOrEqual,
		ssa.GreaterOrEqual | ssa.Unordered: AboveOrEqual,
		ssa.Unordered:                      Overflow,
		ssa.Ordered:                        NoOverflow,
	}
)

// floatOperation writes a value that gives or takes a float or a double.
func (a *assembler) floatOperation(in *emit.Instruction) {
	v, result, x, y := in.Value, in.Result, in.Args[0].Register, in.Args[min(1, len(in.Args)-1)].Register
	t := v.Args[0].Type
	s := SizeOf(t)
	switch v.Op {
	case ssa.Add, ssa.Sub, ssa.Mul, ssa.Div, ssa.Min, ssa.Max:
		a.three(binaryFloats[v.Op].of(s), result, x, y)
	case ssa.Neg, ssa.Abs, ssa.Sqrt, ssa.Floor, ssa.Ceil:
		a.two(unaryFloats[v.Op].of(s), result, x)
	case ssa.FusedMultiplyAdd:
		a.four(fmadd.of(s), result, x, y, in.Args[2].Register)
	case ssa.Bitcast:
		a.LoadValue(result, Direct(x), t)
	case ssa.Convert:
		a.convert(result, x, v.Type, t)
	case ssa.Compare3:
		less := ssa.Less
		if v.Aux < 0 {
			less |= ssa.Unordered
		}
		a.giveOrder(result, a.CompareFloats(less, x, y, t))
	default:
		panic("there is no code for " + v.Op.String() + " of a float")
	}
}

// convert relies on fcvtzs, which saturates and gives 0 for NaN, as Java does.
func (a *assembler) convert(result, x Register, to, from ssa.Type) {
	switch {
	case to == from:
		a.LoadValue(result, Direct(x), to)
	case !from.IsFloat():
		a.two(scvtf.in(SizeOf(from)).of(SizeOf(to)), result, x)
	case !to.IsFloat():
		a.two(fcvtzs.in(SizeOf(to)).of(SizeOf(from)), result, x)
	case to == ssa.Double:
		a.two(toDouble, result, x)
	default:
		a.two(toFloat, result, x)
	}
}

func (a *assembler) CompareFloats(c ssa.Cond, x, y Register, t ssa.Type) Flag {
	operands := numberOf(y)<<16 | numberOf(x)<<5
	a.write(fcmp.of(SizeOf(t)) | operands)
	if f, isKnown := floatFlags[c]; isKnown {
		return f
	}
	// The other two conditions need NaN to count as equal.
	const asEqual = 0b0100
	a.write(fccmp.of(SizeOf(t)).when(NoOverflow) | operands | asEqual)
	if c == ssa.NotEqual {
		return NotEqual
	}
	return Equal
}

func (a *assembler) Formula(op formula.Op, to Register, args [3]Operand) {
	float := func(i int) Register {
		if args[i].IsRegister() {
			return args[i].Base
		}
		temp := [...]Register{floatValue, floatSpare, FloatScratch}[i]
		a.LoadValue(temp, args[i], ssa.Double)
		return temp
	}
	switch {
	case op == formula.SquareRoot:
		a.two(fsqrt.of(Bits64), to, float(0))
	case op == formula.FromSigned:
		a.convert(to, a.firstOperand(Bits64, args[0]), ssa.Double, ssa.Long)
	case op <= formula.Divide:
		a.three(formulaSteps[op].of(Bits64), to, float(0), float(1))
	default:
		a.four(formulaSteps[op].of(Bits64), to, float(0), float(1), float(2))
	}
}

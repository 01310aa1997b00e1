package amd64

import (
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

var (
	formulaScalars = [...]scalar{
		formula.Add: addScalar, formula.Subtract: subtractScalar, formula.Multiply: multiplyScalar, formula.Divide: divideScalar,
	}
	// These forms overwrite a factor. Those that overwrite the addend are intoAddend further on.
	fusedOpcodes = [...]opcode{
		formula.MultiplyAdd: fusedMulAdd, formula.MultiplySubtract: fusedMulAdd + 2, formula.SubtractProduct: fusedMulAdd + 4,
	}
)

const intoAddend = 0x10

func (a *assembler) Formula(op formula.Op, to Register, args [3]Operand) {
	x, y, addend := args[0], args[1], args[2]
	switch {
	case op == formula.SquareRoot:
		a.vex(squareRoot.of(ssa.Double), Bits32, to, x.Base, x)
	case op == formula.FromSigned:
		a.vex(fromInteger.of(ssa.Double), Bits64, to, xmm0, x)
	case op <= formula.Divide:
		a.vex(formulaScalars[op].of(ssa.Double), Bits32, to, a.floatInRegister(x), y)
	case addend.Is(to):
		a.vex(fusedOpcodes[op]+intoAddend, Bits64, to, a.floatInRegister(x), y)
	default:
		a.vex(fusedOpcodes[op], Bits64, to, a.floatInRegister(y), addend)
	}
}

func (a *assembler) floatInRegister(x Operand) Register {
	if x.IsRegister() {
		return x.Base
	}
	a.LoadValue(FloatScratch, x, ssa.Double)
	return FloatScratch
}

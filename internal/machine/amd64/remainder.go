package amd64

import (
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// remainderOf takes that of floats as one of doubles. It is exact, so nothing is rounded twice.
func (e selector) remainderOf(in *instruction) {
	t := in.Value.Type
	for i := range in.Args {
		e.LoadValue(FloatScratch, e.Arg(in, i), t)
		if t == ssa.Float {
			e.op(otherPrecision.of(t), Bits32, FloatScratch, Direct(FloatScratch))
		}
		e.Move(remainderOperands[i], Direct(FloatScratch), ssa.Double)
	}
	e.CallStub(machine.StubRemainder)
	e.LoadValue(in.Result, remainderOperands[0], ssa.Double)
	if t == ssa.Float {
		e.op(otherPrecision.of(ssa.Double), Bits32, in.Result, Direct(in.Result))
	}
}

// remainderOperands are where StubRemainder finds them. The result replaces the first.
var remainderOperands = [...]Operand{At(FrameEnd, 0), At(FrameEnd, 8)}

func (a *assembler) Remainder() {
	if a.has.FMA {
		a.quickRemainder()
	}
	a.exactRemainder()
}

// exactRemainder uses the x87 unit, whose partial remainder is Java's. It overwrites RAX.
func (a *assembler) exactRemainder() {
	const fprem, fnstswAX, dropSecond, isIncomplete = "\xD9\xF8", "\xDF\xE0", "\xDD\xD9", 1 << 10
	a.unary(pushX87, Bits32, remainderOperands[1])
	a.unary(pushX87, Bits32, remainderOperands[0])
	again := a.Here()
	a.raw(fprem + fnstswAX)
	a.testBits(Bits32, Direct(rax), isIncomplete)
	a.Hop(NotEqual, again)
	a.raw(dropSecond)
	a.unary(popX87, Bits32, remainderOperands[0])
	a.raw(ret)
}

// quickRemainder tries x - trunc(x/y) y with one rounding. That is the exact remainder if it has x's sign and is smaller than y.
// Otherwise it goes on with the code that follows. It overwrites RAX.
func (a *assembler) quickRemainder() {
	const towardsZero, result, quotient = 11, xmm0, FloatScratch
	x, y, saved := remainderOperands[0], remainderOperands[1], At(FrameEnd, 16)
	a.Move(saved, Direct(result), ssa.Double)
	a.LoadValue(result, x, ssa.Double)
	a.vex(divideScalar.of(ssa.Double), Bits32, quotient, result, y)
	a.opWith(roundDouble, Bits32, quotient, Direct(quotient), towardsZero, 1)
	a.vex(fusedOpcodes[formula.SubtractProduct]+intoAddend, Bits64, result, quotient, y)
	a.LoadValue(quotient, Direct(result), ssa.Double)
	a.LoadValue(result, saved, ssa.Double)
	isWrong := a.NewLabel()
	a.LoadValue(rax, Direct(quotient), ssa.Long)
	a.LoadValue(Scratch, x, ssa.Long)
	a.Arithmetic(Xor, Bits64, Direct(Scratch), Direct(rax))
	a.Hop(Negative, isWrong)
	a.LoadValue(Scratch, y, ssa.Long)
	a.shiftBy(Shl, Bits64, rax, 1)
	a.shiftBy(Shl, Bits64, Scratch, 1)
	a.Arithmetic(cmp, Bits64, Direct(rax), Direct(Scratch))
	a.Hop(AboveOrEqual, isWrong)
	a.Move(x, Direct(quotient), ssa.Double)
	a.raw(ret)
	a.Bind(isWrong)
}

package emit

import (
	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

var integerFlags = map[ssa.Cond]Flag{
	ssa.Equal:          Equal,
	ssa.NotEqual:       NotEqual,
	ssa.Less:           Less,
	ssa.LessOrEqual:    LessOrEqual,
	ssa.Greater:        Greater,
	ssa.GreaterOrEqual: GreaterOrEqual,
	ssa.Below:          Below,
	ssa.BelowOrEqual:   BelowOrEqual,
	ssa.Above:          Above,
	ssa.AboveOrEqual:   AboveOrEqual,
}

func flagFor(c ssa.Cond) Flag {
	f, isKnown := integerFlags[c]
	if !isKnown {
		panic("no flag stands for this condition")
	}
	return f
}

// condition asks what an If, a Guard, a Compare or a Select does, and returns the flag for yes.
func (e *Emitter) condition(in *Instruction) Flag {
	v := in.Value
	x, y, t := e.Arg(in, 0), e.Arg(in, 1), v.Args[0].Type
	switch {
	case v.Test >= ssa.OfInstance:
		e.testType(in)
		return flagFor(v.Cond).Negated()
	case t.IsFloat():
		return e.CompareFloats(v.Cond, x.Base, y.Base, t)
	case v.Test == ssa.OfLength:
		e.Compare(Bits32, field(y.Base, heap.LengthOffset), x)
		return flagFor(v.Cond.Swapped())
	case v.Test == ssa.OfClass && y.IsImmediate():
		e.Compare(Bits32, field(x.Base, 0), y)
	case v.Test == ssa.OfClass:
		e.Load(Bits32, Scratch, field(x.Base, 0))
		e.Compare(Bits32, Direct(Scratch), y)
	case v.Test == ssa.OfBits:
		e.Test(SizeOf(t), x, y)
	default:
		e.Compare(SizeOf(t), x, y)
	}
	return flagFor(v.Cond)
}

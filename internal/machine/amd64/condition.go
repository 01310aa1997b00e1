package amd64

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

var integerFlags = map[ssa.Cond]flag{
	ssa.Equal:          equal,
	ssa.NotEqual:       notEqual,
	ssa.Less:           less,
	ssa.LessOrEqual:    lessOrEqual,
	ssa.Greater:        greater,
	ssa.GreaterOrEqual: greaterOrEqual,
	ssa.Below:          below,
	ssa.BelowOrEqual:   belowOrEqual,
	ssa.Above:          above,
	ssa.AboveOrEqual:   aboveOrEqual,
}

// floatFlags has what one flag can tell after ucomisd, for which NaN is both below and equal.
var floatFlags = map[ssa.Cond]flag{
	ssa.Greater:                     above,
	ssa.GreaterOrEqual:              aboveOrEqual,
	ssa.Less | ssa.Unordered:        below,
	ssa.LessOrEqual | ssa.Unordered: belowOrEqual,
	ssa.Equal | ssa.Unordered:       equal,
	ssa.NotEqual:                    notEqual,
	ssa.Unordered:                   parity,
	ssa.Ordered:                     noParity,
}

func flagFor(c ssa.Cond) flag {
	f, isKnown := integerFlags[c]
	if !isKnown {
		panic("no flag stands for this condition")
	}
	return f
}

// condition asks what an If, a Guard, a Compare or a Select does, and returns the flag for yes.
func (e *emitter) condition(in *instruction) flag {
	v := in.Value
	x, y, t := e.arg(in, 0), e.arg(in, 1), v.Args[0].Type
	switch {
	case v.Test >= ssa.OfInstance:
		e.testType(in)
		return flagFor(v.Cond).negated()
	case t.IsFloat():
		return e.compareFloats(v.Cond, x.base, y.base, t)
	case v.Test == ssa.OfLength:
		e.arithmetic(cmp, bits32, field(y.base, heap.LengthOffset), x)
		return flagFor(v.Cond.Swapped())
	case v.Test == ssa.OfClass && y.isImmediate():
		e.arithmetic(cmp, bits32, field(x.base, 0), y)
	case v.Test == ssa.OfClass:
		e.op(load, bits32, scratch, field(x.base, 0))
		e.arithmetic(cmp, bits32, direct(scratch), y)
	case v.Test == ssa.OfBits && y.isImmediate():
		e.testBits(sizeOf(t), x, y.value)
	case v.Test == ssa.OfBits:
		e.op(test, sizeOf(t), x.base, y)
	case y == immediate(0):
		e.op(test, sizeOf(t), x.base, x)
	default:
		e.arithmetic(cmp, sizeOf(t), x, y)
	}
	return flagFor(v.Cond)
}

func (e *emitter) compareFloats(c ssa.Cond, x, y register, t ssa.Type) flag {
	if f, isKnown := floatFlags[c]; isKnown {
		e.op(compareUnordered(t), bits32, x, direct(y))
		return f
	}
	if f, isKnown := floatFlags[c.Swapped()]; isKnown {
		e.op(compareUnordered(t), bits32, y, direct(x))
		return f
	}
	const whenEqual = 0
	e.load(floatScratch, direct(x), t)
	e.opWith(maskIf.of(t), bits32, floatScratch, direct(y), whenEqual, 1)
	e.load(scratch, direct(floatScratch), ssa.Int)
	e.op(test, bits32, scratch, direct(scratch))
	return flagFor(c &^ ssa.Unordered).negated()
}

package amd64

import (
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

type instruction = emit.Instruction

// A selector chooses the instructions for arithmetic.
type selector struct {
	*assembler
	*emit.Emitter
}

func (a *assembler) Compute(e *emit.Emitter, in *instruction) {
	if v := in.Value; v.Type.IsFloat() || len(v.Args) > 0 && v.Args[0].Type.IsFloat() {
		selector{a, e}.floatOperation(in)
	} else {
		selector{a, e}.integerOperation(in)
	}
}

var usedToMultiply = regalloc.SetOf(rax, rdx)

func (a *assembler) Needs(v *ssa.Value) regalloc.Needs {
	switch v.Op {
	case ssa.Noise:
		return emit.ResultIn(rax, usedToMultiply, 0)
	case ssa.Div, ssa.Rem, ssa.DivUnsigned, ssa.RemUnsigned:
		return divisionNeeds(v)
	case ssa.MultiplyHigh, ssa.MultiplyHighUnsigned:
		return emit.ResultIn(rdx, usedToMultiply, emit.Second)
	case ssa.Shl, ssa.Shr, ssa.Ushr, ssa.RotateLeft:
		if a.shiftsByCL(v) {
			return regalloc.Needs{Clobbers: regalloc.SetOf(rcx)}
		}
		return regalloc.Needs{InRegisters: emit.UnlessSmall(v, 1)}
	case ssa.Min, ssa.Max, ssa.Compare3, ssa.FusedMultiplyAdd:
		return regalloc.Needs{InRegisters: emit.First | emit.Second}
	case ssa.Abs, ssa.Sqrt, ssa.Floor, ssa.Ceil, ssa.BitCount, ssa.LeadingZeros, ssa.TrailingZeros, ssa.Convert:
		return regalloc.Needs{InRegisters: emit.First}
	}
	return regalloc.Needs{}
}

func divisionNeeds(v *ssa.Value) regalloc.Needs {
	switch {
	case v.Type.IsFloat() && v.Op == ssa.Rem:
		return regalloc.Needs{Clobbers: regalloc.SetOf(rax)}
	case v.Type.IsFloat():
		return regalloc.Needs{}
	case v.Op == ssa.Div || v.Op == ssa.DivUnsigned:
		return emit.ResultIn(rax, usedToMultiply, emit.Second)
	}
	return emit.ResultIn(rdx, usedToMultiply, emit.Second)
}

func (a *assembler) shiftsByCL(v *ssa.Value) bool {
	return v.Args[1].Op != ssa.Const && (!a.has.BMI || v.Op == ssa.RotateLeft)
}

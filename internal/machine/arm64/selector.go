package arm64

import (
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

func (*assembler) Needs(v *ssa.Value) regalloc.Needs {
	needs := regalloc.Needs{InRegisters: emit.First | emit.Third}
	if len(v.Args) > 1 {
		needs.InRegisters |= emit.UnlessSmall(v, 1)
	}
	if v.Op == ssa.Rem && v.Type.IsFloat() {
		needs.Clobbers = usedForRemainder
	}
	return needs
}

func (a *assembler) Compute(e *emit.Emitter, in *emit.Instruction) {
	switch v := in.Value; {
	case v.Op == ssa.Noise:
		a.one(mrsTimer, in.Result)
		a.Load(Bits32, in.Result, Direct(in.Result))
	case v.Op == ssa.Rem && v.Type.IsFloat():
		a.remainderOf(e, in)
	case v.Type.IsFloat() || v.Args[0].Type.IsFloat():
		a.floatOperation(in)
	default:
		a.integerOperation(v.Op, SizeOf(v.Args[0].Type), in.Result, in.Args[0].Register, e.Arg(in, len(in.Args)-1))
	}
}

package emit

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The registers that StubArrayCopy and StubSameBytes use.
var (
	usedToCopy    = regalloc.SetOf(Result, Arg0, Arg1, Arg2, Arg3, Arg4, Arg5, Temp1, FloatScratch-3, FloatScratch-2, FloatScratch-1)
	usedToCompare = regalloc.SetOf(Result, Arg0, Arg1, Arg2)
)

// The bits of Needs.InRegisters.
const (
	First = 1 << iota
	Second
	Third
	Fourth
)

// Registers implements regalloc.Target.
func (e *Emitter) Registers(t ssa.Type) regalloc.Set {
	if t.IsFloat() {
		return e.traits.Floats
	}
	return e.traits.Integers
}

func resultRegister(t ssa.Type) Register {
	if t.IsFloat() {
		return Float0
	}
	return Result
}

// ResultIn returns the needs of code that gives its result in a certain register.
func ResultIn(r Register, clobbers regalloc.Set, inRegisters uint8) regalloc.Needs {
	return regalloc.Needs{Result: r, HasFixedResult: true, Clobbers: clobbers | regalloc.SetOf(r), InRegisters: inRegisters}
}

// UnlessSmall returns the bit for an argument, unless that is a number that an instruction can hold, even as an index.
func UnlessSmall(v *ssa.Value, arg int) uint8 {
	const limit = 1 << 24
	if c := v.Args[arg]; c.Op == ssa.Const && c.Aux > -limit && c.Aux < limit && !c.Type.IsFloat() {
		return 0
	}
	return 1 << arg
}

// Needs implements regalloc.Target.
func (e *Emitter) Needs(v *ssa.Value) regalloc.Needs {
	switch {
	case v.Op.HasCondition():
		return conditionNeeds(v)
	case resizesInteger(v):
		return regalloc.Needs{InRegisters: First}
	case v.Op.IsArithmetic():
		return e.Processor.Needs(v)
	case v.Op.IsCall():
		needs := ResultIn(resultRegister(v.Type), e.traits.Integers|e.traits.Floats, 0)
		needs.HasFixedResult, needs.StateInMemory = v.Type != ssa.Void, true
		return needs
	}
	switch v.Op {
	case ssa.Param:
		if r := e.argumentFor(v).Register; r != None {
			return ResultIn(r, 0, 0)
		}
	case ssa.Caught:
		return ResultIn(Result, 0, 0)
	case ssa.ClassOf, ssa.Length, ssa.MirrorOf, ssa.Decode, ssa.LoadField:
		return regalloc.Needs{InRegisters: First}
	case ssa.Switch:
		return regalloc.Needs{InRegisters: First, Temps: 1}
	case ssa.VectorLoop:
		return vectorNeeds(v)
	case ssa.ArrayCopy:
		return ResultIn(Result, usedToCopy, 0)
	case ssa.SameBytes:
		return ResultIn(Result, usedToCompare, 0)
	}
	return objectNeeds(v)
}

func objectNeeds(v *ssa.Value) regalloc.Needs {
	switch v.Op {
	case ssa.StoreField, ssa.LoadElement, ssa.ElementAddress:
		return regalloc.Needs{InRegisters: First | UnlessSmall(v, 1)}
	case ssa.StoreElement:
		return regalloc.Needs{InRegisters: First | UnlessSmall(v, 1) | UnlessSmall(v, 2)}
	case ssa.LoadRaw, ssa.StoreRaw, ssa.CompareAndSet, ssa.GetAndAdd, ssa.GetAndSet:
		return rawNeeds(v)
	case ssa.CheckStore:
		return regalloc.Needs{InRegisters: First | Second, Temps: 2, HasSlowPath: true}
	case ssa.IsSubclass:
		return regalloc.Needs{InRegisters: First | Second, HasSlowPath: true}
	case ssa.IdentityHash, ssa.Poll, ssa.Box:
		return regalloc.Needs{InRegisters: First, HasSlowPath: true}
	case ssa.NewArray:
		return regalloc.Needs{InRegisters: UnlessSmall(v, 0), HasSlowPath: true}
	case ssa.Lock, ssa.Unlock:
		return regalloc.Needs{InRegisters: First, Clobbers: regalloc.SetOf(Result), HasSlowPath: true}
	}
	return regalloc.Needs{HasSlowPath: v.Op.Collects()}
}

func rawNeeds(v *ssa.Value) (needs regalloc.Needs) {
	switch v.Op {
	case ssa.StoreRaw:
		needs.InRegisters = UnlessSmall(v, 2)
	case ssa.CompareAndSet:
		needs = ResultIn(Result, 0, Fourth)
	case ssa.GetAndAdd, ssa.GetAndSet:
		needs = ResultIn(Result, 0, 0)
	}
	if v.Args[0].IsNull() {
		needs.InRegisters |= Second
	} else {
		needs.InRegisters |= First | UnlessSmall(v, 1)
	}
	needs.StateInMemory = mayFault(v)
	return needs
}

func conditionNeeds(v *ssa.Value) regalloc.Needs {
	needs := regalloc.Needs{InRegisters: First}
	switch {
	case v.Test == ssa.OfLength:
		needs.InRegisters = UnlessSmall(v, 0) | Second
	case v.Test >= ssa.OfInstance && v.Class.Element().IsInterface():
		needs.Temps = 1
	case v.Args[0].Type.IsFloat():
		needs.InRegisters |= Second
	}
	return needs
}

// argumentFor returns where a Param is passed. At the entry of a loop, that is in the frame that closures have had.
func (e *Emitter) argumentFor(param *ssa.Value) machine.Argument {
	for _, a := range e.arguments {
		if int64(a.Local) == param.Aux {
			return a
		}
	}
	return machine.Argument{Type: param.Type, Register: None, Local: uint16(param.Aux)}
}

// Preferences implements regalloc.Target.
func (e *Emitter) Preferences(v *ssa.Value, prefer func(arg *ssa.Value, r regalloc.Register)) {
	switch v.Op {
	case ssa.Call, ssa.CallVirtual, ssa.CallInterface:
		for i, a := range e.runtime.Arguments(v.Method) {
			prefer(v.Args[i], a.Register)
		}
	case ssa.ArrayCopy, ssa.SameBytes:
		for i, arg := range v.Args {
			prefer(arg, IntegerArguments[i])
		}
	case ssa.Return:
		for _, result := range v.Args {
			prefer(result, resultRegister(result.Type))
		}
	}
}

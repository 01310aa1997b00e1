package amd64

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The registers that values may have, and those that StubArrayCopy and StubSameBytes use.
var (
	integers       = regalloc.SetOf(rax, rcx, rdx, rbx, rsi, rdi, r8, r9, r10, r12, r13)
	floats         = regalloc.Set(1<<floatScratch - 1<<xmm0)
	usedToCopy     = regalloc.SetOf(rax, rcx, rdx, rsi, rdi, r8, r9, r10, floatScratch-3, floatScratch-2, floatScratch-1)
	usedToCompare  = regalloc.SetOf(rax, rcx, rdx, rsi)
	usedToMultiply = regalloc.SetOf(rax, rdx)
)

// The bits of Needs.InRegisters.
const (
	first = 1 << iota
	second
	third
	fourth
)

// Registers implements regalloc.Target.
func (*emitter) Registers(t ssa.Type) regalloc.Set {
	if t.IsFloat() {
		return floats
	}
	return integers
}

func resultRegister(t ssa.Type) register {
	if t.IsFloat() {
		return xmm0
	}
	return rax
}

func resultIn(r register, clobbers regalloc.Set, inRegisters uint8) regalloc.Needs {
	return regalloc.Needs{Result: r, HasFixedResult: true, Clobbers: clobbers | regalloc.SetOf(r), InRegisters: inRegisters}
}

// unlessSmall returns the bit for an argument, unless that is a number that an instruction can hold, even as an index.
func unlessSmall(v *ssa.Value, arg int) uint8 {
	const limit = 1 << 24
	if c := v.Args[arg]; c.Op == ssa.Const && c.Aux > -limit && c.Aux < limit && !c.Type.IsFloat() {
		return 0
	}
	return 1 << arg
}

// Needs implements regalloc.Target.
func (e *emitter) Needs(v *ssa.Value) regalloc.Needs {
	switch {
	case v.Op.HasCondition():
		return conditionNeeds(v)
	case v.Op.IsCall():
		needs := resultIn(resultRegister(v.Type), integers|floats, 0)
		needs.HasFixedResult, needs.StateInMemory = v.Type != ssa.Void, true
		return needs
	}
	switch v.Op {
	case ssa.Param:
		if r := e.argumentFor(v).Register; r != none {
			return resultIn(r, 0, 0)
		}
	case ssa.Caught:
		return resultIn(rax, 0, 0)
	case ssa.Noise:
		return resultIn(rax, usedToMultiply, 0)
	case ssa.Div, ssa.Rem, ssa.DivUnsigned, ssa.RemUnsigned:
		return divisionNeeds(v)
	case ssa.MultiplyHigh, ssa.MultiplyHighUnsigned:
		return resultIn(rdx, usedToMultiply, second)
	case ssa.Shl, ssa.Shr, ssa.Ushr, ssa.RotateLeft:
		if e.shiftsByCL(v) {
			return regalloc.Needs{Clobbers: regalloc.SetOf(rcx)}
		}
		return regalloc.Needs{InRegisters: unlessSmall(v, 1)}
	case ssa.Min, ssa.Max, ssa.Compare3, ssa.FusedMultiplyAdd:
		return regalloc.Needs{InRegisters: first | second}
	case ssa.Abs, ssa.Sqrt, ssa.Floor, ssa.Ceil, ssa.BitCount, ssa.LeadingZeros, ssa.TrailingZeros, ssa.Convert, ssa.Narrow,
		ssa.ZeroExtend,
		ssa.ClassOf, ssa.Length, ssa.MirrorOf, ssa.Decode, ssa.LoadField:
		return regalloc.Needs{InRegisters: first}
	case ssa.Switch:
		return regalloc.Needs{InRegisters: first, Temps: 1}
	case ssa.VectorLoop:
		return vectorNeeds(v)
	case ssa.ArrayCopy:
		return resultIn(rax, usedToCopy, 0)
	case ssa.SameBytes:
		return resultIn(rax, usedToCompare, 0)
	}
	return objectNeeds(v)
}

func objectNeeds(v *ssa.Value) regalloc.Needs {
	switch v.Op {
	case ssa.StoreField, ssa.LoadElement, ssa.ElementAddress:
		return regalloc.Needs{InRegisters: first | unlessSmall(v, 1)}
	case ssa.StoreElement:
		return regalloc.Needs{InRegisters: first | unlessSmall(v, 1) | unlessSmall(v, 2)}
	case ssa.LoadRaw, ssa.StoreRaw, ssa.CompareAndSet, ssa.GetAndAdd, ssa.GetAndSet:
		return rawNeeds(v)
	case ssa.CheckStore:
		return regalloc.Needs{InRegisters: first | second, Temps: 2, HasSlowPath: true}
	case ssa.IsSubclass:
		return regalloc.Needs{InRegisters: first | second, HasSlowPath: true}
	case ssa.IdentityHash, ssa.Poll, ssa.Box:
		return regalloc.Needs{InRegisters: first, HasSlowPath: true}
	case ssa.NewArray:
		return regalloc.Needs{InRegisters: unlessSmall(v, 0), HasSlowPath: true}
	case ssa.Lock, ssa.Unlock:
		return regalloc.Needs{InRegisters: first, Clobbers: regalloc.SetOf(rax), HasSlowPath: true}
	}
	return regalloc.Needs{HasSlowPath: v.Op.Collects()}
}

func divisionNeeds(v *ssa.Value) regalloc.Needs {
	switch {
	case v.Type.IsFloat() && v.Op == ssa.Rem:
		return regalloc.Needs{Clobbers: regalloc.SetOf(rax)}
	case v.Type.IsFloat():
		return regalloc.Needs{}
	case v.Op == ssa.Div || v.Op == ssa.DivUnsigned:
		return resultIn(rax, usedToMultiply, second)
	}
	return resultIn(rdx, usedToMultiply, second)
}

func rawNeeds(v *ssa.Value) (needs regalloc.Needs) {
	switch v.Op {
	case ssa.StoreRaw:
		needs.InRegisters = unlessSmall(v, 2)
	case ssa.CompareAndSet:
		needs = resultIn(rax, 0, fourth)
	case ssa.GetAndAdd, ssa.GetAndSet:
		needs = resultIn(rax, 0, 0)
	}
	if v.Args[0].IsNull() {
		needs.InRegisters |= second
	} else {
		needs.InRegisters |= first | unlessSmall(v, 1)
	}
	needs.StateInMemory = mayFault(v)
	return needs
}

func conditionNeeds(v *ssa.Value) regalloc.Needs {
	needs := regalloc.Needs{InRegisters: first}
	switch {
	case v.Test == ssa.OfLength:
		needs.InRegisters = unlessSmall(v, 0) | second
	case v.Test >= ssa.OfInstance && v.Class.Element().IsInterface():
		needs.Temps = 1
	case v.Args[0].Type.IsFloat():
		needs.InRegisters |= second
	}
	return needs
}

func (e *emitter) shiftsByCL(v *ssa.Value) bool {
	return v.Args[1].Op != ssa.Const && (!e.BMI || v.Op == ssa.RotateLeft)
}

// argumentFor returns where a Param is passed. At the entry of a loop, that is in the frame that closures have had.
func (e *emitter) argumentFor(param *ssa.Value) machine.Argument {
	for _, a := range e.arguments {
		if int64(a.Local) == param.Aux {
			return a
		}
	}
	return machine.Argument{Type: param.Type, Register: none, Local: uint16(param.Aux)}
}

// Preferences implements regalloc.Target.
func (e *emitter) Preferences(v *ssa.Value, prefer func(arg *ssa.Value, r regalloc.Register)) {
	switch v.Op {
	case ssa.Call, ssa.CallVirtual, ssa.CallInterface:
		for i, a := range e.runtime.Arguments(v.Method) {
			prefer(v.Args[i], a.Register)
		}
	case ssa.ArrayCopy, ssa.SameBytes:
		for i, arg := range v.Args {
			prefer(arg, integerArguments[i])
		}
	case ssa.Return:
		for _, result := range v.Args {
			prefer(result, resultRegister(result.Type))
		}
	}
}

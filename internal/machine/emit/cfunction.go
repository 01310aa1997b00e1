package emit

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file is ccall.Thread.Call in machine code, for code that runs on C's stack. C keeps the three registers that are pinned.

// kept has the function's address before the call, and its result afterwards.
const kept = Temp0

// callC stands in for StubCallGo, to which it leaves whatever is unusual.
func (e *Emitter) callC(in *Instruction, native *rt.BoundNative) {
	start := e.NewLabel()
	e.Call(start)
	e.outOfLine(start, in, func() {
		inGo := e.NewLabel()
		e.requireReady(native.C, inGo)
		if native.C.IsCritical {
			e.passAndCall(native.C)
			e.returnFromC(native.C.Result)
		} else {
			e.recordNativeFrame(in, native)
			e.callWhileSafe(native.C, inGo)
		}
		e.Bind(inGo)
		e.jumpToStub(machine.StubCallGo)
	})
}

func (e *Emitter) requireReady(function *rt.CFunction, otherwise Label) {
	e.Compare(Bits64, Direct(Stack), At(Thread, rt.CStackOffset))
	e.Jump(NotEqual, otherwise)
	e.Compare(Bits64, Direct(FrameEnd), At(Thread, rt.LimitOffset))
	e.Jump(AboveOrEqual, otherwise)
	for _, a := range function.Arguments {
		switch {
		case a.To.Kind == rt.CTarget:
			e.Load(Bits64, kept, argumentSlot(a.Slot))
		case a.From == rt.CEnv:
			e.Compare(Bits64, At(Thread, rt.CEnvOffset), Immediate(0))
			e.Jump(Equal, otherwise)
			e.LoadNumber(kept, addressOf(&function.Address))
			e.Load(Bits64, kept, At(kept, 0))
			e.Compare(Bits64, Direct(kept), Immediate(0))
			e.Jump(Equal, otherwise)
		}
	}
}

func argumentSlot(slot int32) Operand { return At(FrameEnd, slot*rt.SlotSize) }

// recordNativeFrame writes the header of the native method's frame, and makes that the thread's top.
func (e *Emitter) recordNativeFrame(in *Instruction, native *rt.BoundNative) {
	header := argumentSlot(in.Value.Method.Locals)
	e.loadCallSite(Scratch)
	e.Store(Bits64, header.Plus(rt.HeaderSiteOffset), Direct(Scratch))
	e.LoadAddress(Bits64, Scratch, e.slot(0))
	e.Store(Bits64, header.Plus(rt.HeaderFrameOffset), Direct(Scratch))
	e.LoadNumber(Scratch, addressOf(native.Site()))
	e.Store(Bits64, At(Thread, rt.TopOffset+rt.HeaderSiteOffset), Direct(Scratch))
	e.Store(Bits64, At(Thread, rt.TopOffset+rt.HeaderFrameOffset), Direct(FrameEnd))
}

// callWhileSafe is rt.Thread.EnterC, the call, and LeaveC, as long as nobody else wants the thread's lock.
func (e *Emitter) callWhileSafe(function *rt.CFunction, inGo Label) {
	const free, held = 0, 1
	isSafe, isWanted, isTaken, needsGo := At(Thread, rt.SafeOffset), e.NewLabel(), e.NewLabel(), e.NewLabel()
	changeLock := func(from, to int64, otherwise Label) {
		e.LoadNumber(Result, from)
		e.LoadNumber(Arg2, to)
		e.CompareAndSwap(Bits32, At(Thread, rt.RunningOffset), Arg2)
		e.Jump(NotEqual, otherwise)
	}
	e.Store(Bits32, isSafe, Immediate(1))
	changeLock(held, free, isWanted)
	e.passAndCall(function)
	changeLock(free, held, isTaken)
	e.Store(Bits32, isSafe, Immediate(0))
	e.Compare(Bits8, At(Thread, rt.CHasCalledBackOffset), Immediate(0))
	e.Jump(NotEqual, needsGo)
	e.Compare(Bits64, Direct(FrameEnd), At(Thread, rt.LimitOffset))
	e.Jump(AboveOrEqual, needsGo)
	e.returnFromC(function.Result)

	leaveWithResult := func(start Label, stub machine.Stub) {
		e.Bind(start)
		e.LoadValue(Scratch, Direct(kept), ssa.Long)
		e.jumpToStub(stub)
	}
	leaveWithResult(needsGo, machine.StubLeftC)
	leaveWithResult(isTaken, machine.StubStillInC)
	e.Bind(isWanted)
	e.Store(Bits32, isSafe, Immediate(0))
	e.Jump(Always, inGo)
}

// passAndCall leaves the bits of the result in kept, and a float in Float0 too.
func (e *Emitter) passAndCall(function *rt.CFunction) {
	stackSize := int32((function.StackWords + 1) &^ 1 * 8)
	if function.StackWords > 0 {
		e.LoadAddress(Bits64, Stack, At(Stack, -stackSize))
	}
	for _, a := range function.Arguments {
		switch a.To.Kind {
		case rt.CInteger:
			e.loadForC(e.traits.CArguments[a.To.Index], a)
		case rt.CFloat:
			e.LoadValue(Float0+Register(a.To.Index), argumentSlot(a.Slot), ssa.TypeOf(a.Type))
		case rt.CStack:
			e.loadForC(Scratch, a)
			e.Store(Bits64, At(Stack, int32(8*a.To.Index)), Direct(Scratch))
		}
	}
	e.Nest(func() { e.CallTo(Direct(kept)) })
	if function.StackWords > 0 {
		e.LoadAddress(Bits64, Stack, At(Stack, stackSize))
	}
	if result := ssa.TypeOf(function.Result); result.IsFloat() {
		e.LoadValue(kept, Direct(Float0), ssa.Long)
	} else {
		e.LoadValue(kept, Direct(Result), ssa.Long)
	}
}

func (e *Emitter) loadForC(to Register, a rt.CArgument) {
	const temp = Temp1
	slot := argumentSlot(a.Slot)
	switch {
	case a.From == rt.CEnv:
		e.Load(Bits64, to, At(Thread, rt.CEnvOffset))
	case a.From == rt.CCell:
		e.LoadAddress(Bits64, to, At(HeapBase, heap.MetadataOffset+int32(a.Cell)))
	case a.From == rt.CRoot:
		e.LoadAddress(Bits64, temp, slot)
		e.addressUnlessNull(to, slot, temp)
	case a.From == rt.CInObject:
		e.Load(Bits32, temp, slot)
		e.LoadAddress(Bits64, temp, field(temp, 0))
		e.addressUnlessNull(to, slot, temp)
		e.Arithmetic(Add, Bits64, Direct(to), argumentSlot(a.Slot+1))
	case a.Type.Slots() == 1:
		e.Load(Bits32, to, slot)
	default:
		e.Load(Bits64, to, slot)
	}
}

func (e *Emitter) addressUnlessNull(to Register, reference Operand, address Register) {
	e.Load(Bits32, to, reference)
	e.Compare(Bits32, Direct(to), Immediate(0))
	e.moveIf(NotEqual, Bits64, to, Direct(address))
}

// returnFromC is rt.Thread.ReturnFromC for a function that has not called back.
func (e *Emitter) returnFromC(result classfile.Type) {
	switch result {
	case classfile.Void, classfile.Float, classfile.Double:
	case classfile.Boolean:
		e.Test(Bits32, Direct(kept), Immediate(math.MaxUint8))
		e.Set(NotEqual, Result)
	case classfile.Reference:
		isNull := e.NewLabel()
		e.LoadValue(Result, Direct(kept), ssa.Long)
		e.Compare(Bits64, Direct(Result), Immediate(0))
		e.Hop(Equal, isNull)
		e.Load(Bits32, Result, At(Result, 0))
		e.Bind(isNull)
	default:
		e.LoadAs(result, Result, Direct(kept))
	}
	e.Return()
}

package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file is ccall.Thread.Call in machine code, for code that runs on C's stack. C keeps the three registers that are pinned.

// cArguments are the registers of the System V convention.
var cArguments = [...]register{rdi, rsi, rdx, rcx, r8, r9, rax}

// kept has the function's address before the call, and its result afterwards.
const kept = rbx

// callC stands in for StubCallGo, to which it leaves whatever is unusual.
func (e *emitter) callC(in *instruction, native *rt.BoundNative) {
	start := e.newLabel()
	e.call(start)
	e.outOfLine(start, in, func() {
		inGo := e.newLabel()
		e.requireReady(native.C, inGo)
		if native.C.IsCritical {
			e.passAndCall(native.C)
			e.returnFromC(native.C.Result)
		} else {
			e.recordNativeFrame(in, native)
			e.callWhileSafe(native.C, inGo)
		}
		e.bind(inGo)
		e.jumpToStub(machine.StubCallGo)
	})
}

func (e *emitter) requireReady(function *rt.CFunction, otherwise label) {
	e.arithmetic(cmp, bits64, direct(rsp), at(thread, rt.CStackOffset))
	e.jump(notEqual, otherwise)
	e.arithmetic(cmp, bits64, direct(frameEnd), at(thread, rt.LimitOffset))
	e.jump(aboveOrEqual, otherwise)
	for _, a := range function.Arguments {
		switch {
		case a.To.Kind == rt.CTarget:
			e.op(load, bits64, kept, argumentSlot(a.Slot))
		case a.From == rt.CEnv:
			e.arithmetic(cmp, bits64, at(thread, rt.CEnvOffset), immediate(0))
			e.jump(equal, otherwise)
			e.loadNumber(kept, addressOf(&function.Address))
			e.op(load, bits64, kept, at(kept, 0))
			e.op(test, bits64, kept, direct(kept))
			e.jump(equal, otherwise)
		}
	}
}

func argumentSlot(slot int32) operand { return at(frameEnd, slot*rt.SlotSize) }

// recordNativeFrame writes the header of the native method's frame, and makes that the thread's top.
func (e *emitter) recordNativeFrame(in *instruction, native *rt.BoundNative) {
	header := argumentSlot(in.Value.Method.Locals)
	e.op(load, bits64, scratch, at(rsp, 0))
	e.op(load, bits64, scratch, at(scratch, machine.CallMarkOffset+machine.MarkSize-8))
	e.shiftBy(shr, bits64, scratch, 8*(8-machine.MarkSize))
	e.op(store, bits64, scratch, header.plus(rt.HeaderSiteOffset))
	e.op(lea, bits64, scratch, e.slot(0))
	e.op(store, bits64, scratch, header.plus(rt.HeaderFrameOffset))
	e.loadNumber(scratch, addressOf(native.Site()))
	e.op(store, bits64, scratch, at(thread, rt.TopOffset+rt.HeaderSiteOffset))
	e.op(store, bits64, frameEnd, at(thread, rt.TopOffset+rt.HeaderFrameOffset))
}

// callWhileSafe is rt.Thread.EnterC, the call, and LeaveC, as long as nobody else wants the thread's lock.
func (e *emitter) callWhileSafe(function *rt.CFunction, inGo label) {
	const free, held = 0, 1
	isSafe, isWanted, isTaken, needsGo := at(thread, rt.SafeOffset), e.newLabel(), e.newLabel(), e.newLabel()
	changeLock := func(from, to int64, otherwise label) {
		e.loadNumber(rax, from)
		e.loadNumber(rcx, to)
		e.raw(lockPrefix)
		e.op(compareAndSwap, bits32, rcx, at(thread, rt.RunningOffset))
		e.jump(notEqual, otherwise)
	}
	e.storeNumber(bits32, isSafe, 1)
	changeLock(held, free, isWanted)
	e.passAndCall(function)
	changeLock(free, held, isTaken)
	e.storeNumber(bits32, isSafe, 0)
	e.arithmetic(cmp, bits8, at(thread, rt.CHasCalledBackOffset), immediate(0))
	e.jump(notEqual, needsGo)
	e.arithmetic(cmp, bits64, direct(frameEnd), at(thread, rt.LimitOffset))
	e.jump(aboveOrEqual, needsGo)
	e.returnFromC(function.Result)

	leaveWithResult := func(start label, stub machine.Stub) {
		e.bind(start)
		e.load(scratch, direct(kept), ssa.Long)
		e.jumpToStub(stub)
	}
	leaveWithResult(needsGo, machine.StubLeftC)
	leaveWithResult(isTaken, machine.StubStillInC)
	e.bind(isWanted)
	e.storeNumber(bits32, isSafe, 0)
	e.jump(always, inGo)
}

// passAndCall leaves the bits of the result in kept, and a float in XMM0 too.
func (e *emitter) passAndCall(function *rt.CFunction) {
	stackSize := immediate(int32((function.StackWords + 1) &^ 1 * 8))
	if function.StackWords > 0 {
		e.arithmetic(sub, bits64, direct(rsp), stackSize)
	}
	for _, a := range function.Arguments {
		switch a.To.Kind {
		case rt.CInteger:
			e.loadForC(cArguments[a.To.Index], a)
		case rt.CFloat:
			e.load(xmm0+register(a.To.Index), argumentSlot(a.Slot), ssa.TypeOf(a.Type))
		case rt.CStack:
			e.loadForC(scratch, a)
			e.op(store, bits64, scratch, at(rsp, int32(8*a.To.Index)))
		}
	}
	e.unary(callIndirect, bits32, direct(kept))
	if function.StackWords > 0 {
		e.arithmetic(add, bits64, direct(rsp), stackSize)
	}
	if result := ssa.TypeOf(function.Result); result.IsFloat() {
		e.load(kept, direct(xmm0), ssa.Long)
	} else {
		e.load(kept, direct(rax), ssa.Long)
	}
}

func (e *emitter) loadForC(to register, a rt.CArgument) {
	const temp = r10
	slot := argumentSlot(a.Slot)
	switch {
	case a.From == rt.CEnv:
		e.op(load, bits64, to, at(thread, rt.CEnvOffset))
	case a.From == rt.CCell:
		e.op(lea, bits64, to, at(heapBase, heap.MetadataOffset+int32(a.Cell)))
	case a.From == rt.CRoot:
		e.op(lea, bits64, temp, slot)
		e.addressUnlessNull(to, slot, temp)
	case a.From == rt.CInObject:
		e.op(load, bits32, temp, slot)
		e.op(lea, bits64, temp, field(temp, 0))
		e.addressUnlessNull(to, slot, temp)
		e.arithmetic(add, bits64, direct(to), argumentSlot(a.Slot+1))
	case a.Type.Slots() == 1:
		e.op(load, bits32, to, slot)
	default:
		e.op(load, bits64, to, slot)
	}
}

func (e *emitter) addressUnlessNull(to register, reference operand, address register) {
	e.op(load, bits32, to, reference)
	e.op(test, bits32, to, direct(to))
	e.moveIf(notEqual, bits64, to, direct(address))
}

// returnFromC is rt.Thread.ReturnFromC for a function that has not called back.
func (e *emitter) returnFromC(result classfile.Type) {
	switch result {
	case classfile.Void, classfile.Float, classfile.Double:
	case classfile.Boolean:
		e.testBits(bits32, direct(kept), math.MaxUint8)
		e.set(notEqual, rax)
		e.op(zeroExtend8, bits8, rax, direct(rax))
	case classfile.Reference:
		isNull := e.newLabel()
		e.load(rax, direct(kept), ssa.Long)
		e.op(test, bits64, rax, direct(rax))
		e.hop(equal, isNull)
		e.op(load, bits32, rax, at(rax, 0))
		e.bind(isNull)
	default:
		e.loadAs(result, rax, direct(kept))
	}
	e.raw(ret)
}

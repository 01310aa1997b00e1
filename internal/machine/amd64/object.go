package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// objectOperation writes a value that makes an object or works on a whole one, and reports whether it was one.
func (e *emitter) objectOperation(in *instruction) bool {
	switch in.Value.Op {
	case ssa.New, ssa.NewArray:
		e.allocate(in)
	case ssa.NewMultiArray, ssa.Raise:
		e.callSlowPath(in)
	case ssa.Initialize:
		e.initialize(in)
	case ssa.CheckStore:
		e.checkStore(in)
	case ssa.Lock:
		e.swapMark(in, rax, scratch)
	case ssa.Unlock:
		e.swapMark(in, scratch, rax)
	case ssa.IdentityHash:
		e.identityHash(in)
	case ssa.ArrayCopy:
		e.callRoutine(machine.StubArrayCopy, in)
	case ssa.SameBytes:
		e.callRoutine(machine.StubSameBytes, in)
	default:
		return false
	}
	return true
}

// allocate takes memory from the thread's buffer, which is zero already.
func (e *emitter) allocate(in *instruction) {
	v, object, shape := in.Value, in.Result, in.Value.Class.Shape
	top := at(thread, rt.BufferTopOffset)
	var length operand
	if v.Op == ssa.NewArray {
		length = e.arg(in, 0)
	}
	if length.isImmediate() && length.value < 0 {
		e.callSlowPath(in)
		return
	}
	e.op(load, bits64, object, top)
	switch {
	case v.Op == ssa.New:
		e.op(lea, bits64, scratch, at(object, int32(shape.Size)))
	case length.isImmediate():
		e.op(lea, bits64, scratch, at(object, int32(heap.ArraySize(length.value, shape.ElementShift))))
	default: // a negative length is taken for one that no buffer has room for
		e.op(lea, bits64, scratch, indexed(object, length.base, shape.ElementShift, heap.ArrayBase+heap.Alignment-1))
		e.arithmetic(and, bits64, direct(scratch), immediate(-heap.Alignment))
	}
	e.arithmetic(cmp, bits64, direct(scratch), at(thread, rt.BufferEndOffset))
	_, done := e.slowPath(above, in)
	e.op(store, bits64, scratch, top)
	header := indexed(heapBase, object, 0, 0)
	e.storeNumber(bits32, header, int32(v.Class.ID))
	if v.Op == ssa.NewArray {
		e.storeAs('I', header.plus(heap.LengthOffset), length)
	}
	e.shiftBy(shr, bits64, object, refShift)
	e.bind(done)
}

// swapMark is rt.Thread.TryLock or TryUnlock. The mark that is expected goes in RAX, and the new one in the scratch register.
func (e *emitter) swapMark(in *instruction, unlocked, locked register) {
	mark := field(in.Args[0].Register, heap.MarkOffset)
	e.op(load, bits32, unlocked, mark)
	e.arithmetic(and, bits32, direct(unlocked), immediate(int32(heap.AgeMask)))
	e.op(load, bits32, locked, at(thread, rt.LockMarkOffset))
	e.arithmetic(or, bits32, direct(locked), direct(unlocked))
	e.raw(lockPrefix)
	e.op(compareAndSwap, bits32, scratch, mark)
	_, done := e.slowPath(notEqual, in)
	e.bind(done)
}

// identityHash is monitor.HashIn.
func (e *emitter) identityHash(in *instruction) {
	e.op(load, bits32, scratch, field(in.Args[0].Register, heap.MarkOffset))
	e.testBits(bits32, direct(scratch), int32(heap.StateMask))
	slow, done := e.slowPath(notEqual, in)
	e.shiftBy(shr, bits32, scratch, 32-heap.PayloadBits)
	e.jump(equal, slow)
	e.multiplyBy(bits32, in.Result, direct(scratch), monitor.HashMultiplier)
	e.arithmetic(and, bits32, direct(in.Result), immediate(math.MaxInt32))
	e.bind(done)
}

// callRoutine calls a stub that stays in machine code.
func (e *emitter) callRoutine(stub machine.Stub, in *instruction) {
	for i, arg := range in.Args {
		e.plan(direct(integerArguments[i]), arg)
	}
	e.moveAtOnce()
	e.callStub(stub)
}

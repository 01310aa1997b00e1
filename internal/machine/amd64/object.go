package amd64

import (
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
	case ssa.Box:
		e.box(in)
	case ssa.IsSubclass:
		e.isSubclass(in)
	case ssa.NewMultiArray, ssa.Raise:
		e.callSlowPath(in)
	case ssa.Initialize:
		e.initialize(in)
	case ssa.CheckStore:
		e.checkStore(in)
	case ssa.Lock, ssa.Unlock:
		e.swapMark(in)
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
	case v.Op != ssa.NewArray:
		e.op(lea, bits64, scratch, at(object, int32(shape.Size)))
	case length.isImmediate():
		e.op(lea, bits64, scratch, at(object, int32(heap.ArraySize(length.value, shape.ElementShift))))
	default: // a negative length is taken for one that no buffer has room for
		e.op(lea, bits64, scratch, indexed(object, length.base, shape.ElementShift, heap.ArrayBase+heap.Alignment-1))
		e.arithmetic(and, bits64, direct(scratch), immediate(-heap.Alignment))
	}
	e.arithmetic(cmp, bits64, direct(scratch), at(thread, rt.BufferEndOffset))
	slow := e.newLabel()
	e.jump(above, slow)
	e.op(store, bits64, scratch, top)
	header := indexed(heapBase, object, 0, 0)
	e.op(prefetch, bits32, intoEveryLevel, header.plus(heap.ZeroedAhead))
	e.storeNumber(bits32, header, int32(v.Class.ID))
	if v.Op == ssa.NewArray {
		e.storeAs('I', header.plus(heap.LengthOffset), length)
	}
	e.shiftBy(shr, bits64, object, refShift)
	e.slowPathAt(slow, in)
}

func (e *emitter) box(in *instruction) {
	v, value, uncached, done := in.Value, e.arg(in, 0), e.newLabel(), e.newLabel()
	width := sizeOf(v.Args[0].Type)
	e.op(lea, width, scratch, at(value.base, -ssa.LeastCached(v.Field.Type)))
	e.arithmetic(cmp, width, direct(scratch), immediate(int32(v.Aux)))
	e.hop(aboveOrEqual, uncached)
	e.load(in.Result, e.arg(in, 1), ssa.Ref)
	e.op(lea, bits64, in.Result, field(in.Result, heap.ArrayBase))
	e.op(load, bits32, in.Result, indexed(in.Result, scratch, 2, 0))
	e.jump(always, done)
	e.bind(uncached)
	e.allocate(in)
	e.storeAs(v.Field.Type, field(in.Result, int32(v.Field.Offset)), value)
	e.bind(done)
}

// swapMark takes or releases a thin lock. The mark that is expected goes in RAX, and the new one in the scratch register.
func (e *emitter) swapMark(in *instruction) {
	mark, own := field(in.Args[0].Register, heap.MarkOffset), at(thread, rt.LockMarkOffset)
	e.op(load, bits32, rax, mark)
	e.load(scratch, direct(rax), ssa.Int)
	e.arithmetic(xor, bits32, direct(scratch), own)
	// tested has nothing but the age if the object is unlocked, or is locked once by this thread.
	tested, step := rax, add
	if in.Value.Op == ssa.Unlock {
		tested, step = scratch, sub
	}
	e.testBits(bits32, direct(tested), -1&^int32(heap.AgeMask))
	swap, inflated, done, slow := e.newLabel(), e.newLabel(), e.newLabel(), e.newLabel()
	e.seldom(notEqual, in, func() {
		// Leave to Go the upper half of the count of re-entries, so that it cannot overflow here.
		e.testBits(bits32, direct(scratch), -1&^int32(heap.AgeMask|monitor.ReentryMask>>1&monitor.ReentryMask))
		e.jump(notEqual, inflated)
		e.load(scratch, direct(rax), ssa.Int)
		e.arithmetic(step, bits32, direct(scratch), immediate(int32(monitor.OneReentry)))
		e.jump(always, swap)
		e.bind(inflated)
		e.useMonitor(in, done, slow)
	})
	e.bind(swap)
	e.raw(lockPrefix)
	e.op(compareAndSwap, bits32, scratch, mark)
	e.jump(notEqual, slow)
	e.bind(done)
	e.slowPathAt(slow, in)
}

func (e *emitter) identityHash(in *instruction) {
	slow := e.newLabel()
	e.op(load, bits32, scratch, field(in.Args[0].Register, heap.MarkOffset))
	e.hashIn(in.Result, scratch, slow)
	e.slowPathAt(slow, in)
}

// callRoutine calls a stub that stays in machine code.
func (e *emitter) callRoutine(stub machine.Stub, in *instruction) {
	for i, arg := range in.Args {
		e.plan(direct(integerArguments[i]), arg)
	}
	e.moveAtOnce()
	e.callStub(stub)
}

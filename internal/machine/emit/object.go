package emit

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// objectOperation writes a value that makes an object or works on a whole one, and reports whether it was one.
func (e *Emitter) objectOperation(in *Instruction) bool {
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
func (e *Emitter) allocate(in *Instruction) {
	v, object, shape := in.Value, in.Result, in.Value.Class.Shape
	top := At(Thread, rt.BufferTopOffset)
	var length Operand
	if v.Op == ssa.NewArray {
		length = e.Arg(in, 0)
	}
	if length.IsImmediate() && length.Value < 0 {
		e.callSlowPath(in)
		return
	}
	e.Load(Bits64, object, top)
	switch {
	case v.Op != ssa.NewArray:
		e.LoadAddress(Bits64, Scratch, At(object, int32(shape.Size)))
	case length.IsImmediate():
		e.LoadAddress(Bits64, Scratch, At(object, int32(heap.ArraySize(length.Value, shape.ElementShift))))
	default: // a negative length is taken for one that no buffer has room for
		e.LoadAddress(Bits64, Scratch, Indexed(object, length.Base, shape.ElementShift, heap.ArrayBase+heap.Alignment-1))
		e.Arithmetic(And, Bits64, Direct(Scratch), Immediate(-heap.Alignment))
	}
	e.Compare(Bits64, Direct(Scratch), At(Thread, rt.BufferEndOffset))
	slow := e.NewLabel()
	e.Jump(Above, slow)
	e.Store(Bits64, top, Direct(Scratch))
	header := Indexed(HeapBase, object, 0, 0)
	e.Prefetch(header.Plus(heap.ZeroedAhead))
	e.Store(Bits32, header, Immediate(int32(v.Class.ID)))
	if v.Op == ssa.NewArray {
		e.StoreAs('I', header.Plus(heap.LengthOffset), length)
	}
	e.shiftBy(Shr, Bits64, object, refShift)
	e.slowPathAt(slow, in)
}

func (e *Emitter) box(in *Instruction) {
	v, value, uncached, done := in.Value, e.Arg(in, 0), e.NewLabel(), e.NewLabel()
	width := SizeOf(v.Args[0].Type)
	e.LoadAddress(width, Scratch, At(value.Base, -ssa.LeastCached(v.Field.Type)))
	e.Compare(width, Direct(Scratch), Immediate(int32(v.Aux)))
	e.Hop(AboveOrEqual, uncached)
	e.LoadValue(in.Result, e.Arg(in, 1), ssa.Ref)
	e.LoadAddress(Bits64, in.Result, field(in.Result, heap.ArrayBase))
	e.Load(Bits32, in.Result, Indexed(in.Result, Scratch, 2, 0))
	e.Jump(Always, done)
	e.Bind(uncached)
	e.allocate(in)
	e.StoreAs(v.Field.Type, field(in.Result, int32(v.Field.Offset)), value)
	e.Bind(done)
}

// swapMark takes or releases a thin lock. The mark that is expected goes in Result, and the new one in the scratch register.
func (e *Emitter) swapMark(in *Instruction) {
	mark, own := field(in.Args[0].Register, heap.MarkOffset), At(Thread, rt.LockMarkOffset)
	e.Load(Bits32, Result, mark)
	e.LoadValue(Scratch, Direct(Result), ssa.Int)
	e.Arithmetic(Xor, Bits32, Direct(Scratch), own)
	// tested has nothing but the age if the object is unlocked, or is locked once by this thread.
	tested, step := Result, Add
	if in.Value.Op == ssa.Unlock {
		tested, step = Scratch, Sub
	}
	e.Test(Bits32, Direct(tested), Immediate(-1&^int32(heap.AgeMask)))
	swap, inflated, done, slow := e.NewLabel(), e.NewLabel(), e.NewLabel(), e.NewLabel()
	e.Seldom(NotEqual, in, func() {
		// Leave to Go the upper half of the count of re-entries, so that it cannot overflow here.
		e.Test(Bits32, Direct(Scratch), Immediate(-1&^int32(heap.AgeMask|monitor.ReentryMask>>1&monitor.ReentryMask)))
		e.Jump(NotEqual, inflated)
		e.LoadValue(Scratch, Direct(Result), ssa.Int)
		e.Arithmetic(step, Bits32, Direct(Scratch), Immediate(int32(monitor.OneReentry)))
		e.Jump(Always, swap)
		e.Bind(inflated)
		e.useMonitor(in, done, slow)
	})
	e.Bind(swap)
	e.CompareAndSwap(Bits32, mark, Scratch)
	e.Jump(NotEqual, slow)
	e.Bind(done)
	e.slowPathAt(slow, in)
}

func (e *Emitter) identityHash(in *Instruction) {
	slow := e.NewLabel()
	e.Load(Bits32, Scratch, field(in.Args[0].Register, heap.MarkOffset))
	e.hashIn(in.Result, Scratch, slow)
	e.slowPathAt(slow, in)
}

// callRoutine calls a stub that stays in machine code.
func (e *Emitter) callRoutine(stub machine.Stub, in *Instruction) {
	for i, arg := range in.Args {
		e.plan(Direct(IntegerArguments[i]), arg)
	}
	e.moveAtOnce()
	e.CallStub(stub)
}

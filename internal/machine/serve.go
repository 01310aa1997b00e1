package machine

import (
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// goroutineStart is the start of Go's own record of a goroutine. Go makes stackGuard negative to ask the goroutine to yield.
type goroutineStart struct{ stackLow, stackHigh, stackGuard uintptr }

// StackGuardOffset is where a poll finds Go's request.
const StackGuardOffset = int32(unsafe.Offsetof(goroutineStart{}.stackGuard))

// What the assembly routines keep above the stack pointer. The first two are only on amd64.
const (
	GoroutineOffset   = 16
	InvalidatedOffset = 24
	// WayBackOffset is that of the address that machine code comes back to. On amd64 that holds in a stub.
	WayBackOffset = 8
)

// A context carries registers between Go and machine code. It is on Go's stack.
type context struct {
	thread      *rt.Thread
	heap        unsafe.Pointer
	invalidated uintptr
	runtime     *Runtime

	// frame is the end of the frame of machine code, where its callee's starts.
	frame rt.Frame
	// reason is why machine code has left, and pc the address after the call with which it did.
	// On the way in, stub goes on at pc. If pc is zero, closures go on with next instead.
	reason   Stub
	stub, pc uintptr
	// value is a result, an exception or the address of a callee.
	value rt.Value
	next  threaded.Next
	// cStack and registers are where the thread has room for what onCStack writes. hasBeenOnCStack says that the reason comes from there.
	cStack          *uintptr
	registers       *[4]rt.Value
	hasBeenOnCStack bool
}

// enter runs machine code from pc until closures are to go on.
func (r *Runtime) enter(t *rt.Thread, frame rt.Frame, pc uintptr, value rt.Value) threaded.Next {
	var c context // a literal would be copied, with loads that must wait for narrower stores
	c.thread, c.heap, c.runtime = t, t.Pointer(0), r
	c.invalidated, c.stub = r.stubs[StubInvalidated], r.stubs[StubEnter]
	c.frame, c.pc, c.value = frame, pc, value
	run(&c)
	if c.reason != StubReturned {
		return c.next
	}
	if t.Samples.IsDue() {
		c.sample()
	}
	// An adapter has stored the result, and passes the header of its frame.
	return threaded.Return(rt.FrameAt(pointerTo(uintptr(c.value))), (*rt.Site)(pointerTo(c.pc)))
}

// Pass implements threaded.Passer: closures call the code, or change over to it in a loop.
func (c *Code) Pass(t *rt.Thread, f rt.Frame) threaded.Next {
	return c.runtime.enter(t, f, c.adapter, 0)
}

// Pass implements threaded.Passer: closures return to a call or, if an exception is pending, throw to its landing.
func (s *Site) Pass(t *rt.Thread, f rt.Frame) threaded.Next {
	if t.Samples.IsDue() {
		s.sampleCallee(t, f)
	}
	code := s.code
	callee := f.Callee(s.frameSlots)
	if exception := t.TakeException(); exception != heap.Null {
		return code.runtime.enter(t, callee, code.Address(s.Landing), rt.Value(exception))
	}
	return code.runtime.enter(t, callee, code.Address(s.Return), s.extended(*callee.Slot(0)))
}

// extended returns a result as machine code keeps it: with zeros above 32 bits, unless it has 64.
func (s *Site) extended(result rt.Value) rt.Value {
	if s.resultType.IsWide() {
		return result
	}
	return rt.Value(uint32(result))
}

// serve does what machine code has left for.
func serve(c *context) {
	if c.thread.Samples.IsDue() {
		c.sample()
	}
	if c.reason != StubCallGo {
		c.serveOther()
		return
	}
	// This is by far the commonest reason, so it is served without a further call.
	t, f, s := c.thread, c.frame, siteMarkedAt(c.pc+CallMarkOffset)
	if s.callsC && t.C.CallsDirectly && !c.hasBeenOnCStack {
		c.callOnCStack()
		return
	}
	f.Header(s.callee.Locals).Set(s.frameBelow(f), &s.Site)
	if s.native == nil || t.Attention(f) {
		c.call(s.callee, s)
	} else if result, err := s.native.Attempt(t, f); err == nil {
		c.resume(StubResume, c.pc, s.extended(result))
	} else {
		c.leave(threaded.AfterNative(t, s.callee, f, err))
	}
}

func (c *context) serveOther() {
	switch c.reason {
	case StubCall:
		c.callWithRegisters()
	case StubSlowPath, StubSlowPathWithFloats:
		c.slowPath()
	case StubThrow:
		t := c.thread
		// The frame has ended, and its return address is where it was.
		*t.Top() = callerOf(c.frame)
		c.throw(t.Throw(c.value.Ref()))
	case StubExit:
		c.leave((*Exit)(pointerTo(markAt(c.pc))).take(c.thread, c.frame))
	case StubInvalidated:
		s := siteMarkedAt(c.pc)
		c.leave(s.deoptimizeAfterCall(c.thread, s.frameBelow(c.frame), c.frame))
	}
}

// resume has machine code go on at pc.
func (c *context) resume(stub Stub, pc uintptr, value rt.Value) {
	c.stub, c.pc, c.value = c.runtime.stubs[stub], pc, value
}

// leave has closures go on.
func (c *context) leave(next threaded.Next) { c.pc, c.next = 0, next }

// throw raises an exception in the thread's top frame.
func (c *context) throw(err error) { c.leave(threaded.Throw(c.thread, err)) }

// callWithRegisters calls a method that has no machine code, whose arguments StubCall has saved.
func (c *context) callWithRegisters() {
	t, f, s := c.thread, c.frame, siteMarkedAt(c.pc+CallMarkOffset)
	saved := f.Callee(SavedArguments)
	// An argument moves up from the slot that it came in, so the last goes first.
	for i := len(s.arguments) - 1; i >= 0; i-- {
		if a := &s.arguments[i]; a.FrameSlot != 0 {
			*f.Slot(int32(a.Local)) = *f.Slot(int32(a.FrameSlot))
		}
	}
	for i := range s.arguments {
		if a := &s.arguments[i]; a.FrameSlot == 0 {
			*f.Slot(int32(a.Local)) = *saved.Slot(int32(a.Register))
		}
	}
	callee := (*loader.Method)(pointerTo(uintptr(c.value)))
	if callee == &c.runtime.Unselected {
		var err error
		if callee, err = t.ClassOfObject(*f.RefSlot(0)).SelectAt(s.Scope.Method, s.BCI, s.callee); err != nil {
			t.SetTop(s.frameBelow(f), &s.Site)
			c.throw(err)
			return
		}
	}
	f.Header(callee.Locals).Set(s.frameBelow(f), &s.Site)
	c.call(callee, s)
}

// call calls a method whose arguments and header are as closures have them. One that runs in Go returns at once.
func (c *context) call(callee *loader.Method, s *Site) {
	t, f, native := c.thread, c.frame, threaded.NativeOf(callee)
	if native == nil || t.Attention(f) {
		c.leave(threaded.Call(callee, f))
	} else if s.op != ssa.CallGo && callee.Has(loader.CompilesWellIfShort) { // the caller has found the input short
		c.leave(threaded.AfterNative(t, callee, f, rt.ErrDeclined))
	} else if result, err := native.Attempt(t, f); err == nil {
		c.resume(StubResume, c.pc, s.extended(result))
	} else {
		c.leave(threaded.AfterNative(t, callee, f, err))
	}
}

// Unwind implements threaded.Unwinder.
func (c *Code) Unwind(t *rt.Thread) (next threaded.Next, isCaught bool) {
	f, s := t.Top().Frame(), siteOf(t.Top().Site())
	switch {
	case !s.catches:
		*t.Top() = callerOf(f)
	// A call that is being forced out may have to skip handlers, which only closures can do.
	case s.Landing != 0 && !c.isInvalid.Load() && !t.Canceller.IsCancelled():
		return threaded.Return(f, &s.Site), true
	default:
		s.deoptimizeToThrow(t, f)
	}
	return threaded.Next{}, false
}

// MayFault implements threaded.Unwinder.
func (c *Code) MayFault(at *rt.Site) bool {
	s := siteOf(at)
	if s.op == ssa.Call {
		return slices.Contains([]loader.Intrinsic{loader.UnsafeCopyMemory, loader.UnsafeSetMemory, loader.Mismatch}, s.callee.Intrinsic)
	}
	return s.op.IsRawAccess()
}

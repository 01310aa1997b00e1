package machine

import (
	"errors"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// Telling Go's scheduler of a call of C takes five times as long as all the rest. So the first time that machine code wants
// to call C, it is entered again as if it were C itself: on the system thread's stack, with the goroutine in a system call.
// It stays there, and calls C directly, until it next leaves for Go.

// DirectC returns a method's native if machine code can call its C function, and else nil.
func DirectC(m *loader.Method) *rt.BoundNative {
	native := threaded.NativeOf(m)
	isBuffer := func(a rt.CArgument) bool { return a.To.Kind == rt.CResultBuffer || a.To.Kind == rt.CErrnoBuffer }
	if native == nil || native.C == nil || slices.ContainsFunc(native.C.Arguments, isBuffer) {
		return nil
	}
	return native
}

// errFaultOnCStack stands for the panic that the same fault would have been on Go's stack.
var errFaultOnCStack = errors.New("a bad memory access in machine code")

// callOnCStack does a call of C again, and then serves whatever machine code leaves for.
func (c *context) callOnCStack() {
	t, held := c.thread, c.thread.Held()
	c.pc -= uintptr(c.runtime.Encoding.CallSize)
	c.cStack, c.registers = &t.C.Stack, &t.Scratch
	runOnCStack(c)
	c.reason, c.frame = Stub(t.Scratch[0]), rt.FrameAt(pointerTo(uintptr(t.Scratch[1])))
	c.pc, c.value = uintptr(t.Scratch[2]), t.Scratch[3]
	t.Scratch = [4]rt.Value{}
	switch c.reason {
	case StubReturned:
	case StubFault:
		panic(errFaultOnCStack)
	case StubStillInC:
		t.LeaveC()
		c.finishC(held)
	case StubLeftC:
		t.HasLeftC()
		c.finishC(held)
	default:
		c.hasBeenOnCStack = true
		serve(c)
		c.hasBeenOnCStack = false
	}
}

func (c *context) finishC(held int) {
	t, s := c.thread, siteMarkedAt(c.pc+CallMarkOffset)
	if t.Samples.IsDue() {
		c.sample()
	}
	if result, err := s.native.FinishC(t, uint64(c.value), held); err == nil {
		c.resume(StubResume, c.pc, s.extended(result))
	} else {
		c.leave(threaded.AfterNative(t, s.callee, c.frame, err))
	}
}

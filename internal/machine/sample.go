package machine

import (
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/prof"
)

// A sample interrupts machine code at any instruction, and keeps a copy of the top of the stack. The thread works out
// the frames as soon as it leaves machine code. It has passed no safepoint by then, so the code that the copy names is
// still there, and so are the frames below those of machine code.

// Frameless says that the instructions between two offsets run with the frame's register at the frame's start, not its end.
func (r *Recorder) Frameless(from, to int) {
	r.code.frameless = append(r.code.frameless, offsets{uint32(from), uint32(to)})
}

type offsets struct{ from, to uint32 }

func (c *Code) isFramelessAt(pc uintptr) bool {
	return slices.ContainsFunc(c.frameless, func(o offsets) bool { return c.Address(o.from) <= pc && pc < c.Address(o.to) })
}

// sample deals with the samples that are due as machine code leaves.
func (c *context) sample() {
	t := c.thread
	capture := t.Samples.Capture()
	if capture == nil {
		return
	}
	if stack := c.runtime.stackOf(capture); stack != nil {
		t.Samples.Take().Record(t, stack)
	} else {
		t.Samples.DiscardCapture()
	}
}

// sampleCallee charges the samples that are due, as closures return to a call, to that call.
func (s *Site) sampleCallee(t *rt.Thread, f rt.Frame) {
	var stack rt.Stack
	if s.op == ssa.Call { // otherwise it is not known which method ran
		stack = s.calleeFrame()
	}
	var call rt.Header
	call.Set(f, &s.Site)
	t.Samples.Take().Record(t, stack.AppendFrom(call))
}

func (s *Site) calleeFrame() rt.Stack {
	if s.callee.IsAbstract() {
		return nil
	}
	return rt.Stack{prof.Frame{Method: s.callee}}
}

// calleeReturningTo returns the frame of the method that a stub stands for, or nil if the stub is only part of an instruction.
func (c *Code) calleeReturningTo(address uintptr) rt.Stack {
	for i := range c.sites {
		if s := &c.sites[i]; s.op.IsCall() && c.Address(s.Return) == address {
			return s.calleeFrame()
		}
	}
	return nil
}

// stackOf returns the frames at an interruption, or nil if that came on the way between Go and a method's body.
func (r *Runtime) stackOf(capture *interrupt.Capture) rt.Stack {
	pc, frame := capture.PC, capture.Frame
	code := r.Cache.CodeAt(pc)
	isInStub := code == nil && pc >= r.stubs[StubArrayCopy] // this and later stubs return to their caller, and have no frame
	if isInStub {
		pc = capture.Return - 1
		if r.Cache.CodeAt(pc) == nil { // one stub has called another
			pc = capture.OuterReturn - 1
		}
		code = r.Cache.CodeAt(pc)
	}
	if code == nil || pc < code.body || pc >= code.data {
		return nil
	}
	var stack rt.Stack
	if isInStub {
		stack = code.calleeReturningTo(pc + 1)
	}
	if !code.isFramelessAt(pc) {
		frame -= uintptr(code.FrameSlots) * rt.SlotSize
	}
	at := code.PositionAt(pc)
	stack = stack.Append(at.Scope, max(at.BCI, 0))
	returnAddress := (*uintptr)(capture.Copy(frame))
	if pc == code.body {
		returnAddress = &capture.Return
	}
	for returnAddress != nil && len(stack) < rt.MaxTraceDepth {
		mark := *returnAddress + CallMarkOffset
		if markAt(mark) == 0 { // an adapter's
			if header := (*rt.Header)(capture.Copy(frame - unsafe.Sizeof(rt.Header{}))); header != nil {
				return stack.AppendFrom(*header)
			}
			break
		}
		site := siteMarkedAt(mark)
		stack = stack.Append(site.Scope, site.BCI)
		frame -= uintptr(site.frameSlots) * rt.SlotSize
		returnAddress = (*uintptr)(capture.Copy(frame))
	}
	return stack
}

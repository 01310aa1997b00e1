package amd64

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

const machineOffset = int32(unsafe.Offsetof(loader.Method{}.Machine))

// localOffset returns how far a local of the frame that closures have made is from the start of that of machine code.
func (e *emitter) localOffset(local uint16) int32 {
	return (int32(local) - e.graph.Root.Method.Locals - rt.HeaderSlots) * rt.SlotSize
}

// adapter writes the way in for closures. It returns to Go with their header in R10 and R11.
func (e *emitter) adapter(body label) {
	e.arithmetic(sub, bits64, direct(frameEnd), immediate(e.localOffset(0)))
	for _, a := range e.arguments {
		e.move(passedIn(a), at(frameEnd, e.localOffset(a.Local)), a.Type)
	}
	e.call(body)
	e.markCall(0)
	const header = -rt.HeaderSlots * rt.SlotSize
	e.op(load, bits64, r10, at(frameEnd, header+rt.HeaderSiteOffset))
	e.op(load, bits64, r11, at(frameEnd, header+rt.HeaderFrameOffset))
	if t := ssa.TypeOf(e.graph.Root.Method.Result); t != ssa.Void {
		e.move(at(frameEnd, e.localOffset(0)), direct(resultRegister(t)), t)
	}
	e.loadNumber(rax, int64(machine.StubReturned))
	e.raw(ret)
}

// passedIn returns the place of an argument, as the caller sees it.
func passedIn(a machine.Argument) operand {
	if a.Register != none {
		return direct(a.Register)
	}
	return at(frameEnd, int32(a.FrameSlot)*rt.SlotSize)
}

func (e *emitter) param(in *instruction) {
	switch a := e.argumentFor(in.Value); {
	case a.FrameSlot != 0:
		e.load(in.Result, e.slot(int32(a.FrameSlot)), a.Type)
	case a.Register == none:
		e.load(in.Result, e.slot(0).plus(e.localOffset(a.Local)), a.Type)
	}
}

// leave ends the frame with a Return or a Throw.
func (e *emitter) leave(in *instruction) {
	switch {
	case in.Value.Op == ssa.Throw:
		e.move(direct(scratch), e.arg(in, 0), ssa.Ref)
	case len(in.Args) > 0:
		t := in.Args[0].Value.Type
		e.move(direct(resultRegister(t)), e.arg(in, 0), t)
	}
	e.arithmetic(sub, bits64, direct(frameEnd), immediate(e.frameSize))
	ended := len(e.code)
	if in.Value.Op == ssa.Throw {
		e.callStub(machine.StubThrow)
	} else {
		e.unary(push, bits32, at(frameEnd, 0))
		e.raw(ret)
	}
	e.recorder.Frameless(ended, len(e.code))
}

func (e *emitter) callMethod(in *instruction) {
	v := in.Value
	for i, a := range e.runtime.Arguments(v.Method) {
		if v.Op == ssa.CallGo {
			e.plan(at(frameEnd, int32(a.Local)*rt.SlotSize), in.Args[i])
		} else {
			e.plan(passedIn(a), in.Args[i])
		}
	}
	e.moveAtOnce()
	receiver := integerArguments[0]
	switch v.Op {
	case ssa.CallVirtual:
		e.op(load, bits32, scratch, field(receiver, 0))
		e.op(load, bits64, scratch, metadata(scratch, heap.VirtualMethodsOffset+8*v.Method.TableIndex))
	case ssa.CallInterface:
		e.selectByInterface(in, receiver)
	default:
		e.loadNumber(scratch, addressOf(v.Method))
	}
	if v.Op == ssa.Call && v.Method.IsInvokeBasic() {
		natives{assembler: &e.assembler}.selectByHandle()
	}
	e.latestCall = e.recorder.Site(in)
	switch native := machine.DirectC(v.Method); {
	case v.Op != ssa.CallGo:
		e.unary(callIndirect, bits32, at(scratch, machineOffset))
	case native != nil:
		e.callC(in, native)
		e.latestCall.CallsC(native)
	default:
		e.callGo(v.Method)
	}
	e.latestCall.Return = uint32(e.offset())
	e.markCall(addressOf(e.latestCall))
}

func (e *emitter) callGo(m *loader.Method) {
	if m.Class.Recipe == nil {
		e.callStub(machine.StubCallGo)
		return
	}
	e.loadNumber(recipe, addressOf(m.Class.Recipe))
	e.callStub(machine.StubConcatenate)
}

// selectByInterface finds the callee, or else has machine.Runtime.Unselected stand in for it.
func (e *emitter) selectByInterface(in *instruction, receiver register) {
	const class, entry = rax, rbx
	m, inTable, unselected, done := in.Value.Method, e.newLabel(), e.newLabel(), e.newLabel()
	shortcut := metadata(class, m.Class.ID.ShortcutOffset())
	e.op(load, bits32, class, field(receiver, 0))
	e.arithmetic(cmp, bits32, shortcut, classID(m.Class))
	e.seldom(notEqual, in, func() {
		found := e.newLabel()
		e.loadNumber(entry, int64(m.Class.ID.Hash()*heap.InterfaceEntrySize))
		e.findInterface(classID(m.Class), class, entry, found)
		e.bind(unselected)
		e.loadNumber(scratch, addressOf(&e.runtime.Unselected))
		e.jump(always, done)
		e.bind(found)
		e.arithmetic(add, bits32, direct(class), metadata(entry, heap.InterfaceMethodsOffset))
		e.jump(always, inTable)
	})
	e.arithmetic(add, bits32, direct(class), shortcut.plus(heap.InterfaceMethodsOffset))
	e.bind(inTable)
	e.op(load, bits64, scratch, metadata(class, 8*m.TableIndex))
	e.op(test, bits64, scratch, direct(scratch))
	e.jump(equal, unselected)
	e.bind(done)
}

// markCall follows a call. The mark is the upper part of a number that is loaded into the scratch register.
func (a *assembler) markCall(site int64) {
	a.inOpcode(0xB8, bits64, scratch)
	a.number(0, 8-machine.MarkSize)
	a.number(site, machine.MarkSize)
}

func (e *emitter) callStub(stub machine.Stub) { e.goToStub(callOpcode, stub) }

func (e *emitter) jumpToStub(stub machine.Stub) {
	const jumpOpcode = 0xE9
	e.goToStub(jumpOpcode, stub)
}

func (e *emitter) goToStub(opcode byte, stub machine.Stub) {
	e.bytes(opcode, 0, 0, 0, 0)
	e.stubCalls = append(e.stubCalls, stubCall{e.offset(), stub})
}

func (e *emitter) exit(in *instruction) {
	e.callStub(machine.StubExit)
	e.number(addressOf(e.recorder.Exit(in)), machine.MarkSize)
}

// callSlowPath has Go do the whole of a value.
func (e *emitter) callSlowPath(in *instruction) {
	if in.Occupied&floats != 0 {
		e.callStub(machine.StubSlowPathWithFloats)
	} else {
		e.callStub(machine.StubSlowPath)
	}
	e.number(addressOf(e.recorder.Site(in)), machine.MarkSize)
}

// slowPathAt ends the code for a value, which may have jumped to a label. There it puts a callSlowPath that comes back here.
func (e *emitter) slowPathAt(start label, in *instruction) {
	done := e.here()
	e.outOfLine(start, in, func() {
		e.callSlowPath(in)
		e.recordTopFor(in.Value.Block.Loop)
		e.jump(always, done)
	})
}

func (e *emitter) poll(in *instruction) {
	switch v := in.Value; {
	case e.isLeaf && v.State.BCI == ssa.MethodEntry: // it cannot recurse, and a loop polls for itself
	case len(in.Args) > 0:
		done := e.newLabel()
		e.testBits(bits32, e.arg(in, 0), int32(v.Aux))
		e.seldom(equal, in, func() {
			e.lookForRequests(in)
			e.jump(always, done)
		})
		e.bind(done)
	default:
		e.lookForRequests(in)
	}
}

// lookForRequests is rt.Thread.Attention and, if need be, the test with which every Go function starts.
func (e *emitter) lookForRequests(in *instruction) {
	slow := e.newLabel()
	e.arithmetic(cmp, bits64, direct(frameEnd), at(thread, rt.LimitOffset))
	e.jump(aboveOrEqual, slow)
	if e.runtime.PollsForGo() {
		e.op(load, bits64, scratch, at(rsp, machine.GoroutineOffset))
		e.arithmetic(cmp, bits64, direct(rsp), at(scratch, machine.StackGuardOffset))
		e.jump(belowOrEqual, slow)
	}
	e.slowPathAt(slow, in)
}

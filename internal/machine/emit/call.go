package emit

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

const machineOffset = int32(unsafe.Offsetof(loader.Method{}.Machine))

// localOffset returns how far a local of the frame that closures have made is from the start of that of machine code.
func (e *Emitter) localOffset(local uint16) int32 {
	return (int32(local) - e.graph.Root.Method.Locals - rt.HeaderSlots) * rt.SlotSize
}

// adapter writes the way in for closures. It returns to Go with their header in Temp1 and Scratch.
func (e *Emitter) adapter(body Label) {
	e.Arithmetic(Sub, Bits64, Direct(FrameEnd), Immediate(e.localOffset(0)))
	for _, a := range e.arguments {
		e.Move(passedIn(a), At(FrameEnd, e.localOffset(a.Local)), a.Type)
	}
	e.Call(body)
	e.MarkCall(0)
	const header = -rt.HeaderSlots * rt.SlotSize
	e.Load(Bits64, Temp1, At(FrameEnd, header+rt.HeaderSiteOffset))
	e.Load(Bits64, Scratch, At(FrameEnd, header+rt.HeaderFrameOffset))
	if t := ssa.TypeOf(e.graph.Root.Method.Result); t != ssa.Void {
		e.Move(At(FrameEnd, e.localOffset(0)), Direct(resultRegister(t)), t)
	}
	e.LoadNumber(Result, int64(machine.StubReturned))
	e.ReturnToGo()
}

// passedIn returns the place of an argument, as the caller sees it.
func passedIn(a machine.Argument) Operand {
	if a.Register != None {
		return Direct(a.Register)
	}
	return At(FrameEnd, int32(a.FrameSlot)*rt.SlotSize)
}

func (e *Emitter) param(in *Instruction) {
	switch a := e.argumentFor(in.Value); {
	case a.FrameSlot != 0:
		e.LoadValue(in.Result, e.slot(int32(a.FrameSlot)), a.Type)
	case a.Register == None:
		e.LoadValue(in.Result, e.slot(0).Plus(e.localOffset(a.Local)), a.Type)
	}
}

// leave ends the frame with a Return or a Throw.
func (e *Emitter) leave(in *Instruction) {
	switch {
	case in.Value.Op == ssa.Throw:
		e.Move(Direct(Scratch), e.Arg(in, 0), ssa.Ref)
	case len(in.Args) > 0:
		t := in.Args[0].Value.Type
		e.Move(Direct(resultRegister(t)), e.Arg(in, 0), t)
	}
	e.Arithmetic(Sub, Bits64, Direct(FrameEnd), Immediate(e.frameSize))
	ended := int(e.Offset())
	if in.Value.Op == ssa.Throw {
		e.CallStub(machine.StubThrow)
	} else {
		e.ReturnFromFrame()
	}
	e.recorder.Frameless(ended, int(e.Offset()))
}

func (e *Emitter) callMethod(in *Instruction) {
	v := in.Value
	for i, a := range e.runtime.Arguments(v.Method) {
		if v.Op == ssa.CallGo {
			e.plan(At(FrameEnd, int32(a.Local)*rt.SlotSize), in.Args[i])
		} else {
			e.plan(passedIn(a), in.Args[i])
		}
	}
	e.moveAtOnce()
	receiver := IntegerArguments[0]
	switch v.Op {
	case ssa.CallVirtual:
		e.Load(Bits32, Scratch, field(receiver, 0))
		e.Load(Bits64, Scratch, metadata(Scratch, heap.VirtualMethodsOffset+8*v.Method.TableIndex))
	case ssa.CallInterface:
		e.selectByInterface(in, receiver)
	default:
		e.LoadNumber(Scratch, addressOf(v.Method))
	}
	if v.Op == ssa.Call && v.Method.IsInvokeBasic() {
		natives{writer: e.writer}.selectByHandle()
	}
	e.latestCall = e.recorder.Site(in)
	switch native := machine.DirectC(v.Method); {
	case v.Op != ssa.CallGo:
		e.CallTo(At(Scratch, machineOffset))
	case native != nil:
		e.callC(in, native)
		e.latestCall.CallsC(native)
	default:
		e.callGo(v.Method)
	}
	e.latestCall.Return = uint32(e.Offset())
	e.MarkCall(addressOf(e.latestCall))
}

func (e *Emitter) callGo(m *loader.Method) {
	if m.Class.Recipe == nil {
		e.CallStub(machine.StubCallGo)
		return
	}
	e.LoadNumber(recipe, addressOf(m.Class.Recipe))
	e.CallStub(machine.StubConcatenate)
}

// selectByInterface finds the callee, or else has machine.Runtime.Unselected stand in for it.
func (e *Emitter) selectByInterface(in *Instruction, receiver Register) {
	const class, entry = Result, Temp0
	m, inTable, unselected, done := in.Value.Method, e.NewLabel(), e.NewLabel(), e.NewLabel()
	shortcut := metadata(class, m.Class.ID.ShortcutOffset())
	e.Load(Bits32, class, field(receiver, 0))
	e.Compare(Bits32, shortcut, classID(m.Class))
	e.Seldom(NotEqual, in, func() {
		found := e.NewLabel()
		e.LoadNumber(entry, int64(m.Class.ID.Hash()*heap.InterfaceEntrySize))
		e.findInterface(classID(m.Class), class, entry, found)
		e.Bind(unselected)
		e.LoadNumber(Scratch, addressOf(&e.runtime.Unselected))
		e.Jump(Always, done)
		e.Bind(found)
		e.Arithmetic(Add, Bits32, Direct(class), metadata(entry, heap.InterfaceMethodsOffset))
		e.Jump(Always, inTable)
	})
	e.Arithmetic(Add, Bits32, Direct(class), shortcut.Plus(heap.InterfaceMethodsOffset))
	e.Bind(inTable)
	e.Load(Bits64, Scratch, metadata(class, 8*m.TableIndex))
	e.Compare(Bits64, Direct(Scratch), Immediate(0))
	e.Jump(Equal, unselected)
	e.Bind(done)
}

// CallStub calls one.
func (e *Emitter) CallStub(stub machine.Stub) { e.CallFar(e.runtime.Address(stub)) }

func (e *Emitter) jumpToStub(stub machine.Stub) { e.JumpFar(e.runtime.Address(stub)) }

func (e *Emitter) exit(in *Instruction) {
	e.CallStub(machine.StubExit)
	e.Number(addressOf(e.recorder.Exit(in)), e.runtime.Encoding.MarkSize)
}

// callSlowPath has Go do the whole of a value.
func (e *Emitter) callSlowPath(in *Instruction) {
	if in.Occupied&e.traits.Floats != 0 {
		e.CallStub(machine.StubSlowPathWithFloats)
	} else {
		e.CallStub(machine.StubSlowPath)
	}
	e.Number(addressOf(e.recorder.Site(in)), e.runtime.Encoding.MarkSize)
}

// slowPathAt ends the code for a value, which may have jumped to a label. There it puts a callSlowPath that comes back here.
func (e *Emitter) slowPathAt(start Label, in *Instruction) {
	done := e.Here()
	e.outOfLine(start, in, func() {
		e.callSlowPath(in)
		e.recordTopFor(in.Value.Block.Loop)
		e.Jump(Always, done)
	})
}

func (e *Emitter) poll(in *Instruction) {
	switch v := in.Value; {
	case e.isLeaf && v.State.BCI == ssa.MethodEntry: // it cannot recurse, and a loop polls for itself
	case len(in.Args) > 0:
		done := e.NewLabel()
		e.Test(Bits32, e.Arg(in, 0), Immediate(int32(v.Aux)))
		e.Seldom(Equal, in, func() {
			e.lookForRequests(in)
			e.Jump(Always, done)
		})
		e.Bind(done)
	default:
		e.lookForRequests(in)
	}
}

// lookForRequests is rt.Thread.Attention and, if need be, a look at what Go wants.
func (e *Emitter) lookForRequests(in *Instruction) {
	slow := e.NewLabel()
	e.Compare(Bits64, Direct(FrameEnd), At(Thread, rt.LimitOffset))
	e.Jump(AboveOrEqual, slow)
	if e.runtime.PollsForGo() {
		e.JumpIfGoAsksToYield(slow)
	}
	e.slowPathAt(slow, in)
}

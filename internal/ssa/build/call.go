package build

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A call is an invoke instruction whose arguments have been popped.
type call struct {
	// args has no filler after a long or a double.
	args []*ssa.Value
	// next is the index of the instruction after it.
	next int
	// dropsResult says that the callee has one, but the instruction has not.
	dropsResult bool
}

// withReceiver returns the call with more known of its receiver.
func (c call) withReceiver(receiver *ssa.Value) call {
	c.args = slices.Clone(c.args)
	c.args[0] = receiver
	return c
}

func (b *Builder) invoke(in classfile.Instruction, operand linking.Operand) {
	callee := operand.Method
	b.state() // while the arguments are on the stack
	if operand.Cell != 0 {
		b.push(b.objectIn(operand.Cell))
	}
	c := call{next: in.Next, args: b.List(int(callee.ArgumentSlots))[:0]}
	for base := b.top - int(callee.ArgumentSlots); b.top > base; {
		c.args = append(c.args, b.pop())
	}
	slices.Reverse(c.args)
	switch {
	case callee.IsStatic():
		if in.Op == classfile.Invokevirtual { // a signature polymorphic call, which has been linked to a static method
			c.args[0] = b.nonNull(c.args[0])
		}
		b.callExactly(callee, c)
	case operand.Dispatch:
		b.dispatch(callee, operand.Class, c)
	default:
		c.args[0] = b.checkReceiver(c.args[0], operand.Class)
		b.callExactly(callee, c)
	}
}

// checkReceiver checks for null, and for an interface unless that is nil.
func (b *Builder) checkReceiver(receiver *ssa.Value, wanted *loader.Class) *ssa.Value {
	receiver = b.nonNull(receiver)
	if wanted != nil {
		b.guess(b.isTrue(b.testType(ssa.IsInstance, receiver, wanted)), feedback.Unlinked)
	}
	return receiver
}

// callExactly calls one method, whose receiver has been checked, and pushes the result.
func (b *Builder) callExactly(callee *loader.Method, c call) {
	if callee.IsObjectConstructor() && !b.mayBeFinalized(c.args[0].Facts) {
		return
	}
	if callee.IsTrampoline() && !b.NoInlining {
		if b.bypass(callee, c) {
			return
		}
	}
	b.need(callee.Class)
	callee = b.current(callee)
	if callee.Intrinsic != loader.NoIntrinsic && !b.NoIntrinsics && b.intrinsic(callee, c) {
		return
	}
	switch {
	case !b.World.RunsInGo(callee):
		b.inlineOrCall(callee, c)
	case callee.Has(loader.CompilesWellIfShort):
		b.callBySize(callee, c)
	default:
		b.emitCall(ssa.CallGo, callee, c)
	}
}

func (b *Builder) inlineOrCall(callee *loader.Method, c call) {
	if profile := b.worthInlining(callee, c, b.Block.Frequency); profile != nil {
		b.inline(profile, c)
	} else {
		b.emitCall(ssa.Call, callee, c)
	}
}

// callBySize runs the callee's bytecode on a short input, and its intrinsic in Go on a long one.
func (b *Builder) callBySize(callee *loader.Method, c call) {
	const mostlyShort = 0.8
	isShort := b.isWithin(callee.SizeLimit(), callee.Class, c.args)
	switch holds, isKnown, _ := b.Decide(isShort); {
	case !isKnown:
		long := b.split(isShort, mostlyShort)
		b.inlineOrCall(callee, c)
		outcomes := b.collect(nil, callee.Result)
		b.takeOther(long)
		b.emitCall(ssa.CallGo, callee, c)
		b.continueAfter(b.collect(outcomes, callee.Result), c)
	case holds:
		b.inlineOrCall(callee, c)
	default:
		b.emitCall(ssa.CallGo, callee, c)
	}
}

func (b *Builder) isWithin(limit *loader.SizeLimit, holder *loader.Class, args []*ssa.Value) ssa.Condition {
	sizeOf := func(arg *ssa.Value) *ssa.Value {
		switch {
		case limit.Field != "":
			return b.loadField(arg, holder.FieldNamed(limit.Field), ssa.Plain)
		case arg.Type == ssa.Ref:
			return b.length(arg)
		}
		return arg
	}
	size := sizeOf(args[limit.Argument])
	if limit.Less != 0 {
		size = b.Emit(ssa.Sub, ssa.Int, size, sizeOf(args[limit.Less]))
	}
	return b.Normalize(ssa.Condition{Cond: ssa.LessOrEqual, X: size, Y: b.Int(int64(limit.Limit))})
}

func (b *Builder) mayBeFinalized(object ssa.Facts) bool {
	if object.Exact {
		return object.Class.HasFinalizer
	}
	return object.Class == nil || !b.assumes(Assumption{Kind: NoFinalizer, Class: object.Class})
}

func (b *Builder) callDirectly(callee *loader.Method, c call) {
	if b.World.RunsInGo(callee) {
		b.emitCall(ssa.CallGo, callee, c)
	} else {
		b.emitCall(ssa.Call, callee, c)
	}
}

func (b *Builder) emitCall(op ssa.Op, callee *loader.Method, c call) {
	b.checkpoint(c.args...)
	v := b.NewValue(op, ssa.TypeOf(callee.Result), c.args...)
	v.Method, v.State = callee, b.stateInCall()
	if callee.Result == classfile.Reference && !callee.Polymorphic {
		v.Facts = declaredBy(callee.Class, classfile.Result(callee.Descriptor))
	}
	b.Add(v)
	b.catchFromCall()
	if v.Type != ssa.Void {
		b.push(v)
	}
}

// bypass calls the target of a trampoline whose method handle or MemberName is a constant, and reports whether it did.
func (b *Builder) bypass(trampoline *loader.Method, c call) bool {
	if trampoline.IsInvokeBasic() {
		handle := c.args[0]
		if handle.Op != ssa.Object || !handle.Facts.IsA(trampoline.Class) {
			return false
		}
		// A handle's form may be replaced, but only by one that does the same.
		entry := linking.HandleEntry(b.VM, b.refOf(handle))
		if entry != nil {
			b.callExactly(entry, c)
		}
		return entry != nil
	}
	member := c.args[len(c.args)-1]
	if member.Op == ssa.Object && trampoline.Has(loader.LinksToNative) {
		target := linking.DowncallTarget(b.VM, b.refOf(member))
		fits := target != nil && target.Descriptor == trampoline.Descriptor
		if fits {
			b.callExactly(target, c)
		}
		return fits
	}
	if member.Op != ssa.Object || !member.Facts.IsA(b.VM.Known.MemberName) {
		return false
	}
	target := linking.MemberTarget(b.VM, b.refOf(member))
	c.args = slices.Clone(c.args[:len(c.args)-1])
	c.dropsResult = target.IsStatic() && trampoline.Result == classfile.Void && target.Result != classfile.Void
	if !fitsArguments(target, c.args) || !c.dropsResult && ssa.TypeOf(target.Result) != ssa.TypeOf(trampoline.Result) {
		return false
	}
	b.need(target.Class)
	if target.IsStatic() {
		b.callExactly(target, c)
		if c.dropsResult && b.Block != nil {
			b.pop()
		}
		return true
	}
	// The trampoline's own exceptions have no bytecode to be thrown from.
	if b.hasFailed(feedback.Intrinsic) {
		return false
	}
	proof := b.guess(ssa.Condition{Cond: ssa.NotEqual, X: c.args[0], Y: b.Null()}, feedback.Intrinsic)
	known := ssa.Declared(target.Class)
	known.NonNull = true
	c.args[0] = b.Learn(c.args[0], known, proof)
	if trampoline.Has(loader.LinksExactly) || target.IsFinal() {
		b.callExactly(target, c)
	} else if selected := b.selectFor(c.args[0].Facts, target); selected != nil {
		b.callExactly(selected, c)
	} else {
		b.callByTable(target, c)
	}
	return true
}

func fitsArguments(m *loader.Method, args []*ssa.Value) bool {
	count, fits := 0, true
	m.ArgumentTypes(func(_ int, t classfile.Type) {
		fits = fits && count < len(args) && args[count].Type == ssa.TypeOf(t)
		count++
	})
	return fits && count == len(args)
}

// collect ends a path on which a call has returned, and adds it to others with only its result.
func (b *Builder) collect(outcomes []path, result classfile.Type) []path {
	switch {
	case b.Block == nil:
		return outcomes
	case result == classfile.Void:
		return append(outcomes, b.leaveWith())
	}
	return append(outcomes, b.leaveWith(b.pop()))
}

// continueAfter goes on after a call with the paths on which it has returned. The frame must be as it was in the call.
func (b *Builder) continueAfter(outcomes []path, c call) {
	b.Block = nil
	startsBlock := b.flow.StartsBlock(c.next)
	staysApart := !c.dropsResult && (startsBlock || b.decidesAlone(c.next))
	if len(outcomes) > 1 && !staysApart {
		outcomes = []path{b.merge(outcomes)}
	}
	at, top, frame := b.cursor, b.top, b.values
	for _, p := range outcomes {
		if len(outcomes) > 1 {
			b.values = b.List(len(frame))
			copy(b.values, frame)
		}
		b.Enter(p.block, p.known)
		b.top = top
		for _, result := range p.values {
			b.push(result)
		}
		switch {
		case len(outcomes) == 1:
		case startsBlock:
			b.follow(0)
		default:
			b.instruction(c.next, classfile.Decode(b.method.Code().Bytes, c.next))
		}
		b.restore(at)
	}
}

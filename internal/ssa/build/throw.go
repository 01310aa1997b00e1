package build

import (
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// throw ends the path at the handler for an exception from the current instruction, or else leaves the method with it.
func (b *Builder) throw(exception *ssa.Value) {
	node := &b.nest.Nodes[b.node]
	b.top = int(b.method.Locals)
	for i, h := range b.flow.Handlers(node.Block) {
		resolution := b.method.Edition().Resolved(h.CatchType)
		if node.Catch[i] == flow.NoNode || h.CatchType != 0 && resolution == nil {
			exit := b.Terminate(ssa.Exit, exception)
			exit.State, exit.Failure = b.stateInCall(), feedback.Unlinked
			b.Block = nil
			return
		}
		catches, isKnown := true, true
		var c ssa.Condition
		if h.CatchType != 0 {
			c = b.Normalize(b.isTrue(b.testType(ssa.IsInstance, exception, resolution.Class)))
			catches, isKnown, _ = b.Decide(c)
		}
		if isKnown && !catches {
			continue
		}
		var uncaught fork
		if !isKnown {
			uncaught = b.split(c, 0.5)
		}
		caught := exception
		if h.CatchType != 0 {
			caught = b.Learn(exception, ssa.Declared(resolution.Class), b.Pin())
		}
		b.push(caught)
		b.arrive(node.Catch[i])
		if isKnown {
			return
		}
		b.takeOther(uncaught)
	}
	b.unlockMethod()
	if b.caller != nil {
		b.throws = append(b.throws, b.leaveWith(exception))
		return
	}
	b.Terminate(ssa.Throw, exception)
	b.Block = nil
}

// catchFromCall follows a call. It gives exceptions a way to their handlers, once one has come from there.
// Until then, an exception deoptimizes the frame.
func (b *Builder) catchFromCall() {
	const share = 0.05
	if !b.hasFailed(feedback.Thrown) || !b.At.CatchesAny() {
		return
	}
	b.Terminate(ssa.MayThrow)
	returning := b.forkTo(b.Block.Frequency * (1 - share))
	b.takeOther(b.forkTo(b.Block.Frequency * share))
	exception := b.Emit(ssa.Caught, ssa.Ref)
	exception.Facts = ssa.Facts{NonNull: true}
	b.throw(exception)
	b.takeOther(returning)
}

// lockMethod begins a synchronized method. A static one's mirror exists, since it has run.
func (b *Builder) lockMethod() {
	if !b.method.IsSynchronized() {
		return
	}
	object := b.values[0]
	if b.method.IsStatic() {
		object = b.objectIn(b.method.Class.Mirror)
	}
	b.Emit(ssa.Lock, ssa.Void, object).State = b.state()
	b.values[b.method.Locals-1] = object
}

func (b *Builder) unlockMethod() {
	if b.method.IsSynchronized() {
		b.Emit(ssa.Unlock, ssa.Void, b.values[b.method.Locals-1])
	}
}

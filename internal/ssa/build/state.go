package build

import (
	"math/rand/v2"
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// state returns the frame state from which closures can run the current instruction.
func (b *Builder) state() *ssa.FrameState {
	if b.before == nil {
		b.before = b.stateAt(b.bci, b.startTop)
	}
	return b.before
}

// stateAt returns a state at bci, with the operand stack up to top.
func (b *Builder) stateAt(bci, top int) *ssa.FrameState {
	s := b.NewState(ssa.Position{Scope: b.frames, BCI: int32(bci)}, b.callerState, top)
	for i, v := range b.values[:top] {
		if v != nil {
			s.Values[i] = v.Origin()
		}
	}
	if bci != ssa.MethodEntry {
		b.dropDead(s.Values, bci)
	}
	return s
}

// stateInCall returns the state of the current method while it waits for the call whose arguments it has popped.
func (b *Builder) stateInCall() *ssa.FrameState { return b.stateAt(b.bci, b.top) }

// checkpoint precedes a use through which objects escape. The instruction must have had no effect yet.
func (b *Builder) checkpoint(escaping ...*ssa.Value) {
	if slices.ContainsFunc(escaping, func(v *ssa.Value) bool { return v.Origin().MayBeRemoved() }) {
		b.Emit(ssa.Checkpoint, ssa.Void).State = b.state()
	}
}

// exit ends the path: closures go on with the current instruction.
func (b *Builder) exit(why feedback.Failure) {
	exit := b.Terminate(ssa.Exit)
	exit.State, exit.Failure = b.state(), why
	b.Block = nil
}

// hasFailed reports whether a guess of that kind has been wrong at the current instruction.
func (b *Builder) hasFailed(kind feedback.Failure) bool {
	return b.profile.FailuresAt(max(b.bci, 0))&kind != 0
}

// guess deoptimizes unless a condition holds, and returns the proof that it does.
func (b *Builder) guess(c ssa.Condition, kind feedback.Failure) *ssa.Value {
	c = b.Normalize(c)
	if proof := b.proofOf(c); proof != nil {
		return proof
	}
	return b.guard(c, kind, b.state())
}

// proofOf returns the proof of a normalized condition that is known to hold, or nil.
func (b *Builder) proofOf(c ssa.Condition) *ssa.Value {
	holds, isKnown, proof := b.Decide(c)
	if !holds || !isKnown {
		b.HasDeadCode = b.HasDeadCode || isKnown
		return nil
	}
	b.LearnFrom(c, func() *ssa.Value { return proof })
	return proof
}

func (b *Builder) guard(c ssa.Condition, kind feedback.Failure, state *ssa.FrameState) *ssa.Value {
	guard := b.NewValue(ssa.Guard, ssa.Void, c.X, c.Y)
	guard.Cond, guard.Failure, guard.State, guard.Position = c.Cond, kind, state, b.At
	b.AddGuard(guard)
	b.LearnFrom(c, func() *ssa.Value { return guard })
	return guard
}

// check is guess for a condition that Java requires. Where it has failed before, the graph throws the exception itself.
func (b *Builder) check(c ssa.Condition, kind feedback.Failure, operands ...*ssa.Value) *ssa.Value {
	const passes = 0.99
	class := b.exceptionFor(kind)
	if class == nil {
		return b.guess(c, kind)
	}
	c = b.Normalize(c)
	if proof := b.proofOf(c); proof != nil {
		return proof
	}
	state := b.state()
	passing := b.split(c.Negated(), 1-passes)
	exception := b.Emit(ssa.Raise, ssa.Ref, operands...)
	exception.State, exception.Failure = state, kind
	exception.Class, exception.Facts = class, ssa.Instance(class)
	b.throw(exception)
	b.takeOther(passing)
	return b.Pin()
}

var exceptions = map[feedback.Failure]string{
	feedback.NullCheck: rt.NullPointerException,
	feedback.Bounds:    rt.ArrayIndexOutOfBoundsException,
	feedback.Cast:      rt.ClassCastException,
	feedback.Division:  rt.ArithmeticException,
}

// exceptionFor returns the class that a check of the current instruction throws, or nil if it has never failed.
func (b *Builder) exceptionFor(kind feedback.Failure) *loader.Class {
	if !b.hasFailed(kind) {
		return nil
	}
	return b.VM.Classes.Boot.Loaded(exceptions[kind])
}

// nonNull returns a reference once it has been checked.
func (b *Builder) nonNull(v *ssa.Value) *ssa.Value {
	if v.Facts.NonNull {
		return v
	}
	proof := b.check(ssa.Condition{Cond: ssa.NotEqual, X: v, Y: b.Null()}, feedback.NullCheck)
	return b.Learn(v, ssa.Facts{NonNull: true}, proof)
}

// isTrue returns the condition that an int is not zero.
func (b *Builder) isTrue(v *ssa.Value) ssa.Condition {
	return ssa.Condition{Cond: ssa.NotEqual, X: v, Y: b.Int(0)}
}

// guessAtRandom gives one instruction in a few a guard that fails now and then.
func (b *Builder) guessAtRandom() {
	const instructions, bits = 16, 0xFF00
	if rand.IntN(instructions) == 0 {
		b.guess(b.isTrue(b.With(ssa.And, b.With(ssa.Mul, b.Emit(ssa.Noise, ssa.Int), 0x2545F491), bits)), 0)
	}
}

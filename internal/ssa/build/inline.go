package build

import (
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// The limits on inlining. The size of a callee is in bytes of bytecode, and that of a graph in values.
const (
	trivialSize = 12
	smallSize   = 40
	largeSize   = 330
	// A call must run this often for each entry of the graph to have a small or a large callee inlined.
	// As the graph nears valueBudget, the bar rises, so that what is left goes to the calls that matter most.
	smallFrequency, largeFrequency = 0.02, 0.2
	valueBudget                    = 2500
	// Beyond valueLimit nothing is inlined.
	valueLimit = 12_000
	// A callee whose own code has more values than this has inlined much, and gains little from its caller.
	compiledSize = 400

	maxInlineDepth  = 14
	maxInlinedSlots = 2048
)

// worthInlining returns the profile of a callee that should be inlined into a call of that frequency, or nil.
func (b *Builder) worthInlining(callee *loader.Method, c call, frequency float32) *feedback.Profile {
	size, used := len(callee.Code().Bytes), b.ValueCount()
	isBarred := b.NoInlining || size == 0 || callee.Has(loader.DontInline) || callee.IsObjectConstructor()
	isFull := used > valueLimit || int(b.frames.Base)+b.top > maxInlinedSlots
	if isBarred || isFull || b.activationsOf(callee) > maxRecursion(size) && !callee.Has(loader.CompiledLambdaForm) {
		return nil
	}
	profile := b.World.ProfileOf(callee)
	if profile == nil {
		return nil
	}
	isForced := callee.Has(loader.ForceInline|loader.CompiledLambdaForm) || callee.Class.Generated
	if !isForced && (b.depth >= maxInlineDepth || size > trivialSize && !b.earnsItsPlace(profile, c, frequency)) {
		return nil
	}
	if analyses := profile.Flow(); analyses == nil || analyses.Nest() == nil {
		return nil
	}
	return profile
}

func (b *Builder) earnsItsPlace(callee *feedback.Profile, c call, frequency float32) bool {
	m := callee.Method
	size, crowding := len(m.Code().Bytes), float32(b.ValueCount())/valueBudget
	if size > largeSize || m.IsConstructor() && m.Class.IsSubtypeOf(b.VM.Known.Throwable) {
		return false
	}
	needed := float32(smallFrequency)
	if size > smallSize {
		needed = largeFrequency
	}
	// A new object may turn out not to escape, and a constant may fold the callee.
	gains := false
	for _, arg := range c.args {
		gains = gains || arg.Origin().IsAllocation() || arg.Op == ssa.Object && arg.Facts.Class != b.VM.Known.String
	}
	if gains {
		needed /= 2
	} else if callee.CompiledSize.Load() > compiledSize {
		return false
	}
	const steepness = 20
	return crowding < 2 && frequency >= needed*(1+steepness*crowding*crowding*crowding)
}

// maxRecursion returns how often a method is inlined into itself. The smaller it is, the more of its time goes to calls.
func maxRecursion(size int) int {
	switch {
	case size <= 2*smallSize:
		return 3
	case size <= 4*smallSize:
		return 2
	}
	return 1
}

// activationsOf returns how many calls of a method the current instruction is inside.
func (s *scope) activationsOf(m *loader.Method) (count int) {
	for ; s != nil; s = s.caller {
		if s.method == m {
			count++
		}
	}
	return count
}

// inline translates a callee in place.
func (b *Builder) inline(profile *feedback.Profile, c call) {
	callee, analyses := profile.Method, profile.Flow()
	at, top, frame := b.cursor, b.top, b.values
	// The callee has the slots that its own frame would have, so deoptimizing moves nothing.
	frames := &rt.Scope{Body: b.frames.Body, Method: callee, Caller: b.frames, CallerBCI: int32(b.bci)}
	frames.Base = b.frames.Base + int32(top) + rt.HeaderSlots
	s := b.scopes.New()
	*s = scope{frames: frames, method: callee, profile: profile, flow: analyses, nest: analyses.Nest()}
	s.caller, s.callerState, s.depth = b.scope, b.stateInCall(), b.depth
	if !callee.Has(loader.ForceInline | loader.HiddenFrame) {
		s.depth++
	}
	b.enter(s)
	b.top = 0
	for _, arg := range c.args {
		b.push(arg)
	}
	b.top = int(callee.Locals)
	b.moveTo(ssa.MethodEntry)
	b.lockMethod()
	b.translate()

	if len(s.throws) > 0 {
		b.restore(at)
		b.values = b.List(len(frame))
		copy(b.values, frame)
		thrown := b.merge(s.throws)
		b.Enter(thrown.block, thrown.known)
		b.throw(thrown.values[0])
	}
	b.restore(at)
	b.values, b.top = frame, top
	b.continueAfter(s.returns, c)
}

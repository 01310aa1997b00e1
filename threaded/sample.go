package threaded

import (
	"math/rand/v2"
	"reflect"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A thread learns that it is sampled only at its next poll, so the time belongs somewhere in the stretch of
// code before that poll. Nothing says which way the thread took, but it will most likely take a like one again.
// So it goes on, one closure at a time, until it is back at that poll, and draws a step of the last stretch by its cost.

// maxFollowed is how many closures a thread runs that way before it settles for the place of the poll.
const maxFollowed = 1500

// A leg is one closure that a followed thread has run.
type leg struct {
	closure unsafe.Pointer
	next    op
	frame   rt.Frame
	caller  rt.Header
}

// follow records samples that were due at a poll. poll is slowPath or enterSlowly, about to be called with a.
func follow(due *rt.Sample, t *rt.Thread, f rt.Frame, a rt.Value, poll op) (_ *rt.Thread, _ rt.Frame, _, b, c, d rt.Value, next op) {
	first := pollAt(f, a, poll)
	t.SetTop(first.Frame(), first.Site())
	stack, method, bci := t.AppendStack(nil), first.Site().Scope.Method, first.Site().BCI
	var stretch []leg
	next = poll
	for range maxFollowed {
		if isGate(next) { // machine code cannot be followed, and may run for any length of time
			break
		}
		race.Observe()
		if closure := next.address(); t.IsMetadata(closure) {
			frames := engineOf(t.VM).placeAt(closure, 0).scope().Body
			stretch = append(stretch, leg{closure: closure, frame: f, caller: *f.Header(frames.Locals)})
			t.PollSoon() // so that every poll shows
		} else {
			stretch = stretch[:0]
		}
		t, f, a, b, c, d, next = next(t, f, a, b, c, d, next)
		next = orRestart(next, d)
		if next == nil {
			break
		}
		if len(stretch) == 0 {
			continue
		}
		stretch[len(stretch)-1].next = next
		if at := pollAt(f, a, next); at.Site() != nil && at.Site().Scope.Method == method && at.Site().BCI == bci {
			stack = drawFrom(t, stretch)
			break
		}
	}
	due.Record(t, stack)
	return t, f, a, b, c, d, next
}

var gateCode = reflect.ValueOf(Gate(nil).first).Pointer()

func isGate(closure op) bool { return *(*uintptr)(closure.address()) == gateCode }

// pollAt returns the loop or the call at which a thread polls if it is about to call next, or nothing.
func pollAt(f rt.Frame, a rt.Value, next op) (at rt.Header) {
	switch next.address() {
	case op(enterSlowly).address():
		return *f.Header(methodAt(a).Locals)
	case op(slowPath).address():
		if s := (*site)(pointerAt(uint64(a))); s.op == ir.Poll || s.op == ir.CountLoop {
			at.Set(f, &s.Site)
		}
	}
	return at
}

// drawFrom returns the stack at a random step of a stretch, which may have returns but no calls.
func drawFrom(t *rt.Thread, stretch []leg) (stack rt.Stack) {
	e, total, chosen, at := engineOf(t.VM), 0, 0, place(0)
	for i, l := range stretch {
		done, _ := e.stepsDone(l.closure, l.next)
		for step := range len(done) {
			cost := stepCost(ir.Op(done[step]))
			total += cost
			if rand.IntN(total) < cost {
				chosen, at = i, e.placeAt(l.closure, step)
			}
		}
	}
	stack, rest := stack.Append(at.scope(), at.bci()), stretch[chosen:]
	for ; len(rest) > 1; rest = rest[1:] {
		call := rest[0].caller.Site()
		if rest[1].frame != rest[0].frame {
			stack = stack.Append(call.Scope, call.BCI)
		}
	}
	*t.Top() = rest[0].caller
	return t.AppendStack(stack)
}

// stepCost estimates a step's time, in units of loading a slot.
func stepCost(op ir.Op) int {
	switch family := op.Family(); {
	case op == ir.RemDouble:
		return 30
	case family == ir.Division, family == ir.AtomicUpdate, family == ir.Invocation, op == ir.DivFloat, op == ir.DivDouble, op == ir.Sqrt,
		op == ir.Lock, op == ir.Unlock, op == ir.New, op == ir.NewArray, op == ir.SameBytes:
		return 10
	case family == ir.DivisionByConstant, op.IsFinal():
		return 5
	case op.NeedsSite(), family == ir.Branch, family == ir.FloatArithmetic:
		return 2
	}
	return 1
}

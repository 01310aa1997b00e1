package rt

import (
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/prof"
)

// A Sample is time that a thread has yet to record in a profile. Nothing is stopped for
// one: the thread finds it when it next polls, or when it ends some work of the VM's own.
type Sample struct {
	Into   *prof.Recorder
	Labels prof.Labels
	Weight time.Duration
	next   *Sample
}

// A SampleQueue has the samples that one thread owes. Any goroutine may add one; only the thread takes them.
type SampleQueue struct {
	due         atomic.Pointer[Sample]
	t           *Thread
	eventFrames Stack // kept for its capacity
}

// Request has the thread record a sample at its next poll.
func (q *SampleQueue) Request(s *Sample) {
	for s.next = q.due.Load(); !q.due.CompareAndSwap(s.next, s); {
		s.next = q.due.Load()
	}
	q.t.PollSoon()
}

// Take returns the samples that are due, or nil. An engine that calls it before Poll can place them better.
func (q *SampleQueue) Take() *Sample {
	if q.due.Load() == nil {
		return nil
	}
	return q.due.Swap(nil)
}

// Spent charges the samples that are due to the top frame, or to some work that the VM has just done for it.
func (q *SampleQueue) Spent(on prof.Work) {
	if due := q.Take(); due != nil {
		var stack Stack
		if on != "" {
			stack = Stack{{Work: on}}
		}
		due.Record(q.t, q.t.AppendStack(stack))
	}
}

// EventStack returns the thread's frames, which are good until the next call.
func (q *SampleQueue) EventStack() Stack {
	q.eventFrames = q.t.AppendStack(q.eventFrames[:0])
	if len(q.eventFrames) == 0 {
		return Stack{{Work: prof.Runtime}}
	}
	return q.eventFrames
}

// Record adds the sample, and those taken with it, to their profiles.
func (s *Sample) Record(t *Thread, stack Stack) {
	for name := t.Name(); s != nil; s = s.next {
		s.Labels.Thread = name
		s.Into.Add(stack, s.Labels, 1, s.Weight.Nanoseconds())
	}
}

// A Stack is the frames of a sample, innermost first.
type Stack []prof.Frame

// Append adds an instruction's method and those that it is inlined into.
func (s Stack) Append(scope *Scope, bci int32) Stack {
	for ; scope != nil; scope, bci = scope.Caller, scope.CallerBCI {
		if m := scope.Method; m != nil && !m.IsAbstract() {
			s = append(s, prof.Frame{Method: m, BCI: bci, Inlined: scope.Caller != nil})
		}
	}
	return s
}

// AppendStack appends the thread's innermost frames.
func (t *Thread) AppendStack(stack Stack) Stack {
	for _, site := range t.Frames() {
		stack = stack.Append(site.Scope, site.BCI)
		if len(stack) >= MaxTraceDepth {
			break
		}
	}
	return stack
}

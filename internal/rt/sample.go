package rt

import (
	"sync"
	"time"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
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
	interrupt.Target
	description interrupt.Thread
	t           *Thread
	eventFrames Stack // kept for its capacity

	mu   sync.Mutex
	owed *Sample
}

func (q *SampleQueue) init(t *Thread) {
	q.t, q.Thread = t, &q.description
	q.description.Code, q.description.Address = &t.VM.Profiles.code, uintptr(unsafe.Pointer(t))
	q.description.Limit, q.description.MayBlock = &t.limit, &t.safe
}

// Request has the thread record a sample.
func (q *SampleQueue) Request(s *Sample) {
	q.mu.Lock()
	defer q.mu.Unlock()
	s.next, q.owed = q.owed, s
	q.Ask()
}

// BeginToCallC says that the thread may be in C from now on.
func (q *SampleQueue) BeginToCallC() {
	q.description.CallsC = true
	q.Resume()
}

// Take returns the samples that are due, or nil. An engine that calls it before Poll can place them better.
func (q *SampleQueue) Take() *Sample {
	if !q.IsDue() {
		return nil
	}
	return q.take()
}

func (q *SampleQueue) take() (due *Sample) {
	q.mu.Lock()
	defer q.mu.Unlock()
	due, q.owed = q.owed, nil
	return q.t.VM.Profiles.samplesOf(q.Target.Take(), due)
}

// Settle charges all that a thread owes to its top frame, for one that is safe and kept so.
func (q *SampleQueue) Settle() {
	if due := q.take(); due != nil {
		due.Record(q.t, q.t.AppendStack(nil))
	}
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
	if s != nil {
		s.record(t.Name(), stack)
	}
}

func (s *Sample) record(thread string, stack Stack) {
	if len(stack) == 0 {
		stack = Stack{{Work: prof.Runtime}}
	}
	for ; s != nil; s = s.next {
		s.Labels.Thread = thread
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
func (t *Thread) AppendStack(stack Stack) Stack { return stack.AppendFrom(t.top) }

// AppendFrom adds the innermost frames from a place on a thread's stack down.
func (s Stack) AppendFrom(top Header) Stack {
	for _, site := range top.frames() {
		s = s.Append(site.Scope, site.BCI)
		if len(s) >= MaxTraceDepth {
			break
		}
	}
	return s
}

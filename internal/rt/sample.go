package rt

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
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
//
// Machine code seldom polls, so in a VM that has any, a sample starts with a signal, which notes where
// the thread is. Only the signal makes the sample due: a thread that knew sooner would be found at its poll.
type SampleQueue struct {
	due atomic.Uint32
	t   *Thread
	// goroutine is an interrupt.Goroutine.
	goroutine   atomic.Uintptr
	eventFrames Stack // kept for its capacity

	mu    sync.Mutex
	owed  *Sample
	probe *interrupt.Probe
	// wasWaiting says that the thread had no system thread to interrupt.
	wasWaiting bool
	// attempts is how many more signals may look for machine code, after Postpone.
	attempts uint8
}

// adoptGoroutine says that the caller's goroutine runs the thread.
func (q *SampleQueue) adoptGoroutine() {
	if g := uintptr(interrupt.Current()); q.goroutine.Load() != g {
		q.goroutine.Store(g)
	}
}

// Request has the thread record a sample.
func (q *SampleQueue) Request(s *Sample) {
	q.mu.Lock()
	defer q.mu.Unlock()
	s.next, q.owed, q.attempts = q.owed, s, 0
	if s.next != nil {
		return
	}
	if target := q.target(); target.CodeEnd != 0 {
		osThread := interrupt.Goroutine(q.goroutine.Load()).OSThread()
		q.wasWaiting = osThread == 0
		if !q.wasWaiting {
			q.probe = interrupt.Now(target, osThread)
		}
	}
	if q.probe == nil {
		q.due.Store(1)
		q.t.PollSoon()
	}
}

func (q *SampleQueue) target() interrupt.Target {
	t := q.t
	start, end := t.VM.Engine.CodeBounds()
	return interrupt.Target{CodeStart: start, CodeEnd: end, Thread: uintptr(unsafe.Pointer(t)),
		StackStart: uintptr(unsafe.Pointer(&t.stack[0])), Due: &q.due, Limit: &t.limit}
}

// dropProbe gives up a signal that would look at another stack. The samples go to the next poll. It needs mu.
func (q *SampleQueue) dropProbe() {
	if q.probe != nil {
		q.probe.Close()
		q.probe, q.attempts = nil, 0
		q.due.Store(1)
		q.t.PollSoon()
	}
}

// AreDue reports whether there are samples to take.
func (q *SampleQueue) AreDue() bool { return q.due.Load() != 0 }

// Capture returns where machine code was interrupted for the samples that are due, or nil. It lasts until Take.
func (q *SampleQueue) Capture() *interrupt.Capture {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.capture()
}

func (q *SampleQueue) capture() *interrupt.Capture {
	if q.probe == nil {
		return nil
	}
	return q.probe.Capture()
}

// Postpone is for a poll in machine code. Go takes a thread off its core only at such a poll, so if
// that is where a request found the thread, its samples go to the machine code that runs a moment later.
func (q *SampleQueue) Postpone() {
	const maxAttempts = 8
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.wasWaiting {
		q.wasWaiting, q.attempts = false, maxAttempts
	}
}

// Take returns the samples that are due, or nil. An engine that calls it before Poll can place them better.
func (q *SampleQueue) Take() *Sample {
	if !q.AreDue() {
		return nil
	}
	return q.take()
}

func (q *SampleQueue) take() (due *Sample) {
	q.mu.Lock()
	defer q.mu.Unlock()
	triesAgain := q.attempts > 0 && q.capture() == nil
	if q.probe != nil {
		q.probe.Close()
		q.probe = nil
	}
	q.due.Store(0)
	if triesAgain {
		const shortest, spread = 30 * time.Microsecond, 200 * time.Microsecond
		q.attempts--
		if q.probe = interrupt.After(q.target(), shortest+rand.N(spread)); q.probe != nil {
			return nil
		}
	}
	due, q.owed, q.wasWaiting, q.attempts = q.owed, nil, false, 0
	return due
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

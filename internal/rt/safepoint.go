package rt

import (
	"runtime"
	"time"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
)

// Attention reports whether the thread must leave its fast path before it uses frame f:
// either f is beyond the stack or the thread has been asked to Poll. Engines ask on
// every call and backward branch.
func (t *Thread) Attention(f Frame) bool { return uintptr(f.start) >= t.limit.Load() }

// Proceeds is the opposite of Attention. Go lays out the code for a negated test the other way round.
func (t *Thread) Proceeds(f Frame) bool { return uintptr(f.start) < t.limit.Load() }

// Overflows reports whether a frame would start beyond the stack.
func (t *Thread) Overflows(f Frame) bool { return uintptr(f.start) >= t.stackLimit }

// Poll does what other goroutines have asked of the thread. It throws only for Thread.stop or a Cancellation.
func (t *Thread) Poll() error {
	// Reset first: a request that comes after this lowers the limit again.
	t.limit.Store(t.stackLimit)
	for a := t.actions.Swap(nil); a != nil; a = a.next {
		a.do(t)
	}
	t.Samples.Spent("")
	if t.stopRequested.Load() {
		t.Blocking(func() {
			t.VM.world.Lock()
			defer t.VM.world.Unlock()
		})
	}
	if exception := t.injected; exception != heap.Null {
		t.injected = heap.Null
		return t.Throw(exception)
	}
	return nil
}

// Inject interrupts another thread, and has it throw an exception at its next poll.
func (t *Thread) Inject(other *Thread, exception Handle) {
	t.Inspect(other, func() {
		other.endRest()
		other.injected = exception.Ref()
		*heap.Field[bool](t.Memory, other.object, t.VM.Known.interrupted) = true
		other.AtNextPoll(func(*Thread) {}) // with an action pending, natives poll as they return
		other.Wake()
	})
}

type action struct {
	do   func(*Thread)
	next *action
}

// AtNextPoll has the thread itself call do, with its stack ready to be walked. Any goroutine may call it.
func (t *Thread) AtNextPoll(do func(*Thread)) {
	a := &action{do, t.actions.Load()}
	for !t.actions.CompareAndSwap(a.next, a) {
		a.next = t.actions.Load()
	}
	t.PollSoon()
}

// PollSoon makes Attention true until the thread has polled. Any goroutine may call it.
func (t *Thread) PollSoon() { t.limit.Store(0) }

// Blocking calls wait with the thread safe. wait may block, and must not touch any object.
func (t *Thread) Blocking(wait func()) {
	t.becomeSafe()
	wait()
	t.becomeRunning()
}

// InSystem is Blocking for a call that holds a system thread while it lasts. When too many do, it waits for its turn.
func (t *Thread) InSystem(call func()) {
	t.Blocking(func() { t.VM.SystemThreads.Call(t.VM.life, call) })
}

func (t *Thread) becomeSafe() {
	t.CPU.Pause()
	t.setSafe(true)
	t.running.Unlock()
}

func (t *Thread) becomeRunning() {
	t.running.Lock()
	t.runHoldingLock()
}

// setSafe needs no fence: other threads take the flag only as a hint, and a signal's handler runs on this one.
//
//go:norace
func (t *Thread) setSafe(isSafe bool) { *(*bool)(unsafe.Pointer(&t.safe)) = isSafe }

// runHoldingLock is for a thread that has taken its own lock.
func (t *Thread) runHoldingLock() {
	if t.resting {
		t.rejoinWorld()
	}
	t.idleness = hasRun
	t.CPU.Resume()
	t.setSafe(false)
	t.Samples.Resume()
	t.endIfHalted()
}

func (t *Thread) endIfHalted() {
	if t.VM.halting.Load() {
		if t.entered > 0 {
			panic(halted{})
		}
		runtime.Goexit()
	}
}

// StopTheWorld calls do while every other thread is stopped at a safepoint. do must not reach a safepoint.
func (t *Thread) StopTheWorld(do func()) { t.StopFor(inspectThreads, do) }

// StopFor is StopTheWorld with a reason for the log. One that collects waits for critical sections, and is left out in one.
func (t *Thread) StopFor(why Operation, do func()) { t.stopIf(always, why, do) }

func always() bool { return true }

// stopIf asks again once it is this thread's turn, since many may have waited for the same thing.
func (t *Thread) stopIf(isNeeded func() bool, why Operation, do func()) {
	began := time.Now()
	t.stop(isNeeded, why, t.VM.AwakeThreads, func() {
		t.restWaiting()
		do()
	})
	// After a long pause those that were stopped go first, or one that woke meanwhile could wait through the next pause too.
	const longPause = 2 * time.Millisecond
	if time.Since(began) > longPause {
		runtime.Gosched()
	}
}

// Inspect calls do while another thread, or this one, is stopped at a safepoint. It does
// nothing if that thread has ended. do must not reach a safepoint.
func (t *Thread) Inspect(other *Thread, do func()) {
	t.stop(always, Unlogged, func() []*Thread { return []*Thread{other} }, func() {
		if other.object != 0 {
			do()
		}
	})
}

// InspectThread is Inspect for a java.lang.Thread. It does nothing unless that has begun to run and has not ended.
func (t *Thread) InspectThread(object Handle, do func(*Thread)) {
	if other := t.ThreadOf(object); other != nil {
		t.Inspect(other, func() {
			if other.object == object.Ref() { // the Thread may be the next virtual thread by now
				do(other)
			}
		})
	}
}

func (t *Thread) stop(isNeeded func() bool, why Operation, which func() []*Thread, do func()) {
	if why.collects() && t.C.criticals > 0 {
		return
	}
	t.becomeSafe()
	if why.collects() {
		t.VM.criticals.Lock()
		defer t.VM.criticals.Unlock()
	}
	t.VM.world.Lock()
	defer t.VM.world.Unlock()
	t.running.Lock()
	t.endRest()
	t.CPU.Resume()
	t.setSafe(false)
	t.endIfHalted()
	if !isNeeded() {
		return
	}
	threads, timer := which(), t.VM.timeSafepoint(why)
	if why.collects() {
		t.VM.stoppingSince = time.Now()
	}
	for _, other := range threads {
		if other != t {
			other.stopRequested.Store(true)
			other.limit.Store(0)
		}
	}
	for _, other := range threads {
		if other != t {
			other.running.Lock()
		}
	}
	timer.reach()
	do()
	for _, other := range threads {
		if other != t {
			other.stopRequested.Store(false)
			other.running.Unlock()
		}
	}
	t.VM.stoppingSince = time.Time{}
	timer.end()
}

// WithThreads calls do while no thread can start, end or be stopped by another. byNumber has nil where a number is free.
// Any goroutine that is not a running thread may call it.
func (vm *VM) WithThreads(do func(awake, byNumber []*Thread)) {
	vm.world.Lock()
	defer vm.world.Unlock()
	do(vm.threads.awake, vm.threads.byNumber)
}

// IfSafe calls do if the thread is safe, and keeps it so meanwhile. It is for use within WithThreads.
func (t *Thread) IfSafe(do func()) (wasSafe bool) {
	if !t.running.TryLock() {
		return false
	}
	defer t.running.Unlock()
	do()
	return true
}

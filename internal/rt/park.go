package rt

import (
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

// signal leaves one signal in a channel that has room for one.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Wake ends the thread's sleep, wait or park, after Java has set its interrupted field. Any goroutine may call it.
func (t *Thread) Wake() {
	signal(t.wake)
	signal(t.permit)
}

// Unpark gives the thread its permit. Any goroutine may call it.
func (t *Thread) Unpark() { signal(t.permit) }

// UnparkThread is Unpark for a java.lang.Thread, which need not be alive.
func (t *Thread) UnparkThread(object Handle) { t.signalThread(object, (*Thread).Unpark) }

// WakeThread is Wake for a java.lang.Thread, which need not be alive.
func (t *Thread) WakeThread(object Handle) { t.signalThread(object, (*Thread).Wake) }

func (t *Thread) signalThread(object Handle, send func(*Thread)) {
	if t.permitQueued(object) {
		return
	}
	if target := t.ThreadOf(object); target != nil {
		send(target)
	}
}

func (t *Thread) takePermit() bool {
	select {
	case <-t.permit:
		return true
	default:
		return false
	}
}

// IsInterrupted reports whether an interrupt is pending.
func (t *Thread) IsInterrupted() bool {
	return t.Canceller.cancelled.Load() || t.object != heap.Null && *heap.Field[bool](t.Memory, t.object, t.VM.Known.interrupted)
}

// TakeInterrupt is IsInterrupted that also clears the interrupt.
func (t *Thread) TakeInterrupt() bool {
	if !t.IsInterrupted() {
		return false
	}
	*heap.Field[bool](t.Memory, t.object, t.VM.Known.interrupted) = false
	return true
}

// await blocks until done, which is asked after each wake-up, or until a timeout other than zero has passed.
func (t *Thread) await(timeout time.Duration, done func() bool) {
	if timeout == 0 {
		for !done() {
			t.Blocking(func() { <-t.wake })
		}
		return
	}
	deadline := time.Now().Add(timeout)
	for woken := true; woken && !done(); {
		t.Blocking(func() { woken = t.VM.clock.Await(t.wake, deadline) })
	}
}

// Sleep is Thread.sleep.
func (t *Thread) Sleep(duration time.Duration) error {
	if duration > 0 {
		t.setStatus(threadstate.Sleeping)
		t.await(duration, t.IsInterrupted)
		t.setStatus(threadstate.Runnable)
	}
	if t.TakeInterrupt() {
		return Errorf(InterruptedException, "sleep interrupted")
	}
	return nil
}

// Park waits for the permit. A timeout of zero means none, and a negative one has passed already.
func (t *Thread) Park(timeout time.Duration) {
	if t.takePermit() {
		return
	}
	if t.Canceller.cancelled.Load() {
		t.Canceller.noteBlocker()
		// Only here does Java see the interrupt, so that a lock can give up. A file channel would close itself.
		*heap.Field[bool](t.Memory, t.object, t.VM.Known.interrupted) = true
	}
	if timeout < 0 || t.IsInterrupted() {
		return
	}
	defer t.VM.Observers.beginWait(func(o LockObserver) func() { return o.BeginPark(t) })()
	if timeout == 0 {
		t.setStatus(threadstate.Parked)
		t.Blocking(func() { <-t.permit })
	} else {
		t.setStatus(threadstate.ParkedTimed)
		t.Blocking(func() { t.VM.clock.Await(t.permit, time.Now().Add(timeout)) })
	}
	t.setStatus(threadstate.Runnable)
}

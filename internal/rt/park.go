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

func takeSignal(c chan struct{}) (found bool) {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// send is signal for one of the thread's own channels.
func (t *Thread) send(c *chan struct{}) {
	signal(*c)
	if t.pause.awaited.Load() == c {
		t.endPause()
	}
}

// Wake ends the thread's sleep, wait or park, after Java has set its interrupted field. Any goroutine may call it.
func (t *Thread) Wake() {
	t.send(&t.wake)
	t.send(&t.permit)
}

// Unpark gives the thread its permit. Any goroutine may call it.
func (t *Thread) Unpark() { t.send(&t.permit) }

// UnparkThread is Unpark for a java.lang.Thread, which need not be alive.
func (t *Thread) UnparkThread(object Handle) { t.signalThread(object, (*Thread).Unpark) }

// WakeThread is Wake for a java.lang.Thread, which need not be alive.
func (t *Thread) WakeThread(object Handle) { t.signalThread(object, (*Thread).Wake) }

func (t *Thread) signalThread(object Handle, send func(*Thread)) {
	if t.permitUnstarted(object) {
		return
	}
	if target := t.ThreadOf(object); target != nil {
		send(target)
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

// deadlineAfter begins each wait that may unmount the thread. A timeout of zero means none, and gives the zero time.
func (t *Thread) deadlineAfter(timeout time.Duration) time.Time {
	switch {
	case t.pause.isResuming:
		t.pause.isResuming = false
		return t.pause.deadline
	case timeout == 0:
		return time.Time{}
	}
	return time.Now().Add(timeout)
}

// receive takes a signal from one of the thread's own channels, unless the deadline comes first. It fails with ErrUnmounted.
func (t *Thread) receive(c *chan struct{}, deadline time.Time) (signalled bool, err error) {
	switch {
	case t.shouldUnmount() && (deadline.IsZero() || time.Until(deadline) > 0):
		if takeSignal(*c) {
			return true, nil
		}
		return false, t.beginUnmount(c, deadline)
	case deadline.IsZero():
		t.Blocking(func() { <-*c })
		return true, nil
	}
	t.Blocking(func() { signalled = t.VM.clock.Await(*c, deadline) })
	return signalled, nil
}

// await blocks until done, which is asked after each wake-up, or until a timeout other than zero has passed.
func (t *Thread) await(timeout time.Duration, done func() bool) error {
	deadline := t.deadlineAfter(timeout)
	for !done() {
		if woken, err := t.receive(&t.wake, deadline); !woken {
			return err
		}
	}
	return nil
}

// Sleep is Thread.sleep. Like Park and Locks.Wait, it is for a native that passes its error on and can be called again.
func (t *Thread) Sleep(duration time.Duration) error {
	if duration > 0 {
		t.setStatus(threadstate.Sleeping)
		if err := t.await(duration, t.IsInterrupted); err != nil {
			return err
		}
		t.setStatus(threadstate.Runnable)
	}
	if t.TakeInterrupt() {
		return Errorf(InterruptedException, "sleep interrupted")
	}
	return nil
}

// Park waits for the permit. A timeout of zero means none, and a negative one has passed already.
func (t *Thread) Park(timeout time.Duration) error {
	if t.pause.isResuming {
		t.setStatus(threadstate.Runnable)
	}
	deadline := t.deadlineAfter(timeout)
	if takeSignal(t.permit) {
		return nil
	}
	if t.Canceller.cancelled.Load() {
		t.Canceller.noteBlocker()
		// Only here does Java see the interrupt, so that a lock can give up. A file channel would close itself.
		*heap.Field[bool](t.Memory, t.object, t.VM.Known.interrupted) = true
	}
	if timeout < 0 || t.IsInterrupted() {
		return nil
	}
	defer t.VM.Observers.beginWait(func(o LockObserver) func() { return o.BeginPark(t) })()
	if timeout == 0 {
		t.setStatus(threadstate.Parked)
	} else {
		t.setStatus(threadstate.ParkedTimed)
	}
	_, err := t.receive(&t.permit, deadline)
	if err == nil {
		t.setStatus(threadstate.Runnable)
	}
	return err
}

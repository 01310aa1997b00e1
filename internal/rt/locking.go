package rt

import (
	"cmp"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// TryLock is the fast path of MonitorEnter, for an object with neither an owner nor a hash. It is not a safepoint.
func (t *Thread) TryLock(object heap.Ref) bool {
	mark := t.Mark(object)
	return mark&^heap.AgeMask == 0 && t.CompareAndSwapMark(object, mark, mark|t.lockMark)
}

// TryUnlock is the fast path of Locks.Unlock, for a thin lock entered once.
func (t *Thread) TryUnlock(object heap.Ref) bool {
	mark := t.Mark(object)
	return mark&^heap.AgeMask == t.lockMark && t.CompareAndSwapMark(object, mark, mark&heap.AgeMask)
}

// MonitorOf returns the object that the synchronized method m locks when it is called with frame f.
func (t *Thread) MonitorOf(m *loader.Method, f Frame) (heap.Ref, error) {
	if m.IsStatic() {
		return t.MirrorRef(m.Class)
	}
	return *f.RefSlot(0), nil
}

// IdentityHash is that of Locks, with a fast path for an object that has one. It is not a safepoint.
func (t *Thread) IdentityHash(object heap.Ref) int32 {
	if object != heap.Null {
		if hash, found := monitor.HashIn(t.Mark(object)); found {
			return hash
		}
	}
	return t.Locks.IdentityHash(object)
}

// MonitorEnter is that instruction, for an object that is not null. It throws only for a Cancellation.
func (t *Thread) MonitorEnter(object heap.Ref) error {
	if !t.Locks.LockOrGiveUp(object) {
		return t.Canceller.throw()
	}
	return nil
}

func unbalanced() error { return Errorf(IllegalMonitorStateException, "") }

// Track comes before each monitorenter, monitorexit and return of a method with unstructured locking, and
// fails if HotSpot would not let frame f do that. object is null for a return. It is not a safepoint.
func (t *Thread) Track(m *loader.Method, f Frame, bci int, object heap.Ref) error {
	op := classfile.Opcode(m.Code().Bytes[bci])
	switch {
	case op.IsReturn() && t.tracked.IsUnbalanced(f.start):
		return unbalanced()
	case object == heap.Null: // the instruction itself will throw, unless it returns
		return nil
	}
	isOwn := m.IsSynchronized() && object == *f.RefSlot(m.Locals - 1)
	if !t.tracked.Note(monitor.TrackedLock{Frame: f.start, Object: object, Exited: op == classfile.Monitorexit}, isOwn) {
		return unbalanced()
	}
	return nil
}

// Abandon releases the monitors of frame f, which the pending exception ends.
// If its locking was not balanced, another exception takes the place of that one (JVMS §6.5, athrow).
func (t *Thread) Abandon(m *loader.Method, f Frame) {
	var err error
	holdsOwn := m.IsSynchronized()
	for t.tracked.IsUnbalanced(f.start) {
		if lock := t.tracked.Pop(); lock.Exited {
			holdsOwn = false
		} else {
			t.Discard(t.Locks.Unlock(lock.Object))
		}
		err = unbalanced()
	}
	if holdsOwn && (!t.Canceller.mayLackMonitor(m) || t.Locks.Holds(*f.RefSlot(m.Locals - 1))) {
		err = cmp.Or(t.Locks.Unlock(*f.RefSlot(m.Locals - 1)), err)
	}
	if err != nil {
		t.TakeException()
		t.Raise(err)
	}
}

// A monitorClient is a thread as its Locker sees it.
type monitorClient struct{ t *Thread }

func (c monitorClient) SetStatus(status threadstate.Status) { c.t.setStatus(status) }
func (c monitorClient) Wake()                               { c.t.send(&c.t.wake) }
func (c monitorClient) AwaitWake()                          { c.t.Blocking(func() { <-c.t.wake }) }
func (c monitorClient) IsInterrupted() bool                 { return c.t.IsInterrupted() }
func (c monitorClient) TakeInterrupt() bool                 { return c.t.TakeInterrupt() }
func (c monitorClient) GivesUpWaiting(wakeUps int) bool     { return c.t.Canceller.givesUpWaiting(wakeUps) }

func (c monitorClient) Await(timeout time.Duration, done func() bool) error {
	return c.t.await(timeout, done)
}

func (c monitorClient) BeginWait(object heap.Ref) (end func()) {
	return c.t.VM.Observers.beginWait(func(o LockObserver) func() { return o.BeginMonitorWait(c.t, object) })
}

func (c monitorClient) DeflateSoon() {
	c.t.AtNextPoll(func(t *Thread) { t.StopFor(Unlogged, func() { t.VM.monitors.DeflateIdle(t.Memory) }) })
}

package bridge

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const (
	defaultCancelGrace = 10 * time.Second
	// setUpInterval is the time between two looks at a thread whose interrupt is being put off.
	setUpInterval = 10 * time.Millisecond
)

// ErrForcedOut is the error of a call with an object that an abandoned call was still using at the end of its grace period.
var ErrForcedOut = errors.New("the object may be half changed: a cancelled call that used it was forced out after Config.CancelGrace")

// An abandonedCall is one that Java is still in, though its context has ended and Go has left.
// Its thread is interrupted, and forced out at the end of the grace period.
type abandonedCall struct {
	bridge *Bridge
	thread *rt.Thread
	// uses are handles of that thread. Any running thread may read them while the call is listed.
	uses         []rt.Handle
	grace        *time.Timer
	cancellation *rt.Cancellation

	// These are closed when Java has returned, when no interrupt is on its way any more,
	// when the grace period has run out, and when the thread has been given back.
	returned, interrupted, forced, gone chan struct{}
}

// abandonedCalls keeps later calls off the objects of a VM's abandoned calls. Objects move, so they
// are compared by a running thread, which reaches no safepoint while it holds mu.
type abandonedCalls struct {
	// entries counts both lists, and spares calls the lock while they are empty.
	entries atomic.Int64
	mu      sync.Mutex
	calls   []*abandonedCall
	// spoiled has the keys of rt.Accompany, which keep nothing alive, for the objects of calls that were forced out.
	spoiled []int64
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// holdInUse returns a handle to an object that Go has passed, which must last until the call ends.
// Classes and enum constants are shared by all, so no call has them to itself.
func (c *caller) holdInUse(ref heap.Ref) rt.Handle {
	object := c.Hold(ref)
	if class := object.Class(); class != c.VM.Known.Class && !class.Flags.Has(classfile.Enum) {
		c.uses = append(c.uses, object)
	}
	return object
}

// abandon is called by the goroutine that leaves.
func (c *caller) abandon(uses []rt.Handle) *abandonedCall {
	b, number := c.bridge, c.Number
	a := &abandonedCall{bridge: b, thread: c.Thread, uses: uses,
		cancellation: c.Canceller.NewCancellation(func() { b.vm.Host.Signal(number) }),
		returned:     make(chan struct{}), interrupted: make(chan struct{}), forced: make(chan struct{}), gone: make(chan struct{})}
	all := &b.abandoned
	all.change(func() { all.calls = append(all.calls, a) })
	if c.loan != nil {
		c.loan.abandoned.Store(a)
	}
	a.grace = time.AfterFunc(b.options.CancelGrace, a.force)
	go func() {
		defer close(a.interrupted)
		_ = b.doInPlace(context.Background(), a.interrupt) // if that fails, the grace period still ends
	}()
	return a
}

// interrupt lets a class's initialiser or the like finish first, since an interrupt could spoil that for the whole VM.
func (a *abandonedCall) interrupt(c *caller) error {
	for !isClosed(a.returned) {
		settingUp := false
		c.Inspect(a.thread, func() { settingUp = a.thread.Canceller.IsSettingUp() })
		if !settingUp {
			return interruptThread(c.Thread, a.thread)
		}
		c.Blocking(func() { time.Sleep(setUpInterval) })
	}
	return nil
}

func interruptThread(t, target *rt.Thread) error {
	_, err := t.CallVirtual(t.Hold(target.Object()), "interrupt", "()V")
	return err
}

func (a *abandonedCall) force() {
	a.bridge.abandoned.change(func() {
		if !isClosed(a.returned) {
			close(a.forced)
		}
	})
	if isClosed(a.forced) {
		a.cancellation.Fire()
	}
}

// conclude is called by the call's thread when Java has returned. It leaves the thread
// interrupted only if it was so before the call, or if it is in an abandoned call further out.
func (a *abandonedCall) conclude(wasInterrupted bool) {
	t, all := a.thread, &a.bridge.abandoned
	all.change(func() { close(a.returned) })
	a.cancellation.Disarm()
	if isClosed(a.forced) {
		all.spoil(t, a.uses)
	}
	all.change(func() {
		all.calls = slices.DeleteFunc(all.calls, func(other *abandonedCall) bool { return other == a })
	})

	t.Blocking(func() { <-a.interrupted })
	a.bridge.vm.Host.DropSignal(t.Number)
	t.TakeInterrupt()
	inAbandonedCall := slices.ContainsFunc(all.list(), func(outer *abandonedCall) bool { return outer.thread == t })
	if wasInterrupted || inAbandonedCall {
		if err := interruptThread(t, t); err != nil {
			t.Catch(err) // nobody is left to hear of it
		}
	}
}

func (a *abandonedCall) close() {
	a.grace.Stop()
	close(a.gone)
}

// await returns nil once the call's thread has been given back, or the VM has halted.
func (a *abandonedCall) await(ctx context.Context) error {
	select {
	case <-a.gone:
	case <-a.bridge.vm.Runtime.Halted():
	case <-a.forced:
		if !isClosed(a.gone) {
			return ErrForcedOut
		}
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}

// awaitAbandoned waits until no abandoned call has any of the objects.
func (c *caller) awaitAbandoned(objects []rt.Handle) error {
	all := &c.bridge.abandoned
	for len(objects) > 0 && all.entries.Load() > 0 {
		user, err := all.userOf(c.Thread, objects)
		if user == nil {
			return err
		}
		c.Blocking(func() { err = user.await(c.ctx) })
		if err != nil {
			return err
		}
	}
	return nil
}

// userOf returns an abandoned call that has one of the objects, or nil. One on t itself is waiting for t's call, and does not count.
func (all *abandonedCalls) userOf(t *rt.Thread, objects []rt.Handle) (user *abandonedCall, err error) {
	wanted := make(map[heap.Ref]bool, len(objects))
	for _, object := range objects {
		wanted[object.Ref()] = true
	}
	all.change(func() {
		all.spoiled = slices.DeleteFunc(all.spoiled, func(key int64) bool { return t.Accompanied(key) == heap.Null })
		if slices.ContainsFunc(all.spoiled, func(key int64) bool { return wanted[t.Accompanied(key)] }) {
			err = ErrForcedOut
			return
		}
		for _, a := range all.calls {
			if a.thread != t && slices.ContainsFunc(a.uses, func(used rt.Handle) bool { return wanted[used.Ref()] }) {
				user = a
				return
			}
		}
	})
	return user, err
}

// spoil has every later call with one of the objects fail.
func (all *abandonedCalls) spoil(t *rt.Thread, objects []rt.Handle) {
	all.change(func() {
		for _, object := range objects {
			all.spoiled = append(all.spoiled, t.Accompany(object, nil))
		}
	})
}

// awaitAll waits for each call that is abandoned now, until its grace period is over.
func (all *abandonedCalls) awaitAll() {
	for _, a := range all.list() {
		_ = a.await(context.Background()) // one that is being forced out has had its time
	}
}

func (all *abandonedCalls) list() []*abandonedCall {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.Clone(all.calls)
}

func (all *abandonedCalls) change(do func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	do()
	all.entries.Store(int64(len(all.calls) + len(all.spoiled)))
}

package bridge

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A context can carry a Java thread, which calls with it then run in: one that waits for a Go function, or one that Go keeps.

var errThreadBusy = errors.New("the Java thread that the context keeps is in another call")

// threadKey finds a *loan or a *keptThread.
type threadKey struct{ *Bridge }

// A loan is a Java thread that waits for Go, and that one call at a time may use meanwhile.
type loan struct {
	sync.Mutex
	thread *rt.Thread
	// kept is nil unless Go keeps the thread.
	kept *keptThread
	// caller is made by the first call.
	caller *caller
	// abandoned is the last call on the thread whose context ended.
	abandoned atomic.Pointer[abandonedCall]
}

func (l *loan) awaitAbandoned(ctx context.Context) error {
	if a := l.abandoned.Load(); a != nil {
		return a.await(ctx)
	}
	return nil
}

// borrow returns nil if another call has the thread, or if the loan has ended.
func (l *loan) borrow(ctx context.Context, b *Bridge) (*caller, error) {
	if err := l.awaitAbandoned(ctx); err != nil {
		return nil, err
	}
	if !l.TryLock() {
		return nil, nil
	}
	if l.caller == nil {
		l.caller = &caller{bridge: b, Thread: l.thread, loan: l}
	}
	return l.caller, nil
}

// end waits for the call that has the thread, and lets no other have it.
func (l *loan) end() {
	l.Lock()
	l.endLocked()
}

func (l *loan) endLocked() {
	l.abandoned.Store(nil)
	if l.caller != nil {
		l.caller.worker.stop()
	}
}

// A keptThread serves the calls of one context. While one of them waits for a Go function, that function's calls run on top of it.
type keptThread struct {
	base      loan
	innermost atomic.Pointer[loan]
	released  atomic.Bool
}

// KeepThread returns a context whose calls all run in one new thread, until release.
func (b *Bridge) KeepThread(ctx context.Context) (kept context.Context, release func(), err error) {
	if ctx == nil {
		return nil, nil, errNilContext
	}
	owner, err := b.newCaller()
	if err != nil {
		return nil, nil, err
	}
	k := &keptThread{base: loan{thread: owner.Thread}}
	k.base.kept = k
	k.innermost.Store(&k.base)
	retire := func() { k.retire(owner) }
	unwatch := context.AfterFunc(b.vm.Runtime.Life(), retire)
	release = func() {
		unwatch()
		retire()
	}
	return context.WithValue(ctx, threadKey{b}, k), release, nil
}

// retire does not wait for a call that is under way, which may be the very one that has led here.
func (k *keptThread) retire(owner *caller) {
	switch {
	case k.released.Swap(true):
	case k.base.TryLock():
		k.base.endLocked()
		owner.retire()
	default:
		go func() {
			k.base.end()
			owner.retire()
		}()
	}
}

// borrow returns nil once the thread has been released.
func (k *keptThread) borrow(ctx context.Context, b *Bridge) (*caller, error) {
	if k.released.Load() {
		return nil, nil
	}
	if err := k.base.awaitAbandoned(ctx); err != nil {
		return nil, err
	}
	c, err := k.innermost.Load().borrow(ctx, b)
	if c == nil && err == nil && !k.released.Load() {
		err = errThreadBusy
	}
	return c, err
}

// callbackCaller returns the caller for a thread that is about to call Go.
func (b *Bridge) callbackCaller(t *rt.Thread) *caller {
	c := &caller{bridge: b, Thread: t, ctx: context.Background(), lending: &loan{thread: t}}
	if outer := *b.calls.innermost(t); outer != nil {
		c.ctx = outer.ctx
		if loan := cmp.Or(outer.loan, outer.lending); loan != nil {
			c.lending.kept = loan.kept
		}
	}
	return c
}

// callOut runs Go code of the program's, which may borrow the thread. It returns the error for a panic.
func (c *caller) callOut(body func()) error {
	l := c.lending
	panicked := c.CallOut(func() {
		if l.kept != nil {
			defer l.kept.innermost.Store(l.kept.innermost.Swap(l))
		}
		defer l.end()
		body()
	})
	if panicked != nil {
		return c.bridge.api.NewPanicError(panicked)
	}
	return nil
}

// lentContext returns the context for a Go function, which also ends if the VM halts.
func (c *caller) lentContext() (lent context.Context, end func()) {
	lent, cancel := context.WithCancel(context.WithValue(c.ctx, threadKey{c.bridge}, c.lending))
	unwatch := context.AfterFunc(c.VM.Life(), cancel)
	return lent, func() {
		unwatch()
		cancel()
	}
}

// contextForLater returns the context for a value that makes calls of its own, such as a reader.
// One that a Go function is given has the waiting thread while the function runs, and outlasts it.
func (c *caller) contextForLater() context.Context {
	if c.lending == nil {
		return c.ctx
	}
	return context.WithValue(context.WithoutCancel(c.ctx), threadKey{c.bridge}, c.lending)
}

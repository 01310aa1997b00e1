package ccall

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"unsafe"
	"weak"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// An attachment lets a thread of C's be retired when the VM halts, since it may never detach.
type attachment struct {
	// mu is held while the thread is in the VM.
	mu        sync.Mutex
	isRetired bool
	// cancel keeps the halt from retiring the thread.
	cancel func() bool
}

// Attach makes a Java thread of the one of C's that has called an entry. makeThread must give it a java.lang.Thread.
func (h *Host) Attach(in *cabi.Incoming, makeThread func(*rt.Thread) error) (*Thread, error) {
	guest, err := h.VM.NewGuest()
	if err != nil {
		return nil, err
	}
	t := &Thread{Thread: guest, host: h, system: in.Thread, isAttached: true}
	guest.Samples.BeginToCallC()
	guest.C.Record = t
	h.threads.Store(t.system, t)
	err = guest.Enter(func() error {
		err := makeThread(guest)
		if err != nil {
			guest.Discard(err)
			guest.Finish(nil)
		}
		return err
	})
	if err != nil {
		guest.Retire()
		return nil, err
	}
	t.attachment.cancel = context.AfterFunc(h.VM.Life(), t.retireAttached)
	return t, nil
}

func (t *Thread) serveAttached(body func()) bool {
	t.attachment.mu.Lock()
	defer t.attachment.mu.Unlock()
	return !t.attachment.isRetired && t.FromCThread(body)
}

func (t *Thread) retireAttached() {
	t.attachment.mu.Lock()
	defer t.attachment.mu.Unlock()
	if !t.attachment.isRetired {
		t.attachment.isRetired = true
		t.Retire()
	}
}

// Detach ends a thread that has attached, and is not in Java. An exception that is pending is uncaught.
func (t *Thread) Detach() {
	t.attachment.cancel()
	t.serveAttached(func() {
		if t.Detaching != nil {
			t.Detaching()
		}
		t.Finish(t.Pending())
	})
	t.retireAttached()
}

// An exitKey is a pthread_key_t whose destructor detaches a thread.
type exitKey struct {
	once sync.Once
	key  uintptr
	err  error
}

// The values of the key. C calls destructors in rounds, and a library's own may still need the thread in the first.
const (
	firstRound = 1 + iota
	secondRound
)

var (
	createKey = cabi.Named("pthread_key_create")
	deleteKey = cabi.Named("pthread_key_delete")
	setKey    = cabi.Named("pthread_setspecific")
)

// DetachAtExit has a thread that has just attached detach when C ends it.
func (t *Thread) DetachAtExit() error {
	exits := &t.host.exits
	exits.once.Do(func() { exits.err = t.host.createExitKey() })
	if exits.err == nil {
		setKey.Call(exits.key, firstRound)
	}
	return exits.err
}

func (h *Host) createExitKey() error {
	host := weak.Make(h) // the entry outlasts the VM, since a thread may be about to call it
	destructor, err := cabi.NewEntry(func(in *cabi.Incoming) {
		if h := host.Value(); h != nil {
			h.threadIsEnding(in)
		}
	})
	if err != nil {
		return err
	}
	key := new(uint32)
	var pinner runtime.Pinner // which also keeps the key off the stack
	pinner.Pin(key)
	defer pinner.Unpin()
	if int32(createKey.Call(uintptr(unsafe.Pointer(key)), destructor)) != 0 {
		return errors.New("the C library has no more keys for threads")
	}
	h.exits.key = uintptr(*key)
	runtime.AddCleanup(h, func(key uintptr) { deleteKey.Call(key) }, h.exits.key)
	return nil
}

func (h *Host) threadIsEnding(in *cabi.Incoming) {
	switch leaving := h.Caller(in); {
	case leaving == nil:
	case in.Integers[0] == firstRound:
		setKey.Call(h.exits.key, secondRound)
	default:
		leaving.Detach()
	}
}

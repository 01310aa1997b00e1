package interrupt

import (
	"sync/atomic"
	"time"
	"unsafe"
)

// A Target is some work, such as a Java thread, that one goroutine at a time does, and that signals are to find.
// Only that goroutine may use it, unless a method says otherwise. Its zero value is ready, for work that does not poll.
type Target struct {
	// Thread is nil for work that is not a Java thread's.
	Thread *Thread

	// place is the entry of its goroutine in targets, or nil.
	place   atomic.Pointer[entry]
	isAway  bool
	burst   burst
	isAsked atomic.Uintptr
	isDue   atomic.Uintptr
	// charged is the processor time that signals have found the work using, and taken the part of it that Take has returned.
	charged atomic.Uintptr
	taken   uintptr
	// capture is the address of a *Capture, or 0.
	capture uintptr
}

// A Thread describes a Java thread to the handler.
type Thread struct {
	// The thread is in machine code if the pc is within Code, and the register for the thread holds Address.
	Code    *Bounds
	Address uintptr
	// StackStart is the lowest address of its Java stack.
	StackStart uintptr
	// Limit is cleared to make it poll.
	Limit *atomic.Uintptr
	// MayBlock is set while it is not running Java code.
	MayBlock *atomic.Bool
	// CallsC says that no signal may find it asleep, since C may not expect a call to be cut short.
	CallsC bool
}

// Bounds are a range of addresses.
type Bounds struct{ Start, End uintptr }

//go:nosplit
//go:norace
func (b *Bounds) contain(address uintptr) bool { return b.Start <= address && address < b.End }

// targets has the *Target that each goroutine last adopted. Its entries stay, as Go's records do.
var targets directory

// Adopt says that the caller's goroutine does the work from now on.
func (t *Target) Adopt() {
	t.isAway = false
	g, place := uintptr(currentGoroutine()), t.place.Load()
	if place == nil || place.key != g {
		t.Drop()
		place = targets.entry(g)
		t.place.Store(place)
	}
	if atomic.LoadPointer(&place.value) != unsafe.Pointer(t) {
		atomic.StorePointer(&place.value, unsafe.Pointer(t))
	}
}

// Leave says that the goroutine goes on to something else. It is cheap to Adopt the work again.
func (t *Target) Leave() { t.isAway = true }

// Drop is Leave for work that is over. Any goroutine may call it then.
func (t *Target) Drop() {
	if place := t.place.Load(); place != nil {
		atomic.CompareAndSwapPointer(&place.value, unsafe.Pointer(t), nil)
	}
}

//go:nosplit
//go:norace
//go:nocheckptr
func targetOn(g goroutine) *Target {
	if t := (*Target)(targets.value(uintptr(g))); t != nil && !t.isAway {
		return t
	}
	return nil
}

// systemThread returns the one that has just been doing the work, or nil if its goroutine waits.
func (t *Target) systemThread() *systemThread {
	place := t.place.Load()
	if place == nil {
		return nil
	}
	return systemThreadOf(goroutine(place.key).runner())
}

// Ask makes a sample due. Machine code seldom polls, and a thread that knew of the sample would be found at its poll.
// So where there is any, only a signal makes it due, which notes where the thread is. Any goroutine may call it.
func (t *Target) Ask() {
	hasMissedSignal := t.isAsked.Swap(1) != 0
	if !hasMissedSignal && samplers.Load() > 0 && t.Thread.Code.End != 0 {
		if thread := t.systemThread(); thread != nil && thread.signal() {
			return
		}
	}
	t.makeDue()
}

func (t *Target) makeDue() {
	if t.Thread != nil {
		t.isDue.Store(1)
		t.Thread.Limit.Store(0)
	}
}

// interrupt is the handler's part, on the goroutine's own system thread.
//
//go:nosplit
//go:norace
func (t *Target) interrupt(used time.Duration, at registers, spare *Capture) {
	if used != 0 {
		*plain(&t.charged) += uintptr(used)
		t.burst.samples++
	}
	thread := t.Thread
	if thread == nil || used == 0 && *plain(&t.isAsked) == 0 {
		return
	}
	isInMachineCode := thread.Code.contain(at.pc) && at.thread == thread.Address
	if isInMachineCode && t.capture == 0 && spare.fill(at, thread.StackStart) {
		t.capture = uintptr(unsafe.Pointer(spare))
	}
	*plain(&t.isDue) = 1
	*plain(thread.Limit) = 0
}

// IsDue reports whether there is a sample to take. Any goroutine may call it.
func (t *Target) IsDue() bool { return t.isDue.Load() != 0 }

// Capture returns where machine code was interrupted for the sample that is due, or nil. It lasts until Take or DiscardCapture.
func (t *Target) Capture() *Capture {
	if t.capture == 0 {
		return nil
	}
	return (*Capture)(unsafe.Pointer(wordAt(t.capture)))
}

// DiscardCapture has the sample count as one that found no machine code.
func (t *Target) DiscardCapture() {
	if c := t.Capture(); c != nil {
		t.capture = 0
		c.isInUse.Store(0)
	}
}

// Take ends the sample that is due, and returns the processor time that it stands for.
// Another goroutine may call it while the work is stopped.
func (t *Target) Take() (used time.Duration) {
	t.DiscardCapture()
	t.isAsked.Store(0)
	t.isDue.Store(0)
	charged := t.charged.Load()
	used, t.taken = time.Duration(charged-t.taken), charged
	return used
}

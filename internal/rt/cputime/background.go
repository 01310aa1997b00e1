package cputime

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// A Background is the processor time of a goroutine that works for no thread. It is measured only while someone watches.
type Background struct {
	Watchers atomic.Int32

	mu      sync.Mutex
	account Account
}

// Do does some of that work. Only one goroutine at a time may.
func (b *Background) Do(work func()) {
	if b.Watchers.Load() > 0 {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		b.measure(unix.Gettid())
		defer b.measure(0)
	}
	work()
}

func (b *Background) measure(osThread int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a := &b.account
	a.measured, a.osThread = a.measuredSoFar(), osThread
	if osThread != 0 {
		a.whenPinned = ofThread(osThread)
	}
}

// Used returns the time so far, including that of work under way.
func (b *Background) Used() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.account.measuredSoFar().Total
}

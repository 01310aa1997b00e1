package rt

import (
	"sync"
	"sync/atomic"
	"time"
)

// accounting says what a VM measures of its threads, beyond what costs nothing.
type accounting struct {
	timeStalls       atomic.Bool
	cpu              cpuTiming
	allocatedByEnded atomic.Uint64
}

// An account is what one thread has used and how it has been held up.
type account struct {
	// granted is the bytes of the thread's objects and of what is left in its buffer.
	granted uint64
	cpu     cpuAccount

	mu              sync.Mutex // guards the rest, since a notifier changes a waiter's status
	blocked, waited Stalls
	present         *Stalls   // nil while the thread is runnable
	since           time.Time // zero unless the present stall is being timed
}

// Stalls sums the times that a thread was blocked, or that it waited.
type Stalls struct {
	Count int64
	Time  time.Duration
}

// noteStatus ends one stall and begins another, if the status is of a new kind.
func (t *Thread) noteStatus(status Status) {
	a := &t.account
	var next *Stalls
	switch status {
	case BlockedOnLock:
		next = &a.blocked
	case Sleeping, Waiting, WaitingTimed, Parked, ParkedTimed:
		next = &a.waited
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if next != a.present {
		a.settle()
		if a.present = next; next != nil {
			next.Count++
		}
		a.startTimer(t.VM)
	}
}

func (a *account) settle() {
	if !a.since.IsZero() {
		a.present.Time += time.Since(a.since)
		a.since = time.Time{}
	}
}

func (a *account) startTimer(vm *VM) {
	if a.present != nil && vm.accounting.timeStalls.Load() {
		a.since = time.Now()
	}
}

// Stalls returns the thread's stalls, the present one included. Any goroutine may call it.
func (t *Thread) Stalls() (blocked, waited Stalls) {
	a := &t.account
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settle()
	a.startTimer(t.VM)
	return a.blocked, a.waited
}

// TimesStalls reports whether stalls are timed as well as counted.
func (vm *VM) TimesStalls() bool { return vm.accounting.timeStalls.Load() }

// TimeStalls turns the timing of stalls on or off. Either way it starts again from zero.
func (vm *VM) TimeStalls(on bool) {
	vm.accounting.timeStalls.Store(on)
	for _, t := range vm.Threads() {
		a := &t.account
		a.mu.Lock()
		a.blocked.Time, a.waited.Time, a.since = 0, 0, time.Time{}
		a.startTimer(vm)
		a.mu.Unlock()
	}
}

// Allocated returns the bytes of all objects that the thread has made. The thread must be the caller's own or stopped.
func (t *Thread) Allocated() uint64 { return t.account.granted - t.bufferRoom() }

func (t *Thread) bufferRoom() uint64 { return uint64(t.Buffer.End + t.sampler.withheld - t.Buffer.Top) }

// setAllocated tells the account of a new buffer.
func (t *Thread) setAllocated(bytes uint64) {
	t.account.granted = bytes + t.bufferRoom()
}

// Allocated returns the bytes of all objects ever made. The world must be stopped.
func (vm *VM) Allocated() uint64 {
	total := vm.accounting.allocatedByEnded.Load()
	for _, t := range vm.Threads() {
		total += t.Allocated()
	}
	return total
}

// closeAccount is the last that a thread does. It holds the world.
func (t *Thread) closeAccount() {
	t.VM.accounting.allocatedByEnded.Add(t.Allocated())
	t.closeCPUAccount()
}

// ResetPeakThreads makes the present number of threads the peak.
func (vm *VM) ResetPeakThreads() {
	vm.threads.mu.Lock()
	defer vm.threads.mu.Unlock()
	vm.threads.counts.Peak = vm.threads.counts.Live - vm.threads.counts.Virtual
}

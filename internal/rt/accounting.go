package rt

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// accounting says what a VM measures of its threads, beyond what costs nothing.
type accounting struct {
	timeStalls, timeCPU atomic.Bool
	pinned              atomic.Int32
	allocatedByEnded    atomic.Uint64
}

// An account is what one thread has used and how it has been held up.
type account struct {
	// granted is the bytes of the thread's objects and of what is left in its buffer.
	granted uint64
	// osThread is the id of the system thread that the goroutine is pinned to, 0 for none, or -1 if it was refused one.
	osThread      int
	cpuWhenPinned CPUTime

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
	t.unpin()
}

// A CPUTime is processor time in all, and the part of it outside the kernel.
type CPUTime struct{ Total, User time.Duration }

// TimeCPU turns the measuring of each thread's processor time on or off. Linux measures only its own
// threads, so each goroutine is pinned to one meanwhile, which makes blocking and waking slower.
func (vm *VM) TimeCPU(on bool) {
	vm.accounting.timeCPU.Store(on)
	for _, t := range vm.Threads() {
		t.AtNextPoll((*Thread).pinIfTimed)
	}
}

// TimesCPU reports whether processor time is being measured.
func (vm *VM) TimesCPU() bool { return vm.accounting.timeCPU.Load() }

func (t *Thread) pinIfTimed() {
	switch a, pinned := &t.account, &t.VM.accounting.pinned; {
	case !t.VM.TimesCPU() || t.virtual:
		t.unpin()
	case a.osThread > 0:
	case t.entered > 0: // the goroutine is not ours to pin
		a.osThread = -1
	case int(pinned.Add(1)) > t.VM.SystemThreadShare():
		pinned.Add(-1)
		a.osThread = -1
	default:
		runtime.LockOSThread()
		a.osThread = unix.Gettid()
		a.cpuWhenPinned = cpuTimeOf(a.osThread)
	}
}

func (t *Thread) unpin() {
	if t.account.osThread > 0 {
		runtime.UnlockOSThread()
		t.VM.accounting.pinned.Add(-1)
	}
	t.account.osThread = 0
}

// CPUTime returns what the thread has used since TimeCPU turned measuring on. ok is false
// if there were too many threads for it to be measured. The thread must be the caller's own or stopped.
func (t *Thread) CPUTime() (used CPUTime, ok bool) {
	a := &t.account
	if a.osThread <= 0 {
		return CPUTime{}, a.osThread == 0 // 0: it has been blocked ever since
	}
	now := cpuTimeOf(a.osThread)
	total := now.Total - a.cpuWhenPinned.Total
	return CPUTime{total, min(now.User-a.cpuWhenPinned.User, total)}, true // user time moves in whole ticks
}

// cpuTimeOf reads a thread's clocks, whose ids are laid out in Linux's posix-timers.h.
func cpuTimeOf(osThread int) CPUTime {
	const user, scheduled, perThread = 1, 2, 4
	read := func(clock int32) time.Duration {
		var used unix.Timespec
		_ = unix.ClockGettime(^int32(osThread)<<3|perThread|clock, &used) // fails only for a thread that has ended
		return time.Duration(used.Nano())
	}
	return CPUTime{User: read(user), Total: read(scheduled)}
}

// ResetPeakThreads makes the present number of threads the peak.
func (vm *VM) ResetPeakThreads() {
	vm.threads.mu.Lock()
	defer vm.threads.mu.Unlock()
	vm.threads.counts.Peak = vm.threads.counts.Live - vm.threads.counts.Virtual
}

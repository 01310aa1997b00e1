package rt

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// Linux measures only its own threads, and pinning a goroutine to one makes blocking and waking slower. So a
// thread's processor time is estimated, as the time for which it was not safe, until Java first asks for any.
// From then on threads are pinned, and what Linux measures is added to the estimates.

// cpuTiming is a VM's part in that.
type cpuTiming struct {
	disabled, asked atomic.Bool
	pinned          atomic.Int32
	// usedByEnded is guarded by the world's lock.
	usedByEnded time.Duration
}

// A cpuAccount is a thread's part. It is guarded by Thread.running.
type cpuAccount struct {
	// estimate is on while the thread is not pinned. Virtual threads do without, and so do guests until Java asks.
	estimate stopwatch
	// measured is what the thread used while it was pinned before.
	measured CPUTime
	// osThread is the id of the system thread that the goroutine is pinned to, or 0.
	osThread   int
	whenPinned CPUTime
}

// A CPUTime is processor time in all, and the part of it outside the kernel.
type CPUTime struct{ Total, User time.Duration }

// TimesCPU reports whether Java may ask for the processor time of threads, as it may at first.
func (vm *VM) TimesCPU() bool { return !vm.accounting.cpu.disabled.Load() }

// TimeCPU changes that. Turning it off unpins the threads.
func (vm *VM) TimeCPU(on bool) {
	vm.accounting.cpu.disabled.Store(!on)
	vm.chooseCPUClocks()
}

// MeasureCPU must come before CPUTime. It is a safepoint.
func (t *Thread) MeasureCPU() {
	timing := &t.VM.accounting.cpu
	if !timing.asked.Load() {
		t.StopTheWorld(func() {
			if !timing.asked.Load() {
				t.VM.scaleEstimates()
				timing.asked.Store(true)
				t.VM.chooseCPUClocks()
			}
		})
	}
	t.chooseCPUClock()
}

// scaleEstimates keeps their sum within what the process has used, since a thread that
// is not safe may be waiting for a core. The world is stopped.
func (vm *VM) scaleEstimates() {
	threads, sum := vm.platformThreads(), vm.accounting.cpu.usedByEnded
	for _, t := range threads {
		sum += t.account.cpu.estimate.total
	}
	share := min(1, float64(processCPUTime())/float64(max(sum, 1)))
	for _, t := range threads {
		w := &t.account.cpu.estimate
		w.total = time.Duration(float64(w.total) * share)
		w.totalAtWindowStart = min(w.totalAtWindowStart, w.total)
	}
}

// platformThreads finds them among the awake, since only virtual threads rest.
func (vm *VM) platformThreads() []*Thread {
	return slices.DeleteFunc(vm.AwakeThreads(), func(t *Thread) bool { return t.virtual })
}

func (vm *VM) chooseCPUClocks() {
	for _, t := range vm.platformThreads() {
		t.AtNextPoll((*Thread).chooseCPUClock)
	}
}

// chooseCPUClock has the thread, which is the caller's own, measured if it should and can be, and otherwise estimated.
func (t *Thread) chooseCPUClock() {
	if t.virtual {
		return
	}
	a := &t.account.cpu
	switch measures := t.VM.accounting.cpu.asked.Load() && t.VM.TimesCPU(); {
	case !measures:
		t.unpin()
	case a.osThread == 0 && t.entered == 0: // a guest's goroutine is not ours to pin
		t.pin()
	}
	a.estimate.turn(a.osThread == 0)
}

// pin does nothing if the VM has taken its share of system threads.
func (t *Thread) pin() {
	a, pinned := &t.account.cpu, &t.VM.accounting.cpu.pinned
	if int(pinned.Add(1)) > t.VM.SystemThreadShare() {
		pinned.Add(-1)
		return
	}
	runtime.LockOSThread()
	a.osThread = unix.Gettid()
	a.whenPinned = cpuTimeOf(a.osThread)
}

func (t *Thread) unpin() {
	if a := &t.account.cpu; a.osThread != 0 {
		a.measured, a.osThread = a.measuredSoFar(), 0
		runtime.UnlockOSThread()
		t.VM.accounting.cpu.pinned.Add(-1)
	}
}

func (t *Thread) closeCPUAccount() {
	t.unpin()
	t.VM.accounting.cpu.usedByEnded += t.account.cpu.estimate.total
}

// CPUTime returns what the thread has used. It must be the caller's own or stopped.
func (t *Thread) CPUTime() CPUTime {
	a := &t.account.cpu
	measured := a.measuredSoFar()
	return CPUTime{measured.Total + a.estimate.total, measured.User + a.estimate.total}
}

func (a *cpuAccount) measuredSoFar() CPUTime {
	if a.osThread == 0 {
		return a.measured
	}
	now := cpuTimeOf(a.osThread)
	total := now.Total - a.whenPinned.Total
	user := min(now.User-a.whenPinned.User, total) // it moves in whole ticks
	return CPUTime{a.measured.Total + total, a.measured.User + user}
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

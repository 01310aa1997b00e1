// Package cputime gives the processor time of a goroutine.
//
// Linux measures only its own threads, and pinning a goroutine to one makes blocking and waking slower. So a
// thread's processor time is estimated, as the time for which it was not safe, until Java first asks for any.
// From then on threads are pinned, and what Linux measures is added to the estimates.
//
// An Account is used by its own thread, or by whoever has stopped that.
package cputime

import (
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// A Time is processor time in all, and the part of it outside the kernel.
type Time struct{ Total, User time.Duration }

// A Timing is what the threads of one VM share.
type Timing struct {
	// Disabled is set while Java may not ask for the time of threads, and Asked once it has.
	Disabled, Asked atomic.Bool
	pinned          atomic.Int32
	// usedByEnded is guarded by the lock under which the VM stops its threads.
	usedByEnded time.Duration
}

// Measures reports whether threads should be pinned.
func (timing *Timing) Measures() bool { return timing.Asked.Load() && !timing.Disabled.Load() }

// ScaleEstimates keeps their sum within what the process has used, since a thread that
// counts as running may be waiting for a core. The threads are stopped.
func (timing *Timing) ScaleEstimates(accounts []*Account) {
	sum := timing.usedByEnded
	for _, a := range accounts {
		sum += a.estimate.total
	}
	share := min(1, float64(OfProcess())/float64(max(sum, 1)))
	for _, a := range accounts {
		w := &a.estimate
		w.total = time.Duration(float64(w.total) * share)
		w.totalAtWindowStart = min(w.totalAtWindowStart, w.total)
	}
}

// Measure pins the caller's goroutine, whose account is a, unless limit of them are pinned. If so, it estimates.
func (timing *Timing) Measure(a *Account, limit int) {
	if a.osThread == 0 {
		timing.pin(a, limit)
	}
	a.estimate.turn(a.osThread == 0)
}

func (timing *Timing) pin(a *Account, limit int) {
	if int(timing.pinned.Add(1)) > limit {
		timing.pinned.Add(-1)
		return
	}
	runtime.LockOSThread()
	a.osThread = unix.Gettid()
	a.whenPinned = ofThread(a.osThread)
}

// Estimate unpins the caller's goroutine, whose account is a, and estimates from now on.
func (timing *Timing) Estimate(a *Account) {
	timing.unpin(a)
	a.estimate.turn(true)
}

func (timing *Timing) unpin(a *Account) {
	if a.osThread != 0 {
		a.measured, a.osThread = a.measuredSoFar(), 0
		runtime.UnlockOSThread()
		timing.pinned.Add(-1)
	}
}

// Close is the last that a thread does with its account.
func (timing *Timing) Close(a *Account) {
	timing.unpin(a)
	timing.usedByEnded += a.estimate.total
}

// An Account is one thread's time. It counts nothing until the first Measure or Estimate.
type Account struct {
	// estimate is on while the thread is not pinned.
	estimate stopwatch
	// measured is what the thread used while it was pinned before.
	measured Time
	// osThread is the id of the system thread that the goroutine is pinned to, or 0.
	osThread   int
	whenPinned Time
}

// Resume says that the thread runs again.
func (a *Account) Resume() { a.estimate.startLap() }

// Pause says that the thread may block.
func (a *Account) Pause() { a.estimate.endLap() }

// IsPinned reports whether Linux measures the thread.
func (a *Account) IsPinned() bool { return a.osThread != 0 }

// Used returns what the thread has used.
func (a *Account) Used() Time {
	measured := a.measuredSoFar()
	return Time{measured.Total + a.estimate.total, measured.User + a.estimate.total}
}

func (a *Account) measuredSoFar() Time {
	if a.osThread == 0 {
		return a.measured
	}
	now := ofThread(a.osThread)
	total := now.Total - a.whenPinned.Total
	user := min(now.User-a.whenPinned.User, total) // it moves in whole ticks
	return Time{a.measured.Total + total, a.measured.User + user}
}

// The kinds of a thread's clocks, whose ids are laid out in Linux's posix-timers.h.
const tickClock, userClock, schedulerClock = 0, 1, 2

func clockOf(osThread int, kind int32) int32 {
	const perThread = 4
	return ^int32(osThread)<<3 | perThread | kind
}

// TicksOfThread returns the id of the clock that adds up the kernel's ticks that have found a system thread running.
func TicksOfThread(osThread int) int32 { return clockOf(osThread, tickClock) }

func ofThread(osThread int) Time {
	read := func(kind int32) time.Duration {
		var used unix.Timespec
		_ = unix.ClockGettime(clockOf(osThread, kind), &used) // fails only for a thread that has ended
		return time.Duration(used.Nano())
	}
	return Time{User: read(userClock), Total: read(schedulerClock)}
}

// OfProcess returns the processor time of the whole process.
func OfProcess() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // fails only for a bad clock or address
	return time.Duration(used.Nano())
}

package interrupt

import (
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A timer is one of the kernel's, which sends the signal to a system thread.
type timer int32

// A signalEvent is the kernel's struct sigevent.
type signalEvent struct {
	value                  uintptr
	signal, notify, thread int32
	_                      [11]int32
}

func newTimer(clock int32, thread, tag uintptr) (t timer, ok bool) {
	const notifyThread = 4 // SIGEV_THREAD_ID
	event := signalEvent{value: tag, signal: int32(unix.SIGURG), notify: notifyThread, thread: int32(thread)}
	_, _, errno := unix.RawSyscall(unix.SYS_TIMER_CREATE, uintptr(clock), uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&t)))
	return t, errno == 0
}

// set has the timer go off after a delay, or never if that is 0, and then at an interval, unless that is 0.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (t timer) set(delay, interval time.Duration) {
	times := unix.ItimerSpec{Value: timespec(delay), Interval: timespec(interval)}
	// This fails only for a timer that has been deleted, or whose thread has ended.
	systemCall(unix.SYS_TIMER_SETTIME, uintptr(t), 0, uintptr(unsafe.Pointer(&times)))
}

//go:nosplit
//go:norace
func timespec(d time.Duration) unix.Timespec {
	return unix.Timespec{Sec: int64(d / time.Second), Nsec: int64(d % time.Second)}
}

func (t timer) delete() {
	_, _, _ = unix.RawSyscall(unix.SYS_TIMER_DELETE, uintptr(t), 0, 0) // fails only for an unknown timer
}

// A signalInfo is the start of the kernel's siginfo_t, as it is for a timer.
type signalInfo struct {
	_, _, code, _ int32
	_, overruns   int32
	tag           uintptr
}

// expirationsOf returns how often the timer with a tag has gone off for this signal, which is 0 if that has another cause.
//
//go:nosplit
//go:norace
func (info *signalInfo) expirationsOf(tag uintptr) int32 {
	const fromTimer = -2 // SI_TIMER
	if info.code != fromTimer || info.tag != tag {
		return 0
	}
	return 1 + info.overruns
}

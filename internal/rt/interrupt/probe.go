// Package interrupt finds out where a thread is, by sending a signal to the system thread that runs it, and can make
// machine code poll when Go wants it to yield.
//
// The signal is SIGURG, with which Go preempts goroutines. So every Go program already puts up with it at any moment,
// and one that comes late does no harm. While it is installed, this package's handler runs first and then jumps to
// the one that it found. It is assembly, touches only the relay and the armed probes, and never waits.
package interrupt

import (
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Target describes a thread to the handler.
type Target struct {
	// The thread is in machine code if the pc is within these bounds, and the register for the thread holds Thread.
	CodeStart, CodeEnd, Thread uintptr
	// StackStart is the lowest address of its Java stack.
	StackStart uintptr
	// Wherever the signal finds the thread, Due is set and then Limit is cleared.
	Due   *atomic.Uint32
	Limit *atomic.Uintptr
}

// copiedStack is how many bytes of the top of a Java stack are kept.
const copiedStack = 64 << 10

// A Capture is the state of machine code at the moment of a signal.
type Capture struct {
	// Frame is the register for the frame.
	PC, Frame uintptr
	// Return is the latest return address that a call instruction has left, and OuterReturn the word under it.
	Return, OuterReturn uintptr

	// stack has the words from stackStart up to and including the one at Frame.
	stackStart uintptr
	stack      *[copiedStack]byte
}

var stackCopies = sync.Pool{New: func() any { return new([copiedStack]byte) }}

// Copy returns the copy of the Java stack's memory at an address, or nil if it was not kept.
func (c *Capture) Copy(address uintptr) unsafe.Pointer {
	if address < c.stackStart || address > c.Frame {
		return nil
	}
	return unsafe.Pointer(&c.stack[address-c.stackStart])
}

// Discard has the probe count as one that found no machine code.
func (c *Capture) Discard() { c.PC = 0 }

// A Probe is one interruption of a thread.
type Probe struct {
	target  Target
	capture Capture

	slot      *slot
	disarming sync.Once
	// timer is the kernel's, or noTimer. watchdog disarms a probe whose signal is lost, or whose thread does not come back for it.
	timer    int32
	watchdog *time.Timer
}

const (
	noTimer  = -1
	patience = time.Second
)

// A slot shows a probe to the handler, which has no other way to find one.
type slot struct {
	// state is the id of the system thread that the probe waits for, or else one of the constants below.
	state atomic.Int64
	probe *Probe
}

const (
	slotFree  = 0
	slotBusy  = -1
	slotFired = -2
	slotCount = 256
)

var slots [slotCount]slot

// Now interrupts a system thread of this process. It returns nil if it cannot.
func Now(target Target, osThread int) *Probe {
	return start(target, osThread, func(*Probe) error { return unix.Tgkill(unix.Getpid(), osThread, unix.SIGURG) })
}

// After interrupts the caller's own system thread after a delay. It returns nil if it cannot.
func After(target Target, delay time.Duration) *Probe {
	osThread := unix.Gettid()
	return start(target, osThread, func(p *Probe) error { return p.setTimer(osThread, delay) })
}

func start(target Target, osThread int, send func(*Probe) error) *Probe {
	p := &Probe{target: target, timer: noTimer}
	if !isInstalled.Load() || !p.arm(osThread) {
		return nil
	}
	if send(p) != nil {
		p.disarm()
		return nil
	}
	p.watchdog = time.AfterFunc(patience, func() {
		p.disarm()
		target.Due.Store(1)
		target.Limit.Store(0)
	})
	return p
}

func (p *Probe) arm(osThread int) bool {
	for i := range slots {
		if s := &slots[i]; s.state.CompareAndSwap(slotFree, slotBusy) {
			p.capture.stack = stackCopies.Get().(*[copiedStack]byte)
			p.slot, s.probe = s, p
			s.state.Store(int64(osThread))
			return true
		}
	}
	return false
}

// disarm returns once the handler cannot touch the probe any more.
func (p *Probe) disarm() {
	p.disarming.Do(func() {
		s := p.slot
		for state := s.state.Load(); state == slotBusy || !s.state.CompareAndSwap(state, slotBusy); {
			state = s.state.Load()
		}
		s.probe = nil
		s.state.Store(slotFree)
		if p.timer != noTimer {
			_, _, _ = unix.RawSyscall(unix.SYS_TIMER_DELETE, uintptr(p.timer), 0, 0) // fails only for an unknown timer
		}
	})
}

// Capture returns what the signal has found, or nil unless that was machine code. It lasts until Close.
// Only the interrupted thread may ask.
func (p *Probe) Capture() *Capture {
	if p.capture.PC == 0 {
		return nil
	}
	return &p.capture
}

// Close ends the probe, whether or not its signal has come.
func (p *Probe) Close() {
	p.watchdog.Stop()
	p.disarm()
	stackCopies.Put(p.capture.stack)
}

// A signalEvent is the kernel's struct sigevent.
type signalEvent struct {
	value                    uintptr
	signal, notify, osThread int32
	_                        [11]int32
}

func (p *Probe) setTimer(osThread int, delay time.Duration) error {
	const notifyThread = 4 // SIGEV_THREAD_ID
	event := signalEvent{signal: int32(unix.SIGURG), notify: notifyThread, osThread: int32(osThread)}
	var timer int32
	_, _, errno := unix.RawSyscall(unix.SYS_TIMER_CREATE, unix.CLOCK_MONOTONIC,
		uintptr(unsafe.Pointer(&event)), uintptr(unsafe.Pointer(&timer)))
	if errno != 0 {
		return errno
	}
	p.timer = timer
	once := unix.ItimerSpec{Value: unix.NsecToTimespec(delay.Nanoseconds())}
	_, _, errno = unix.RawSyscall6(unix.SYS_TIMER_SETTIME, uintptr(timer), 0, uintptr(unsafe.Pointer(&once)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

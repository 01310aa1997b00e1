// Package interrupt finds out where a goroutine is, by a signal to the system thread that runs it: now, or whenever that has used
// so much processor time. It can also make machine code poll when Go wants it to yield.
//
// The signal is SIGURG, with which Go preempts goroutines. So every Go program already puts up with it at any moment, and one
// that comes late does no harm. While it is installed, this package's handler runs first and then jumps to the one that it found.
//
// The handler runs on the signal's stack, unknown to Go. So nothing that it calls may grow the stack, allocate, wait, store a
// pointer or enter the race detector, as sync/atomic would. Each such function is marked nosplit and norace.
package interrupt

import (
	"sync/atomic"
	"syscall"
	"unsafe"
)

// handlerAddress returns that of the signal's handler, which is assembly that calls handle.
func handlerAddress() uintptr

// systemCall has a fourth argument of 0. In a build for a debugger, Go's own takes more stack than the linker allows the handler.
func systemCall(number, a, b, c uintptr) uintptr

// handleValue is what the assembly calls. By its name it would get a wrapper, which enters the race detector.
var handleValue = handle

var _ = handleValue // linters do not read assembly

// handle does all that is wanted of any signal, since Linux drops one that is sent while another is pending. Timers' are never dropped.
//
//go:nosplit
//go:norace
func handle(info *signalInfo, c *context) {
	at := c.registers()
	passOnRequestToYield(at)
	if *plain(&samplers) == 0 {
		return
	}
	thread := (*systemThread)(systemThreads.value(systemCall(syscall.SYS_GETTID, 0, 0, 0)))
	if thread == nil {
		return
	}
	g := thread.runner.goroutine()
	target := targetOn(g)
	used := thread.clock.advance(info, target)
	if target != nil {
		target.interrupt(used, at, &thread.capture)
	} else if g == 0 && used != 0 {
		*plain(&thread.clock.unclaimed) = uintptr(used)
	}
}

// registers are those that matter of the code that a signal has interrupted. Only machine code has a thread and a frame in them.
type registers struct {
	pc, thread, frame uintptr
	context           *context
}

// plain is how the handler gets at an atomic word.
//
//go:nosplit
//go:norace
func plain(word *atomic.Uintptr) *uintptr { return (*uintptr)(unsafe.Pointer(word)) }

//go:nosplit
//go:norace
//go:nocheckptr
func wordAt(address uintptr) *uintptr { return (*uintptr)(unsafe.Add(nil, address)) }

package interrupt

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Goroutine is the address of Go's record of one. Go reuses such records, and never frees them.
type Goroutine uintptr

// Where Go keeps g.m, the record of the system thread that runs a goroutine, and m.procid, the id of that.
const runnerOffset, osThreadOffset = 48, 64

//go:nocheckptr
func wordAt(address uintptr) uintptr { return atomic.LoadUintptr((*uintptr)(unsafe.Add(nil, address))) }

// OSThread returns the id of the system thread that has just been running the goroutine. It is 0 if the goroutine waits,
// or if probes do not work.
func (g Goroutine) OSThread() int {
	if g == 0 || !isInstalled.Load() {
		return 0
	}
	return g.osThread()
}

func (g Goroutine) osThread() int {
	runner := wordAt(uintptr(g) + runnerOffset)
	if runner == 0 {
		return 0
	}
	return int(wordAt(runner + osThreadOffset))
}

// findsOSThreads reports whether the offsets are right for this version of Go.
var findsOSThreads = sync.OnceValue(func() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }() // a fault says that they are not
	return Current().osThread() == unix.Gettid()
})

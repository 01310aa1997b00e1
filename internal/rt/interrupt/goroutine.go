package interrupt

import (
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sys/unix"
)

// A goroutine is the address of Go's record of one. Go reuses such records, and never frees them.
type goroutine uintptr

// A runner is the address of Go's record of a system thread.
type runner uintptr

// Where Go keeps g.m, m.procid and m.curg.
const (
	runnerOffset    = 48
	idOffset        = 64
	goroutineOffset = 184
)

func currentGoroutine() goroutine

// runner returns 0 for a goroutine that waits.
//
//go:norace
func (g goroutine) runner() runner { return runner(*wordAt(uintptr(g) + runnerOffset)) }

// id returns the number by which Linux knows the thread.
//
//go:norace
func (r runner) id() uintptr { return *wordAt(uintptr(r) + idOffset) }

// goroutine returns the one that the thread runs, even if that is in a system call or in C. It is 0 in Go's scheduler.
//
//go:nosplit
//go:norace
func (r runner) goroutine() goroutine { return goroutine(*wordAt(uintptr(r) + goroutineOffset)) }

// knowsGoRecords reports whether the offsets are right for this version of Go.
var knowsGoRecords = sync.OnceValue(func() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }() // a fault says that they are not
	g := currentGoroutine()
	return int(g.runner().id()) == unix.Gettid() && g.runner().goroutine() == g
})

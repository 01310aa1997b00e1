package cabi

import (
	"encoding/binary"
	"os"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/sigaction"
	"golang.org/x/sys/unix"
)

// A Crash is a fault of the processor's in code that is neither Go's nor generated. The thread has been stopped for good.
type Crash struct {
	Signal, PC, Address uint64
	// Thread is its CurrentThread.
	Thread uint64
}

// Generated describes machine code that may run on C's stack.
type Generated struct {
	Start, End uintptr
	// StackOffset is that of a word in the code's thread. If the code is on C's stack, the word is an address near its top.
	// The address to return to is WayBackOffset above that. A fault returns there, with FaultResult.
	StackOffset, WayBackOffset, FaultResult uintptr
}

// The handler reads these.
var (
	generated  atomic.Pointer[Generated]
	goHandler  uintptr
	crashesOut uintptr // a descriptor
)

var _, _ = goHandler, crashesOut // only assembly reads them

var report atomic.Pointer[func(Crash)]

func crashHandlerAddress() uintptr

// CatchCrashes puts a handler in front of Go's, which would end the process with a trace of goroutines. A later call replaces this one.
// Nothing else may change the actions of those signals.
func CatchCrashes(code Generated, reportCrash func(Crash)) error {
	generated.Store(&code)
	report.Store(&reportCrash)
	return installCrashHandler()
}

var installCrashHandler = sync.OnceValue(func() error {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC|unix.O_NONBLOCK); err != nil {
		return err
	}
	crashesOut = uintptr(ends[1])
	go func() {
		var crash Crash
		if binary.Read(os.NewFile(uintptr(ends[0]), "crashes"), binary.NativeEndian, &crash) == nil {
			(*report.Load())(crash)
		}
	}()
	action := sigaction.Of(unix.SIGSEGV)
	goHandler, action.Handler = action.Handler, crashHandlerAddress()
	for _, s := range []syscall.Signal{unix.SIGILL, unix.SIGBUS, unix.SIGFPE, unix.SIGSEGV} {
		sigaction.Set(s, action)
	}
	return nil
})

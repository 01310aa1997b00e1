package interrupt

import (
	"os"
	"strings"
	"sync/atomic"
	"unsafe"
)

// A relay describes the machine code to which the handler passes on Go's requests to yield.
type relay struct {
	code Bounds
	// limitOffset is the place, in the thread that the code has in a register, of the word that it polls.
	limitOffset uintptr
}

// currentRelay is a *relay, or nil.
var currentRelay unsafe.Pointer

// Relay has each signal that finds a thread in that code clear the word that it polls, so that the code need not look for Go's
// requests itself. Go repeats a request until it is met. Nothing may change the signal's action until stop has been called.
// stop is nil if there can be no relay, or there is one already.
func Relay(code Bounds, limitOffset uintptr) (stop func()) {
	if strings.Contains(os.Getenv("GODEBUG"), "asyncpreemptoff") { // then Go may send no signals
		return nil
	}
	uninstall := install()
	if uninstall == nil {
		return nil
	}
	if !atomic.CompareAndSwapPointer(&currentRelay, nil, unsafe.Pointer(&relay{code, limitOffset})) {
		uninstall()
		return nil
	}
	return func() {
		atomic.StorePointer(&currentRelay, nil)
		uninstall()
	}
}

//go:nosplit
//go:norace
//go:nocheckptr
func passOnRequestToYield(at registers) {
	if r := (*relay)(currentRelay); r != nil && r.code.contain(at.pc) {
		*wordAt(at.thread + r.limitOffset) = 0
	}
}

package interrupt

import (
	"os"
	"strings"
	"sync/atomic"
)

// A relay describes the machine code to which the handler passes on Go's requests to yield.
type relay struct {
	codeStart, codeEnd uintptr
	// limitOffset is the place, in the thread that the code has in a register, of the word that it polls.
	limitOffset uintptr
}

var currentRelay atomic.Pointer[relay]

// Relay has each signal that finds a thread in that code clear the word that it polls, so that the code need not look for Go's
// requests itself. Go repeats a request until it is met. Nothing may change the signal's action until stop has been called.
// stop is nil if there can be no relay, or there is one already.
func Relay(codeStart, codeEnd, limitOffset uintptr) (stop func()) {
	if strings.Contains(os.Getenv("GODEBUG"), "asyncpreemptoff") { // then Go may send no signals
		return nil
	}
	uninstall := Install()
	if !isInstalled.Load() || !currentRelay.CompareAndSwap(nil, &relay{codeStart, codeEnd, limitOffset}) {
		uninstall()
		return nil
	}
	return func() {
		currentRelay.Store(nil)
		uninstall()
	}
}

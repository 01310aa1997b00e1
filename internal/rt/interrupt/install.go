package interrupt

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/sigaction"
	"golang.org/x/sys/unix"
)

// A signal's handler belongs to the process, so all VMs share this.
var (
	installation sync.Mutex
	users        int
	// chained is the action that was found. The handler jumps on to its handler.
	chained sigaction.Action
	// isCovered says that the host has put another handler over ours, which may in turn jump to ours.
	isCovered bool
)

// install has the handler run until uninstall is called, once. That is nil if the host ignores the signal or has
// a handler that ours cannot run before, or if this version of Go hides a goroutine's system thread.
func install() (uninstall func()) {
	installation.Lock()
	defer installation.Unlock()
	if users == 0 && (!knowsGoRecords() || !putHandlerFirst()) {
		return nil
	}
	users++
	return func() {
		installation.Lock()
		defer installation.Unlock()
		users--
		if users == 0 {
			isCovered = currentAction().Handler != handlerAddress() || !sigaction.Set(unix.SIGURG, chained)
		}
	}
}

func putHandlerFirst() (ok bool) {
	const withContext, onSignalStack = 0x4, 0x8000000 // SA_SIGINFO and SA_ONSTACK
	action := currentAction()
	if action.Handler == handlerAddress() {
		return true
	}
	canChain := action.Handler > sigaction.Ignore && action.Flags&withContext != 0 && action.Flags&onSignalStack != 0
	if !canChain || isCovered && action.Handler != chained.Handler {
		return false
	}
	chained, action.Handler = action, handlerAddress()
	action.Mask = ^uintptr(0) // another handler would take ours for Go code
	return sigaction.Set(unix.SIGURG, action)
}

func currentAction() sigaction.Action { return sigaction.Of(unix.SIGURG) }

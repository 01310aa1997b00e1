package interrupt

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A signalAction is the kernel's struct sigaction.
type signalAction struct{ handler, flags, restorer, mask uintptr }

// A signal's handler belongs to the process, so all VMs share this.
var (
	installation sync.Mutex
	users        int
	isInstalled  atomic.Bool
	// chained is the action that was found. The handler jumps on to its handler.
	chained signalAction
	// isCovered says that the host has put another handler over ours, which may in turn jump to ours.
	isCovered bool
)

// Install lets probes work until the function that it returns has been called, once. They will not work if the host
// ignores the signal or has a handler that ours cannot run before, or if this version of Go hides a goroutine's system thread.
func Install() (uninstall func()) {
	installation.Lock()
	defer installation.Unlock()
	users++
	if !isInstalled.Load() && handlerAddress() != 0 && findsOSThreads() {
		isInstalled.Store(install())
	}
	return func() {
		installation.Lock()
		defer installation.Unlock()
		users--
		if users == 0 && isInstalled.Swap(false) {
			isCovered = currentAction().handler != handlerAddress() || !sigaction(&chained, nil)
		}
	}
}

func install() bool {
	const ignore, withContext, onSignalStack = 1, 0x4, 0x8000000 // SIG_IGN, SA_SIGINFO and SA_ONSTACK
	action := currentAction()
	if action.handler == handlerAddress() {
		return true
	}
	canChain := action.handler > ignore && action.flags&withContext != 0 && action.flags&onSignalStack != 0
	if !canChain || isCovered && action.handler != chained.handler {
		return false
	}
	chained, action.handler = action, handlerAddress()
	return sigaction(&action, nil)
}

func currentAction() (action signalAction) {
	sigaction(nil, &action)
	return action
}

func sigaction(set, previous *signalAction) (ok bool) {
	const maskSize = unsafe.Sizeof(signalAction{}.mask)
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGURG),
		uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(previous)), maskSize, 0, 0)
	return errno == 0
}

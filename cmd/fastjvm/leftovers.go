package main

import (
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/sigaction"
)

// A signal that ends the process runs no Go code. So its handler is a few instructions, which first remove what the process has in /tmp.
// If the signal turns out to be ignored, no harm is done: the counters come back at their next update, and the socket when it is wanted.

// A leftover has the arguments of unlinkat.
type leftover struct {
	path  atomic.Pointer[byte]
	flags uintptr
}

// The flags of a leftover.
const asFile, asFolder = 0, unix.AT_REMOVEDIR

// The handlers read these.
var (
	// leftovers are the socket, the counters and their folder, and end at the first without a path.
	leftovers [4]leftover
	// goAction is the one that Go has for every signal.
	goAction  = sigaction.Of(unix.SIGSEGV)
	goHandler = goAction.Handler
)

// tidyFunction returns a C function that removes the leftovers.
func tidyFunction() uintptr

var _ = tidyFunction // a static build has no use for it

// tidyHandlers returns two handlers that remove the leftovers. One goes on to Go's; the other sends the signal again.
func tidyHandlers() (beforeGo, beforeDeath uintptr)

// removeAtDeath adds a leftover, unless path is empty. One goroutine calls it.
func removeAtDeath(path string, flags uintptr) {
	name, err := unix.BytePtrFromString(path)
	if err != nil || path == "" {
		return
	}
	free := 0
	for leftovers[free].path.Load() != nil {
		free++
	}
	leftovers[free].flags = flags
	leftovers[free].path.Store(name)
}

// tidyBeforeGo is for a signal of which Go's handler will die.
func tidyBeforeGo(s syscall.Signal) {
	action := goAction
	action.Handler, _ = tidyHandlers()
	sigaction.Set(s, action)
}

// tidyBeforeDeath stands in for the default action of a signal that ends the process.
func tidyBeforeDeath(s syscall.Signal) {
	const once = 0x80000000 // SA_RESETHAND
	action := goAction
	_, action.Handler = tidyHandlers()
	action.Flags |= once
	sigaction.Set(s, action)
}

// endsProcess reports whether that is the default action of a signal.
func endsProcess(s syscall.Signal) bool {
	switch s {
	case unix.SIGCHLD, unix.SIGCONT, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGURG, unix.SIGWINCH:
		return false
	}
	return true
}

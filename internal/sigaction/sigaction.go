// Package sigaction reads and sets what the kernel does with a signal, which os/signal cannot.
package sigaction

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An Action is the kernel's struct sigaction, on amd64 and arm64 alike.
type Action struct{ Handler, Flags, Restorer, Mask uintptr }

// The handlers SIG_DFL and SIG_IGN.
const (
	Default = 0
	Ignore  = 1
)

// Of returns the zero Action for a number that is no signal.
func Of(s syscall.Signal) (action Action) {
	call(s, nil, &action)
	return action
}

// Set fails only for a signal that has no action to set.
func Set(s syscall.Signal, action Action) (ok bool) { return call(s, &action, nil) }

func call(s syscall.Signal, set, previous *Action) (ok bool) {
	const maskSize = unsafe.Sizeof(Action{}.Mask)
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(s),
		uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(previous)), maskSize, 0, 0)
	return errno == 0
}

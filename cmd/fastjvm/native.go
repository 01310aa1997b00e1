//go:build !static

package main

import (
	"os"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rlimit"
	_ "github.com/fastjvm/fastjvm/native" // the build tag static leaves out C libraries
)

func init() {
	exit = exitThroughC
	cabi.Named("__cxa_atexit").Call(tidyFunction(), 0, 0) // a C library may call exit itself
	// Go ends the process if the C library has no room for another thread.
	if rlimit.Current() != rlimit.Unlimited() {
		cabi.SpareAddresses(rlimit.CStackSize)
	}
}

// exitThroughC gives libraries their exit handlers, and writes the output that they have buffered.
func exitThroughC(status int) {
	if cabi.HasOpenedLibrary() {
		cabi.Named("exit").Call(uintptr(status))
	}
	os.Exit(status)
}

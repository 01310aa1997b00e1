package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/sigaction"
	"golang.org/x/sys/unix"
)

// Go's runtime handles nearly every signal, and os/signal cannot give one back to the kernel. This file does.

// The real-time signals that C libraries and Go leave to programs.
const (
	firstFreeSignal syscall.Signal = 35
	lastSignal      syscall.Signal = 64
)

// setHandler keeps Go's for the signals by which it learns of faults and preempts goroutines.
func setHandler(s syscall.Signal, handler uintptr) {
	if s == unix.SIGBUS || s == unix.SIGURG {
		signal.Notify(make(chan os.Signal, 1), s)
		return
	}
	if handler == sigaction.Default && endsProcess(s) {
		tidyBeforeDeath(s)
		return
	}
	sigaction.Set(s, sigaction.Action{Handler: handler})
}

// handToGo installs Go's handler, which is the same for every signal. SIGURG never loses it, but may have the VM's in front.
func handToGo(s syscall.Signal) {
	if s == unix.SIGURG {
		return
	}
	sigaction.Set(s, sigaction.Of(unix.SIGSEGV))
}

// inherit has a signal end the process, unless the parent had it ignored. Only Go's runtime remembers which,
// and its handler acts on that for a signal that it believes it has given up.
func inherit(s syscall.Signal) {
	signal.Ignore(s)
	tidyBeforeGo(s)
}

// dieOfFatalSignals has those signals end the process that end java, where Go would swallow them or exit with status 2.
// Like HotSpot, Go survives SIGUSR2, SIGPIPE and SIGXFSZ.
func dieOfFatalSignals() {
	for _, s := range []syscall.Signal{unix.SIGABRT, unix.SIGUSR1, unix.SIGALRM, unix.SIGXCPU, unix.SIGVTALRM, unix.SIGIO, unix.SIGPWR} {
		inherit(s)
	}
	for s := firstFreeSignal; s <= lastSignal; s++ {
		inherit(s)
	}
	// Go dies of these until Java handles them, unless the parent had them ignored.
	for _, s := range []syscall.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGTERM} {
		if sigaction.Of(s).Handler == goHandler {
			tidyBeforeGo(s)
		}
	}
	// Go never gives these up.
	for _, s := range []syscall.Signal{unix.SIGTRAP, unix.SIGSTKFLT, unix.SIGPROF, unix.SIGSYS} {
		setHandler(s, sigaction.Default)
	}
	// Go passes on only the faults that another process sent, which HotSpot takes for a crash.
	faults := make(chan os.Signal, 1)
	signal.Notify(faults, unix.SIGILL, unix.SIGBUS, unix.SIGFPE, unix.SIGSEGV)
	go func() {
		warn("aborting, since the process was sent %s", unix.SignalName((<-faults).(syscall.Signal)))
		setHandler(unix.SIGABRT, sigaction.Default)
		_ = unix.Kill(os.Getpid(), unix.SIGABRT) // a process may always signal itself
	}()
}

package platform

import (
	"sync"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/rt"
	"golang.org/x/sys/unix"
)

const signalClass = "jdk/internal/misc/Signal"

// Signals is the way to the process's signals. fastjvm.Signals describes its methods.
type Signals interface {
	Catch(signal syscall.Signal, deliver func())
	Ignore(signal syscall.Signal)
	Restore(signal syscall.Signal)
	IsIgnored(signal syscall.Signal) bool
}

// What Signal.handle0 takes and returns.
const (
	refused       = -1
	defaultAction = 0
	ignored       = 1
	handledInJava = 2
)

// A signalTable remembers what Java code has asked for each signal.
type signalTable struct {
	process Signals // may be nil
	mu      sync.Mutex
	actions map[syscall.Signal]int64
}

func (s *signalTable) natives() rt.Natives {
	return rt.Natives{
		"findSignal0(Ljava/lang/String;)I": rt.Func1(findSignal),
		"handle0(IJ)J":                     rt.Func2(s.handle),
		"raise0(I)V":                       rt.Proc1(raise),
	}
}

func findSignal(_ *rt.Thread, name rt.Handle) (int32, error) {
	if name.IsNull() {
		return 0, rt.NullPointer()
	}
	if signal := unix.SignalNum("SIG" + name.Text()); signal != 0 {
		return int32(signal), nil
	}
	return -1, nil
}

// handle sets a signal's action and returns the one before.
func (s *signalTable) handle(t *rt.Thread, number int32, action int64) (int64, error) {
	signal := syscall.Signal(number)
	switch signal {
	case unix.SIGKILL, unix.SIGSTOP, unix.SIGQUIT, unix.SIGSEGV, unix.SIGILL, unix.SIGFPE:
		return refused, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	previous, set := s.actions[signal]
	if !set && s.process != nil && s.process.IsIgnored(signal) {
		// A program started under nohup or in a shell's background must not end by these.
		previous = ignored
		if signal == unix.SIGHUP || signal == unix.SIGINT || signal == unix.SIGTERM {
			return ignored, nil
		}
	}
	if s.actions == nil {
		s.actions = map[syscall.Signal]int64{}
	}
	s.actions[signal] = action
	vm := t.VM
	switch {
	case s.process == nil:
	case action == handledInJava:
		s.process.Catch(signal, func() { vm.Guard(func() { deliver(vm, number) }) })
	case action == ignored:
		s.process.Ignore(signal)
	case action == defaultAction:
		s.process.Restore(signal)
	}
	return previous, nil
}

// raise needs no real signal, since Java calls it only for one that it handles.
func raise(t *rt.Thread, number int32) error {
	t.Blocking(func() { deliver(t.VM, number) })
	return nil
}

// deliver has a thread of its own start a signal's handler. As in HotSpot, the signal is lost if there is no memory for that.
func deliver(vm *rt.VM, number int32) {
	_ = vm.Go(func(t *rt.Thread) {
		if t.Attach(t.HoldCell(vm.SystemGroup), "Signal Dispatcher", true) == nil {
			_, err := t.CallStatic(signalClass, "dispatch", "(I)V", number)
			t.Finish(err)
		}
	})
}

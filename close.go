package fastjvm

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// threadLimit is how long a VM that has halted is given for threads that are in Go code or in a system call.
const threadLimit = time.Second

// ErrClosed is the error of a call that Close has ended, or that came after it.
var ErrClosed = errors.New("the VM is closed")

// ErrForcedOut is the error of a call with an object that a cancelled call was still using at the end of [Config.CancelGrace].
var ErrForcedOut = errors.New("the object may be half changed: a cancelled call that used it was forced out after Config.CancelGrace")

// An ExitError is the error of a call after the Java program has ended, as by System.exit.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("the VM has exited with status %d", e.Status) }

// ending says why a VM has halted.
func (vm *VM) ending() error {
	if fault := vm.fault(); fault != nil {
		return fault
	}
	if vm.closed.Load() {
		return ErrClosed
	}
	return &ExitError{vm.runtime.ExitStatus()}
}

// Close waits for the calls that Java is finishing after their contexts ended, each until its grace period is over, and runs the
// shutdown hooks for as long as they take. It then stops every Java thread, and frees the VM's memory and descriptors.
// A VM that has exited must be closed too. Any goroutine may call Close, any number of times.
//
// A thread that is stuck in a Go function or a system call cannot be stopped. Close then returns an error
// after a second, and the freeing is done when that thread comes back.
func (vm *VM) Close() error { return vm.Shutdown(context.Background()) }

// Shutdown is [VM.Close] with a bound. If ctx ends before the hooks do, the VM halts wherever they are, and the error wraps ctx's.
func (vm *VM) Shutdown(ctx context.Context) error {
	if ctx == nil {
		return errNilContext
	}
	if ctx.Err() == nil {
		vm.closing.Do(func() { go vm.windDown() })
	}
	select {
	case <-vm.runtime.Halted():
	case <-ctx.Done():
		if vm.runtime.Life().Err() == nil {
			return errors.Join(fmt.Errorf("the VM was halted before its shutdown hooks had finished: %w", ctx.Err()), vm.awaitRelease())
		}
	}
	return vm.awaitRelease()
}

// windDown ends with the VM halted.
func (vm *VM) windDown() {
	vm.abandoned.awaitAll()
	_, _ = vm.do(context.Background(), func(c *caller) (any, error) { // as at System.exit, nobody hears how the hooks fare
		return c.CallStatic("java/lang/Shutdown", "shutdown", "()V")
	})
	vm.release()
}

func (vm *VM) awaitRelease() error {
	vm.release()
	if fault := vm.fault(); fault != nil {
		return fault
	}
	select {
	case <-vm.released:
		return vm.releaseError
	case <-time.After(threadLimit):
		return errors.New("a Java thread is still in a Go function or a system call; the VM's memory is freed when it returns")
	}
}

// release halts the VM, and has its resources freed once no thread can use them.
func (vm *VM) release() {
	if !vm.closed.CompareAndSwap(false, true) {
		return
	}
	vm.runtime.Halt(0)
	if vm.fault() != nil {
		return
	}
	go func() {
		vm.host.EndWaits()
		vm.callers.drain()
		vm.releaseError = errors.Join(vm.runtime.Close(), vm.host.Close(), vm.allocator.Close())
		close(vm.released)
	}()
}

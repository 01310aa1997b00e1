package fastjvm

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	// hookLimit is how long Close lets the shutdown hooks run.
	hookLimit = 5 * time.Second
	// threadLimit is how long it then waits for threads that are in Go code or in a system call.
	threadLimit = time.Second
)

// ErrClosed is the error of a call that Close has ended, or that came after it.
var ErrClosed = errors.New("the VM is closed")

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

// Close runs the shutdown hooks for at most five seconds, stops every Java thread, and frees the VM's memory and descriptors.
// A VM that has exited must be closed too. Any goroutine may call Close, any number of times.
//
// A thread that is stuck in a Go function or a system call cannot be stopped. Close then returns an error
// after a second, and the freeing is done when that thread comes back.
func (vm *VM) Close() error {
	vm.closing.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), hookLimit)
		defer cancel()
		defer context.AfterFunc(ctx, vm.release)()
		_ = vm.do(ctx, func(c *caller) error { // as at System.exit, nobody hears how the hooks fare
			_, err := c.CallStatic("java/lang/Shutdown", "shutdown", "()V")
			return err
		})
	})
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

package boot

import (
	"errors"
	"fmt"
	"time"
)

// threadLimit is how long a VM that has halted is given for threads that are in Go code or in a system call.
const threadLimit = time.Second

// ErrClosed is the error of what Release has ended, or what came after it.
var ErrClosed = errors.New("the VM is closed")

// An ExitError says that the Java program has ended, as by System.exit.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("the VM has exited with status %d", e.Status) }

// Ending says why a VM has halted.
func (vm *VM) Ending() error {
	if fault := vm.Fault(); fault != nil {
		return fault
	}
	if vm.closed.Load() {
		return ErrClosed
	}
	return &ExitError{vm.Runtime.ExitStatus()}
}

// IsClosed reports whether Release has been called.
func (vm *VM) IsClosed() bool { return vm.closed.Load() }

// AwaitRelease is Release, and waits for the freeing unless a thread is stuck.
func (vm *VM) AwaitRelease() error {
	vm.Release()
	if fault := vm.Fault(); fault != nil {
		return fault
	}
	_ = vm.FinishCache() // so that a slow disk is not taken for a stuck thread
	select {
	case <-vm.released:
		return vm.releaseError
	case <-time.After(threadLimit):
		return errors.New("a Java thread is still in a Go function or a system call; the VM's memory is freed when it returns")
	}
}

// Release halts the VM, and has its resources freed once no thread can use them.
func (vm *VM) Release() {
	if !vm.closed.CompareAndSwap(false, true) {
		return
	}
	vm.Counters.Withdraw()
	vm.Runtime.Halt(0)
	if vm.Fault() != nil {
		return
	}
	go func() {
		vm.Host.EndWaits()
		_ = vm.FinishCache() // it has been logged
		if vm.Options.RetireGuests != nil {
			vm.Options.RetireGuests()
		}
		vm.releaseError = errors.Join(vm.Runtime.Close(), vm.c.close(), vm.Host.Close(), vm.allocator.Close())
		close(vm.released)
	}()
}

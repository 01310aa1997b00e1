package fastjvm

import (
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/internal/launch"
)

// ErrClosed is the error of a call that Close has ended, or that came after it.
var ErrClosed = boot.ErrClosed

// ErrForcedOut is the error of a call with an object that a cancelled call was still using at the end of [Config.CancelGrace].
var ErrForcedOut = bridge.ErrForcedOut

// ErrNull is in the error for a result that is null, or an empty Optional, where a type without nil is wanted, such as string.
var ErrNull = bridge.ErrNull

// An ExitError is the error of a call after the Java program has ended, as by System.exit.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return (*boot.ExitError)(e).Error() }

// FaultStatus is the exit status that goes with a FaultError. It is 70, the EX_SOFTWARE of sysexits.h.
const FaultStatus = boot.FaultStatus

// A FaultError says that the VM has halted, without its shutdown hooks, at a panic or a bad memory access in its own code.
// The process goes on, but the VM's memory and some of its goroutines are never released.
type FaultError struct {
	Cause string
	// JavaStack is empty if the fault was not in a Java thread.
	JavaStack, GoStack string
}

func (e *FaultError) Error() string { return (*boot.FaultError)(e).Error() }

// A LaunchError says why a program could not be started.
type LaunchError struct {
	// Problem starts as java's message does, since scripts look for that.
	Problem string
	Cause   error // may be nil
	Remedy  string
}

func (e *LaunchError) Error() string { return (*launch.Error)(e).Error() }

// Unwrap returns the cause.
func (e *LaunchError) Unwrap() error { return e.Cause }

// publicError gives an error of an internal package the type that programs can name.
func publicError(err error) error {
	switch e := err.(type) {
	case *boot.ExitError:
		return (*ExitError)(e)
	case *boot.FaultError:
		return (*FaultError)(e)
	case *launch.Error:
		return (*LaunchError)(e)
	}
	return err
}

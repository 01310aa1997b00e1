package boot

import (
	"fmt"
	"runtime"
)

// FaultStatus is the exit status that goes with a FaultError. It is EX_SOFTWARE of sysexits.h.
const FaultStatus = 70

// A FaultError says that the VM has halted, without its shutdown hooks, at a panic or a bad memory access in its own code.
// The process goes on, but the VM's memory and some of its goroutines are never released.
type FaultError struct {
	Cause string
	// JavaStack is empty if the fault was not in a Java thread, and GoStack if it was a crash in a C library.
	JavaStack, GoStack string
}

func (e *FaultError) Error() string {
	report := fmt.Sprintf("fastjvm %s (%s, %s/%s) has failed: %s\n", Version, runtime.Version(), runtime.GOOS, runtime.GOARCH, e.Cause)
	if e.JavaStack != "" {
		report += "\nJava stack:\n" + e.JavaStack
	}
	if e.GoStack == "" {
		return report + "\nThe crash was in C code, outside fastjvm. Check what the program passes to that library."
	}
	report += "\nGo stack:\n" + e.GoStack
	return report + "\nUnless the program misuses Unsafe, this is a bug in fastjvm: please report it with this text."
}

// Fault returns a *FaultError if one has halted the VM.
func (vm *VM) Fault() error {
	if fault := vm.Runtime.Fault(); fault != nil {
		return (*FaultError)(fault)
	}
	return nil
}

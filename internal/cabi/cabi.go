// Package cabi calls C functions, and is called by them, without cgo. It knows the conventions of Linux, and nothing of Java.
//
// Importing it links the program to the system's C library, through purego.
//
// Invariants:
//   - C runs on the system thread's own stack, while Go's scheduler takes the goroutine to be in a system call.
//   - A goroutine's stack may move during a call, so C is given no address in one.
//   - Like the libraries that are given them, entries belong to the process.
package cabi

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// FloatRegisters is how many floats are passed in those.
const FloatRegisters = 8

// Results are the registers that a function returns in. Only a structure takes more than the first, and only on arm64 four.
type Results struct {
	Integers [2]uint64
	Floats   [4]uint64
}

// A Call is a function with its arguments. It must not be on a goroutine's stack.
type Call struct {
	Function uintptr
	// Integers has one more. On amd64 that tells a variadic function how many of the Floats may count,
	// and on arm64 it is the address for a large result.
	Integers [IntegerRegisters + 1]uint64
	Floats   [FloatRegisters]uint64
	Stack    []uint64
	// ErrnoLocation, unless zero, is the address of __errno_location, and has Errno set.
	ErrnoLocation uintptr

	Results Results
	Errno   int32
}

//go:linkname cgocall runtime.cgocall
func cgocall(function uintptr, argument unsafe.Pointer) int32

// callerAddress returns that of the C function that makes a Call.
func callerAddress() uintptr

// CurrentThread returns the thread pointer, which stands for the system thread.
func CurrentThread() uintptr

// Do makes the call.
func (c *Call) Do() { cgocall(callerAddress(), unsafe.Pointer(c)) }

// spareCalls saves the smallest functions an allocation that would cost as much as they do.
var spareCalls = sync.Pool{New: func() any { return new(Call) }}

// CallFunction calls a function of up to six integers or pointers. The caller must keep alive what those point to, on Go's heap.
func CallFunction(function uintptr, arguments ...uintptr) uintptr {
	c := spareCalls.Get().(*Call)
	defer spareCalls.Put(c)
	c.Function = function
	for i, argument := range arguments {
		c.Integers[:IntegerRegisters][i] = uint64(argument)
	}
	c.Do()
	return uintptr(c.Results.Integers[0])
}

// Pointer returns the memory at an address that C has given. Go's compiler would take a result of unsafe.Add never to be nil.
func Pointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// LibraryFunction returns the address of a function that every C library has.
func LibraryFunction(name string) uintptr {
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, name)
	if err != nil {
		panic(err)
	}
	return address
}

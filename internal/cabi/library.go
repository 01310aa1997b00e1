package cabi

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A Library is the handle of a shared object.
type Library uintptr

// Everywhere stands for the program and all the libraries whose symbols are global.
const Everywhere Library = purego.RTLD_DEFAULT

var hasOpened atomic.Bool

// HasOpenedLibrary reports whether Open has been called.
func HasOpenedLibrary() bool { return hasOpened.Load() }

// Open is dlopen. The goroutine must be locked to its thread, which is where C keeps the error.
func Open(path string) (Library, error) {
	hasOpened.Store(true)
	handle, err := purego.Dlopen(path, purego.RTLD_LAZY)
	return Library(handle), err
}

// Resident opens a library only if it is in memory already, and otherwise returns zero.
func Resident(name string) Library {
	const noLoad = 4
	handle, _ := purego.Dlopen(name, purego.RTLD_LAZY|noLoad) // zero says it all
	return Library(handle)
}

// Symbol returns the address that a name has in the library or in one that it needs, or zero.
func (l Library) Symbol(name string) uintptr {
	address, _ := purego.Dlsym(uintptr(l), name) // zero says it all
	return address
}

// Close is dlclose. The library leaves memory once nothing has it open, unless it has asked to stay.
func (l Library) Close() { _ = purego.Dlclose(uintptr(l)) } // that fails only if it is not open

// A Function is one that every C library has. It is looked up when it is first called.
type Function func() uintptr

// Named returns such a function.
func Named(name string) Function {
	return sync.OnceValue(func() uintptr { return LibraryFunction(name) })
}

// Call is CallFunction.
func (f Function) Call(arguments ...uintptr) uintptr { return CallFunction(f(), arguments...) }

// The functions of C's heap.
var (
	Malloc  = Named("malloc")
	Realloc = Named("realloc")
	Free    = Named("free")
)

// Text returns the bytes from an address up to the next zero, without copying them.
func Text(address uintptr) string {
	length := uintptr(0)
	for *(*byte)(Pointer(address + length)) != 0 {
		length++
	}
	return unsafe.String((*byte)(Pointer(address)), length)
}

// WithText calls use with the address of a text as C has them.
func WithText(text string, use func(address uintptr)) {
	withMemory([]byte(text+"\x00"), use)
}

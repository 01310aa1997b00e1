// Package memory is the memory outside the Java heap that Java code knows by address:
// what Unsafe allocates, and mapped files.
//
// None of it is in Go's heap either, so it never moves, and a thread may use it while it is safe.
package memory

import (
	"errors"
	"runtime"
	"runtime/debug"
	"strings"
	"unsafe"
)

// Pointer returns the memory at an address.
func Pointer(address int64) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// Bytes returns n bytes at an address, without copying them.
func Bytes(address int64, n int) []byte { return unsafe.Slice((*byte)(Pointer(address)), n) }

// CString returns a copy of the bytes from an address up to the next zero.
func CString(address int64) string {
	n := int64(0)
	for *(*byte)(Pointer(address + n)) != 0 {
		n++
	}
	return string(Bytes(address, int(n)))
}

// errFault is what Guard returns. Java sees it as an InternalError with HotSpot's message.
var errFault = errors.New("a fault occurred in an unsafe memory access operation")

// Guard calls access, which may touch memory that is gone, such as the end of a
// mapped file that was cut short. access must not take a lock or reach a safepoint.
func Guard(access func()) (err error) {
	previous := debug.SetPanicOnFault(true)
	defer func() {
		debug.SetPanicOnFault(previous)
		if failure := recover(); isFault(failure) {
			err = errFault
		} else if failure != nil {
			panic(failure)
		}
	}()
	access()
	return nil
}

// isFault goes by the text, since the error for a fault in the first page has no Addr method.
func isFault(failure any) bool {
	err, ok := failure.(runtime.Error)
	return ok && strings.Contains(err.Error(), "invalid memory address")
}

package cabi

import (
	"encoding/binary"
	"runtime"
	"sync"
	"unsafe"
)

// withMemory calls use with the address of some bytes, which are off the goroutine's stack.
func withMemory(memory []byte, use func(address uintptr)) {
	var pinner runtime.Pinner
	pinner.Pin(&memory[0])
	defer pinner.Unpin()
	use(uintptr(unsafe.Pointer(&memory[0])))
}

var (
	self              = Named("pthread_self")
	getAttributes     = Named("pthread_getattr_np")
	getStack          = Named("pthread_attr_getstack")
	destroyAttributes = Named("pthread_attr_destroy")
	atThreadExit      = sync.OnceValue(func() uintptr { return Everywhere.Symbol("__cxa_thread_atexit_impl") })
)

// StackEnd returns the lowest address of the system thread's stack, or zero if that is not known.
func StackEnd() uintptr {
	const end, size, attributes, attributesSize = 0, 8, 16, 64
	memory := make([]byte, attributes+attributesSize)
	withMemory(memory, func(address uintptr) {
		if int32(getAttributes.Call(self.Call(), address+attributes)) == 0 {
			getStack.Call(address+attributes, address+end, address+size)
			destroyAttributes.Call(address + attributes)
		}
	})
	return uintptr(binary.LittleEndian.Uint64(memory[end:]))
}

// disownAddress returns that of a C function which makes its thread one that Go does not know.
func disownAddress() uintptr

// PrepareThreadExit is for a goroutine that is about to end, and to take its system thread with it.
// C's destructors run after Go has freed its record of the thread, and may call entries. The last to be registered runs first.
func PrepareThreadExit() {
	if register := atThreadExit(); register != 0 {
		CallFunction(register, disownAddress(), 0, disownAddress())
	}
}

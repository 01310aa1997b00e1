package cabi

import (
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// SpareAddresses gives new threads stacks of this size, and has them share one arena of malloc.
// glibc would otherwise map 8 MiB for each, and 64 MiB for many. musl needs no such care.
func SpareAddresses(stackSize uintptr) {
	setOption, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt")
	if err != nil {
		return
	}
	mostArenas := int32(-8) // M_ARENA_MAX
	CallFunction(setOption, uintptr(mostArenas), 1)

	var pinner runtime.Pinner // which also keeps the attributes off the stack
	defer pinner.Unpin()
	room := new([8]uint64) // for a pthread_attr_t
	pinner.Pin(room)
	attributes := uintptr(unsafe.Pointer(room))
	CallFunction(LibraryFunction("pthread_attr_init"), attributes)
	CallFunction(LibraryFunction("pthread_attr_setstacksize"), attributes, stackSize)
	CallFunction(LibraryFunction("pthread_setattr_default_np"), attributes)
}

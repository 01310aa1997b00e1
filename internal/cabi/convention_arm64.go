package cabi

import (
	"debug/elf"
	"encoding/binary"
	"unsafe"
)

// This file is what Go needs of AAPCS64.

// IntegerRegisters is how many integers are passed in those.
const IntegerRegisters = 8

const elfMachine = elf.EM_AARCH64

// appendEntry writes code that puts a number in X16, and jumps to the address at the start of its page.
// Linux makes the instruction caches agree when the page becomes executable.
func appendEntry(code []byte, number, offsetInPage int) []byte {
	const setLowHalf, setHighHalf, loadX17, jumpToX17 = 0x52800010, 0x72A00010, 0x58000011, 0xD61F0220
	toStart := uint32(-(offsetInPage+8)/4) & (1<<19 - 1)
	low, high := uint32(uint16(number)), uint32(number>>16)
	for _, in := range [...]uint32{setLowHalf | low<<5, setHighHalf | high<<5, loadX17 | toStart<<5, jumpToX17} {
		code = binary.LittleEndian.AppendUint32(code, in)
	}
	return code
}

// InList returns the arguments that are left in the va_list at an address, which it does not change.
func InList(address uintptr) Arguments {
	list := (*struct {
		stack, integersEnd, floatsEnd uintptr
		integerOffset, floatOffset    int32
	})(Pointer(address))
	rest := func(end uintptr, offset int32) []uint64 {
		if offset >= 0 {
			return nil
		}
		return unsafe.Slice((*uint64)(Pointer(end-uintptr(-offset))), -offset/8)
	}
	return Arguments{rest(list.integersEnd, list.integerOffset), rest(list.floatsEnd, list.floatOffset), savedFloatWords, list.stack}
}

package cabi

import (
	"debug/elf"
	"encoding/binary"
)

// This file is what Go needs of the System V convention for x86-64.

// IntegerRegisters is how many integers are passed in those.
const IntegerRegisters = 6

const elfMachine = elf.EM_X86_64

// appendEntry writes code that puts a number in R10, and jumps to the address at the start of its page.
func appendEntry(code []byte, number, offsetInPage int) []byte {
	const loadR10, jumpThroughRIP, length = "\x41\xBA", "\xFF\x25", 12
	code = binary.LittleEndian.AppendUint32(append(code, loadR10...), uint32(number))
	return binary.LittleEndian.AppendUint32(append(code, jumpThroughRIP...), uint32(-offsetInPage-length))
}

// InList returns the arguments that are left in the va_list at an address, which it does not change.
func InList(address uintptr) Arguments {
	list := (*struct {
		integerOffset, floatOffset uint32
		stack                      uintptr
		saved                      *[IntegerRegisters + savedFloatWords*FloatRegisters]uint64
	})(Pointer(address))
	return Arguments{list.saved[list.integerOffset/8 : IntegerRegisters], list.saved[list.floatOffset/8:], savedFloatWords, list.stack}
}

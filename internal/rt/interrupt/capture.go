package interrupt

import (
	"sync/atomic"
	"unsafe"
)

// copiedStack is how many bytes of the top of a Java stack are kept.
const copiedStack = 64 << 10

const wordSize = unsafe.Sizeof(uintptr(0))

// A Capture is the state of machine code at the moment of a signal.
type Capture struct {
	// Frame is the register for the frame.
	PC, Frame uintptr
	// Return is the latest return address that a call instruction has left, and OuterReturn may be the one before.
	Return, OuterReturn uintptr

	isInUse atomic.Uintptr
	// stack has the words from stackStart up to and including the one at Frame.
	stackStart uintptr
	stack      *[copiedStack]byte
}

// fill fails while the last capture has not been taken.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (c *Capture) fill(at registers, stackStart uintptr) (ok bool) {
	if *plain(&c.isInUse) != 0 {
		return false
	}
	*plain(&c.isInUse) = 1
	c.PC, c.Frame = at.pc, at.frame
	c.Return, c.OuterReturn = at.context.returnAddresses()
	end := at.frame + wordSize
	c.stackStart = max(stackStart, end-copiedStack)
	copy(c.stack[:], (*[copiedStack]byte)(unsafe.Pointer(wordAt(c.stackStart)))[:end-c.stackStart])
	return true
}

// Copy returns the copy of the Java stack's memory at an address, or nil if it was not kept.
func (c *Capture) Copy(address uintptr) unsafe.Pointer {
	if address < c.stackStart || address > c.Frame {
		return nil
	}
	return unsafe.Pointer(&c.stack[address-c.stackStart])
}

package interrupt

// A context is the start of the kernel's struct ucontext.
type context struct {
	_  [54]uintptr
	sp uintptr
	pc uintptr
}

// registers has no thread or frame, since there is no machine code.
//
//go:nosplit
//go:norace
func (c *context) registers() registers { return registers{pc: c.pc, sp: c.sp} }

package interrupt

// A context is the start of the kernel's struct ucontext.
type context struct {
	_   [11]uintptr
	r14 uintptr
	_   [3]uintptr
	rbp uintptr
	_   [4]uintptr
	rsp uintptr
	rip uintptr
}

//go:nosplit
//go:norace
func (c *context) registers() registers {
	return registers{pc: c.rip, sp: c.rsp, thread: c.r14, frame: c.rbp}
}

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
	return registers{pc: c.rip, thread: c.r14, frame: c.rbp, context: c}
}

// returnAddresses gives that of the latest call in machine code, and that of the one before if a stub has made it.
//
//go:nosplit
//go:norace
func (c *context) returnAddresses() (latest, outer uintptr) {
	return *wordAt(c.rsp), *wordAt(c.rsp + wordSize)
}

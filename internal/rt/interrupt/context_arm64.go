package interrupt

// A context is the start of the kernel's struct ucontext.
type context struct {
	_ [23]uintptr
	// x has the registers, of which package arm64 says what they hold.
	x     [31]uintptr
	_, pc uintptr
}

//go:nosplit
//go:norace
func (c *context) registers() registers {
	return registers{pc: c.pc, thread: c.x[20], frame: c.x[19], context: c}
}

// returnAddresses gives that of the latest call in machine code, and that of the one before if a stub has made it.
//
//go:nosplit
//go:norace
func (c *context) returnAddresses() (latest, outer uintptr) { return c.x[30], c.x[27] }

package interrupt

// Current returns the caller's goroutine.
func Current() Goroutine

// handlerAddress returns that of the signal's handler.
func handlerAddress() uintptr

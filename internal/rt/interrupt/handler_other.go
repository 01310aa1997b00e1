//go:build !amd64

package interrupt

// Current returns no goroutine: there is no machine code to interrupt.
func Current() Goroutine { return 0 }

func handlerAddress() uintptr { return 0 }

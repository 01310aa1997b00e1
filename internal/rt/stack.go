package rt

import "unsafe"

const (
	// DefaultStackSize is the size of a thread's stack without -Xss.
	DefaultStackSize = 1 << 20
	minStackSize     = 128 << 10
	maxStackSize     = 1 << 30

	// MaxFrameSlots bounds a frame and the locals of its callee. That much room lies beyond
	// a stack's limit, untouched, so a call checks only where the new frame starts.
	MaxFrameSlots = 3 << 16

	// reserveSize is what lendStack can add to a stack.
	reserveSize = 64 << 10
)

// A StackUsage says where a thread's stack starts, and how many bytes its frames take and may take.
type StackUsage struct{ Start, Used, Size uintptr }

// StackUsage describes the stack of a thread that is the caller's own or stopped.
func (t *Thread) StackUsage() StackUsage {
	start := uintptr(unsafe.Pointer(&t.stack[0]))
	usage := StackUsage{Start: start, Size: uintptr(len(t.stack) - MaxFrameSlots*SlotSize - reserveSize)}
	for f, site := range t.Frames() {
		usage.Used = uintptr(f.At(site.Scope.Body.Slots)) - start
		break
	}
	return usage
}

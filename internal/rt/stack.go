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

func (t *Thread) useStack(stack []byte) {
	t.stack = stack
	t.Samples.description.StackStart = uintptr(unsafe.Pointer(&stack[0]))
	t.stackLimit = uintptr(unsafe.Pointer(&stack[len(stack)-MaxFrameSlots*SlotSize-reserveSize]))
}

func (vm *VM) newStack(size uint64) ([]byte, error) {
	return vm.stacks.Get(int(min(max(size, minStackSize), maxStackSize)) + reserveSize + MaxFrameSlots*SlotSize)
}

// moveStackTo gives a virtual thread a carrier's stack, without any frames.
func (t *Thread) moveStackTo(stack []byte) {
	limit := t.stackLimit
	t.useStack(stack)
	t.limit.CompareAndSwap(limit, t.stackLimit) // or else it is zero, and the next poll adopts the new one
}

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

// StackOverflow throws a StackOverflowError. It runs no Java code, since there is no room for any.
func (t *Thread) StackOverflow() error {
	defer t.Release(t.Held())
	t.forgetScopedValues()
	overflow, err := t.held(t.NewInstance(t.VM.Known.stackOverflowError))
	if err != nil {
		return err
	}
	t.FillInStackTrace(overflow)
	return t.Throw(overflow.Ref())
}

// lendStack lets the thread run beyond its stack's limit until the returned function is called.
func (t *Thread) lendStack() (takeBack func()) {
	limit := t.stackLimit
	t.stackLimit = uintptr(unsafe.Pointer(&t.stack[len(t.stack)-MaxFrameSlots*SlotSize]))
	t.limit.Store(0) // the next poll adopts the new limit
	return func() {
		t.stackLimit = limit
		t.limit.Store(0)
	}
}

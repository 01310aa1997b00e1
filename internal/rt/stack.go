package rt

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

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

	pooledStacks = 64
	// keptResident is how much of a pooled stack keeps its pages.
	keptResident = 64 << 10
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

// A stackPool reuses the stacks of threads that have ended.
type stackPool struct {
	mu   sync.Mutex
	free [][]byte
}

func (p *stackPool) get(size uint64) ([]byte, error) {
	length := int(min(max(size, minStackSize), maxStackSize)&^(SlotSize-1) + reserveSize + MaxFrameSlots*SlotSize)
	p.mu.Lock()
	if last := len(p.free) - 1; last >= 0 && len(p.free[last]) == length {
		defer p.mu.Unlock()
		stack := p.free[last]
		p.free = p.free[:last]
		return stack, nil
	}
	p.mu.Unlock()
	stack, err := unix.Mmap(-1, 0, length, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err == nil {
		_ = unix.Madvise(stack, unix.MADV_NOHUGEPAGE) // advice, which may be refused
	}
	return stack, err
}

func (p *stackPool) put(stack []byte) {
	_ = unix.Madvise(stack[keptResident:], unix.MADV_DONTNEED) // advice, which may be refused
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.free = append(p.free, stack); len(p.free) > pooledStacks {
		_ = unix.Munmap(p.free[0]) // fails only for a range that is not mapped
		p.free = p.free[1:]
	}
}

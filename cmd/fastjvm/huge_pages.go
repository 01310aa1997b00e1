package main

import (
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rlimit"
)

// largeFrame is the size of growStack's frame. Go's stacks come in powers of two, so that needs one of twice the size.
const largeFrame = 16 << 20

// growStack has a large frame, and does nothing with it.
func growStack()

// giveGoHugePages has the kernel back the next 32 MiB of Go's heap with huge pages, which are ten times as quick to get.
// Go has no setting for that, and advice does not hold for memory that it has yet to map. But a stack comes from its heap,
// and goes back there, advice and all, as soon as its goroutine ends.
func giveGoHugePages() {
	if rlimit.Current() != rlimit.Unlimited() {
		return
	}
	firstPage := make(chan uintptr, 1)
	go func() {
		growStack()
		var nearTheTop byte
		const margin, size = heap.HugePageSize, 2 * largeFrame
		end := uintptr(unsafe.Pointer(&nearTheTop)) &^ (heap.HugePageSize - 1)
		advise(end-size+margin, size-margin, unix.MADV_HUGEPAGE)
		firstPage <- end - size + margin
	}()
	// Any start fills two pages, and another core can have them cleared meanwhile.
	go advise(<-firstPage, 2*heap.HugePageSize, unix.MADV_POPULATE_WRITE)
}

// advise is for advice that changes no byte, and whose refusal costs only speed.
func advise(start, size, advice uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, size, advice)
}

package unsafeops

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

// offHeap has the natives that allocate. Java checks their sizes, and turns address 0 into an OutOfMemoryError.
type offHeap struct{ allocator *memory.Allocator }

func (o offHeap) allocate(_ *rt.Thread, _ rt.Handle, size int64) (int64, error) {
	return o.allocator.Allocate(size), nil
}

func (o offHeap) reallocate(_ *rt.Thread, _ rt.Handle, address, size int64) (int64, error) {
	return o.allocator.Reallocate(address, size), nil
}

func (o offHeap) free(_ *rt.Thread, _ rt.Handle, address int64) error {
	o.allocator.Free(address)
	return nil
}

func block(t *rt.Thread, object rt.Handle, offset, size int64) []byte {
	return unsafe.Slice((*byte)(locate(t, object, offset)), size)
}

func setMemory(t *rt.Thread, _, object rt.Handle, offset, size int64, value int8) error {
	return memory.Guard(func() {
		target := block(t, object, offset, size)
		if value == 0 || size == 0 {
			clear(target)
			return
		}
		target[0] = byte(value)
		for filled := 1; filled < len(target); filled *= 2 {
			copy(target[filled:], target[:filled])
		}
	})
}

func copyMemory(t *rt.Thread, _, from rt.Handle, fromOffset int64, to rt.Handle, toOffset, size int64) error {
	return memory.Guard(func() { copy(block(t, to, toOffset, size), block(t, from, fromOffset, size)) })
}

func copySwapMemory(t *rt.Thread, _, from rt.Handle, fromOffset int64, to rt.Handle, toOffset, size, elementSize int64) error {
	return memory.Guard(func() {
		target := block(t, to, toOffset, size)
		copy(target, block(t, from, fromOffset, size))
		vector.SwapBytes(target, int(elementSize))
	})
}

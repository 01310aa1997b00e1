package unsafeops

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func fullFence(*rt.Thread) error {
	heap.Fence()
	return nil
}

// loadAtomically is a volatile read. Go has no atomics below 32 bits, so those are plain reads between fences.
func loadAtomically[T heap.Primitive](place *T) (value T) {
	from, to := unsafe.Pointer(place), unsafe.Pointer(&value)
	switch unsafe.Sizeof(value) {
	case 8:
		*(*uint64)(to) = atomic.LoadUint64((*uint64)(from))
	case 4:
		*(*uint32)(to) = atomic.LoadUint32((*uint32)(from))
	default:
		heap.Fence()
		value = *place
		heap.Fence()
	}
	return value
}

// storeAtomically is a volatile write.
func storeAtomically[T heap.Primitive](place *T, value T) {
	from, to := unsafe.Pointer(&value), unsafe.Pointer(place)
	switch unsafe.Sizeof(value) {
	case 8:
		atomic.StoreUint64((*uint64)(to), *(*uint64)(from))
	case 4:
		atomic.StoreUint32((*uint32)(to), *(*uint32)(from))
	default:
		heap.Fence()
		*place = value
		heap.Fence()
	}
}

// exchangeIf stores value if place holds expected, and returns what it held.
func exchangeIf[T int32 | int64 | heap.Ref](place *T, expected, value T) T {
	for {
		if found := loadAtomically(place); found != expected || compareAndSwap(place, expected, value) {
			return found
		}
	}
}

func compareAndSwap[T int32 | int64 | heap.Ref](place *T, expected, value T) bool {
	if unsafe.Sizeof(value) == 8 {
		return atomic.CompareAndSwapUint64((*uint64)(unsafe.Pointer(place)), uint64(expected), uint64(value))
	}
	return atomic.CompareAndSwapUint32((*uint32)(unsafe.Pointer(place)), uint32(expected), uint32(value))
}

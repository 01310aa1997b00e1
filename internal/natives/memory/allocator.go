package memory

import (
	"errors"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rlimit"
	"golang.org/x/sys/unix"
)

const (
	alignment = 16
	// A block of up to maxSmall bytes is cut from a chunk, and reused once freed. A larger one has a mapping of its own.
	maxSmall  = 128 << 10
	chunkSize = 1 << 20
	// classCount is one more than the size class of maxSmall.
	classCount = 48
)

// A header precedes each small block.
type header struct {
	nextFree int64
	class    uint32
	state    uint32
}

// inUse is the state of an allocated block. It keeps a block that is freed twice from being handed out twice.
const inUse = 0xA110CA7E

// freed is the state of the others.
const freed = 0xF4EEB10C

func headerOf(address int64) *header { return (*header)(Pointer(address - alignment)) }

// sizeClass rounds a size up to one of four steps between two powers of two, so at most a fifth is wasted.
func sizeClass(size int64) uint32 {
	last := uint64(max(size, 1)-1) / alignment
	shift := max(bits.Len64(last)-3, 0)
	return uint32(shift<<2) + uint32(last>>shift)
}

func classSize(class uint32) int64 {
	shift := max(class>>2, 1) - 1
	return int64(class-shift<<2+1) << shift * alignment
}

// An Allocator is the malloc and the mmap of one VM. Any goroutine may use it.
type Allocator struct {
	mu       sync.Mutex
	free     [classCount]int64
	top, end int64           // what is left of the newest chunk
	mappings map[int64]int64 // the size of each chunk, large block and mapped file, by address
	shared   atomic.Pointer[sharing]
}

// NewAllocator returns an Allocator that holds no memory yet.
func NewAllocator() *Allocator { return &Allocator{mappings: map[int64]int64{}} }

// Allocate returns the address, a multiple of 16, of size bytes with any content, or 0 if the system has none to give.
func (a *Allocator) Allocate(size int64) int64 {
	if size < 0 {
		return 0
	}
	if shared := a.shared.Load(); shared != nil && shared.allocates {
		return shared.heap.Reallocate(0, max(size, 1))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if size > maxSmall {
		return a.mapAnonymous(size)
	}
	class := sizeClass(size)
	address := a.free[class]
	if address != 0 {
		a.free[class] = headerOf(address).nextFree
	} else if address = a.cut(classSize(class)); address == 0 {
		return 0
	}
	*headerOf(address) = header{class: class, state: inUse}
	return address
}

func (a *Allocator) cut(size int64) int64 {
	if a.end-a.top < alignment+size {
		chunk := a.mapAnonymous(chunkSize)
		if chunk == 0 {
			return 0
		}
		a.top, a.end = chunk, chunk+chunkSize
	}
	address := a.top + alignment
	a.top = address + size
	return address
}

func (a *Allocator) mapAnonymous(size int64) int64 {
	if !rlimit.Current().Affords(uint64(size)) {
		return 0
	}
	start, err := unix.MmapPtr(-1, 0, nil, uintptr(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return 0
	}
	address := int64(uintptr(start))
	a.mappings[address] = size
	return address
}

// Reallocate resizes a block, or allocates one for address 0, and returns where it now is.
// If that fails it returns 0 and leaves the block as it was.
func (a *Allocator) Reallocate(address, size int64) int64 {
	if address == 0 {
		return a.Allocate(size)
	}
	if heap := a.heapOf(address); heap != nil {
		return heap.Reallocate(address, max(size, 1))
	}
	capacity := a.capacity(address)
	if size <= capacity && size > capacity/2 {
		return address
	}
	moved := a.Allocate(size)
	if moved != 0 {
		copy(Bytes(moved, int(size)), Bytes(address, int(capacity)))
		a.Free(address)
	}
	return moved
}

func (a *Allocator) capacity(address int64) int64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	if size, large := a.mappings[address]; large {
		return size
	}
	return classSize(headerOf(address).class)
}

// Free releases a block. It does nothing for address 0.
func (a *Allocator) Free(address int64) {
	if address == 0 {
		return
	}
	if heap := a.heapOf(address); heap != nil {
		heap.Free(address)
		return
	}
	if a.Unmap(address) != errNotMapped {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if h := headerOf(address); h.state == inUse {
		h.state, h.nextFree, a.free[h.class] = freed, a.free[h.class], address
	}
}

// MapFile is mmap, and returns the address.
func (a *Allocator) MapFile(fd int, offset, size int64, protection, flags int) (int64, error) {
	start, err := unix.MmapPtr(fd, offset, nil, uintptr(size), protection, flags)
	if err != nil {
		return 0, err
	}
	address := int64(uintptr(start))
	a.mu.Lock()
	defer a.mu.Unlock()
	a.mappings[address] = size
	return address, nil
}

var errNotMapped = errors.New("no mapping starts at this address")

// Unmap undoes MapFile.
func (a *Allocator) Unmap(address int64) error {
	a.mu.Lock()
	size, mapped := a.mappings[address]
	delete(a.mappings, address)
	a.mu.Unlock()
	if !mapped {
		return errNotMapped
	}
	return unix.MunmapPtr(Pointer(address), uintptr(size))
}

// Close gives every block and mapped file back to the system. Nothing may use them afterwards.
func (a *Allocator) Close() (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for address, size := range a.mappings {
		err = errors.Join(err, unix.MunmapPtr(Pointer(address), uintptr(size)))
	}
	clear(a.mappings)
	clear(a.free[:])
	a.top, a.end = 0, 0
	return err
}

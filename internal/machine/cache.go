package machine

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ErrCacheFull says that there is no room for more machine code.
var ErrCacheFull = errors.New("the code cache is full")

// codeAlignment is that of each piece of code. It is also a cache line.
const codeAlignment = 64

// A Cache holds machine code. Its memory is mapped twice, so that no address is both writable and executable.
type Cache struct {
	writable, executable []byte
	coherence

	mu sync.Mutex
	// free are the gaps, by their start. None touches another.
	free       []extent
	used, peak int
	// codes are in the order of their addresses.
	codes []*Code
}

// writableWindow is about how much of the writable view stays mapped.
const writableWindow = 128 << 10

type extent struct{ start, end int }

func newCache(size int) (c *Cache, err error) {
	fd, err := unix.MemfdCreate("fastjvm-code", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("cannot make memory for code: %w", err)
	}
	defer func() { _ = unix.Close(fd) }() // the mappings keep the memory
	c = &Cache{free: []extent{{0, size}}}
	if err = unix.Ftruncate(fd, int64(size)); err == nil {
		c.writable, err = unix.Mmap(fd, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot map memory for code: %w", err)
	}
	if c.executable, err = unix.Mmap(fd, 0, size, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED); err != nil {
		return nil, errors.Join(fmt.Errorf("executable memory is refused: %w", err), unix.Munmap(c.writable))
	}
	if err := c.startCoherence(fd); err != nil {
		return nil, errors.Join(err, c.unmap())
	}
	return c, nil
}

func (c *Cache) close() error { return errors.Join(c.endCoherence(), c.unmap()) }

func (c *Cache) unmap() error { return errors.Join(unix.Munmap(c.writable), unix.Munmap(c.executable)) }

// Usage returns the bytes that code takes, and the most that it may.
func (c *Cache) Usage() (used, limit int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.used, len(c.executable)
}

// Peak returns the most bytes that code has taken since ResetPeak.
func (c *Cache) Peak() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.peak
}

// ResetPeak makes the bytes that code takes the peak.
func (c *Cache) ResetPeak() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.peak = c.used
}

// Bounds returns the first address of the cache, and the one after its last.
func (c *Cache) Bounds() (start, end uintptr) {
	return c.addressOf(0), c.addressOf(0) + uintptr(len(c.executable))
}

func (c *Cache) addressOf(offset int) uintptr {
	return uintptr(unsafe.Pointer(&c.executable[0])) + uintptr(offset)
}

// write puts code at an offset. No thread may run it before publish.
func (c *Cache) write(offset int, code []byte) {
	copy(c.writable[offset:], code)
	flushInstructions(c.executable[offset:][:len(code)])
}

// allocate takes the first gap that is large enough.
func (c *Cache) allocate(size int) (extent, error) {
	size = (size + codeAlignment - 1) &^ (codeAlignment - 1)
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.free, func(gap extent) bool { return gap.end-gap.start > size })
	if i < 0 {
		return extent{}, ErrCacheFull
	}
	start := c.free[i].start
	c.free[i].start += size
	if start/writableWindow != (start+size)/writableWindow {
		// Code is seldom written twice, and a page that both views map counts twice. A refusal costs only that.
		_ = unix.Madvise(c.writable, unix.MADV_DONTNEED)
	}
	c.used += size
	c.peak = max(c.peak, c.used)
	return extent{start, start + size}, nil
}

func (c *Cache) search(offset int) (index int, found bool) {
	return slices.BinarySearchFunc(c.codes, offset, func(code *Code, offset int) int { return code.extent.start - offset })
}

func (c *Cache) register(code *Code) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i, _ := c.search(code.extent.start)
	c.codes = slices.Insert(c.codes, i, code)
}

// CodeAt returns the code that an address is in, or nil.
func (c *Cache) CodeAt(address uintptr) *Code {
	c.mu.Lock()
	defer c.mu.Unlock()
	offset := int(address - c.addressOf(0))
	i, startsThere := c.search(offset)
	if !startsThere {
		i--
	}
	if i < 0 || offset >= c.codes[i].extent.end {
		return nil
	}
	return c.codes[i]
}

func (c *Cache) release(code *Code) {
	c.mu.Lock()
	defer c.mu.Unlock()
	at, _ := c.search(code.extent.start)
	c.codes = slices.Delete(c.codes, at, at+1)
	gap := code.extent
	c.used -= gap.end - gap.start
	i, _ := slices.BinarySearchFunc(c.free, gap.start, func(other extent, start int) int { return other.start - start })
	if i < len(c.free) && c.free[i].start == gap.end {
		gap.end = c.free[i].end
		c.free = slices.Delete(c.free, i, i+1)
	}
	if i > 0 && c.free[i-1].end == gap.start {
		c.free[i-1].end = gap.end
	} else {
		c.free = slices.Insert(c.free, i, gap)
	}
}

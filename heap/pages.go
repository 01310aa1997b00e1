package heap

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Bytes returns the memory from one address up to another.
func (m Memory) Bytes(from, to Address) []byte {
	return unsafe.Slice((*byte)(m.Pointer(from)), to-from)
}

// UseHugePages says whether the kernel should back objects with transparent huge pages from now on.
func (h *Heap) UseHugePages(use bool) {
	advice := unix.MADV_NOHUGEPAGE
	if use {
		advice = unix.MADV_HUGEPAGE
	}
	// A kernel without huge pages refuses the advice, which costs only speed.
	_ = unix.Madvise(h.Bytes(0, FirstAddress+Address(h.size)), advice)
}

// Populate maps the pages of a range without changing what they hold, so others may be writing to it.
func (m Memory) Populate(from, to Address) {
	// Linux before 5.14 refuses the advice, which costs only speed.
	_ = unix.Madvise(m.Bytes(from&^Address(os.Getpagesize()-1), to), unix.MADV_POPULATE_WRITE)
}

// NewTable reserves n zeroed entries outside Go's heap. Pages cost nothing until touched.
func NewTable[T Primitive](n uint64) ([]T, error) {
	size := int(n) * int(unsafe.Sizeof(*new(T)))
	mapping, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE,
		unix.MAP_PRIVATE|unix.MAP_ANONYMOUS|unix.MAP_NORESERVE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&mapping[0])), n), nil
}

// FreeTable unmaps what NewTable returned. A nil table is ignored.
func FreeTable[T Primitive](table []T) error {
	if table == nil {
		return nil
	}
	return unix.Munmap(asBytes(table))
}

// Discard zeroes part of a heap or of a table, and gives its whole pages back to the system.
func Discard[T Primitive](part []T) {
	memory := asBytes(part)
	page := uintptr(os.Getpagesize())
	head := min(-uintptr(unsafe.Pointer(unsafe.SliceData(memory)))%page, uintptr(len(memory)))
	tail := head + (uintptr(len(memory))-head)&^(page-1)
	clear(memory[:head])
	clear(memory[tail:])
	// Private anonymous pages read as zero after MADV_DONTNEED. Locked pages refuse it.
	if pages := memory[head:tail]; len(pages) > 0 && unix.Madvise(pages, unix.MADV_DONTNEED) != nil {
		clear(pages)
	}
}

func asBytes[T Primitive](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0]))
}

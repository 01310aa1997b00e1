package files

import (
	"sync"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A buffer larger than maxPooled is a mapping, which goes back to the system at once.
const minPooled, maxPooled = 8 << 10, 4 << 20

// buffers carry bytes between a Java array and a system call. One is as long as the whole read or write,
// since other users of the file could come between two calls.
type buffers struct {
	pool sync.Pool // of *[]byte
}

// lend calls use with size bytes of any content.
func (b *buffers) lend(size int32, use func([]byte) error) error {
	if size > maxPooled {
		mapping, err := unix.Mmap(-1, 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
		if err != nil {
			return rt.Errorf(rt.OutOfMemoryError, "no memory for a buffer of %d bytes", size)
		}
		defer func() { _ = unix.Munmap(mapping) }() // fails only for what is not mapped
		return use(mapping)
	}
	pooled, _ := b.pool.Get().(*[]byte)
	if pooled == nil {
		pooled = new([]byte)
	}
	defer b.pool.Put(pooled)
	if len(*pooled) < int(size) {
		*pooled = make([]byte, min(max(int(size), 2*len(*pooled), minPooled), maxPooled))
	}
	return use((*pooled)[:size])
}

package machine

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An arm64 processor runs new instructions only once they have left its data cache, its instruction cache has
// dropped the old ones, and it has dropped what it had fetched. flushInstructions sees to the first two, and publish to the last.
type coherence struct {
	// descriptor is that of the cache's memory, and published the end of all that has ever been code.
	descriptor, published int
}

// The commands of membarrier(2).
const (
	query               = 0
	synchronizeCores    = 1 << 5
	registerSynchronize = 1 << 6
)

func membarrier(command uintptr) (result uintptr, err error) {
	result, _, errno := unix.Syscall(unix.SYS_MEMBARRIER, command, 0, 0)
	if errno != 0 {
		return 0, os.NewSyscallError("membarrier", errno)
	}
	return result, nil
}

func (c *coherence) startCoherence(descriptor int) error {
	commands, err := membarrier(query)
	if err != nil || commands&synchronizeCores == 0 {
		return errors.Join(errors.New("the system cannot make all processors see new code"), err)
	}
	c.descriptor, err = unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 0)
	return err
}

func (c *coherence) endCoherence() error { return unix.Close(c.descriptor) }

//go:noescape
func flushInstructions(code []byte)

// prepareToPublish can take milliseconds, so it is left to the compiler's goroutine.
var prepareToPublish = sync.OnceValue(func() error {
	_, err := membarrier(registerSynchronize)
	return err
})

// publish makes every thread see what has been written, and all that the caller has stored.
func (c *Cache) publish(written extent) {
	c.mu.Lock()
	isOverwritten := written.start < c.published
	c.published = max(c.published, written.end)
	c.mu.Unlock()
	_, err := membarrier(synchronizeCores)
	if err == nil && isOverwritten {
		err = c.mapAgain(written)
	}
	if err != nil {
		panic(fmt.Errorf("cannot publish machine code: %w", err))
	}
}

// mapAgain is for emulators. qemu-user before 8.1 notices neither the flush nor a write through the other view.
func (c *Cache) mapAgain(written extent) error {
	start := written.start &^ (os.Getpagesize() - 1)
	_, err := unix.MmapPtr(c.descriptor, int64(start), unsafe.Pointer(&c.executable[start]), uintptr(written.end-start),
		unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED|unix.MAP_FIXED)
	return err
}

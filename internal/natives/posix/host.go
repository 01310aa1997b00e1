// Package posix is what the natives for files, channels, sockets and processes share: a VM's
// descriptors, system calls that a thread can be woken from, and the JDK's forms of errors and paths.
//
// Invariants: a system call that may take long runs with the thread safe, on memory outside the
// Java heap. Every descriptor is close-on-exec and is closed through the Host. A thread that waits
// for a peer does so in Wait, because Go restarts other system calls when a signal arrives.
// EINTR therefore always means that Host.Signal was called.
package posix

import (
	"errors"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A Host is the operating system as one VM uses it. Any thread of that VM may use it.
type Host struct {
	Surroundings
	redirection
	watcher  watcher
	children sync.Map // the pids of those that Java has not reaped
	// mu is never held across a safepoint.
	mu          sync.Mutex
	owned       map[int]struct{}
	kinds       atomic.Pointer[[]atomic.Uint32] // by descriptor, changed under mu
	waiting     map[uint32]int                  // the alarm of each thread in poll, by thread number
	signalled   map[uint32]struct{}             // the threads whose next Wait ends at once
	signals     atomic.Int32                    // the size of signalled
	parked      map[uint32]parking              // by thread number
	polling     atomic.Int32                    // how many threads hold a system thread in Wait
	opening     atomic.Int32                    // how many are in openat
	spareAlarms []int
	closed      bool
}

// NewHost returns a Host that owns no descriptors yet.
func NewHost(surroundings Surroundings) *Host {
	return &Host{Surroundings: surroundings, owned: map[int]struct{}{}, waiting: map[uint32]int{}, signalled: map[uint32]struct{}{},
		parked: map[uint32]parking{}}
}

// Do makes a system call with the thread safe, again if a signal interrupted it.
func Do(t *rt.Thread, call func() error) (err error) {
	t.InSystem(func() {
		for err = call(); err == unix.EINTR; {
			err = call()
		}
	})
	return err
}

// Get is Do for a system call with a result.
func Get[T any](t *rt.Thread, call func() (T, error)) (result T, err error) {
	err = Do(t, func() (err error) {
		result, err = call()
		return err
	})
	return result, err
}

// Adopt makes new descriptors the VM's, so that Close closes them if Java does not.
func (h *Host) Adopt(fds ...int) {
	for _, fd := range fds {
		h.setKind(fd, unexamined)
		h.mu.Lock()
		h.owned[fd] = struct{}{}
		h.mu.Unlock()
	}
}

// Create is Get for a system call that returns a new descriptor, which it adopts.
func (h *Host) Create(t *rt.Thread, call func() (int, error)) (int, error) {
	return Get(t, func() (int, error) {
		fd, err := call()
		if err == nil {
			h.Adopt(fd)
		}
		return fd, err
	})
}

// CloseDescriptor is close.
func (h *Host) CloseDescriptor(t *rt.Thread, fd int) (err error) {
	h.mu.Lock()
	delete(h.owned, fd)
	h.mu.Unlock()
	h.setKind(fd, unexamined)
	t.InSystem(func() { err = unix.Close(fd) })
	h.watcher.rouse(fd)
	if err == unix.EINTR { // Linux has closed it all the same
		return nil
	}
	return err
}

// Replace is dup2: it makes fd stand for the same file as source.
func (h *Host) Replace(t *rt.Thread, fd, source int) error {
	flags := unix.O_CLOEXEC
	if IsStandard(fd) {
		if !h.OwnsStreams {
			return nil // Java forgets the number, and the rest of the process goes on using it
		}
		flags = 0
	}
	err := Do(t, func() error { return unix.Dup3(source, fd, flags) })
	h.setKind(fd, unexamined)
	h.watcher.rouse(fd)
	return err
}

// SetLock locks or unlocks part of a file, without waiting. The lock belongs to the open file
// and not, as OpenJDK's does, to the process, so that it also keeps out the process's other VMs.
func SetLock(t *rt.Thread, fd int, region unix.Flock_t) error {
	return Do(t, func() error { return unix.FcntlFlock(uintptr(fd), unix.F_OFD_SETLK, &region) })
}

// IsStandard reports whether fd is standard input, output or error.
func IsStandard(fd int) bool { return fd >= unix.Stdin && fd <= unix.Stderr }

// EndWaits ends every Wait, now and from now on. The VM must have halted.
func (h *Host) EndWaits() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, alarm := range h.waiting {
		ring(alarm)
	}
	for _, p := range h.parked {
		p.rouse()
	}
}

// Close closes the VM's descriptors. No thread may be left, or it could use a number that has become another file's.
func (h *Host) Close() error {
	err := h.watcher.close()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.feed != nil {
		_ = h.feed.Close() // it may have been closed at the end of the input
	}
	for _, alarm := range h.spareAlarms {
		err = errors.Join(err, unix.Close(alarm))
	}
	h.spareAlarms = nil
	for fd := range h.owned {
		err = errors.Join(err, unix.Close(fd))
	}
	clear(h.owned)
	h.reapChildren()
	return err
}

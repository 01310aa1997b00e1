package posix

import (
	"slices"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A kind says how to read or write a descriptor without being stuck in the system call.
// Setting O_NONBLOCK is no way: other processes may share the open file, and would see it.
type kind uint8

const (
	unexamined kind = iota
	// stored files never wait for a peer.
	stored
	// declining descriptors, which are most pipes, obey RWF_NOWAIT.
	declining
	// A socket is declining, and obeys MSG_DONTWAIT too.
	socket
	// polled descriptors, such as named pipes, must be asked first, and take only a pipeAtom for sure.
	polled
	// A terminal is asked first too, but gets each write whole, which keeps other writers out.
	terminal
	// Any other device is asked only before a read. Some, such as /dev/random and /dev/kmsg, never poll as writable.
	device
)

// pipeAtom is PIPE_BUF: a pipe that polls as writable has room for that much.
const pipeAtom = 4096

func (h *Host) kindOf(fd int) kind {
	k := h.knownKind(fd)
	var status unix.Stat_t
	if k != unexamined || unix.Fstat(fd, &status) != nil {
		return max(k, stored) // for a bad descriptor, the transfer will say what is wrong
	}
	switch status.Mode & unix.S_IFMT {
	case unix.S_IFSOCK:
		k = socket
	case unix.S_IFIFO:
		k = declining
	case 0: // an eventfd and its kin have no type
		k = polled
	case unix.S_IFCHR:
		k = kindOfDevice(fd, status.Rdev)
	default:
		k = stored
	}
	h.setKind(fd, k)
	return k
}

func kindOfDevice(fd int, number uint64) kind {
	const memory, null, zero, urandom = 1, 3, 5, 9 // Linux's devices.txt
	if unix.Major(number) == memory && slices.Contains([]uint32{null, zero, urandom}, unix.Minor(number)) {
		return stored
	}
	if _, err := unix.IoctlGetTermios(fd, unix.TCGETS); err == nil {
		return terminal
	}
	return device
}

// hasReadTimeout reports whether a read of a terminal returns by itself when nothing is typed, which poll does not (termios(3)).
func hasReadTimeout(fd int) bool {
	settings, err := unix.IoctlGetTermios(fd, unix.TCGETS)
	return err == nil && settings.Lflag&unix.ICANON == 0 && settings.Cc[unix.VMIN] == 0
}

// blocksIn reports whether fd is blocking and open for O_RDONLY or O_WRONLY. A transfer the wrong way fails at once.
func blocksIn(fd, direction int) bool {
	flags, err := statusFlags(fd)
	access := flags & unix.O_ACCMODE
	return err == nil && flags&unix.O_NONBLOCK == 0 && (access == direction || access == unix.O_RDWR)
}

// knownKind takes no lock, since every transfer asks.
func (h *Host) knownKind(fd int) kind {
	if kinds := h.kinds.Load(); kinds != nil && uint(fd) < uint(len(*kinds)) {
		return kind((*kinds)[fd].Load())
	}
	return unexamined
}

func (h *Host) setKind(fd int, k kind) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.knownKind(fd) == k {
		return
	}
	if kinds := h.kinds.Load(); kinds == nil || fd >= len(*kinds) {
		grown := make([]atomic.Uint32, 2*fd+16)
		for i := range grown {
			grown[i].Store(uint32(h.knownKind(i)))
		}
		h.kinds.Store(&grown)
	}
	(*h.kinds.Load())[fd].Store(uint32(k))
}

// MayWait reports whether reading or writing fd can block until a peer acts.
func (h *Host) MayWait(fd int) bool { return h.kindOf(fd) != stored && IsBlocking(fd) }

// IsBlocking reports whether fd is open and lacks O_NONBLOCK.
func IsBlocking(fd int) bool {
	flags, err := statusFlags(fd)
	return err == nil && flags&unix.O_NONBLOCK == 0
}

// Read is read or readv. It returns 0 at the end of the file.
func (h *Host) Read(t *rt.Thread, fd int, buffers ...[]byte) (int, error) {
	return h.whenReady(t, fd, unix.POLLIN, func() (int, error) {
		if n, isMade, err := h.transferPromptly(unix.SYS_RECVFROM, fd, buffers); isMade {
			return n, err
		}
		return Get(t, func() (int, error) { return h.readNow(fd, buffers) })
	})
}

// WhenReady is Get for an attempt that never waits. If that fails with EAGAIN and fd is blocking,
// it waits for the events and tries again.
func (h *Host) WhenReady(t *rt.Thread, fd int, events int16, attempt func() (int, error)) (int, error) {
	return h.whenReady(t, fd, events, func() (int, error) { return Get(t, attempt) })
}

func (h *Host) whenReady(t *rt.Thread, fd int, events int16, attempt func() (int, error)) (int, error) {
	for {
		n, err := attempt()
		if err != unix.EAGAIN || !IsBlocking(fd) {
			return n, err
		}
		if err := h.WaitFor(t, fd, events); err != nil {
			return 0, err
		}
	}
}

// atPosition is the offset that makes preadv2 and pwritev2 use the file's own.
const atPosition = -1

func (h *Host) readNow(fd int, buffers [][]byte) (int, error) {
	k := h.kindOf(fd)
	if k == declining || k == socket {
		if n, err := unix.Preadv2(fd, buffers, atPosition, unix.RWF_NOWAIT); !IsUnsupported(err) {
			return n, err
		}
		h.setKind(fd, polled)
	}
	returnsByItself := k == stored || k == terminal && hasReadTimeout(fd)
	if !returnsByItself && blocksIn(fd, unix.O_RDONLY) && !IsReady(fd, unix.POLLIN) {
		return 0, unix.EAGAIN
	}
	if len(buffers) == 1 {
		return unix.Read(fd, buffers[0])
	}
	return unix.Readv(fd, buffers)
}

// Write is write or writev, and consumes the list of buffers. A blocking descriptor
// takes everything, unless an error or a signal comes after it has taken some.
func (h *Host) Write(t *rt.Thread, fd int, buffers ...[]byte) (written int, err error) {
	if w := h.writerOf(fd); w != nil {
		return h.writeTo(t, w, buffers)
	}
	for err == nil {
		var n int
		if n, err = h.writeOnce(t, fd, buffers); err == nil {
			written += n
			if buffers = skip(buffers, n); len(buffers) == 0 || n == 0 || !h.MayWait(fd) {
				break
			}
		} else if err == unix.EAGAIN && IsBlocking(fd) {
			err = h.WaitFor(t, fd, unix.POLLOUT)
		}
	}
	if written > 0 {
		return written, nil
	}
	return 0, err
}

func (h *Host) writeOnce(t *rt.Thread, fd int, buffers [][]byte) (int, error) {
	if n, isMade, err := h.transferPromptly(unix.SYS_SENDTO, fd, buffers); isMade {
		return n, err
	}
	return Get(t, func() (int, error) { return h.writeNow(fd, buffers) })
}

func (h *Host) writeNow(fd int, buffers [][]byte) (int, error) {
	k := h.kindOf(fd)
	if k == declining || k == socket {
		if n, err := unix.Pwritev2(fd, buffers, atPosition, unix.RWF_NOWAIT); !IsUnsupported(err) {
			return n, err
		}
		h.setKind(fd, polled)
	}
	if k != stored && k != device && blocksIn(fd, unix.O_WRONLY) {
		if !IsReady(fd, unix.POLLOUT) {
			return 0, unix.EAGAIN
		}
		if k != terminal {
			buffers = prefix(buffers, pipeAtom)
		}
	}
	if len(buffers) == 1 {
		return unix.Write(fd, buffers[0])
	}
	return unix.Writev(fd, buffers)
}

// skip drops the first n bytes of buffers, in place.
func skip(buffers [][]byte, n int) [][]byte {
	for len(buffers) > 0 && n >= len(buffers[0]) {
		n, buffers = n-len(buffers[0]), buffers[1:]
	}
	if n > 0 {
		buffers[0] = buffers[0][n:]
	}
	return buffers
}

// prefix returns at most the first n bytes of buffers.
func prefix(buffers [][]byte, n int) [][]byte {
	for i, buffer := range buffers {
		if len(buffer) > n {
			return append(buffers[:i:i], buffer[:n])
		}
		n -= len(buffer)
	}
	return buffers
}

// ReadUninterruptibly is Read for what is not a channel, and ignores signals.
func (h *Host) ReadUninterruptibly(t *rt.Thread, fd int, into []byte) (int, error) {
	for {
		if n, err := h.Read(t, fd, into); err != unix.EINTR || t.Canceller.IsCancelled() {
			return n, err
		}
	}
}

// WriteUninterruptibly is Write for what is not a channel, and ignores signals. It writes some bytes or fails.
func (h *Host) WriteUninterruptibly(t *rt.Thread, fd int, data []byte) (int, error) {
	for {
		if n, err := h.Write(t, fd, data); err != unix.EINTR || t.Canceller.IsCancelled() {
			return n, err
		}
	}
}

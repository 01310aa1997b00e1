package posix

import (
	"time"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/osthread"
	"golang.org/x/sys/unix"
)

// peerInterval is how often openPipe looks for the other end.
const peerInterval = 20 * time.Millisecond

// Open is openat. That waits for the other end of a named pipe, which a thread that is in line for
// rt.Thread.InSystem may be about to open. So only half of the turns may go to such waits.
func (h *Host) Open(t *rt.Thread, directory int, path string, flags int, mode uint32) (int, error) {
	if m := h.mounted(path); m != nil {
		return h.Create(t, func() (int, error) { return m.open(flags) })
	} else if h.lacksRandomDevice(path) {
		return h.Create(t, func() (int, error) { return openRandomPipe(flags) })
	}
	open := func(more int) (int, error) {
		return h.Create(t, func() (int, error) { return unix.Openat(directory, path, flags|more|unix.O_CLOEXEC, mode) })
	}
	n := int(h.opening.Add(1))
	if n > osthread.UnrationedCalls/2 && n > t.VM.SystemThreads.Share()/2 && waitsForPeer(t, directory, path, flags) {
		h.opening.Add(-1)
		return h.openPipe(t, flags&unix.O_ACCMODE == unix.O_RDONLY, open)
	}
	defer h.opening.Add(-1)
	return open(0)
}

func waitsForPeer(t *rt.Thread, directory int, path string, flags int) bool {
	var status unix.Stat_t
	return flags&unix.O_ACCMODE != unix.O_RDWR && flags&unix.O_NONBLOCK == 0 &&
		Do(t, func() error { return unix.Fstatat(directory, path, &status, 0) }) == nil && status.Mode&unix.S_IFMT == unix.S_IFIFO
}

// openPipe waits for the other end without a system thread. With O_NONBLOCK, a writer
// gets ENXIO until there is a reader, and a reader succeeds at once (fifo(7)).
func (h *Host) openPipe(t *rt.Thread, reads bool, open func(flags int) (int, error)) (int, error) {
	pause := func() { t.Blocking(func() { time.Sleep(peerInterval) }) }
	fd, err := open(unix.O_NONBLOCK)
	for ; err == unix.ENXIO; fd, err = open(unix.O_NONBLOCK) {
		pause()
	}
	if err != nil {
		return fd, err
	}
	for reads && !hasHadWriter(fd) {
		pause()
	}
	return fd, unix.SetNonblock(fd, false)
}

// hasHadWriter reports whether a pipe has data, has lost a writer, or has one that is silent so far.
// Only a read can tell the last, by EAGAIN in place of the end of the file, and tee is one that takes nothing.
func hasHadWriter(fd int) bool {
	if IsReady(fd, unix.POLLIN) {
		return true
	}
	var scratch [2]int
	if unix.Pipe2(scratch[:], unix.O_CLOEXEC) != nil {
		return false // out of descriptors for now
	}
	_, err := unix.Tee(fd, scratch[1], 1, unix.SPLICE_F_NONBLOCK)
	_, _ = unix.Close(scratch[0]), unix.Close(scratch[1]) // they hold only a copy
	return err == unix.EAGAIN
}

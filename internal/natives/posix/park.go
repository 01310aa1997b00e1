package posix

import (
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// maxPolling is how many threads may wait in poll, which wakes soonest but holds a system thread.
// Go ends the process if it cannot make one, as under ulimit -u, so the rest park in Go's own poller.
const maxPolling = 8

// A parking is an epoll descriptor that watches what one thread waits for, and that Go's poller watches in turn.
type parking struct{ *os.File }

// rouse fails only if the wait is over.
func (p parking) rouse() { _ = p.SetReadDeadline(time.Unix(1, 0)) }

// waitParked is wait without a system thread.
func (h *Host) waitParked(thread uint32, timeout time.Duration, descriptors []unix.PollFd) (int, error) {
	var deadline time.Time
	if timeout >= 0 {
		deadline = time.Now().Add(timeout)
	}
	for !h.takeSignal(thread) {
		ready, err := poll(descriptors, 0)
		if err != unix.EINTR && (err != nil || ready > 0 || timeout >= 0 && time.Until(deadline) <= 0) {
			return ready, err
		}
		if h.park(thread, deadline, descriptors) != nil { // out of descriptors, most likely
			time.Sleep(noAlarmInterval)
		}
	}
	return 0, unix.EINTR
}

// park returns when it is worth looking again.
func (h *Host) park(thread uint32, deadline time.Time, descriptors []unix.PollFd) error {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	_ = unix.SetNonblock(epoll, true) // for NewFile to use the poller; if it does not, the deadline is refused
	p := parking{os.NewFile(uintptr(epoll), "epoll")}
	defer func() { _ = p.Close() }() // nothing was written
	if err := p.SetReadDeadline(deadline); err != nil {
		return err
	}
	h.enterParking(thread, p, descriptors)
	defer h.leaveParking(thread, p, descriptors)
	for _, d := range descriptors {
		if d.Fd < 0 { // as poll does
			continue
		}
		if err := unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, int(d.Fd), &unix.EpollEvent{Events: uint32(d.Events)}); err != nil {
			return err
		}
	}
	raw, err := p.SyscallConn()
	if err == nil {
		_ = raw.Read(func(uintptr) bool { return IsReady(epoll, unix.POLLIN) }) // fails at the deadline
	}
	return err
}

func (h *Host) enterParking(thread uint32, p parking, descriptors []unix.PollFd) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.parked[thread] = p
	for _, d := range descriptors {
		h.parkedOn[d.Fd] = append(h.parkedOn[d.Fd], p)
	}
	if _, signalled := h.signalled[thread]; signalled || h.closed {
		p.rouse()
	}
}

func (h *Host) leaveParking(thread uint32, p parking, descriptors []unix.PollFd) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.parked, thread)
	for _, d := range descriptors {
		h.parkedOn[d.Fd] = slices.DeleteFunc(h.parkedOn[d.Fd], func(other parking) bool { return other == p })
	}
}

// rouseParkedOn follows the closing of fd, which epoll forgets without a word.
func (h *Host) rouseParkedOn(fd int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, p := range h.parkedOn[int32(fd)] {
		p.rouse()
	}
}

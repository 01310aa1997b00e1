package posix

import (
	"time"

	"golang.org/x/sys/unix"
)

// maxPolling is how many threads may wait in poll, which wakes soonest but holds a system thread and an alarm.
// Both are scarce, as under ulimit -u and -n, so the rest park, which takes neither.
const maxPolling = 8

// A parking is the channel on which one thread waits. It has room for one message.
type parking chan struct{}

func (p parking) rouse() {
	select {
	case p <- struct{}{}:
	default:
	}
}

// waitParked is wait without a system thread.
func (h *Host) waitParked(thread uint32, timeout time.Duration, descriptors []unix.PollFd) (int, error) {
	var expiry <-chan time.Time
	if timeout > 0 {
		expiry = time.After(timeout)
	}
	p := h.enterParking(thread)
	defer h.leaveParking(thread)
	for expired := timeout == 0; !h.takeSignal(thread); {
		ready, err := poll(descriptors, 0)
		if err == unix.EINTR {
			continue
		}
		if err != nil || ready > 0 || expired {
			return ready, err
		}
		expired = h.park(p, expiry, descriptors)
	}
	return 0, unix.EINTR
}

// park returns when it is worth looking again.
func (h *Host) park(p parking, expiry <-chan time.Time, descriptors []unix.PollFd) (expired bool) {
	var retry <-chan time.Time
	defer h.watcher.forget(p, descriptors)
	if h.watcher.watch(p, descriptors) != nil { // out of descriptors, most likely
		retry = time.After(noAlarmInterval)
	}
	select {
	case <-p:
	case <-retry:
	case <-expiry:
		return true
	}
	return false
}

func (h *Host) enterParking(thread uint32) parking {
	p := make(parking, 1)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.parked[thread] = p
	return p
}

func (h *Host) leaveParking(thread uint32) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.parked, thread)
}

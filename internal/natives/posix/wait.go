package posix

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// Forever is the timeout of a Wait that has none.
const Forever time.Duration = -1

const (
	maxSpareAlarms = 4
	// noAlarm stands in when the process is out of descriptors. The thread then looks for signals at intervals.
	noAlarm         = -1
	noAlarmInterval = 20 * time.Millisecond
)

// Wait is poll: it sets the Revents of the descriptors and returns how many have some, which
// is 0 once the timeout has passed. It fails with EINTR if the thread is signalled.
func (h *Host) Wait(t *rt.Thread, timeout time.Duration, descriptors []unix.PollFd) (ready int, err error) {
	t.Blocking(func() { ready, err = h.wait(t.Number, timeout, descriptors) })
	return ready, err
}

// WaitFor is Wait for one descriptor, without a timeout.
func (h *Host) WaitFor(t *rt.Thread, fd int, events int16) error {
	_, err := h.Wait(t, Forever, []unix.PollFd{{Fd: int32(fd), Events: events}})
	return err
}

func (h *Host) wait(thread uint32, timeout time.Duration, descriptors []unix.PollFd) (int, error) {
	if h.polling.Add(1) > maxPolling {
		h.polling.Add(-1)
		return h.waitParked(thread, timeout, descriptors)
	}
	defer h.polling.Add(-1)
	alarm := h.takeAlarm(thread)
	defer h.returnAlarm(thread, alarm)
	all := append(slices.Clip(descriptors), unix.PollFd{Fd: int32(alarm), Events: unix.POLLIN})
	start := time.Now()
	for !h.takeSignal(thread) {
		left := timeout
		if timeout >= 0 {
			left = max(timeout-time.Since(start), 0)
		}
		limit := left
		if alarm == noAlarm && (left < 0 || left > noAlarmInterval) {
			limit = noAlarmInterval
		}
		ready, err := poll(all, limit)
		switch {
		case err == unix.EINTR:
		case err != nil:
			return 0, err
		case all[len(descriptors)].Revents != 0:
			silence(alarm)
		case ready > 0 || limit == left:
			copy(descriptors, all)
			return ready, nil
		}
	}
	return 0, unix.EINTR
}

func poll(descriptors []unix.PollFd, timeout time.Duration) (int, error) {
	if timeout < 0 {
		return unix.Ppoll(descriptors, nil, nil)
	}
	limit := unix.NsecToTimespec(int64(timeout))
	return unix.Ppoll(descriptors, &limit, nil)
}

// IsReady reports whether fd has one of the events, or an error, right now.
func IsReady(fd int, events int16) bool {
	for {
		if ready, err := poll([]unix.PollFd{{Fd: int32(fd), Events: events}}, 0); err != unix.EINTR {
			return ready != 0
		}
	}
}

// Signal makes the Wait of the thread with that number fail, or its next one if it is in none.
func (h *Host) Signal(thread uint32) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.signalled[thread] = struct{}{}
	h.signals.Store(int32(len(h.signalled)))
	if alarm, waiting := h.waiting[thread]; waiting {
		ring(alarm)
	} else if p, parked := h.parked[thread]; parked {
		p.rouse()
	}
}

// DropSignal forgets a signal that came too late for the thread's last operation, lest it cut the next one short.
func (h *Host) DropSignal(thread uint32) {
	if h.signals.Load() != 0 {
		h.takeSignal(thread)
	}
}

func (h *Host) takeSignal(thread uint32) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, signalled := h.signalled[thread]
	delete(h.signalled, thread)
	h.signals.Store(int32(len(h.signalled)))
	return signalled || h.closed
}

// takeAlarm lends the thread an eventfd, so that only threads that are waiting cost a descriptor.
func (h *Host) takeAlarm(thread uint32) (alarm int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var err error
	if last := len(h.spareAlarms) - 1; last >= 0 {
		alarm, h.spareAlarms = h.spareAlarms[last], h.spareAlarms[:last]
	} else if alarm, err = unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK); err != nil {
		return noAlarm
	}
	h.waiting[thread] = alarm
	return alarm
}

func (h *Host) returnAlarm(thread uint32, alarm int) {
	if alarm == noAlarm {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.waiting, thread)
	if len(h.spareAlarms) < maxSpareAlarms && !h.closed {
		h.spareAlarms = append(h.spareAlarms, alarm)
	} else {
		_ = unix.Close(alarm)
	}
}

// ring and silence fail only if the alarm is in that state already.
func ring(alarm int)    { _, _ = unix.Write(alarm, []byte{1, 0, 0, 0, 0, 0, 0, 0}) }
func silence(alarm int) { _, _ = unix.Read(alarm, make([]byte, 8)) }

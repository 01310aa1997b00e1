// Package hrtimer ends timed waits on time.
//
// An idle Go scheduler sleeps in epoll_wait, which counts whole milliseconds, so Go's timers are up to one late. A timerfd
// in Go's poller wakes the scheduler when a timer is due. It is still Go's timer that ends the wait: without the timerfd,
// as when no descriptor is left, a wait is only less exact.
package hrtimer

import (
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// lastStretch is the part of a wait that needs the timerfd. Most long waits end sooner, and never touch it.
	lastStretch = 1500 * time.Microsecond
	// slack is how close deadlines must be to share a wake-up. It keeps the list of them short.
	slack = 25 * time.Microsecond
)

// A Clock serves any number of waits with one descriptor, which it opens at the first need. Its zero value is ready.
type Clock struct {
	mu      sync.Mutex
	closed  bool
	timerfd *os.File
	fd      int // of timerfd, whose Fd method is not for a file in the poller
	epoch   time.Time
	// wakeUps are times since epoch, in order. The timerfd is set to the first.
	wakeUps []time.Duration
}

// Await takes a signal from the channel, unless the deadline comes first.
func (c *Clock) Await(signal <-chan struct{}, deadline time.Time) (signalled bool) {
	early := time.Until(deadline) - lastStretch
	if early > 0 && awaitFor(signal, early) {
		return true
	}
	left := time.Until(deadline)
	if left <= 0 {
		return false
	}
	timer := time.NewTimer(left)
	c.wakeSchedulerAfter(left) // after the timer is made, so that it is due by then
	return awaitTimer(signal, timer)
}

func awaitFor(signal <-chan struct{}, timeout time.Duration) bool {
	return awaitTimer(signal, time.NewTimer(timeout))
}

func awaitTimer(signal <-chan struct{}, timer *time.Timer) bool {
	defer timer.Stop()
	select {
	case <-signal:
		return true
	case <-timer.C:
		return false
	}
}

func (c *Clock) wakeSchedulerAfter(delay time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.timerfd == nil && !c.open() {
		return
	}
	when := (time.Since(c.epoch) + delay).Truncate(slack) + slack
	place, found := slices.BinarySearch(c.wakeUps, when)
	if found {
		return
	}
	c.wakeUps = slices.Insert(c.wakeUps, place, when)
	if place == 0 {
		c.arm()
	}
}

func (c *Clock) open() bool {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return false
	}
	c.timerfd, c.fd, c.epoch = os.NewFile(uintptr(fd), "timerfd"), fd, time.Now()
	go c.serve()
	return true
}

func (c *Clock) arm() {
	delay := max(c.wakeUps[0]-time.Since(c.epoch), 1) // zero would disarm it
	setting := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(delay))}
	_ = unix.TimerfdSettime(c.fd, 0, &setting, nil) // fails only for a bad descriptor or time
}

// serve sets the timerfd to the next wake-up each time that it expires, until it is closed.
func (c *Clock) serve() {
	var expirations [8]byte
	for {
		if _, err := c.timerfd.Read(expirations[:]); err != nil {
			c.Close()
			return
		}
		c.advance()
	}
}

func (c *Clock) advance() {
	c.mu.Lock()
	defer c.mu.Unlock()
	past, _ := slices.BinarySearch(c.wakeUps, time.Since(c.epoch))
	c.wakeUps = slices.Delete(c.wakeUps, 0, past)
	if len(c.wakeUps) > 0 {
		c.arm()
	}
}

// Close frees the descriptor. Waits still end, by Go's timers alone.
func (c *Clock) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timerfd != nil {
		_ = c.timerfd.Close() // fails only the second time
	}
	c.closed, c.wakeUps = true, nil
}

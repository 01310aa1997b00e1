package cputime

import (
	"sync/atomic"
	"time"
)

// A stopwatch adds up the laps for which one thread runs, between the times that it blocks.
//
// Reading the clock twice would add a tenth to the cheapest kinds of blocking. So a thread that blocks often
// times a window of laps, and then coasts: for a while it reads no clock, and is taken to run as much as in the window.
type stopwatch struct {
	// epoch is the origin of the other times.
	epoch time.Time
	on    bool
	total time.Duration

	lapStart, windowStart, totalAtWindowStart time.Duration
	laps                                      int
	coast                                     *coast
}

type coast struct {
	start time.Duration
	// duty is the share of the time for which the thread is taken to run.
	duty float64
	// end is set by a timer. Until then it is 0.
	end atomic.Int64
}

const (
	exactLaps, windowLaps = 1024, 32
	// A coast lasts for coastWindows windows, but at most maxCoast. It is not worth a timer after a window longer than maxWindow.
	coastWindows        = 64
	maxCoast, maxWindow = 50 * time.Millisecond, 10 * time.Millisecond
)

// turn starts or stops the stopwatch, with total up to date. The thread is running.
func (w *stopwatch) turn(on bool) {
	if w.epoch.IsZero() {
		w.epoch = time.Now()
	}
	coasting := !w.isTiming() && w.coast != nil
	now := time.Since(w.epoch)
	if coasting {
		w.endCoast(now)
	}
	if w.on {
		w.total += now - w.lapStart
	}
	w.on, w.lapStart = on, now
}

// isTiming reports whether laps are being timed. It ends a coast whose time is up.
func (w *stopwatch) isTiming() bool {
	if w.coast != nil {
		end := w.coast.end.Load()
		if end == 0 {
			return false
		}
		w.endCoast(time.Duration(end))
	}
	return w.on
}

func (w *stopwatch) endCoast(end time.Duration) {
	w.total += time.Duration(w.coast.duty * float64(end-w.coast.start))
	w.coast, w.lapStart = nil, end
	w.windowStart, w.totalAtWindowStart = end, w.total
}

func (w *stopwatch) startLap() {
	if w.isTiming() {
		w.lapStart = time.Since(w.epoch)
	}
}

func (w *stopwatch) endLap() {
	if !w.isTiming() {
		return
	}
	now := time.Since(w.epoch)
	w.total += now - w.lapStart
	w.lapStart = now
	w.laps++
	if w.laps%windowLaps == 0 {
		w.endWindow(now)
	}
}

func (w *stopwatch) endWindow(now time.Duration) {
	window, ran := now-w.windowStart, w.total-w.totalAtWindowStart
	w.windowStart, w.totalAtWindowStart = now, w.total
	if w.laps < exactLaps || window <= 0 || window > maxWindow {
		return
	}
	c, epoch := &coast{start: now, duty: float64(ran) / float64(window)}, w.epoch
	w.coast = c
	time.AfterFunc(min(coastWindows*window, maxCoast), func() { c.end.Store(int64(time.Since(epoch))) })
}

package gc

import (
	"time"

	"golang.org/x/sys/unix"
)

// maxBackoff is the most large collections that go by between two tries of a team.
const maxBackoff = 64

// teamwork says when and how a young collection is shared out.
type teamwork struct {
	workers int    // the most, the one that began included
	after   uint64 // the bytes that one worker copies or scans before it calls others
	chunk   uint64 // the bytes that a worker takes from a space at a time
	stride  int    // the fields that a worker updates between two calls of cooperate
	// guard, if not nil, is what a helper's goroutine runs its work in.
	guard func(work func())

	// A team that keeps fewer than minBusy processors busy is slower than one worker, as on a
	// loaded machine, where all wait for the one that was descheduled. Teams then back off.
	minBusy              float64
	backoff, lastBackoff int // in large collections
}

// GuardWorkers has each goroutine that helps with a collection, or maps memory for one, do so inside guard,
// which may recover its panic. A collection under way then never ends. It must be called before the first one.
func (c *Collector) GuardWorkers(guard func(work func())) { c.teamwork.guard = guard }

func (w *teamwork) guarded(work func()) {
	if w.guard == nil {
		work()
		return
	}
	w.guard(work)
}

func newTeamwork(workers int) teamwork {
	// Waking a worker takes some tens of microseconds, and copying a MiB about a millisecond.
	return teamwork{workers: workers, after: 1 << 20, chunk: 64 << 10, stride: 256, minBusy: 1.25}
}

// next returns the settings for the next collection.
func (w teamwork) next() teamwork {
	if w.backoff > 0 {
		w.workers = 1
	}
	return w
}

// learn adjusts the exponential backoff after a collection.
func (w *teamwork) learn(r *youngResult) {
	switch {
	case r.helpers > 0 && r.busy < w.minBusy:
		w.lastBackoff = min(max(2*w.lastBackoff, 2), maxBackoff)
		w.backoff = w.lastBackoff
	case r.helpers > 0:
		w.lastBackoff = 0
	case w.backoff > 0 && r.copied()+r.scanned >= w.after:
		w.backoff--
	}
}

// A stopwatch tells how many processors the process has kept busy, on average.
type stopwatch struct {
	start time.Time
	used  time.Duration
}

func startStopwatch() stopwatch { return stopwatch{time.Now(), processorTime()} }

func (s stopwatch) busy() float64 {
	return float64(processorTime()-s.used) / float64(time.Since(s.start))
}

func processorTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // fails only for bad arguments
	return time.Duration(used.Nano())
}

package interrupt

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A systemThread is the record of one that has been sampled. It stays until the thread has ended.
type systemThread struct {
	id      uintptr
	runner  runner
	clock   clock
	capture Capture
}

var (
	// systemThreads has each *systemThread by its id.
	systemThreads directory
	// enrolment guards the adding of records, and the starting and stopping of their clocks.
	enrolment sync.Mutex
	// untilSweep is how many records may be added before those of threads that have ended are looked for.
	untilSweep int
)

// systemThreadOf finds or makes a record. It returns nil for no runner.
func systemThreadOf(r runner) *systemThread {
	if r == 0 {
		return nil
	}
	id := r.id()
	if s := (*systemThread)(systemThreads.value(id)); s != nil && s.runner == r {
		return s
	}
	return enrol(id, r)
}

func enrol(id uintptr, r runner) *systemThread {
	enrolment.Lock()
	defer enrolment.Unlock()
	if s := (*systemThread)(systemThreads.value(id)); s != nil {
		if s.runner == r {
			return s
		}
		s.clock.stop() // Linux has given its id to another thread
	}
	untilSweep--
	if untilSweep < 0 {
		untilSweep = forgetEnded()
	}
	s := &systemThread{id: id, runner: r, capture: Capture{stack: new([copiedStack]byte)}}
	atomic.StorePointer(&systemThreads.entry(id).value, unsafe.Pointer(s))
	return s
}

func forgetEnded() (left int) {
	for value := range systemThreads.values() {
		s := (*systemThread)(value)
		if s.send(0) || s.capture.isInUse.Load() != 0 {
			left++
		} else {
			s.clock.stop()
			systemThreads.remove(s.id)
		}
	}
	return left
}

// signal has the handler run on the thread.
func (s *systemThread) signal() (ok bool) { return s.send(unix.SIGURG) }

func (s *systemThread) send(signal unix.Signal) (ok bool) {
	return unix.Tgkill(unix.Getpid(), int(s.id), signal) == nil
}

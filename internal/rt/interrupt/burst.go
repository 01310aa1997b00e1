package interrupt

import (
	"sync/atomic"
	"time"
	"unsafe"
)

// An alarm that finds its thread asleep costs some 20 µs. So the process sets one for each alarmGap at most, with some in reserve.
const (
	alarmGap     = time.Millisecond
	alarmReserve = 16 * alarmGap
)

// nextAlarm is the time since epoch until which the ration is spent.
var (
	nextAlarm atomic.Int64
	epoch     = time.Now()
)

func takeAlarmFromRation() (ok bool) {
	now, next := time.Since(epoch), time.Duration(nextAlarm.Load())
	return next <= now+alarmReserve && nextAlarm.CompareAndSwap(int64(next), int64(max(next, now)+alarmGap))
}

// longBurst is the number of samples after which ticks, which cost less, cannot be far wrong about a burst.
const longBurst = 25

// A burst is a Target's work between two waits, while clocks run.
type burst struct {
	number uintptr
	// samples is written by the handler.
	samples int
}

// burstIdentity tells the present burst from others, and from those of other Targets.
//
//go:nosplit
//go:norace
func (t *Target) burstIdentity() uintptr { return uintptr(unsafe.Pointer(t)) + t.burst.number<<48 }

// Resume says that the work goes on. What Linux and Go's scheduler have spent on the switch counts as its own.
func (t *Target) Resume() {
	if period.Load() != 0 {
		t.beginBurst()
	}
}

func (t *Target) beginBurst() {
	t.burst = burst{number: t.burst.number + 1}
	thread := t.clockedThread()
	if thread == nil {
		return
	}
	c := &thread.clock
	if c.unclaimed.Load() != 0 {
		t.charged.Add(c.unclaimed.Swap(0))
		t.makeDue()
	}
	hasAlarm := c.hasAlarm.Load() != 0
	if !t.bearsAlarms() && hasAlarm {
		thread.signal()
	} else if t.bearsAlarms() && !hasAlarm && takeAlarmFromRation() {
		thread.askForAlarm()
	}
}

// askForAlarm does so by a signal, since only the handler may change a clock that runs.
func (s *systemThread) askForAlarm() {
	s.clock.wantsAlarm.Store(1)
	s.signal()
}

// bearsAlarms reports whether one is likely to find the goroutine running, and does no harm if not.
//
//go:nosplit
//go:norace
func (t *Target) bearsAlarms() bool {
	thread := t.Thread
	return thread == nil || !thread.CallsC && !*(*bool)(unsafe.Pointer(thread.MayBlock))
}

// needsAlarm is bearsAlarms for the handler, unless ticks will do by now.
//
//go:nosplit
//go:norace
func (t *Target) needsAlarm() bool {
	return t.bearsAlarms() && (t.burst.samples < longBurst || *plain(&ticksAreTooFew) != 0)
}

// Follow starts the clock of the system thread that does the work, to which Go may have moved it. Any goroutine may call it.
func (t *Target) Follow() {
	thread := t.clockedThread()
	if thread != nil && ticksAreTooFew.Load() != 0 && thread.clock.hasAlarm.Load() == 0 && t.bearsAlarms() {
		thread.askForAlarm()
	}
}

// clockedThread is systemThread, and returns nil unless that has a clock.
func (t *Target) clockedThread() *systemThread {
	thread := t.systemThread()
	if thread == nil || thread.clock.isRunning.Load() != 0 {
		return thread
	}
	enrolment.Lock()
	defer enrolment.Unlock()
	if every := time.Duration(period.Load()); every != 0 && thread.clock.isRunning.Load() == 0 {
		thread.clock.start(thread.id, every)
	}
	if thread.clock.isRunning.Load() == 0 {
		return nil
	}
	return thread
}

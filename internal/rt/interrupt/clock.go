package interrupt

import (
	"math/rand/v2"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt/cputime"
	"golang.org/x/sys/unix"
)

// A clock interrupts a system thread once for each period of the processor time that it uses, in one of two ways.
//
// Linux's own timer for that costs nothing while the thread sleeps. But it counts only the kernel's ticks, 1 to 10 ms apart, that find
// the thread running, and work at a fixed rate can fall between them for ever. An alarm in real time has no such fault: it is set for
// the time that is left until a random deadline, and goes off exactly then if the thread has run all the while. But if the thread
// has gone to sleep, it wakes it for nothing, and is put away. Ticks count while there is no alarm.
type clock struct {
	isRunning, wantsAlarm, hasAlarm atomic.Uintptr
	// unclaimed is the time of the latest sample in Go's scheduler, until the next Target resumes.
	unclaimed atomic.Uintptr

	ticker, alarm timer
	tickerPeriod  time.Duration

	// The rest is the handler's. Deadlines count only the time for which there has been an alarm.
	lastRead, untilDeadline, untilPeriodEnd time.Duration
	random                                  uint64
	// lastBurst is the identity of the burst of work that the last tick has found, or that the last alarm was for. It is 0 for none.
	lastBurst uintptr
}

// period is that of all clocks. It is 0 while they are stopped.
var period atomic.Uintptr

// ticksAreTooFew is 1 if the period is shorter than the time between two of the kernel's ticks.
var ticksAreTooFew atomic.Uintptr

func setPeriod(every time.Duration) {
	var tick unix.Timespec
	_ = unix.ClockGetres(unix.CLOCK_MONOTONIC_COARSE, &tick) // fails only for a clock that does not exist
	ticksAreTooFew.Store(0)
	if every.Nanoseconds() < tick.Nano() {
		ticksAreTooFew.Store(1)
	}
	period.Store(uintptr(every))
}

// start needs enrolment. The clock stays stopped if Linux has no timers to give.
func (c *clock) start(id uintptr, every time.Duration) {
	alarm, hasAlarm := newTimer(unix.CLOCK_MONOTONIC, id, 0)
	if !hasAlarm {
		return
	}
	ticker, hasTicker := newTimer(cputime.TicksOfThread(int(id)), id, uintptr(unsafe.Pointer(c)))
	if !hasTicker {
		alarm.delete()
		return
	}
	c.alarm, c.ticker, c.tickerPeriod = alarm, ticker, every
	c.untilPeriodEnd, c.lastBurst, c.random = 0, 0, rand.Uint64()
	c.drawDeadline(every)
	c.hasAlarm.Store(0)
	c.unclaimed.Store(0)
	c.isRunning.Store(1)
	ticker.set(1+rand.N(every), every)
}

// stop needs enrolment.
func (c *clock) stop() {
	if c.isRunning.Swap(0) != 0 {
		c.alarm.delete()
		c.ticker.delete()
	}
}

// advance returns the time that a signal stands for. target is the work that it has found, or nil.
//
//go:nosplit
//go:norace
func (c *clock) advance(info *signalInfo, target *Target) (used time.Duration) {
	every, hasAlarm := time.Duration(*plain(&period)), *plain(&c.hasAlarm) != 0
	if every == 0 || *plain(&c.isRunning) == 0 {
		return 0
	}
	if expirations := info.expirationsOf(uintptr(unsafe.Pointer(c))); expirations > 0 {
		if hasAlarm {
			return 0
		}
		return c.tick(expirations, target)
	}
	if !hasAlarm && *plain(&c.wantsAlarm) == 0 {
		return 0
	}
	now := read(unix.CLOCK_THREAD_CPUTIME_ID)
	if hasAlarm {
		used = c.passDeadlines(now-c.lastRead, every)
	}
	c.lastRead = now
	isWanted := target != nil && target.needsAlarm()
	if isWanted {
		c.lastBurst = target.burstIdentity()
	} else if target != nil {
		c.lastBurst = 0
	}
	c.keepAlarm(isWanted)
	return used
}

// tick measures the time within one burst of work. Linux tends to switch threads at its ticks, so they favour a thread that is preempted.
// It also gives a burst its alarm back, which is put away if it goes off while Go runs something else.
//
//go:nosplit
//go:norace
func (c *clock) tick(expirations int32, target *Target) (used time.Duration) {
	lastBurst, lastRead := c.lastBurst, c.lastRead
	c.lastBurst, c.lastRead = 0, read(unix.CLOCK_THREAD_CPUTIME_ID)
	if target != nil {
		c.lastBurst = target.burstIdentity()
	}
	if lastBurst == 0 || lastBurst != c.lastBurst {
		return time.Duration(expirations) * c.tickerPeriod
	}
	if target.needsAlarm() {
		c.keepAlarm(true)
	}
	return c.lastRead - lastRead
}

// passDeadlines returns the time that those within some more processor time stand for.
//
//go:nosplit
//go:norace
func (c *clock) passDeadlines(elapsed, every time.Duration) (used time.Duration) {
	c.untilDeadline -= elapsed
	c.untilPeriodEnd -= elapsed
	for c.untilDeadline <= 0 {
		used += every
		c.drawDeadline(every)
	}
	return used
}

// drawDeadline picks a moment of the next period.
//
//go:nosplit
//go:norace
func (c *clock) drawDeadline(every time.Duration) {
	const multiplier, increment = 6364136223846793005, 1442695040888963407 // Knuth's, for MMIX
	c.random = c.random*multiplier + increment
	c.untilDeadline = c.untilPeriodEnd + 1 + time.Duration(c.random>>16)%every
	c.untilPeriodEnd += every
}

//go:nosplit
//go:norace
func (c *clock) keepAlarm(isWanted bool) {
	*plain(&c.wantsAlarm) = 0
	if isWanted {
		c.alarm.set(c.untilDeadline, 0)
		*plain(&c.hasAlarm) = 1
	} else {
		c.alarm.set(0, 0)
		*plain(&c.hasAlarm) = 0
	}
}

//go:nosplit
//go:norace
//go:nocheckptr
func read(clock int32) time.Duration {
	var now unix.Timespec
	// This fails only for a clock that does not exist.
	systemCall(unix.SYS_CLOCK_GETTIME, uintptr(clock), uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Sec)*time.Second + time.Duration(now.Nsec)
}

package rt

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/stackpool"
)

const (
	// carrierTurn is how long a carrier goes on taking threads while the spare waits. Each preemption would otherwise add one for good.
	carrierTurn = 5 * time.Millisecond
	// trimInterval is the number of runs after which a carrier frees the deep part of its stack.
	trimInterval = 1024
)

// A carrier is a goroutine that lends itself, a stack and an allocation buffer to one virtual thread after another.
type carrier struct {
	vm    *VM
	stack []byte
	// called gets a signal to be the spare, and is closed to end the carrier.
	called chan struct{}
	// thread is nil, or the Thread that the goroutine is running as. That may be a blank.
	thread *Thread
	// buffer is what the last thread has left. It is good while the number of collections is bufferedAt.
	buffer     heap.Buffer
	bufferedAt int64
	turnStart  time.Time
	runs       int
}

func (c *carrier) work() {
	debug.SetPanicOnFault(true)
	defer func() {
		if cause := recover(); cause != nil {
			c.vm.fail(cause, c.thread.describeStack())
			return
		}
		if c.thread != nil { // the VM has halted
			c.thread.becomeSafe()
		}
		c.vm.stacks.Put(c.stack)
	}()
	for range c.called {
		c.beginTurn()
		for c.runNext() {
		}
		c.dropBlank()
		if !c.vm.scheduler.keepIdle(c) {
			return
		}
	}
}

// beginTurn ends the carrier's time as the spare. Go runs the goroutine that was woken last before any other, so one spare
// after another could keep a processor for ever. They go to the back of the line now and then, and get as much time as that took.
func (c *carrier) beginTurn() {
	s := &c.vm.scheduler
	c.turnStart = time.Now()
	if arrival := c.turnStart; arrival.After(s.nextYield) {
		runtime.Gosched()
		c.turnStart = time.Now()
		s.nextYield = c.turnStart.Add(max(c.turnStart.Sub(arrival), time.Millisecond))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hasSpare = false
}

// runNext runs the first thread of the queue until it ends or is unmounted, or else takes the blank for that.
func (c *carrier) runNext() (turnGoesOn bool) {
	s := &c.vm.scheduler
	s.mu.Lock()
	if len(s.queue) == 0 || s.hasSpare && time.Since(c.turnStart) > carrierTurn {
		s.mu.Unlock()
		return false
	}
	next := s.queue[0]
	if next.thread == nil && c.thread == nil {
		s.mu.Unlock()
		return c.takeBlank()
	}
	s.queue[0], s.queue = runnable{}, s.queue[1:]
	if next.thread == nil {
		s.unstarted--
	}
	if len(s.queue) > 0 {
		s.ensureSpare(c.vm)
	}
	s.mu.Unlock()
	c.run(next)
	return true
}

func (c *carrier) run(next runnable) {
	var uncaught error
	if next.thread == nil {
		c.thread.become(next.object)
		uncaught = c.thread.callRun()
	} else {
		c.dropBlank()
		c.enter(next.thread)
		uncaught = c.thread.resume()
	}
	if t := c.thread; t.pause.isUnmounting {
		t.unmount()
		c.leave()
	} else {
		t.Finish(uncaught)
	}
	c.runs++
	if c.runs%trimInterval == 0 {
		stackpool.Trim(c.stack)
	}
}

// takeBlank fails once the VM has halted. If the numbers of threads have run out, it only waits a moment.
func (c *carrier) takeBlank() (ok bool) {
	t, err := c.vm.scheduler.takeBlank(c.vm, c.stack)
	if err != nil {
		time.Sleep(time.Millisecond)
		return err != ErrHalted
	}
	c.enter(t)
	return true
}

func (c *carrier) dropBlank() {
	if t := c.thread; t != nil {
		c.leave()
		c.vm.scheduler.keepBlank(t)
	}
}

// enter makes the goroutine a thread that is blank or unmounted.
func (c *carrier) enter(t *Thread) {
	c.thread = t
	t.Samples.Adopt()
	t.becomeRunning()
	t.moveStackTo(c.stack)
	if c.bufferedAt == c.vm.Collector.Collections() {
		t.Meter.SwapBuffer(c.buffer)
	}
}

func (c *carrier) leave() {
	t := c.thread
	c.thread, c.buffer, c.bufferedAt = nil, t.Meter.SwapBuffer(heap.Buffer{}), c.vm.Collector.Collections()
	t.Samples.Leave()
	t.becomeSafe()
}

// become makes a blank the thread of a java.lang.Thread that IsUnstarted.
func (t *Thread) become(object heap.Ref) {
	takeSignal(t.permit) // the last thread's
	t.object = object
	if atomic.SwapInt64(t.eetopOf(object), int64(t.Number)) == unstartedWithPermit {
		t.Unpark()
	}
}

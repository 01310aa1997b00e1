package rt

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/stackpool"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

// A virtual thread that has been started is at first only an entry in a queue. A carrier, which is a Thread that is
// used again, takes it from there and is that thread until it ends, however long it blocks.
//
// While the queue is not empty, one carrier is the spare: ready to run, and without a virtual thread. It gets a processor
// when one is free, or when another goroutine blocks or is preempted. Then it takes a thread and calls the next spare.
// So no queued thread depends on what the running ones do, and threads that end soon share a few carriers.

// What Thread.eetop holds in place of a Number while the thread is in the queue.
const (
	queued           = -1
	queuedWithPermit = -2
)

const (
	// carrierTurn is how long a carrier goes on taking threads while the spare waits. Each preemption would otherwise add one for good.
	carrierTurn = 5 * time.Millisecond
	// A carrier that stays idle for between one and two of these periods ends.
	idlePeriod = time.Second
	// trimInterval is the number of threads after which a carrier frees the deep part of its stack.
	trimInterval = 256
)

// A scheduler has the queue and the carriers without work.
type scheduler struct {
	// mu is never held across a safepoint. Only running threads change the queue, which is a root.
	mu    sync.Mutex
	queue []heap.Ref
	// hasSpare is set from the decision to call a spare until that looks at the queue.
	hasSpare bool
	idle     []*carrier // the latest last
	// unneeded is how many carriers have been idle since the reaper was set.
	unneeded int
	reaper   *time.Timer // nil unless it is set

	// nextYield is the spare's to use.
	nextYield time.Time
}

type carrier struct {
	*Thread
	// state is guarded by scheduler.mu.
	state     carrierState
	turnStart time.Time
}

type carrierState uint8

const (
	carrierSpare carrierState = iota
	carrierBusy
	carrierIdle
	carrierDismissed
)

// startVirtual is Start for a virtual thread.
func (t *Thread) startVirtual(object Handle) error {
	s := &t.VM.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		if err := s.ensureSpare(t); err != nil {
			return err
		}
		// Where carriers may run out, a thread is queued only once it is sure of one, since a later failure could not be thrown.
		if len(s.queue) == 0 || t.VM.surelyAffords(len(s.queue)+1) {
			break
		}
		s.await(t, func() { time.Sleep(100 * time.Microsecond) })
	}
	t.setStatusOf(object.Ref(), threadstate.Runnable)
	atomic.StoreInt64(t.eetopOf(object.Ref()), queued)
	s.queue = append(s.queue, object.Ref())
	return nil
}

// await is Blocking for a thread that holds mu, which is free meanwhile.
func (s *scheduler) await(t *Thread, wait func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	t.Blocking(wait)
}

// ensureSpare calls a spare if there is none. It needs mu, and lets go of that to make a carrier.
func (s *scheduler) ensureSpare(t *Thread) (err error) {
	for !s.hasSpare && err == nil {
		if last := len(s.idle) - 1; last >= 0 {
			s.idle[last].become(carrierSpare)
			s.idle[last], s.idle = nil, s.idle[:last]
			s.hasSpare, s.unneeded = true, min(s.unneeded, last)
		} else {
			s.await(t, func() { err = s.addCarrier(t.VM) })
		}
	}
	return err
}

// addCarrier makes an idle carrier. The caller must not be running.
func (s *scheduler) addCarrier(vm *VM) error {
	t, err := vm.register(&Thread{daemon: true, virtual: true}, vm.StackSize)
	if err != nil {
		return err
	}
	c := &carrier{Thread: t}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.makeIdle(c)
	go t.run(c.carry)
	return nil
}

func (s *scheduler) makeIdle(c *carrier) {
	c.state, s.idle = carrierIdle, append(s.idle, c)
	if s.reaper == nil {
		s.setReaper()
	}
}

func (s *scheduler) setReaper() {
	s.unneeded, s.reaper = len(s.idle), time.AfterFunc(idlePeriod, s.reap)
}

// reap ends the carriers that a whole period has not needed.
func (s *scheduler) reap() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismiss(s.unneeded)
	s.reaper = nil
	if len(s.idle) > 0 {
		s.setReaper()
	}
}

// dismiss ends so many of the carriers that have been idle longest.
func (s *scheduler) dismiss(count int) {
	for _, c := range s.idle[:count] {
		c.become(carrierDismissed)
	}
	s.idle, s.unneeded = slices.Delete(s.idle, 0, count), max(s.unneeded-count, 0)
}

// become ends the wait of an idle carrier.
func (c *carrier) become(state carrierState) {
	c.state = state
	signal(c.wake)
}

// carry is the life of a carrier.
func (c *carrier) carry(t *Thread) {
	for carried := 1; c.takeNext(); carried++ {
		t.runObject()
		if carried%trimInterval == 0 {
			stackpool.Trim(t.stack)
		}
	}
}

// takeNext waits until the carrier has become the next thread of the queue, or has been dismissed.
func (c *carrier) takeNext() (found bool) {
	s := &c.VM.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		switch c.state {
		case carrierDismissed:
			return false
		case carrierIdle:
			s.await(c.Thread, func() { <-c.wake })
		case carrierSpare:
			s.beginTurn(c)
		case carrierBusy:
			if len(s.queue) == 0 || s.hasSpare && time.Since(c.turnStart) > carrierTurn {
				s.endTurn(c)
				continue
			}
			c.mount(s.queue[0])
			s.queue = s.queue[1:]
			if len(s.queue) > 0 {
				_ = s.ensureSpare(c.Thread) // without one, the rest wait for a thread to end, and the next start throws
			}
			return true
		}
	}
}

// beginTurn makes the spare busy. Go runs the goroutine that was woken last before any other, so one spare after
// another could keep a processor for ever. They go to the back of the line now and then, and get as much time as that took.
func (s *scheduler) beginTurn(c *carrier) {
	c.turnStart = time.Now()
	if arrival := c.turnStart; arrival.After(s.nextYield) && len(s.queue) > 1 {
		s.await(c.Thread, runtime.Gosched)
		c.turnStart = time.Now()
		s.nextYield = c.turnStart.Add(max(c.turnStart.Sub(arrival), time.Millisecond))
	}
	c.state, s.hasSpare = carrierBusy, false
}

func (s *scheduler) endTurn(c *carrier) {
	s.makeIdle(c)
	if !c.VM.surelyAffords(1) { // a platform thread may need the room
		s.dismiss(len(s.idle) - 1)
	}
}

// mount makes the carrier a virtual thread.
func (c *carrier) mount(object heap.Ref) {
	c.takePermit() // the last thread's
	c.object = object
	if atomic.SwapInt64(c.eetopOf(object), int64(c.Number)) == queuedWithPermit {
		c.Unpark()
	}
}

// permitQueued gives a thread its permit if it is in the queue, and reports whether it is.
func (t *Thread) permitQueued(object Handle) bool {
	eetop := t.eetopOf(object.Ref())
	return atomic.LoadInt64(eetop) < 0 && (atomic.CompareAndSwapInt64(eetop, queued, queuedWithPermit) || t.IsQueued(object))
}

// IsQueued reports whether a java.lang.Thread is alive, but has yet to run and so has no Thread.
func (t *Thread) IsQueued(object Handle) bool { return atomic.LoadInt64(t.eetopOf(object.Ref())) < 0 }

// QueuedThreads returns the java.lang.Threads that are queued. The world must be stopped.
func (vm *VM) QueuedThreads() []heap.Ref { return vm.scheduler.queue }

func (s *scheduler) visit(visit func(*heap.Ref)) {
	for i := range s.queue {
		visit(&s.queue[i])
	}
}

// close lets go of the carriers, which have ended with the VM.
func (s *scheduler) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismiss(len(s.idle))
	if s.reaper != nil {
		s.reaper.Stop()
	}
}

package rt

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

// Virtual threads run on carriers, each of which is a goroutine and a stack.
//
//   - One that has been started is at first only an entry in a queue. A carrier takes it from there, and gives it a
//     blank Thread. When it ends, both go on to the next.
//   - One that waits keeps its carrier, which is quickest, unless there are many. Then it is unmounted, and
//     goes through the queue again when it is woken.
//
// While the queue is not empty, one carrier is the spare: ready to run, and without a thread. It gets a processor when
// one is free, or when another goroutine blocks or is preempted. Then it takes a thread and calls the next spare.
// So no queued thread depends on what the running ones do, and threads that end soon share a few carriers.

// What Thread.eetop holds in place of a Number until the thread first runs.
const (
	unstarted           = -1
	unstartedWithPermit = -2
)

// A carrier or a blank that is not needed for between one and two of these periods is freed.
const idlePeriod = time.Second

// A scheduler has the queue, and what is kept for the threads in it.
type scheduler struct {
	// mu is never held across a safepoint, so any goroutine may take it.
	mu        sync.Mutex
	queue     []runnable
	unstarted int // of those in the queue
	// hasSpare is set from the call for a spare until that looks at the queue.
	hasSpare bool
	idle     reserve[carrier]
	blanks   reserve[Thread]
	reaper   *time.Timer // nil unless it is set
	// goroutines are the carriers, and the reaper while it works.
	goroutines sync.WaitGroup

	// busy counts the carriers that are not idle.
	busy atomic.Int32
	// nextYield is the spare's to use.
	nextYield time.Time
}

// A runnable is either the java.lang.Thread of a thread that has yet to run, or an unmounted thread that has been woken.
type runnable struct {
	object heap.Ref
	thread *Thread
}

// A reserve hands out the latest of its items first, and so learns how many it does not need.
type reserve[T any] struct {
	items    []*T
	unneeded int
}

func (r *reserve[T]) put(item *T) { r.items = append(r.items, item) }

// take returns nil if there is none.
func (r *reserve[T]) take() (item *T) {
	if last := len(r.items) - 1; last >= 0 {
		item, r.items[last] = r.items[last], nil
		r.items, r.unneeded = r.items[:last], min(r.unneeded, last)
	}
	return item
}

// takeUnneeded removes the items that have been there ever since the last call.
func (r *reserve[T]) takeUnneeded() []*T {
	taken := r.items[:r.unneeded]
	r.items = slices.Clone(r.items[r.unneeded:])
	r.unneeded = len(r.items)
	return taken
}

// startVirtual is Start for a virtual thread.
func (t *Thread) startVirtual(object Handle) error {
	vm, s := t.VM, &t.VM.scheduler
	s.mu.Lock()
	// Near a limit, a thread is queued only once it is sure to run, since a later failure could not be thrown.
	for s.unstarted > 0 && (vm.isMappingLimited() || !vm.hasMemoryFor(s.demand()+1)) {
		s.mu.Unlock()
		t.Blocking(func() { time.Sleep(100 * time.Microsecond) })
		s.mu.Lock()
	}
	defer s.mu.Unlock()
	if !vm.hasMemoryFor(s.demand()+1) || !s.ensureSpare(vm) {
		return noRoomForThread()
	}
	t.setStatusOf(object.Ref(), threadstate.Runnable)
	atomic.StoreInt64(t.eetopOf(object.Ref()), unstarted)
	s.queue = append(s.queue, runnable{object: object.Ref()})
	s.unstarted++
	return nil
}

// demand is how many more Threads the queue needs than there are blanks. It may be negative.
func (s *scheduler) demand() int { return s.unstarted - len(s.blanks.items) }

func (s *scheduler) lockedDemand() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.demand()
}

// remountSoon queues an unmounted thread.
func (s *scheduler) remountSoon(t *Thread) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, runnable{thread: t})
	s.ensureSpare(t.VM)
}

// ensureSpare calls a spare if there is none. If that fails, the queue waits for a busy carrier. It needs mu.
func (s *scheduler) ensureSpare(vm *VM) (ok bool) {
	if s.hasSpare || vm.halting.Load() {
		return s.hasSpare
	}
	c := s.idle.take()
	if c == nil {
		stack, err := vm.newStack(vm.StackSize)
		if err != nil {
			return false
		}
		c = &carrier{vm: vm, stack: stack, called: make(chan struct{}, 1)}
		s.goroutines.Go(c.work)
	}
	s.hasSpare = true
	s.busy.Add(1)
	c.called <- struct{}{}
	return true
}

// keepIdle takes in a carrier without work, or says that it should end.
func (s *scheduler) keepIdle(c *carrier) (isKept bool) {
	s.busy.Add(-1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.vm.halting.Load() || len(s.idle.items) > 0 && c.vm.isMappingLimited() { // a platform thread may need the room
		return false
	}
	s.idle.put(c)
	s.setReaper(c.vm)
	return true
}

func (s *scheduler) keepBlank(t *Thread) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.blanks.put(t)
	s.setReaper(t.VM)
}

// takeBlank returns a safe Thread without a java.lang.Thread. The caller must not be running.
func (s *scheduler) takeBlank(vm *VM, stack []byte) (*Thread, error) {
	s.mu.Lock()
	t := s.blanks.take()
	s.mu.Unlock()
	if t != nil {
		return t, nil
	}
	return vm.register(&Thread{daemon: true, virtual: true}, stack)
}

func (s *scheduler) setReaper(vm *VM) {
	if s.reaper == nil && !vm.halting.Load() {
		s.goroutines.Add(1)
		s.reaper = time.AfterFunc(idlePeriod, func() { s.reap(vm) })
	}
}

func (s *scheduler) reap(vm *VM) {
	defer s.goroutines.Done()
	s.mu.Lock()
	carriers, blanks := s.idle.takeUnneeded(), s.blanks.takeUnneeded()
	s.reaper = nil
	if len(s.idle.items)+len(s.blanks.items) > 0 {
		s.setReaper(vm)
	}
	s.mu.Unlock()
	for _, c := range carriers {
		close(c.called)
	}
	for _, t := range blanks {
		t.Retire()
	}
}

// close ends the carriers of a VM that has halted, and then retires every virtual thread.
func (s *scheduler) close(vm *VM) {
	s.mu.Lock()
	for c := s.idle.take(); c != nil; c = s.idle.take() {
		close(c.called)
	}
	if s.reaper != nil && s.reaper.Stop() {
		s.goroutines.Done()
	}
	s.mu.Unlock()
	s.goroutines.Wait()
	for _, t := range vm.Threads() {
		if t.virtual {
			t.pause.stopAlarm()
			t.Retire()
		}
	}
}

func (s *scheduler) visit(visit func(*heap.Ref)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range s.queue {
		visit(&s.queue[i].object)
	}
}

// UnstartedThreads returns a handle to each thread that IsUnstarted. The world must be stopped.
func (t *Thread) UnstartedThreads() (threads []Handle) {
	t.VM.scheduler.visit(func(object *heap.Ref) {
		if *object != heap.Null {
			threads = append(threads, t.Hold(*object))
		}
	})
	return threads
}

// IsUnstarted reports whether a java.lang.Thread is alive, but has yet to run and so has no Thread.
func (t *Thread) IsUnstarted(object Handle) bool {
	return atomic.LoadInt64(t.eetopOf(object.Ref())) < 0
}

// permitUnstarted gives a thread its permit if it IsUnstarted, and reports whether it is.
func (t *Thread) permitUnstarted(object Handle) bool {
	eetop := t.eetopOf(object.Ref())
	return t.IsUnstarted(object) && (atomic.CompareAndSwapInt64(eetop, unstarted, unstartedWithPermit) || t.IsUnstarted(object))
}

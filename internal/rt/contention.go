package rt

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
)

// spinLimit is how often a thread looks at a held monitor before it sleeps.
const spinLimit = 200

// queues hold the threads that sleep on a monitor. Releasing it wakes one of them, the heir,
// which competes with running threads. Notifying only moves a thread to the line.
//
// The order is HotSpot's, since it shows in programs' output: the longest waiter is notified
// first, and each batch of threads that queued up meanwhile enters newest first.
type queues struct {
	mu      sync.Mutex
	waiters []*Thread // in Object.wait, oldest first
	// line is served from its end. When it is empty, arrivals takes its place.
	line, arrivals []*Thread
	// entering counts line and arrivals. It and heir are read without mu.
	entering atomic.Int32
	heir     atomic.Pointer[Thread]
}

func (m *monitor) acquire(t *Thread) bool {
	return m.owner.Load() == 0 && m.owner.CompareAndSwap(0, t.Number)
}

// release frees the monitor and then looks for sleepers, which announce themselves and then look at the owner.
func (m *monitor) release() {
	if m.owner.Store(0); m.entering.Load() != 0 && m.heir.Load() == nil {
		m.wakeHeir()
	}
}

func (m *monitor) wakeHeir() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.line) == 0 {
		m.line, m.arrivals = m.arrivals, m.line
	}
	if last := len(m.line) - 1; last >= 0 && m.heir.CompareAndSwap(nil, m.line[last]) {
		signal(m.line[last].wake)
	}
}

// enter fails only if giveUp, which may be nil, says so after a wake-up.
func (t *Thread) enter(m *monitor, giveUp func(*Thread, int) bool) (entered bool) {
	if m.owner.Load() == t.Number {
		m.reentries++
		return true
	}
	for range spinLimit {
		if m.acquire(t) {
			return true
		}
	}
	m.users.Add(1)
	defer m.users.Add(-1)
	m.mu.Lock()
	m.join(&m.arrivals, t)
	m.mu.Unlock()
	if entered = t.awaitTurn(m, giveUp); !entered {
		m.wakeHeir() // in case this thread was the one
	}
	return entered
}

// awaitTurn acquires a monitor for which the thread has queued up.
func (t *Thread) awaitTurn(m *monitor, giveUp func(*Thread, int) bool) (entered bool) {
	t.blocker = m
	var endWait func()
	for wakeUps := 0; giveUp == nil || !giveUp(t, wakeUps); wakeUps++ {
		if entered = m.acquire(t); entered {
			break
		}
		// An heir that has lost looks once more, since a release just now would have woken nobody.
		if !m.heir.CompareAndSwap(t, nil) {
			if endWait == nil {
				endWait = t.beginMonitorWait(m.object)
			}
			t.setStatus(BlockedOnLock)
			t.Blocking(func() { <-t.wake })
		}
	}
	if endWait != nil {
		endWait()
	}
	t.setStatus(Runnable)
	t.blocker = nil
	m.mu.Lock()
	defer m.mu.Unlock()
	if !leave(&m.line, t) {
		leave(&m.arrivals, t)
	}
	m.entering.Add(-1)
	m.heir.CompareAndSwap(t, nil)
	return entered
}

func (q *queues) join(queue *[]*Thread, t *Thread) {
	*queue = append(*queue, t)
	q.entering.Add(1)
}

func leave(queue *[]*Thread, t *Thread) (found bool) {
	for i, queued := range slices.Backward(*queue) {
		if queued == t {
			*queue = slices.Delete(*queue, i, i+1)
			return true
		}
	}
	return false
}

// Wait is Object.wait. A timeout of zero means none.
func (t *Thread) Wait(object heap.Ref, timeout time.Duration) error {
	if !t.HoldsLock(object) {
		return notOwner()
	}
	if t.takeInterrupt() {
		return Errorf(InterruptedException, "")
	}
	m := t.inflate(object)
	m.users.Add(1)
	defer m.users.Add(-1)
	t.notified.Store(false)
	m.mu.Lock()
	m.waiters = append(m.waiters, t)
	m.mu.Unlock()
	reentries := m.reentries
	m.reentries, t.blocker = 0, m
	status := Waiting
	if timeout != 0 {
		status = WaitingTimed
	}
	t.setStatus(status)
	m.release()
	t.await(timeout, func() bool { return t.notified.Load() || t.interrupted() })

	// A thread that gives up does so before it has the monitor, or it would use up a notification.
	m.mu.Lock()
	notified := t.notified.Load()
	if !notified {
		// Those that give up are mostly the oldest, so the gap is closed from that end.
		copy(m.waiters[1:], m.waiters[:slices.Index(m.waiters, t)])
		m.waiters[0], m.waiters = nil, m.waiters[1:]
		m.join(&m.arrivals, t)
	}
	m.mu.Unlock()
	t.awaitTurn(m, nil)
	m.reentries = reentries
	// After a notification an interrupt stays pending, so that neither is lost (JLS §17.2.4).
	if !notified && t.takeInterrupt() {
		return Errorf(InterruptedException, "")
	}
	return nil
}

// Notify is Object.notify or notifyAll.
func (t *Thread) Notify(object heap.Ref, all bool) error {
	if !t.HoldsLock(object) {
		return notOwner()
	}
	if t.Mark(object).State() != heap.Inflated {
		return nil
	}
	m := t.inflate(object)
	m.mu.Lock()
	defer m.mu.Unlock()
	for more := true; more && len(m.waiters) > 0; more = all {
		waiter, queue := m.waiters[0], &m.arrivals
		m.waiters[0], m.waiters = nil, m.waiters[1:]
		if len(m.line) == 0 {
			queue = &m.line
		}
		m.join(queue, waiter)
		waiter.setStatus(BlockedOnLock)
		waiter.notified.Store(true)
	}
	return nil
}

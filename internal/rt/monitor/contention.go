package monitor

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
)

// spinLimit is how often a thread looks at a held monitor before it sleeps.
const spinLimit = 200

// reservedSpinLimit is the same for a thread that has reserved the next turn. While it slept, nobody could use the monitor.
const reservedSpinLimit = 8000

// patience is how long an heir may go on losing the monitor to running threads. Then it reserves the next turn.
const patience = 40 * time.Microsecond

// queues hold the threads that sleep on a monitor. Releasing it wakes one of them, the heir,
// which competes with running threads. Notifying only moves a thread to the line.
//
// The order is HotSpot's, since it shows in programs' output: the longest waiter is notified
// first, and each batch of threads that queued up meanwhile enters newest first.
type queues struct {
	mu      sync.Mutex
	waiters []*Locker // in Object.wait, oldest first
	// line is served from its end. When it is empty, arrivals takes its place.
	line, arrivals []*Locker
	// entering counts line and arrivals. It and heir are read without mu.
	entering atomic.Int32
	heir     atomic.Pointer[Locker]
	// starving, if not nil, is the only thread that may take the monitor. It is at the end of the line, so a release wakes it.
	starving atomic.Pointer[Locker]
}

func (m *monitor) acquire(l *Locker) bool {
	if m.owner.Load() != 0 {
		return false
	}
	starving := m.starving.Load()
	return (starving == nil || starving == l) && m.owner.CompareAndSwap(0, l.number)
}

func (m *monitor) spin(l *Locker, limit int) (acquired bool) {
	for range limit {
		if m.acquire(l) {
			return true
		}
	}
	return false
}

// release frees the monitor and then looks for sleepers, which announce themselves and then look at the owner.
func (m *monitor) release() {
	m.owner.Store(0)
	if m.entering.Load() != 0 && m.heir.Load() == nil {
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
		m.line[last].thread.Wake()
	}
}

// enter fails only if mayGiveUp is set and the thread gives up after a wake-up.
func (l *Locker) enter(m *monitor, mayGiveUp bool) (entered bool) {
	if m.owner.Load() == l.number {
		m.reentries++
		return true
	}
	if m.spin(l, spinLimit) {
		return true
	}
	m.users.Add(1)
	defer m.users.Add(-1)
	m.mu.Lock()
	m.join(&m.arrivals, l)
	m.mu.Unlock()
	entered = l.awaitTurn(m, mayGiveUp)
	if !entered {
		m.wakeHeir() // in case this thread was the one
	}
	return entered
}

// awaitTurn acquires a monitor for which the thread has queued up.
func (l *Locker) awaitTurn(m *monitor, mayGiveUp bool) (entered bool) {
	l.blocker = m
	var endWait func()
	var firstLoss time.Time
	for wakeUps := 0; !mayGiveUp || !l.thread.GivesUpWaiting(wakeUps); wakeUps++ {
		if entered = m.acquire(l); entered {
			break
		}
		// An heir that has lost looks once more, since a release just now would have woken nobody.
		if m.heir.Load() == l {
			if firstLoss.IsZero() {
				firstLoss = time.Now()
			} else if time.Since(firstLoss) > patience {
				m.starving.Store(l)
				if entered = m.spin(l, reservedSpinLimit); entered {
					break
				}
			}
			m.heir.Store(nil)
			continue
		}
		if endWait == nil {
			endWait = l.thread.BeginWait(m.object)
		}
		l.thread.SetStatus(threadstate.BlockedOnLock)
		l.thread.AwaitWake()
	}
	m.starving.CompareAndSwap(l, nil)
	if endWait != nil {
		endWait()
	}
	l.thread.SetStatus(threadstate.Runnable)
	l.blocker = nil
	m.mu.Lock()
	defer m.mu.Unlock()
	if !leave(&m.line, l) {
		leave(&m.arrivals, l)
	}
	m.entering.Add(-1)
	m.heir.CompareAndSwap(l, nil)
	return entered
}

func (q *queues) join(queue *[]*Locker, l *Locker) {
	*queue = append(*queue, l)
	q.entering.Add(1)
}

func leave(queue *[]*Locker, l *Locker) (found bool) {
	for i, queued := range slices.Backward(*queue) {
		if queued == l {
			*queue = slices.Delete(*queue, i, i+1)
			return true
		}
	}
	return false
}

func interrupted() error { return &loader.Error{Class: "java/lang/InterruptedException"} }

// Wait is Object.wait. A timeout of zero means none.
func (l *Locker) Wait(object heap.Ref, timeout time.Duration) error {
	if l.blocker == nil {
		if err := l.beginWait(object, timeout); err != nil {
			return err
		}
	}
	isOver := func() bool { return l.notified.Load() || l.thread.IsInterrupted() }
	if err := l.thread.Await(timeout, isOver); err != nil {
		return err
	}
	return l.endWait(l.blocker)
}

func (l *Locker) beginWait(object heap.Ref, timeout time.Duration) error {
	if !l.Holds(object) {
		return notOwner()
	}
	if l.thread.TakeInterrupt() {
		return interrupted()
	}
	m := l.inflate(object)
	m.users.Add(1)
	l.notified.Store(false)
	m.mu.Lock()
	m.waiters = append(m.waiters, l)
	m.mu.Unlock()
	l.reentries, m.reentries, l.blocker = m.reentries, 0, m
	status := threadstate.Waiting
	if timeout != 0 {
		status = threadstate.WaitingTimed
	}
	l.thread.SetStatus(status)
	m.release()
	return nil
}

func (l *Locker) endWait(m *monitor) error {
	defer m.users.Add(-1)
	// A thread that gives up does so before it has the monitor, or it would use up a notification.
	m.mu.Lock()
	notified := l.notified.Load()
	if !notified {
		// Those that give up are mostly the oldest, so the gap is closed from that end.
		copy(m.waiters[1:], m.waiters[:slices.Index(m.waiters, l)])
		m.waiters[0], m.waiters = nil, m.waiters[1:]
		m.join(&m.arrivals, l)
	}
	m.mu.Unlock()
	l.awaitTurn(m, false)
	m.reentries = l.reentries
	// After a notification an interrupt stays pending, so that neither is lost (JLS §17.2.4).
	if !notified && l.thread.TakeInterrupt() {
		return interrupted()
	}
	return nil
}

// Notify is Object.notify or notifyAll.
func (l *Locker) Notify(object heap.Ref, all bool) error {
	if !l.Holds(object) {
		return notOwner()
	}
	if l.memory.Mark(object).State() != heap.Inflated {
		return nil
	}
	m := l.inflate(object)
	m.mu.Lock()
	defer m.mu.Unlock()
	for more := true; more && len(m.waiters) > 0; more = all {
		waiter, queue := m.waiters[0], &m.arrivals
		m.waiters[0], m.waiters = nil, m.waiters[1:]
		if len(m.line) == 0 {
			queue = &m.line
		}
		m.join(queue, waiter)
		waiter.thread.SetStatus(threadstate.BlockedOnLock)
		waiter.notified.Store(true)
	}
	return nil
}

package monitor

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

// A goroutine is a Thread that is never interrupted, and that gives up as soon as it may.
type goroutine struct{ wake chan struct{} }

func (goroutine) SetStatus(threadstate.Status) {}
func (goroutine) IsInterrupted() bool          { return false }
func (goroutine) TakeInterrupt() bool          { return false }
func (goroutine) GivesUpWaiting(int) bool      { return true }
func (goroutine) BeginWait(heap.Ref) func()    { return func() {} }
func (goroutine) DeflateSoon()                 {}
func (g goroutine) AwaitWake()                 { <-g.wake }

func (g goroutine) Wake() {
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

func (g goroutine) Await(_ time.Duration, done func() bool) error {
	for !done() {
		<-g.wake
	}
	return nil
}

// setUp returns a new object and two threads.
func setUp(t *testing.T) (object heap.Ref, first, second *Locker) {
	collector, err := gc.New(gc.Config{MaxSize: 16 << 20})
	check(t, err)
	t.Cleanup(func() { check(t, collector.Close()) })
	table, lockers := &Table{}, make([]Locker, 2)
	for i := range uint32(2) {
		lockers[i].Init(table, collector.Heap().Memory, goroutine{make(chan struct{}, 1)}, i+1, i+1)
	}
	return collector.Allocate(&heap.Buffer{}, 16), &lockers[0], &lockers[1]
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func isInflated(l *Locker, object heap.Ref) bool {
	return l.memory.Mark(object).State() == heap.Inflated
}

func TestALockStaysThinUntilItsCountOverflows(t *testing.T) {
	object, l, other := setUp(t)
	const entries = maxReentry + 2
	for i := 1; i <= entries; i++ {
		l.Lock(object)
		if isInflated(l, object) != (i == entries) {
			t.Fatalf("inflated after %d entries: %v", i, isInflated(l, object))
		}
	}
	for range entries {
		if other.Unlock(object) == nil {
			t.Fatal("a thread that is not the owner unlocked")
		}
		check(t, l.Unlock(object))
	}
	if l.Owner(object) != 0 || l.Unlock(object) == nil {
		t.Error("still locked after as many exits as entries")
	}
}

func TestOnlyIdleMonitorsDeflateAndTheHashStays(t *testing.T) {
	object, l, other := setUp(t)
	l.Lock(object)
	hash := other.IdentityHash(object)
	l.table.DeflateIdle(l.memory)
	if !isInflated(l, object) || !l.Holds(object) {
		t.Fatal("a hashed and locked object is not inflated, or has lost its owner")
	}
	check(t, l.Unlock(object))
	l.table.DeflateIdle(l.memory)
	if inMark, found := HashIn(l.memory.Mark(object)); !found || inMark != hash {
		t.Errorf("the mark has hash %d (%v), want %d", inMark, found, hash)
	}
	l.Lock(object)
	if got := l.IdentityHash(object); got != hash {
		t.Errorf("inflating again changed the hash from %d to %d", hash, got)
	}
}

func TestContendingThreadsExcludeEachOther(t *testing.T) {
	object, first, second := setUp(t)
	const turns = 500
	count := 0
	var all sync.WaitGroup
	for _, l := range []*Locker{first, second} {
		all.Go(func() {
			for range turns {
				l.Lock(object)
				seen := count
				runtime.Gosched()
				count = seen + 1
				check(t, l.Unlock(object))
			}
		})
	}
	all.Wait()
	if count != 2*turns {
		t.Errorf("counted %d, want %d", count, 2*turns)
	}
}

func TestAThreadThatGivesUpLeavesTheQueue(t *testing.T) {
	object, owner, other := setUp(t)
	owner.Lock(object)
	if other.LockOrGiveUp(object) || !owner.Holds(object) || owner.inflate(object).entering.Load() != 0 {
		t.Error("the second thread has entered, or is still queued")
	}
}

// A loser is a thread that finds the monitor taken again each time that it wakes, for as long as a rival can take it.
type loser struct {
	goroutine
	whileAsleep func()
}

func (l loser) AwaitWake() {
	l.whileAsleep()
	l.goroutine.AwaitWake()
}

func TestAThreadThatKeepsLosingGetsTheNextTurn(t *testing.T) {
	object, rival, waiter := setUp(t)
	rival.Lock(object)
	m, losses := rival.inflate(object), 0
	waiter.thread = loser{waiter.thread.(goroutine), func() {
		time.Sleep(patience)
		m.release()
		if losses < 10 && m.acquire(rival) {
			losses++
		}
	}}
	waiter.Lock(object)
	check(t, waiter.Unlock(object))
	if losses == 0 || losses == 10 || !m.acquire(rival) {
		t.Errorf("the waiter lost %d times, and the owner is then %d", losses, m.owner.Load())
	}
}

func TestWaitReleasesAndRestoresEveryEntry(t *testing.T) {
	object, waiter, notifier := setUp(t)
	waiter.Lock(object)
	waiter.Lock(object)
	var other sync.WaitGroup
	other.Go(func() {
		notifier.Lock(object)
		check(t, notifier.Notify(object, false))
		check(t, notifier.Unlock(object))
	})
	check(t, waiter.Wait(object, 0))
	other.Wait()
	check(t, waiter.Unlock(object))
	check(t, waiter.Unlock(object))
	if waiter.Holds(object) {
		t.Error("Wait added an entry")
	}
}

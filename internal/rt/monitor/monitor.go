// Package monitor implements Java's monitors (JLS §17.1, §17.2) and identity hashes, which share an object's mark.
//
// A lock starts thin: the owner and a count in the mark, changed by compare-and-swap. Contention, wait, deep
// re-entry or an identity hash inflate it to a monitor. Any thread may do that, on the owner's behalf.
// Idle monitors are deflated before each collection, and whenever there are many.
//
// Only a stopped world deflates, and never a monitor that has an owner or a user, so a running thread can trust an inflated mark.
// Neither inflation nor deflation changes an object's hash, owner or count of entries.
package monitor

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/loader"
)

const (
	reentryBits = 6
	maxReentry  = 1<<reentryBits - 1
)

type monitor struct {
	owner     atomic.Uint32 // a thread's Number
	reentries int           // beyond the first entry; the owner's to change
	hash      atomic.Uint32
	object    heap.Ref
	index     uint32
	// users counts the threads that hold a pointer to the monitor across a safepoint without owning it.
	users atomic.Int32
	queues
}

// A Table has the inflated monitors of one heap. Its zero value is ready.
type Table struct {
	mu      sync.Mutex
	byIndex atomic.Pointer[[]*monitor]
	inUse   []*monitor
	free    []*monitor
	// busy is how many monitors the last deflation left in use.
	busy int
}

// idleMonitorLimit is how many monitors may be made between two deflations, beyond as many as were busy.
// A program can inflate without end and never collect, by locking objects that have an identity hash.
const idleMonitorLimit = 8192

func (table *Table) deflationThreshold() int { return 2*table.busy + idleMonitorLimit }

func (table *Table) at(mark heap.Mark) *monitor {
	return (*table.byIndex.Load())[mark.Payload()]
}

func (table *Table) grow() {
	var all []*monitor
	if known := table.byIndex.Load(); known != nil {
		all = *known
	}
	batch := new([32]monitor)
	for i := range batch {
		batch[i].index = uint32(len(all))
		all, table.free = append(all, &batch[i]), append(table.free, &batch[i])
	}
	table.byIndex.Store(&all)
}

// inflate returns the object's monitor, making one if need be.
func (l *Locker) inflate(object heap.Ref) *monitor {
	table := l.table
	if mark := l.memory.Mark(object); mark.State() == heap.Inflated {
		race.Exchange(uint32(object)) // another thread may just have filled the monitor in
		return table.at(mark)
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	if len(table.free) == 0 {
		table.grow()
	}
	for m := table.free[len(table.free)-1]; ; {
		mark := l.memory.Mark(object)
		var owner, hash uint32
		m.reentries = 0
		switch mark.State() {
		case heap.Inflated:
			return table.at(mark)
		case heap.ThinLocked:
			owner, m.reentries = mark.Payload()>>reentryBits, int(mark.Payload()&maxReentry)
		default:
			hash = mark.Payload()
		}
		m.object = object
		m.owner.Store(owner)
		m.hash.Store(hash)
		if l.memory.CompareAndSwapMark(object, mark, mark.With(heap.Inflated, m.index)) {
			table.free, table.inUse = table.free[:len(table.free)-1], append(table.inUse, m)
			if len(table.inUse) == table.deflationThreshold() {
				l.thread.DeflateSoon()
			}
			return m
		}
	}
}

// Visit passes the object of each inflated monitor to a collection.
func (table *Table) Visit(visit func(*heap.Ref)) {
	for _, m := range table.inUse {
		visit(&m.object)
	}
}

// DeflateIdle frees the monitors that no thread owns or waits for. The world is stopped.
func (table *Table) DeflateIdle(memory heap.Memory) {
	table.inUse = slices.DeleteFunc(table.inUse, func(m *monitor) bool {
		if m.users.Load() != 0 || m.owner.Load() != 0 {
			return false
		}
		mark := memory.Mark(m.object)
		memory.CompareAndSwapMark(m.object, mark, mark.With(heap.Unlocked, m.hash.Load()))
		table.free = append(table.free, m)
		return true
	})
	table.busy = len(table.inUse)
}

// Lock enters an object's monitor, however long that takes.
func (l *Locker) Lock(object heap.Ref) { l.lock(object, false) }

// LockOrGiveUp is Lock that fails once the thread GivesUpWaiting.
func (l *Locker) LockOrGiveUp(object heap.Ref) (entered bool) { return l.lock(object, true) }

func (l *Locker) lock(object heap.Ref, mayGiveUp bool) (entered bool) {
	for {
		mark := l.memory.Mark(object)
		var locked heap.Mark
		switch {
		case mark&^heap.AgeMask == 0:
			locked = mark | l.lockMark
		case l.ownsThin(mark) && mark.Payload()&maxReentry < maxReentry:
			locked = mark.With(heap.ThinLocked, mark.Payload()+1)
		case mark.State() == heap.Inflated:
			m := l.table.at(mark)
			return m.acquire(l) || l.enter(m, mayGiveUp)
		default:
			return l.enter(l.inflate(object), mayGiveUp)
		}
		if l.memory.CompareAndSwapMark(object, mark, locked) {
			return true
		}
	}
}

func (l *Locker) ownsThin(mark heap.Mark) bool {
	return mark.State() == heap.ThinLocked && mark.Payload()>>reentryBits == l.number
}

// Unlock is monitorexit, for an object that is not null. It is not a safepoint.
func (l *Locker) Unlock(object heap.Ref) error {
	mark := l.memory.Mark(object)
	for ; l.ownsThin(mark); mark = l.memory.Mark(object) {
		unlocked := mark & heap.AgeMask
		if mark.Payload()&maxReentry > 0 {
			unlocked = mark.With(heap.ThinLocked, mark.Payload()-1)
		}
		if l.memory.CompareAndSwapMark(object, mark, unlocked) {
			return nil
		}
	}
	if mark.State() != heap.Inflated {
		return notOwner()
	}
	switch m := l.table.at(mark); {
	case m.owner.Load() != l.number:
		return notOwner()
	case m.reentries > 0:
		m.reentries--
	default:
		m.release()
	}
	return nil
}

func notOwner() error {
	return loader.Errorf("java/lang/IllegalMonitorStateException", "current thread is not owner")
}

// Owner returns the Number of the thread that has locked an object, or 0.
func (l *Locker) Owner(object heap.Ref) uint32 {
	switch mark := l.memory.Mark(object); mark.State() {
	case heap.ThinLocked:
		return mark.Payload() >> reentryBits
	case heap.Inflated:
		return l.table.at(mark).owner.Load()
	}
	return 0
}

// Holds reports whether the thread has locked an object.
func (l *Locker) Holds(object heap.Ref) bool { return l.Owner(object) == l.number }

// BlockingObject returns the object whose monitor a stopped thread is entering or waiting on, or null.
func (l *Locker) BlockingObject() heap.Ref {
	if l.blocker == nil {
		return heap.Null
	}
	return l.blocker.object
}

package rt

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/loader"
)

// A lock starts thin: the owner and a count in the object's mark, changed by compare-and-swap.
// Contention, wait, deep re-entry or an identity hash inflate it to a monitor. Any thread may
// do that, on the owner's behalf. Idle monitors are deflated before each collection,
// and whenever there are many.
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

type monitorTable struct {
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

func (table *monitorTable) deflationThreshold() int { return 2*table.busy + idleMonitorLimit }

func deflateMonitors(t *Thread) {
	t.StopFor(Unlogged, func() { t.VM.monitors.deflateIdle(t.Memory) })
}

func (table *monitorTable) at(mark heap.Mark) *monitor {
	return (*table.byIndex.Load())[mark.Payload()]
}

func (table *monitorTable) grow() {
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
func (t *Thread) inflate(object heap.Ref) *monitor {
	table := &t.VM.monitors
	if mark := t.Mark(object); mark.State() == heap.Inflated {
		race.Exchange(uint32(object)) // another thread may just have filled the monitor in
		return table.at(mark)
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	if len(table.free) == 0 {
		table.grow()
	}
	for m := table.free[len(table.free)-1]; ; {
		mark := t.Mark(object)
		var owner, hash uint32
		switch m.reentries = 0; mark.State() {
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
		if t.CompareAndSwapMark(object, mark, mark.With(heap.Inflated, m.index)) {
			table.free, table.inUse = table.free[:len(table.free)-1], append(table.inUse, m)
			if len(table.inUse) == table.deflationThreshold() {
				t.AtNextPoll(deflateMonitors)
			}
			return m
		}
	}
}

func (table *monitorTable) deflateIdle(memory heap.Memory) {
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

// TryLock is the fast path of Lock, for an object with neither an owner nor a hash. It is not a safepoint.
func (t *Thread) TryLock(object heap.Ref) bool {
	mark := t.Mark(object)
	return mark&^heap.AgeMask == 0 && t.CompareAndSwapMark(object, mark, mark|t.lockMark)
}

// TryUnlock is the fast path of Unlock, for a thin lock entered once.
func (t *Thread) TryUnlock(object heap.Ref) bool {
	mark := t.Mark(object)
	return mark&^heap.AgeMask == t.lockMark && t.CompareAndSwapMark(object, mark, mark&heap.AgeMask)
}

// MonitorEnter is that instruction, for an object that is not null. It throws only for a Cancellation.
func (t *Thread) MonitorEnter(object heap.Ref) error {
	if !t.lock(object, (*Thread).givesUpWaiting) {
		return t.cancellationError()
	}
	return nil
}

// Lock is MonitorEnter that waits whatever happens.
func (t *Thread) Lock(object heap.Ref) { t.lock(object, nil) }

func (t *Thread) lock(object heap.Ref, giveUp func(*Thread, int) bool) (entered bool) {
	for {
		mark := t.Mark(object)
		var locked heap.Mark
		switch {
		case mark&^heap.AgeMask == 0:
			locked = mark | t.lockMark
		case t.ownsThin(mark) && mark.Payload()&maxReentry < maxReentry:
			locked = mark.With(heap.ThinLocked, mark.Payload()+1)
		case mark.State() == heap.Inflated:
			m := t.VM.monitors.at(mark)
			return m.acquire(t) || t.enter(m, giveUp)
		default:
			return t.enter(t.inflate(object), giveUp)
		}
		if t.CompareAndSwapMark(object, mark, locked) {
			return true
		}
	}
}

func (t *Thread) ownsThin(mark heap.Mark) bool {
	return mark.State() == heap.ThinLocked && mark.Payload()>>reentryBits == t.Number
}

// Unlock is monitorexit, for an object that is not null. It is not a safepoint.
func (t *Thread) Unlock(object heap.Ref) error {
	mark := t.Mark(object)
	for ; t.ownsThin(mark); mark = t.Mark(object) {
		unlocked := mark & heap.AgeMask
		if mark.Payload()&maxReentry > 0 {
			unlocked = mark.With(heap.ThinLocked, mark.Payload()-1)
		}
		if t.CompareAndSwapMark(object, mark, unlocked) {
			return nil
		}
	}
	if mark.State() != heap.Inflated {
		return notOwner()
	}
	switch m := t.VM.monitors.at(mark); {
	case m.owner.Load() != t.Number:
		return notOwner()
	case m.reentries > 0:
		m.reentries--
	default:
		m.release()
	}
	return nil
}

func notOwner() error { return Errorf(IllegalMonitorStateException, "current thread is not owner") }

// LockOwner returns the Number of the thread that has locked an object, or 0.
func (t *Thread) LockOwner(object heap.Ref) uint32 {
	switch mark := t.Mark(object); mark.State() {
	case heap.ThinLocked:
		return mark.Payload() >> reentryBits
	case heap.Inflated:
		return t.VM.monitors.at(mark).owner.Load()
	}
	return 0
}

// HoldsLock reports whether the thread has locked an object.
func (t *Thread) HoldsLock(object heap.Ref) bool { return t.LockOwner(object) == t.Number }

// BlockingObject returns the object whose monitor a stopped thread is entering or waiting on, or null.
func (t *Thread) BlockingObject() heap.Ref {
	if t.blocker == nil {
		return heap.Null
	}
	return t.blocker.object
}

// MonitorOf returns the object that the synchronized method m locks when it is called with frame f.
func (t *Thread) MonitorOf(m *loader.Method, f Frame) (heap.Ref, error) {
	if m.IsStatic() {
		return t.MirrorRef(m.Class)
	}
	return *f.RefSlot(0), nil
}

package monitor

import (
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

// MaxOwners is as many threads as the owner field of a thin lock can tell apart.
const MaxOwners = 1<<(heap.PayloadBits-reentryBits) - 1

// A Thread is what a Locker needs of its thread. Only AwaitWake and Await may reach a safepoint.
type Thread interface {
	// SetStatus and Wake are called by other threads too. A wake-up is kept until it is awaited.
	SetStatus(threadstate.Status)
	Wake()
	AwaitWake()
	// Await blocks until done, which is asked after each wake-up, or until a timeout other than zero has passed.
	// If it fails, the thread has more waiting to do, and calls Locker.Wait again for that.
	Await(timeout time.Duration, done func() bool) error
	IsInterrupted() bool
	// TakeInterrupt is IsInterrupted that also clears the interrupt.
	TakeInterrupt() bool
	GivesUpWaiting(wakeUps int) bool
	// BeginWait says that the thread is about to sleep for an object's monitor.
	BeginWait(object heap.Ref) (end func())
	// DeflateSoon asks for a call of Table.DeflateIdle.
	DeflateSoon()
}

// A Locker is one thread's side of all monitors. Only that thread uses it, or whoever has stopped it.
type Locker struct {
	memory    heap.Memory
	table     *Table
	thread    Thread
	number    uint32
	lockMark  heap.Mark
	hashState uint32
	notified  atomic.Bool
	// blocker is the monitor that the thread is entering or waiting on.
	blocker *monitor
	// reentries are those that a thread in Wait is to have again.
	reentries int
}

// Init readies the locker. number, from 1 to MaxOwners, is that of no other live thread. seed, not 0, decides its identity hashes.
func (l *Locker) Init(table *Table, memory heap.Memory, thread Thread, number, seed uint32) {
	l.table, l.memory, l.thread = table, memory, thread
	l.number, l.lockMark, l.hashState = number, ThinMark(number), seed
}

// Reseed starts the thread's identity hashes afresh.
func (l *Locker) Reseed(seed uint32) { l.hashState = seed }

// OneReentry is what entering a thin lock again adds to its mark, within ReentryMask.
const (
	OneReentry  heap.Mark = 1 << (32 - heap.PayloadBits)
	ReentryMask           = maxReentry * OneReentry
)

// ThinMark returns the mark, without the age, of an object that the thread with that number has locked once.
func ThinMark(number uint32) heap.Mark {
	return heap.Mark(0).With(heap.ThinLocked, number<<reentryBits)
}

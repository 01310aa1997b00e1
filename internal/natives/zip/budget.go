package zip

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const (
	// leastGrowth is allowed without a look at the machine's memory, which most programs thus never take.
	leastGrowth = 4 << 20
	// usualGrowth is about a hundred Deflaters.
	usualGrowth = 32 << 20
)

// A budget lets the memory of streams start collections. A stream that is dropped without end() is freed by a
// Cleaner, after a collection, and takes so little of the Java heap that the process could die before one is due.
type budget struct {
	held atomic.Int64
	// limit is how far held may exceed leastGrowth before a thread must stop in reclaim.
	limit      atomic.Int64
	reclaiming sync.Mutex // locked only while safe
	kept       int64      // what was held after the last collection
}

// reserve is a safepoint.
func (b *budget) reserve(t *rt.Thread, size int64) {
	if b.isExceeded() {
		b.reclaim(t)
	}
	b.held.Add(size)
}

func (b *budget) release(size int64) { b.held.Add(-size) }

func (b *budget) isExceeded() bool { return b.held.Load() > leastGrowth+b.limit.Load() }

func (b *budget) reclaim(t *rt.Thread) {
	defer b.reclaiming.Unlock() // first, since a halt ends the thread inside Blocking
	t.Blocking(b.reclaiming.Lock)
	b.setLimit(t.VM)
	if !b.isExceeded() {
		return
	}
	b.limit.Store(0) // other threads wait too, or they could outrun the Cleaner
	t.Collect(gc.NativeMemoryThreshold)
	t.Blocking(b.awaitCleaner)
	b.kept = b.held.Load()
	b.setLimit(t.VM)
}

// setLimit allows more growth where collections cost more, as far as the machine has room.
func (b *budget) setLimit(vm *rt.VM) {
	growth := max(usualGrowth, vm.Collector.Stats().Total.Used)
	if memory, err := vm.Collector.MachineMemory(); err == nil {
		growth = min(growth, memory/16)
	}
	b.limit.Store(b.kept + max(b.kept/2, int64(growth)))
}

// awaitCleaner returns once little is held, or nothing has been freed for a while. The Cleaner does not say when it is done.
func (b *budget) awaitCleaner() {
	const patience = 20 // in sleeps
	least := b.held.Load()
	for idle := 0; idle < patience && least > leastGrowth; idle++ {
		time.Sleep(time.Millisecond)
		if held := b.held.Load(); held < least {
			least, idle = held, 0
		}
	}
}

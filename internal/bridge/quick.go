package bridge

import (
	"context"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A call of primitives whose context is plain needs none of a caller's state, and takes a quickCaller if one is free.

// quickSlots keeps goroutines that call at once off each other's cache lines.
const quickSlots = 16

type quickCaller struct {
	guest rt.QuickGuest
	*caller
}

type quickSlot = atomic.Pointer[quickCaller]

type quickCallers [quickSlots]quickSlot

// forGoroutine tells goroutines apart by their stacks.
func (all *quickCallers) forGoroutine() *quickSlot {
	const leastStackBits, spread = 11, 0x9E3779B97F4A7C15
	var onStack byte
	return &all[uintptr(unsafe.Pointer(&onStack))>>leastStackBits*spread>>32%quickSlots]
}

// invokeQuickly calls a static method of an initialised class, with a context that cannot end.
func (b *Bridge) invokeQuickly(ctx context.Context, m *loader.Method, slots *[plainSlots]rt.Value) (result rt.Value, err error) {
	slot := b.callers.quick.forGoroutine()
	q := slot.Load()
	if q == nil || ctx.Value(threadKey{b}) != nil || !q.guest.TryEnter() {
		return b.invokeInPool(ctx, m, slots[:], slot)
	}
	left := false
	defer func() {
		if !left {
			err = q.unwind(recover())
		}
	}()
	q.guest.Begin()
	q.ctx = ctx
	q.TakeInterrupt()
	if result, err = q.Invoke(m, slots[:]); err != nil {
		err = q.exportFailure(err)
	}
	q.ctx, q.rethrown, left = nil, nil, true
	if q.guest.Leave() {
		q.retire()
	}
	return result, err
}

func (q *quickCaller) exportFailure(err error) error {
	defer q.Release(q.Held())
	return q.export(err)
}

func (q *quickCaller) unwind(cause any) error {
	if q.guest.Unwind(cause) {
		q.retire()
	}
	return q.bridge.ending()
}

// invokeInPool leaves its thread in the slot, if that is empty.
func (b *Bridge) invokeInPool(ctx context.Context, m *loader.Method, slots []rt.Value, slot *quickSlot) (rt.Value, error) {
	c, err := b.callerFor(ctx)
	if err != nil {
		return 0, err
	}
	var result rt.Value
	becomesQuick := false
	defer func() {
		if !becomesQuick {
			c.giveBack()
		}
	}()
	err = c.enter(func() (err error) {
		result, err = c.Invoke(m, slots)
		return c.export(err)
	})
	becomesQuick = c.loan == nil && slot.Load() == nil && b.callers.makeQuick(c, slot)
	return result, err
}

func (pool *callerPool) makeQuick(c *caller, slot *quickSlot) bool {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if pool.drained || slot.Load() != nil {
		return false
	}
	c.ctx, c.rethrown = nil, nil
	*c.bridge.calls.innermost(c.Thread) = c // for good, which spares each call that
	slot.Store(&quickCaller{rt.QuickGuest{Thread: c.Thread}, c})
	return true
}

// evict is for a pool that has been drained.
func (all *quickCallers) evict() {
	for i := range all {
		if q := all[i].Swap(nil); q != nil && q.guest.Evict() {
			q.retire()
		}
	}
}

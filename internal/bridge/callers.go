package bridge

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A call runs as one of the VM's idle guest threads. If its context carries a thread (loan.go), it borrows that
// instead. Either runs on the goroutine that makes it, unless its context can end: see worker.go.

// maxIdleCallers bounds the threads that a burst of calls leaves behind.
const maxIdleCallers = 64

var errNilContext = errors.New("the context is nil")

// A caller is a Java thread as Go uses it.
type caller struct {
	bridge *Bridge
	*rt.Thread
	// loan is nil for a thread of the pool.
	loan *loan
	// lending is set if the thread is calling Go, and not the other way round.
	lending *loan
	worker  worker

	// The rest belongs to the call under way.
	ctx    context.Context
	callee callee
	args   []any
	// uses are the objects that Go has passed by their handles.
	uses []rt.Handle
	// awaited counts the first of them, which no abandoned call has.
	awaited int
	// containers lead to the value that is being converted, and collections counts those that are more than arrays and pointers.
	containers  []container
	collections int
	// rethrown is the last exception that a Go function has passed on in this call.
	rethrown *Exception
	// pending is the call that invokeAsApplication is about to make.
	pending func() (rt.Value, error)
}

const threadsPerPage = 1024

// A callTable has the innermost call from Go of each thread, by its Number. It grows by pages, so it needs no lock.
type callTable [rt.MaxThreads/threadsPerPage + 1]atomic.Pointer[[threadsPerPage]*caller]

// innermost returns the thread's own entry, which is nil outside calls from Go.
func (table *callTable) innermost(t *rt.Thread) **caller {
	page := &table[t.Number/threadsPerPage]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new([threadsPerPage]*caller))
	}
	return &page.Load()[t.Number%threadsPerPage]
}

type callerPool struct {
	mu      sync.Mutex
	idle    []*caller
	started int
	drained bool
	quick   quickCallers
}

// A task is the work of one call. Go may stop waiting for it, so it must write none of the variables around it.
type task func(*caller) (any, error)

// do runs a task as a Java thread. It turns the VM's forms of errors into the API's.
func (b *Bridge) do(ctx context.Context, work task) (any, error) {
	c, err := b.callerFor(ctx)
	if err != nil {
		return nil, err
	}
	return c.perform(work)
}

// doInPlace is do for work that needs no goroutine of its own, since it waits for nothing that could outlast ctx.
func (b *Bridge) doInPlace(ctx context.Context, work func(*caller) error) error {
	c, err := b.callerFor(ctx)
	if err != nil {
		return err
	}
	defer c.giveBack()
	return c.enter(func() error { return c.export(work(c)) })
}

// callerFor returns the thread for one call, which must give it back.
func (b *Bridge) callerFor(ctx context.Context) (c *caller, err error) {
	if ctx == nil {
		return nil, errNilContext
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	switch carried := ctx.Value(threadKey{b}).(type) {
	case *loan:
		c, err = carried.borrow(ctx, b)
	case *keptThread:
		c, err = carried.borrow(ctx, b)
	}
	if c == nil && err == nil {
		c, err = b.takeCaller()
	}
	if err != nil {
		return nil, err
	}
	c.ctx = ctx
	return c, nil
}

// perform runs the task and gives the thread back.
func (c *caller) perform(work task) (result any, err error) {
	if c.ctx.Done() != nil {
		return c.handOver(work)
	}
	defer c.giveBack()
	err = c.enter(func() (err error) {
		result, err = work(c)
		return c.export(err)
	})
	return result, err
}

func (c *caller) enter(body func() error) error {
	innermost := c.bridge.calls.innermost(c.Thread)
	outer := *innermost
	*innermost = c
	err := c.Enter(func() error {
		if c.loan == nil {
			c.TakeInterrupt()
		}
		err := body()
		if c.Canceller.IsCancelled() { // a call around this one is being forced out
			c.bridge.abandoned.spoil(c.Thread, c.uses)
		}
		return err
	})
	*innermost = outer
	if err == rt.ErrHalted {
		return c.bridge.ending()
	}
	return err
}

func (c *caller) giveBack() {
	clear(c.args)
	c.ctx, c.callee, c.args, c.uses, c.rethrown = nil, callee{}, c.args[:0], c.uses[:0], nil
	c.awaited = 0
	if c.loan != nil {
		c.loan.Unlock()
	} else {
		c.bridge.putCaller(c)
	}
}

func (b *Bridge) takeCaller() (*caller, error) {
	pool := &b.callers
	pool.mu.Lock()
	if last := len(pool.idle) - 1; last >= 0 {
		c := pool.idle[last]
		pool.idle = pool.idle[:last]
		pool.mu.Unlock()
		return c, nil
	}
	pool.mu.Unlock()
	return b.newCaller()
}

func (b *Bridge) newCaller() (*caller, error) {
	pool := &b.callers
	pool.mu.Lock()
	pool.started++
	name := "Go-" + strconv.Itoa(pool.started)
	pool.mu.Unlock()

	t, err := b.vm.Runtime.NewGuest()
	if errors.Is(err, rt.ErrHalted) {
		return nil, b.ending()
	} else if err != nil {
		return nil, err
	}
	c := &caller{bridge: b, Thread: t, ctx: context.Background()}
	if err := c.enter(func() error { return c.export(c.attach(name)) }); err != nil {
		t.Retire()
		return nil, err
	}
	return c, nil
}

func (c *caller) attach(name string) error {
	system, err := boot.SystemLoaderObject(c.Thread)
	if err == nil {
		err = c.Attach(c.HoldCell(c.VM.MainGroup), name, true)
	}
	if err == nil {
		c.Hold(c.Object()).Set("contextClassLoader", system)
	}
	return err
}

func (b *Bridge) putCaller(c *caller) {
	pool := &b.callers
	pool.mu.Lock()
	keep := !pool.drained && len(pool.idle) < maxIdleCallers
	if keep {
		pool.idle = append(pool.idle, c)
	}
	pool.mu.Unlock()
	if !keep {
		c.retire()
	}
}

func (c *caller) retire() {
	c.worker.stop()
	_ = c.Enter(func() error { // fails only if the VM has halted
		c.Finish(nil)
		return nil
	})
	c.Retire()
}

// drain retires the idle threads of a VM that has halted. The busy ones retire as they come back.
func (pool *callerPool) drain() {
	pool.mu.Lock()
	idle := pool.idle
	pool.idle, pool.drained = nil, true
	pool.mu.Unlock()
	for _, c := range idle {
		c.retire()
	}
	pool.quick.evict()
}

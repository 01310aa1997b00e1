package fastjvm

import (
	"context"
	"errors"
	"strconv"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A call runs on the goroutine that makes it, as one of the VM's idle guest threads.
// A call from a Go function that Java has called borrows that Java thread instead.

// maxIdleCallers bounds the threads that a burst of calls leaves behind.
const maxIdleCallers = 64

// A caller is a Java thread as Go uses it.
type caller struct {
	vm *VM
	*rt.Thread
	// ctx is that of the call under way.
	ctx    context.Context
	pooled bool

	// The last context stays watched, since a run of calls mostly has the same, and watching costs as much as a call.
	watched      <-chan struct{}
	cancellation *rt.Cancellation
	unwatch      func() bool

	// rethrown is the last exception that a Go function has passed on in this call.
	rethrown *Exception
	// pending is the call that invokeAsApplication is about to make.
	pending func() (rt.Value, error)
}

type callerPool struct {
	mu      sync.Mutex
	idle    []*caller
	started int
	drained bool
}

// A loan is a Java thread that waits for a Go function, and that one call at a time may use meanwhile.
type loan struct {
	sync.Mutex
	thread *rt.Thread
}

type loanKey struct{ *VM }

// do runs body as a Java thread. It turns the VM's forms of errors into the API's.
func (vm *VM) do(ctx context.Context, body func(*caller) error) error {
	if ctx == nil {
		return errors.New("the context is nil")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if lent, ok := ctx.Value(loanKey{vm}).(*loan); ok && lent.TryLock() {
		defer lent.Unlock()
		c := &caller{vm: vm, Thread: lent.thread}
		defer c.stopWatching()
		return c.run(ctx, body)
	}
	c, err := vm.takeCaller()
	if err != nil {
		return err
	}
	defer vm.putCaller(c)
	return c.run(ctx, body)
}

func (c *caller) run(ctx context.Context, body func(*caller) error) error {
	outer := c.Guest
	c.ctx, c.Guest = ctx, c
	err := c.Enter(func() error {
		if c.pooled {
			c.ClearInterrupt()
		}
		if ctx.Done() == nil {
			return c.export(body(c))
		}
		c.watch(ctx)
		c.cancellation.Arm()
		err := ctx.Err()
		if err == nil {
			err = c.export(body(c))
		}
		if c.cancellation.Disarm() {
			c.vm.host.DropSignal(c.Number)
			return ctx.Err() // even if Java has returned, since it may have given up half way
		}
		return err
	})
	c.ctx, c.rethrown, c.Guest = nil, nil, outer
	if err == rt.ErrHalted {
		c.stopWatching()
		return c.vm.ending()
	}
	return err
}

func (c *caller) watch(ctx context.Context) {
	if done := ctx.Done(); done != c.watched {
		c.stopWatching()
		host, number := c.vm.host, c.Number
		c.watched, c.cancellation = done, c.NewCancellation(func() { host.Signal(number) })
		c.unwatch = context.AfterFunc(ctx, c.cancellation.Fire)
	}
}

func (c *caller) stopWatching() {
	if c.watched != nil {
		c.unwatch()
		c.watched = nil
	}
}

func (vm *VM) takeCaller() (*caller, error) {
	pool := &vm.callers
	pool.mu.Lock()
	if last := len(pool.idle) - 1; last >= 0 {
		c := pool.idle[last]
		pool.idle = pool.idle[:last]
		pool.mu.Unlock()
		return c, nil
	}
	pool.started++
	name := "Go-" + strconv.Itoa(pool.started)
	pool.mu.Unlock()

	t, err := vm.runtime.NewGuest()
	if errors.Is(err, rt.ErrHalted) {
		return nil, vm.ending()
	} else if err != nil {
		return nil, err
	}
	c := &caller{vm: vm, Thread: t, pooled: true}
	if err := c.run(context.Background(), func(c *caller) error { return c.attach(name) }); err != nil {
		t.Retire()
		return nil, err
	}
	return c, nil
}

func (c *caller) attach(name string) error {
	system, err := systemLoaderObject(c.Thread)
	if err == nil {
		err = c.Attach(c.HoldCell(c.VM.MainGroup), name, true)
	}
	if err == nil {
		c.Hold(c.Object()).Set("contextClassLoader", system)
	}
	return err
}

func (vm *VM) putCaller(c *caller) {
	pool := &vm.callers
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
	c.stopWatching()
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
}

package bridge

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A worker is the goroutine on which a caller runs the calls whose context can end, so that Go can leave while Java goes on.
type worker struct {
	// tasks is nil until the goroutine is needed.
	tasks    chan task
	outcomes chan outcome

	// mu decides whether Java finishes first or Go leaves first. Go cannot leave while it is held.
	mu        sync.Mutex
	finished  bool
	abandoned *abandonedCall
	// claimed is the caller's uses, once Java may be changing them.
	claimed []rt.Handle
	// guard belongs to the goroutine that runs the call.
	guard guardState
}

// A guardState says whether the call holds mu in order to read Go's arguments.
type guardState uint8

const (
	unguarded guardState = iota
	keepingGo
	goHasLeft
)

type outcome struct {
	result any
	err    error
}

// handOver is perform on the worker. If the context ends first, it is the worker that gives the thread back.
func (c *caller) handOver(work task) (any, error) {
	w, ctx := &c.worker, c.ctx
	if w.tasks == nil {
		w.tasks, w.outcomes = make(chan task, 1), make(chan outcome, 1)
		go func() {
			for work := range w.tasks {
				c.serve(work)
			}
		}()
	}
	w.finished, w.abandoned, w.claimed = false, nil, nil
	w.tasks <- work
	var o outcome
	select {
	case o = <-w.outcomes:
	case <-ctx.Done():
		if c.leave() {
			return nil, ctx.Err()
		}
		o = <-w.outcomes
	}
	c.giveBack()
	return o.result, o.err
}

// leave abandons the call, unless Java has finished.
func (c *caller) leave() (left bool) {
	w := &c.worker
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.finished {
		w.abandoned = c.abandon(w.claimed)
	}
	return !w.finished
}

// finish returns nil if Go is still waiting, which it then goes on doing.
func (w *worker) finish() *abandonedCall {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.finished = true
	return w.abandoned
}

func (c *caller) serve(work task) {
	var o outcome
	returned := false
	defer func() {
		if !returned { // a Go function has ended the goroutine, and with it the VM
			o = outcome{err: c.bridge.ending()}
		}
		a := c.worker.finish()
		if a == nil {
			c.worker.outcomes <- o
			return
		}
		defer a.close()
		if c.loan == nil && isClosed(a.forced) {
			c.retire() // no other call should inherit a lock that it may still hold
		} else {
			c.giveBack()
		}
	}()
	o.err = c.enter(func() (err error) {
		o.result, err = c.attempt(work)
		return err
	})
	returned = true
}

// attempt drops what Java returns or throws after the context has ended, since Java may have given up half way.
func (c *caller) attempt(work task) (result any, err error) {
	wasInterrupted := c.IsInterrupted()
	if err = c.ctx.Err(); err == nil {
		result, err = work(c)
	}
	if c.ctx.Err() == nil {
		err = c.export(err)
	} else if err == rt.ErrThrown {
		c.Catch(err)
	}
	if a := c.worker.finish(); a != nil {
		a.conclude(wasInterrupted)
	}
	if ended := c.ctx.Err(); ended != nil {
		return nil, ended
	}
	return result, err
}

// whileAwaited runs code that uses the memory of Go's arguments, unless the context has ended.
// It may wait for the program only in lettingGoLeave.
func (c *caller) whileAwaited(use func() error) (err error) {
	if c.ctx.Done() == nil {
		return use()
	}
	c.worker.mu.Lock()
	defer c.worker.mu.Unlock()
	if err := c.ctx.Err(); err != nil {
		return err
	}
	c.worker.guard = keepingGo
	defer func() {
		if c.worker.guard == goHasLeft {
			_ = recover()
			err = c.ctx.Err()
		}
		c.worker.guard = unguarded
	}()
	return use()
}

// lettingGoLeave runs Java for a conversion, and gives an exception the API's form. If the context ends
// meanwhile, it returns from whileAwaited instead, so that no code in between can read another argument.
func (c *caller) lettingGoLeave(run func() error) error {
	if c.worker.guard != keepingGo {
		return c.runForConversion(run)
	}
	err := c.withoutGuard(run)
	if c.ctx.Err() != nil {
		c.worker.guard = goHasLeft
		panic(goHasLeft)
	}
	return err
}

func (c *caller) withoutGuard(run func() error) error {
	w := &c.worker
	w.guard = unguarded
	w.mu.Unlock()
	defer func() {
		w.mu.Lock()
		w.guard = keepingGo
	}()
	return c.runForConversion(run)
}

// runForConversion first waits for the objects that the conversion has met, since Java may be given them.
func (c *caller) runForConversion(run func() error) error {
	if err := c.awaitAbandoned(c.uses[c.awaited:]); err != nil {
		return err
	}
	c.awaited = len(c.uses)
	return c.export(run())
}

// claim is claimUses for a call that works on one object.
func (c *caller) claim(object rt.Handle) error {
	c.holdInUse(object.Ref())
	return c.claimUses()
}

// claimUses waits until no abandoned call has the call's objects, and notes them in case this one is abandoned.
func (c *caller) claimUses() error {
	if err := c.awaitAbandoned(c.uses); err != nil {
		return err
	}
	return c.whileAwaited(func() error {
		c.worker.claimed = c.uses
		return nil
	})
}

func (w *worker) stop() {
	if w.tasks != nil {
		close(w.tasks)
	}
}

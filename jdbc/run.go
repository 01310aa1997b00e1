package jdbc

import (
	"context"
	"database/sql/driver"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm"
)

const (
	// cancelInterval is between two calls of cancel, since one that comes before the driver has begun is lost.
	cancelInterval = 20 * time.Millisecond
	// patience is how long a driver has to stop. Its connection is then given up, and closed when it comes back.
	patience = time.Second
)

type outcome[T any] struct {
	value T
	err   error
}

// run does some work with the connection to itself. If ctx ends, it cancels the statement, which may be nil.
func run[T any](ctx context.Context, c *conn, statement *fastjvm.Object, work func() (T, error)) (T, error) {
	if err := ctx.Err(); err != nil {
		return *new(T), err
	}
	if ctx.Done() == nil || c.isGivenUp.Load() {
		return alone(c, work)
	}
	return await(ctx, c, statement, start(c, work))
}

func alone[T any](c *conn, work func() (T, error)) (value T, err error) {
	if c.isGivenUp.Load() {
		return value, driver.ErrBadConn
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	value, err = work()
	if err != nil && c.connection != nil {
		if isClosed, err := fastjvm.As[bool](c.connection.Call(lasting, "isClosed")); isClosed || err != nil {
			c.isBroken.Store(true)
		}
	}
	return value, asError(err)
}

func start[T any](c *conn, work func() (T, error)) <-chan outcome[T] {
	done := make(chan outcome[T], 1)
	c.running.Go(func() {
		value, err := alone(c, work)
		done <- outcome[T]{value, err}
	})
	return done
}

// await returns the result of work that has succeeded in spite of a cancel, since an update may have been committed.
func await[T any](ctx context.Context, c *conn, statement *fastjvm.Object, done <-chan outcome[T]) (value T, err error) {
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
	}
	finished := make(chan outcome[T], 1)
	go func() { finished <- cancelUntil(statement, done) }()
	select {
	case o := <-finished:
		if o.err == nil {
			return o.value, nil
		}
	case <-time.After(patience):
		c.isGivenUp.Store(true)
	}
	return value, ctx.Err()
}

// cancelUntil returns only after its last cancel has, so none can reach the statement's next use. If a cancel fails, patience runs out.
func cancelUntil[T any](statement *fastjvm.Object, done <-chan outcome[T]) outcome[T] {
	var cancels sync.WaitGroup
	defer cancels.Wait()
	var isCancelling atomic.Bool
	for statement != nil {
		if isCancelling.Swap(true) {
			_, _ = statement.Call(lasting, "cancelThroughSibling")
		} else {
			cancels.Go(func() {
				defer isCancelling.Store(false)
				_, _ = statement.Call(lasting, "cancel")
			})
		}
		select {
		case o := <-done:
			return o
		case <-time.After(cancelInterval):
		}
	}
	return <-done
}

package jdbc

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm"
)

// A conn is a java.sql.Connection.
type conn struct {
	connection *fastjvm.Object
	statements *fastjvm.Class
	// mu keeps a fetch that runs ahead apart from the connection's other work. running counts what is in the background.
	mu      sync.Mutex
	running sync.WaitGroup
	// isBroken is set once the connection is of no more use, and isGivenUp if its driver is still busy with cancelled work.
	isBroken, isGivenUp atomic.Bool
}

// call is for a method of the connection that returns nothing.
func (c *conn) call(method string, args ...any) error {
	_, err := c.connection.Call(lasting, method, args...)
	return err
}

// IsValid implements driver.Validator.
func (c *conn) IsValid() bool { return !c.isBroken.Load() && !c.isGivenUp.Load() }

// ResetSession implements driver.SessionResetter.
func (c *conn) ResetSession(context.Context) error {
	if !c.IsValid() {
		return driver.ErrBadConn
	}
	return nil
}

// Ping implements driver.Pinger.
func (c *conn) Ping(ctx context.Context) error {
	const noTimeout = 0
	isValid, err := run(ctx, c, nil, func() (bool, error) { return fastjvm.As[bool](c.connection.Call(lasting, "isValid", noTimeout)) })
	if err == nil && !isValid {
		return driver.ErrBadConn
	}
	return err
}

// Close implements driver.Conn.
func (c *conn) Close() error {
	if c.isGivenUp.Load() {
		go func() { _ = c.closeWhenIdle() }() // nobody is left to hear of an error
		return nil
	}
	return asError(c.closeWhenIdle())
}

// closeWhenIdle rolls back first, since some drivers commit as they close and others refuse to close.
func (c *conn) closeWhenIdle() error {
	c.running.Wait()
	if c.connection == nil {
		return nil
	}
	defer c.connection.Release()
	if autoCommit, err := fastjvm.As[bool](c.connection.Call(lasting, "getAutoCommit")); err == nil && !autoCommit {
		_ = c.call("rollback") // close says if anything is amiss
	}
	return c.call("close")
}

// Prepare implements driver.Conn.
func (c *conn) Prepare(query string) (driver.Stmt, error) { return c.PrepareContext(lasting, query) }

// PrepareContext implements driver.ConnPrepareContext.
func (c *conn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	s, err := c.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Begin implements driver.Conn.
func (c *conn) Begin() (driver.Tx, error) { return c.BeginTx(lasting, driver.TxOptions{}) }

// isolations has java.sql.Connection's constants.
var isolations = map[sql.IsolationLevel]int{
	sql.LevelReadUncommitted: 1, sql.LevelReadCommitted: 2, sql.LevelRepeatableRead: 4, sql.LevelSerializable: 8,
}

// A tx has what to restore at its end.
type tx struct {
	*conn
	// isolation is negative if it has not been changed.
	isolation    int
	madeReadOnly bool
}

// BeginTx implements driver.ConnBeginTx.
func (c *conn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	level := sql.IsolationLevel(options.Isolation)
	if level != sql.LevelDefault && isolations[level] == 0 {
		return nil, fmt.Errorf("jdbc: JDBC has no isolation level %v", level)
	}
	return run(ctx, c, nil, func() (driver.Tx, error) {
		t := &tx{conn: c, isolation: -1}
		if err := t.begin(isolations[level], options.ReadOnly); err != nil {
			t.restore()
			return nil, err
		}
		return t, nil
	})
}

func (t *tx) begin(isolation int, isReadOnly bool) error {
	if isolation != 0 {
		before, err := fastjvm.As[int](t.connection.Call(lasting, "getTransactionIsolation"))
		if err != nil {
			return err
		}
		t.isolation = before
		if err := t.call("setTransactionIsolation", isolation); err != nil {
			return err
		}
	}
	if isReadOnly {
		if err := t.makeReadOnly(); err != nil {
			return err
		}
	}
	return t.call("setAutoCommit", false)
}

// makeReadOnly checks the effect, since to JDBC this is only a hint.
func (t *tx) makeReadOnly() error {
	isReadOnly := func() (bool, error) { return fastjvm.As[bool](t.connection.Call(lasting, "isReadOnly")) }
	if already, err := isReadOnly(); already || err != nil {
		return err
	}
	t.madeReadOnly = true
	if err := t.call("setReadOnly", true); err != nil {
		return err
	}
	if now, err := isReadOnly(); now || err != nil {
		return err
	}
	return errors.New("the driver has no read-only transactions")
}

// restore breaks the connection if it fails, so that no later user gets these settings.
func (t *tx) restore() {
	err := t.call("setAutoCommit", true)
	if err == nil && t.madeReadOnly {
		err = t.call("setReadOnly", false)
	}
	if err == nil && t.isolation >= 0 {
		err = t.call("setTransactionIsolation", t.isolation)
	}
	if err != nil {
		t.isBroken.Store(true)
	}
}

// Commit implements driver.Tx.
func (t *tx) Commit() error { return t.end("commit") }

// Rollback implements driver.Tx.
func (t *tx) Rollback() error { return t.end("rollback") }

func (t *tx) end(how string) error {
	_, err := alone(t.conn, func() (any, error) {
		err := t.call(how)
		if err == nil {
			t.restore()
		} else {
			t.isBroken.Store(true) // to turn auto-commit on again would commit
		}
		return nil, err
	})
	return err
}

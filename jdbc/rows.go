package jdbc

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"

	"github.com/fastjvm/fastjvm"
)

// rows come in batches. From the second on, Java fetches one while Go reads the one before.
type rows struct {
	*stmt
	ctx context.Context
	// ownsStatement says that the statement was prepared for these rows alone.
	ownsStatement bool
	columns       []string
	batch         *batch
	// ahead is nil unless a fetch is under way.
	ahead <-chan outcome[*batch]
	// metadata is nil until it is needed.
	metadata *fastjvm.Object
}

// Columns implements driver.Rows.
func (r *rows) Columns() []string { return r.columns }

// Next implements driver.Rows.
func (r *rows) Next(values []driver.Value) error {
	for r.batch.isUsedUp() {
		if r.batch.isLast {
			return io.EOF
		}
		if err := r.nextBatch(); err != nil {
			return err
		}
	}
	for i := range values {
		values[i] = r.batch.next()
	}
	return nil
}

func (r *rows) nextBatch() error {
	if r.ahead == nil {
		r.fetchAhead()
	}
	next, err := await(r.ctx, r.conn, r.statement, r.ahead)
	r.ahead = nil
	if err != nil {
		return err
	}
	r.batch = next
	if !next.isLast && r.ctx.Err() == nil {
		r.fetchAhead()
	}
	return nil
}

func (r *rows) fetchAhead() {
	r.ahead = start(r.conn, func() (*batch, error) { return asBatch(r.statement.Call(lasting, "fetch")) })
}

// Close implements driver.Rows.
func (r *rows) Close() (err error) {
	if r.ahead != nil {
		_, err = r.statement.Call(lasting, "stopFetching")
		_, _ = await(r.ctx, r.conn, r.statement, r.ahead) // nobody wants those rows
		r.ahead = nil
	}
	r.metadata.Release()
	r.hasRows = false
	if err == nil && r.IsValid() {
		_, err = alone(r.conn, func() (any, error) { return r.statement.Call(lasting, "closeRows") })
	}
	if r.ownsStatement {
		err = errors.Join(err, r.stmt.Close())
	}
	return err
}

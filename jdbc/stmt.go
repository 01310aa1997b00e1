package jdbc

import (
	"context"
	"database/sql/driver"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/fastjvm/fastjvm"
)

// A stmt is an instance of JdbcStatement.java.
type stmt struct {
	*conn
	query     string
	statement *fastjvm.Object
	// hasRows is set while rows of it are open, which to run it again would close.
	hasRows bool
}

func (c *conn) prepare(ctx context.Context, query string) (*stmt, error) {
	statement, err := run(ctx, c, nil, func() (*fastjvm.Object, error) {
		return c.statements.New(lasting, c.connection, query, mayGenerateKey(query))
	})
	return &stmt{conn: c, query: query, statement: statement}, err
}

// mayGenerateKey is true of a plain INSERT of values. To ask for the keys of others costs memory, or takes away the rows that they return.
func mayGenerateKey(query string) bool {
	const insert = "insert"
	query = strings.TrimSpace(query)
	if len(query) < len(insert) || !strings.EqualFold(query[:len(insert)], insert) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	return slices.Contains(words, "values") && !slices.Contains(words, "returning") && !slices.Contains(words, "output")
}

// NumInput implements driver.Stmt. It leaves counting to the database.
func (*stmt) NumInput() int { return -1 }

// Close implements driver.Stmt.
func (s *stmt) Close() error {
	if !s.IsValid() {
		return nil // the connection closes it
	}
	defer s.statement.Release()
	_, err := alone(s.conn, func() (any, error) { return s.statement.Call(lasting, "close") })
	return err
}

var errNeedsContext = errors.New("jdbc: use the method that takes a context")

// Exec implements driver.Stmt. Package sql calls ExecContext.
func (*stmt) Exec([]driver.Value) (driver.Result, error) { return nil, errNeedsContext }

// Query implements driver.Stmt. Package sql calls QueryContext.
func (*stmt) Query([]driver.Value) (driver.Rows, error) { return nil, errNeedsContext }

// ExecContext implements driver.StmtExecContext.
func (s *stmt) ExecContext(ctx context.Context, args []driver.NamedValue) (_ driver.Result, err error) {
	if s.hasRows {
		if s, err = s.prepare(ctx, s.query); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, s.Close()) }()
	}
	encoded, err := encodeArguments(args)
	if err != nil {
		return nil, err
	}
	return run(ctx, s.conn, s.statement, func() (result, error) { return fastjvm.As[result](s.statement.Call(lasting, "update", encoded)) })
}

// A result has the count of rows, and then the generated key if there is one.
type result []int64

func (r result) RowsAffected() (int64, error) { return r[0], nil }

func (r result) LastInsertId() (int64, error) {
	if len(r) < 2 {
		return 0, errors.New("jdbc: there is a key only after an INSERT of one row of values, for which the database has made a number")
	}
	return r[1], nil
}

// QueryContext implements driver.StmtQueryContext.
func (s *stmt) QueryContext(ctx context.Context, args []driver.NamedValue) (_ driver.Rows, err error) {
	encoded, err := encodeArguments(args)
	if err != nil {
		return nil, err
	}
	r := &rows{ctx: ctx, stmt: s, ownsStatement: s.hasRows}
	if r.ownsStatement {
		if r.stmt, err = s.prepare(ctx, s.query); err != nil {
			return nil, err
		}
	}
	r.hasRows = true
	r.batch, err = run(ctx, r.conn, r.statement, func() (*batch, error) { return asBatch(r.statement.Call(lasting, "query", encoded)) })
	if err != nil {
		_ = r.Close() // the first error says more
		return nil, err
	}
	r.columns = r.batch.columnNames()
	return r, nil
}

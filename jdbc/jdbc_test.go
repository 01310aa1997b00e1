package jdbc_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/jdbc"
)

// The jars are Debian's libh2-java, libderby-java and libhsqldb-java.
const h2Jar = "/usr/share/java/h2.jar"

var databases = []struct{ name, jar, url string }{
	{"H2", h2Jar, "jdbc:h2:mem:test;DB_CLOSE_DELAY=-1"},
	{"Derby", "/usr/share/java/derby.jar", "jdbc:derby:memory:test;create=true"},
	{"HSQLDB", "/usr/share/java/hsqldb.jar", "jdbc:hsqldb:mem:test;hsqldb.tx=mvcc"},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func is(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %.300v; want %.300v", fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want))
	}
}

func fails(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v; want an error with %q", err, text)
	}
}

func needJar(t testing.TB, jar string) {
	if _, err := os.Stat(jar); err != nil {
		t.Skip(err)
	}
}

type querier interface {
	QueryRow(string, ...any) *sql.Row
}

func one[T any](q querier, query string, args ...any) (value T) {
	must(0, q.QueryRow(query, args...).Scan(&value))
	return value
}

func TestSuite(t *testing.T) {
	for _, database := range databases {
		t.Run(database.name, func(t *testing.T) {
			needJar(t, database.jar)
			// Far from UTC, so that a time that went through the default zone would show.
			properties := map[string]string{"user.timezone": "Pacific/Chatham", "derby.stream.error.file": t.TempDir() + "/log"}
			vm := must(fastjvm.New(fastjvm.Config{ClassPath: []string{database.jar}, Properties: properties}))
			db := sql.OpenDB(jdbc.Connector{VM: vm, URL: database.url, Properties: map[string]string{"user": "sa", "password": ""}})
			defer func() { is(t, errors.Join(db.Close(), vm.Close()), nil) }()
			is(t, db.Ping(), nil)
			fillNumbers(db)
			for name, test := range map[string]func(*testing.T, *sql.DB){"values": testValues, "column types": testColumnTypes,
				"results": testResults, "batches": testBatches, "transactions": testTransactions, "concurrency": testConcurrency,
				"cancelling": testCancelling} {
				t.Run(name, func(t *testing.T) {
					test(t, db)
					is(t, db.Stats().InUse, 0)
				})
			}
		})
	}
}

const numbers = 2000

func fillNumbers(db *sql.DB) {
	must(db.Exec("create table numbers(n int primary key)"))
	tx := must(db.Begin())
	insert := must(tx.Prepare("insert into numbers values (?)"))
	for n := range numbers {
		must(insert.Exec(n))
	}
	must(0, tx.Commit())
}

func testValues(t *testing.T, db *sql.DB) {
	east := time.FixedZone("", 2*3600)
	moment, large := time.Date(2020, 3, 29, 1, 30, 5, 123456000, east), bytes.Repeat([]byte{0, 255, 7}, 100_000)
	for i, c := range []struct {
		column  string
		in, out any
	}{
		{"boolean", true, true}, {"smallint", -5, int64(-5)}, {"int", math.MinInt32, int64(math.MinInt32)},
		{"bigint", int64(math.MaxInt64), int64(math.MaxInt64)}, {"double", .1, .1},
		{"varchar(20)", "grüß \x00😀'", "grüß \x00😀'"}, {"varchar(20)", "", ""},
		{"decimal(30, 9)", jdbc.Decimal("-12345678901234567890.000000001"), "-12345678901234567890.000000001"},
		{"decimal(12, 9)", jdbc.Decimal("1e-9"), "0.000000001"},
		{"decimal(25)", new(big.Int).Lsh(big.NewInt(1), 70), "1180591620717411303424"},
		{"decimal(25)", uint64(math.MaxUint64), "18446744073709551615"},
		{"timestamp", moment, moment.UTC()}, {"date", moment, time.Date(2020, 3, 29, 0, 0, 0, 0, time.UTC)},
		{"time", moment, time.Date(0, 1, 1, 1, 30, 5, 0, time.UTC)},
		{"timestamp", time.Date(1900, 1, 1, 0, 0, 0, 1000, time.UTC), time.Date(1900, 1, 1, 0, 0, 0, 1000, time.UTC)},
		{"blob", large, large}, {"blob", []byte{}, []byte{}}, {"blob", []byte(nil), nil},
		{"clob", strings.Repeat("é", 100_000), strings.Repeat("é", 100_000)},
	} {
		table := fmt.Sprint("values", i)
		must(db.Exec(fmt.Sprintf("create table %s(id int, v %s)", table, c.column)))
		must(db.Exec("insert into "+table+" values (1, ?), (2, ?)", c.in, nil))
		is(t, one[any](db, "select v from "+table+" where id = 1"), c.out)
		is(t, one[any](db, "select v from "+table+" where id = 2"), nil)
	}
	if _, err := db.Exec("create table zoned(v timestamp with time zone)"); err == nil { // Derby has none
		must(db.Exec("insert into zoned values (?)", moment))
		is(t, one[time.Time](db, "select v from zoned").String(), moment.String())
	}
	_, err := db.Exec("insert into numbers values (?)", sql.Named("n", 1))
	fails(t, err, `the argument "n" has a name`)
	_, err = db.Exec("insert into numbers values (?)", jdbc.Decimal("one"))
	fails(t, err, "NumberFormatException")
	_, err = db.Exec("insert into numbers values (?)")
	fails(t, err, "jdbc: ")
}

func testColumnTypes(t *testing.T, db *sql.DB) {
	must(db.Exec("create table typed(id bigint not null, name varchar(7), price decimal(9, 2), made timestamp)"))
	rows := must(db.Query("select id, name as label, price, made from typed"))
	defer func() { is(t, rows.Close(), nil) }()
	var got []string
	for _, c := range must(rows.ColumnTypes()) {
		length, _ := c.Length()
		precision, scale, _ := c.DecimalSize()
		nullable, _ := c.Nullable()
		got = append(got, fmt.Sprint(c.Name(), " ", c.ScanType(), length, precision, scale, nullable))
	}
	is(t, got, []string{"ID int64 0 0 0 false", "LABEL sql.NullString 7 0 0 true", "PRICE sql.NullString 0 9 2 true",
		"MADE sql.NullTime 0 0 0 true"})
	is(t, must(rows.ColumnTypes())[0].DatabaseTypeName(), "BIGINT")
}

func testResults(t *testing.T, db *sql.DB) {
	must(db.Exec("create table keyed(id int generated by default as identity (start with 7) primary key, n int)"))
	is(t, must(must(db.Exec("insert into keyed(n) values (1)")).LastInsertId()), int64(7))
	is(t, must(must(db.Exec("insert into keyed(n) values (?)", 2)).LastInsertId()), int64(8))
	updated := must(db.Exec("update keyed set n = 0"))
	is(t, must(updated.RowsAffected()), int64(2))
	_, err := updated.LastInsertId()
	fails(t, err, "only after an INSERT")
	is(t, db.QueryRow("update keyed set n = 1").Scan(), sql.ErrNoRows)

	_, err = db.Exec("insert into numbers values (1)")
	if e, ok := errors.AsType[*jdbc.Error](err); !ok || e.SQLState != "23505" || e.Code == 0 {
		t.Errorf("a duplicate key gave %#v", err)
	}
	_, err = db.Query("select from where")
	if e, ok := errors.AsType[*fastjvm.Exception](err); !ok || !e.InstanceOf("java.sql.SQLException") {
		t.Errorf("bad syntax gave %#v", err)
	}
}

func testBatches(t *testing.T, db *sql.DB) {
	tx := must(db.Begin())
	defer func() { is(t, tx.Rollback(), nil) }()
	from := must(tx.Prepare("select n from numbers where n >= ? order by n"))
	rows, count := must(from.Query(0)), 0
	for ; rows.Next(); count++ {
		var n, again int
		is(t, rows.Scan(&n), nil)
		is(t, n, count)
		if n%500 == 17 { // the same statement, while its rows are open and more are being fetched
			is(t, from.QueryRow(n).Scan(&again), nil)
			is(t, again, n)
		}
	}
	is(t, []any{count, rows.Err()}, []any{numbers, nil})

	rows = must(from.Query(0))
	for range 100 {
		rows.Next()
	}
	is(t, rows.Close(), nil)
	is(t, one[int](tx, "select count(*) from numbers"), numbers)

	rows, err := tx.Query("select 1 / (n - 1000) from numbers")
	if err == nil { // a database that works row by row fails only there
		for count = 0; rows.Next(); {
			count++
		}
		is(t, count, 1000)
		err = rows.Err()
	}
	fails(t, err, "by zero")
}

func testTransactions(t *testing.T, db *sql.DB) {
	ctx := t.Context()
	conn := must(db.Conn(ctx))
	defer func() { is(t, conn.Close(), nil) }()
	must(db.Exec("create table ledger(n int)"))
	for n, end := range []func(*sql.Tx) error{(*sql.Tx).Rollback, (*sql.Tx).Commit} {
		tx := must(conn.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelSerializable}))
		must(tx.Exec("insert into ledger values (1)"))
		is(t, end(tx), nil)
		is(t, one[int](db, "select count(*) from ledger"), n)
	}
	tx, err := conn.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err == nil {
		_, err = tx.Exec("insert into ledger values (1)")
		is(t, tx.Rollback(), nil)
	}
	fails(t, err, "read-only")
	must(conn.ExecContext(ctx, "insert into ledger values (1)")) // commits by itself again
	is(t, one[int](db, "select count(*) from ledger"), 2)
	_, err = conn.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelLinearizable})
	fails(t, err, "no isolation level")
}

func testConcurrency(t *testing.T, db *sql.DB) {
	must(db.Exec("create table crowd(id int primary key, text varchar(10))"))
	insert := must(db.Prepare("insert into crowd values (?, ?)"))
	const goroutines, rounds = 8, 25
	var all sync.WaitGroup
	for g := range goroutines {
		all.Go(func() {
			for id := g * rounds; id < (g+1)*rounds; id++ {
				must(insert.ExecContext(t.Context(), id, fmt.Sprint(id)))
				is(t, one[string](db, "select text from crowd where id = ?", id), fmt.Sprint(id))
			}
		})
	}
	all.Wait()
	is(t, insert.Close(), nil)
	is(t, one[int](db, "select count(*) from crowd"), goroutines*rounds)
}

func testCancelling(t *testing.T, db *sql.DB) {
	const endless = " from numbers a, numbers b, numbers c where a.n + b.n + c.n > 0"
	must(db.Exec("create table sink(n int)"))
	for _, attempt := range []func(context.Context) error{
		func(ctx context.Context) error {
			return db.QueryRowContext(ctx, "select count(*)"+endless).Scan(new(int))
		},
		func(ctx context.Context) error {
			_, err := db.ExecContext(ctx, "insert into sink select max(a.n + c.n)"+endless)
			return err
		},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		is(t, attempt(ctx), context.DeadlineExceeded)
		cancel()
		is(t, one[int](db, "select count(*) from sink"), 0)
	}
	must(db.Exec("drop table sink")) // which would wait for a statement that was still running

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rows := must(db.QueryContext(ctx, "select a.n from numbers a, numbers b where b.n < 100"))
	for count := 0; rows.Next(); count++ {
		if count == 100 {
			cancel()
		}
	}
	is(t, rows.Err(), context.Canceled)
	_ = rows.Close()
}

func TestADriverThatDoesNotStopIsGivenUp(t *testing.T) {
	needJar(t, h2Jar)
	db := must(sql.Open("jdbc", h2Jar+"|jdbc:h2:mem:;DB_CLOSE_ON_EXIT=FALSE"))
	must(db.Exec(`create alias nap for 'java.lang.Thread.sleep(long)'`))
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := db.ExecContext(ctx, "call nap(1000000)")
	is(t, err, context.DeadlineExceeded)
	is(t, db.Stats().OpenConnections, 0)
	is(t, one[int](db, "select 1"), 1)
	is(t, db.Close(), nil)
}

func TestBadNamesKeepTheirPasswords(t *testing.T) {
	_, err := sql.Open("jdbc", "postgres://me:secret@host")
	fails(t, err, "must be like")
	db := must(sql.Open("jdbc", "none.jar|jdbc:none://me:secret@host"))
	missing := db.Ping()
	fails(t, missing, `no driver on the class path "none.jar" takes the URL jdbc:none:`)
	is(t, strings.Contains(fmt.Sprint(err, missing), "secret"), false)
	is(t, db.Close(), nil)
}

// Package jdbc is a database/sql driver for any database that has a JDBC driver, whose jar runs in this process.
//
//	db, err := sql.Open("jdbc", "h2.jar|jdbc:h2:mem:shop")
//
// The name of a data source is a class path, a bar and a JDBC URL. Without the first two, the class path is the variable CLASSPATH.
// The DB then has a VM of its own, which Close closes. For any other settings, give a [Connector] to [sql.OpenDB].
//
// Parameters are marked by question marks. A context that ends calls Statement.cancel.
package jdbc

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm"
)

//go:generate javac --release 17 -g:source,lines -d classes JdbcStatement.java
//go:embed classes/fastjvm/JdbcStatement.class
var statementClassFile []byte

// The VM gets no context that can end. That would interrupt the driver, which closes the files of some databases.
var lasting = context.Background()

func init() { sql.Register("jdbc", Driver{}) }

// Driver is what sql.Open knows as "jdbc".
type Driver struct{}

// Open is not supported, since each connection would need a VM. Package sql uses OpenConnector.
func (Driver) Open(string) (driver.Conn, error) {
	return nil, fmt.Errorf("jdbc: open a connector, and connect with that: %w", errors.ErrUnsupported)
}

// OpenConnector starts a VM, which the connector closes.
func (Driver) OpenConnector(name string) (driver.Connector, error) {
	classPath, url, hasClassPath := strings.Cut(name, "|")
	if !hasClassPath || strings.HasPrefix(name, "jdbc:") {
		classPath, url = os.Getenv("CLASSPATH"), name
	}
	if !strings.HasPrefix(url, "jdbc:") { // the name is not quoted, since it may have a password
		return nil, errors.New(`jdbc: the name of a data source must be like "driver.jar|jdbc:h2:mem:"`)
	}
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: filepath.SplitList(classPath)})
	if err != nil {
		return nil, fmt.Errorf("jdbc: %w", err)
	}
	return owningConnector{Connector{VM: vm, URL: url}}, nil
}

type owningConnector struct{ Connector }

func (c owningConnector) Close() error { return c.VM.Close() }

// A Connector opens connections in a VM that has the database's driver on its class path. Close the DB before the VM.
type Connector struct {
	VM  *fastjvm.VM
	URL string
	// Properties go to the driver. "user" and "password" are the usual ones.
	Properties map[string]string
}

// Driver implements driver.Connector.
func (Connector) Driver() driver.Driver { return Driver{} }

// Connect implements driver.Connector.
func (c Connector) Connect(ctx context.Context) (driver.Conn, error) {
	if c.VM == nil {
		return nil, errors.New("jdbc: the Connector has no VM")
	}
	opening := new(conn)
	_, err := run(ctx, opening, nil, func() (_ any, err error) {
		if opening.statements, err = statementClass(c.VM); err != nil {
			return nil, err
		}
		opening.connection, err = c.open()
		return nil, err
	})
	if err != nil {
		return nil, errors.Join(err, opening.Close())
	}
	return opening, nil
}

func (c Connector) open() (*fastjvm.Object, error) {
	manager, err := c.VM.Class(lasting, "java.sql.DriverManager")
	if err != nil {
		return nil, err
	}
	if _, err := manager.Call(lasting, "getDriver", c.URL); err != nil { // getConnection's error would have the whole URL
		protocol, _, _ := strings.Cut(strings.TrimPrefix(c.URL, "jdbc:"), ":")
		classPath, _ := c.VM.Property("java.class.path") // it only adds to the message
		return nil, fmt.Errorf("no driver on the class path %q takes the URL jdbc:%s:...: %w", classPath, protocol, err)
	}
	return fastjvm.As[*fastjvm.Object](manager.Call(lasting, "getConnection", c.URL, c.Properties))
}

// statementClass defines the Java half beside the driver's classes, the first time that a VM needs it.
func statementClass(vm *fastjvm.VM) (*fastjvm.Class, error) {
	const name = "fastjvm.JdbcStatement"
	if class, err := vm.Class(lasting, name); err == nil {
		return class, nil
	}
	handles, err := vm.Class(lasting, "java.lang.invoke.MethodHandles")
	if err != nil {
		return nil, err
	}
	lookup, err := fastjvm.As[*fastjvm.Object](handles.Call(lasting, "lookup")) // a call from Go comes from the package fastjvm
	if err != nil {
		return nil, err
	}
	_, refusal := lookup.Call(lasting, "defineClass", statementClassFile) // another connection may have been first
	class, err := vm.Class(lasting, name)
	if err != nil {
		return nil, cmp.Or(refusal, err)
	}
	return class, nil
}

// An Error is a java.sql.SQLException.
type Error struct {
	// SQLState is the standard's code, such as "23505" for a duplicate key. Code is the database's own.
	SQLState  string
	Code      int
	Exception *fastjvm.Exception
}

func (e *Error) Error() string { return "jdbc: " + e.Exception.Message }

// Unwrap returns the exception.
func (e *Error) Unwrap() error { return e.Exception }

func asError(err error) error {
	thrown, isThrown := err.(*fastjvm.Exception)
	switch {
	case err == nil || err == driver.ErrBadConn:
		return err
	case !isThrown || !thrown.InstanceOf("java.sql.SQLException"):
		return fmt.Errorf("jdbc: %w", err)
	}
	e := &Error{Exception: thrown}
	e.SQLState, _ = fastjvm.As[string](thrown.Object.Call(lasting, "getSQLState")) // it may be null
	e.Code, _ = fastjvm.As[int](thrown.Object.Call(lasting, "getErrorCode"))
	return e
}

// Command sql runs SQL through the H2 database's jar, inside this Go process:
//
//	go run ./examples/sql /usr/share/java/h2.jar
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/fastjvm/fastjvm"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give the path of H2's jar")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, jar string) (err error) {
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{jar}, MaxHeap: 64 << 20})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, vm.Close()) }()

	drivers, err := vm.Class(ctx, "java.sql.DriverManager")
	if err != nil {
		return err
	}
	connection, err := fastjvm.As[*fastjvm.Object](drivers.Call(ctx, "getConnection", "jdbc:h2:mem:"))
	if err != nil {
		return err
	}
	statement, err := fastjvm.As[*fastjvm.Object](connection.Call(ctx, "createStatement"))
	if err != nil {
		return err
	}
	_, err = statement.Call(ctx, "execute", `
		create table planets(name varchar, moons int);
		insert into planets values ('Venus', 0), ('Earth', 1), ('Mars', 2)`)
	if err != nil {
		return err
	}
	rows, err := query(ctx, statement, "select * from planets where moons > 0 order by name")
	if err != nil {
		return err
	}
	return printRows(ctx, rows)
}

// query has JDBC stop the statement when ctx ends. A cancelled call is interrupted, which would close the file of a database on disk.
func query(ctx context.Context, statement *fastjvm.Object, sql string) (rows *fastjvm.Object, err error) {
	lasting := context.WithoutCancel(ctx)
	stop := context.AfterFunc(ctx, func() { _, _ = statement.Call(lasting, "cancel") }) // the query's own error tells how it ended
	defer stop()
	return fastjvm.As[*fastjvm.Object](statement.Call(lasting, "executeQuery", sql))
}

func printRows(ctx context.Context, rows *fastjvm.Object) error {
	for {
		if more, err := fastjvm.As[bool](rows.Call(ctx, "next")); !more {
			return err
		}
		name, err := rows.Call(ctx, "getString", "name")
		if err != nil {
			return err
		}
		moons, err := rows.Call(ctx, "getInt", 2)
		if err != nil {
			return err
		}
		fmt.Println(name, moons)
	}
}

// Command sql runs SQL through the H2 database's jar, inside this Go process:
//
//	go run ./examples/sql /usr/share/java/h2.jar
package main

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"os"

	_ "github.com/fastjvm/fastjvm/jdbc"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give the path of H2's jar")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(jar string) (err error) {
	db, err := sql.Open("jdbc", jar+"|jdbc:h2:mem:sky")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	_, err = db.Exec(`
		create table planets(name varchar, moons int);
		insert into planets values ('Venus', 0), ('Earth', 1), ('Mars', 2)`)
	if err != nil {
		return err
	}
	rows, err := db.Query("select * from planets where moons > ? order by name", 0)
	if err != nil {
		return err
	}
	for rows.Next() {
		var name string
		var moons int
		if err := rows.Scan(&name, &moons); err != nil {
			return errors.Join(err, rows.Close())
		}
		fmt.Println(name, moons)
	}
	return rows.Err()
}

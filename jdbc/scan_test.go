package jdbc_test

import (
	"database/sql"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/jdbc"
)

// BenchmarkScan reads a million rows in turns through database/sql and by a loop in Java, and then has plain java run that loop.
func BenchmarkScan(b *testing.B) {
	needJar(b, h2Jar)
	const url, size = "jdbc:h2:mem:scan;DB_CLOSE_DELAY=-1", 1_000_000
	classes := javatest.Compile(b, "testdata/Scan.java")
	vm := must(fastjvm.New(fastjvm.Config{ClassPath: []string{classes, h2Jar}}))
	db := sql.OpenDB(jdbc.Connector{VM: vm, URL: url})
	scan := must(vm.Class(b.Context(), "Scan"))
	must(scan.Call(b.Context(), "fill", url, size))
	query := must(fastjvm.As[string](scan.Field(b.Context(), "QUERY")))
	var inGo, inJava []time.Duration
	for b.Loop() {
		start := time.Now()
		sum := sumOfRows(must(db.Query(query)))
		middle := time.Now()
		if want := must(scan.Call(b.Context(), "scan", url)); sum != want {
			b.Fatal(sum, want)
		}
		inGo, inJava = append(inGo, middle.Sub(start)), append(inJava, time.Since(middle))
	}
	must(0, db.Close())
	must(0, vm.Close())
	java := exec.Command(javatest.Tool(b, "java"), "-cp", classes+":"+h2Jar, "Scan", url, fmt.Sprint(size), fmt.Sprint(len(inGo)))
	onHotSpot := must(strconv.ParseFloat(string(must(java.Output())), 64))
	b.ReportMetric(median(inGo)/size, "ns/row")
	b.ReportMetric(median(inGo)/median(inJava), "x-Java-here")
	b.ReportMetric(median(inGo)/onHotSpot, "x-java")
}

func median(times []time.Duration) float64 {
	return float64(slices.Sorted(slices.Values(times))[len(times)/2])
}

func sumOfRows(rows *sql.Rows) (sum int64) {
	var id int64
	var name string
	var price float64
	for rows.Next() {
		must(0, rows.Scan(&id, &name, &price))
		sum += id + int64(len(name)) + int64(price)
	}
	return must(sum, rows.Err())
}

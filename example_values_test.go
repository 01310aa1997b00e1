package fastjvm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm"
)

// Slices and maps are copied to Java's collections, and As copies them back.
func ExampleAs_collections() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	sorted := must(must(vm.Class(ctx, "java.util.TreeSet")).New(ctx, []string{"pear", "fig", "pear"}))
	fmt.Println(fastjvm.As[[]string](sorted, nil))

	stock := must(must(vm.Class(ctx, "java.util.TreeMap")).New(ctx, map[string][]int{"fig": {1}, "pear": {2, 300}}))
	fmt.Println(fastjvm.As[map[string][]int](stock.Call(ctx, "tailMap", "g")))
	_, err := fastjvm.As[map[string][]int8](stock, nil)
	fmt.Println(err)
	// Output:
	// [fig pear] <nil>
	// map[pear:[2 300]] <nil>
	// at ["pear"][1]: cannot convert int32 300 to int8
}

// A struct's fields go by their names to a record's components or a bean's properties.
func ExampleAs_structs() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	type address struct {
		Server string `java:"host"`
		Port   int
		Query  *string
	}
	fmt.Println(fastjvm.As[address](must(vm.Class(ctx, "java.net.URI")).New(ctx, "https://example.com:8443/")))

	type symbols struct {
		_                struct{} `java:"java.text.DecimalFormatSymbols"`
		DecimalSeparator uint16
	}
	format := must(must(vm.Class(ctx, "java.text.DecimalFormat")).New(ctx, "0.00", symbols{DecimalSeparator: '\''}))
	fmt.Println(format.Call(ctx, "format", 1.5))
	// Output:
	// {example.com 8443 <nil>} <nil>
	// 1'50 <nil>
}

// Times, durations and large integers are each other's counterparts. An enum goes by its name, and an Optional is a pointer.
func ExampleAs_libraryTypes() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	start := time.Date(2024, 2, 28, 12, 0, 0, 0, time.UTC)
	fmt.Println(fastjvm.As[time.Duration](must(vm.Class(ctx, "java.time.Duration")).Call(ctx, "between", start, start.AddDate(0, 0, 2))))
	fmt.Println(fastjvm.As[*big.Int](must(must(vm.Class(ctx, "java.math.BigInteger")).Method(ctx, "pow")).Call(ctx, big.NewInt(2), 70)))
	fmt.Println(fastjvm.As[string](must(must(vm.Class(ctx, "java.time.Month")).Method(ctx, "plus")).Call(ctx, "NOVEMBER", 3)))

	none := must(must(vm.Class(ctx, "java.util.Optional")).Call(ctx, "empty"))
	fmt.Println(fastjvm.As[*string](none, nil))
	_, err := fastjvm.As[string](none, nil)
	fmt.Println(errors.Is(err, fastjvm.ErrNull))
	// Output:
	// 48h0m0s <nil>
	// 1180591620717411303424 <nil>
	// FEBRUARY <nil>
	// <nil> <nil>
	// true
}

// Readers and writers are streams to Java, and the other way round.
func ExampleConvert_streams() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	var packed bytes.Buffer
	packer := must(fastjvm.Convert[io.WriteCloser](ctx, must(must(vm.Class(ctx, "java.util.zip.GZIPOutputStream")).New(ctx, &packed))))
	must(io.Copy(packer, strings.NewReader("there and back")))
	must(0, packer.Close())

	unpacker := must(fastjvm.Convert[io.Reader](ctx, must(must(vm.Class(ctx, "java.util.zip.GZIPInputStream")).New(ctx, &packed))))
	must(io.Copy(os.Stdout, unpacker))
	// Output: there and back
}

func ExampleAll() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	streams := must(vm.Class(ctx, "java.util.stream.IntStream"))
	powers := must(fastjvm.As[*fastjvm.Object](streams.Call(ctx, "iterate", 1, func(n int) int { return 3 * n })))
	for n, err := range fastjvm.All[int](ctx, powers) {
		if err != nil || n > 100 {
			break
		}
		fmt.Print(n, " ")
	}
	// Output: 1 3 9 27 81
}

func ExampleAwait() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	futures := must(vm.Class(ctx, "java.util.concurrent.CompletableFuture"))
	answer := must(fastjvm.As[*fastjvm.Object](futures.Call(ctx, "supplyAsync", func() int { return 42 })))
	fmt.Println(fastjvm.Await[int](ctx, answer))

	brief, cancel := context.WithTimeout(ctx, time.Millisecond)
	defer cancel()
	fmt.Println(fastjvm.Await[int](brief, must(futures.New(ctx))))
	// Output:
	// 42 <nil>
	// 0 context deadline exceeded
}

func ExampleVM_Share() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	data := []byte{0, 0, 0, 7}
	buffer := must(vm.Share(ctx, data))
	fmt.Println(must(buffer.Call(ctx, "getInt", 0)))
	must(buffer.Call(ctx, "putShort", 0, int16(0x0102)))
	fmt.Printf("%d\n", data)
	// Output:
	// 7
	// [1 2 0 7]
}

func ExampleClass_Extend() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	squares := must(must(vm.Class(ctx, "java.util.AbstractList")).Extend(ctx, fastjvm.Funcs{
		"size": func() int { return 5 },
		"get":  func(i int) int { return i * i },
	}))
	fmt.Println(squares, must(squares.Call(ctx, "indexOf", 9)))
	// Output: [0, 1, 4, 9, 16] 3
}

func ExampleObject_SetField() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	interrupted := must(must(vm.Class(ctx, "java.io.InterruptedIOException")).New(ctx))
	fmt.Println(interrupted.SetField(ctx, "bytesTransferred", 12))
	fmt.Println(interrupted.Field(ctx, "bytesTransferred"))
	// Output:
	// <nil>
	// 12 <nil>
}

func ExampleVM_KeepThread() {
	vm := must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	ctx, release, err := vm.KeepThread(context.Background())
	if err != nil {
		panic(err)
	}
	defer release()
	lock := must(must(vm.Class(ctx, "java.util.concurrent.locks.ReentrantLock")).New(ctx))
	must(lock.Call(ctx, "lock"))
	fmt.Println(must(lock.Call(ctx, "isHeldByCurrentThread")), must(lock.Call(context.Background(), "isHeldByCurrentThread")))
	must(lock.Call(ctx, "unlock"))
	// Output: true false
}

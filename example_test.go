package fastjvm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"testing/fstest"
	"time"

	"github.com/fastjvm/fastjvm"
)

// The examples after this one use must, which panics on an error, to stay short.
func Example() {
	ctx := context.Background()
	vm, err := fastjvm.New(fastjvm.Config{MaxHeap: 64 << 20})
	if err != nil {
		panic(err)
	}
	defer func() { _ = vm.Close() }()

	bigInteger, err := vm.Class(ctx, "java.math.BigInteger")
	if err != nil {
		panic(err)
	}
	two, err := bigInteger.New(ctx, "2")
	if err != nil {
		panic(err)
	}
	fmt.Println(two.Call(ctx, "pow", 100))
	// Output: 1267650600228229401496703205376 <nil>
}

func ExampleClass_Call() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	math := must(vm.Class(ctx, "java.lang.Math"))
	fmt.Printf("%T\n", must(math.Call(ctx, "max", 1, 2)))
	fmt.Printf("%T\n", must(math.Call(ctx, "max", 1, 2.5)))
	fmt.Printf("%T\n", must(math.Call(ctx, "max(JJ)J", 1, 2)))
	fmt.Println(must(math.Field(ctx, "PI")))
	// Output:
	// int32
	// float64
	// int64
	// 3.141592653589793
}

func ExampleClass_Method() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	split := must(must(vm.Class(ctx, "java.lang.String")).Method(ctx, "split"))
	words, err := fastjvm.As[[]string](split.Call(ctx, "one, two,three", ", *"))
	fmt.Printf("%q %v\n", words, err)
	// Output: ["one" "two" "three"] <nil>
}

func ExampleObject() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	digests := must(vm.Class(ctx, "java.security.MessageDigest"))
	digest := must(fastjvm.As[*fastjvm.Object](digests.Call(ctx, "getInstance", "MD5")))
	defer digest.Release()
	fmt.Printf("%x\n", must(digest.Call(ctx, "digest", []byte("abc"))))
	// Output: 900150983cd24fb0d6963f7d28e17f72
}

func ExampleException() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	_, err := must(vm.Class(ctx, "java.lang.Integer")).Call(ctx, "parseInt", "ten")
	if e, ok := errors.AsType[*fastjvm.Exception](err); ok && e.InstanceOf("java.lang.IllegalArgumentException") {
		fmt.Println(e, "in", e.Stack[len(e.Stack)-1].Method)
	}
	// Output: java.lang.NumberFormatException: For input string: "ten" in parseInt
}

func ExampleClass_Implement() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	left := 3
	countdown := must(must(vm.Class(ctx, "java.util.Iterator")).Implement(ctx, fastjvm.Funcs{
		"hasNext": func() bool { return left > 0 },
		"next":    func() int { left--; return left + 1 },
	}))
	// A function stands for an interface with one abstract method.
	must(countdown.Call(ctx, "forEachRemaining", func(n int) { fmt.Println(n) }))
	// Output:
	// 3
	// 2
	// 1
}

func ExampleConfig_classFS() {
	// An embed.FS would do as well, with classes or jars in it.
	files := fstest.MapFS{"greeting.properties": {Data: []byte("text = hello")}}
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{ClassFS: []fs.FS{files}}))
	defer func() { _ = vm.Close() }()

	bundle := must(fastjvm.As[*fastjvm.Object](must(vm.Class(ctx, "java.util.ResourceBundle")).Call(ctx, "getBundle", "greeting")))
	fmt.Println(must(bundle.Call(ctx, "getString", "text")))
	// Output: hello
}

func ExampleVM_RunSource() {
	vm := must(fastjvm.New(fastjvm.Config{Stdout: os.Stdout}))
	defer func() { _ = vm.Close() }()

	fmt.Println(vm.RunSource(context.Background(), "examples/Sum.java", "10"))
	// Output:
	// sum of 1..10 = 55
	// 0 <nil>
}

func Example_cancellation() {
	vm := must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()
	queue := must(must(vm.Class(context.Background(), "java.util.concurrent.LinkedBlockingQueue")).New(context.Background()))

	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	fmt.Println(queue.Call(ctx, "take"))
	// The next call waits until the interrupt has ended the first, so the queue is sound.
	fmt.Println(queue.Call(context.Background(), "add", "job"))
	fmt.Println(queue.Call(context.Background(), "take"))
	// Output:
	// <nil> context deadline exceeded
	// true <nil>
	// job <nil>
}

func ExampleVM_Shutdown() {
	vm := must(fastjvm.New(fastjvm.Config{}))

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	fmt.Println(vm.Shutdown(ctx))
	// Output: <nil>
}

func ExampleExitError() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	_, err := must(vm.Class(ctx, "java.lang.System")).Call(ctx, "exit", 3)
	fmt.Println(err)
	// Output: the VM has exited with status 3
}

func ExampleVM_StartMemoryProfile() {
	ctx, vm := context.Background(), must(fastjvm.New(fastjvm.Config{}))
	defer func() { _ = vm.Close() }()

	profile := vm.StartMemoryProfile(0)
	must(must(vm.Class(ctx, "java.lang.StringBuilder")).New(ctx, 1<<20))
	var file bytes.Buffer
	fmt.Println(profile.Write(&file), vm.HeapStats().FullCollections)
	// Output: <nil> 1
}

package fastjvm_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

// startGuest returns a VM that is closed with the test, and the class of testdata/api/Guest.java in it.
func startGuest(t testing.TB, config fastjvm.Config) (*fastjvm.VM, *fastjvm.Class) {
	if config.ClassFS == nil {
		config.ClassPath = []string{javatest.Compile(t, "testdata/api/Guest.java")}
	}
	vm := must(fastjvm.New(config))
	t.Cleanup(func() {
		if err := vm.Close(); err != nil {
			t.Error(err)
		}
	})
	return vm, must(vm.Class(t.Context(), "Guest"))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// is checks the result of a call, as in is(t, 3)(class.Call(...)).
func is(t *testing.T, want any) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, %v; want %#v", got, err, want)
		}
	}
}

// fails checks that a call's error has each of the texts.
func fails(t *testing.T, texts ...string) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		for _, text := range texts {
			if err == nil || !strings.Contains(err.Error(), text) {
				t.Errorf("got %v, %v; want an error with %q", got, err, text)
			}
		}
	}
}

// onEachEngine runs a test with so many collections that a reference outside a handle would go stale.
func onEachEngine(t *testing.T, config fastjvm.Config, test func(*testing.T, context.Context, *fastjvm.VM, *fastjvm.Class)) {
	for _, engine := range []fastjvm.Engine{fastjvm.Tiered, fastjvm.Threaded, fastjvm.Naive} {
		t.Run(string(engine), func(t *testing.T) {
			config.Engine, config.GCStress, config.HotThreshold = engine, 97, 3
			vm, guest := startGuest(t, config)
			test(t, t.Context(), vm, guest)
		})
	}
}

func TestValuesGoThereAndBack(t *testing.T) {
	onEachEngine(t, fastjvm.Config{}, func(t *testing.T, ctx context.Context, _ *fastjvm.VM, guest *fastjvm.Class) {
		for _, value := range []any{nil, true, int8(-1), uint16(0xFFFF), int16(-2), int32(math.MinInt32), int64(math.MinInt64),
			float32(1.5), math.Inf(-1),
			"", "a\x00é😀", []bool{true, false}, []byte{0, 255}, []byte{}, []uint16{1}, []int16{-1},
			[]int32{-1, 2}, []int64{1 << 40}, []float32{.5}, []float64{.1}} {
			is(t, value)(guest.Call(ctx, "same", value))
		}
		type celsius float64
		for want, value := range map[string]any{
			"Integer[7]": 7, "Long[4294967296]": 1 << 32, "Byte[-56]": byte(200), "Long[5]": uint(5),
			"Double[2.0]": celsius(2), "String[\uFFFD]": "\xFF",
			"int[][[1, 2]]": []int{1, 2}, "long[][[1, 4294967296]]": []int{1, 1 << 32}, "String[][[]]": []string(nil),
			"null":                          (*fastjvm.Object)(nil),
			"Object[][[1, x, null, [2.5]]]": []any{1, "x", nil, []float64{2.5}}, "byte[][][[[1], []]]": [][]byte{{1}, nil},
			"Class[class Guest]": guest,
		} {
			is(t, want)(guest.Call(ctx, "show", value))
		}
		is(t, int32(201))(guest.Call(ctx, "add", byte(200), int16(1)))

		circle := []any{nil}
		circle[0] = circle
		for _, value := range []any{uint64(math.MaxUint64), []uint64{math.MaxUint64}, struct{}{}, circle, func() {}} {
			fails(t, "cannot take")(guest.Call(ctx, "same", value))
		}
		for _, value := range []any{make(chan int), 1i} {
			fails(t, fmt.Sprintf("%T has no Java form", value))(guest.Call(ctx, "same", value))
		}
		is(t, int32(3))(guest.Call(ctx, "add", new(1), new(int8(2))))
		is(t, "String[][[a, null]]")(guest.Call(ctx, "show", []*string{new("a"), nil}))
		is(t, "Long[][[1, null]]")(guest.Call(ctx, "show", []*int64{new(int64(1)), nil}))
		is(t, "Guest")(must(fastjvm.As[*fastjvm.Class](guest.Call(ctx, "same", guest))).String(), nil)
		fails(t, "cannot convert a Guest to *fastjvm.Class")(fastjvm.As[*fastjvm.Class](guest.New(ctx, 1)))
		fails(t, "cannot convert a Guest to string")(fastjvm.As[string](guest.New(ctx, 1)))

		a := "a"
		is(t, [][]*string{{&a, nil}, {}})(fastjvm.As[[][]*string](guest.Call(ctx, "table")))
		fails(t, "at [0][1]: cannot convert null to string")(fastjvm.As[[][]string](guest.Call(ctx, "table")))
		is(t, []int{-1, 2})(fastjvm.As[[]int](guest.Call(ctx, "same", []byte{255, 2})))
		is(t, byte(255))(fastjvm.As[byte](guest.Call(ctx, "same", byte(255))))
		fails(t, "cannot convert int32 300 to int8")(fastjvm.As[int8](guest.Call(ctx, "same", 300)))
		fails(t, "cannot convert int32 -1 to uint")(fastjvm.As[uint](guest.Call(ctx, "same", -1)))
		fails(t, "cannot convert float64 1.5 to int")(fastjvm.As[int](guest.Call(ctx, "same", 1.5)))
		fails(t, "cannot convert int32 65 to string")(fastjvm.As[string](guest.Call(ctx, "same", 65)))
	})
}

func TestOverloadsAreChosenAsInJava(t *testing.T) {
	onEachEngine(t, fastjvm.Config{}, func(t *testing.T, ctx context.Context, vm *fastjvm.VM, guest *fastjvm.Class) {
		for _, c := range []struct {
			want string
			args []any
		}{
			{"int", []any{1}}, {"int", []any{int8(1)}}, {"long", []any{1 << 40}}, {"long", []any{int64(1)}}, {"double", []any{float32(1)}},
			{"char", []any{uint16('x')}}, {"Object", []any{true}}, {"CharSequence", []any{"x"}}, {"byte[]", []any{[]byte{1}}},
			{"Object", []any{[]int{1}}},
			{"Runnable", []any{func() {}}}, {"Supplier", []any{func() int { return 1 }}},
			{"varargs2", []any{"x", 1, 2}}, {"varargs3", []any{"x", []int{1, 2, 3}}},
		} {
			is(t, c.want)(guest.Call(ctx, "pick", c.args...))
		}
		is(t, "long")(guest.Call(ctx, "pick(J)Ljava/lang/String;", 1))
		is(t, "-1 2 0.1 4 [5.0] 1")(guest.Call(ctx, "narrow", -1, 2, .1, 4, []int{5}, []*fastjvm.Object{must(guest.New(ctx, 1))}))
		fails(t, "cannot take (int 128,")(guest.Call(ctx, "narrow", 128, 2, .1, 4, nil, nil))
		fails(t, "Guest.pick is ambiguous for (nil)", `"pick([B)Ljava/lang/String;"`,
			"pick(java.lang.CharSequence)")(guest.Call(ctx, "pick", nil))
		fails(t, "cannot take (int 4294967296, string)", "int Guest.add(int, int)")(guest.Call(ctx, "add", 1<<32, "x"))
		fails(t, `no accessible static method "name"`, "Guest.name()")(guest.Call(ctx, "name"))
		fails(t, `no accessible static method "add(J)V"`, `"add(II)I"`)(guest.Call(ctx, "add(J)V", 1))

		text := must(vm.Class(ctx, "java.lang.String"))
		is(t, "1 x")(text.Call(ctx, "format", "%d %s", 1, "x"))
		is(t, "plain")(text.Call(ctx, "format", "plain"))
		is(t, "bc")(must(text.Method(ctx, "substring")).Call(ctx, "abc", 1))
		fails(t, "null")(must(text.Method(ctx, "length")).Call(ctx, nil))
		fails(t, "abstract")(must(vm.Class(ctx, "java.io.InputStream")).New(ctx))
		fails(t, "no accessible constructor")(must(vm.Class(ctx, "java.lang.Math")).New(ctx))
		fails(t, "ClassNotFoundException: no.Such")(vm.Class(ctx, "no.Such"))

		// It asks who called it.
		found := must(must(vm.Class(ctx, "java.lang.Class")).Call(ctx, "forName", "Guest$Service"))
		if got := fmt.Sprint(found); got != "class Guest$Service" {
			t.Errorf("Class.forName gave %s", got)
		}

		numbers, bytes := []int{3, 1, 2}, []byte{2, 1}
		arrays := must(vm.Class(ctx, "java.util.Arrays"))
		must(arrays.Call(ctx, "sort", numbers))
		must(arrays.Call(ctx, "sort", bytes))
		is(t, []any{[]int{1, 2, 3}, []byte{1, 2}})([]any{numbers, bytes}, nil)
	})
}

func TestObjectsAndFields(t *testing.T) {
	onEachEngine(t, fastjvm.Config{}, func(t *testing.T, ctx context.Context, vm *fastjvm.VM, guest *fastjvm.Class) {
		first, second := must(guest.New(ctx, 1<<40)), must(guest.New(ctx, "four"))
		must(must(vm.Class(ctx, "java.lang.System")).Call(ctx, "gc"))
		is(t, int64(1<<40))(first.Field(ctx, "serial"))
		is(t, int64(4))(second.Field(ctx, "serial"))
		is(t, "grüß 😀")(guest.Field(ctx, "GREETING"))
		is(t, "Guest")(must(first.Class(ctx)).String(), nil)
		is(t, true)(first.Call(ctx, "equals", must(guest.Call(ctx, "same", first))))
		fails(t, `no accessible instance field "secret"`)(first.Field(ctx, "secret"))
		fails(t, `no accessible static field "serial"`)(guest.Field(ctx, "serial"))

		first.Release()
		fails(t, "released")(first.Call(ctx, "hashCode"))
		fails(t, "released")(second.Call(ctx, "equals", first))
		fails(t, "null")((*fastjvm.Object)(nil).Call(ctx, "hashCode"))
		_, other := startGuest(t, fastjvm.Config{})
		fails(t, "another VM")(other.Call(ctx, "same", second))
	})
}

func TestDroppedHandlesAndFunctionsDoNotFillTheHeap(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{MaxHeap: 16 << 20})
	builder := must(vm.Class(t.Context(), "java.lang.StringBuilder"))
	for range 100 {
		if _, err := builder.New(t.Context(), 1<<20); err != nil {
			t.Fatal(err)
		}
	}
	freed := whenCollected(func(held *int) { must(guest.Call(t.Context(), "attempt", func() { *held++ })) })
	must(must(vm.Class(t.Context(), "java.lang.System")).Call(t.Context(), "gc"))
	if !freed() {
		t.Error("a Go function outlived its Java object")
	}
}

func TestExceptionsAreErrors(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{})
	_, circle := guest.Call(t.Context(), "failInCircle")
	_, err := guest.Call(t.Context(), "fail")
	e, _ := errors.AsType[*fastjvm.Exception](err)
	is(t, "outer")(e.Object.Call(t.Context(), "getMessage"))
	is(t, nil)(nil, vm.Close())

	is(t, "java.lang.IllegalStateException: outer")(e.Error(), nil)
	is(t, []fastjvm.Frame{{Class: "Guest", Method: "fail", File: "Guest.java", Line: 44}})(e.Stack, nil)
	is(t, [2]bool{true, false})([2]bool{e.InstanceOf("java.lang.RuntimeException"), e.InstanceOf("java.lang.Error")}, nil)
	fails(t, "\tat Guest.fail(Guest.java:44)\nCaused by: java.lang.NumberFormatException: For input string: \"x\"\n",
		"\tat java.lang.Integer.parseInt(Integer.java:")(nil, errors.New(e.StackTrace()))
	is(t, "java.lang.RuntimeException: b <nil>")(fmt.Sprint(errors.Unwrap(circle), errors.Unwrap(errors.Unwrap(circle))), nil)
}

func TestGoFunctionsStandForJavaMethods(t *testing.T) {
	natives := fastjvm.Funcs{
		"Guest.scale":     func(x int, by float64) int { return int(float64(x) * by) },
		"Guest.fill([B)I": func(into []byte) int { return copy(into, "\x01\xFF") },
		"Guest.misfit":    func() {},
		"Guest.name": func(ctx context.Context, this *fastjvm.Object) (string, error) {
			s, err := this.Field(ctx, "serial")
			return fmt.Sprint("no. ", s), err
		},
	}
	onEachEngine(t, fastjvm.Config{Natives: natives}, func(t *testing.T, ctx context.Context, vm *fastjvm.VM, guest *fastjvm.Class) {
		is(t, int64(5<<30))(guest.Call(ctx, "scale", 1<<30, 5))
		is(t, "2[1, -1, 0, 0]")(guest.Call(ctx, "filled"))
		is(t, "no. 7")(must(guest.New(ctx, 7)).Call(ctx, "name"))
		fails(t, "UnsatisfiedLinkError")(guest.Call(ctx, "missing"))
		fails(t, "UnsatisfiedLinkError: a func() cannot stand for void Guest.misfit(int)")(guest.Call(ctx, "misfit", 1))

		is(t, "fastjvm.GoException: panic: boom")(guest.Call(ctx, "attempt", func() { panic("boom") }))
		is(t, "fastjvm.GoException: EOF")(guest.Call(ctx, "attempt", func() error { return io.EOF }))
		is(t, "java.io.IOException: full")(guest.Call(ctx, "attempt", func() error {
			return &fastjvm.Exception{Class: "java.io.IOException", Message: "full"}
		}))
		is(t, "java.lang.IllegalStateException: outer")(guest.Call(ctx, "attempt", func(ctx context.Context) error {
			_, err := guest.Call(ctx, "fail")
			return err
		}))
		if _, err := guest.Call(ctx, "inOtherThread", func() (any, error) { return nil, io.EOF }); !errors.Is(err, io.EOF) {
			t.Errorf("the Go error did not come back through Java: %v", err)
		}
		fails(t, "ClassCastException", "struct {}")(guest.Call(ctx, "locked", func() any { return struct{}{} }))
		is(t, int32(1))(guest.Call(ctx, "locked", func(ctx context.Context) (any, error) { return guest.Call(ctx, "holds") }))

		is(t, "[1, 2][1, 2]")(guest.Call(ctx, "share", func(ctx context.Context, numbers []int, bytes []byte) {
			must(guest.Call(ctx, "setFirsts"))
			numbers[1], bytes[1] = 2, 2
		}))

		comparator := must(vm.Class(ctx, "java.util.Comparator"))
		byLength := must(comparator.Implement(ctx, fastjvm.Funcs{
			"compare":  func(a, b string) int { return len(a) - len(b) },
			"toString": func() string { return "by length" },
		}))
		set := must(must(vm.Class(ctx, "java.util.TreeSet")).New(ctx, must(byLength.Call(ctx, "reversed"))))
		for _, word := range []string{"bb", "a", "ccc"} {
			must(set.Call(ctx, "add", word))
		}
		is(t, "[ccc, bb, a] by length")(fmt.Sprint(set, byLength), nil)
		fails(t, "IllegalArgumentException", "cannot convert int32 1 to string")(set.Call(ctx, "add", 1))
		fails(t, "give functions for", "compare(")(comparator.Implement(ctx, nil))
		fails(t, `no method that fits ["compair"]`)(comparator.Implement(ctx, fastjvm.Funcs{"compair": func() {}}))
		fails(t, "not a function")(comparator.Implement(ctx, fastjvm.Funcs{"compare": 1}))
		fails(t, "no interface")(guest.Implement(ctx, nil))
	})
}

func TestRecursionThroughGoOverflowsTheJavaStack(t *testing.T) {
	_, guest := startGuest(t, fastjvm.Config{Stack: 200 << 10})
	var descend func(context.Context, int) (any, error)
	descend = func(ctx context.Context, depth int) (any, error) { return guest.Call(ctx, "descend", depth, descend) }
	_, err := descend(t.Context(), 0)
	if e, ok := errors.AsType[*fastjvm.Exception](err); !ok || e.Class != "java.lang.StackOverflowError" || len(e.Stack) != 1024 {
		t.Errorf("got %v", err)
	}
	is(t, int32(3))(guest.Call(t.Context(), "add", 1, 2))
}

func TestASliceTooLongForJavaIsRefusedUnread(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{})
	unreadable := must(syscall.Mmap(-1, 0, 1<<32+1, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON))
	fails(t, "array size exceeds")(must(vm.Class(t.Context(), "java.util.Arrays")).Call(t.Context(), "hashCode", unreadable))
	is(t, nil)(nil, syscall.Munmap(unreadable))
}

func TestAnInterruptEndsWithItsCall(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{})
	thread := must(vm.Class(t.Context(), "java.lang.Thread"))
	must(guest.Call(t.Context(), "interruptSelf"))
	is(t, false)(thread.Call(t.Context(), "interrupted"))
}

func TestImplementationsDoNotKeepTheirLoader(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{MaxMetaspace: 8 << 20})
	port := must(fastjvm.As[*fastjvm.Object](guest.Call(t.Context(), "portOfAnotherLoader")))
	for i := range 10_000 {
		is(t, int32(i))(port.Call(t.Context(), "ask", func() int { return i }))
	}
	if vm.HeapStats().FullCollections == 0 {
		t.Error("nothing was unloaded")
	}
}

func TestCallsComeFromManyGoroutines(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{MaxHeap: 32 << 20})
	ctx := t.Context()
	counter := must(must(vm.Class(ctx, "java.util.concurrent.atomic.AtomicLong")).New(ctx))
	const goroutines, rounds = 100, 50
	var inside, all sync.WaitGroup
	inside.Add(goroutines)
	for range goroutines {
		all.Go(func() {
			is(t, "ok")(guest.Call(ctx, "attempt", func() { inside.Done(); inside.Wait() }))
			for range rounds {
				is(t, int64(14950))(guest.Call(ctx, "churn", 100))
				must(counter.Call(ctx, "incrementAndGet"))
			}
		})
	}
	all.Wait()
	is(t, int64(goroutines*rounds))(counter.Call(ctx, "get"))
	stats := vm.HeapStats()
	if stats.YoungCollections == 0 || stats.Used == 0 || stats.Used > stats.Committed || stats.Committed > 32<<20 {
		t.Errorf("the heap's figures are %+v", stats)
	}
}

func BenchmarkCall(b *testing.B) {
	_, guest := startGuest(b, fastjvm.Config{})
	add := must(guest.Method(b.Context(), "add"))
	for name, ctx := range map[string]context.Context{"background": context.Background(), "cancellable": b.Context()} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if sum, err := add.Call(ctx, i, 1000); sum != int32(i+1000) {
					b.Fatal(sum, err)
				}
			}
		})
	}
}

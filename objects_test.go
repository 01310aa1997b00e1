package fastjvm_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"testing"

	"github.com/fastjvm/fastjvm"
)

func TestSettingFields(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx := t.Context()
	is(t, nil)(nil, values.SetField(ctx, "count", 3))
	is(t, int32(3))(values.Field(ctx, "count"))
	is(t, nil)(nil, values.SetField(ctx, "list", []int{1}))
	is(t, []any{int64(1)})(fastjvm.As[[]any](values.Field(ctx, "list")))
	ring := object(values.Call(ctx, "ring"))
	is(t, nil)(nil, errors.Join(ring.SetField(ctx, "value", 1), ring.SetField(ctx, "next", node{Value: 2})))
	is(t, node{1, &node{2, nil}})(fastjvm.As[node](ring, nil))

	fails(t, "cannot set Values.FIXED: the field is final")(nil, values.SetField(ctx, "FIXED", 2))
	fails(t, "cannot set Values.count: cannot convert int 4294967296 to int")(nil, values.SetField(ctx, "count", 1<<32))
	fails(t, "cannot convert nil to int")(nil, values.SetField(ctx, "count", nil))
	fails(t, "cannot convert string to Values$Node")(nil, ring.SetField(ctx, "next", "x"))
	fails(t, `no accessible instance field "count"`)(nil, ring.SetField(ctx, "count", 1))
}

func TestExtendingClasses(t *testing.T) {
	vm, values := startValues(t, stressed)
	ctx, shapes := t.Context(), must(vm.Class(t.Context(), "Values$Shape"))
	area := func() float64 { return 2 }
	square := must(shapes.Extend(ctx, fastjvm.Funcs{
		"area":      area,
		"compareTo": func(*fastjvm.Object) int { return 7 },
		"describe": func(ctx context.Context, this *fastjvm.Object) (string, error) {
			plain, err := this.Call(ctx, "super.describe")
			return fmt.Sprint("a ", plain), err
		},
	}, "square"))
	is(t, "a square of 2.0")(square.Call(ctx, "describe"))
	is(t, 2.0)(square.Field(ctx, "areaAtBirth"))
	is(t, int32(7))(values.Call(ctx, "compare", square, square))
	is(t, "3 sides of 2.0")(must(shapes.Extend(ctx, fastjvm.Funcs{"area": area}, 3)).Call(ctx, "describe"))
	fails(t, "AbstractMethodError")(square.Call(ctx, "super.area"))

	lists := must(vm.Class(ctx, "java.util.AbstractList"))
	squares := must(lists.Extend(ctx, fastjvm.Funcs{"size": func() int { return 3 }, "get": func(i int) int { return i * i }}))
	is(t, "[0, 1, 4]")(squares.Call(ctx, "toString"))
	is(t, int32(0))(squares.Field(ctx, "modCount")) // protected
	cache := must(must(vm.Class(ctx, "java.util.LinkedHashMap")).Extend(ctx, fastjvm.Funcs{
		"removeEldestEntry": func(ctx context.Context, this, _ *fastjvm.Object) bool {
			return must(this.Call(ctx, "size")) == int32(2)
		},
	}))
	must(cache.Call(ctx, "putAll", map[string]int{}))
	must(cache.Call(ctx, "put", "a", 1))
	must(cache.Call(ctx, "put", "b", 2))
	is(t, "{b=2}")(cache.String(), nil)

	fails(t, "give functions for", "area()")(shapes.Extend(ctx, nil, "x"))
	fails(t, `no method that fits ["fixed"]`)(shapes.Extend(ctx, fastjvm.Funcs{"area": area, "fixed": func() int { return 0 }}, "x"))
	fails(t, "cannot take (bool)")(shapes.Extend(ctx, fastjvm.Funcs{"area": area}, true))
	for name, why := range map[string]string{"java.lang.String": "final", "Values$Closed": "sealed", "java.util.List": "interface",
		"java.lang.Runtime": "no constructor", "[I": "final"} {
		fails(t, why)(must(vm.Class(ctx, name)).Extend(ctx, nil))
	}
}

func TestKeepingAThread(t *testing.T) {
	vm, values := startValues(t, fastjvm.Config{})
	for name, parent := range map[string]context.Context{"endless": context.Background(), "cancellable": t.Context()} {
		ctx, release, err := vm.KeepThread(parent)
		is(t, nil)(nil, err)
		must(values.Call(ctx, "setLocal", name))
		is(t, nil)(values.Call(parent, "local"))
		must(values.Call(ctx, "run", func(lent context.Context) {
			is(t, name)(values.Call(lent, "local"))
			must(values.Call(ctx, "run", func() { is(t, name)(values.Call(ctx, "local")) }))
		}))
		is(t, name)(values.Call(ctx, "local"))

		thread := object(must(vm.Class(ctx, "java.lang.Thread")).Call(ctx, "currentThread"))
		must(values.Call(ctx, "run", release))
		must(thread.Call(t.Context(), "join"))
		release()
		is(t, nil)(values.Call(ctx, "local"))
	}
}

func TestAKeptThreadServesOneCallAtATime(t *testing.T) {
	vm, values := startValues(t, fastjvm.Config{})
	ctx, _, err := vm.KeepThread(context.Background()) // Close must end it
	is(t, nil)(nil, err)
	must(values.Call(ctx, "setLocal", "kept"))
	queue := must(must(vm.Class(ctx, "java.util.concurrent.SynchronousQueue")).New(ctx))
	ending, cancel := context.WithCancel(ctx)
	ended := make(chan error)
	go func() {
		var err error
		for !errors.Is(err, context.Canceled) {
			_, err = queue.Call(ending, "take")
		}
		ended <- err
	}()
	for err == nil {
		_, err = values.Call(ctx, "local")
	}
	fails(t, "is in another call")(nil, err)
	cancel()
	is(t, context.Canceled)(<-ended, nil)
	is(t, "kept")(values.Call(ctx, "local"))
}

var (
	boundAdd     = fastjvm.Member{Class: "Guest", Name: "add(II)I"}
	boundCompare = fastjvm.Member{Class: "java.lang.Byte", Name: "compare(BB)I"}
	boundScale   = fastjvm.Member{Class: "java.lang.Math", Name: "scalb(DI)D"}
	boundDivide  = fastjvm.Member{Class: "java.lang.Math", Name: "floorDiv(JJ)J"}
	boundNew     = fastjvm.Member{Class: "Guest", Name: "<init>(J)V"}
	boundSerial  = fastjvm.Member{Class: "Guest", Name: "serial"}
	boundSame    = fastjvm.Member{Class: "Guest", Name: "same(Ljava/lang/Object;)Ljava/lang/Object;"}
	boundLength  = fastjvm.Member{Class: "java.lang.CharSequence", Name: "length()I"}
	boundMissing = fastjvm.Member{Class: "Guest", Name: "add(JJ)J"}
)

func TestBoundMembers(t *testing.T) {
	const one, two = 1, -2
	low := func(word uint64, err error) (uint32, error) { return uint32(word), err }
	onEachEngine(t, fastjvm.Config{}, func(t *testing.T, cancellable context.Context, vm *fastjvm.VM, _ *fastjvm.Class) {
		for _, ctx := range []context.Context{cancellable, context.Background(), context.Background()} {
			is(t, -1)(fastjvm.Invoke[int](ctx, vm, &boundAdd, one, two))
			is(t, uint32(3))(low(fastjvm.InvokePrimitive(ctx, vm, &boundAdd, 1<<40|1, 2)))
			is(t, uint32(1<<32-128))(low(fastjvm.InvokePrimitive(ctx, vm, &boundCompare, 0x380, 0x100)))
			is(t, math.Float64bits(.75))(fastjvm.InvokePrimitive(ctx, vm, &boundScale, math.Float64bits(3), 1<<32-2))
			is(t, uint64(1))(fastjvm.InvokePrimitive(ctx, vm, &boundDivide, 1<<63, 1<<63))
			fails(t, "ArithmeticException")(fastjvm.InvokePrimitive(ctx, vm, &boundDivide, 1, 0))
			fails(t, "is no static method of 1 primitives")(fastjvm.InvokePrimitive(ctx, vm, &boundAdd, 1))
			fails(t, "is no static method of 1 primitives")(fastjvm.InvokePrimitive(ctx, vm, &boundSame, 1))
			fails(t, "cannot convert int32 -1 to bool")(fastjvm.Invoke[bool](ctx, vm, &boundAdd, one, two))
			fails(t, "takes 2 arguments, not 1")(fastjvm.Invoke[int32](ctx, vm, &boundAdd, one))
			fails(t, "argument 2: cannot convert float64 0.5 to int")(fastjvm.Invoke[int32](ctx, vm, &boundAdd, one, .5))
			fails(t, "no accessible method", "add(II)I")(fastjvm.Invoke[int64](ctx, vm, &boundMissing))

			guest := must(fastjvm.Invoke[*fastjvm.Object](ctx, vm, &boundNew, one))
			must(fastjvm.InvokeOn[any](ctx, guest, &boundSerial, two))
			is(t, int64(-2))(fastjvm.InvokeOn[int64](ctx, guest, &boundSerial))
			text := must(fastjvm.Invoke[*fastjvm.Object](ctx, vm, &boundSame, "abc"))
			is(t, int32(3))(fastjvm.InvokeOn[int32](ctx, text, &boundLength))
			fails(t, "the object: cannot convert Guest to java.lang.CharSequence")(fastjvm.InvokeOn[int32](ctx, guest, &boundLength))
			fails(t, "cannot convert java.lang.String to Guest")(fastjvm.InvokeOn[int64](ctx, text, &boundSerial))
			fails(t, "null")(fastjvm.InvokeOn[int32](ctx, nil, &boundLength))
		}
	})
}

func TestABoundCallOfPrimitivesAllocatesNothing(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{Engine: fastjvm.Threaded}) // whose compiler does not allocate meanwhile
	is(t, 0.0)(testing.AllocsPerRun(5000, func() { must(fastjvm.InvokePrimitive(context.Background(), vm, &boundAdd, 1000, 1000)) }), nil)
}

func TestQuickCallsFromManyGoroutinesEndWithTheVM(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{MaxHeap: 16 << 20})
	churn, interrupt := fastjvm.Member{Class: "Guest", Name: "churn(I)J"}, fastjvm.Member{Class: "Guest", Name: "interruptSelf()V"}
	interrupted := fastjvm.Member{Class: "java.lang.Thread", Name: "interrupted()Z"}
	var warm, all sync.WaitGroup
	for range 40 {
		warm.Add(1)
		all.Go(func() {
			for round := 0; ; round++ {
				_, err := fastjvm.InvokePrimitive(context.Background(), vm, &interrupt)
				flag, errOfFlag := fastjvm.InvokePrimitive(context.Background(), vm, &interrupted)
				sum, errOfSum := fastjvm.InvokePrimitive(context.Background(), vm, &churn, 100)
				if err = cmp.Or(err, errOfFlag, errOfSum); err != nil {
					is(t, fastjvm.ErrClosed)(err, nil)
					return
				}
				is(t, [2]uint64{0, 14950})([2]uint64{flag & 1, sum}, nil)
				if round == 50 {
					warm.Done()
				}
			}
		})
	}
	warm.Wait()
	is(t, nil)(nil, vm.Close())
	all.Wait()
}

func BenchmarkBoundInstanceCall(b *testing.B) {
	vm, _ := startGuest(b, fastjvm.Config{})
	text := must(fastjvm.Invoke[*fastjvm.Object](b.Context(), vm, &boundSame, "abc"))
	b.Run("int", func(b *testing.B) {
		for b.Loop() {
			must(fastjvm.InvokeOn[int32](context.Background(), text, &boundLength))
		}
	})
	b.Run("object", func(b *testing.B) {
		for b.Loop() {
			must(fastjvm.Invoke[*fastjvm.Object](context.Background(), vm, &boundSame, text))
		}
	})
}

package fastjvm_test

import (
	"context"
	"errors"
	"fmt"
	"math"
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
	<-ended
	is(t, "kept")(values.Call(ctx, "local"))
}

var (
	boundAdd     = fastjvm.Member{Class: "Guest", Name: "add(II)I"}
	boundPow     = fastjvm.Member{Class: "java.lang.Math", Name: "scalb(DI)D"}
	boundDivide  = fastjvm.Member{Class: "java.lang.Math", Name: "floorDiv(JJ)J"}
	boundNew     = fastjvm.Member{Class: "Guest", Name: "<init>(J)V"}
	boundSerial  = fastjvm.Member{Class: "Guest", Name: "serial"}
	boundSame    = fastjvm.Member{Class: "Guest", Name: "same(Ljava/lang/Object;)Ljava/lang/Object;"}
	boundLength  = fastjvm.Member{Class: "java.lang.CharSequence", Name: "length()I"}
	boundMissing = fastjvm.Member{Class: "Guest", Name: "add(JJ)J"}
)

func TestBoundMembers(t *testing.T) {
	onEachEngine(t, fastjvm.Config{}, func(t *testing.T, cancellable context.Context, vm *fastjvm.VM, _ *fastjvm.Class) {
		one, two := fastjvm.Pass(int32(1)), fastjvm.Pass(int32(-2))
		for _, ctx := range []context.Context{cancellable, context.Background(), context.Background()} {
			is(t, int32(-1))(fastjvm.Invoke[int32](ctx, vm, &boundAdd, one, two))
			is(t, -1)(fastjvm.Invoke[int](ctx, vm, &boundAdd, one, two))
			is(t, int32(0))(fastjvm.Invoke[int32](ctx, vm, &boundAdd, fastjvm.Pass(2), two))
			is(t, .75)(fastjvm.Invoke[float64](ctx, vm, &boundPow, fastjvm.Pass(3.0), two))
			least := fastjvm.Pass(int64(math.MinInt64))
			is(t, int64(1))(fastjvm.Invoke[int64](ctx, vm, &boundDivide, least, least))
			fails(t, "ArithmeticException")(fastjvm.Invoke[int64](ctx, vm, &boundDivide, least, fastjvm.Pass(int64(0))))
			fails(t, "cannot convert int32 -1 to bool")(fastjvm.Invoke[bool](ctx, vm, &boundAdd, one, two))
			fails(t, "takes 2 arguments, not 1")(fastjvm.Invoke[int32](ctx, vm, &boundAdd, one))
			fails(t, "argument 2: cannot convert float64 0.5 to int")(fastjvm.Invoke[int32](ctx, vm, &boundAdd, one, fastjvm.Pass(.5)))
			fails(t, "no accessible method", "add(II)I")(fastjvm.Invoke[int64](ctx, vm, &boundMissing))

			guest := must(fastjvm.Invoke[*fastjvm.Object](ctx, vm, &boundNew, one))
			must(fastjvm.InvokeOn[any](ctx, guest, &boundSerial, two))
			is(t, int64(-2))(fastjvm.InvokeOn[int64](ctx, guest, &boundSerial))
			text := must(fastjvm.Invoke[*fastjvm.Object](ctx, vm, &boundSame, fastjvm.Pass("abc")))
			is(t, int32(3))(fastjvm.InvokeOn[int32](ctx, text, &boundLength))
			fails(t, "the object: cannot convert Guest to java.lang.CharSequence")(fastjvm.InvokeOn[int32](ctx, guest, &boundLength))
			fails(t, "cannot convert java.lang.String to Guest")(fastjvm.InvokeOn[int64](ctx, text, &boundSerial))
			fails(t, "null")(fastjvm.InvokeOn[int32](ctx, nil, &boundLength))
		}
	})
}

func TestABoundCallOfPrimitivesAllocatesNothing(t *testing.T) {
	vm, _ := startGuest(t, fastjvm.Config{Engine: fastjvm.Threaded}) // whose compiler does not allocate meanwhile
	n := int32(1000)
	is(t, 0.0)(testing.AllocsPerRun(5000, func() {
		n = must(fastjvm.Invoke[int32](context.Background(), vm, &boundAdd, fastjvm.Pass(n), fastjvm.Pass(int32(1000))))
	}), nil)
}

package fastjvm_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

// startValues returns a VM that collects so often that a reference outside a handle would go stale, and the class Values in it.
func startValues(t testing.TB, config fastjvm.Config) (*fastjvm.VM, *fastjvm.Class) {
	config.ClassPath = []string{javatest.Compile(t, "testdata/api/Values.java")}
	vm := must(fastjvm.New(config))
	t.Cleanup(func() {
		if err := vm.Close(); err != nil {
			t.Error(err)
		}
	})
	return vm, must(vm.Class(t.Context(), "Values"))
}

var stressed = fastjvm.Config{GCStress: 37, HotThreshold: 3}

type item struct {
	Name   string
	Amount int `java:"count"`
	Colour string
	Ignore func() `java:"-"`
}

type order struct {
	ID     int
	Items  []item
	Totals map[string]int
	Note   *string
	Placed time.Time
}

type node struct {
	Value int
	Next  *node
}

// roundTrip passes a value to a method that returns it, and converts the result back.
func roundTrip[T any](t *testing.T, values *fastjvm.Class, method string, value T) {
	t.Helper()
	is(t, value)(fastjvm.As[T](values.Call(t.Context(), method, value)))
}

func TestCollections(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx := t.Context()
	roundTrip(t, values, "longs", []int{1, math.MaxInt64})
	roundTrip(t, values, "longs", [2]uint8{1, 2})
	roundTrip(t, values, "bytes", [2]byte{1, 255})
	roundTrip(t, values, "set", []string{"b", "a"})
	roundTrip(t, values, "set", map[string]struct{}{"a": {}, "b": {}})
	roundTrip(t, values, "groups", map[int][]item{1: {{Name: "a", Colour: "RED"}}, -2: {}})
	roundTrip(t, values, "same", map[string]any{"a": []any{int32(1), nil, map[string]any{"b": []byte{1}}}, "c": map[any]any{1.5: true}})
	is(t, "[a, b][1]{1=0.5, 2=1.0}{k=v}")(values.Call(ctx, "sorted", []string{"b", "a"}, []int{1}, map[int]float64{2: 1, 1: .5},
		map[string]string{"k": "v"}))
	is(t, "LinkedHashMap{a=[1], b=[], c=null}")(values.Call(ctx, "text", map[string]any{"c": nil, "b": []int(nil), "a": []int{1}}))
	is(t, "LinkedHashMap{}")(values.Call(ctx, "text", map[string]int(nil)))
	is(t, []int(nil))(fastjvm.As[[]int](values.Call(ctx, "same", nil)))
	is(t, map[int]int(nil))(fastjvm.As[map[int]int](values.Call(ctx, "same", nil)))
	nested := must(fastjvm.As[[]any](values.Call(ctx, "same", []any{map[int]int{}})))
	is(t, "*fastjvm.Object")(fmt.Sprintf("%T", nested[0]), nil) // an array's elements keep their natural form

	fails(t, "Values.longs: argument 1: at [1]: cannot convert string to java.lang.Long")(values.Call(ctx, "longs", []any{1, "x"}))
	fails(t, "at [0]: cannot convert uint64 18446744073709551615")(values.Call(ctx, "longs", []uint64{math.MaxUint64}))
	fails(t, "at [300]: the key: cannot convert int 300 to java.lang.Byte")(values.Call(ctx, "groups", map[int][]item{300: nil}))
	fails(t, "cannot take ([]int): argument 1: at [1]: cannot convert int 300 to byte")(values.Call(ctx, "bytes", []int{1, 300}))
	fails(t, "another key converts to the same")(values.Call(ctx, "same", map[any]int{1: 1, int32(1): 2}))
	fails(t, `at ["a"]: cannot convert <chan int has no Java form>`)(values.Call(ctx, "same", map[string]any{"a": make(chan int)}))
	circle := map[string]any{}
	circle["list"] = []any{0, circle}
	fails(t, `at ["list"][1]: the value contains itself`)(values.Call(ctx, "same", circle))

	fails(t, `at ["a"][1]: cannot convert null to int`)(fastjvm.As[map[string][]int](values.Call(ctx, "withNull")))
	fails(t, "at [1]: cannot convert int64 300 to int8")(fastjvm.As[[]int8](values.Call(ctx, "longs", []int{1, 300})))
	fails(t, "cannot convert 1 elements to [2]int")(fastjvm.As[[2]int](values.Call(ctx, "longs", []int{1})))
	fails(t, "cannot convert a java.util.ArrayList to map[int]int")(fastjvm.As[map[int]int](values.Call(ctx, "longs", []int{1})))
	fails(t, `at [0]["self"]: the value contains itself`)(fastjvm.As[[]any](values.Call(ctx, "circle")))
	fails(t, "at [1]: another key converts to the same")(fastjvm.As[map[int]string](values.Call(ctx, "sameKeys")))
	fails(t, "a key: a []interface {} cannot be a key")(fastjvm.As[map[any]int](values.Call(ctx, "listKey")))
}

func TestStructs(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx, placed := t.Context(), time.Date(2020, 1, 2, 3, 4, 5, 6, time.UTC)
	bolt := item{Name: "bolt", Amount: 3, Colour: "GREEN"}
	roundTrip(t, values, "order", order{7, []item{bolt}, map[string]int{"a": 1}, new("soon"), placed})
	roundTrip(t, values, "order", &order{Items: []item{}, Totals: map[string]int{}, Placed: placed})
	roundTrip(t, values, "order", (*order)(nil))
	roundTrip(t, values, "box", struct{ Content item }{bolt})
	roundTrip(t, values, "items", []item{bolt})
	roundTrip(t, values, "node", &node{1, &node{2, nil}})
	roundTrip(t, values, "same", bolt)
	is(t, []item{bolt, bolt})(fastjvm.As[[]item](values.Call(ctx, "items", bolt, &bolt)))
	is(t, "LinkedHashMap{name=bolt, count=3, colour=GREEN}")(values.Call(ctx, "text", bolt))
	type taggedNode struct {
		_     struct{} `java:"Values$Node"`
		Value int
	}
	is(t, "Values$Node")(fmt.Sprint(must(must(fastjvm.As[*fastjvm.Object](values.Call(ctx, "same", taggedNode{}))).Class(ctx))), nil)
	fails(t, "cannot convert a Values$Item to")(fastjvm.As[taggedNode](values.Call(ctx, "same", must(fastjvm.As[[]any](
		values.Call(ctx, "items", bolt)))[0])))

	type named struct{ Name int }
	type settings struct {
		named
		Timeout time.Duration `java:",omitempty"`
		URL     any
		On      bool
	}
	roundTrip(t, values, "settings", settings{named{1}, time.Minute, "x", true})
	is(t, settings{Timeout: time.Second, URL: ":80"})(fastjvm.As[settings](values.Call(ctx, "settings", settings{URL: 80})))

	fails(t, "at .Items[1].Amount: cannot convert int 128 to byte")(values.Call(ctx, "order", order{Items: []item{bolt, {Amount: 128}}}))
	fails(t, "at .Items[0].Colour:", "No enum constant")(values.Call(ctx, "order", order{Items: []item{{Colour: "BLUE"}}}))
	fails(t, "Values$Node has no setter or field for the field Name")(values.Call(ctx, "node", named{}))
	fails(t, "there is no field for the component content")(values.Call(ctx, "box", struct{}{}))
	fails(t, "at .Content:", "has no component for the field Value")(values.Call(ctx, "box", struct{ Content node }{}))
	fails(t, "at .Value: cannot convert nil to int")(values.Call(ctx, "node", struct{ Value *int }{}))
	_, err := values.Call(ctx, "items", item{Amount: -1, Colour: "RED"})
	if e, ok := errors.AsType[*fastjvm.Exception](err); !ok || e.Message != "negative" || !strings.Contains(err.Error(), "at [0]") {
		t.Errorf("the constructor's exception became %v", err)
	}
	ring := &node{}
	ring.Next = &node{Next: ring}
	fails(t, "at .Next.Next: the value contains itself")(values.Call(ctx, "node", ring))

	fails(t, "at .Next.Next: the value contains itself")(fastjvm.As[node](values.Call(ctx, "ring")))
	type threeDeep struct {
		Next struct{ Next struct{ Value int } }
	}
	is(t, threeDeep{})(fastjvm.As[threeDeep](values.Call(ctx, "ring")))
	fails(t, `at .Name: Values$Node has no component, getter or accessible field "name"`)(fastjvm.As[named](values.Call(ctx, "ring")))
	fails(t, "at .Failure: java.lang.IllegalStateException: no")(fastjvm.As[struct{ Failure int }](values.Call(ctx, "settings", named{})))
	fails(t, "at .Next: cannot convert null")(fastjvm.As[threeDeep](values.Call(ctx, "node", node{})))
	fails(t, "at .Value: cannot convert int32 300 to int8")(fastjvm.As[struct{ Value int8 }](values.Call(ctx, "node", node{Value: 300})))
}

func TestDeepValuesAreRefusedAtTheLimit(t *testing.T) {
	_, values := startValues(t, fastjvm.Config{})
	var list *node
	for range 4000 {
		list = &node{Next: list}
	}
	roundTrip(t, values, "node", list)
	for range 100_000 {
		list = &node{Next: list}
	}
	_, err := values.Call(t.Context(), "node", list)
	fails(t, "nested more than 10000 deep")(nil, err)
	if len(err.Error()) > 400 {
		t.Errorf("the error has %d bytes", len(err.Error()))
	}
}

func TestTimesNumbersEnumsAndOptionals(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx := t.Context()
	for _, at := range []time.Time{{}, time.Date(1969, 12, 31, 23, 59, 59, 1, time.UTC), time.Date(999_999, 1, 1, 0, 0, 0, 0, time.UTC)} {
		is(t, true)(must(fastjvm.As[time.Time](values.Call(ctx, "instant", at))).Equal(at), nil)
	}
	is(t, "Instant1999-12-31T23:00:00Z")(values.Call(ctx, "text", time.Date(2000, 1, 1, 0, 0, 0, 0, time.FixedZone("", 3600))))
	fails(t, "argument 1", "exceeds minimum or maximum")(values.Call(ctx, "instant", time.Unix(1<<60, 0)))
	roundTrip(t, values, "instant", (*time.Time)(nil))
	fails(t, "cannot convert a java.time.Duration to time.Time")(fastjvm.As[time.Time](values.Call(ctx, "ages")))

	for _, d := range []time.Duration{0, -1, math.MaxInt64, math.MinInt64} {
		roundTrip(t, values, "duration", d)
	}
	is(t, "LinkedHashMap{a=PT1S}")(values.Call(ctx, "text", map[string]any{"a": time.Second}))
	fails(t, "cannot convert 9460800000 seconds to time.Duration")(fastjvm.As[time.Duration](values.Call(ctx, "ages")))

	for _, digits := range []string{"0", "-1", "4294967296", "-340282366920938463463374607431768211456"} {
		n, _ := new(big.Int).SetString(digits, 10)
		is(t, "BigInteger"+digits)(values.Call(ctx, "text", n))
		is(t, digits)(must(fastjvm.As[*big.Int](values.Call(ctx, "big", n))).String(), nil)
	}
	roundTrip(t, values, "big", (*big.Int)(nil))
	is(t, "7")(must(fastjvm.As[*big.Int](values.Call(ctx, "same", 7))).String(), nil)
	is(t, uint8(255))(fastjvm.As[uint8](values.Call(ctx, "big", big.NewInt(255))))
	fails(t, "BigInteger of 9 bits to uint8")(fastjvm.As[uint8](values.Call(ctx, "big", big.NewInt(256))))

	type colour string
	roundTrip(t, values, "colour", colour("GREEN"))
	roundTrip(t, values, "colour", (*string)(nil))
	fails(t, "argument 1", "No enum constant Values.Colour.green")(values.Call(ctx, "colour", "green"))
	fails(t, "cannot convert a Values$Colour to int")(fastjvm.As[int](values.Call(ctx, "colour", "RED")))

	roundTrip(t, values, "optional", &item{Colour: "RED"})
	roundTrip(t, values, "optional", (*item)(nil))
	roundTrip(t, values, "optionalLong", new(5))
	roundTrip(t, values, "optionalLong", (*int)(nil))
	empty := must(values.Call(ctx, "optional", (*item)(nil)))
	is(t, "Optional.empty")(fmt.Sprint(must(values.Call(ctx, "optional", empty))), nil)
	is(t, nil)(values.Call(ctx, "optional", nil))
	fails(t, "at .Amount: cannot convert int 999")(values.Call(ctx, "optional", &item{Amount: 999}))
	if _, err := fastjvm.As[item](empty, nil); !errors.Is(err, fastjvm.ErrNull) {
		t.Errorf("an empty Optional gave %v", err)
	}
	if _, err := fastjvm.As[map[string][]int](values.Call(ctx, "withNull")); errors.Is(err, fastjvm.ErrNull) {
		t.Error("a null element was taken for a null result")
	}
}

func TestConversionsComeLastAmongOverloads(t *testing.T) {
	_, values := startValues(t, fastjvm.Config{})
	for want, arg := range map[string]any{"long": time.Second, "String": "RED", "int[]": []int{1}, "Item": item{Colour: "RED"},
		"Node": &node{}} {
		is(t, want)(values.Call(t.Context(), "pick", arg))
	}
	for want, arg := range map[string]any{"int": 1, "long": int64(1), "double": .1, "float": float32(1), "Duration": time.Second,
		"String": "RED"} {
		is(t, want)(values.Call(t.Context(), "mixed", map[int]int{}, arg))
	}
}

func TestFunctionsTakeAndReturnConvertedValues(t *testing.T) {
	_, values := startValues(t, stressed)
	ctx := t.Context()
	is(t, []int{2})(fastjvm.As[[]int](values.Call(ctx, "totals", func(items []item) []int { return []int{items[0].Amount} })))
	is(t, int64(1))(values.Call(ctx, "supplied", func() int { return 1 }))
	fails(t, "IllegalArgumentException", "parameter 1 of the Go function: at [0].Value:")(
		values.Call(ctx, "totals", func([]node) []int { return nil }))
	fails(t, "ClassCastException", "at [0]: cannot convert string to java.lang.Long")(
		values.Call(ctx, "totals", func([]item) []string { return []string{""} }))
}

func TestACallIsCancelledInTheMiddleOfAConversion(t *testing.T) {
	_, values := startValues(t, fastjvm.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	bean := &struct {
		First  func()
		Second []int32
	}{First: cancel}
	if _, err := values.Call(ctx, "slow", bean); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	bean.Second = []int32{1} // the race detector would see a later read
	roundTrip(t, values, "longs", []int{1})
}

func TestWrappers(t *testing.T) {
	_, values := startValues(t, stressed)
	type list struct {
		*fastjvm.Object `java:"java.util.List"`
	}
	type anything struct{ *fastjvm.Object }
	numbers := must(fastjvm.As[*list](values.Call(t.Context(), "longs", []int{1})))
	is(t, "ArrayList[1]")(values.Call(t.Context(), "text", numbers))
	is(t, []int{1})(fastjvm.As[[]int](must(fastjvm.As[anything](numbers, nil)), nil))
	is(t, 1)(len(must(fastjvm.As[[]list](values.Call(t.Context(), "same", []*list{numbers})))), nil)
	roundTrip(t, values, "same", (*list)(nil))
	fails(t, "cannot convert a Values$Node to fastjvm_test.list")(fastjvm.As[*list](values.Call(t.Context(), "ring")))
}

func BenchmarkConversion(b *testing.B) {
	_, values := startValues(b, fastjvm.Config{})
	const size = 10_000
	numbers, items := make([]int, size), make([]item, size)
	for i := range size {
		numbers[i], items[i] = i, item{Name: "bolt", Amount: 1, Colour: "RED"}
	}
	measure := func(name string, once func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				once()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/element")
		})
	}
	ctx := context.Background()
	list, array := must(values.Call(ctx, "longs", numbers)), must(values.Call(ctx, "items", items))
	measure("numbers-to-Java", func() { must(values.Call(ctx, "longs", numbers)) })
	measure("numbers-to-Go", func() { must(fastjvm.As[[]int](list, nil)) })
	measure("structs-to-Java", func() { must(values.Call(ctx, "items", items)) })
	measure("structs-to-Go", func() { must(fastjvm.As[[]item](array, nil)) })
	measure("range", func() {
		for _, err := range fastjvm.All[int](ctx, list.(*fastjvm.Object)) {
			must(0, err)
		}
	})
}

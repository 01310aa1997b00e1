package fastjvm

import (
	"context"
	"iter"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/bridge"
)

// As converts the result of a call, and passes its error on:
//
//	n, err := fastjvm.As[int](list.Call(ctx, "size"))
//
// A number converts to any type that has room for it. Arrays, collections, maps, records and beans are copied into slices, maps and
// structs; the package's comment has the whole list. Null converts to a pointer, a slice, a map or an interface, so *string takes a
// String that may be null. A java.lang.Class converts to *Class, which is the way to a class of another loader.
func As[T any](result any, err error) (T, error) {
	if value, ok := result.(T); ok || err != nil {
		return value, err
	}
	return Convert[T](context.Background(), result)
}

// Convert is [As] with a context. That bounds the Java code that a conversion runs, such as getters, and chooses their thread.
// A reader, a writer or an iterator that it returns goes on using the context.
func Convert[T any](ctx context.Context, value any) (T, error) {
	return bridge.Convert[T](ctx, bridgeAPI{}, value)
}

// All yields the elements of an Iterable, an Iterator, an Enumeration or a stream, each converted as by [As] when the loop asks
// for it. An error is the last thing that it yields. A stream is closed when the loop ends.
func All[T any](ctx context.Context, sequence *Object) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		sequence.orNull().Range(ctx, reflect.TypeFor[T](), func(element any, err error) bool {
			if err != nil {
				return yield(*new(T), err)
			}
			return yield(*element.(*T), nil)
		})
	}
}

// Await waits for a Future or a CompletionStage, and converts its value as [As] does. If the task has failed,
// the error is what the task threw. If ctx ends first, the task goes on, and can be awaited again or cancelled.
func Await[T any](ctx context.Context, future *Object) (T, error) {
	return bridge.Await[T](ctx, future.orNull())
}

// Share returns a direct ByteBuffer on the slice's own bytes, so that each side sees what the other writes.
// There is nothing to free: the memory lasts while Go has the slice, or Java has the buffer or a view of it.
func (vm *VM) Share(ctx context.Context, data []byte) (*Object, error) {
	return As[*Object](vm.bridge.Share(ctx, data))
}

package fastjvm

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/bridge"
)

// An Object is a handle to a Java object. It stays valid across collections, and any goroutine may use it.
// The object is kept until Go's collector finds the handle unreachable, or until Release.
type Object struct{ handle bridge.Object }

// orNull returns nil for a nil *Object, which stands for null.
func (o *Object) orNull() *bridge.Object {
	if o == nil {
		return nil
	}
	return &o.handle
}

// Call calls an instance method, which is chosen as [Class.Call] chooses a static one.
func (o *Object) Call(ctx context.Context, method string, args ...any) (any, error) {
	return o.orNull().Call(ctx, method, args...)
}

// Field reads an instance field.
func (o *Object) Field(ctx context.Context, name string) (any, error) {
	return o.orNull().Field(ctx, name)
}

// Class returns the object's class.
func (o *Object) Class(ctx context.Context) (*Class, error) { return As[*Class](o.orNull().Class(ctx)) }

// String returns what the object's toString does, or why that failed.
func (o *Object) String() string {
	if o == nil {
		return "null"
	}
	text, err := As[string](o.Call(context.Background(), "toString"))
	if err != nil {
		return fmt.Sprintf("<%v>", err)
	}
	return text
}

// Release lets go of the object now. The handle is of no use afterwards, but Java code that has the object goes on.
func (o *Object) Release() { o.orNull().Release() }

// As converts the result of a call, and passes its error on:
//
//	n, err := fastjvm.As[int](list.Call(ctx, "size"))
//
// A number converts to any type that has room for it, and an array to any slice whose elements convert.
// Null converts to a pointer, a slice or an interface, so *string takes a String that may be null.
// A java.lang.Class converts to *Class, which is the way to a class of another loader.
func As[T any](result any, err error) (T, error) {
	value, ok := result.(T)
	if ok || err != nil {
		return value, err
	}
	converted := new(T)
	if err := bridge.Assign(bridgeAPI{}, reflect.ValueOf(converted).Elem(), result); err != nil {
		return value, err
	}
	return *converted, nil
}

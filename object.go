package fastjvm

import (
	"context"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/bridge"
)

// An Object is a handle to a Java object. It stays valid across collections, and any goroutine may use it.
// The object is kept until Go's collector finds the handle unreachable, or until Release.
//
// A struct that embeds *Object as its first field is a wrapper: it stands for the object as an argument, and [As] can make one.
// A tag on that field, such as `java:"java.util.List"`, has As check the object's class.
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

// SetField writes an instance field that is not final. The value is converted as an argument is.
func (o *Object) SetField(ctx context.Context, name string, value any) error {
	return o.orNull().SetField(ctx, name, value)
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

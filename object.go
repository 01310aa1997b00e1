package fastjvm

import (
	"context"
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// An Object is a handle to a Java object. It stays valid across collections, and any goroutine may use it.
// The object is kept until Go's collector finds the handle unreachable, or until Release.
type Object struct {
	vm     *VM
	global *rt.Global
}

var errNull = errors.New("the object is null")

// Call calls an instance method, which is chosen as [Class.Call] chooses a static one.
func (o *Object) Call(ctx context.Context, method string, args ...any) (any, error) {
	if o == nil {
		return nil, errNull
	}
	return o.vm.call(ctx, callee{receiver: o, name: method}, args)
}

// Field reads an instance field.
func (o *Object) Field(ctx context.Context, name string) (value any, err error) {
	err = o.use(ctx, func(c *caller, this rt.Handle) error {
		f, err := fieldOf(this.Class(), name, false)
		if err == nil {
			err = c.awaitAbandoned([]rt.Handle{this})
		}
		if err == nil {
			value = c.toGo(c.LoadVolatile(this.Ref(), f.Offset, f.Type), f.Type)
		}
		return err
	})
	return value, err
}

// Class returns the object's class.
func (o *Object) Class(ctx context.Context) (class *Class, err error) {
	err = o.use(ctx, func(c *caller, this rt.Handle) (err error) {
		class, err = c.exportClass(this.Class())
		return err
	})
	return class, err
}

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
func (o *Object) Release() {
	if o != nil {
		o.global.Release()
	}
}

func (o *Object) use(ctx context.Context, body func(c *caller, this rt.Handle) error) error {
	if o == nil {
		return errNull
	}
	return o.vm.doInPlace(ctx, func(c *caller) error {
		this, err := c.refOf(o)
		if err != nil {
			return err
		}
		return body(c, c.Hold(this))
	})
}

func (c *caller) refOf(o *Object) (heap.Ref, error) {
	if o.vm != c.vm {
		return heap.Null, errors.New("the object belongs to another VM")
	}
	if ref := o.global.Ref(); ref != heap.Null {
		return ref, nil
	}
	return heap.Null, errors.New("the object has been released")
}

// exportObject returns nil for null. It is not a safepoint.
func (c *caller) exportObject(ref heap.Ref) *Object {
	if ref == heap.Null {
		return nil
	}
	return &Object{c.vm, c.NewGlobal(ref)}
}

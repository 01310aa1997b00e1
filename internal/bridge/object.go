package bridge

import (
	"context"
	"errors"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// An Object is a handle to a Java object. A nil one is null.
type Object struct {
	bridge *Bridge
	global *rt.Global
}

var errNull = errors.New("the object is null")

// Call calls an instance method, which is chosen as [Class.Call] chooses a static one.
func (o *Object) Call(ctx context.Context, method string, args ...any) (any, error) {
	if o == nil {
		return nil, errNull
	}
	return o.bridge.call(ctx, callee{receiver: o, name: method}, args)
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

// Class returns the API's form of the object's class.
func (o *Object) Class(ctx context.Context) (class any, err error) {
	err = o.use(ctx, func(c *caller, this rt.Handle) (err error) {
		class, err = c.exportClass(this.Class())
		return err
	})
	return class, err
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
	return o.bridge.doInPlace(ctx, func(c *caller) error {
		this, err := c.refOf(o)
		if err != nil {
			return err
		}
		return body(c, c.Hold(this))
	})
}

func (c *caller) refOf(o *Object) (heap.Ref, error) {
	if o.bridge != c.bridge {
		return heap.Null, errors.New("the object belongs to another VM")
	}
	if ref := o.global.Ref(); ref != heap.Null {
		return ref, nil
	}
	return heap.Null, errors.New("the object has been released")
}

// exportObject returns the API's form of an object, or nil for null. It is not a safepoint.
func (c *caller) exportObject(ref heap.Ref) any {
	if ref == heap.Null {
		return nil
	}
	return c.bridge.api.NewObject(c.newHandle(ref))
}

func (c *caller) newHandle(ref heap.Ref) Object { return Object{c.bridge, c.NewGlobal(ref)} }

// objectIn returns the handle in an argument, or nil if that is no object. A call's receiver is a bare handle.
func (c *caller) objectIn(argument any) *Object {
	if receiver, ok := argument.(*Object); ok {
		return receiver
	}
	return c.bridge.api.ObjectOf(argument)
}

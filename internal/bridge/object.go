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

// do is use for work that may take long.
func (o *Object) do(ctx context.Context, work func(c *caller, this rt.Handle) (any, error)) (any, error) {
	if o == nil {
		return nil, errNull
	}
	return o.bridge.do(ctx, func(c *caller) (any, error) {
		this, err := c.refOf(o)
		if err != nil {
			return nil, err
		}
		return work(c, c.Hold(this))
	})
}

// doAlone is do for work that must not overlap an abandoned call with the object.
func (o *Object) doAlone(ctx context.Context, work func(c *caller, this rt.Handle) (any, error)) (any, error) {
	return o.do(ctx, func(c *caller, this rt.Handle) (any, error) {
		if err := c.claim(this); err != nil {
			return nil, err
		}
		return work(c, this)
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
